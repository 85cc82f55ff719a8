/* Changes text by whole lines and words. Random bytes seldom get past the parser, and these do. */
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

typedef struct {
    size_t start, length;
} Piece;

typedef int Belongs(int character);

static int in_line(int character)
{
    return character != '\n';
}

static int in_word(int character)
{
    return isalnum(character) || character == '_';
}

static Piece pick(const uint8_t *bytes, size_t size, Belongs *belongs, unsigned *seed)
{
    size_t start = (size_t)rand_r(seed) % (size + 1);
    while (start < size && !belongs(bytes[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(bytes[start - 1]))
        start--;
    while (end < size && belongs(bytes[end]))
        end++;
    return (Piece){start, end - start + (belongs == in_line && end < size)};
}

/* Puts a piece of `donor`, or nothing, in the place of a piece of `bytes`, or before it. */
static size_t transplant(uint8_t *bytes, size_t size, size_t room, const uint8_t *donor,
                         size_t donor_size, unsigned seed)
{
    Belongs *belongs = rand_r(&seed) % 2 ? in_line : in_word;
    Piece old = pick(bytes, size, belongs, &seed), new = pick(donor, donor_size, belongs, &seed);
    if (belongs == in_line && rand_r(&seed) % 2)
        (rand_r(&seed) % 4 ? &old : &new)->length = 0;
    if (size - old.length + new.length > room)
        return size;
    uint8_t *copy = memcpy(malloc(new.length + 1), donor + new.start, new.length);
    size_t rest = old.start + old.length;
    memmove(bytes + old.start + new.length, bytes + rest, size - rest);
    memcpy(bytes + old.start, copy, new.length);
    free(copy);
    return size - old.length + new.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    return seed % 3 ? transplant(bytes, size, room, bytes, size, seed)
                    : LLVMFuzzerMutate(bytes, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
    size = size < room ? size : room;
    return transplant(memcpy(out, bytes, size), size, room, donor, donor_size, seed);
}
