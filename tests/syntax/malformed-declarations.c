/* Declarations that are far from C give errors where the device uses them, and no crash. */
extern void nothing;

int stray(void) 7() // error: cannot read the declaration of 'stray': unexpected '7'
{
    return 1;
}

void run(int x)
{
#pragma omp target map(x)
    x = nothing + 1; // error: '+' cannot be applied to 'void' and 'int'
}

#pragma omp declare target enter(stray)
