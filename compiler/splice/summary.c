/* The summaries of ompicc/summary.h as static data. */
#include "splice/summary.h"

#include "summary/summary.h"

static bool is_external(IrLinkage linkage)
{
    return linkage == IR_EXTERNAL || linkage == IR_WEAK;
}

static bool is_settled_at_run_time(const Reference *reference)
{
    const IrGlobal *global = reference->global;
    if (!global)
        return is_external(reference->function->linkage);
    return global->is_link || !global->is_defined || global->linkage == IR_WEAK;
}

/* The functions that write a table return the members of an initializer that point at it. */
static const char *write_references(const SummaryWriter *writer, const char *name,
                                    const References *references)
{
    size_t count = 0;
    fprintf(writer->out, "static const struct ompicc_reference %s_references[] = {\n", name);
    FOR_EACH (entry, references->list) {
        const Reference *reference = *entry;
        const char *own = reference->global ? reference->global->name : reference->function->name;
        FOR_EACH (alias, writer->weak_aliases) {
            if (alias->aliased == own) {
                fprintf(writer->out, "    {%s, 0},\n", splicer_literal(alias->name));
                count++;
            }
        }
        if (!is_settled_at_run_time(reference))
            continue;
        fprintf(
            writer->out, "    {%s, %d},\n",
            splicer_literal(symbols_name(writer->backend, reference->global, reference->function)),
            reference->may_write);
        count++;
    }
    fputs("    {0}};\n", writer->out);
    return arena_format(".reference_count = %zu, .references = %s_references", count, name);
}

static const char *write_arguments(FILE *out, const char *summary, const PointerUse *pointer)
{
    if (!pointer->arguments.count)
        return "0";
    const char *name = arena_format("%s_arguments_%d", summary, pointer->index);
    fprintf(out, "static const struct ompicc_argument %s[] = {\n", name);
    FOR_EACH (argument, pointer->arguments)
        fprintf(out, "    {%s, %u},\n", splicer_literal(argument->function), argument->position);
    fputs("};\n", out);
    return name;
}

const char *write_host_address(SummaryWriter *writer, const PlanSymbol *symbol, const char *member)
{
    if (symbol && symbol->is_reference)
        LIST_PUSH(writer->late, arena_format("%s = %s;", member, symbol->name));
    return symbol && !symbol->is_reference
               ? arena_format("(const volatile void *)&%s", symbol->name)
               : "0";
}

static const char *write_pointers(SummaryWriter *writer, const char *name, PointerUses uses)
{
    LIST(const char *) rows = {0};
    FOR_EACH (entry, uses.list) {
        const PointerUse *pointer = *entry;
        size_t index = rows.count;
        const PlanSymbol *global =
            pointer->global ? table_get(&writer->declarations, pointer->global->name) : NULL;
        LIST_PUSH(rows,
                  arena_format(
                      "    {%s, %s, %d, %d, %lu, %#x, %zu, %s},\n", splicer_literal(pointer->text),
                      write_host_address(writer, global,
                                         arena_format("%s_pointers[%zu].host", name, index)),
                      pointer->parameter, pointer->holder ? pointer->holder->index : -1,
                      pointer->offset, pointer->flags, pointer->arguments.count,
                      write_arguments(writer->out, name, pointer)));
    }
    fprintf(writer->out, "static struct ompicc_pointer %s_pointers[] = {\n", name);
    FOR_EACH (row, rows)
        fputs(*row, writer->out);
    fputs("    {0}};\n", writer->out);
    return arena_format(".pointer_count = %zu, .pointers = %s_pointers", rows.count, name);
}

static const char *write_summary(SummaryWriter *writer, References references, PointerUses uses)
{
    const char *name = arena_format("ompicc_summary_%zu", writer->count++);
    const char *reference_members = write_references(writer, name, &references);
    const char *pointer_members = write_pointers(writer, name, uses);
    unsigned flags = (references.calls_pointers ? OMPICC_SUMMARY_CALLS_POINTERS : 0) |
                     (uses.reads_raw_pointers ? OMPICC_SUMMARY_READS_RAW_POINTERS : 0);
    fprintf(writer->out,
            "static const struct ompicc_summary %s = {.flags = %#x,\n    %s,\n    %s};\n", name,
            flags, reference_members, pointer_members);
    return arena_format("&%s", name);
}

const char *write_function_summary(SummaryWriter *writer, const IrFunction *function)
{
    return write_summary(writer, references_find(function), pointers_find(function));
}

const char *write_address_taken_summary(SummaryWriter *writer)
{
    return write_summary(writer, references_of_address_taken(writer->backend->ir),
                         (PointerUses){0});
}

const char *write_slots(SummaryWriter *writer, const IrGlobal *global)
{
    SlotsList list = global->is_link ? slots_of(global->type) : (SlotsList){0};
    if (!list.count)
        return "";
    const char *name = arena_format("ompicc_slots_%zu", writer->count++);
    fprintf(writer->out, "static const struct ompicc_slots %s[] = {\n", name);
    FOR_EACH (slots, list)
        fprintf(writer->out, "    {%lu, %lu, %lu, %u},\n", slots->offset, slots->stride,
                slots->count, slots->hold_text);
    fputs("};\n", writer->out);
    return arena_format(", .slots_count = %zu, .slots = %s", list.count, name);
}

const char *write_weak_addresses(SummaryWriter *writer, const PlanSymbol *symbol)
{
    if (!symbol || !symbol->weak_symbol)
        return "";
    const char *name = arena_format(WEAK_ALIAS_PREFIX "%zu", writer->count++);
    fprintf(writer->out, "static __typeof__(%s) %s __attribute__((alias(%s)));\n", symbol->name,
            name, splicer_literal(symbol->weak_symbol));
    return arena_format(
        ", .weak = (const volatile void *)&%s, .linked = (const volatile void *)&%s", name,
        symbol->name);
}
