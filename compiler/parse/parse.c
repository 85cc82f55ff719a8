/* The unit as a whole. It is cut into items by its brackets, so that one which we cannot read does
 * not harm the next. Declarations and the heads of functions are parsed in order; a body is parsed
 * only when it holds a device directive or the device calls it, which few in a program do. */
#include "parse/parse.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "parse/grammar.h"

typedef struct PendingBody {
    TokenCursor tokens;
    Scope *parameters;
} PendingBody;

typedef struct {
    TokenCursor head; /* All of a declaration. */
    TokenCursor body; /* Empty for a declaration. */
} Item;

/* `name(a, b) int`, where `open` is the parenthesis. */
static bool is_old_style_head(const Token *open, const Token *first)
{
    const Token *close = open + open->partner;
    if (open == first || open[-1].symbol != IDENTIFIER || close[1].kind != TOKEN_WORD ||
        close[1].symbol == ASM)
        return false;
    for (const Token *name = open + 1; name < close; name += 2) {
        if (name->symbol != IDENTIFIER || (name + 1 != close && name[1].symbol != ','))
            return false;
    }
    return close > open + 1;
}

/* The brace that follows the parameter declarations at `next`, or NULL. */
static const Token *find_old_style_body(const Token *next, const Token *end)
{
    for (; next < end && next->symbol != '=' && next->symbol != DIRECTIVE;
         next = token_skip(next)) {
        if (next->symbol == '{' && next[-1].kind != TOKEN_WORD)
            return next[-1].symbol == ';' ? next : NULL;
    }
    return NULL;
}

static Item function_item(const Token *first, const Token *brace, const Token *end)
{
    return (Item){{first, brace}, {brace, brace->partner ? token_skip(brace) : end}};
}

static Item find_item(TokenCursor tokens)
{
    const Token *first = tokens.next, *next = first, *brace;
    bool has_initializer = false;
    for (; next < tokens.end && next->symbol != DIRECTIVE; next = token_skip(next)) {
        has_initializer |= next->symbol == '=';
        if (next->symbol == ';')
            return (Item){{first, next + 1}, {next + 1, next + 1}};
        if (has_initializer || next == first)
            continue;
        if (next->symbol == '{' && (next[-1].symbol == ')' || next[-1].symbol == ']'))
            return function_item(first, next, tokens.end);
        if (next->symbol == '(' && is_old_style_head(next, first) &&
            (brace = find_old_style_body(token_skip(next), tokens.end)))
            return function_item(first, brace, tokens.end);
    }
    return (Item){{first, next}, {next, next}};
}

static Span span_of(Item item)
{
    TokenRange range = {item.head.next, item.body.end - 1};
    return parser_site(range, range).span;
}

/* What it got as far as declaring is still under the directives around it. */
static void abandon_declaration(const Parser *parser, Item item, size_t first_new)
{
    Decl *unfinished = parser->checker->unfinished;
    recovery_abandon(parser, item.head);
    DeclList decls = parser->checker->unit->decls;
    for (size_t i = first_new; i < decls.count; i++) {
        if (decls.items[i] != unfinished && !decls.items[i]->is_implicit)
            openmp_file_declaration(decls.items[i], span_of(item));
    }
    if (unfinished && unfinished->kind != DECL_TYPEDEF)
        openmp_file_declaration(unfinished, span_of(item));
}

static void parse_declaration(Checker *checker, Item item)
{
    if (item.head.next->symbol == ';' || item.head.next->symbol == ASM)
        return;
    size_t first_new = checker->unit->decls.count;
    Parser parser = parser_run(checker, START_DECLARATION, item.head, true);
    if (parser.error.message) {
        abandon_declaration(&parser, item, first_new);
    } else if (parser.result.declaration) {
        FOR_EACH (decl, parser.result.declaration->decls) {
            if ((*decl)->kind != DECL_TYPEDEF)
                openmp_file_declaration(*decl, span_of(item));
        }
    }
}

static void note_directives(const Checker *checker, Decl *function, TokenCursor body)
{
    bool has_device_directive = false;
    for (const Token *token = body.next; token < body.end; token++) {
        function->definition->has_directives |= token->kind == TOKEN_PRAGMA;
        has_device_directive = has_device_directive || pragma_is_pending(checker, token);
    }
    if (has_device_directive)
        LIST_PUSH(checker->unit->functions_with_directives, function);
}

static void pass_over_directives(TokenCursor body)
{
    for (const Token *token = body.next; token < body.end; token++) {
        if (token->kind == TOKEN_PRAGMA)
            token->group->is_used = true;
    }
}

