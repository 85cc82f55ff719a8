program main
  use iso_c_binding
  implicit none
  interface
    integer(c_long) function total(scale) bind(c)
      import
      integer(c_int), value :: scale
    end function
  end interface
  print '(i0)', total(1)
end program
