/* GNU C, less its attributes (see source.c). Each run parses one thing, which a START symbol
 * chooses: a declaration at file scope, a function's head, its body, or part of a directive.
 *
 * A name is an IDENTIFIER or a TYPEDEF_NAME by the scope in which it is read. Three ambiguities of
 * the language are settled by precedence: `else` goes to the nearest `if`; a TYPEDEF_NAME is a
 * specifier if no type has been given; and in a parameter, `(` before one opens a parameter list. */

%code requires {
#include "parse/parser.h"
}

%code provides {
int parser_next_symbol(YYSTYPE *value, TokenRange *range, Parser *parser);
}

%code {
#include "base/arena.h"

#define yylex parser_next_symbol
#define YYMAXDEPTH 20000

#define YYLLOC_DEFAULT(range, parts, count)                                                        \
    ((range) = (TokenRange){(count) ? YYRHSLOC(parts, 1).first : YYRHSLOC(parts, 0).last + 1,      \
                            YYRHSLOC(parts, count).last})

#define CHECKER (parser->checker)
#define SITE(range) parser_site(range, range)
#define AT(focus, range) parser_site(range, focus)
#define NO_SPECIFIERS ((Specifiers *)arena_alloc(sizeof(Specifiers)))
#define NO_NAME(range) declarator_new(NULL, SITE(range))
#define NAMED(named_type) NEW(TypeName, .type = (named_type))
#define BINARY(range, focus, op, left, right)                                                      \
    check_binary(CHECKER, AT(focus, range), (op)->value, left, right)

/* The name after `for (...) if (x) y;` is read to look for `else`, before the loop's scope ends. */
#define RECLASSIFY_LOOKAHEAD()                                                                     \
    if (yychar == IDENTIFIER || yychar == TYPEDEF_NAME)                                            \
        yychar = parser_symbol(CHECKER, yylloc.first)

static void yyerror(const TokenRange *range, Parser *parser, const char *message);
}

%define api.pure full
%define api.location.type {TokenRange}
%define parse.error custom
%locations
%param {Parser *parser}
%expect 0

%initial-action { @$ = (TokenRange){parser->tokens.next, parser->tokens.next}; }

%union {
    const Token *token;
    unsigned qualifiers;
    Expr *expr;
    ExprList exprs;
    Association association;
    AssociationList associations;
    Designator designator;
    DesignatorList designators;
    WrittenInitializer *initializer;
    Type *type;
    TypeName *type_name;
    Modifier modifier;
    Specifiers *specifiers;
    Declarator *declarator;
    Derivation derivation;
    Parameters *parameters;
    Enumerators *enumerators;
    Declaration *declaration;
    struct { Type *record; Specifiers *specifiers; } members;
    FunctionHead head;
    struct { Declarator *declarator; Expr *width; } member;
    Stmt *stmt;
    OpenStmt *open;
    NestedFunction nested;
}

%token START_DECLARATION START_FUNCTION_HEAD START_BODY
%token START_EXPRESSION START_TYPE_NAME START_INITIALIZER START_VARIABLE
%token <token> IDENTIFIER TYPEDEF_NAME NUMBER CHARACTER STRING
%token <token> STORAGE_WORD TYPE_WORD BASIC_TYPE QUALIFIER STRUCT_OR_UNION TYPEOF
%token <token> '*' '/' '%' '+' '-' '&' '^' '|' ',' SHIFT RELATION EQUALITY AND OR
%token <token> COMPOUND_ASSIGN INCREMENT PREFIX_OPERATOR JUMP DIRECTIVE

/* The colon of `enum e : type {`, which a bit-field's and an association's could be taken for. */
%token ENUM_COLON

%token ARROW ELLIPSIS ATOMIC ENUM ALIGNAS ALIGNOF SIZEOF STATIC_ASSERT GENERIC
%token OFFSETOF VA_ARG TYPES_COMPATIBLE
%token IF ELSE SWITCH CASE DEFAULT WHILE DO FOR GOTO RETURN LOCAL_LABEL

/* Each of these stands for a keyword and all up to the end of its parentheses. */
%token ASM
%token <token> TYPED_BUILTIN

/* One of these is injected after each DIRECTIVE. */
%token STANDS_ALONE TAKES_STATEMENT

/* No rule has these. */
%token ATTRIBUTE NOISE STRAY

