#include "splice/writer.h"

#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { INDENT = 4 };

static const char *line_end(const char *position, const char *limit)
{
    const char *newline = memchr(position, '\n', (size_t)(limit - position));
    return newline ? newline : limit;
}

static bool starts_with(Span span, const char *prefix)
{
    return span_length(span) >= strlen(prefix) && !memcmp(span.begin, prefix, strlen(prefix));
}

static bool is_marker(Span line)
{
    return starts_with(line, "# ") && span_length(line) > 2 && isdigit((uint8_t)line.begin[2]);
}

static bool is_macro_definition(Span line)
{
    return starts_with(line, "#define ") || starts_with(line, "#undef ");
}

/* Reads `# 12 "file" flags` into the description of the line that follows it. */
static void read_marker(Span marker, SourceLine *next)
{
    next->number = (int)strtol(marker.begin + 2, NULL, 10);
    const char *open = memchr(marker.begin, '"', span_length(marker));
    if (!open)
        return;
    const char *close = memrchr(open, '"', (size_t)(marker.end - open));
    next->file = (Span){open, close + 1};
    next->in_system_header = memchr(close, '3', (size_t)(marker.end - close));
}

static void index_lines(Writer *writer)
{
    static const char nameless[] = "\"<input>\"";
    SourceLine line = {writer->text.begin, {nameless, nameless + sizeof nameless - 1}, 1, false};
    for (;;) {
        LIST_PUSH(writer->lines, line);
        Span text = {line.begin, line_end(line.begin, writer->text.end)};
        if (text.end == writer->text.end)
            return;
        line.begin = text.end + 1;
        line.number++;
        if (is_marker(text))
            read_marker(text, &line);
    }
}

/* An insertion comes before a replacement that starts at the same place. */
static int compare_edits(const void *left, const void *right)
{
    Span a = ((const HostEdit *)left)->span, b = ((const HostEdit *)right)->span;
    if (a.begin != b.begin)
        return a.begin < b.begin ? -1 : 1;
    if (a.end != b.end)
        return a.end < b.end ? -1 : 1;
    return ((const HostEdit *)right)->leads - ((const HostEdit *)left)->leads;
}

Writer writer_make(FILE *out, Span text, HostEditList edits, bool omits_lines)
{
    Writer writer = {.out = out,
                     .text = text,
                     .omits_lines = omits_lines,
                     .edits = edits,
                     .cursor = text.begin,
                     .origin = text.begin,
                     .is_in_step = true};
    if (edits.count)
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    index_lines(&writer);
    return writer;
}

const char *writer_first_code(const Writer *writer)
{
    FOR_EACH (line, writer->lines) {
        Span text = {line->begin, line_end(line->begin, writer->text.end)};
        if (span_length(text) && !is_marker(text) && !is_macro_definition(text))
            return line->begin;
    }
    return writer->text.end;
}

static const SourceLine *line_at(const Writer *writer, const char *position)
{
    size_t low = 0, high = writer->lines.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (writer->lines.items[middle].begin <= position)
            low = middle;
        else
            high = middle;
    }
    return &writer->lines.items[low];
}

static size_t first_edit_from(const Writer *writer, const char *position)
{
    size_t low = 0, high = writer->edits.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (writer->edits.items[middle].span.begin < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void finish_line(Writer *writer)
{
    if (writer->is_mid_line)
        fputc('\n', writer->out);
    writer->is_mid_line = false;
}

static void write_marker(Writer *writer, const SourceLine *line, bool in_system_header)
{
    finish_line(writer);
    if (!writer->omits_lines)
        fprintf(writer->out, "# %d %.*s%s\n", line->number, (int)span_length(line->file),
                line->file.begin, in_system_header ? " 3" : "");
}

static void write_span(Writer *writer, Span span)
{
    if (!span_length(span))
        return;
    fwrite(span.begin, 1, span_length(span), writer->out);
    writer->is_mid_line = span.end[-1] != '\n';
}

static void resume(Writer *writer)
{
    const SourceLine *line = line_at(writer, writer->cursor);
    write_marker(writer, line, line->in_system_header);
    /* The columns in messages and debug information stay the user's. */
    fprintf(writer->out, "%*s", (int)(writer->cursor - line->begin), "");
    writer->is_mid_line = writer->cursor > line->begin;
    writer->is_in_step = true;
}

/* Code that is not kept still leaves its newlines and markers. */
static void advance(Writer *writer, const char *until, bool keeps_code)
{
    while (writer->cursor < until) {
        Span piece = {writer->cursor, line_end(writer->cursor, until)};
        bool is_line = piece.begin == writer->text.begin || piece.begin[-1] == '\n';
        bool is_kept = keeps_code && !(is_line && is_macro_definition(piece));
        if (is_line && is_marker(piece))
            is_kept = !writer->omits_lines;
        writer->cursor = piece.end + (piece.end < until);
        write_span(writer, (Span){is_kept ? piece.begin : piece.end, writer->cursor});
    }
}

void writer_copy(Writer *writer, const char *until)
{
    if (!writer->is_in_step && writer->cursor < until && *writer->cursor == '\n')
        writer->cursor++;
    if (writer->cursor >= until)
        return;
    if (!writer->is_in_step)
        resume(writer);
    for (size_t i = first_edit_from(writer, writer->cursor); i < writer->edits.count; i++) {
        const HostEdit *edit = &writer->edits.items[i];
        if (edit->span.begin >= until)
            break;
        if (edit->span.begin < writer->cursor)
            continue;
        advance(writer, edit->span.begin, true);
        write_span(writer, (Span){edit->replacement, strchr(edit->replacement, '\0')});
        if (edit->leads && !writer->is_mid_line)
            resume(writer);
        advance(writer, edit->span.end, false);
    }
    advance(writer, until, true);
}

void writer_lead(Writer *writer, const char *position)
{
    size_t i = first_edit_from(writer, position);
    const HostEdit *edit = i < writer->edits.count ? &writer->edits.items[i] : NULL;
    if (edit && edit->leads && edit->span.begin == position)
        writer_line(writer, "%.*s", (int)strcspn(edit->replacement, "\n"), edit->replacement);
}

void writer_seek(Writer *writer, const char *position)
{
    writer->cursor = position;
    writer->is_in_step = false;
}

__attribute__((format(printf, 2, 0))) static void write_line(Writer *writer, const char *format,
                                                             va_list arguments, const char *ending)
{
    write_marker(writer, line_at(writer, writer->origin), true);
    Text text;
    vfprintf(text_open(&text), format, arguments);
    const char *line = text_close(&text);
    fprintf(writer->out, "%*s%s", *line == '#' ? 0 : INDENT * (writer->depth + 1), "", line);
    fputs(ending, writer->out);
    writer->is_in_step = false;
}

void writer_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(writer, format, arguments, "\n");
    va_end(arguments);
}

void writer_open(Writer *writer, const char *head, ...)
{
    va_list arguments;
    va_start(arguments, head);
    write_line(writer, head, arguments, " {\n");
    va_end(arguments);
    writer->depth++;
}

void writer_open_block(Writer *writer)
{
    writer_line(writer, "{");
    writer->depth++;
}

void writer_close_to(Writer *writer, int depth)
{
    while (writer->depth > depth) {
        writer->depth--;
        writer_line(writer, "}");
    }
}

FILE *writer_own_lines(Writer *writer)
{
    static const char name[] = "\"<ompicc>\"";
    write_marker(writer, &(SourceLine){.file = {name, name + sizeof name - 1}, .number = 1}, true);
    writer->is_in_step = false;
    return writer->out;
}
