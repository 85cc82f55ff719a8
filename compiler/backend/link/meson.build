executable(
  'ompicc-link',
  'main.c',
  dependencies: compiler_dep,
  install: true,
  install_dir: helper_dir,
)
