/* The printf family.
 *
 * A format is read as a row of pieces: plain text, or one conversion with its arguments resolved.
 * For a stream, the pieces go into a record of the output buffer and the host formats them. For
 * sprintf, and where the program uses the length that printf returns, the device does. */

typedef unsigned long size_t;
typedef __builtin_va_list va_list;
typedef const unsigned long *Slots; /* The packed arguments of a variadic call. */

/* As in runtime/launch/output.c. */
enum { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZEROS = 16, GROUPED = 32 };
enum { LARGEST_FIELD = (1 << 24) - 2 };
/* What the compiler makes of `stdout` and `stderr`. */
enum { OUT = 1, ERRORS = 2 };

typedef struct {
    const char *next;
    unsigned used; /* How many arguments were taken in order. */

    /* The piece that was read last. Text, of either kind, has the letter 's'. */
    unsigned letter, flags, width;
    int precision; /* Negative if there is none. Of text, its length. */
    unsigned size; /* Of the integer, or of each character. */
    unsigned long value;
} Format;

unsigned long *ompicc_output_reserve(unsigned long words);
Slots ompicc_own_slots(void);
void ompicc_fail(const char *message);
size_t ompicc_format_number(char *buffer, size_t room, unsigned letter, unsigned flags,
                            unsigned width, int precision, unsigned long value);
size_t strlen(const char *text);

/* Reading a format ----------------------------------------------------------------------------- */

static unsigned read_number(Format *format)
{
    unsigned number = 0;
    while (*format->next >= '0' && *format->next <= '9')
        number = number * 10 + (unsigned)(*format->next++ - '0');
    return number;
}

/* POSIX's `n$`, or 0. */
static unsigned read_position(Format *format)
{
    const char *start = format->next;
    unsigned position = read_number(format);
    _Bool is_position = *format->next == '$';
    format->next = is_position ? format->next + 1 : start;
    return is_position ? position : 0;
}

static unsigned long take_argument(Format *format, Slots slots, unsigned position)
{
    return slots[position != 0 ? position - 1 : format->used++];
}

static int read_field(Format *format, Slots slots)
{
    if (*format->next != '*')
        return (int)read_number(format);
    format->next++;
    return (int)take_argument(format, slots, read_position(format));
}

static unsigned flag_of(char c)
{
    return (c == '-') * LEFT | (c == '+') * PLUS | (c == ' ') * SPACE | (c == '#') * ALTERNATE |
           (c == '0') * ZEROS | (c == '\'') * GROUPED;
}

static void read_size(Format *format)
{
    format->size = 4;
    for (;; format->next++) {
        char c = *format->next;
        if (c == 'h')
            format->size /= 2;
        else if (c == 'l' || c == 'j' || c == 'z' || c == 't' || c == 'q' || c == 'L')
            format->size = 8;
        else
            return;
    }
}

static int encoded_length(unsigned wide)
{
    return 1 + (wide >= 0x80) + (wide >= 0x800) + (wide >= 0x10000);
}

/* A wide character's UTF-8, with the first byte lowest. */
static unsigned encode(unsigned wide)
{
    int length = encoded_length(wide);
    unsigned bytes = 0;
    for (int i = 1; i < length; i++, wide >>= 6)
        bytes = (bytes | 0x80 | (wide & 0x3f)) << 8;
    return bytes | wide | (length > 1 ? 0xf00 >> length & 0xf0 : 0);
}

/* Text has characters of one byte or of four, or with size 0 is in `value` itself. */
static char character_at(const Format *format, int index)
{
    if (format->size == 1)
        return ((const char *)format->value)[index];
    if (format->size == 0)
        return (char)(format->value >> 8 * index);
    const unsigned *wide = (const unsigned *)format->value;
    for (; index >= encoded_length(*wide); wide++)
        index -= encoded_length(*wide);
    return (char)(encode(*wide) >> 8 * index);
}

static void measure_string(Format *format)
{
    int limit = format->precision;
    format->size = format->size == 8 && format->value != 0 ? 4 : 1;
    if (format->value == 0)
        format->value = (unsigned long)"(null)" + (limit >= 0 && limit < 6 ? 6 : 0);
    format->precision = 0;
    while (format->precision != limit && character_at(format, format->precision) != 0)
        format->precision++;
    /* No part of a wide character is printed. */
    if (format->size == 4 && format->precision == limit) {
        const unsigned *wide = (const unsigned *)format->value;
        for (format->precision = 0;
             format->precision < limit && format->precision + encoded_length(*wide) <= limit;
             wide++)
            format->precision += encoded_length(*wide);
    }
}

