/* A finding is a label and a text, in two columns. It is shown at once, as the next may take long.
 */
#include "ompiconf/finding.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/arena.h"
#include "driver/words.h"

static const char *const labels[] = {
    [FOUND] = "found:", [MISSING] = "missing:", [LEFT_OUT] = "unused:",
    [WORKS] = "works:", [PROBLEM] = "problem:", [ADVICE] = "advice:",
};

void finding_report(Finding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Words lines = words_split(arena_vformat(format, arguments), "\n");
    va_end(arguments);
    FOR_EACH (line, lines)
        printf("  %-9s%s\n", line == lines.items ? labels[finding] : "", *line);
    fflush(stdout);
}
