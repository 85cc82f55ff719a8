/* One numeric conversion of sprintf, digit for digit as the host's C library writes it.
 *
 * A double is expanded exactly, in integer arithmetic, and then rounded to even. So this also works
 * on a device without `double`. */

typedef unsigned long size_t;

enum { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZEROS = 16 };
enum { LIMB = 1000000000, LIMB_DIGITS = 9, MOST_LIMBS = 88 };

typedef struct {
    char *buffer;
    size_t room, length;
    unsigned letter, flags;
    int precision;
    size_t zeros; /* Of padding, after the sign and the base. */
} Text;

/* The integer in `limbs`, lowest first, divided by ten to the power `scale`. */
typedef struct {
    unsigned limbs[MOST_LIMBS];
    int count, scale;
} Decimal;

static void put(Text *text, int c)
{
    if (text->length < text->room)
        text->buffer[text->length] = (char)c;
    text->length++;
}

static void repeat(Text *text, int c, long count)
{
    for (; count > 0; count--)
        put(text, c);
}

/* In the case of the conversion's letter. */
static void put_letter(Text *text, int lower)
{
    put(text, text->letter < 'a' ? lower - 'a' + 'A' : lower);
}

static void put_word(Text *text, const char *word)
{
    for (; *word != 0; word++)
        put_letter(text, *word);
}

static void put_digit(Text *text, unsigned digit)
{
    if (digit < 10)
        put(text, (int)('0' + digit));
    else
        put_letter(text, (int)('a' + digit - 10));
}

static void put_sign(Text *text, _Bool is_negative)
{
    if (is_negative || text->flags & (PLUS | SPACE))
        put(text, is_negative ? '-' : text->flags & PLUS ? '+' : ' ');
}

static int digit_count(unsigned long value, unsigned base)
{
    int count = 0;
    for (; value != 0; value /= base)
        count++;
    return count;
}

static void put_digits(Text *text, unsigned long value, unsigned base, int least)
{
    int count = digit_count(value, base);
    unsigned long weight = 1;
    for (int i = 1; i < count; i++)
        weight *= base;
    repeat(text, '0', least - count);
    for (; count > 0; count--, weight /= base)
        put_digit(text, (unsigned)(value / weight % base));
}

static void put_exponent(Text *text, int letter, int exponent, int least)
{
    put_letter(text, letter);
    put(text, exponent < 0 ? '-' : '+');
    put_digits(text, (unsigned long)(exponent < 0 ? -exponent : exponent), 10, least);
}

static void put_integer(Text *text, unsigned long value)
{
    unsigned letter = text->letter | 32;
    unsigned base = letter == 'o'                    ? 8
                    : letter == 'b'                  ? 2
                    : letter == 'x' || letter == 'p' ? 16
                                                     : 10;
    int least = text->precision < 0 ? 1 : text->precision;
    if (letter == 'd' || letter == 'i' || letter == 'p') {
        _Bool is_negative = letter != 'p' && (long)value < 0;
        put_sign(text, is_negative);
        value = is_negative ? -value : value;
    }
    _Bool shows_base = letter == 'p' || text->flags & ALTERNATE;
    if (shows_base && base == 8 && least <= digit_count(value, base))
        least = digit_count(value, base) + 1;
    if (shows_base && value != 0 && (base == 2 || base == 16)) {
        put(text, '0');
        put_letter(text, base == 2 ? 'b' : 'x');
    }
    repeat(text, '0', (long)text->zeros);
    put_digits(text, value, base, least);
}

/* Exact decimals ------------------------------------------------------------------------------- */

/* Multiplies the limbs from `first` on, and adds `carry` to that one. */
static void multiply_add(Decimal *decimal, int first, unsigned factor, unsigned long carry)
{
    for (int i = first; i < decimal->count || carry != 0; i++) {
        for (; decimal->count <= i; decimal->count++)
            decimal->limbs[decimal->count] = 0;
        carry += (unsigned long)decimal->limbs[i] * factor;
        decimal->limbs[i] = (unsigned)(carry % LIMB);
        carry /= LIMB;
    }
}

static unsigned power(unsigned base, int exponent)
{
    unsigned result = 1;
    for (; exponent > 0; exponent--)
        result *= base;
    return result;
}

/* Halving is multiplying by five and moving the point. */
static void expand(Decimal *decimal, unsigned long mantissa, int exponent)
{
    decimal->count = 0;
    decimal->scale = exponent < 0 && mantissa != 0 ? -exponent : 0;
    multiply_add(decimal, 0, 1, mantissa);
    for (int rest = exponent < 0 ? -exponent : exponent; rest > 0; rest -= 13)
        multiply_add(decimal, 0, power(exponent < 0 ? 5 : 2, rest < 13 ? rest : 13), 0);
}

/* The digit whose weight is ten to the power `place`. */
static unsigned digit_at(const Decimal *decimal, long place)
{
    long index = place + decimal->scale;
    if (index < 0 || index >= (long)decimal->count * LIMB_DIGITS)
        return 0;
    return decimal->limbs[index / LIMB_DIGITS] / power(10, (int)(index % LIMB_DIGITS)) % 10;
}