%type <token> name tag
%type <qualifiers> qualifiers array_qualifiers
%type <expr> primary postfix unary cast binary conditional assignment expression
%type <expr> optional_expression string enumerator_value
%type <exprs> arguments argument_list
%type <association> association
%type <associations> associations
%type <designator> designator
%type <designators> designators member_path designation
%type <initializer> initializer braced_initializer initializer_list initializer_item
%type <type> record record_members enumeration fixed_type
%type <type_name> type_name named_type
%type <specifiers> specifiers result_specifiers untyped typed integer_words
%type <modifier> modifier
%type <declarator> declarator direct_declarator whole_declarator labelled_declarator
%type <declarator> abstract direct_abstract optional_abstract
%type <derivation> suffix
%type <parameters> open_parameters parameter_list name_list
%type <enumerators> enumerators enumeration_head
%type <declaration> declaration init_declarators declared
%type <members> member_declarators
%type <member> member_declarator
%type <head> function_head old_style_declarators
%type <stmt> statement unlabelled label block block_item simple_statement
%type <stmt> declaration_statement for_init
%type <open> block_items open_block open_switch open_while open_do open_for open_directive
%type <nested> nested_head

%precedence UNTYPED
%precedence TYPEDEF_NAME
%precedence OPEN_PARAMETERS
%precedence THEN
%precedence ELSE

%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left RELATION
%left SHIFT
%left '+' '-'
%left '*' '/' '%'

%%

start
    : START_DECLARATION declaration             { parser->result.declaration = $2; }
    | START_DECLARATION static_assertion
    | START_FUNCTION_HEAD function_head old_style_declarations
        { parser->result.head = $2; }
    | START_BODY block                          { parser->result.body = $2; }
    | START_EXPRESSION expression               { parser->result.expr = $2; }
    | START_TYPE_NAME type_name                 { parser->result.type_name = $2; }
    | START_INITIALIZER initializer             { parser->result.initializer = $2; }
    | START_VARIABLE init_declarators           { parser->result.declaration = $2; }
    ;

name: IDENTIFIER | TYPEDEF_NAME ;

/* Expressions */

primary
    : IDENTIFIER            { $$ = check_name(CHECKER, SITE(@$), $1->text, $1[1].symbol == '('); }
    | NUMBER                { $$ = check_number(CHECKER, SITE(@$), $1->text); }
    | CHARACTER             { $$ = check_character(CHECKER, (Site){$1->at, $1->span}); }
    | string
    | '(' expression ')'    { $$ = check_parentheses(SITE(@$), $2); }
    | '(' block ')'         { $$ = check_statement_expression(SITE(@$), $2); }
    | GENERIC '(' assignment associations ')'
        { $$ = check_generic(CHECKER, SITE(@$), $3, $4); }
    | OFFSETOF '(' type_name ',' member_path ')'
        { $$ = check_offsetof(CHECKER, SITE(@$), $3->type, $5); }
    | VA_ARG '(' assignment ',' type_name ')'
        { $$ = check_va_arg(SITE(@$), $3, $5); }
    | TYPES_COMPATIBLE '(' type_name ',' type_name ')'
        { $$ = check_types_compatible(SITE(@$), $3->type, $5->type); }
    | TYPED_BUILTIN
        { $$ = check_name(CHECKER, SITE(@$), $1->text, true); }
    ;

string: string_pieces { $$ = action_string(CHECKER, @$); } ;
string_pieces: STRING | string_pieces STRING ;

associations
    : ',' association               { $$ = (AssociationList){0}; LIST_PUSH($$, $2); }
    | associations ',' association  { LIST_PUSH($$, $3); }
    ;

association
    : type_name ':' assignment      { $$ = (Association){$1->type, $3}; }
    | DEFAULT ':' assignment        { $$ = (Association){NULL, $3}; }
    ;

member_path
    : name
        { $$ = (DesignatorList){0}; LIST_PUSH($$, (Designator){$1->at, .member = $1->text}); }
    | member_path designator        { LIST_PUSH($$, $2); }
    ;

