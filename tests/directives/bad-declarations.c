// Faults in the declarative directives.
int table[4];
void work(void);
int other(int);

#pragma omp declare target link(work) // error: can only be in 'enter'
#pragma omp declare target(table)
#pragma omp declare target link(table)                       // error: another kind of 'declare
#pragma omp end declare target                               // error: has no 'declare target' to
#pragma omp declare mapper(int v) map(v)                     // error: for a struct or a union
#pragma omp requires unified_adress                          // error: mean 'unified_address'?
#pragma omp target update to(table)                          // error: must be inside a function
#pragma omp declare variant(other) match(devise = {kind(x)}) // error: did you mean 'device'?
#pragma omp declare variant(other) match(device = {kind(x)}) // error: must have the type of 'work'
void work(void);
#pragma omp begin declare target // error: has no 'end declare target'
