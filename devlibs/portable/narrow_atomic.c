/* Atomics on one or two bytes, which devices do not have, through the aligned word around them.
 * They are named like the builtins for whole words, and return the old value. */

unsigned ompicc_atomic_load32(unsigned *word);
unsigned ompicc_atomic_compare_swap32(unsigned *word, unsigned expected, unsigned desired);

/* Stores `desired` in the bits of `mask` if those of `compared` equal `expected`. The back end pads
 * variables for it. */
unsigned ompicc_atomic_replace_bits(void *object, unsigned mask, unsigned compared,
                                    unsigned expected, unsigned desired)
{
    unsigned offset = (unsigned)((unsigned long)object & 3), shift = 8 * offset;
    unsigned *word = (unsigned *)((char *)object - offset);
    unsigned seen = ompicc_atomic_load32(word);
    while ((seen >> shift & compared) == expected) {
        unsigned old = seen;
        seen = ompicc_atomic_compare_swap32(word, old, (old & ~(mask << shift)) | desired << shift);
        if (seen == old)
            break;
    }
    return seen >> shift & mask;
}

/* No bits equal 1, so a load stores nothing. */
unsigned char ompicc_atomic_load8(unsigned char *object)
{
    return (unsigned char)ompicc_atomic_replace_bits(object, 0xff, 0, 1, 0);
}

unsigned short ompicc_atomic_load16(unsigned short *object)
{
    return (unsigned short)ompicc_atomic_replace_bits(object, 0xffff, 0, 1, 0);
}

unsigned char ompicc_atomic_swap8(unsigned char *object, unsigned char value)
{
    return (unsigned char)ompicc_atomic_replace_bits(object, 0xff, 0, 0, value);
}

unsigned short ompicc_atomic_swap16(unsigned short *object, unsigned short value)
{
    return (unsigned short)ompicc_atomic_replace_bits(object, 0xffff, 0, 0, value);
}

unsigned char ompicc_atomic_compare_swap8(unsigned char *object, unsigned char expected,
                                          unsigned char desired)
{
    return (unsigned char)ompicc_atomic_replace_bits(object, 0xff, 0xff, expected, desired);
}

unsigned short ompicc_atomic_compare_swap16(unsigned short *object, unsigned short expected,
                                            unsigned short desired)
{
    return (unsigned short)ompicc_atomic_replace_bits(object, 0xffff, 0xffff, expected, desired);
}
