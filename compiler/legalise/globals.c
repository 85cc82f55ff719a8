/* Device globals live in memory that the runtime owns, so code reaches them through pointers: on a
 * GPU those of the kernel's table of symbols, on the cpu module one that the file defines for each.
 * The vendor's compiler cannot know that these never change, so they are read once, up front. */
#include "legalise/legalise.h"

#include "base/arena.h"

/* Each costs two registers for the length of the kernel. */
enum { MOST_PRELOADED = 16 };

typedef struct {
    Program *program;
    Table addresses; /* From IrGlobal to the IrExpr that points at it. */
    IrBlock prologue;
    ProgramSymbolList symbols;
    size_t preloaded;
} Addressing;

static IrExpr *gpu_address(Addressing *addressing, const IrGlobal *global,
                           const ProgramSymbol *symbol)
{
    IrUnit *unit = &addressing->program->unit;
    IrType *type = ir_pointer_type_in(global->type, IR_SPACE_GLOBAL);
    IrExpr *address =
        QUOTE_EXPR("($1)(($2)$3)[$4]", type, ir_pointer_type_in(IR_WORD, IR_SPACE_GLOBAL),
                   ir_thread_global(unit, "ompicc_symbols", IR_WORD), addressing->symbols.count);
    LIST_PUSH(addressing->symbols, *symbol);
    bool is_text = global->is_constant && global->type->kind == IR_ARRAY &&
                   global->type->array.element->size == 1;
    if (is_text || addressing->preloaded == MOST_PRELOADED)
        return address;
    addressing->preloaded++;
    IrGlobal *pointer = ir_thread_global(unit, arena_format("%s at", symbol->name), type);
    pointer->type = type;
    ir_assign(&(IrBuilder){unit, &addressing->prologue, {0}}, ir_global(pointer), address);
    return ir_global(pointer);
}

static IrExpr *cpu_address(Addressing *addressing, const IrGlobal *global,
                           const ProgramSymbol *symbol)
{
    Program *program = addressing->program;
    IrGlobal *pointer = NEW(IrGlobal, symbols_cpu_name(program->sources.items[0], symbol),
                            .type = ir_pointer_type(ir_void_type()));
    IrExpr *address = ir_cast(ir_pointer_type(global->type), ir_global(pointer));
    IrBuilder out = {&program->unit, &addressing->prologue, {0}};
    return ir_variable(ir_define(&out, global->name, address));
}

static void lower_use(IrExpr **slot, void *context)
{
    Addressing *addressing = context;
    const IrExpr *use = *slot;
    const ProgramSymbol *symbol =
        use->kind == IR_GLOBAL ? table_get(&addressing->program->symbols, use->global) : NULL;
    if (!symbol)
        return;
    IrExpr *address = table_get(&addressing->addresses, use->global);
    if (!address) {
        bool is_cpu = addressing->program->target->is_native;
        address = (is_cpu ? cpu_address : gpu_address)(addressing, use->global, symbol);
        table_put(&addressing->addresses, use->global, address);
    }
    /* Files may declare one array with and without its length. */
    IrType *type = ir_pointer_type_in(use->type, address->type->pointer.space);
    *slot = ir_dereference(ir_cast(type, ir_copy_expr(address)));
    (*slot)->is_volatile = use->is_volatile;
}

ProgramSymbolList globals_lower(Program *program)
{
    Addressing addressing = {.program = program};
    if (!program->target->is_native) {
        program_walk_exprs(program, lower_use, &addressing);
        ir_prepend(&program->roots.items[0]->body, addressing.prologue);
        return addressing.symbols;
    }
    FOR_EACH (function, program->unit.functions) {
        addressing = (Addressing){.program = program};
        ir_walk_exprs((*function)->body, lower_use, &addressing);
        ir_prepend(&(*function)->body, addressing.prologue);
    }
    return addressing.symbols;
}
