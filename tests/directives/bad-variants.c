// What `append_args` and a variant's condition cannot be.
// clang-format off
int size;
int same(int size);
int longer(int size, void *object);

#pragma omp declare variant(longer) match(device = {kind(any)}) append_args(interop(target)) // error: needs 'construct = {dispatch}'
int undispatched(int);
#pragma omp declare variant(same) match(construct = {dispatch}) append_args(interop(target)) // error: with an omp_interop_t for each
int too_short(int);
#pragma omp declare variant(longer) match(construct = {dispatch}) append_args(interop(queue)) // error: expected 'target' or 'targetsync'
int unknown_type(int);
#pragma omp declare variant(same) match(user = {condition(size > 8)}) // error: cannot use the parameter 'size'
int hiding(int size);
