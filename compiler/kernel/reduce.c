/* Reductions by one thread and over a team, in an order that depends on the grid alone, so that a
 * result is reproducible. A team combines its threads' values by shuffles or through a few slots of
 * team memory, with a barrier between each store and the loads that see it. */
#include "kernel/reduce.h"

#include "base/arena.h"

enum { SLOTS = 32 };

void reduce_combine(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    Table places = {0};
    table_put(&places, reduce->construct->variables.items[0], into);
    table_put(&places, reduce->construct->variables.items[1], from);
    IrBlock body = ir_copy_block(reduce->body, NULL);
    ir_substitute(body, &places);
    ir_emit_block(out, body);
}

IrBlock reduce_combined(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    IrBlock block = {0};
    IrBuilder inner = ir_into(out, &block);
    reduce_combine(&inner, reduce, into, from);
    return block;
}

IrExpr *reduce_length(const IrStmt *reduce)
{
    return reduce->arguments.count ? reduce->arguments.items[0] : NULL;
}

IrExpr *reduce_element(IrExpr *first, IrVariable *index)
{
    return QUOTE_EXPR("(&$1)[$2]", first, index);
}

void reduce_alone(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    if (!reduce_length(reduce)) {
        reduce_combine(out, reduce, into, from);
        return;
    }
    IrVariable *index = ir_declare(out, "element", IR_WORD);
    IrBlock body =
        reduce_combined(out, reduce, reduce_element(into, index), reduce_element(from, index));
    QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) $3", index, reduce_length(reduce), &body);
}

/* Values as words ------------------------------------------------------------------------------ */

Parcel parcel_declare(const IrBuilder *out, IrType *type, IrType *word)
{
    uint64_t count = ir_align_up(type->size, word->size) / word->size;
    IrType *both = ir_record_type("parcel", true);
    ir_record_append(both, "value", type);
    ir_record_append(both, "words", ir_array_type(word, count));
    IrVariable *parcel = ir_declare(out, "parcel", both);
    return (Parcel){ir_member(ir_variable(parcel), 0), ir_member(ir_variable(parcel), 1),
                    (int)count};
}

/* `distance` is NULL for the value of the sub-group's first lane. */
static IrExpr *shuffle(const IrBuilder *out, IrExpr *value, IrVariable *distance)
{
    Parcel parcel = parcel_declare(out, value->type, IR_UINT);
    QUOTE(out, "$1 = $2;", parcel.value, value);
    for (int i = 0; i < parcel.count; i++)
        QUOTE(out,
              distance ? "$1[$2] = ompicc_shuffle_down($1[$2], $3);"
                       : "$1[$2] = ompicc_shuffle_first($1[$2]);",
              parcel.words, i, distance);
    return parcel.value;
}

/* Over a team ---------------------------------------------------------------------------------- */

typedef struct {
    const IrStmt *reduce;
    IrVariable *value, *count, *slots, *thread, *used;
} TeamTotal;

typedef struct {
    IrFunction *function;
    IrVariable *slots;
} TeamReducer;

/* Leaves the total of each sub-group in its first lane. */
static void total_by_shuffles(const IrBuilder *out, TeamTotal total, int lanes)
{
    IrExpr *value = ir_variable(total.value);
    IrVariable *distance = ir_declare(out, "distance", IR_UINT);
    IrBlock step = {0};
    IrBuilder inner = ir_into(out, &step);
    IrBlock add = reduce_combined(out, total.reduce, value, shuffle(&inner, value, distance));
    QUOTE(out, "for ($1 = $6 / 2; $1; $1 /= 2) { $2 if ($4 % $6 == 0 || $3 + $1 < $4) $5 }",
          distance, &step, total.thread, total.count, &add, lanes);
    LIST_LAST(*out->block)->loop.unroll = __builtin_ctz((unsigned)lanes);
}