postfix
    : primary
    | postfix '[' expression ']'    { $$ = check_index(CHECKER, AT(@2, @$), $1, $3); }
    | postfix '[' optional_expression ':' optional_expression ']'
        { $$ = check_section(CHECKER, AT(@2, @$), $1, $3, $5, NULL); }
    | postfix '[' optional_expression ':' optional_expression ':' optional_expression ']'
        { $$ = check_section(CHECKER, AT(@2, @$), $1, $3, $5, $7); }
    | postfix '(' arguments ')'     { $$ = check_call(CHECKER, SITE(@$), $1, $3); }
    | postfix '.' name              { $$ = check_member(CHECKER, AT(@3, @$), $1, $3->text); }
    | postfix ARROW name            { $$ = check_arrow(CHECKER, AT(@3, @$), $1, $3->text); }
    | postfix INCREMENT             { $$ = check_increment(CHECKER, AT(@2, @$), $1, $2->value, true); }
    | '(' type_name ')' braced_initializer
        { $$ = check_compound_literal(CHECKER, SITE(@$), $2, $4); }
    ;

arguments
    : %empty                        { $$ = (ExprList){0}; }
    | argument_list
    ;

argument_list
    : assignment                    { $$ = (ExprList){0}; LIST_PUSH($$, $1); }
    | argument_list ',' assignment  { LIST_PUSH($$, $3); }
    ;

unary
    : postfix
    | INCREMENT unary               { $$ = check_increment(CHECKER, SITE(@$), $2, $1->value, false); }
    | PREFIX_OPERATOR cast          { $$ = check_unary(CHECKER, SITE(@$), $1->value, $2); }
    | '+' cast                      { $$ = check_unary(CHECKER, SITE(@$), UNARY_PLUS, $2); }
    | '-' cast                      { $$ = check_unary(CHECKER, SITE(@$), UNARY_NEGATE, $2); }
    | '&' cast                      { $$ = check_unary(CHECKER, SITE(@$), UNARY_ADDRESS, $2); }
    | '*' cast                      { $$ = check_unary(CHECKER, SITE(@$), UNARY_DEREFERENCE, $2); }
    | SIZEOF unary                  { $$ = check_sizeof_expression(CHECKER, SITE(@$), $2); }
    | SIZEOF '(' type_name ')'      { $$ = check_sizeof_type(CHECKER, SITE(@$), $3); }
    | ALIGNOF unary                 { $$ = check_alignof_expression(SITE(@$), $2); }
    | ALIGNOF '(' type_name ')'     { $$ = check_alignof_type(SITE(@$), $3->type); }
    | AND name
        { $$ = check_unsupported(SITE(@$), "the address of a label cannot be taken on the device"); }
    ;

cast
    : unary
    | '(' type_name ')' cast        { $$ = check_cast(CHECKER, SITE(@$), $2, $4); }
    ;

