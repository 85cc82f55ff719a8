/* A reduction of an integer array that the loop only counts into, such as `bins[k]++`, needs no
 * copy for each thread: the order of integer additions cannot show. A team counts by atomics into
 * one copy in team memory, and adds that to the original. An array too long for it is counted in
 * place. */
#include "nest/generate/generate.h"

#include "nest/describe/reduction.h"

typedef struct {
    IrStmt *reduce;
    FoldOperator op;
    IrVariable *storage; /* The thread's copy, or the pointer to it. */
    IrVariable *alias;   /* The user's name for the array in the loop. */
    IrStmt *alias_definition;
    size_t updates, mentions;
    IrVariable *shared;
    IrExpr *fits;
    bool has_one_thread;
} Histogram;

static void count_mention(IrExpr **slot, void *context)
{
    Histogram *histogram = context;
    histogram->mentions += ir_is_variable(*slot, histogram->alias);
}

static bool is_update(const Histogram *histogram, const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && place_base(stmt->target) == histogram->alias &&
           stmt->target->type == histogram->reduce->value->type &&
           reduction_fold(stmt).op == histogram->op;
}

static bool count_update(IrStmt *stmt, void *histogram)
{
    ((Histogram *)histogram)->updates += is_update(histogram, stmt);
    return true;
}

static IrVariable *storage_of(const IrStmt *reduce)
{
    IrVariable *root = ir_root_variable(reduce->value);
    return root ? root : place_base(reduce->value);
}

static bool recognise(Histogram *histogram, const Nest *nest)
{
    const IrStmt *reduce = histogram->reduce;
    if (!is_construct(reduce, IR_REDUCE) || !reduce->arguments.count)
        return false;
    FoldOperator op = histogram->op = reduction_operator(reduce);
    if (reduce->value->type->kind != IR_INTEGER || reduce->value->type->size < 4 ||
        (op != FOLD_ADD && op != FOLD_BIT_OR && op != FOLD_BIT_XOR) ||
        (nest->has_teams && !(reduce->construct->level & IR_LEVEL_TEAMS)))
        return false;
    histogram->storage = storage_of(reduce);
    /* Several parts of one array lie in one copy, and an update may be of any of them. */
    FOR_EACH (other, nest->after)
        if (*other != reduce && is_construct(*other, IR_REDUCE) &&
            storage_of(*other) == histogram->storage)
            return false;
    FOR_EACH (stmt, nest->before) {
        Usage usage = usage_of_expr((*stmt)->value);
        if ((*stmt)->kind == IR_ASSIGN && usage_mentions(&usage, histogram->storage))
            histogram->alias_definition = *stmt;
    }
    if (!histogram->alias_definition)
        return false;
    histogram->alias = ir_root_variable(histogram->alias_definition->target);
    ir_walk_exprs(block_of(nest->share), count_mention, histogram);
    ir_walk_stmt(nest->share, count_update, histogram);
    return histogram->mentions == 2 * histogram->updates;
}

static void emit_atomic(const IrBuilder *out, const Histogram *histogram, IrExpr *place,
                        IrExpr *operand)
{
    bool is_wide = place->type->size == 8;
    IrBuiltin builtin =
        histogram->op == FOLD_ADD
            ? (is_wide ? IR_BUILTIN_ompicc_atomic_add64 : IR_BUILTIN_ompicc_atomic_add32)
        : histogram->op == FOLD_BIT_OR
            ? (is_wide ? IR_BUILTIN_ompicc_atomic_or64 : IR_BUILTIN_ompicc_atomic_or32)
            : (is_wide ? IR_BUILTIN_ompicc_atomic_xor64 : IR_BUILTIN_ompicc_atomic_xor32);
    IrExprList arguments = {0};
    LIST_PUSH(arguments, ir_address(ir_copy_expr(place)));
    LIST_PUSH(arguments, ir_copy_expr(operand));
    ir_effect(out, NULL, builtin, arguments);
}

