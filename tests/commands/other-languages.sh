#!/bin/bash
# Fortran, assembly and C++ go to the host compiler if they have no target construct.
needs g++ gfortran
printf '#if 0\n#pragma omp target\n#endif\nint one() { return 1; }\n' >plain.cpp
printf 'subroutine two\n! target\nend\n' >plain2.f90
printf '#define NAME three\n.globl NAME\n.data\nNAME: .long 3\n' >plain3.S
same "$(ompicc -Werror -c plain.cpp plain2.f90 plain3.S 2>&1)" ''
contains "$(nm plain.o plain2.o plain3.o | tr -d '\n')" '_Z3onev'
contains "$(nm plain3.o)" three

printf 'void f()\n{\n#pragma omp target\n;\n}\n' >region.ii
fails_with 'region.ii:3:1: error: ompicc cannot offload from preprocessed C++' ompicc -c region.ii
printf 'subroutine f\n  !%sOMP TARGET\n  !%somp end target\nend\n' $ $ >region.f90
fails_with 'region.f90:2:1: error: ompicc offloads C and C++ only' ompicc -c region.f90
[[ ! -e region.o ]]

# What the preprocessor leaves out does not count.
printf 'subroutine g\n#ifdef GPU\n!%somp target\n!%somp end target\n#endif\nend\n' $ $ >choice.F90
ompicc -c choice.F90
fails_with 'choice.F90:3:1: error: ompicc offloads C and C++ only' ompicc -DGPU -c choice.F90

# Nor does it matter where the directive is continued, or that it stands in an included file.
omp=\$omp
printf '%s\n' 'subroutine h' "!$omp & ! next" "  !$omp& tar&" "!$omp&get" end >free.f90
fails_with 'free.f90:2:1: error: ompicc offloads C and C++ only' ompicc -c free.f90
printf '%s\r\n' '      subroutine h' "c$omp" "c$omp+ target teams" '      end' >fixed.f
fails_with 'fixed.f:2:1: error: ompicc offloads C and C++ only' ompicc -c fixed.f
printf '%s\n' 'subroutine h' "!$omp declare &" "!$omp target" end >declared.f90
ompicc -c declared.f90
mkdir far
printf '%s\n' 'subroutine h' '  INCLUDE "near.inc"' end >including.f90
echo "include 'far.inc'" >near.inc
printf '%s\n' "include 'near.inc'" "!$omp target" "!$omp end target" >far/far.inc
fails_with 'far/far.inc:2:1: error: ompicc offloads C and C++ only' ompicc -I far -c including.f90
