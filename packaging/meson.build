# What an installation has besides the programs. None of it holds the prefix.
install_data('modulefile', rename: meson.project_version(), install_dir: 'share/modulefiles/ompicc')

foreach command : ['ompicc', 'ompiconf']
  install_man(command + '.1')
  install_data('completion.bash', rename: command, install_dir: 'share/bash-completion/completions')
endforeach
install_symlink('ompicxx.1', pointing_to: 'ompicc.1', install_dir: get_option('mandir') / 'man1')
install_symlink('ompicxx', pointing_to: 'ompicc', install_dir: 'share/bash-completion/completions')