static bool rewrite_update(const IrBuilder *out, IrStmt *stmt, void *context)
{
    const Histogram *histogram = context;
    if (!is_update(histogram, stmt))
        return false;
    Fold fold = reduction_fold(stmt);
    IrExpr *operand = QUOTE_EXPR(fold.subtracts ? "-($1)$2" : "($1)$2",
                                 ir_integer_type(fold.place->type->size, false), fold.operand);
    IrExpr *bin = QUOTE_EXPR("$1[($2)(&$3 - &$4)]", histogram->shared, IR_INT, stmt->target,
                             histogram->reduce->target);
    IrBlock in_team = {0}, in_place = {0};
    IrBuilder into = ir_into(out, &in_team);
    if (!histogram->has_one_thread)
        emit_atomic(&into, histogram, bin, operand);
    else
        QUOTE(&into,
              fold.op == FOLD_ADD      ? "$1 += $2;"
              : fold.op == FOLD_BIT_OR ? "$1 |= $2;"
                                       : "$1 ^= $2;",
              bin, operand);
    into.block = &in_place;
    emit_atomic(&into, histogram, stmt->target, operand);
    QUOTE(out, "if ($1) $2 else $3", histogram->fits, &in_team, &in_place);
    return true;
}

/* Drops the thread's copy, and makes the user's name stand for the original. */
static void drop_private_copy(const Histogram *histogram, Nest *nest)
{
    Table places = {0};
    IrExpr *original = ir_address(ir_copy_expr(histogram->reduce->target));
    bool is_array = histogram->storage->type->kind == IR_ARRAY;
    table_put(&places, histogram->storage,
              is_array ? QUOTE_EXPR("*($1)$2", ir_pointer_type(histogram->storage->type), original)
                       : original);
    ir_substitute_expr(&histogram->alias_definition->value, &places);

    /* A copy on the stack is defined by the result of the call that allocates it. */
    const IrVariable *allocated = NULL;
    FOR_EACH (stmt, nest->before)
        if ((*stmt)->kind == IR_ASSIGN && ir_root_variable((*stmt)->target) == histogram->storage)
            allocated = usage_of_expr((*stmt)->value).reads.items[0];
    IrBlock *blocks[] = {&nest->before, &nest->after};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        IrBlock kept = {0};
        FOR_EACH (stmt, *blocks[i]) {
            Usage usage = usage_of_stmt(*stmt);
            if (!usage_mentions(&usage, histogram->storage) && !usage_mentions(&usage, allocated) &&
                ((*stmt)->kind != IR_DECLARE || (*stmt)->variable != histogram->storage))
                LIST_PUSH(kept, *stmt);
        }
        *blocks[i] = kept;
    }
}

static void privatise(Generation *generation, Histogram *histogram)
{
    Expansion *expansion = &generation->expansion;
    Nest *nest = generation->nest;
    const IrStmt *reduce = histogram->reduce;
    IrType *type = reduce->value->type;
    IrExpr *length = reduce->arguments.items[0];
    uint64_t room = expansion->kernel->target->cached_bytes / type->size;
    if (length->kind == IR_INTEGER_CONSTANT)
        room = length->integer && length->integer <= room ? length->integer : 1;
    histogram->shared = team_variable(expansion, histogram->alias->name, ir_array_type(type, room));
    histogram->fits = QUOTE_EXPR("$1 <= $2", length, (int)room);
    drop_private_copy(histogram, nest);
    ir_rewrite_block(expansion->kernel->unit, &nest->share->body, rewrite_update, histogram);

    IrBuilder out = {expansion->kernel->unit, &nest->before, reduce->at};
    IrVariable *bin = ir_declare(&out, "bin", IR_UINT);
    IrBlock add = {0};
    IrBuilder inner = ir_into(&out, &add);
    emit_atomic(&inner, histogram, QUOTE_EXPR("(&$1)[$2]", reduce->target, bin),
                QUOTE_EXPR("$1[$2]", histogram->shared, bin));
    QUOTE(&out,
          "for ($1 = ompicc_team_thread(); $2 && $1 < $3; $1 += ompicc_team_size()) $4[$1] = 0;"
          "ompicc_team_barrier();",
          bin, histogram->fits, length, histogram->shared);
    out.block = &generation->last;
    QUOTE(&out,
          "ompicc_team_barrier();"
          "for ($1 = ompicc_team_thread(); $2 && $1 < $3; $1 += ompicc_team_size()) if ($4[$1]) $5",
          bin, histogram->fits, length, histogram->shared, &add);
    expansion->kernel->traits.flags |= OMPICC_HAS_TEAM_TOTALS;
}

void generate_histograms(Generation *generation)
{
    IrBlock after = generation->nest->after;
    FOR_EACH (stmt, after) {
        Histogram histogram = {*stmt, .has_one_thread = generation->nest->kernel->target->is_cpu};
        if (recognise(&histogram, generation->nest))
            privatise(generation, &histogram);
    }
}
