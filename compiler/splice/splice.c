/* The user's text is copied, and the copy stops wherever the plan has a replacement. */
#include "base/text.h"
#include "splice/splicer.h"

#include <string.h>

/* calls.h, tasks.h and image.h, by embed_headers.py. */
extern const char runtime_declarations[];

const char *splicer_name(Splicer *splicer, const char *role)
{
    return arena_format("ompicc_%s_%d", role, ++splicer->name_count);
}

const char *splicer_literal(const char *text)
{
    Text literal;
    text_write_literal(text_open(&literal), text, strlen(text));
    return text_close(&literal);
}

/* Copies from the cursor on. */
static void write_copy(Splicer *splicer, const HostCopy *copy)
{
    Writer *writer = &splicer->writer;
    const char *origin = writer->origin;
    FOR_EACH (replacement, copy->replacements) {
        writer_copy(writer, replacement->span.begin);
        writer->origin = replacement->span.begin;
        writer_lead(writer, replacement->span.begin);
        write_host_code(splicer, &replacement->code);
        writer_seek(writer, replacement->span.end);
    }
    writer_copy(writer, copy->span.end);
    writer->origin = origin;
}

static void write_piece(Splicer *splicer, const HostPiece *piece)
{
    Writer *writer = &splicer->writer;
    switch (piece->kind) {
    case HOST_LINE:
        writer_line(writer, "%s", piece->text);
        break;
    case HOST_OPEN:
        if (piece->text)
            writer_open(writer, "%s", piece->text);
        else
            writer_open_block(writer);
        break;
    case HOST_CLOSE:
        writer_close_to(writer, writer->depth - 1);
        break;
    case HOST_COPY:
        writer_seek(writer, piece->copy.span.begin);
        write_copy(splicer, &piece->copy);
        break;
    case HOST_CONSTRUCT:
        write_construct(splicer, piece->construct);
        break;
    }
}

void write_host_code(Splicer *splicer, const HostCode *code)
{
    int depth = splicer->writer.depth;
    FOR_EACH (piece, code->pieces)
        write_piece(splicer, piece);
    writer_close_to(&splicer->writer, depth);
}

/* It follows the first line markers, from which the host compiler takes the file's name. */
static void write_prelude(Writer *writer)
{
    writer_copy(writer, writer_first_code(writer));
    FILE *out = writer_own_lines(writer);
    fputs(runtime_declarations, out);
    fputs("static struct ompicc_unit *ompicc_this_unit(void);\n", out);
}

void splice_unit(FILE *out, const Plan *plan, const Image *image, SpliceOptions options)
{
    Splicer splicer = {.writer =
                           writer_make(out, plan->text.span, plan->edits, options.omits_lines)};
    write_prelude(&splicer.writer);
    write_copy(&splicer, &plan->text);
    writer_own_lines(&splicer.writer);
    FOR_EACH (layout, plan->layouts)
        fprintf(out, "%s\n", layout_assertion(layout));
    write_image(out, plan, image);
}
