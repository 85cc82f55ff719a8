/* The grammar's actions that need the tokens as well as the values of a rule. */
#include "base/arena.h"
#include "parse/grammar.h"

Specifiers *action_specifiers(Checker *checker, TokenRange range, Specifiers *specifiers)
{
    attributes_take(checker, range, &specifiers->attributes);
    return check_specifiers(checker, parser_site(range, range), specifiers);
}

Declarator *action_declarator(Checker *checker, TokenRange range, Declarator *declarator)
{
    attributes_take(checker, range, &declarator->attributes);
    declarator->end = range.last->span.end;
    return declarator;
}

Declarator *action_asm_label(TokenRange range, Declarator *declarator)
{
    const char *symbol = "";
    for (const Token *token = range.first; token <= range.last; token++) {
        if (token->kind == TOKEN_STRING)
            symbol = arena_format("%s%s", symbol, string_contents(token->span));
    }
    declarator->symbol = intern(symbol);
    return declarator;
}

/* Those after the keyword and after the closing brace. The ones before belong to the declaration.
 */
static Attributes take_tag_attributes(Checker *checker, TokenRange range)
{
    Attributes attributes = {0};
    attributes_take(checker, (TokenRange){range.first + 1, range.last}, &attributes);
    return attributes;
}

Type *action_record(Checker *checker, TokenRange range, Type *type)
{
    Site site = {range.first->at, {range.first->span.begin, range.last->span.end}};
    return record_finish(checker, site, type, take_tag_attributes(checker, range),
                         packing_at(checker->unit->source, checker->position));
}

Type *action_enumeration(Checker *checker, TokenRange range, Enumerators *list)
{
    return enumeration_finish(list, take_tag_attributes(checker, range));
}

Expr *action_string(Checker *checker, TokenRange range)
{
    SpanList pieces = {0};
    for (const Token *token = range.first; token <= range.last; token++)
        LIST_PUSH(pieces, token->span);
    return check_string(checker, parser_site(range, range), pieces);
}

WrittenInitializer *action_initializer(TokenRange range, WrittenInitializer *list, Expr *value)
{
    WrittenInitializer *written = list ? list : NEW(WrittenInitializer, .value = value);
    written->site = parser_site(range, range);
    return written;
}

bool action_begin_function(Parser *parser, TokenRange range, Declarator *declarator)
{
    if (!declarator->derivations.count || declarator->derivations.items[0].kind != TYPE_FUNCTION) {
        syntax_error_report(parser, range.last + 1, ';');
        return false;
    }
    parser->checker->context.scope = declarator->derivations.items[0].parameters->scope;
    return true;
}

static bool holds_device_directive(const Checker *checker, const Token *brace)
{
    for (const Token *token = brace; token < brace + brace->partner; token++)
        if (pragma_is_pending(checker, token))
            return true;
    return false;
}

bool action_open_nested_function(Parser *parser, TokenRange range, FunctionHead head,
                                 NestedFunction *nested)
{
    Checker *checker = parser->checker;
    Declarator *declarator = head.declarator;
    const Token *brace = range.last + 1;
    if (!declarator->derivations.count || declarator->derivations.items[0].kind != TYPE_FUNCTION ||
        !checker->function || !holds_device_directive(checker, brace)) {
        syntax_error_report(parser, brace, ';');
        return false;
    }
    Site site = parser_site(range, range);
    Decl *function = declarator_decl(checker, DECL_FUNCTION, head.specifiers, declarator,
                                     check_declarator(checker, head.specifiers, declarator));
    Problem problem = {site.at, "a nested function cannot run on the device"};
    declare_invalid(checker, site, declarator->name, DECL_VARIABLE, problem);

    const Parameters *parameters = declarator->derivations.items[0].parameters;
    *nested = (NestedFunction){statement_open(checker, STMT_BLOCK), checker->function};
    block_add(nested->block, invalid_stmt(site, problem.message));
    block_add(nested->block, check_declaration_statement(site, parameters->decls));
    checker->context =
        (Context){parameters->scope, .reports_problems = checker->context.reports_problems};
    if (function->type->kind == TYPE_FUNCTION)
        checker->function = function;
    return true;
}

Stmt *action_nested_function(Checker *checker, TokenRange range, NestedFunction nested, Stmt *body)
{
    checker->function = nested.outer;
    return statement_close(checker, parser_site(range, range), block_add(nested.block, body));
}

OpenStmt *action_open_directive(Parser *parser, const Token *line)
{
    Checker *checker = parser->checker;
    Pragma pragma = pragma_at(checker, line);
    ParsedDirective parsed = openmp_parse_directive(&pragma);
    if (!parsed.directive) {
        /* It may stand between `if (x)` and its statement, or before a declaration. */
        const Token *next = line + 1;
        parsed.takes_statement = next->symbol != '}' && !parser_starts_declaration(checker, next) &&
                                 next->symbol != STATIC_ASSERT;
        line->group->is_used = true;
    }
    OpenStmt *open = statement_open(checker, STMT_DIRECTIVE);
    open->stmt->directive.directive = parsed.directive;
    open->stmt->directive.line = line->span;
    checker->context.reports_problems |= parsed.is_device_code;
    parser->injected = parsed.takes_statement ? TAKES_STATEMENT : STANDS_ALONE;
    return open;
}

Stmt *action_directive(Checker *checker, TokenRange range, OpenStmt *open, Stmt *body)
{
    Stmt *stmt = statement_close(checker, parser_site(range, range), open);
    stmt->directive.body = body;
    if (stmt->directive.directive || body)
        return stmt->directive.directive ? stmt : body;
    return stmt_new(STMT_EMPTY, (Site){stmt->at, stmt->span});
}
