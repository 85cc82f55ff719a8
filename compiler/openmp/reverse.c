#include "openmp/reverse.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "ompicc/reverse.h"
#include "openmp/declare.h"

#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    BOTH_WAYS = OMPICC_REVERSE_TO | OMPICC_REVERSE_FROM,
    FIRSTPRIVATE = OMPICC_REVERSE_PRIVATE | OMPICC_REVERSE_TO
};

static ReverseList regions;

bool reverse_is(const Directive *directive)
{
    const Clause *device =
        directive_is(directive, ON(TARGET)) ? directive_clause(directive, CLAUSE_DEVICE) : NULL;
    return device && clause_has_modifier(device, MODIFIER_ANCESTOR);
}

static Passed *find_passed(const Reverse *region, const Decl *variable)
{
    FOR_EACH (passed, region->passed)
        if (passed->variable == variable)
            return passed;
    return NULL;
}

/* Clauses -------------------------------------------------------------------------------------- */

static unsigned flags_of_type(Keyword type)
{
    return type == KEYWORD_TO       ? OMPICC_REVERSE_TO
           : type == KEYWORD_FROM   ? OMPICC_REVERSE_FROM
           : type == KEYWORD_TOFROM ? BOTH_WAYS
                                    : 0;
}

/* A member, or a part of several dimensions, stands for all of its variable, unless it is
 * to be copied over its original. */
static Passed passed_by_map(const Clause *clause, const Item *item)
{
    Passed passed = {item->variable, item->at, .flags = flags_of_type(clause->keyword)};
    if (clause_has_modifier(clause, MODIFIER_ALWAYS))
        passed.flags |= OMPICC_REVERSE_ALWAYS;
    bool is_variable = item->base.expr->kind == EXPR_NAME;
    if (is_variable && item->sections.count == 1) {
        passed.section = item->sections.items;
        passed.flags |= item->base_pointer.expr ? OMPICC_REVERSE_POINTEE : 0;
    } else if (item->base_pointer.expr || !item->variable ||
               (passed.flags & OMPICC_REVERSE_ALWAYS && item->sections.count)) {
        error_at(item->at,
                 "with device(ancestor: 1), map a variable or one section of it, not '%s'",
                 item->text);
    } else if (!is_variable && passed.flags & OMPICC_REVERSE_ALWAYS) {
        passed.member = item->base.expr;
    } else if (!is_variable || item->sections.count) {
        passed.flags |= OMPICC_REVERSE_TO;
    }
    return passed;
}

static void add_item(Reverse *region, const Clause *clause, const Item *item)
{
    Passed passed = {item->variable, item->at,
                     .flags =
                         clause->kind == CLAUSE_PRIVATE ? OMPICC_REVERSE_PRIVATE : FIRSTPRIVATE};
    if (clause->kind == CLAUSE_MAP)
        passed = passed_by_map(clause, item);
    Passed *earlier = find_passed(region, item->variable);
    if (earlier && (earlier->section || passed.section || earlier->member || passed.member))
        error_at(item->at, "with device(ancestor: 1), '%s' can be in only one list item",
                 item->variable->name);
    else if (earlier)
        earlier->flags |= passed.flags;
    else if (item->variable)
        LIST_PUSH(region->passed, passed);
}

static void read_clauses(Reverse *region, const Directive *directive)
{
    if (directive->inner_leaf)
        error_at(directive->at, "a region with device(ancestor: 1) cannot hold a construct");
    FOR_EACH (clause, directive->clauses) {
        ClauseKind kind = clause->kind;
        if (kind == CLAUSE_MAP || kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE)
            FOR_EACH (item, clause->items)
                add_item(region, clause, item);
        else if (kind != CLAUSE_DEVICE && kind != CLAUSE_DEFAULTMAP && kind != CLAUSE_NOWAIT)
            error_at(clause->at, "'%s' cannot stand beside device(ancestor: 1)", clause_name(kind));
    }
}

/* The body ------------------------------------------------------------------------------------- */

