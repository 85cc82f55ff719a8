/* Lines of output, and the #line directives that lead back to the user's source. */
#include "print/printer.h"

#include <string.h>

enum { INDENT = 4, DEEPEST_INDENT = 40 };

void line_start(Printer *printer)
{
    int depth = printer->depth < DEEPEST_INDENT ? printer->depth : DEEPEST_INDENT;
    fprintf(printer->out, "%*s", INDENT * depth, "");
}

void line_end(Printer *printer, const char *text)
{
    fprintf(printer->out, "%s\n", text);
    printer->position.line++;
}

void line_print(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    line_start(printer);
    vfprintf(printer->out, format, arguments);
    line_end(printer, "");
    va_end(arguments);
}

static bool is_same_line(Location a, Location b)
{
    return a.file == b.file && a.line == b.line;
}

/* ptxas cannot read the name of a file with a quotation mark, however that is written. */
static const char *without_quotation_marks(const char *file)
{
    char *name = arena_string(file, strlen(file));
    for (char *quote = name; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return name;
}

void line_mark(Printer *printer, Location at)
{
    /* A debugger needs every statement placed. A reader is better off with the first of a line. */
    bool is_exact = printer->options.flags & OMPICC_DEBUG;
    if (printer->function->is_library)
        return;
    if (!at.file || at.line <= 0)
        at = printer->marked;
    bool is_new = !is_same_line(at, printer->marked);
    printer->marked = at;
    if (printer->options.omits_lines || !at.file || is_same_line(at, printer->position) ||
        !(is_new || is_exact))
        return;
    fprintf(printer->out, "#line %d", at.line);
    if (at.file != printer->position.file) {
        bool is_cpu = printer->options.dialect == OMPICC_CPU;
        const char *file = is_cpu ? at.file : without_quotation_marks(at.file);
        fputc(' ', printer->out);
        text_write_literal(printer->out, file, strlen(file));
    }
    fputc('\n', printer->out);
    printer->position = at;
}

void line_return_to(Printer *printer, const IrFunction *function)
{
    printer->function = function;
    if (printer->options.flags & OMPICC_DEBUG)
        line_mark(printer, function->at);
}

void line_leave_source(Printer *printer)
{
    if (printer->position.file && (printer->options.flags & OMPICC_DEBUG)) {
        fputs("#line 1 \"<ompicc>\"\n", printer->out);
        printer->position.file = NULL;
    }
}