binary
    : cast
    | binary '*' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '/' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '%' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '+' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '-' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary SHIFT binary           { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary RELATION binary        { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary EQUALITY binary        { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '&' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '^' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary '|' binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary AND binary             { $$ = BINARY(@$, @2, $2, $1, $3); }
    | binary OR binary              { $$ = BINARY(@$, @2, $2, $1, $3); }
    ;

conditional
    : binary
    | binary '?' optional_expression ':' conditional
        { $$ = check_conditional(CHECKER, AT(@2, @$), $1, $3, $5); }
    ;

assignment
    : conditional
    | cast '=' assignment           { $$ = check_assignment(CHECKER, AT(@2, @$), $1, $3); }
    | cast COMPOUND_ASSIGN assignment
        { $$ = check_compound_assignment(CHECKER, AT(@2, @$), $2->value, $1, $3); }
    ;

expression
    : assignment
    | expression ',' assignment     { $$ = BINARY(@$, @2, $2, $1, $3); }
    ;

optional_expression
    : %empty                        { $$ = NULL; }
    | expression
    ;

/* Specifiers */

specifiers
    : untyped %prec UNTYPED         { $$ = action_specifiers(CHECKER, @$, $1); }
    | typed                         { $$ = action_specifiers(CHECKER, @$, $1); }
    ;

untyped
    : modifier                      { $$ = specifiers_add_modifier(CHECKER, NO_SPECIFIERS, $1); }
    | untyped modifier              { $$ = specifiers_add_modifier(CHECKER, $1, $2); }
    ;

typed
    : TYPEDEF_NAME
        { $$ = specifiers_add_type(NO_SPECIFIERS, check_typedef_name(CHECKER, $1->text)); }
    | untyped TYPEDEF_NAME
        { $$ = specifiers_add_type($1, check_typedef_name(CHECKER, $2->text)); }
    | named_type                    { $$ = specifiers_add_type(NO_SPECIFIERS, $1); }
    | untyped named_type            { $$ = specifiers_add_type($1, $2); }
    | typed named_type              { $$ = specifiers_add_type($1, $2); }
    | TYPE_WORD                     { $$ = specifiers_add_word(NO_SPECIFIERS, $1->value); }
    | untyped TYPE_WORD             { $$ = specifiers_add_word($1, $2->value); }
    | typed TYPE_WORD               { $$ = specifiers_add_word($1, $2->value); }
    | typed modifier                { $$ = specifiers_add_modifier(CHECKER, $1, $2); }
    ;

modifier
    : STORAGE_WORD                  { $$ = (Modifier){.word = $1->value, .is_word = true}; }
    | QUALIFIER                     { $$ = (Modifier){.qualifier = $1->value}; }
    | ALIGNAS '(' conditional ')'   { $$ = (Modifier){.alignment = $3}; }
    | ALIGNAS '(' type_name ')'
        { $$ = (Modifier){.alignment = check_alignof_type(SITE(@3), $3->type)}; }
    ;

named_type
    : BASIC_TYPE                    { $$ = NAMED(type_basic($1->value)); }
    | record                        { $$ = NAMED($1); }
    | enumeration                   { $$ = NAMED($1); }
    | TYPEOF '(' expression ')'     { $$ = check_typeof(NAMED($3->type), $1->value); }
    | TYPEOF '(' type_name ')'      { $$ = check_typeof($3, $1->value); }
    | ATOMIC '(' type_name ')'      { $$ = check_atomic_specifier($3); }
    ;

type_name: specifiers optional_abstract { $$ = check_type_name(CHECKER, $1, $2); } ;

tag
    : %empty                        { $$ = NULL; }
    | name
    ;

record
    : STRUCT_OR_UNION name
        { $$ = record_reference(CHECKER, SITE(@2), $1->value, $2->text, $2[1].symbol == ';'); }
    | record_members '}'            { $$ = action_record(CHECKER, @$, $1); }
    ;

record_members
    : STRUCT_OR_UNION tag '{'
        { $$ = record_begin(CHECKER, SITE(@$), $1->value, $2 ? $2->text : NULL); }
    | record_members ';'
    | record_members static_assertion
    | record_members specifiers ';' { record_add_member(CHECKER, $1, $2, NO_NAME(@2), NULL); }
    | member_declarators ';'        { $$ = $1.record; }
    ;

member_declarators
    : record_members specifiers member_declarator
        {
            $$.record = $1;
            $$.specifiers = $2;
            record_add_member(CHECKER, $1, $2, $3.declarator, $3.width);
        }
    | member_declarators ',' member_declarator
        { record_add_member(CHECKER, $1.record, $1.specifiers, $3.declarator, $3.width); }
    ;

member_declarator
    : whole_declarator              { $$.declarator = $1; $$.width = NULL; }
    | declarator ':' conditional    { $$.declarator = action_declarator(CHECKER, @$, $1); $$.width = $3; }
    | ':' conditional
        { $$.declarator = action_declarator(CHECKER, @$, NO_NAME(@1)); $$.width = $2; }
    ;

enumeration
    : ENUM name                     { $$ = enumeration_reference(CHECKER, $2->text); }
    | enumerators '}'               { $$ = action_enumeration(CHECKER, @$, $1); }
    | enumerators ',' '}'           { $$ = action_enumeration(CHECKER, @$, $1); }
    ;

enumeration_head
    : ENUM tag fixed_type '{'       { $$ = enumeration_begin(CHECKER, $2 ? $2->text : NULL, $3); }
    ;

fixed_type
    : %empty                        { $$ = NULL; }
    | ENUM_COLON TYPEDEF_NAME       { $$ = check_typedef_name(CHECKER, $2->text)->type; }
    | integer_words                 { $$ = check_specifiers(CHECKER, SITE(@$), $1)->type; }
    ;

integer_words
    : ENUM_COLON                    { $$ = NO_SPECIFIERS; }
    | integer_words TYPE_WORD       { $$ = specifiers_add_word($1, $2->value); }
    | integer_words BASIC_TYPE      { $$ = specifiers_add_type($1, NAMED(type_basic($2->value))); }
    ;

enumerators
    : enumeration_head name enumerator_value
        { $$ = enumeration_add(CHECKER, $1, SITE(@2), $2->text, $3); }
    | enumerators ',' name enumerator_value
        { $$ = enumeration_add(CHECKER, $1, SITE(@3), $3->text, $4); }
    ;

enumerator_value
    : %empty                        { $$ = NULL; }
    | '=' conditional               { $$ = $2; }
    ;

/* Declarators */

whole_declarator: declarator { $$ = action_declarator(CHECKER, @$, $1); } ;

labelled_declarator
    : whole_declarator
    | declarator ASM                { $$ = action_declarator(CHECKER, @$, action_asm_label(@2, $1)); }
    ;

declarator
    : direct_declarator
    | '*' qualifiers declarator
        { $$ = declarator_derive($3, (Derivation){TYPE_POINTER, .qualifiers = $2}); }
    ;

direct_declarator
    : name                          { $$ = declarator_new($1->text, (Site){$1->at, $1->span}); }
    | '(' declarator ')'            { $$ = action_declarator(CHECKER, @2, $2); }
    | direct_declarator suffix      { $$ = declarator_derive($1, $2); }
    | direct_declarator '(' name_list ')'
        {
            $$ = declarator_derive($1, (Derivation){TYPE_FUNCTION,
                                       .parameters = parameters_finish(CHECKER, $3, false)});
        }
    ;

optional_abstract
    : %empty                        { $$ = NO_NAME(@$); }
    | abstract                      { $$ = action_declarator(CHECKER, @$, $1); }
    ;

abstract
    : direct_abstract
    | '*' qualifiers
        { $$ = declarator_derive(NO_NAME(@$), (Derivation){TYPE_POINTER, .qualifiers = $2}); }
    | '*' qualifiers abstract
        { $$ = declarator_derive($3, (Derivation){TYPE_POINTER, .qualifiers = $2}); }
    ;

direct_abstract
    : '(' abstract ')'              { $$ = $2; }
    | suffix                        { $$ = declarator_derive(NO_NAME(@$), $1); }
    | direct_abstract suffix        { $$ = declarator_derive($1, $2); }
    ;

qualifiers
    : %empty                        { $$ = 0; }
    | qualifiers QUALIFIER          { $$ = $1 | $2->value; }
    ;

array_qualifiers
    : %empty                        { $$ = 0; }
    | array_qualifiers QUALIFIER    { $$ = $1 | $2->value; }
    | array_qualifiers STORAGE_WORD
    ;

suffix
    : '[' array_qualifiers ']'              { $$ = (Derivation){TYPE_ARRAY, .qualifiers = $2}; }
    | '[' array_qualifiers assignment ']'   { $$ = (Derivation){TYPE_ARRAY, $2, .length = $3}; }
    | '[' array_qualifiers '*' ']'
        { $$ = (Derivation){TYPE_ARRAY, $2, .is_unspecified_length = true}; }
    | '(' open_parameters ')'
        { $$ = (Derivation){TYPE_FUNCTION, .parameters = parameters_finish(CHECKER, $2, false)}; }
    | '(' open_parameters ELLIPSIS ')'
        { $$ = (Derivation){TYPE_FUNCTION, .parameters = parameters_finish(CHECKER, $2, true)}; }
    | '(' parameter_list ')'
        { $$ = (Derivation){TYPE_FUNCTION, .parameters = parameters_finish(CHECKER, $2, false)}; }
    | '(' parameter_list ',' ELLIPSIS ')'
        { $$ = (Derivation){TYPE_FUNCTION, .parameters = parameters_finish(CHECKER, $2, true)}; }
    ;

open_parameters: %empty %prec OPEN_PARAMETERS { $$ = parameters_begin(CHECKER); } ;

parameter_list
    : open_parameters specifiers whole_declarator       { $$ = parameters_add(CHECKER, $1, $2, $3); }
    | open_parameters specifiers optional_abstract      { $$ = parameters_add(CHECKER, $1, $2, $3); }
    | parameter_list ',' specifiers whole_declarator    { $$ = parameters_add(CHECKER, $1, $3, $4); }
    | parameter_list ',' specifiers optional_abstract   { $$ = parameters_add(CHECKER, $1, $3, $4); }
    ;

name_list
    : open_parameters IDENTIFIER    { $$ = parameters_add_name(CHECKER, $1, SITE(@2), $2->text); }
    | name_list ',' IDENTIFIER      { $$ = parameters_add_name(CHECKER, $1, SITE(@3), $3->text); }
    ;

/* Declarations */

declaration
    : specifiers ';'                { $$ = NEW(Declaration, .specifiers = $1); }
    | init_declarators ';'          { $$ = declaration_finish(CHECKER, $1); }
    ;

init_declarators
    : declared
    | declared '=' initializer      { $$ = declaration_initialize(CHECKER, $1, $3); }
    ;

declared
    : specifiers labelled_declarator
        { $$ = declaration_add(CHECKER, NEW(Declaration, .specifiers = $1), $2); }
    | init_declarators ',' labelled_declarator
        { $$ = declaration_add(CHECKER, $1, $3); }
    ;

static_assertion
    : STATIC_ASSERT '(' conditional ')' ';'             { check_static_assertion(CHECKER, $3, NULL); }
    | STATIC_ASSERT '(' conditional ',' string ')' ';'  { check_static_assertion(CHECKER, $3, $5); }
    ;

function_head
    : result_specifiers whole_declarator
        {
            $$.specifiers = $1;
            $$.declarator = $2;
            if (!action_begin_function(parser, @2, $2))
                YYABORT;
        }
    ;

result_specifiers
    : specifiers
    | %empty %prec UNTYPED          { $$ = check_specifiers(CHECKER, SITE(@$), NO_SPECIFIERS); }
    ;

old_style_declarations: %empty | old_style_declarations old_style_declarators ';' ;

old_style_declarators
    : specifiers whole_declarator
        { $$.specifiers = $1; parameters_redeclare(CHECKER, $1, $2); }
    | old_style_declarators ',' whole_declarator
        { parameters_redeclare(CHECKER, $1.specifiers, $3); }
    ;

initializer
    : assignment                    { $$ = action_initializer(@$, NULL, $1); }
    | braced_initializer
    ;

braced_initializer
    : '{' '}'                       { $$ = action_initializer(@$, NULL, NULL); }
    | '{' initializer_list '}'      { $$ = action_initializer(@$, $2, NULL); }
    | '{' initializer_list ',' '}'  { $$ = action_initializer(@$, $2, NULL); }
    ;

initializer_list
    : initializer_item              { $$ = action_initializer(@$, NULL, NULL); LIST_PUSH($$->items, $1); }
    | initializer_list ',' initializer_item { LIST_PUSH($$->items, $3); }
    ;

initializer_item
    : initializer
    | designation initializer       { $$ = $2; $$->designators = $1; }
    ;

designation
    : designators '='
    | name ':'
        { $$ = (DesignatorList){0}; LIST_PUSH($$, (Designator){$1->at, .member = $1->text}); }
    ;

designators
    : designator                    { $$ = (DesignatorList){0}; LIST_PUSH($$, $1); }
    | designators designator        { LIST_PUSH($$, $2); }
    ;

designator
    : '.' name                      { $$ = (Designator){$2->at, .member = $2->text}; }
    | '[' conditional ']'           { $$ = (Designator){$2->at, .first = $2}; }
    | '[' conditional ELLIPSIS conditional ']'
        { $$ = (Designator){$2->at, .first = $2, .last = $4}; }
    ;

/* Statements */

statement
    : unlabelled
    | label statement               { $$ = label_attach(SITE(@$), $1, $2); }
    ;

label
    : name ':'                      { $$ = check_label(CHECKER, SITE(@$), $1->text); }
    | CASE conditional ':'          { $$ = check_case(CHECKER, SITE(@$), $2, NULL); }
    | CASE conditional ELLIPSIS conditional ':'
        { $$ = check_case(CHECKER, SITE(@$), $2, $4); }
    | DEFAULT ':'                   { $$ = check_case(CHECKER, SITE(@$), NULL, NULL); }
    ;

unlabelled
    : simple_statement
    | block
    | IF '(' expression ')' statement %prec THEN
        { $$ = check_if(CHECKER, SITE(@$), $3, $5, NULL); }
    | IF '(' expression ')' statement ELSE statement
        { $$ = check_if(CHECKER, SITE(@$), $3, $5, $7); }
    | open_switch statement         { $$ = check_switch(CHECKER, SITE(@$), $1, $2); }
    | WHILE '(' expression ')' open_while statement
        { $$ = check_loop(CHECKER, SITE(@$), $5, NULL, $3, NULL, $6); }
    | open_do statement WHILE '(' expression ')' ';'
        { $$ = check_loop(CHECKER, SITE(@$), $1, NULL, $5, NULL, $2); }
    | open_for for_init optional_expression ';' optional_expression ')' statement
        { $$ = check_loop(CHECKER, SITE(@$), $1, $2, $3, $5, $7); RECLASSIFY_LOOKAHEAD(); }
    | open_directive STANDS_ALONE               { $$ = action_directive(CHECKER, @$, $1, NULL); }
    | open_directive TAKES_STATEMENT statement  { $$ = action_directive(CHECKER, @$, $1, $3); }
    | JUMP ';'                      { $$ = check_jump(CHECKER, SITE(@$), $1->value); }
    | GOTO name ';'                 { $$ = check_goto(CHECKER, SITE(@$), $2->text); }
    | RETURN optional_expression ';' { $$ = check_return(CHECKER, SITE(@$), $2); }
    | GOTO '*' expression ';'
        { $$ = invalid_stmt(SITE(@$), "a computed goto is not supported on the device"); }
    | ASM ';'
        { $$ = invalid_stmt(SITE(@$), "inline assembly cannot run on the device"); }
    ;

open_switch:    SWITCH '(' expression ')'   { $$ = switch_open(CHECKER, $3); } ;
open_while:     %empty                      { $$ = statement_open(CHECKER, STMT_WHILE); } ;
open_do:        DO                          { $$ = statement_open(CHECKER, STMT_DO); } ;
open_for:       FOR '('                     { $$ = statement_open(CHECKER, STMT_FOR); } ;
open_block:     '{'                         { $$ = statement_open(CHECKER, STMT_BLOCK); } ;
open_directive: DIRECTIVE                   { $$ = action_open_directive(parser, $1); } ;

simple_statement: optional_expression ';' { $$ = check_expression_statement(SITE(@$), $1); } ;

declaration_statement: declaration { $$ = check_declaration_statement(SITE(@$), $1->decls); } ;

for_init: simple_statement | declaration_statement ;

block: block_items '}' { $$ = statement_close(CHECKER, SITE(@$), $1); } ;

block_items
    : open_block
    | block_items block_item        { $$ = block_add($1, $2); }
    | block_items error
        {
            @$.last = recovery_skip_item(parser, $1, @1.last + 1, @1.first);
            if (!@$.last)
                YYABORT;
            yyclearin;
            yyerrok;
        }
    ;

/* Since C23 a label may come before a declaration or the closing brace. */
block_item
    : unlabelled
    | label
    | declaration_statement
    | static_assertion              { $$ = NULL; }
    | LOCAL_LABEL local_labels ';'  { $$ = NULL; }
    | nested_head block             { $$ = action_nested_function(CHECKER, @$, $1, $2); }
    ;

nested_head
    : specifiers whole_declarator
        {
            if (!action_open_nested_function(parser, @$, (FunctionHead){$1, $2}, &$$))
                YYERROR;
        }
    ;

local_labels
    : name                          { declare_local_label(CHECKER, $1->text); }
    | local_labels ',' name         { declare_local_label(CHECKER, $3->text); }
    ;

%%

static bool is_expected(int symbol, const void *context)
{
    yysymbol_kind_t expected[YYNTOKENS];
    for (int i = yypcontext_expected_tokens(context, expected, YYNTOKENS); i-- > 0;) {
        if (expected[i] == YYTRANSLATE(symbol))
            return true;
    }
    return false;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    syntax_error_report(parser, yypcontext_location(context)->first,
                        syntax_error_choose(is_expected, context));
    return 0;
}

/* With custom syntax errors, bison calls this only when its stack is full. */
static void yyerror(const TokenRange *range, Parser *parser, const char *message)
{
    (void)message;
    parser->error_token = range->first;
    parser->error.at = range->first->at;
    parser->error.message =
        check_problem(CHECKER, range->first->at, "statements or operators are nested too deeply");
}
