/* Typos, habits from other languages, and text pasted from a paper get their cause named. */
// clang-format off: each expected message must stay on its line.
#include <math.h>

#define ROWS 10;
#define AT(i) ((i) * stride) // note: the macro 'AT' is defined here

void step(int n, double *a, double dt)
{
    doubel sum = 0; // error: cannot read the declaration of 'sum': 'doubel' is not declared; did you mean 'double'?
#pragma omp target map(a[0:n], sum)
    {
        a[1] = Dt;      // error: 'Dt' is not declared; did you mean 'dt'?
        a[2] = Dt * Dt;
        a[3] = M_Pi;    // error: did you mean 'M_PI'?
        a[4] = DBL_MAX; // error: 'DBL_MAX' is not declared; include <float.h>
        a[5] = dt ** 2; // error: if a power is meant, call pow
        a[6] = dt ^ 2;  // error: if a power is meant, call pow
        a[7] = dt % 2;  // error: for a remainder, call fmod
        a[8] = 1.5d0;   // error: an exponent starts with 'e'
        a[9] = n − 1;   // error: the character U+2212 is not part of C; type '-' in its place
        a[AT(1)] = 0;   // error: 'stride' is not declared
        If (n) {        // error: 'If' is not declared; did you mean 'if'?
        }
    }
#pragma omp target map(a[0, n]) // error: an array section has no comma
    ;
#pragma omp target map(a(1:n)) // error: an array section has square brackets
    ;
#pragma omp target map(a[0:ROWS]) // error: expected ']' before ';'
    ;
#pragma omp TARGET // error: did you mean 'target'?
    ;
#pragma omp target parallel reduce(+ : dt) // error: did you mean 'reduction'?
    ;
#pragma omp target
    map(to : dt) // error: if it is a clause, end the line of the directive with a backslash
    ;
    int count = 0 // error: expected ';' before '#pragma omp'
#pragma omp target
    ;
}

void scale(doubel *a) // error: 'doubel' is not declared; did you mean 'double'?
{
#pragma omp target
    ;
}