static void total_by_turns(const IrBuilder *out, TeamTotal total)
{
    IrVariable *slot = ir_define(out, "slot", QUOTE_EXPR("$1 % $2", total.thread, (int)SLOTS));
    IrBlock add = reduce_combined(out, total.reduce, QUOTE_EXPR("$1[$2]", total.slots, slot),
                                  ir_variable(total.value));
    QUOTE(out,
          "let first = ($8)0;"
          "do {"
          "    if ($1 == first + $2 && $1 < $3) { if (first) $4 else $5[$2] = $6; }"
          "    ompicc_team_barrier();"
          "    first += $7;"
          "} while (first < $3);"
          "$9 = $3 < $7 ? $3 : $7;",
          total.thread, slot, total.count, &add, total.slots, total.value, (int)SLOTS, IR_UINT,
          total.used);
}

const char *reduce_name(const IrStmt *reduce)
{
    return reduce->construct->variables.items[0]->name;
}

IrVariable *reduce_declare_value(const IrBuilder *out, const IrStmt *reduce)
{
    IrVariable *value = ir_declare(out, reduce_name(reduce), reduce->value->type);
    ir_emit(out, IR_ZERO)->target = ir_variable(value);
    return value;
}

/* Makes `T total(T value, unsigned count, T *slots)`. A sub-group needs no slots. */
static IrFunction *make_total_function(const Expansion *expansion, const IrStmt *reduce)
{
    IrUnit *unit = expansion->kernel->unit;
    IrType *type = reduce->value->type;
    const char *name =
        arena_format("ompicc_total%zu_%s", unit->functions.count, reduce_name(reduce));
    IrFunction *function = NEW(IrFunction, .name = intern(name), .at = reduce->at, .result = type,
                               .is_defined = true, .is_library = true);
    LIST_PUSH(unit->functions, function);
    TeamTotal total = {reduce, ir_new_variable("value", type), ir_new_variable("count", IR_UINT),
                       .slots = ir_new_variable("slots", ir_pointer_type(type))};
    LIST_PUSH(function->parameters, total.value);
    LIST_PUSH(function->parameters, total.count);

    IrBuilder out = {unit, &function->body, reduce->at};
    int lanes = (int)expansion->kernel->target->lanes;
    total.thread = ir_define(&out, "thread", QUOTE_EXPR("ompicc_team_thread()"));
    if (has_fact(expansion, OMPICC_FACT_SUBGROUP_TEAMS)) {
        total_by_shuffles(&out, total, lanes);
        QUOTE(&out, "return $1;", shuffle(&out, ir_variable(total.value), NULL));
        return function;
    }
    LIST_PUSH(function->parameters, total.slots);
    total.used = ir_declare(&out, "used", IR_UINT);
    if (has_fact(expansion, OMPICC_FACT_WHOLE_SUBGROUPS)) {
        total_by_shuffles(&out, total, lanes);
        QUOTE(&out,
              "if ($1 % $6 == 0) $2[$1 / $6] = $3; $4 = ($5 + $6 - 1) / $6; ompicc_team_barrier();",
              total.thread, total.slots, total.value, total.used, total.count, lanes);
    } else {
        total_by_turns(&out, total);
    }
    IrVariable *slot = ir_declare(&out, "slot", IR_UINT);
    IrBlock add = reduce_combined(&out, reduce, ir_variable(total.value),
                                  QUOTE_EXPR("$1[$2]", total.slots, slot));
    QUOTE(&out, "$1 = $2[0]; for ($3 = 1; $3 < $4; $3 += 1) $5 ompicc_team_barrier(); return $1;",
          total.value, total.slots, slot, total.used, &add);
    return function;
}

void reduce_total(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce, IrExpr *value,
                  IrExpr *count)
{
    if (has_fact(expansion, OMPICC_FACT_ONE_THREAD))
        return;
    TeamReducer *reducer = table_get(&expansion->team_reducers, reduce);
    if (!reducer) {
        reducer = NEW(TeamReducer, make_total_function(expansion, reduce), NULL);
        table_put(&expansion->team_reducers, reduce, reducer);
        if (!has_fact(expansion, OMPICC_FACT_SUBGROUP_TEAMS)) {
            uint64_t slots = has_fact(expansion, OMPICC_FACT_WHOLE_SUBGROUPS)
                                 ? OMPICC_MOST_SHUFFLING / expansion->kernel->target->lanes
                                 : SLOTS;
            reducer->slots = ir_new_variable("slots", ir_array_type(value->type, slots));
            LIST_PUSH(expansion->subgroup_slots, reducer->slots);
        }
    }
    if (reducer->slots)
        QUOTE(out, "$1 = $2($1, $3, $4);", value, reducer->function, count, reducer->slots);
    else
        QUOTE(out, "$1 = $2($1, $3);", value, reducer->function, count);
}