static Keyword default_rule(const Directive *directive, const Type *type)
{
    Keyword category = type->kind == TYPE_POINTER ? KEYWORD_POINTER
                       : type_is_scalar(type)     ? KEYWORD_SCALAR
                                                  : KEYWORD_AGGREGATE;
    FOR_EACH (clause, directive->clauses)
        if (clause->kind == CLAUSE_DEFAULTMAP &&
            (clause->category == category || clause->category == KEYWORD_ALL))
            return clause->keyword;
    return KEYWORD_DEFAULT;
}

/* A global that would be mapped is present, so the host uses its own. */
static void add_implicit(Reverse *region, Decl *variable, Location at)
{
    const Type *type = variable->type;
    Keyword rule = default_rule(region->stmt->directive.directive, type);
    if (rule == KEYWORD_NONE)
        error_at(at, "'%s' is in no clause of a 'target' construct with defaultmap(none)",
                 variable->name);
    bool is_mapped =
        rule == KEYWORD_DEFAULT
            ? !type_is_scalar(type) || declare_target_of(variable).kind != DECLARE_TARGET_NONE
            : rule != KEYWORD_FIRSTPRIVATE;
    if (!variable->function &&
        (is_mapped || variable->in_system_header || variable->storage == STORAGE_THREAD))
        return;
    unsigned flags = is_mapped ? rule == KEYWORD_DEFAULT ? BOTH_WAYS : flags_of_type(rule)
                     : rule == KEYWORD_DEFAULT && type->kind == TYPE_POINTER
                         ? OMPICC_REVERSE_POINTEE
                         : FIRSTPRIVATE;
    LIST_PUSH(region->passed, (Passed){variable, at, .flags = flags});
}

static bool visit_expr(Walker *walker, Expr *expr)
{
    Reverse *region = walker->context;
    if (expr->kind == EXPR_STRING && !memchr(expr->span.begin, '"', span_length(expr->span)))
        LIST_PUSH(region->names, expr);
    if (expr->kind != EXPR_NAME || expr->decl->kind != DECL_VARIABLE ||
        span_contains(region->stmt->directive.body->span, expr->decl->name_span))
        return true;
    if (!find_passed(region, expr->decl))
        add_implicit(region, expr->decl, expr->at);
    if (find_passed(region, expr->decl))
        LIST_PUSH(region->names, expr);
    return true;
}

static bool visit_stmt(Walker *walker, Stmt *stmt)
{
    const Reverse *region = walker->context;
    if (stmt->kind == STMT_DIRECTIVE && !region->stmt->directive.directive->inner_leaf)
        error_at(stmt->directive.directive->at,
                 "a region with device(ancestor: 1) cannot hold a construct");
    return stmt->kind != STMT_DIRECTIVE;
}

static int by_place(const void *one, const void *other)
{
    const char *a = (*(Expr *const *)one)->span.begin, *b = (*(Expr *const *)other)->span.begin;
    return (a > b) - (a < b);
}

const Reverse *reverse_of(Stmt *stmt)
{
    FOR_EACH (known, regions)
        if ((*known)->stmt == stmt)
            return *known;
    const Directive *directive = stmt->directive.directive;
    Reverse *region = NEW(Reverse, .stmt = stmt);
    LIST_PUSH(regions, region);
    if (!(declare_requirements() & REQUIRES_REVERSE_OFFLOAD))
        error_at(directive->at, "device(ancestor: 1) needs '#pragma omp requires reverse_offload'");
    read_clauses(region, directive);
    walk_stmt(&(Walker){.stmt = visit_stmt, .expr = visit_expr, .context = region},
              stmt->directive.body);
    if (region->names.count)
        qsort((void *)region->names.items, region->names.count, sizeof(Expr *), by_place);
    FOR_EACH (passed, region->passed)
        if (type_qualifiers(passed->variable->type) & QUALIFIER_CONST &&
            !(passed->flags & OMPICC_REVERSE_POINTEE))
            passed->flags &= ~(unsigned)OMPICC_REVERSE_FROM;
    return region;
}

ReverseList reverse_regions(void)
{
    return regions;
}

uint64_t reverse_key(const Reverse *region, const Unit *unit)
{
    return XXH64(unit->text.begin, span_length(unit->text),
                 (uint64_t)(region->stmt->span.begin - unit->text.begin));
}
