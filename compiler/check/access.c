/* The expressions that designate an object: names, literals, elements, sections and members. */
#include "base/arena.h"
#include "base/suggest.h"
#include "check/builtin.h"
#include "check/declaration.h"
#include "check/scope.h"
#include "check/undeclared.h"

#include <string.h>

static bool names_current_function(const char *name)
{
    return strcmp(name, "__func__") == 0 || strcmp(name, "__FUNCTION__") == 0 ||
           strcmp(name, "__PRETTY_FUNCTION__") == 0;
}

Expr *name_expr(Site site, Decl *decl)
{
    if (decl->type->kind == TYPE_INVALID)
        return check_unsupported(site, decl->type->problem);
    if (decl->kind == DECL_ENUMERATOR) {
        Type *held = type_is_integer(decl->type) ? decl->type : type_basic(TYPE_INT);
        return convert_to(integer_expr(site, held, decl->value), decl->type);
    }
    Expr *expr = expr_new(EXPR_NAME, decl->type, site);
    expr->decl = decl;
    expr->is_lvalue = decl->kind == DECL_VARIABLE;
    return expr;
}

Expr *check_name(Checker *checker, Site site, const char *name, bool is_called)
{
    Decl *decl = scope_find(checker, SPACE_ORDINARY, name);
    if (decl)
        return name_expr(site, decl);
    if (names_current_function(name))
        return string_expr(site, checker->function ? checker->function->name : "");
    if (!is_called)
        return undeclared_expr(checker, site, name);
    if (!builtin_is_reserved_name(name))
        return name_expr(site, declare_implicit_function(checker, site, name));
    decl = builtin_declare(checker, name);
    if (!decl)
        return check_unsupported(site, arena_format("'%s' is not supported on the device", name));
    return name_expr(site, decl);
}

Expr *literal_expr(const Checker *checker, Site site, Type *type, Initializer *initializer)
{
    Expr *expr = expr_new(EXPR_COMPOUND_LITERAL, type, site);
    expr->is_lvalue = true;
    expr->literal = NEW(Decl, .kind = DECL_VARIABLE, .at = site.at, .span = site.span, .type = type,
                        .unit = checker->unit, .function = checker->function,
                        .scope_depth = checker->context.scope->depth,
                        .storage = checker->function ? STORAGE_AUTOMATIC : STORAGE_STATIC,
                        .is_defined = true, .initializer = initializer);
    FOR_EACH (item, initializer->items)
        expr = expr_above(expr, item->value);
    return expr;
}

/* An lvalue of the type of the elements of `base`, or an invalid expression. */
static Expr *element_expr(Checker *checker, Site site, ExprKind kind, const Expr *base)
{
    if (base->type->kind != TYPE_POINTER && base->type->kind != TYPE_ARRAY)
        return check_reject(checker, site,
                            "'%s' is neither an array nor a pointer: its type is '%s'",
                            expr_spelling(base), type_spelling(base->type));
    Type *element = base->type->base;
    if (type_problem(element))
        return check_unsupported(site, type_problem(element));
    if (!type_is_complete(element) || element->kind == TYPE_FUNCTION)
        return check_reject(checker, site, "the elements of '%s' have the incomplete type '%s'",
                            expr_spelling(base), type_spelling(element));
    Expr *expr = expr_new(kind, element, site);
    expr->is_lvalue = true;
    return expr_above(expr, base);
}

/* NULL stays NULL. */
static Expr *check_subscript(Checker *checker, Expr *index)
{
    if (!index || expr_is_invalid(index))
        return index;
    if (checker->in_directive && index->kind == EXPR_BINARY && index->binary.op == BINARY_COMMA)
        return check_reject(checker, expr_site(index),
                            "an array section has no comma: write a[first:length], and a pair of "
                            "brackets for each dimension");
    if (!type_is_integer(index->type))
        return check_reject(checker, expr_site(index), "a subscript must be an integer, not '%s'",
                            type_spelling(index->type));
    return convert_to(index, type_basic(TYPE_LONG));
}

