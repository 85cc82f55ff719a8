/* Reductions, in an order that depends on the grid alone, so that a result is reproducible.
 *
 * A team combines its threads' values by shuffles or through a few slots of team memory. Each team
 * then leaves its total in its scratch memory, and the last to finish combines those. */
#include "kernel/expansion.h"

#include "base/arena.h"

enum { SLOTS = 32 };

/* Emits `into = into op from`. */
static void combine(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    Table places = {0};
    table_put(&places, reduce->construct->variables.items[0], into);
    table_put(&places, reduce->construct->variables.items[1], from);
    IrBlock body = ir_copy_block(reduce->body, NULL);
    ir_substitute(body, &places);
    ir_emit_block(out, body);
}

static IrBlock combined(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    IrBlock block = {0};
    IrBuilder inner = ir_into(out, &block);
    combine(&inner, reduce, into, from);
    return block;
}

static IrExpr *length_of(const IrStmt *reduce)
{
    return reduce->arguments.count ? reduce->arguments.items[0] : NULL;
}

static IrExpr *element_of(IrExpr *first, IrVariable *index)
{
    return QUOTE_EXPR("(&$1)[$2]", first, index);
}

void reduce_alone(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from)
{
    if (!length_of(reduce)) {
        combine(out, reduce, into, from);
        return;
    }
    IrVariable *index = ir_declare(out, "element", IR_WORD);
    IrBlock body = combined(out, reduce, element_of(into, index), element_of(from, index));
    QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) $3", index, length_of(reduce), &body);
}

/* Values as words ------------------------------------------------------------------------------ */

/* A variable that holds a value of any type, seen also as words of one width. */
typedef struct {
    IrExpr *value, *words;
    int count;
} Parcel;

static Parcel declare_parcel(const IrBuilder *out, IrType *type, IrType *word)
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
    Parcel parcel = declare_parcel(out, value->type, IR_UINT);
    QUOTE(out, "$1 = $2;", parcel.value, value);
    for (int i = 0; i < parcel.count; i++)
        QUOTE(out,
              distance ? "$1[$2] = ompicc_shuffle_down($1[$2], $3);"
                       : "$1[$2] = ompicc_shuffle_first($1[$2]);",
              parcel.words, i, distance);
    return parcel.value;
}

static IrType *scratch_word(const IrType *type)
{
    return type->alignment % 8 == 0 ? IR_WORD : IR_UINT;
}

static uint64_t scratch_size(const IrType *type)
{
    return ir_align_up(type->size, 4);
}

/* Scratch memory is reached by atomics, the one way between teams that OpenCL promises. */
static void publish(const IrBuilder *out, IrExpr *words, IrExpr *value)
{
    IrType *word = scratch_word(value->type);
    Parcel parcel = declare_parcel(out, value->type, word);
    QUOTE(out, "$1 = $2;", parcel.value, value);
    for (int i = 0; i < parcel.count; i++)
        QUOTE(out,
              word == IR_WORD ? "ompicc_atomic_store_pair($1 + $2, $3[$2]);"
                              : "ompicc_atomic_store32($1 + $2, $3[$2]);",
              words, i, parcel.words);
}

static IrExpr *fetch(const IrBuilder *out, IrExpr *words, IrType *type)
{
    IrType *word = scratch_word(type);
    Parcel parcel = declare_parcel(out, type, word);
    for (int i = 0; i < parcel.count; i++)
        QUOTE(out,
              word == IR_WORD ? "$3[$2] = ompicc_atomic_load_pair($1 + $2);"
                              : "$3[$2] = ompicc_atomic_load32($1 + $2);",
              words, i, parcel.words);
    return parcel.value;
}

void scratch_publish(const Expansion *expansion, const IrBuilder *out, IrExpr *team, IrExpr *offset,
                     IrExpr *value)
{
    publish(out, team_scratch_address(expansion, scratch_word(value->type), team, offset), value);
}

IrExpr *scratch_fetch(const Expansion *expansion, const IrBuilder *out, IrExpr *team,
                      IrExpr *offset, IrType *type)
{
    return fetch(out, team_scratch_address(expansion, scratch_word(type), team, offset), type);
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
    IrBlock add = combined(out, total.reduce, value, shuffle(&inner, value, distance));
    QUOTE(out, "for ($1 = $6 / 2; $1; $1 /= 2) { $2 if ($4 % $6 == 0 || $3 + $1 < $4) $5 }",
          distance, &step, total.thread, total.count, &add, lanes);
    LIST_LAST(*out->block)->loop.unroll = __builtin_ctz((unsigned)lanes);
}

