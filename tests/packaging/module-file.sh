#!/bin/bash
# `module load ompicc` puts this installation on the path.
modules=/usr/lib/$(uname -m)-linux-gnu/modulecmd.tcl
[[ -e $modules ]] || skip 'Environment Modules is not installed'
PATH=/usr/bin:/bin
eval "$(MODULEPATH=$PREFIX/share/modulefiles "$modules" bash load ompicc)"
prints "$PREFIX/bin/ompicc" command -v ompicc
