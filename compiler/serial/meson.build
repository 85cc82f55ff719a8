compiler_sources += files(
  'serial.c',
)
