#include "binary/linker.h"

#include "base/process.h"
#include "binary/cache.h"
#include "ompicc/link.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef LIST(Library) Libraries;

typedef struct {
    UnitList units;
    struct ompicc_link_image *heads;
    LIST(struct iovec) parts;
} Input;

typedef struct {
    const char *next;
    size_t left;
    bool has_failed;
} Reader;

static const char *take(Reader *reader, size_t size)
{
    if (size > reader->left)
        reader->has_failed = true;
    if (reader->has_failed)
        return NULL;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

static void take_into(Reader *reader, void *record, size_t size)
{
    const char *bytes = take(reader, size);
    if (bytes)
        memcpy(record, bytes, size);
}

static const char *take_text(Reader *reader, size_t size)
{
    const char *text = take(reader, size);
    if (!text || !size || text[size - 1])
        reader->has_failed = true;
    return text;
}

static void take_symbol(Reader *reader, LinkedCode *linked, const UnitList *units)
{
    struct ompicc_link_symbol record = {0};
    take_into(reader, &record, sizeof record);
    Symbol symbol = {.name = take_text(reader, record.name_size),
                     .size = record.size,
                     .alignment = record.alignment,
                     .byte_count = record.byte_count};
    symbol.bytes = take(reader, record.byte_count);
    reader->has_failed |= record.image >= units->count;
    if (!reader->has_failed)
        LIST_ADD(linked->symbols, (LinkedSymbol){symbol, units->items[record.image]});
}

static bool parse_reply(LinkedKernel *linked, const UnitList *units)
{
    Reader reader = {.next = linked->reply.bytes, .left = linked->reply.size};
    struct ompicc_link_reply reply = {0};
    do {
        take_into(&reader, &reply, sizeof reply);
        size_t size = reply.formula.step_count * sizeof *reply.formula.steps;
        struct ompicc_step *steps = allocate_zeroed(size + 1);
        take_into(&reader, steps, size);
        LinkedCode made = {
            .code = {reply.traits, reply.formula, .source = take_text(&reader, reply.source_size)}};
        made.code.formula.steps = steps;
        for (uint64_t i = 0; i < reply.symbol_count && !reader.has_failed; i++)
            take_symbol(&reader, &made, units);
        LIST_ADD(linked->codes, made);
    } while (reply.variants_left && !reader.has_failed);
    return !reader.has_failed && !reader.left;
}

static int by_position(const void *a, const void *b)
{
    return compare_numbers(((const Library *)a)->position, ((const Library *)b)->position);
}

/* `own` is first. A place in this list, unlike an address, is the same in the next run, which looks
 * in the cache. */
static Libraries list_libraries(const UnitList *units, Library own)
{
    Libraries libraries = {0};
    LIST_ADD(libraries, own);
    FOR_EACH (unit, *units) {
        bool is_new = true;
        FOR_EACH (library, libraries)
            is_new &= !library_holds(*library, (*unit)->image);
        if (is_new)
            LIST_ADD(libraries, (*unit)->library);
    }
    qsort(libraries.items + 1, libraries.count - 1, sizeof own, by_position);
    return libraries;
}

static void add_unit(Input *input, Unit *unit, Libraries libraries, size_t library)
{
    const struct ompicc_image *image = unit->image;
    if (!image->ir_size)
        return;
    struct ompicc_link_image *head = &input->heads[input->units.count];
    *head = (struct ompicc_link_image){.library = library, .size = image->ir_size};
    for (size_t i = 0; i < lesser(libraries.count, CHAR_BIT * sizeof head->needs); i++)
        head->needs |= (uint64_t)unit_needs(unit, libraries.items[i]) << i;
    LIST_ADD(input->units, unit);
    LIST_ADD(input->parts, (struct iovec){head, sizeof *head});
    LIST_ADD(input->parts, (struct iovec){(void *)image->ir, image->ir_size});
}

static Input gather_input(const UnitList *units, const LinkRequest *request)
{
    Unit *own = request->unit;
    Input input = {.heads = allocate_zeroed(units->count * sizeof *input.heads)};
    Libraries libraries =
        request->needs_other_files ? list_libraries(units, own->library) : (Libraries){0};
    add_unit(&input, own, libraries, 0);
    for (size_t i = 0; i < libraries.count; i++)
        FOR_EACH (unit, *units)
            if (*unit != own && library_holds(libraries.items[i], (*unit)->image))
                add_unit(&input, *unit, libraries, i);
    free(libraries.items);
    return input;
}

/* The helper's date stands for its version, which may change while the runtime's does not. */
static CacheKey key_of(const char *const *arguments, const Input *input)
{
    CacheKey key = cache_key("link");
    struct stat helper = {0};
    stat(arguments[0], &helper);
    cache_key_add(&key, &helper.st_mtim, sizeof helper.st_mtim);
    for (const char *const *argument = arguments + 1; *argument; argument++)
        cache_key_add_text(&key, *argument);
    FOR_EACH (part, input->parts)
        cache_key_add(&key, part->iov_base, part->iov_len);
    return key;
}

static LinkedKernel run_helper(const Site *site, const char *const *arguments, const Input *input,
                               bool is_optional)
{
    ProcessResult result = process_run(arguments, input->parts.items, input->parts.count);
    LinkedKernel linked = {.reply = result.output};
    if (result.start_error && is_optional) {
        free(result.errors.bytes);
        return linked;
    }
    if (result.start_error)
        report_fatal(site, "this target region must be finished by %s, which cannot be run: %s",
                     arguments[0], strerror(result.start_error));
    if (!parse_reply(&linked, &input->units)) {
        report_error(site, "the device code of this target region cannot be linked");
        fputs(result.errors.bytes, stderr);
        if (!result.errors.size)
            report_note(NULL, "%s ended without a word; that is a fault in ompicc", arguments[0]);
        report_stop();
    }
    free(result.errors.bytes);
    return linked;
}

static LinkedKernel ask(const LinkRequest *request, const Site *site, const char *wanted)
{
    char *helper = allocate_text("%s/../libexec/ompicc/ompicc-link", module_library_folder());
    char *lacks = allocate_text("%u", request->lacks);
    const char *arguments[] = {helper, request->target->name,         request->kernel,
                               wanted, request->lacks ? lacks : NULL, NULL};
    Input input = gather_input(units_lock(), request);
    CacheKey key = key_of(arguments, &input);
    LinkedKernel linked = {0};
    if (!cache_load(key, &linked.reply) || !parse_reply(&linked, &input.units)) {
        linker_free(&linked);
        linked = run_helper(site, arguments, &input, request->is_optional);
        if (linked.codes.count)
            cache_store(key, &linked.reply);
    }
    units_unlock();
    free(input.parts.items);
    free(input.heads);
    free(input.units.items);
    free(lacks);
    free(helper);
    return linked;
}

LinkedKernel linker_list_schedules(const LinkRequest *request, const Site *site)
{
    return ask(request, site, "all");
}

LinkedKernel linker_make_variant(const LinkRequest *request, const Site *site, size_t schedule,
                                 unsigned facts)
{
    char *wanted = allocate_text("%zu:%u", schedule, facts);
    LinkedKernel linked = ask(request, site, wanted);
    free(wanted);
    return linked;
}

void linker_free(LinkedKernel *linked)
{
    FOR_EACH (made, linked->codes) {
        free((void *)made->code.formula.steps);
        free(made->symbols.items);
    }
    free(linked->codes.items);
    free(linked->reply.bytes);
}
