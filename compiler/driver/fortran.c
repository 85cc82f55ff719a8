#include "driver/fortran.h"

#include <ctype.h>
#include <string.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/lines.h"
#include "driver/survey.h"

/* The first letters of a directive, which may be continued anywhere and need not have blanks. */
typedef struct {
    char letters[sizeof "target"];
    size_t count;
    Location at;
    bool is_continued;
} FortranDirective;

/* In fixed form, `c` and `*` in the first column start a comment as `!` does. */
static const char *after_sentinel(const char *line)
{
    static const char sentinel[] = "$omp";
    const char *start = skip_blanks(line);
    bool is_comment = *start == '!' || (*line && strchr("cC*", *line));
    bool is_directive = is_comment && strncasecmp(start + 1, sentinel, strlen(sentinel)) == 0;
    return is_directive ? start + 1 + strlen(sentinel) : NULL;
}

/* Returns whether this line makes the directive a `target` construct. */
static bool completes_target(FortranDirective *directive, const Line *line)
{
    const char *text = after_sentinel(line->text);
    if (!text || text == line->end)
        return false;
    bool has_continuation_mark = !strchr(" \t\r0", *text++);
    if (!has_continuation_mark && !directive->is_continued)
        *directive = (FortranDirective){.at = line->at};
    size_t count_before = directive->count;
    for (; text < line->end && *text != '!'; text++) {
        if (isspace((unsigned char)*text))
            continue;
        directive->is_continued = *text == '&';
        if (*text != '&' && directive->count < strlen("target"))
            directive->letters[directive->count++] = (char)tolower((unsigned char)*text);
    }
    return directive->count > count_before && strcmp(directive->letters, "target") == 0;
}

/* Returns the file that an `include` line names, or NULL. The host compiler reports a missing one.
 */
static const char *included_file(const Line *line, Words folders)
{
    const char *text = skip_blanks(line->text);
    text = after_words(starts_with(text, "!$ ") ? text + strlen("!$ ") : text, "include");
    const char *quote = text ? skip_blanks(text) : "";
    if (*quote != '"' && *quote != '\'')
        return NULL;
    const char *name = arena_string(quote + 1, strcspn(quote + 1, (char[]){*quote, '\n', '\0'}));
    FOR_EACH (folder, folders) {
        const char *path = *name == '/' ? name : arena_format("%s%s", *folder, name);
        if (file_exists(path) && !file_is_special(path))
            return path;
    }
    return NULL;
}

static bool check_file(const char *file, const char *text, Words folders, Words *seen)
{
    bool is_clean = true;
    FortranDirective directive = {.at = {intern(file), 1, 1}};
    FOR_EACH_LINE (line, file, text) {
        if (completes_target(&directive, &line)) {
            error_at(directive.at, OTHER_LANGUAGE);
            is_clean = false;
        }
        const char *included = included_file(&line, folders);
        if (included && !words_contain(*seen, included)) {
            WORDS_ADD(seen, included);
            is_clean &= check_file(included, file_read(included).bytes, folders, seen);
        }
    }
    return is_clean;
}

bool fortran_check(const char *file, const char *text, Words preprocessor_options)
{
    Words folders = {0};
    WORDS_ADD(&folders, path_folder(file));
    FOR_EACH (option, preprocessor_options) {
        if (starts_with(*option, "-I"))
            WORDS_ADD(&folders, arena_format("%s/", (*option)[2] ? *option + 2 : option[1]));
    }
    return check_file(file, text, folders, &(Words){0});
}
