/* What each keyword and punctuator is to the grammar. */
#include "parse/grammar.h"
#include "parse/source.h"

#include <ctype.h>

typedef enum { IN_ALL, IN_GNU, IN_C99, IN_GNU_OR_C99, IN_C23, IN_GNU_OR_C23 } Availability;

typedef struct {
    const char *spellings[3];
    short symbol;
    unsigned char value;
    Availability availability; /* Of the first spelling. */
} Keyword;

#define OPERATOR(spelling, symbol, op) {{spelling}, symbol, BINARY_##op, IN_ALL}
#define ASSIGNING(spelling, symbol, op)                                                            \
    OPERATOR(spelling, symbol, op), OPERATOR(spelling "=", COMPOUND_ASSIGN, op)
#define PLAIN(symbol, ...) {{__VA_ARGS__}, symbol, 0, IN_ALL}

static const Keyword keywords[] = {
    {{"typedef"}, STORAGE_WORD, WORD_TYPEDEF, IN_ALL},
    {{"extern"}, STORAGE_WORD, WORD_EXTERN, IN_ALL},
    {{"static"}, STORAGE_WORD, WORD_STATIC, IN_ALL},
    {{"auto"}, STORAGE_WORD, WORD_AUTO, IN_ALL},
    {{"register"}, STORAGE_WORD, WORD_REGISTER, IN_ALL},
    {{"thread_local", "_Thread_local", "__thread"}, STORAGE_WORD, WORD_THREAD_LOCAL, IN_C23},
    {{"constexpr"}, STORAGE_WORD, WORD_CONSTEXPR, IN_C23},
    {{"inline", "__inline", "__inline__"}, STORAGE_WORD, WORD_INLINE, IN_GNU_OR_C99},
    {{"_Noreturn"}, STORAGE_WORD, WORD_NORETURN, IN_ALL},
    {{"__auto_type"}, TYPE_WORD, WORD_AUTO_TYPE, IN_ALL},
    {{"signed", "__signed", "__signed__"}, TYPE_WORD, WORD_SIGNED, IN_ALL},
    {{"unsigned"}, TYPE_WORD, WORD_UNSIGNED, IN_ALL},
    {{"short"}, TYPE_WORD, WORD_SHORT, IN_ALL},
    {{"long"}, TYPE_WORD, WORD_LONG, IN_ALL},
    {{"_Complex", "__complex", "__complex__"}, TYPE_WORD, WORD_COMPLEX, IN_ALL},
    {{"void"}, BASIC_TYPE, TYPE_VOID, IN_ALL},
    {{"_Bool"}, BASIC_TYPE, TYPE_BOOL, IN_ALL},
    {{"char"}, BASIC_TYPE, TYPE_CHAR, IN_ALL},
    {{"int"}, BASIC_TYPE, TYPE_INT, IN_ALL},
    {{"__int128"}, BASIC_TYPE, TYPE_INT128, IN_ALL},
    {{"_Float16"}, BASIC_TYPE, TYPE_FLOAT16, IN_ALL},
    {{"float", "_Float32"}, BASIC_TYPE, TYPE_FLOAT, IN_ALL},
    {{"double", "_Float64", "_Float32x"}, BASIC_TYPE, TYPE_DOUBLE, IN_ALL},
    {{"_Float64x", "__float80"}, BASIC_TYPE, TYPE_LDOUBLE, IN_ALL},
    {{"_Float128", "__float128"}, BASIC_TYPE, TYPE_FLOAT128, IN_ALL},
    {{"const", "__const", "__const__"}, QUALIFIER, QUALIFIER_CONST, IN_ALL},
    {{"volatile", "__volatile", "__volatile__"}, QUALIFIER, QUALIFIER_VOLATILE, IN_ALL},
    {{"restrict", "__restrict", "__restrict__"}, QUALIFIER, QUALIFIER_RESTRICT, IN_C99},
    {{"_Atomic"}, QUALIFIER, QUALIFIER_ATOMIC, IN_ALL},
    {{"struct"}, STRUCT_OR_UNION, TYPE_STRUCT, IN_ALL},
    {{"union"}, STRUCT_OR_UNION, TYPE_UNION, IN_ALL},
    {{"typeof", "__typeof", "__typeof__"}, TYPEOF, false, IN_GNU_OR_C23},
    {{"typeof_unqual", "__typeof_unqual", "__typeof_unqual__"}, TYPEOF, true, IN_C23},
    {{"alignas", "_Alignas"}, ALIGNAS, 0, IN_C23},
    {{"alignof", "_Alignof"}, ALIGNOF, 0, IN_C23},
    {{"static_assert", "_Static_assert"}, STATIC_ASSERT, 0, IN_C23},
    {{"asm", "__asm", "__asm__"}, ASM, 0, IN_GNU},
    {{"__real", "__real__"}, PREFIX_OPERATOR, UNARY_REAL, IN_ALL},
    {{"__imag", "__imag__"}, PREFIX_OPERATOR, UNARY_IMAGINARY, IN_ALL},
    {{"~"}, PREFIX_OPERATOR, UNARY_COMPLEMENT, IN_ALL},
    {{"!"}, PREFIX_OPERATOR, UNARY_NOT, IN_ALL},
    {{"++"}, INCREMENT, false, IN_ALL},
    {{"--"}, INCREMENT, true, IN_ALL},
    {{"break"}, JUMP, STMT_BREAK, IN_ALL},
    {{"continue"}, JUMP, STMT_CONTINUE, IN_ALL},

    ASSIGNING("*", '*', MULTIPLY),
    ASSIGNING("/", '/', DIVIDE),
    ASSIGNING("%", '%', REMAINDER),
    ASSIGNING("+", '+', ADD),
    ASSIGNING("-", '-', SUBTRACT),
    ASSIGNING("<<", SHIFT, SHIFT_LEFT),
    ASSIGNING(">>", SHIFT, SHIFT_RIGHT),
    ASSIGNING("&", '&', BIT_AND),
    ASSIGNING("^", '^', BIT_XOR),
    ASSIGNING("|", '|', BIT_OR),
    OPERATOR("<", RELATION, LESS),
    OPERATOR(">", RELATION, GREATER),
    OPERATOR("<=", RELATION, LESS_EQUAL),
    OPERATOR(">=", RELATION, GREATER_EQUAL),
    OPERATOR("==", EQUALITY, EQUAL),
    OPERATOR("!=", EQUALITY, NOT_EQUAL),
    OPERATOR("&&", AND, LOGICAL_AND),
    OPERATOR("||", OR, LOGICAL_OR),
    OPERATOR(",", ',', COMMA),

    PLAIN('(', "("),
    PLAIN(')', ")"),
    PLAIN('[', "[", "<:"),
    PLAIN(']', "]", ":>"),
    PLAIN('{', "{", "<%"),
    PLAIN('}', "}", "%>"),
    PLAIN(';', ";"),
    PLAIN(':', ":"),
    PLAIN('?', "?"),
    PLAIN('=', "="),
    PLAIN('.', "."),
    PLAIN(ARROW, "->"),
    PLAIN(ELLIPSIS, "..."),
    PLAIN(ENUM, "enum"),
    PLAIN(SIZEOF, "sizeof"),
    PLAIN(ALIGNOF, "__alignof", "__alignof__"),
    PLAIN(GENERIC, "_Generic"),
    PLAIN(OFFSETOF, "__builtin_offsetof"),
    PLAIN(VA_ARG, "__builtin_va_arg"),
    PLAIN(TYPES_COMPATIBLE, "__builtin_types_compatible_p"),
    PLAIN(TYPED_BUILTIN, "__builtin_convertvector", "__builtin_bit_cast",
          "__builtin_has_attribute"),
    PLAIN(IF, "if"),
    PLAIN(ELSE, "else"),
    PLAIN(SWITCH, "switch"),
    PLAIN(CASE, "case"),
    PLAIN(DEFAULT, "default"),
    PLAIN(WHILE, "while"),
    PLAIN(DO, "do"),
    PLAIN(FOR, "for"),
    PLAIN(GOTO, "goto"),
    PLAIN(RETURN, "return"),
    PLAIN(LOCAL_LABEL, "__label__"),
    PLAIN(ATTRIBUTE, "__attribute", "__attribute__"),
    PLAIN(NOISE, "__extension__"),
    PLAIN(NOISE, "_Nonnull", "_Nullable", "_Null_unspecified"),
};

