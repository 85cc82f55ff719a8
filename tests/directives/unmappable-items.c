// A list item must be one run of bytes whose size is known.
// clang-format off: each expected message must stay on its line.
struct flags {
    unsigned ready : 1;
    double weight;
};

void run(int n, double *p, double **rows, struct flags f, struct hidden *handle)
{
    double grid[4][6];
    struct flags many[3];
#pragma omp target enter data map(to : p[2:])            // error: 'p[2:]' needs a length
#pragma omp target parallel reduction(+ : rows[0:n][0:n]) // error: its rows are separate pointers
    n++;
#pragma omp target enter data map(to : grid[0:2][0:3])   // error: a part of each of several rows
#pragma omp target enter data map(to : grid[2:3])        // error: outside its array of 4 elements
#pragma omp target enter data map(to : p[0:n:2])         // error: takes a stride
#pragma omp target enter data map(to : p[0:-1])          // error: negative length
#pragma omp target enter data map(to : f.ready)          // error: the bit-field 'f.ready'
#pragma omp target enter data map(to : handle[0:1])      // error: incomplete type
#pragma omp target enter data map(to : n + 1)            // error: expected a variable or an array
#pragma omp target enter data map(to : many[0:2].weight) // error: only be the end of a list item
#pragma omp target enter data map(to : grid[1][0:3], grid[2:1][1:2], rows[1][0:n])
}