static int leading_place(const Decimal *decimal)
{
    if (decimal->count == 0)
        return 0;
    int top = decimal->count - 1;
    return top * LIMB_DIGITS + digit_count(decimal->limbs[top], 10) - 1 - decimal->scale;
}

/* Makes the digits from `place` up those of the rounded number. */
static void round_at(Decimal *decimal, long place)
{
    unsigned next = digit_at(decimal, place - 1);
    _Bool is_above_half = next > 5;
    for (long lower = place - 2; next == 5 && lower >= -decimal->scale; lower--)
        is_above_half |= digit_at(decimal, lower) != 0;
    if (is_above_half || (next == 5 && digit_at(decimal, place) % 2 != 0)) {
        int index = (int)place + decimal->scale;
        multiply_add(decimal, index / LIMB_DIGITS, 1, power(10, index % LIMB_DIGITS));
    }
}

static void put_decimal(Text *text, unsigned long mantissa, int exponent)
{
    Decimal decimal;
    expand(&decimal, mantissa, exponent);
    unsigned style = text->letter | 32;
    long fraction = text->precision < 0 ? 6 : text->precision;
    fraction -= style == 'g' && fraction > 0;
    round_at(&decimal, (style == 'f' ? 0 : leading_place(&decimal)) - fraction);

    int leading = leading_place(&decimal);
    _Bool is_plain = style == 'f' || (style == 'g' && leading >= -4 && leading <= fraction);
    int unit = is_plain ? 0 : leading;
    long last = (style == 'f' ? 0 : leading) - fraction;
    while (style == 'g' && !(text->flags & ALTERNATE) && last < unit && !digit_at(&decimal, last))
        last++;
    for (long place = leading > unit ? leading : unit; place >= last; place--) {
        put_digit(text, digit_at(&decimal, place));
        if (place == unit && (last < unit || text->flags & ALTERNATE))
            put(text, '.');
    }
    if (!is_plain)
        put_exponent(text, 'e', leading, 2);
}

static void put_hexadecimal(Text *text, unsigned long mantissa, int exponent)
{
    int digits = text->precision < 0 || text->precision > 13 ? 13 : text->precision;
    while (text->precision < 0 && digits > 0 && (mantissa >> (52 - 4 * digits) & 15) == 0)
        digits--;
    int dropped = 52 - 4 * digits;
    unsigned long kept = mantissa;
    if (dropped != 0)
        kept = (mantissa + (1UL << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped;
    put_digit(text, (unsigned)(kept >> 4 * digits));
    if (digits > 0 || text->flags & ALTERNATE)
        put(text, '.');
    put_digits(text, kept & ((1UL << 4 * digits) - 1), 16, digits);
    repeat(text, '0', text->precision - 13);
    put_exponent(text, 'p', mantissa != 0 ? exponent + 52 : 0, 1);
}

static void put_floating(Text *text, unsigned long bits)
{
    int biased = (int)(bits >> 52 & 0x7ff), exponent = (biased != 0 ? biased : 1) - 1075;
    unsigned long fraction = bits & ((1UL << 52) - 1);
    unsigned long mantissa = fraction | (unsigned long)(biased != 0) << 52;
    put_sign(text, bits >> 63);
    if (biased == 0x7ff) {
        put_word(text, fraction != 0 ? "nan" : "inf");
        text->flags &= ~(unsigned)ZEROS;
        return;
    }
    _Bool is_hexadecimal = (text->letter | 32) == 'a';
    if (is_hexadecimal) {
        put(text, '0');
        put_letter(text, 'x');
    }
    repeat(text, '0', (long)text->zeros);
    if (is_hexadecimal)
        put_hexadecimal(text, mantissa, exponent);
    else
        put_decimal(text, mantissa, exponent);
}

static void put_conversion(Text *text, unsigned long value)
{
    unsigned letter = text->letter | 32;
    _Bool is_floating = letter == 'a' || letter == 'e' || letter == 'f' || letter == 'g';
    if (letter == 'c' || (!is_floating && text->precision >= 0) || (letter == 'p' && value == 0))
        text->flags &= ~(unsigned)ZEROS;
    if (is_floating)
        put_floating(text, value);
    else if (letter == 'c')
        put(text, (int)value);
    else if (letter == 'p' && value == 0)
        put_word(text, "(nil)");
    else
        put_integer(text, value);
}

/* Writes at most `room` characters and returns how many there are. The first pass measures, so that
 * the second can pad. */
size_t ompicc_format_number(char *buffer, size_t room, unsigned letter, unsigned flags,
                            unsigned width, int precision, unsigned long value)
{
    Text text = {buffer, 0, 0, letter, flags, precision, 0};
    for (int pass = 0; pass < 2; pass++) {
        long padding = pass == 1 && !(flags & LEFT) ? (long)width - (long)text.length : 0;
        text.room = pass == 1 ? room : 0;
        text.length = 0;
        if (text.flags & ZEROS)
            text.zeros = padding > 0 ? (size_t)padding : 0;
        else
            repeat(&text, ' ', padding);
        put_conversion(&text, value);
    }
    repeat(&text, ' ', (long)width - (long)text.length);
    return text.length;
}
