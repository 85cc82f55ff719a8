// flags: -w
#include "parts/same.h"

static void facts(Facts *noted)
{
    TYPE_OF(2147483647), TYPE_OF(2147483648), TYPE_OF(0x7fffffff), TYPE_OF(0x80000000);
    TYPE_OF(020000000000), TYPE_OF(0x100000000), TYPE_OF(0x8000000000000000), TYPE_OF(4294967296u);
    TYPE_OF(1l), TYPE_OF(1uL), TYPE_OF(1LLU), TYPE_OF(0x8000000000000000ll), TYPE_OF(0b1u);
    TYPE_OF(1.f), TYPE_OF(.1), TYPE_OF(1e1L), TYPE_OF(0x1p0f), TYPE_OF(1.0fi), TYPE_OF(2.0i);
    TYPE_OF('a'), TYPE_OF(L'a'), TYPE_OF(u'a'), TYPE_OF(U'a'), TYPE_OF("a");
    FACT(0b1011), FACT(0777), FACT(0xdeadBEEF), FACT(0x1e + 1), FACT(18446744073709551615u);
    FACT('\377'), FACT('\x41'), FACT('\e'), FACT('\''), FACT('ab'), FACT(L'é'), FACT(U'\U0001F600');

    /* Just above the midpoint of two floats, and on it once rounded to double. */
    float nearest = 1.00000005960464477539062500000001f;
    double tenth = 0.1, tiny = 4.9e-324, hexadecimal = 0x1.8p-3;
    BYTES(nearest), BYTES(tenth), BYTES(tiny), BYTES(hexadecimal);

    BYTES("a\0b\1234\x7"
          "f\n\\\"?"),
        BYTES("é\u00e9\U0001F600"), BYTES(u8"é");
    BYTES(L"é"
          "a"),
        BYTES(u"é\U0001F600"), BYTES(U"😀\xffffffff"), BYTES(__func__);
    int digraph<:2:> = <%1, 2%>, año = 3, a\u00f1o2 = 4, dollar$ = 5;
    FACT(digraph<:1:> + a\u00f1o + año2 + dollar$);
}
