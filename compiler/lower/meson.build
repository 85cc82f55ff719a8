compiler_sources += files(
  'arithmetic.c',
  'assignment.c',
  'atomic.c',
  'bit_field.c',
  'call.c',
  'complex.c',
  'conditional.c',
  'expr.c',
  'failure.c',
  'initializer.c',
  'intrinsic.c',
  'intrinsic_atomic.c',
  'library.c',
  'locals.c',
  'loop.c',
  'lvalue.c',
  'objects.c',
  'provided.c',
  'static_data.c',
  'stmt.c',
  'symbol.c',
  'team_static.c',
  'temporary.c',
  'type.c',
  'unit.c',
  'variadic.c',
  'variant.c',
  'wide_integer.c',
)

if fs.exists('openmp/meson.build')
  subdir('openmp')
endif
