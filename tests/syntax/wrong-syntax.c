/* After a syntax error the parser goes on with the next statement. */
typedef double real;

void fill(int *a, int n)
{
#pragma omp target map(a[ : n])
    {
        a[0] = ;    // error: expected an expression before ';'
        raal x = 1; // error: 'raal' is not declared; did you mean 'real'?
        a[1] = x;
        a[2] = (n;  // error: expected ')' before ';'
        a[3] = n @; // error: unexpected '@'
        a[4] = 1    // error: expected ';' before '}'
    }
#pragma omp target map(a[ : n + ]) // error: expected an expression before ']'
    a[0] = 1;
}