static const short symbols_by_kind[] = {
    [TOKEN_END] = YYEOF,           [TOKEN_WORD] = IDENTIFIER, [TOKEN_NUMBER] = NUMBER,
    [TOKEN_CHARACTER] = CHARACTER, [TOKEN_STRING] = STRING,   [TOKEN_PUNCTUATOR] = STRAY,
    [TOKEN_PRAGMA] = DIRECTIVE,    [TOKEN_STRAY] = STRAY,
};

static const Keyword *find_keyword(const char *text)
{
    static Table table;
    if (!table.entries) {
        for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords);
             keyword++) {
            for (size_t i = 0; i < COUNT_OF(keyword->spellings) && keyword->spellings[i]; i++)
                table_put(&table, intern(keyword->spellings[i]), keyword);
        }
    }
    return table_get(&table, text);
}

static bool is_available(Availability availability, const Dialect *dialect)
{
    switch (availability) {
    case IN_ALL:
        return true;
    case IN_GNU:
        return !dialect->is_strict;
    case IN_C99:
        return !dialect->is_c89;
    case IN_GNU_OR_C99:
        return !dialect->is_strict || !dialect->is_c89;
    case IN_C23:
        return dialect->is_c23;
    case IN_GNU_OR_C23:
        return !dialect->is_strict || dialect->is_c23;
    }
    return false;
}

void keyword_classify(Token *token, const Dialect *dialect)
{
    const Keyword *keyword = find_keyword(token->text);
    /* The spellings that start with an underscore are reserved in every dialect. */
    if (keyword && (token->text[0] == '_' || is_available(keyword->availability, dialect))) {
        token->symbol = keyword->symbol;
        token->value = keyword->value;
    } else {
        token->symbol = symbols_by_kind[token->kind];
    }
}

void keyword_offer(Names *names)
{
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (islower((unsigned char)*keyword->spellings[0]))
            LIST_PUSH(names->other_words, keyword->spellings[0]);
    }
}
