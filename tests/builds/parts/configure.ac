AC_INIT([total], [1])
AC_PROG_CC
AC_OPENMP
AC_CHECK_FUNC([omp_get_num_devices], [], [AC_MSG_ERROR([no OpenMP])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
