/* One run of the grammar over a range of tokens, and what its actions need besides the checker. */
#pragma once

#include "check/declaration.h"
#include "check/statement.h"
#include "parse/pragma.h"
#include "parse/source.h"

/* Where a symbol of the grammar came from. `last` is before `first` if it is empty. */
typedef struct {
    const Token *first, *last;
} TokenRange;

typedef struct {
    Specifiers *specifiers;
    Declarator *declarator;
} FunctionHead;

typedef struct {
    OpenStmt *block;
    Decl *outer; /* The function that it is in. */
} NestedFunction;

typedef struct {
    Checker *checker;
    TokenCursor tokens;
    const Token *first;
    int injected; /* A symbol to give before the next token, or 0. */
    bool moves_position;
    Problem error; /* The last syntax error. */
    const Token *error_token;
    union {
        Expr *expr;
        TypeName *type_name;
        WrittenInitializer *initializer;
        Declaration *declaration;
        FunctionHead head;
        Stmt *body;
    } result;
} Parser;

/* parser.c */

/* `start` is one of the grammar's START symbols. With `moves_position`, the tokens are the next of
 * the unit's own. On failure `error.message` is set, and the checker's context is as it was. */
Parser parser_run(Checker *checker, int start, TokenCursor tokens, bool moves_position);
/* The grammar's symbol for a token, which for a name depends on the current scope. */
int parser_symbol(const Checker *checker, const Token *token);
bool parser_starts_declaration(const Checker *checker, const Token *token);
Site parser_site(TokenRange range, TokenRange focus);

/* The token after `token`, or after its partner if it has one. */
static inline const Token *token_skip(const Token *token)
{
    return token + token->partner + 1;
}

/* syntax_error.c */

/* The symbol to name as missing, of those that the grammar would have taken, or 0. */
int syntax_error_choose(bool (*is_expected)(int symbol, const void *state), const void *state);
/* Sets `parser->error`. `expected` is such a symbol. */
void syntax_error_report(Parser *parser, const Token *token, int expected);

/* attribute.c */

/* Takes the attributes that hang on the tokens of `range`, outside brackets, and on the one after,
 * unless an inner construct has taken them. */
void attributes_take(Checker *checker, TokenRange range, Attributes *attributes);

/* action.c: the actions that look at tokens. */

Specifiers *action_specifiers(Checker *checker, TokenRange range, Specifiers *specifiers);
Declarator *action_declarator(Checker *checker, TokenRange range, Declarator *declarator);
Declarator *action_asm_label(TokenRange range, Declarator *declarator);
Type *action_record(Checker *checker, TokenRange range, Type *type);
Type *action_enumeration(Checker *checker, TokenRange range, Enumerators *list);
Expr *action_string(Checker *checker, TokenRange range);
WrittenInitializer *action_initializer(TokenRange range, WrittenInitializer *list, Expr *value);
/* Enters the scope of the parameters, for the declarations of an old-style definition. */
bool action_begin_function(Parser *parser, TokenRange range, Declarator *declarator);
/* A GNU nested function is read only for the device directives in it. It becomes a block of the
 * outer function, which no device can run. Returns false after a syntax error. */
bool action_open_nested_function(Parser *parser, TokenRange range, FunctionHead head,
                                 NestedFunction *nested);
Stmt *action_nested_function(Checker *checker, TokenRange range, NestedFunction nested, Stmt *body);
/* Also tells the grammar, by an injected symbol, whether a statement follows. */
OpenStmt *action_open_directive(Parser *parser, const Token *line);
Stmt *action_directive(Checker *checker, TokenRange range, OpenStmt *open, Stmt *body);

/* recovery.c */

/* After a syntax error in the item at `first` of the block that opens at `brace`: skips the item,
 * puts an invalid statement in its place, and returns its last token, or NULL if none is left. */
const Token *recovery_skip_item(Parser *parser, OpenStmt *block, const Token *first,
                                const Token *brace);
/* Gives up on tokens that the parser failed on: the names they seem to declare become invalid, and
 * if they hold a device directive the syntax error is reported. */
void recovery_abandon(const Parser *parser, TokenCursor tokens);

/* pragma.c */

Pragma pragma_at(const Checker *checker, const Token *line);
/* Whether `token` is a device directive that has not been dealt with. */
bool pragma_is_pending(const Checker *checker, const Token *token);
