/* Expands macros in a directive that the host's preprocessor did not know, from the definitions
 * that `-dD` leaves in the text. This is Prosser's algorithm: each token carries the set of macros
 * that produced it, and is not replaced by one of those again. */
#include "base/arena.h"
#include "base/text.h"
#include "parse/pragma.h"
#include "parse/source.h"

#include <string.h>

/* A step is about one token that is read or made. */
enum { MAX_EXPANSION_STEPS = 1000000, MAX_ARGUMENT_DEPTH = 200 };

typedef struct Definition {
    Span text; /* From the name on. */
    bool is_removal;
    struct Definition *earlier;
} Definition;

typedef struct Hidden {
    const char *name;
    const struct Hidden *next;
} Hidden;

typedef struct {
    const char *text; /* Interned. */
    Location at;
    bool follows_space;
    const Hidden *hidden;
} Piece;

typedef LIST(Piece) Pieces;

typedef struct {
    LIST(const char *) parameters;
    LIST(Pieces) arguments;
    bool is_function, is_variadic;
    Pieces body;
} Invocation;

typedef struct {
    const Pragma *pragma;
    size_t steps;
    int depth;
} Expander;

static Pieces expand(Expander *expander, Pieces input);

static bool is_spent(const Expander *expander)
{
    return expander->steps >= MAX_EXPANSION_STEPS;
}

static const char *add_definition(Unit *unit, Span text, bool is_removal)
{
    const char *end = text.begin;
    while (end < text.end && is_name_byte(*end))
        end++;
    const char *name = intern_span(text.begin, (size_t)(end - text.begin));
    Table *macros = &unit->source->macros;
    table_put(macros, name, NEW(Definition, text, is_removal, table_get(macros, name)));
    return name;
}

const char *macro_define(Unit *unit, Span text)
{
    const char *name = add_definition(unit, text, false);
    if (*name != '_')
        LIST_PUSH(unit->names->other_words, name);
    return name;
}

void macro_undefine(Unit *unit, Span text)
{
    add_definition(unit, text, true);
}

static const Definition *find_definition(const Pragma *pragma, const char *name)
{
    const Definition *definition = table_get(&pragma->unit->source->macros, name);
    while (definition && definition->text.begin > pragma->span.begin)
        definition = definition->earlier;
    return definition && !definition->is_removal ? definition : NULL;
}

bool pragma_is_macro(const Pragma *pragma, const char *name)
{
    return find_definition(pragma, name) != NULL;
}

static bool is(const Piece *piece, const char *text)
{
    return strcmp(piece->text, text) == 0;
}

static Pieces pieces_of(TokenCursor tokens)
{
    Pieces pieces = {0};
    for (const Token *token = tokens.next; token < tokens.end; token++) {
        bool follows_space = token == tokens.next || token[-1].span.end != token->span.begin;
        LIST_PUSH(pieces, (Piece){token->text, token->at, follows_space, NULL});
    }
    return pieces;
}

static Invocation read_definition(const Pragma *pragma, const Definition *definition, Location at)
{
    TokenCursor tokens = source_paired_fragment(pragma->unit, definition->text, at);
    const Token *name = cursor_take(&tokens);
    Invocation macro = {0};
    TokenCursor list = {0};
    macro.is_function = tokens.next->span.begin == name->span.end && cursor_is(&tokens, "(") &&
                        cursor_take_brackets(&tokens, &list);
    for (const Token *token = list.next; token < list.end; token++) {
        macro.is_variadic = strcmp(token->text, "...") == 0;
        if (token->kind == TOKEN_WORD)
            LIST_PUSH(macro.parameters, token->text);
        else if (macro.is_variadic && token[-1].kind != TOKEN_WORD)
            LIST_PUSH(macro.parameters, intern("__VA_ARGS__"));
    }
    macro.body = pieces_of(tokens);
    return macro;
}

/* `pending` holds the input backwards. Takes `(arguments)` off it and returns the closing
 * parenthesis, or leaves it as it is and returns NULL. */
static const Piece *take_arguments(Invocation *macro, Pieces *pending)
{
    if (!pending->count || !is(&LIST_LAST(*pending), "("))
        return NULL;
    LIST_PUSH(macro->arguments, (Pieces){0});
    int depth = 1;
    for (size_t i = pending->count - 1; i-- > 0;) {
        const Piece *piece = &pending->items[i];
        depth += is(piece, "(") - is(piece, ")");
        if (depth == 0) {
            pending->count = i;
            return piece;
        }
        bool takes_commas = macro->is_variadic && macro->arguments.count == macro->parameters.count;
        if (depth == 1 && is(piece, ",") && !takes_commas)
            LIST_PUSH(macro->arguments, (Pieces){0});
        else
            LIST_PUSH(LIST_LAST(macro->arguments), *piece);
    }
    return NULL;
}

static bool find_argument(const Invocation *macro, const Piece *piece, Pieces *argument)
{
    for (size_t i = 0; i < macro->parameters.count; i++) {
        if (macro->parameters.items[i] == piece->text) {
            *argument = i < macro->arguments.count ? macro->arguments.items[i] : (Pieces){0};
            return true;
        }
    }
    return false;
}

static const char *spell(Pieces pieces)
{
    Text text;
    FILE *out = text_open(&text);
    FOR_EACH (piece, pieces)
        fprintf(out, "%s%s", piece->follows_space && piece != pieces.items ? " " : "", piece->text);
    return text_close(&text);
}