static void encode_character(Format *format)
{
    format->letter = 's';
    format->size = 0;
    format->precision = encoded_length((unsigned)format->value);
    format->value = encode((unsigned)format->value);
}

static void read_conversion(Format *format, Slots slots)
{
    unsigned position = read_position(format);
    for (; flag_of(*format->next) != 0; format->next++)
        format->flags |= flag_of(*format->next);
    int width = read_field(format, slots);
    format->flags |= width < 0 ? LEFT : 0;
    format->width = width < 0 ? -(unsigned)width : (unsigned)width;
    format->precision = -1;
    if (*format->next == '.') {
        format->next++;
        format->precision = read_field(format, slots);
    }
    read_size(format);
    format->letter = (unsigned char)*format->next;
    format->next += format->letter != 0;
    if (format->letter == '%' || format->letter == 0) {
        *format = (Format){format->next, format->used, 'c', 0, 0, -1, 1, '%'};
        return;
    }
    format->value = take_argument(format, slots, position);

    unsigned spare = 64 - 8 * format->size, letter = format->letter;
    if (letter == 's')
        measure_string(format);
    else if (letter == 'c' && format->size == 8)
        encode_character(format);
    else if (letter == 'd' || letter == 'i')
        format->value = (unsigned long)((long)(format->value << spare) >> spare);
    else if (letter == 'u' || letter == 'o' || (letter | 32) == 'x' || (letter | 32) == 'b')
        format->value = format->value << spare >> spare;
}

static _Bool read_piece(Format *format, Slots slots)
{
    const char *text = format->next;
    format->flags = format->width = 0;
    if (text[0] == '%') {
        format->next++;
        read_conversion(format, slots);
        return 1;
    }
    int length = 0;
    while (text[length] != 0 && text[length] != '%')
        length++;
    format->next = text + length;
    format->letter = 's';
    format->size = 1;
    format->precision = length;
    format->value = (unsigned long)text;
    return length != 0;
}

/* Every host's va_list starts with the cursor, once it is lowered. */
static Slots slots_of(va_list arguments)
{
    va_list copy;
    __builtin_va_copy(copy, arguments);
    return *(Slots *)&copy;
}

/* Records for the host ------------------------------------------------------------------------- */

/* Returns the number of words. Without `words` it only counts them. */
static unsigned long write_piece(unsigned long *words, const Format *format)
{
    if (format->width > LARGEST_FIELD || format->precision > LARGEST_FIELD)
        ompicc_fail("the device cannot print 16 MB as one string or field; print it in parts");
    unsigned long width = format->width;
    unsigned long precision = format->precision < 0 ? 0 : format->precision + 1UL;
    _Bool is_text = format->letter == 's';
    if (words) {
        words[0] = format->letter | format->flags << 8 | width << 16 | precision << 40;
        if (!is_text)
            words[1] = format->value;
        for (int i = 0; is_text && i < (int)precision - 1; i++)
            ((char *)&words[1])[i] = character_at(format, i);
    }
    return 1 + (is_text ? (precision + 6) / 8 : 1);
}

static unsigned long *start_record(void *stream, unsigned long words)
{
    unsigned long descriptor = (unsigned long)stream;
    if (descriptor != OUT && descriptor != ERRORS)
        ompicc_fail("the device can print only to 'stdout' or 'stderr', named in device code");
    unsigned long *record = ompicc_output_reserve(words);
    if (record)
        record[0] = words | descriptor << 32;

    return record;
}

/* The first pass measures the record, and the second writes it. */
static int print(void *stream, const char *text, Slots slots)
{
    unsigned long *record = 0;
    for (int pass = 0; pass < 2; pass++) {
        Format format = {.next = text};
        unsigned long words = 1;
        while (read_piece(&format, slots))
            words += write_piece(record ? record + words : 0, &format);
        if (pass == 0 && !(record = start_record(stream, words)))
            break;
    }
    return 0;
}

/* Text as it is -------------------------------------------------------------------------------- */

/* Writes the text and then `last`, unless that is negative. They are one record, so that no other
 * thread's text can come between. */
