/* The tokens of preprocessed GNU C. The scanner works on a copy of the text, so it keeps each
 * token's span by adding up lengths. */
%top{
#include "parse/lexer.h"
}

%{
#define YY_DECL static TokenKind scan(yyscan_t yyscanner)
#define YY_USER_ACTION take(yyextra, yyleng);

static void take(Lexer *lexer, int length)
{
    lexer->span = (Span){lexer->span.end, lexer->span.end + length};
}

static void count_lines(Lexer *lexer)
{
    for (const char *next = lexer->span.begin; next < lexer->span.end; next++) {
        if (*next == '\n') {
            lexer->line++;
            lexer->line_start = next + 1;
        }
    }
}
%}

%option reentrant extra-type="Lexer *" prefix="lexer_yy"
%option 8bit batch never-interactive nodefault noinput nounput noyywrap
%s WHOLE_FILE

blank       [ \t\r\f\v]
hex4        [0-9A-Fa-f]{4}
letter      [A-Za-z_$\x80-\xFF]|\\u{hex4}|\\U{hex4}{hex4}
prefix      u8|[uUL]
comment     "/*"([^*]|"*"+[^*/])*"*"+"/"|"//".*
operator    [-+*/%&|^<>=!]"="?|"<<""="?|">>""="?|"++"|"--"|"&&"|"||"|"->"|[~?:.]
digraph     "<:"|":>"|"<%"|"%>"

%%

<WHOLE_FILE>^{blank}*#.*    return TOKEN_PRAGMA;

{blank}+                    ;
\n|\\\r?\n|{comment}        count_lines(yyextra);

{letter}({letter}|[0-9])*                               return TOKEN_WORD;
"."?[0-9]([0-9A-Za-z_.]|[eEpP][-+]|'[0-9A-Za-z])*       return TOKEN_NUMBER;
{prefix}?'([^'\\\n]|\\.)*'                              return TOKEN_CHARACTER;
{prefix}?\"([^"\\\n]|\\.)*\"                            return TOKEN_STRING;
{operator}|{digraph}|[][(){},;#]|"..."|"##"             return TOKEN_PUNCTUATOR;

.                           return TOKEN_STRAY;
<<EOF>>                     take(yyextra, 0); return TOKEN_END;

%%

void lexer_open(Lexer *lexer, Span text, bool is_fragment)
{
    *lexer = (Lexer){.span = {text.begin, text.begin}, .line_start = text.begin, .line = 1};
    yylex_init_extra(lexer, &lexer->scanner);
    yy_scan_bytes(text.begin, (int)span_length(text), lexer->scanner);
    struct yyguts_t *yyg = lexer->scanner;
    BEGIN(is_fragment ? INITIAL : WHOLE_FILE);
}

TokenKind lexer_next(Lexer *lexer)
{
    return scan(lexer->scanner);
}

void lexer_close(Lexer *lexer)
{
    yylex_destroy(lexer->scanner);
}
