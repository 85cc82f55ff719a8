cmocka = dependency('cmocka', required: false)
summary('unit tests', cmocka.found() ? 'built' : 'left out: install libcmocka-dev', section: 'Tests')
if not cmocka.found()
  subdir_done()
endif

# Each test is NAME.c, with the runtime's files that it exercises.
runtime_unit_tests = {
  'pool': ['device/pool.c', 'base/report.c', 'base/support.c', 'base/tree.c'],
  'tree': ['base/tree.c'],
}

foreach name, parts : runtime_unit_tests
  program = executable(
    name,
    name + '.c',
    objects: runtime_library.extract_objects(parts),
    include_directories: [runtime_include, include_directories('../../runtime')],
    dependencies: [cmocka, dependency('threads')],
    build_by_default: false,
  )
  test(name, program, suite: 'unit')
endforeach

soft_double_test = executable(
  'soft_double',
  'soft_double.c',
  files(
    '../../devlibs/portable/soft_arithmetic.c',
    '../../devlibs/portable/soft_exact.c',
    '../../devlibs/portable/soft_exponential.c',
    '../../devlibs/portable/soft_trigonometric.c',
  ),
  c_args: '-ffp-contract=off',
  dependencies: [cmocka, cc.find_library('m')],
  build_by_default: false,
)
test('soft_double', soft_double_test, suite: 'unit')

cpu_module_test = executable(
  'cpu_module',
  'cpu_module.c',
  module_sources['cpu'],
  include_directories: module_include,
  link_with: module_common,
  dependencies: [cmocka, module_dependencies],
  build_by_default: false,
)
test('cpu_module', cpu_module_test, suite: 'unit')

cgroup_test = executable(
  'cgroup',
  'cgroup.c',
  include_directories: module_include,
  link_with: module_common,
  dependencies: cmocka,
  build_by_default: false,
)
test('cgroup', cgroup_test, suite: 'unit')

foreach name : ['dependence', 'library', 'polynomial', 'serial']
  program = executable(
    name,
    name + '.c',
    dependencies: [cmocka, compiler_dep],
    build_by_default: false,
  )
  test(name, program, suite: 'unit')
endforeach
