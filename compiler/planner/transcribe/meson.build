compiler_sources += files(
  'companion.c',
  'construct.c',
  'edits.c',
  'host_directive.c',
  'host_line.c',
  'host_version.c',
  'items.c',
  'layouts.c',
  'symbols.c',
  'transcribe.c',
  'transform.c',
  'waits.c',
)
