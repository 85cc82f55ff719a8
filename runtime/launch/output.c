/* Formats what kernels have printed.
 *
 * A record is 64-bit words. The first holds their number and, in its upper half, the stream's
 * descriptor. Then come pieces, each a word of fields and either a value or the bytes of a text.
 * The device has read the format, so all that reaches the host's printf is built here from checked
 * parts: a kernel that scribbles on the buffer garbles its output and no more. */
#include "launch/output.h"

#include <stdio.h>
#include <string.h>

enum { RECORDS_OFFSET = sizeof(OutputHeader) + sizeof(OutputStop), FIELD_MASK = (1 << 24) - 1 };

/* In the order of their bits. */
static const char flag_letters[] = "-+ #0'";

typedef struct {
    char letter;
    unsigned flags;
    int width;
    int precision; /* Negative if there is none. Of text, its length. */
} Piece;

static Piece piece_of(uint64_t word)
{
    return (Piece){(char)word, word >> 8 & 0xff, (int)(word >> 16 & FIELD_MASK),
                   (int)(word >> 40) - 1};
}

static void print_text(FILE *stream, Piece piece, const void *bytes)
{
    bool pads_right = piece.flags & 1;
    int padding = piece.width > piece.precision ? piece.width - piece.precision : 0;
    fprintf(stream, "%*s", pads_right ? 0 : padding, "");
    fwrite(bytes, 1, (size_t)piece.precision, stream);
    fprintf(stream, "%*s", pads_right ? padding : 0, "");
}

static void print_value(FILE *stream, Piece piece, uint64_t value)
{
    char format[sizeof "%-+ #0'*.*lld"] = "%", *end = format + 1;
    for (unsigned i = 0; flag_letters[i]; i++)
        if (piece.flags >> i & 1)
            *end++ = flag_letters[i];
    bool is_integer = strchr("diouxXbB", piece.letter);
    *stpcpy(end, is_integer ? "*.*ll" : "*.*") = piece.letter;

    union {
        uint64_t bits;
        double real;
        void *pointer;
    } argument = {value};
    if (is_integer)
        fprintf(stream, format, piece.width, piece.precision, (unsigned long long)value);
    else if (strchr("aAeEfFgG", piece.letter))
        fprintf(stream, format, piece.width, piece.precision, argument.real);
    else if (piece.letter == 'c')
        fprintf(stream, format, piece.width, -1, (int)value);
    else if (piece.letter == 'p')
        fprintf(stream, format, piece.width, piece.precision, argument.pointer);
}

static void print_record(FILE *stream, const uint64_t *next, const uint64_t *end)
{
    flockfile(stream);
    while (next < end) {
        Piece piece = piece_of(*next++);
        bool is_text = piece.letter == 's';
        ptrdiff_t words = is_text ? (piece.precision + 7) / 8 : 1;
        if (words > end - next || !piece.letter || (is_text && piece.precision < 0))
            break;
        if (is_text)
            print_text(stream, piece, next);
        else
            print_value(stream, piece, *next);
        next += words;
    }
    funlockfile(stream);
}

size_t output_extent(const OutputHeader *header, size_t capacity)
{
    if (!header->used && !header->has_dropped && !header->stop && !header->has_refused)
        return 0;
    size_t extent = RECORDS_OFFSET + (size_t)header->used;
    return extent < capacity ? extent : capacity;
}

void output_print(const void *buffer, size_t extent)
{
    const uint64_t *words = buffer, *end = words + extent / sizeof *words;
    for (const uint64_t *record = words + RECORDS_OFFSET / sizeof *words; record < end;) {
        uint32_t count = (uint32_t)*record;
        if (count == 0 || count > end - record)
            break;
        print_record(*record >> 32 == 2 ? stderr : stdout, record + 1, record + count);
        record += count;
    }
    fflush(stdout);
}
