/* For fresh.c. */
SECTIONS
{
    .compiler_state : {
        compiler_state = .;
        *libcompiler.a*(.bss .bss.*)
        compiler_state_end = .;
    }
}
INSERT BEFORE .bss;
