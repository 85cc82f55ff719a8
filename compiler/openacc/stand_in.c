/* The front end reads only OpenMP's lines, and does not look into those that it leaves to the host
 * compiler. So each directive is put behind such a one, which gives it a place in the tree and the
 * names that are visible there:
 *
 *     #pragma acc loop gang      ->      #pragma omp critical acc loop gang
 *     #pragma acc wait           ->      #pragma omp barrier acc wait */
#include "openacc/translator.h"

#include "base/text.h"
#include "openmp/directive.h"

#include <string.h>

/* Returns what follows the word and the blanks around it, or NULL. */
static const char *after(const char *text, const char *word)
{
    if (!text)
        return NULL;
    text += strspn(text, " \t");
    size_t length = strlen(word);
    if (strncmp(text, word, length) != 0 || (is_name_byte(*word) && is_name_byte(text[length])))
        return NULL;
    return text + length + strspn(text + length, " \t");
}

const char *stand_in_after_pragma(const char *line, const char *word)
{
    return after(after(after(line, "#"), "pragma"), word);
}

/* `cache` is a hint, and the scheduler finds for itself what to stage. */
const char *stand_in_text(const char *text, bool keeps_openmp)
{
    Text result;
    FILE *out = text_open(&result);
    for (const char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        const char *name = stand_in_after_pragma(line, "acc");
        if (name && !after(name, "cache"))
            fprintf(out, "#pragma omp %s acc %.*s",
                    acc_takes_statement(name) ? "critical" : "barrier", (int)(end - name), name);
        else if (!name && (keeps_openmp || !stand_in_after_pragma(line, "omp")))
            fwrite(line, 1, (size_t)(end - line), out);
        fputc('\n', out);
    }
    return text_close(&result);
}

Pragma stand_in_line(const Stmt *stmt)
{
    return stmt->directive.directive->pragma;
}

bool stand_in_skip(Pragma *pragma)
{
    return (cursor_accept(&pragma->tokens, "critical") ||
            cursor_accept(&pragma->tokens, "barrier")) &&
           cursor_accept(&pragma->tokens, "acc");
}
