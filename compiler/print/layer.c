/* Pastes into a source what it uses of its dialect's thin layer.
 *
 * The cpu module's first files are always pasted. The others are cut into paragraphs at blank
 * lines. C defines a name before its use, so a name of ours belongs to the first paragraph that
 * mentions it, and a paragraph is pasted if the code or another pasted paragraph mentions one of
 * its names. */
#include "print/printer.h"

#include "base/devlibs.h"

#include <ctype.h>
#include <string.h>

static const char *const folders[] = {
    [OMPICC_OPENCL] = "opencl", [OMPICC_CUDA] = "cuda", [OMPICC_CPU] = "cpu"};

/* In the order in which they are pasted. A dialect need not have each. */
static const char *const first_files[] = {"image.h", "base.h"};

typedef struct {
    const char *text;
    size_t length;
    bool is_always_used;
} Paragraph;

typedef struct {
    LIST(Paragraph *) paragraphs;
    Table owners; /* From a name of ours to its Paragraph. */
    Table called; /* The vendor's functions, less the few of one word that reserved.c lists. */
} Layer;

/* Finds the next identifier outside comments, and returns its length, which is zero at the end. */
static size_t next_identifier(const char **text, const char *end)
{
    while (*text < end) {
        size_t length = 0;
        while (isalnum((unsigned char)(*text)[length]) || (*text)[length] == '_')
            length++;
        if (length)
            return length;
        const char *close = strncmp(*text, "/*", 2) == 0 ? strstr(*text, "*/") : NULL;
        *text = close ? close : *text + 1;
    }
    return 0;
}

static bool is_ours(const char *identifier)
{
    static const char prefix[] = "ompicc_";
    return strncasecmp(identifier, prefix, strlen(prefix)) == 0;
}

static void add_paragraph(Layer *layer, Paragraph *paragraph)
{
    LIST_PUSH(layer->paragraphs, paragraph);
    const char *text = paragraph->text, *end = text + paragraph->length;
    for (size_t length; (length = next_identifier(&text, end)); text += length) {
        const char *name = intern_span(text, length);
        if (is_ours(name) && !table_get(&layer->owners, name))
            table_put(&layer->owners, name, paragraph);
        if (text[length] == '(' && strchr(name, '_'))
            table_put(&layer->called, name, name);
    }
}

static void add_paragraphs(Layer *layer, const char *text)
{
    for (const char *gap; (gap = strstr(text, "\n\n")); text = gap + 2)
        add_paragraph(layer, NEW(Paragraph, text, (size_t)(gap + 1 - text), false));
    add_paragraph(layer, NEW(Paragraph, text, strlen(text), false));
}

static bool serves(const DevlibFile *file, enum ompicc_dialect dialect)
{
    return strcmp(file->folder, folders[dialect]) == 0 || strcmp(file->folder, "common") == 0;
}

static bool is_first(const DevlibFile *file)
{
    for (size_t i = 0; i < COUNT_OF(first_files); i++)
        if (strcmp(file->name, first_files[i]) == 0)
            return true;
    return false;
}

static void add_first_file(Layer *layer, const DevlibFile *file, enum ompicc_dialect dialect)
{
    if (dialect == OMPICC_CPU)
        add_paragraph(layer, NEW(Paragraph, file->text, file->length, true));
    else
        add_paragraphs(layer, file->text);
}

static const Layer *layer_of(enum ompicc_dialect dialect)
{
    static Layer layers[OMPICC_DIALECT_COUNT];
    Layer *layer = &layers[dialect];
    if (layer->paragraphs.count)
        return layer;
    for (size_t i = 0; i < COUNT_OF(first_files); i++)
        for (const DevlibFile *file = devlib_files; file->name; file++)
            if (serves(file, dialect) && strcmp(file->name, first_files[i]) == 0)
                add_first_file(layer, file, dialect);
    for (const DevlibFile *file = devlib_files; file->name; file++)
        if (serves(file, dialect) && !is_first(file))
            add_paragraphs(layer, file->text);
    return layer;
}

bool layer_provides(enum ompicc_dialect dialect, const char *name)
{
    return table_get(&layer_of(dialect)->owners, name);
}

bool layer_calls(enum ompicc_dialect dialect, const char *name)
{
    return table_get(&layer_of(dialect)->called, name);
}

static void mark_used(const Layer *layer, const char *text, size_t size, Table *used)
{
    const char *end = text + size;
    for (size_t length; (length = next_identifier(&text, end)); text += length) {
        const Paragraph *owner =
            is_ours(text) ? table_get(&layer->owners, intern_span(text, length)) : NULL;
        if (owner && !table_get(used, owner)) {
            table_put(used, owner, owner);
            mark_used(layer, owner->text, owner->length, used);
        }
    }
}

static void print_accessors(Printer *printer)
{
    for (size_t i = 0; i < printer->accessed.count; i++) {
        const char *name = arena_format("ompicc_type_%zu", i);
        const IrExpr *place = printer->accessed.items[i];
        line_print(printer, "typedef %s __attribute__((may_alias));",
                   type_declare(printer, place->type, place->is_volatile ? "volatile " : "", name));
        line_print(printer, "OMPICC_ANY_ACCESSORS(%zu)\n", i);
    }
}

const char *layer_complete(Printer *printer, const char *code)
{
    Text own, whole;
    FOR_EACH (place, printer->accessed)
        type_name(printer, (*place)->type);
    printer->out = text_open(&own);
    type_print_records(printer);
    print_accessors(printer);
    fputs(code, printer->out);
    text_close(&own);

    const Layer *layer = layer_of(printer->options.dialect);
    Table used = {0};
    mark_used(layer, own.bytes, own.length, &used);
    static const char doubles[] = "OMPICC_NO_DOUBLES";
    bool has_double = strstr(own.bytes, "double");
    FOR_EACH (next, layer->paragraphs)
        has_double |= table_get(&used, *next) &&
                      memmem((*next)->text, (*next)->length, "double", strlen("double"));
    if (has_double)
        mark_used(layer, doubles, strlen(doubles), &used);
    FILE *out = text_open(&whole);
    if (printer->options.dialect == OMPICC_OPENCL)
        fprintf(out, "#pragma OPENCL FP_CONTRACT %s\n\n",
                printer->options.flags & OMPICC_NO_CONTRACTION ? "OFF" : "ON");
    FOR_EACH (paragraph, layer->paragraphs)
        if ((*paragraph)->is_always_used || table_get(&used, *paragraph))
            fprintf(out, "%.*s\n", (int)(*paragraph)->length, (*paragraph)->text);
    fputs(own.bytes, out);
    return text_close(&whole);
}
