lexer = custom_target(
  input: 'lexer.l',
  output: 'lexer.c',
  command: [find_program('flex'), '--outfile=@OUTPUT@', '@INPUT@'],
)

grammar = custom_target(
  input: 'grammar.y',
  output: ['grammar.c', 'grammar.h'],
  command: [
    find_program('bison'),
    '-Wall',
    '--output=@OUTPUT0@',
    '--defines=@OUTPUT1@',
    '@INPUT@',
  ],
)

compiler_sources += [lexer, grammar]
compiler_sources += files(
  'action.c',
  'attribute.c',
  'brackets.c',
  'column.c',
  'keyword.c',
  'macro.c',
  'packing.c',
  'parse.c',
  'parser.c',
  'pragma.c',
  'recovery.c',
  'source.c',
  'syntax_error.c',
  'token.c',
)
