#include "image/unit.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* A constructor runs under the dynamic loader's lock, which a vendor's library may want while we
 * hold `units_mutex`. So new images wait in `arrivals`, whose lock is held for moments only. */
static pthread_mutex_t units_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t arrivals_mutex = PTHREAD_MUTEX_INITIALIZER;
static UnitList units, arrivals;
static atomic_uint generation = 1;

/* An executable that takes the address of a library's function gives it a stub's. */
static bool is_stub(const volatile void *address)
{
    Dl_info place;
    const ElfW(Sym) *entry = NULL;
    return dladdr1((const void *)address, &place, (void **)&entry, RTLD_DL_SYMENT) && entry &&
           entry->st_shndx == SHN_UNDEF;
}

bool unit_symbol_is_replaced(const Symbol *symbol)
{
    return symbol->linked != symbol->weak;
}

/* Before the program has changed anything, the host's variable tells where the strings, functions
 * and compound literals of its initializer are. */
static void note_initial_pointers(Unit *unit, const Symbol *symbol)
{
    for (unsigned i = 0; i < symbol->relocation_count; i++) {
        struct ompicc_relocation *relocation = &symbol->relocations[i];
        memcpy(&relocation->host_value, (const char *)symbol->host + relocation->offset,
               sizeof relocation->host_value);
        Symbol *target = (Symbol *)unit_symbol_named(unit, relocation->symbol);
        if (target->flags & OMPICC_SYMBOL_LINK && target->flags & OMPICC_SYMBOL_DEFINED &&
            !target->host) {
            target->host = (void *)(relocation->host_value - (uintptr_t)relocation->addend);
            note_initial_pointers(unit, target);
        }
    }
}

static void note_host_symbols(Unit *unit)
{
    for (size_t i = 0; i < unit->image->symbol_count; i++) {
        Symbol *symbol = &unit->image->symbols[i];
        if (unit_symbol_is_replaced(symbol) && is_stub(symbol->linked))
            symbol->linked = symbol->weak;
        if (symbol->host && !unit_symbol_is_replaced(symbol))
            note_initial_pointers(unit, symbol);
    }
}

EXPORT Unit *ompicc_register_image(const struct ompicc_image *image)
{
    if (image->format != OMPICC_FORMAT)
        report_fatal(NULL,
                     "'%s' was compiled by another version of ompicc than this runtime (%s, in "
                     "%s); recompile it",
                     image->file, OMPICC_VERSION, module_library_folder());
    Unit *unit = allocate_zeroed(sizeof *unit);
    unit->image = image;
    unit->library = library_of(image);
    note_host_symbols(unit);
    device_note_image(image);
    pthread_mutex_lock(&arrivals_mutex);
    LIST_ADD(arrivals, unit);
    generation++;
    pthread_mutex_unlock(&arrivals_mutex);
    return unit;
}

unsigned units_generation(void)
{
    return generation;
}

const UnitList *units_lock(void)
{
    pthread_mutex_lock(&units_mutex);
    pthread_mutex_lock(&arrivals_mutex);
    FOR_EACH (unit, arrivals)
        LIST_ADD(units, *unit);
    arrivals.count = 0;
    pthread_mutex_unlock(&arrivals_mutex);
    return &units;
}

void units_unlock(void)
{
    pthread_mutex_unlock(&units_mutex);
}

bool unit_needs(const Unit *unit, Library library)
{
    for (char **const *table = unit->image->needs; table && *table; table++)
        for (char **marker = *table; *marker; marker++)
            if (library_holds(library, *marker))
                return true;
    return false;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const Symbol *const *)a)->name, (*(const Symbol *const *)b)->name);
}

const Symbol *unit_symbol_named(Unit *unit, const char *name)
{
    size_t count = unit->image->symbol_count;
    if (!unit->by_name) {
        unit->by_name = allocate_zeroed(count * sizeof(Symbol *));
        for (size_t i = 0; i < count; i++)
            unit->by_name[i] = &unit->image->symbols[i];
        qsort(unit->by_name, count, sizeof(Symbol *), by_name);
    }
    const Symbol *key = &(Symbol){.name = name};
    const Symbol **found = bsearch(&key, unit->by_name, count, sizeof(Symbol *), by_name);
    return found ? *found : NULL;
}

char *unit_symbol_text(const Symbol *symbol)
{
    /* An internal name ends in a dot and a hash. */
    return allocate_text("%.*s", (int)strcspn(symbol->name, "."), symbol->name);
}

void unit_withdraw(const Unit *unit)
{
    size_t kept = 0;
    FOR_EACH (other, units)
        if (*other != unit)
            units.items[kept++] = *other;
    units.count = kept;
    generation++;
}

void unit_free(Unit *unit)
{
    free(unit->by_name);
    free(unit);
}