Expr *check_index(Checker *checker, Site site, Expr *base, Expr *index)
{
    if (expr_is_invalid(base))
        return base;
    if (type_is_integer(base->type) && value_type_of(index)->kind == TYPE_POINTER)
        return check_index(checker, site, index, base);
    index = check_subscript(checker, index);
    Expr *expr = expr_is_invalid(index) ? index : element_expr(checker, site, EXPR_INDEX, base);
    if (expr_is_invalid(expr))
        return expr;
    expr->index.base = convert_to_value(base);
    expr->index.index = index;
    return expr_above(expr, index);
}

Expr *check_section(Checker *checker, Site site, Expr *base, Expr *lower, Expr *length,
                    Expr *stride)
{
    if (!checker->in_directive)
        return check_reject(checker, site, "an array section can be used only in a clause");
    Expr *parts[] = {base, check_subscript(checker, lower), check_subscript(checker, length),
                     check_subscript(checker, stride)};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (expr_is_invalid(parts[i]))
            return parts[i];
    }
    Expr *expr = element_expr(checker, site, EXPR_SECTION, base);
    if (expr_is_invalid(expr))
        return expr;
    expr->section.base = base;
    expr->section.lower = parts[1];
    expr->section.length = parts[2];
    expr->section.stride = parts[3];
    return expr;
}

static bool is_anonymous_record(const Member *member)
{
    return !member->name && type_is_record(member->type);
}

static bool find_member(const Record *record, const char *name, MemberPath *path)
{
    FOR_EACH (member, record->members) {
        if ((*member)->name != name && !is_anonymous_record(*member))
            continue;
        LIST_PUSH(*path, *member);
        if ((*member)->name || find_member((*member)->type->record, name, path))
            return true;
        path->count--;
    }
    return false;
}

static void suggest_member(const Record *record, Suggestion *suggestion)
{
    FOR_EACH (member, record->members) {
        if ((*member)->name)
            suggestion_consider(suggestion, (*member)->name);
        else if (is_anonymous_record(*member))
            suggest_member((*member)->type->record, suggestion);
    }
}

const char *check_member_path(Checker *checker, Location at, const Type *type, const char *name,
                              MemberPath *path)
{
    if (type_problem(type))
        return type_problem(type);
    if (type->kind == TYPE_POINTER && type_is_record(type->base))
        return check_problem(checker, at, "'%s' is a pointer; did you mean '->%s'?",
                             type_spelling(type), name);
    if (!type_is_record(type))
        return check_problem(checker, at, "'%s' is not a struct or union, so it has no member '%s'",
                             type_spelling(type), name);
    if (!type->record->is_complete)
        return check_problem(checker, at, "'%s' is incomplete, so it has no member '%s'",
                             type_spelling(type), name);
    if (find_member(type->record, name, path))
        return NULL;
    Suggestion suggestion = {.written = name};
    suggest_member(type->record, &suggestion);
    return check_problem(checker, at, "'%s' has no member '%s'%s", type_spelling(type), name,
                         suggestion_text(&suggestion));
}

Expr *check_member(Checker *checker, Site site, Expr *base, const char *name)
{
    if (expr_is_invalid(base))
        return base;
    MemberPath path = {0};
    const char *problem = check_member_path(checker, site.at, base->type, name, &path);
    if (problem)
        return check_unsupported(site, problem);
    FOR_EACH (member, path) {
        Type *type = type_qualified((*member)->type, base->type->qualifiers & ~QUALIFIER_ATOMIC);
        if (!base->is_lvalue && type->kind != TYPE_ARRAY)
            type = type_unqualified(type);
        /* An anonymous member has no spelling: its parent's text stands for it. */
        Expr *expr = expr_new(EXPR_MEMBER, type, (*member)->name ? site : expr_site(base));
        expr->member.base = base;
        expr->member.member = *member;
        expr->is_lvalue = base->is_lvalue;
        base = expr_above(expr, base);
        if (expr_is_invalid(base))
            break;
    }
    return base;
}

Expr *check_arrow(Checker *checker, Site site, Expr *pointer, const char *name)
{
    if (type_is_record(pointer->type))
        return check_reject(checker, site, "'%s' is not a pointer; did you mean '.%s'?",
                            expr_spelling(pointer), name);
    Expr *object = check_unary(checker, expr_site(pointer), UNARY_DEREFERENCE, pointer);
    return check_member(checker, site, object, name);
}