static void write_text(void *stream, const char *text, size_t length, int last)
{
    Format piece = {.letter = 's', .size = 1, .value = (unsigned long)text};
    piece.precision = length <= LARGEST_FIELD ? (int)length : LARGEST_FIELD + 1;
    unsigned long words = 1 + write_piece(0, &piece);
    unsigned long *record = start_record(stream, last < 0 ? words : words + 2);
    if (record)
        write_piece(record + 1, &piece);
    if (record && last >= 0) {
        record[words] = 'c';
        record[words + 1] = (unsigned long)last;
    }
}

size_t fwrite(const void *items, size_t size, size_t count, void *stream)
{
    write_text(stream, items, size * count, -1);
    return size != 0 ? count : 0;
}

int fputs(const char *text, void *stream)
{
    write_text(stream, text, strlen(text), -1);
    return 1;
}

int puts(const char *text)
{
    size_t length = strlen(text);
    write_text((void *)OUT, text, length, '\n');
    return (int)length + 1;
}

int fputc(int c, void *stream)
{
    write_text(stream, 0, 0, (unsigned char)c);
    return (unsigned char)c;
}

int putchar(int c)
{
    return fputc(c, (void *)OUT);
}

void ompicc_warn(const char *message)
{
    write_text((void *)ERRORS, message, strlen(message), '\n');
}

/* The host prints, and flushes, when the kernel ends. */
int fflush(void *stream)
{
    (void)stream;
    return 0;
}

/* Formatting on the device --------------------------------------------------------------------- */

static size_t format_text(char *buffer, size_t room, const Format *format)
{
    size_t length = (size_t)format->precision;
    size_t total = format->width > length ? format->width : length;
    size_t start = format->flags & LEFT ? 0 : total - length;
    for (size_t i = 0; i < total && i < room; i++)
        buffer[i] = (char)(i - start < length ? character_at(format, (int)(i - start)) : ' ');
    return total;
}

static int format_into(char *buffer, size_t size, const char *text, Slots slots)
{
    Format format = {.next = text};
    size_t length = 0;
    while (read_piece(&format, slots)) {
        size_t room = length < size ? size - length : 0;
        char *end = room != 0 ? buffer + length : buffer;
        if (format.letter == 'n')
            for (unsigned i = 0; i < format.size; i++)
                ((unsigned char *)format.value)[i] = (unsigned char)(length >> 8 * i);
        else if (format.letter == 's')
            length += format_text(end, room, &format);
        else
            length += ompicc_format_number(end, room, format.letter, format.flags, format.width,
                                           format.precision, format.value);
    }
    if (size != 0)
        buffer[length < size ? length : size - 1] = 0;
    return (int)length;
}

static int print_and_count(void *stream, const char *text, Slots slots)
{
    print(stream, text, slots);
    return format_into(0, 0, text, slots);
}

/* The family ----------------------------------------------------------------------------------- */

int printf(const char *format, ...)
{
    return print((void *)OUT, format, ompicc_own_slots());
}

int vprintf(const char *format, va_list arguments)
{
    return print((void *)OUT, format, slots_of(arguments));
}

int fprintf(void *stream, const char *format, ...)
{
    return print(stream, format, ompicc_own_slots());
}

int vfprintf(void *stream, const char *format, va_list arguments)
{
    return print(stream, format, slots_of(arguments));
}

int sprintf(char *buffer, const char *format, ...)
{
    return format_into(buffer, (size_t)-1, format, ompicc_own_slots());
}

int vsprintf(char *buffer, const char *format, va_list arguments)
{
    return format_into(buffer, (size_t)-1, format, slots_of(arguments));
}

int snprintf(char *buffer, size_t size, const char *format, ...)
{
    return format_into(buffer, size, format, ompicc_own_slots());
}

int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments)
{
    return format_into(buffer, size, format, slots_of(arguments));
}

/* The compiler calls these where the length is used, or the format has a `%n`. */
int ompicc_counted_printf(const char *format, ...)
{
    return print_and_count((void *)OUT, format, ompicc_own_slots());
}

int ompicc_counted_vprintf(const char *format, va_list arguments)
{
    return print_and_count((void *)OUT, format, slots_of(arguments));
}

int ompicc_counted_fprintf(void *stream, const char *format, ...)
{
    return print_and_count(stream, format, ompicc_own_slots());
}

int ompicc_counted_vfprintf(void *stream, const char *format, va_list arguments)
{
    return print_and_count(stream, format, slots_of(arguments));
}
