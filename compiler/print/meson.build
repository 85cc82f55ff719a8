compiler_sources += files(
  'checked.c',
  'constant.c',
  'cpu.c',
  'expr.c',
  'function.c',
  'gpu.c',
  'layer.c',
  'lines.c',
  'names.c',
  'reserved.c',
  'stmt.c',
  'type.c',
)
