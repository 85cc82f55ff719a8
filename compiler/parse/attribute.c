/* Reads the few attributes that matter to the device, and passes over the others. */
#include "base/arena.h"
#include "base/table.h"
#include "parse/grammar.h"

#include <string.h>

/* What `aligned` gives when it has no argument. */
enum { LARGEST_ALIGNMENT = _Alignof(max_align_t) };

/* `__packed__` is `packed`. */
static const char *plain_name(const char *name)
{
    size_t length = strlen(name);
    bool is_wrapped =
        length > 4 && strncmp(name, "__", 2) == 0 && strcmp(name + length - 2, "__") == 0;
    return is_wrapped ? intern_span(name + 2, length - 4) : name;
}

static Expr *parse_argument(Checker *checker, TokenCursor arguments)
{
    Parser parser = parser_run(checker, START_EXPRESSION, arguments, false);
    if (parser.error.message)
        return check_unsupported((Site){.at = parser.error.at}, parser.error.message);
    return parser.result.expr;
}

static void read_vector_size(Checker *checker, TokenCursor arguments, Attributes *attributes)
{
    Attributes size = {0}; /* It is a power of two, like an alignment. */
    attributes_add_alignment(checker, &size, parse_argument(checker, arguments));
    attributes_merge(attributes,
                     &(Attributes){.vector_size = size.alignment, .problem = size.problem});
}

static void read_with_arguments(Checker *checker, const char *name, TokenCursor arguments,
                                Attributes *attributes)
{
    const Token *first = arguments.next;
    if (strcmp(name, "aligned") == 0)
        attributes_add_alignment(checker, attributes, parse_argument(checker, arguments));
    else if (strcmp(name, "vector_size") == 0)
        read_vector_size(checker, arguments, attributes);
    else if (strcmp(name, "mode") == 0)
        attributes->mode = plain_name(first->text);
    else if (strcmp(name, "cleanup") == 0)
        attributes->cleanup = first->text;
    else if (strcmp(name, "alias") == 0 && first->kind == TOKEN_STRING)
        attributes->alias = intern(string_contents(first->span));
    else if (strcmp(name, "ompicc_label") == 0 && first->kind == TOKEN_STRING)
        attributes->label = string_contents(first->span);
    else if (strcmp(name, "ext_vector_type") == 0 || strcmp(name, "scalar_storage_order") == 0)
        attributes->problem =
            arena_format("the attribute '%s' is not supported on the device", name);
}

static void read_without_arguments(const char *name, Attributes *attributes)
{
    attributes->is_packed |= strcmp(name, "packed") == 0;
    attributes->is_weak |= strcmp(name, "weak") == 0;
    attributes->is_noreturn |= strcmp(name, "noreturn") == 0;
    attributes->is_gnu_inline |= strcmp(name, "gnu_inline") == 0;
    attributes->is_overloadable |= strcmp(name, "overloadable") == 0;
    attributes->is_reference |= strcmp(name, "ompicc_reference") == 0;
    static const char *const specials[SPECIAL_COUNT] = {"", "ompicc_constructs", "ompicc_copies",
                                                        "ompicc_assigns", "ompicc_destroys"};
    for (SpecialFunction which = 0; which < SPECIAL_COUNT; which++)
        attributes->special = strcmp(name, specials[which]) == 0 ? which : attributes->special;
    if (strcmp(name, "aligned") == 0)
        attributes_merge(attributes, &(Attributes){.alignment = LARGEST_ALIGNMENT});
    else if (strcmp(name, "ms_struct") == 0)
        attributes->problem = "the attribute 'ms_struct' is not supported on the device";
}

/* The `gnu ::` of `[[gnu::packed]]` is passed over like an unknown attribute. */
static void read_group(Checker *checker, TokenCursor tokens, Attributes *attributes)
{
    while (!cursor_at_end(&tokens)) {
        const Token *token = cursor_take(&tokens);
        if (token->kind != TOKEN_WORD)
            continue;
        TokenCursor arguments;
        if (cursor_take_brackets(&tokens, &arguments) && !cursor_at_end(&arguments))
            read_with_arguments(checker, plain_name(token->text), arguments, attributes);
        else
            read_without_arguments(plain_name(token->text), attributes);
    }
}

void attributes_take(Checker *checker, TokenRange range, Attributes *attributes)
{
    for (const Token *token = range.first; token <= range.last + 1; token = token_skip(token)) {
        TokenGroup *group = token->group;
        if (!group || group->is_used || token->kind == TOKEN_PRAGMA)
            continue;
        group->is_used = true;
        read_group(checker, group->tokens, attributes);
    }
}