static void total_by_turns(const IrBuilder *out, TeamTotal total)
{
    IrVariable *slot = ir_define(out, "slot", QUOTE_EXPR("$1 % $2", total.thread, (int)SLOTS));
    IrBlock add = combined(out, total.reduce, QUOTE_EXPR("$1[$2]", total.slots, slot),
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

static const char *name_of(const IrStmt *reduce)
{
    return reduce->construct->variables.items[0]->name;
}

/* Threads with no value pass one all the same, and it must not be indeterminate. */
static IrVariable *declare_value(const IrBuilder *out, const IrStmt *reduce)
{
    IrVariable *value = ir_declare(out, name_of(reduce), reduce->value->type);
    ir_emit(out, IR_ZERO)->target = ir_variable(value);
    return value;
}

/* Makes `T total(T value, unsigned count, T *slots)`. A sub-group needs no slots. */
static IrFunction *make_total_function(const Expansion *expansion, const IrStmt *reduce)
{
    IrUnit *unit = expansion->kernel->unit;
    IrType *type = reduce->value->type;
    const char *name = arena_format("ompicc_total%zu_%s", unit->functions.count, name_of(reduce));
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
    IrBlock add =
        combined(&out, reduce, ir_variable(total.value), QUOTE_EXPR("$1[$2]", total.slots, slot));
    QUOTE(&out, "$1 = $2[0]; for ($3 = 1; $3 < $4; $3 += 1) $5 ompicc_team_barrier(); return $1;",
          total.value, total.slots, slot, total.used, &add);
    return function;
}

static void total_over_team(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                            IrExpr *value, IrExpr *count)
{
    if (has_fact(expansion, OMPICC_FACT_ONE_THREAD))
        return;
    TeamReducer *reducer = table_get(&expansion->team_reducers, reduce);
    if (!reducer) {
        reducer = NEW(TeamReducer, make_total_function(expansion, reduce), NULL);
        table_put(&expansion->team_reducers, reduce, reducer);
        if (!has_fact(expansion, OMPICC_FACT_SUBGROUP_TEAMS)) {
            reducer->slots = ir_new_variable("slots", ir_array_type(value->type, SLOTS));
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

/* The length as thread 0 has it, which is zero unless `is_active`. */
static IrExpr *uniform_length(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                              IrExpr *is_active)
{
    IrExpr *length = QUOTE_EXPR("$1 ? ($2)$3 : 0", is_active, IR_WORD, length_of(reduce));
    if (length->kind == IR_INTEGER_CONSTANT)
        return length;
    length = ir_variable(ir_define(out, "length", length));
    team_broadcast(expansion, out, length, ir_int(1));
    return length;
}

void reduce_over_team(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                      IrExpr *count, IrExpr *is_active)
{
    if (!length_of(reduce)) {
        if (ir_is_constant(is_active, 1)) {
            total_over_team(expansion, out, reduce, reduce->value, count);
            return;
        }
        IrExpr *value = ir_variable(declare_value(out, reduce));
        QUOTE(out, "if ($1) $2 = $3;", is_active, value, reduce->value);
        total_over_team(expansion, out, reduce, value, count);
        QUOTE(out, "$1 = $2;", reduce->value, value);
        return;
    }
    IrExpr *length = uniform_length(expansion, out, reduce, is_active);
    IrVariable *index = ir_define(out, "element", ir_integer(IR_WORD, 0));
    IrVariable *value = declare_value(out, reduce);
    IrBlock total = {0};
    IrBuilder inner = ir_into(out, &total);
    total_over_team(expansion, &inner, reduce, ir_variable(value), count);
    QUOTE(out,
          "do {"
          "    if ($1 && $2 < $3) $4 = $5;"
          "    $6"
          "    if ($1 && $2 < $3) $5 = $4;"
          "    $2 += 1;"
          "} while ($2 < $3);",
          is_active, index, length, value, element_of(reduce->value, index), &total);
}

/* Over the grid -------------------------------------------------------------------------------- */

/* Where each team leaves its total, or those of an array's elements. */
typedef struct {
    const IrStmt *reduce;
    IrExpr *offset, *length;
} Partial;

static IrExpr *partial_address(const Expansion *expansion, Partial partial, IrExpr *team,
                               IrVariable *index)
{
    IrType *type = partial.reduce->value->type;
    IrExpr *offset =
        index ? QUOTE_EXPR("$1 + $2 * $3", partial.offset, index, (int64_t)scratch_size(type))
              : partial.offset;
    return team_scratch_address(expansion, scratch_word(type), team, offset);
}

/* Arrays whose length is not a constant are laid out down from the end of the scratch memory. */
static Partial reserve_partial(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                               IrExpr **floor)
{
    uint64_t size = scratch_size(reduce->value->type);
    IrExpr *length = length_of(reduce);
    if (!length || length->kind == IR_INTEGER_CONSTANT) {
        uint64_t offset = team_scratch_reserve(expansion, size * (length ? length->integer : 1), 8);
        return (Partial){reduce, ir_integer(IR_WORD, offset), length};
    }
    length = uniform_length(expansion, out, reduce, QUOTE_EXPR("ompicc_team_thread() == 0"));
    IrVariable *offset = ir_declare(out, "offset", IR_WORD);
    QUOTE(out, "$1 = ($2 - $3 * $4) / 8 * 8;", offset, *floor, length, (int64_t)size);
    *floor = ir_variable(offset);
    return (Partial){reduce, *floor, length};
}

/* OpenCL alone does not order one team's accesses before another's. */
static bool has_device_fence(const Expansion *expansion)
{
    return expansion->kernel->target->lanes > 1;
}

void reduce_read_original(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce)
{
    if (length_of(reduce) || !has_device_fence(expansion))
        return;
    IrVariable *original = ir_declare(out, "original", reduce->value->type);
    QUOTE(out, "if (ompicc_team_id() == 0 && ompicc_team_thread() == 0) $1 = $2;", original,
          reduce->target);
    table_put(&expansion->originals, reduce, original);
}

/* Where a fence orders that read before the last team's store, the first team's total includes the
 * original value. */
static void publish_partial(const Expansion *expansion, const IrBuilder *out, Partial partial)
{
    IrExpr *team = QUOTE_EXPR("ompicc_team_id()");
    if (!partial.length) {
        const IrStmt *reduce = partial.reduce;
        IrVariable *original = table_get(&expansion->originals, reduce);
        IrBlock add =
            combined(out, reduce, reduce->value, original ? ir_variable(original) : reduce->target);
        if (has_device_fence(expansion))
            QUOTE(out, "if ($1 == 0) $2", team, &add);
        publish(out, partial_address(expansion, partial, team, NULL), reduce->value);
        return;
    }
    IrVariable *index = ir_declare(out, "element", IR_WORD);
    QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) {}", index, partial.length);
    IrBuilder body = ir_into(out, &LIST_LAST(*out->block)->body);
    publish(&body, partial_address(expansion, partial, team, index),
            element_of(partial.reduce->value, index));
}

/* Emits a loop that combines into `into` the totals of the teams `first`, `first + step`, ... */
static void gather(const Expansion *expansion, const IrBuilder *out, Partial partial, IrExpr *into,
                   IrVariable *index, IrExpr *first)
{
    IrVariable *team = ir_declare(out, "team", IR_UINT);
    QUOTE(out, "for ($1 = $2; $1 < ompicc_team_count(); $1 += $3) {}", team, first,
          index ? ir_int(1) : QUOTE_EXPR("ompicc_team_size()"));
    IrStmt *loop = LIST_LAST(*out->block);
    IrBuilder body = ir_into(out, &loop->body);
    IrExpr *words = partial_address(expansion, partial, ir_variable(team), index);
    combine(&body, partial.reduce, into, fetch(&body, words, into->type));
}

/* The other teams may have read the original of a declared reduction, as `omp_orig`. */
static void store_result(const Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                         IrExpr *value)
{
    bool is_atomic = !reduce->construct->is_builtin && value->type->alignment >= 4;
    IrExpr *words =
        QUOTE_EXPR("($1)&$2", ir_pointer_type(scratch_word(value->type)), reduce->target);
    if (!has_device_fence(expansion))
        combine(out, reduce, value, is_atomic ? fetch(out, words, value->type) : reduce->target);
    if (is_atomic)
        publish(out, words, value);
    else
        QUOTE(out, "$1 = $2;", reduce->target, value);
}

static void finish_scalar(Expansion *expansion, const IrBuilder *out, Partial partial,
                          IrVariable *is_last)
{
    const IrStmt *reduce = partial.reduce;
    IrExpr *thread = QUOTE_EXPR("ompicc_team_thread()");

    IrExpr *value = ir_variable(declare_value(out, reduce));
    IrVariable *count = ir_define(
        out, "count",
        QUOTE_EXPR(
            "ompicc_team_count() < ompicc_team_size() ? ompicc_team_count() : ompicc_team_size()"));
    QUOTE(out, "if ($1 && $2 < $3) {}", is_last, thread, count);
    IrBuilder mine = ir_into(out, &LIST_LAST(*out->block)->body);
    IrExpr *first = fetch(&mine, partial_address(expansion, partial, thread, NULL), value->type);
    QUOTE(&mine, "$1 = $2;", value, first);
    gather(expansion, &mine, partial, value, NULL, QUOTE_EXPR("$1 + ompicc_team_size()", thread));
    total_over_team(expansion, out, reduce, value, QUOTE_EXPR("$1 ? $2 : 1", is_last, count));
    QUOTE(out, "if ($1 && $2 == 0) {}", is_last, thread);
    IrBuilder leader = ir_into(out, &LIST_LAST(*out->block)->body);
    store_result(expansion, &leader, reduce, value);
}

static void finish_array(Expansion *expansion, const IrBuilder *out, Partial partial,
                         IrVariable *is_last)
{
    IrVariable *originals =
        ir_declare(out, "originals", ir_pointer_type(partial.reduce->value->type));
    QUOTE(out, "if (ompicc_team_thread() == 0) $1 = &$2;", originals, partial.reduce->target);
    team_broadcast(expansion, out, ir_variable(originals), ir_int(1));
    IrVariable *index = ir_declare(out, "element", IR_WORD);
    QUOTE(out, "for ($1 = ompicc_team_thread(); $2 && $1 < $3; $1 += ompicc_team_size()) {}", index,
          is_last, partial.length);
    IrBuilder body = ir_into(out, &LIST_LAST(*out->block)->body);
    IrVariable *value =
        ir_define(&body, name_of(partial.reduce), QUOTE_EXPR("$1[$2]", originals, index));
    gather(expansion, &body, partial, ir_variable(value), index, ir_int(0));
    QUOTE(&body, "$1[$2] = $3;", originals, index, value);
}

/* With no room to leave an array in, teams combine theirs as they finish, in any order. */
static void combine_under_lock(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce)
{
    IrBlock add = {0};
    IrBuilder inner = ir_into(out, &add);
    reduce_alone(&inner, reduce, reduce->target, reduce->value);
    IrExpr *lock = QUOTE_EXPR("($1)$2 + 1", ir_pointer_type(IR_UINT),
                              ir_thread_global(expansion->kernel->unit, "ompicc_scratch", IR_WORD));
    QUOTE(out, "if (ompicc_team_thread() == 0) { omp_set_lock($1); $2 omp_unset_lock($1); }", lock,
          &add);
    team_scratch_reserve(expansion, 1, 1); /* So that the launch has scratch memory. */
}

void reduce_over_grid(Expansion *expansion, const IrBuilder *out, IrBlock reduces)
{
    LIST(Partial) partials = {0};
    IrExpr *floor =
        ir_global(ir_thread_global(expansion->kernel->unit, "ompicc_team_bytes", IR_WORD));
    FOR_EACH (reduce, reduces) {
        if (length_of(*reduce) && !expansion->knows_lengths)
            combine_under_lock(expansion, out, *reduce);
        else
            LIST_PUSH(partials, reserve_partial(expansion, out, *reduce, &floor));
    }
    QUOTE(out, "if (ompicc_team_thread() == 0) {}");
    IrBuilder leader = ir_into(out, &LIST_LAST(*out->block)->body);
    FOR_EACH (partial, partials)
        publish_partial(expansion, &leader, *partial);

    IrVariable *is_last = ir_declare(out, "is_last", IR_INT);
    QUOTE(out, "$1 = ompicc_team_finishes_last(&$2);", is_last,
          team_variable(expansion, "finishes_last", IR_INT));
    /* Where barriers under conditions are not trusted, the others go along doing nothing. */
    if (has_fact(expansion, OMPICC_FACT_WHOLE_SUBGROUPS | OMPICC_FACT_ONE_THREAD))
        QUOTE(out, "if (!$1) return;", is_last);
    FOR_EACH (partial, partials)
        (partial->length ? finish_array : finish_scalar)(expansion, out, *partial, is_last);
    expansion->kernel->traits.flags |= OMPICC_REDUCES;
    expansion->kernel->traits.facts |= OMPICC_FACT_WHOLE_SUBGROUPS;
}
