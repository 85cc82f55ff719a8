/* The generators of stdlib.h whose state is the caller's, so that each thread can have its own.
 * They give the host's numbers: POSIX fixes the 48-bit ones, and `rand_r` follows glibc. */

static unsigned long step48(unsigned short state[3])
{
    unsigned long x = state[0] | (unsigned long)state[1] << 16 | (unsigned long)state[2] << 32;
    x = (x * 0x5deece66d + 11) & ((1UL << 48) - 1);
    for (int i = 0; i < 3; i++)
        state[i] = (unsigned short)(x >> 16 * i);
    return x;
}

double erand48(unsigned short state[3])
{
    return (double)step48(state) * 0x1p-48;
}

long nrand48(unsigned short state[3])
{
    return (long)(step48(state) >> 17);
}

long jrand48(unsigned short state[3])
{
    return (int)(step48(state) >> 16);
}

/* Three steps of the C standard's sample generator give 11, 10 and 10 bits. */
int rand_r(unsigned *seed)
{
    unsigned bits = 0;
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 1103515245 + 12345;
        bits = bits << 10 | (*seed >> 16 & (i == 0 ? 2047 : 1023));
    }
    return (int)bits;
}
