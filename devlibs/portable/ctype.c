/* ctype.h, in the "C" locale. */

int isupper(int c)
{
    return c >= 'A' && c <= 'Z';
}

int islower(int c)
{
    return c >= 'a' && c <= 'z';
}

int isdigit(int c)
{
    return c >= '0' && c <= '9';
}

int isalpha(int c)
{
    return isupper(c) || islower(c);
}

int isalnum(int c)
{
    return isalpha(c) || isdigit(c);
}

int isxdigit(int c)
{
    return isdigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

int isblank(int c)
{
    return c == ' ' || c == '\t';
}

int isspace(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

int isprint(int c)
{
    return c >= ' ' && c <= '~';
}

int isgraph(int c)
{
    return isprint(c) && c != ' ';
}

int ispunct(int c)
{
    return isgraph(c) && !isalnum(c);
}

int isascii(int c)
{
    return c >= 0 && c <= 0x7f;
}

int iscntrl(int c)
{
    return isascii(c) && !isprint(c);
}

int toascii(int c)
{
    return c & 0x7f;
}

int tolower(int c)
{
    return isupper(c) ? c - 'A' + 'a' : c;
}

int toupper(int c)
{
    return islower(c) ? c - 'a' + 'A' : c;
}

/* glibc's macros test a bit of `(*__ctype_b_loc())[c]`, and the compiler turns that element into a
 * call of this function. The bits are those of glibc's _IS constants on a little-endian host. */
unsigned short ompicc_character_classes(int c)
{
    return (unsigned short)(isblank(c) | iscntrl(c) << 1 | ispunct(c) << 2 | isalnum(c) << 3 |
                            isupper(c) << 8 | islower(c) << 9 | isalpha(c) << 10 |
                            isdigit(c) << 11 | isxdigit(c) << 12 | isspace(c) << 13 |
                            isprint(c) << 14 | isgraph(c) << 15);
}