static void parse_function_head(Checker *checker, Item item)
{
    Parser parser = parser_run(checker, START_FUNCTION_HEAD, item.head, true);
    if (parser.error.message) {
        recovery_abandon(&parser, (TokenCursor){item.head.next, item.body.end});
        return;
    }
    Declarator *declarator = parser.result.head.declarator;
    declarator->name = openmp_definition_name(checker->unit, declarator->name);
    if (!declarator->name) {
        pass_over_directives(item.body);
        return;
    }
    Decl *function =
        declare_function_definition(checker, parser.result.head.specifiers, declarator);
    if (!function) {
        if (diagnostic_error_count())
            pass_over_directives(item.body);
        return;
    }
    Scope *parameters = declarator->derivations.items[0].parameters->scope;
    function->definition->body_span = (Span){item.body.next->span.begin, span_of(item).end};
    function->definition->text = NEW(PendingBody, item.body, parameters);
    note_directives(checker, function, item.body);
    openmp_file_declaration(function, span_of(item));
}

static void parse_file_scope(Checker *checker)
{
    TokenCursor tokens = checker->unit->source->tokens;
    while (!cursor_at_end(&tokens)) {
        if (tokens.next->kind == TOKEN_PRAGMA) {
            const Token *line = cursor_take(&tokens);
            Pragma pragma = pragma_at(checker, line);
            line->group->is_used = true;
            openmp_file_directive(&pragma);
            continue;
        }
        Item item = find_item(tokens);
        if (cursor_at_end(&item.body))
            parse_declaration(checker, item);
        else
            parse_function_head(checker, item);
        tokens.next = item.body.end;
    }
}

static bool collect_directive(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_DIRECTIVE)
        table_put(walker->context, stmt->directive.line.begin, stmt);
    return true;
}

/* A directive that was parsed can still be missing from the tree: in the operand of sizeof, or in
 * an expression that turned out invalid. */
static void mark_directives_in_tree(Stmt *body, TokenCursor tokens)
{
    Table in_tree = {0};
    walk_stmt(&(Walker){.stmt = collect_directive, .context = &in_tree}, body);
    for (const Token *token = tokens.next; token < tokens.end; token++) {
        if (token->kind == TOKEN_PRAGMA && table_get(&in_tree, token->span.begin))
            token->group->is_used = true;
    }
}

Stmt *parse_function_body(Decl *function)
{
    FunctionDefinition *definition = function->definition;
    if (!definition || definition->body)
        return definition ? definition->body : NULL;
    PendingBody *pending = definition->text;
    Checker checker = {
        .unit = function->unit, .function = function, .context.scope = pending->parameters};
    Parser parser = parser_run(&checker, START_BODY, pending->tokens, true);
    check_gotos(&checker);
    if (parser.error.message) {
        recovery_abandon(&parser, pending->tokens);
        definition->body =
            invalid_stmt((Site){parser.error.at, definition->body_span}, parser.error.message);
        return definition->body;
    }
    definition->body = parser.result.body;
    if (definition->has_directives)
        mark_directives_in_tree(definition->body, pending->tokens);
    openmp_finish_function(function);
    return definition->body;
}

static void report_lost_directives(const Checker *checker)
{
    TokenCursor tokens = checker->unit->source->tokens;
    for (const Token *token = tokens.next; token < tokens.end; token++) {
        if (pragma_is_pending(checker, token))
            error_at(token->at, "this directive is inside code that cannot be translated; make it "
                                "a statement of its own in a function");
    }
}

/* `#pragma weak name` or `#pragma weak name = other`, which may come before the declaration. */
static void apply_weak_pragmas(Unit *unit)
{
    FOR_EACH (tokens, unit->source->weak_pragmas) {
        Decl *decl = tokens->count > 1 ? unit_lookup(unit, tokens->items[0].text) : NULL;
        if (!decl)
            continue;
        decl->is_weak = true;
        if (tokens->count > 3)
            decl->alias = tokens->items[2].text;
    }
}

Unit *parse_unit(const char *file, const char *text, size_t length)
{
    Unit *unit = NEW(Unit, .file = intern(file), .text = {text, text + length});
    if (length > MAX_TEXT_SIZE) {
        error_at((Location){unit->file, 1, 1}, "the file is larger than %d MB once preprocessed",
                 MAX_TEXT_SIZE >> 20);
        unit->text.end = text;
    }
    scope_begin_unit(unit);
    source_read(unit);
    Checker checker = {.unit = unit, .position = text, .context.scope = unit->scope};
    parse_file_scope(&checker);
    apply_weak_pragmas(unit);
    openmp_finish_file_scope(unit);
    FOR_EACH (function, unit->functions_with_directives)
        parse_function_body(*function);
    report_lost_directives(&checker);
    return unit;
}