static Pieces single(Piece piece)
{
    Pieces pieces = {0};
    LIST_PUSH(pieces, piece);
    return pieces;
}

static Pieces stringified(Piece hash, Pieces argument)
{
    const char *spelling = spell(argument);
    Text text;
    text_write_literal(text_open(&text), spelling, strlen(spelling));
    hash.text = intern(text_close(&text));
    return single(hash);
}

/* What the body's piece at `*index` stands for. It moves past the operand of `#`. */
static Pieces substitution(Expander *expander, const Invocation *macro, size_t *index)
{
    const Piece *piece = &macro->body.items[*index];
    bool has_next = *index + 1 < macro->body.count;
    Pieces argument;
    if (has_next && is(piece, "#") && find_argument(macro, piece + 1, &argument)) {
        ++*index;
        return stringified(*piece, argument);
    }
    if (!find_argument(macro, piece, &argument))
        return single(*piece);
    bool is_pasted = (has_next && is(piece + 1, "##")) || (*index > 0 && is(piece - 1, "##"));
    return is_pasted ? argument : expand(expander, argument);
}

static Pieces substitute(Expander *expander, const Invocation *macro)
{
    Pieces result = {0};
    bool has_left = false, was_parameter = false;
    for (size_t i = 0; i < macro->body.count && !is_spent(expander); i++) {
        bool pastes = is(&macro->body.items[i], "##") && i + 1 < macro->body.count;
        const Piece *written = &macro->body.items[i += pastes];
        Pieces part = substitution(expander, macro, &i), unused;
        bool is_parameter = find_argument(macro, written, &unused);
        /* GNU C's `, ## __VA_ARGS__` pastes nothing, and drops the comma if nothing follows. */
        bool is_comma = pastes && has_left && is(&LIST_LAST(result), ",");
        result.count -= is_comma && !part.count;
        expander->steps += part.count;
        for (size_t j = 0; j < part.count; j++) {
            Piece piece = part.items[j];
            if (j == 0)
                piece.follows_space = written->follows_space || is_parameter || was_parameter;
            if (j == 0 && pastes && has_left && !is_comma)
                LIST_LAST(result).text =
                    intern(arena_format("%s%s", LIST_LAST(result).text, piece.text));
            else
                LIST_PUSH(result, piece);
        }
        has_left = part.count > 0 || (pastes && has_left && !is_comma);
        was_parameter = is_parameter;
    }
    return result;
}

static bool is_hidden(Expander *expander, const Hidden *hidden, const char *name)
{
    for (; hidden && hidden->name != name; hidden = hidden->next)
        expander->steps++;
    return hidden != NULL;
}

static const Hidden *hidden_union(Expander *expander, const Hidden *a, const Hidden *b)
{
    for (; a && !is_spent(expander); a = a->next) {
        if (!is_hidden(expander, b, a->name))
            b = NEW(Hidden, a->name, b);
    }
    return b;
}

/* Pushes the replacement of `name` onto `pending`. Returns false if it is not to be replaced. */
static bool replace(Expander *expander, Piece name, Pieces *pending)
{
    const Definition *definition = find_definition(expander->pragma, name.text);
    if (!definition || is_hidden(expander, name.hidden, name.text))
        return false;
    Invocation macro = read_definition(expander->pragma, definition, name.at);
    const Piece *last = macro.is_function ? take_arguments(&macro, pending) : &name;
    if (!last)
        return false;
    const Hidden *hidden = NEW(Hidden, name.text, last->hidden);
    Pieces replacement = substitute(expander, &macro);
    /* A space on each side keeps the neighbours from joining it into another token. */
    if (pending->count)
        LIST_LAST(*pending).follows_space |= !strchr("[]():,", LIST_LAST(*pending).text[0]);
    for (size_t i = replacement.count; i-- > 0;) {
        Piece piece = replacement.items[i];
        piece.hidden = hidden_union(expander, piece.hidden, hidden);
        expander->steps += strlen(piece.text);
        LIST_PUSH(*pending, piece);
    }
    expander->steps += macro.body.count + 1;
    return true;
}

static Pieces expand(Expander *expander, Pieces input)
{
    Pieces pending = {0}, output = {0};
    for (size_t i = input.count; i-- > 0;)
        LIST_PUSH(pending, input.items[i]);
    expander->steps += input.count;
    if (++expander->depth > MAX_ARGUMENT_DEPTH)
        expander->steps = MAX_EXPANSION_STEPS;
    while (pending.count && !is_spent(expander)) {
        Piece piece = pending.items[--pending.count];
        if (is(&piece, "__LINE__"))
            piece.text = intern(arena_format("%d", piece.at.line));
        if (!replace(expander, piece, &pending))
            LIST_PUSH(output, piece);
    }
    expander->depth--;
    return output;
}

void pragma_expand_macros(Pragma *pragma)
{
    Expander expander = {.pragma = pragma};
    Pieces pieces = expand(&expander, pieces_of(pragma->tokens));
    if (is_spent(&expander) || pieces.count > MAX_DIRECTIVE_TOKENS) {
        error_at(pragma->at, "the macros in this directive expand to too much text");
        return;
    }
    const char *text = spell(pieces);
    TokenList tokens =
        source_fragment(pragma->unit, (Span){text, text + strlen(text)}, pragma->tokens.end->at);
    for (size_t i = 0; i < pieces.count && i < tokens.count; i++)
        tokens.items[i].at = pieces.items[i].at;
    pragma->tokens = brackets_pair(&tokens);
}
