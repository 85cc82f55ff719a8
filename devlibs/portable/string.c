/* The memory and string functions of string.h and strings.h.
 *
 * Most move one byte at a time, because a GPU faults on a word that is not aligned. */

typedef unsigned long size_t;

void *malloc(size_t size);

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    return to;
}

void *mempcpy(void *to, const void *from, size_t size)
{
    return (char *)memcpy(to, from, size) + size;
}

void *memmove(void *to, const void *from, size_t size)
{
    if ((size_t)to - (size_t)from >= size)
        return memcpy(to, from, size);
    for (size_t i = size; i > 0; i--)
        ((unsigned char *)to)[i - 1] = ((const unsigned char *)from)[i - 1];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)to)[i] = (unsigned char)byte;
    return to;
}

/* The compiler calls these where the types of the arguments show their alignment. */
void *ompicc_memcpy64(void *to, const void *from, size_t size)
{
    size_t rest = size % 8;
    for (size_t i = 0; i < size / 8; i++)
        ((unsigned long *)to)[i] = ((const unsigned long *)from)[i];
    memcpy((char *)to + (size - rest), (const char *)from + (size - rest), rest);
    return to;
}

void *ompicc_memset64(void *to, int byte, size_t size)
{
    size_t rest = size % 8;
    for (size_t i = 0; i < size / 8; i++)
        ((unsigned long *)to)[i] = (unsigned char)byte * 0x0101010101010101U;
    memset((char *)to + (size - rest), byte, rest);
    return to;
}

void *ompicc_memcpy32(void *to, const void *from, size_t size)
{
    size_t rest = size % 4;
    for (size_t i = 0; i < size / 4; i++)
        ((unsigned *)to)[i] = ((const unsigned *)from)[i];
    memcpy((char *)to + (size - rest), (const char *)from + (size - rest), rest);
    return to;
}

void *ompicc_memset32(void *to, int byte, size_t size)
{
    size_t rest = size % 4;
    for (size_t i = 0; i < size / 4; i++)
        ((unsigned *)to)[i] = (unsigned char)byte * 0x01010101U;
    memset((char *)to + (size - rest), byte, rest);
    return to;
}

void bzero(void *to, size_t size)
{
    memset(to, 0, size);
}

void bcopy(const void *from, void *to, size_t size)
{
    memmove(to, from, size);
}

int memcmp(const void *left, const void *right, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        int difference = ((const unsigned char *)left)[i] - ((const unsigned char *)right)[i];
        if (difference != 0)
            return difference;
    }
    return 0;
}

int bcmp(const void *left, const void *right, size_t size)
{
    return memcmp(left, right, size);
}

void *memchr(const void *bytes, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)bytes)[i] == (unsigned char)byte)
            return (unsigned char *)bytes + i;
    return 0;
}

void *memrchr(const void *bytes, int byte, size_t size)
{
    for (size_t i = size; i > 0; i--)
        if (((const unsigned char *)bytes)[i - 1] == (unsigned char)byte)
            return (unsigned char *)bytes + (i - 1);
    return 0;
}

void *memccpy(void *to, const void *from, int last, size_t size)
{
    const char *found = memchr(from, last, size);
    void *end = mempcpy(to, from, found ? (size_t)(found - (const char *)from) + 1 : size);
    return found ? end : 0;
}

size_t strnlen(const char *text, size_t limit)
{
    size_t length = 0;
    while (length < limit && text[length] != 0)
        length++;
    return length;
}

size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length] != 0)
        length++;
    return length;
}

char *stpcpy(char *to, const char *from)
{
    return (char *)mempcpy(to, from, strlen(from) + 1) - 1;
}

char *strcpy(char *to, const char *from)
{
    return memcpy(to, from, strlen(from) + 1);
}

char *stpncpy(char *to, const char *from, size_t size)
{
    size_t length = strnlen(from, size);
    return memset(mempcpy(to, from, length), 0, size - length);
}

char *strncpy(char *to, const char *from, size_t size)
{
    stpncpy(to, from, size);
    return to;
}

char *strncat(char *to, const char *from, size_t limit)
{
    char *end = mempcpy(to + strlen(to), from, strnlen(from, limit));
    *end = 0;
    return to;
}

char *strcat(char *to, const char *from)
{
    return strncat(to, from, (size_t)-1);
}

char *strndup(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    char *copy = malloc(length + 1);
    if (copy)
        *(char *)mempcpy(copy, text, length) = 0;
    return copy;
}

char *strdup(const char *text)
{
    return strndup(text, (size_t)-1);
}

int strncmp(const char *left, const char *right, size_t limit)
{
    for (size_t i = 0; i < limit; i++)
        if (left[i] != right[i] || left[i] == 0)
            return (unsigned char)left[i] - (unsigned char)right[i];
    return 0;
}

int strcmp(const char *left, const char *right)
{
    return strncmp(left, right, (size_t)-1);
}

int tolower(int c);

int strncasecmp(const char *left, const char *right, size_t limit)
{
    for (size_t i = 0; i < limit; i++) {
        int difference = tolower((unsigned char)left[i]) - tolower((unsigned char)right[i]);
        if (difference != 0 || left[i] == 0)
            return difference;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right)
{
    return strncasecmp(left, right, (size_t)-1);
}

/* A device is always in the "C" locale. */
int strcoll(const char *left, const char *right)
{
    return strcmp(left, right);
}

size_t strxfrm(char *to, const char *from, size_t size)
{
    size_t length = strlen(from);
    if (length < size)
        memcpy(to, from, length + 1);
    return length;
}

char *strchr(const char *text, int c)
{
    size_t i = 0;
    while (text[i] != 0 && text[i] != (char)c)
        i++;
    return text[i] == (char)c ? (char *)text + i : 0;
}

char *strrchr(const char *text, int c)
{
    return memrchr(text, c, strlen(text) + 1);
}

size_t strspn(const char *text, const char *accepted)
{
    size_t length = 0;
    while (text[length] != 0 && strchr(accepted, text[length]))
        length++;
    return length;
}

size_t strcspn(const char *text, const char *rejected)
{
    size_t length = 0;
    while (!strchr(rejected, text[length]))
        length++;
    return length;
}

char *strpbrk(const char *text, const char *wanted)
{
    text += strcspn(text, wanted);
    return *text != 0 ? (char *)text : 0;
}

char *strstr(const char *text, const char *wanted)
{
    size_t length = strlen(wanted);
    for (; strncmp(text, wanted, length) != 0; text++)
        if (*text == 0)
            return 0;
    return (char *)text;
}

char *strtok_r(char *text, const char *separators, char **rest)
{
    char *token = text ? text : *rest;
    token += strspn(token, separators);
    char *end = token + strcspn(token, separators);
    *rest = *end != 0 ? end + 1 : end;
    if (end == token)
        return 0;
    *end = 0;
    return token;
}

char *strtok(char *text, const char *separators)
{
    static char *rest;
    return strtok_r(text, separators, &rest);
}
