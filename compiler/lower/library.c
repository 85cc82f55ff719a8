/* Finds definitions in devlibs/portable.
 *
 * The library's text is built into the compiler. A file is parsed when it first mentions a name
 * that is looked for, and a function is lowered when it is first asked for, so that a kernel which
 * calls nothing costs nothing. */
#include "lower/internal.h"

#include "base/arena.h"
#include "base/devlibs.h"
#include "base/text.h"
#include "lower/lower.h"
#include "parse/parse.h"

#include <string.h>

static Table units;  /* From a DevlibFile to its Unit. */
static Table topics; /* From such a Unit to its topic. */
static Table found;  /* From a name to its Decl, or to `absent`. */
static Decl absent;

static bool mentions(const DevlibFile *file, const char *name)
{
    size_t length = strlen(name);
    for (const char *next = strstr(file->text, name); next; next = strstr(next + 1, name))
        if (!is_name_byte(next[length]) && (next == file->text || !is_name_byte(next[-1])))
            return true;
    return false;
}

static Unit *unit_of(const DevlibFile *file)
{
    Unit *unit = table_get(&units, file);
    if (!unit) {
        const char *path = intern(arena_format("devlibs/portable/%s", file->name));
        unit = parse_unit(path, file->text, file->length);
        table_put(&units, file, unit);
        table_put(&topics, unit, arena_string(file->name, strcspn(file->name, ".")));
    }
    return unit;
}

static Decl *search(const char *name)
{
    for (const DevlibFile *file = devlib_files; file->name; file++) {
        if (strcmp(file->folder, "portable") != 0 || !mentions(file, name))
            continue;
        Decl *decl = unit_lookup(unit_of(file), name);
        if (decl && decl->is_defined && decl->linkage == LINKAGE_EXTERNAL)
            return decl;
    }
    return &absent;
}

Decl *library_declaration(const char *name)
{
    if (!table_get(&found, name))
        table_put(&found, name, search(name));
    Decl *decl = table_get(&found, name);
    return decl == &absent ? NULL : decl;
}

const char *library_topic(const Decl *decl)
{
    return table_get(&topics, decl->unit);
}

bool library_owns(const Decl *decl)
{
    return library_topic(decl) != NULL;
}

IrFunction *library_function(const char *name)
{
    static Symbols *symbols;
    Decl *decl = library_declaration(name);
    if (!decl || decl->kind != DECL_FUNCTION)
        return NULL;
    if (!symbols)
        symbols = symbols_new(NULL, NULL);
    IrFunction *function = symbol_library_function(symbols, decl);
    lower_queue(symbols);
    return function;
}
