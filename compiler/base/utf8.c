#include "base/utf8.h"

#include <locale.h>
#include <wchar.h>

enum { TAIL_MARK = 0x80, TAIL_MASK = 0x3F, TAIL_BITS = 6 };

uint32_t utf8_read(const char **next, const char *end)
{
    unsigned char first = (unsigned char)*(*next)++;
    int tails = (first >= 0xC2) + (first >= 0xE0) + (first >= 0xF0);
    if (tails == 0 || first > 0xF4 || end - *next < tails)
        return first;
    uint32_t code = first & (TAIL_MASK >> tails);
    for (int i = 0; i < tails; i++) {
        unsigned char tail = (unsigned char)(*next)[i];
        if ((tail & ~TAIL_MASK) != TAIL_MARK)
            return first;
        code = code << TAIL_BITS | (tail & TAIL_MASK);
    }
    *next += tails;
    return code;
}

void utf8_write(FILE *out, uint32_t code)
{
    static const unsigned char first_marks[] = {0, 0xC0, 0xE0, 0xF0};
    int tails = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    fputc((unsigned char)(first_marks[tails] | code >> (tails * TAIL_BITS)), out);
    while (tails-- > 0)
        fputc((int)(TAIL_MARK | (code >> (tails * TAIL_BITS) & TAIL_MASK)), out);
}

int utf8_width(uint32_t code)
{
    static locale_t unicode;
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(unicode);
    int width = wcwidth((wchar_t)code);
    uselocale(before);
    return width < 0 ? 1 : width;
}
