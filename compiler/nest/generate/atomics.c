/* Atomic additions that a team makes among itself first. See schedule/atomics.c. */
#include "nest/generate/generate.h"

#include "ir/flow.h"

static void emit_addition(const IrBuilder *out, IrExpr *old, IrBuiltin builtin, IrExpr *place,
                          IrExpr *amount)
{
    IrExprList arguments = {0};
    LIST_PUSH(arguments, ir_address(ir_copy_expr(place)));
    LIST_PUSH(arguments, ir_copy_expr(amount));
    ir_effect(out, old, builtin, arguments);
}

static IrType *type_added(const IrStmt *atomic)
{
    return atomic->arguments.items[1]->type;
}

/* Copies in team memory ------------------------------------------------------------------------ */

typedef struct {
    AccessList additions;
    IrExpr *original; /* A pointer to its first element. */
    IrVariable
        *copies; /* Side by side for each element, so that neighbouring threads use other banks. */
    int length, replicas;
    IrVariable *cleared; /* On a CPU, the number of elements that are in use. */
} TeamArray;

/* What lies outside the copies is added in place, as before. */
static bool redirect_addition(const IrBuilder *out, IrStmt *stmt, void *context)
{
    const TeamArray *array = context;
    bool is_addition = false;
    FOR_EACH (addition, array->additions)
        is_addition |= (*addition)->stmt == stmt;
    if (!is_addition)
        return false;
    IrVariable *index =
        ir_define(out, "element",
                  QUOTE_EXPR("($1)($2 - $3)", IR_WORD, stmt->arguments.items[0], array->original));
    IrBlock in_team = {0}, in_place = block_of(stmt);
    if (array->cleared)
        QUOTE((&(IrBuilder){out->unit, &in_team, out->at}),
              "for (; $1 <= $2; $1 += 1) $3[$1] = 0; $3[$2] += $4;", array->cleared, index,
              array->copies, stmt->arguments.items[1]);
    else
        emit_addition(&(IrBuilder){out->unit, &in_team, out->at}, NULL, stmt->builtin,
                      QUOTE_EXPR("$1[($2)$3 * $4 + ompicc_team_thread() % $4]", array->copies,
                                 IR_UINT, index, array->replicas),
                      stmt->arguments.items[1]);
    QUOTE(out, "if ($1 < $2) $3 else $4", index, array->length, &in_team, &in_place);
    return true;
}

/* Threads start at different copies, again for the banks. */
static void add_to_original(const IrBuilder *outer, const TeamArray *array)
{
    const IrStmt *atomic = array->additions.items[0]->stmt;
    IrVariable *element = ir_define(outer, "element", QUOTE_EXPR("ompicc_team_thread()"));
    QUOTE(outer, "for (; $1 < $2; $1 += ompicc_team_size()) {}", element,
          array->cleared ? ir_variable(array->cleared) : ir_int(array->length));
    IrBuilder out = ir_into(outer, &LIST_LAST(*outer->block)->body);
    IrVariable *sum = ir_define(&out, "sum", ir_cast(type_added(atomic), ir_int(0)));
    QUOTE(&out,
          "for (let copy = 0; copy < $1; copy += 1) $2 += $3[$4 * $1 + ($4 + copy) % $1]; if ($2 "
          "!= 0) {}",
          array->replicas, sum, array->copies, element);
    out.block = &LIST_LAST(*out.block)->body;
    emit_addition(&out, NULL, atomic->builtin, QUOTE_EXPR("$1[$2]", array->original, element),
                  ir_variable(sum));
}

void atomics_privatise(Generation *generation)
{
    const Privatisation *privatisation = generation->schedule->privatisation;
    Nest *nest = generation->nest;
    IrBuilder before = {nest->kernel->unit, &nest->before, nest->share->at},
              last = ir_into(&before, &generation->last);
    QUOTE(&last, "ompicc_team_barrier();");
    FOR_EACH (additions, privatisation->arrays) {
        const Access *first = additions->items[0];
        IrType *type = type_added(first->stmt);
        int count = (int)(privatisation->bytes / type->size),
            replicas = (int)privatisation->replicas;
        TeamArray array = {*additions,
                           QUOTE_EXPR("($1)$2", ir_pointer_type(type), first->address.base),
                           team_variable(&generation->expansion,
                                         first->address.base->variable->name,
                                         ir_array_type(type, (uint64_t)count)),
                           count / replicas,
                           replicas,
                           NULL};
        if (nest->kernel->target->is_cpu)
            array.cleared = ir_define(&before, "cleared", ir_integer(IR_WORD, 0));
        else
            QUOTE(&before,
                  "for (let at = ompicc_team_thread(); at < $1; at += ompicc_team_size()) $2[at] = "
                  "0;",
                  count, array.copies);
        ir_rewrite_block(before.unit, &nest->share->body, redirect_addition, &array);
        add_to_original(&last, &array);
    }
    QUOTE(&before, "ompicc_team_barrier();");
    nest->kernel->traits.flags |= OMPICC_HAS_TEAM_TOTALS;
}

/* Reservations --------------------------------------------------------------------------------- */

/* The block as far as the atomic, which only adds to `needed` there. It shares the rest. */
static IrBlock up_to(IrBlock block, const IrStmt *atomic, IrVariable *needed)
{
    IrBlock start = {0};
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        IrBuilder out = {.block = &start, .at = stmt->at};
        if (stmt == atomic) {
            QUOTE(&out, "$1 += $2;", needed, atomic->arguments.items[1]);
            break;
        }
        if (!ir_holds_stmt(block_of(stmt), atomic)) {
            LIST_PUSH(start, stmt);
            continue;
        }
        bool is_in_body = ir_holds_stmt(stmt->body, atomic);
        IrStmt *cut = ir_emit(&out, stmt->kind);
        *cut = *stmt;
        cut->body = is_in_body ? up_to(stmt->body, atomic, needed) : stmt->body;
        cut->other = is_in_body ? (IrBlock){0} : up_to(stmt->other, atomic, needed);
        break;
    }
    return start;
}

void atomics_reserve(Generation *generation, const IrBuilder *out)
{
    const Access *counter = generation->schedule->counter;
    IrStmt *atomic = (IrStmt *)counter->stmt;
    IrType *type = type_added(atomic);
    IrExpr *next = ir_variable(team_variable(&generation->expansion, "next", type)),
           *group = QUOTE_EXPR("ompicc_group_id(0)");
    IrVariable *needed = ir_define(out, "needed", ir_integer(type, 0));
    IrBlock body = loops_body(generation),
            counting = ir_copy_block(up_to(body, atomic, needed), NULL);
    QUOTE(out, "if (ompicc_team_thread() == 0) $1 = 0; ompicc_team_barrier();", next);
    loops_emit_run(generation, out, group, counting, NULL);

    IrBlock ask = {0}, take = {0};
    emit_addition(&(IrBuilder){out->unit, &ask, out->at}, NULL, atomic->builtin, next,
                  ir_variable(needed));
    Access place = *counter;
    place.place = next;
    emit_addition(
        &(IrBuilder){out->unit, &take, out->at}, ir_copy_expr(next), atomic->builtin,
        nest_place(generation->nest, generation->schedule->description, &place, IR_LONG, NULL),
        next);
    QUOTE(out,
          "if ($1) $2 ompicc_team_barrier(); if (ompicc_team_thread() == 0) $3 "
          "ompicc_team_barrier();",
          needed, &ask, &take);
    atomic->arguments.items[0] = ir_address(ir_copy_expr(next));
    loops_emit_run(generation, out, group, body, NULL);
}
