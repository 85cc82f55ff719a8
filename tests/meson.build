# Only the unit tests are built. tests/run finds them, and all the others.
cmocka = dependency('cmocka', required: false)
if cmocka.found() and fs.exists('unit/meson.build')
  subdir('unit')
endif
