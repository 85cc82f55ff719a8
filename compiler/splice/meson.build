compiler_sources += files(
  'construct.c',
  'image.c',
  'items.c',
  'layout.c',
  'markers.c',
  'splice.c',
  'summary.c',
  'writer.c',
)

pasted_headers = meson.project_source_root() / 'runtime' / 'include' / 'ompicc'
compiler_sources += custom_target(
  'runtime_declarations',
  input: [
    pasted_headers / 'calls.h',
    pasted_headers / 'tasks.h',
    pasted_headers / 'image.h',
    pasted_headers / 'summary.h',
  ],
  output: 'runtime_declarations.c',
  command: [find_program('embed_headers.py'), '@OUTPUT@', '@INPUT@'],
)
