// A directive that breaks off, or holds nothing where something must be, gets one error.
// clang-format off: each expected message must stay on its line.
void run(int n, int *a)
{
#pragma omp target update to(                          // error: never closed
#pragma omp target update to()                         // error: expected
#pragma omp target update to(n,)                       // error: expected
#pragma omp target update to(: n)                      // error: expected a modifier
#pragma omp target update to(n) 5                      // error: expected a clause
#pragma omp target update to(mapper(): n)              // error: expected a mapper's name
#pragma omp target update to(iterator(i): a[i])        // error: expected '='
#pragma omp target update to(iterator(i = 0): a[i])    // error: expected ':'
#pragma omp target update to(([n])n)                   // error: only a pointer can be shaped
#pragma omp target update to((([n])a)[0:1][2])         // error: no dimension left
#pragma omp target update to(omp_all_memory)           // error: must be a variable
#pragma omp target update to(n) if (a[0:1])            // error: only be the end of a list item
#pragma omp target parallel reduction(n)               // error: needs an operator and a colon
    n++;
#pragma omp metadirective when(user = {condition(n)})  // error: needs a ':'
#pragma omp metadirective when(user = : barrier)       // error: expected '{'
#pragma omp metadirective otherwise(metadirective otherwise(barrier)) // error: cannot choose another
    ;
#pragma omp begin metadirective otherwise(parallel)    // error: put several in braces
    n++;
    n++;
#pragma omp end metadirective
}