void team_broadcast(Expansion *expansion, const IrBuilder *out, IrExpr *place, IrExpr *takes)
{
    QUOTE(out,
          "if (ompicc_team_thread() == 0 && $3) $1 = $2;"
          "ompicc_team_barrier();"
          "if ($3) $2 = $1;"
          "ompicc_team_barrier();",
          team_variable(expansion, "broadcast", place->type), place, takes);
}

IrExpr *reduce_uniform_length(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                              IrExpr *is_active)
{
    IrExpr *length = QUOTE_EXPR("$1 ? ($2)$3 : 0", is_active, IR_WORD, reduce_length(reduce));
    if (length->kind == IR_INTEGER_CONSTANT)
        return length;
    length = ir_variable(ir_define(out, "length", length));
    team_broadcast(expansion, out, length, ir_int(1));
    return length;
}

/* The system's threads take long to meet, but can reach each other's copies. So each combines some
 * elements of them all. */
static void total_elements_in_place(Expansion *expansion, const IrBuilder *out,
                                    const IrStmt *reduce, IrExpr *count, IrExpr *length,
                                    IrExpr *is_active)
{
    IrType *type = ir_pointer_type(reduce->value->type);
    IrVariable *copies = team_variable(expansion, "copies",
                                       ir_array_type(type, expansion->kernel->target->group_size));
    IrVariable *index = ir_declare(out, "element", IR_WORD),
               *thread = ir_declare(out, "thread", IR_UINT);
    IrExpr *first = QUOTE_EXPR("$1[0][$2]", copies, index),
           *other = QUOTE_EXPR("$1[$2][$3]", copies, thread, index);
    IrBlock add = reduce_combined(out, reduce, first, other);
    QUOTE(out, "if ($1) $2[ompicc_team_thread()] = &$3; ompicc_team_barrier();", is_active, copies,
          reduce->value);
    QUOTE(out,
          "for ($1 = ompicc_team_thread(); $1 < $2; $1 += ompicc_team_size()) {"
          "    for ($3 = 1; $3 < $4; $3 += 1) $5"
          "    for ($3 = 1; $3 < $4; $3 += 1) $6 = $7;"
          "}"
          "ompicc_team_barrier();",
          index, length, thread, count, &add, other, first);
}

void reduce_over_team(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                      IrExpr *count, IrExpr *is_active)
{
    if (!reduce_length(reduce)) {
        if (ir_is_constant(is_active, 1)) {
            reduce_total(expansion, out, reduce, reduce->value, count);
            return;
        }
        IrExpr *value = ir_variable(reduce_declare_value(out, reduce));
        QUOTE(out, "if ($1) $2 = $3;", is_active, value, reduce->value);
        reduce_total(expansion, out, reduce, value, count);
        QUOTE(out, "$1 = $2;", reduce->value, value);
        return;
    }
    IrExpr *length = reduce_uniform_length(expansion, out, reduce, is_active);
    if (expansion->kernel->target->is_native && !has_fact(expansion, OMPICC_FACT_ONE_THREAD)) {
        total_elements_in_place(expansion, out, reduce, count, length, is_active);
        return;
    }
    IrVariable *index = ir_define(out, "element", ir_integer(IR_WORD, 0));
    IrVariable *value = reduce_declare_value(out, reduce);
    IrBlock total = {0};
    IrBuilder inner = ir_into(out, &total);
    reduce_total(expansion, &inner, reduce, ir_variable(value), count);
    QUOTE(out,
          "do {"
          "    if ($1 && $2 < $3) $4 = $5;"
          "    $6"
          "    if ($1 && $2 < $3) $5 = $4;"
          "    $2 += 1;"
          "} while ($2 < $3);",
          is_active, index, length, value, reduce_element(reduce->value, index), &total);
}
