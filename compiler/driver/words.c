/* Lists of strings, and their conversions to and from one text. */
#include "driver/words.h"

#include <ctype.h>
#include <string.h>

#include "base/arena.h"
#include "base/text.h"

void words_add(Words *words, const char *const *more)
{
    for (; *more; more++)
        LIST_PUSH(*words, *more);
}

void words_append(Words *words, Words more)
{
    FOR_EACH (word, more)
        LIST_PUSH(*words, *word);
}

bool words_contain(Words words, const char *word)
{
    FOR_EACH (other, words) {
        if (strcmp(*other, word) == 0)
            return true;
    }
    return false;
}

static const char *parse_word(const char **cursor)
{
    Text word;
    FILE *out = text_open(&word);
    const char *at = *cursor;
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            fputc(*++at, out);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else
            fputc(*at, out);
    }
    *cursor = at;
    return text_close(&word);
}

Words words_parse(const char *text)
{
    Words words = {0};
    while (*text) {
        if (isspace((unsigned char)*text))
            text++;
        else
            LIST_PUSH(words, parse_word(&text));
    }
    return words;
}

Words words_split(const char *text, const char *separators)
{
    Words words = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        LIST_PUSH(words, arena_string(text, length));
        text += length;
    }
    return words;
}

const char *words_join(Words words, const char *separator)
{
    Text joined;
    FILE *out = text_open(&joined);
    for (size_t i = 0; i < words.count; i++)
        fprintf(out, "%s%s", i ? separator : "", words.items[i]);
    return text_close(&joined);
}

const char *words_quote(const char *word)
{
    if (*word && !strpbrk(word, " \t\n\r\f\v\"'\\$`&|;<>()*?[]{}#~!"))
        return word;
    Text quoted;
    FILE *out = text_open(&quoted);
    fputc('"', out);
    for (; *word; word++) {
        if (strchr("\"\\$`", *word))
            fputc('\\', out);
        fputc(*word, out);
    }
    fputc('"', out);
    return text_close(&quoted);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool starts_with_numbered(const char *text, const char *prefix)
{
    return starts_with(text, prefix) && isdigit((unsigned char)text[strlen(prefix)]);
}
