/* One run reports every fault in device code, each once. */
// clang-format off: each expected message must stay on its line.
struct particle {
    double velocity;
    int flag : 1;
};
struct hidden;
int scale(int, int);

void step(struct particle *p, struct hidden *h, const int count, double total)
{
#pragma omp target
    {
        p->velocty = 1;     // error: 'struct particle' has no member 'velocty'; did you mean 'velocity'?
        p.velocity = 1;     // error: is a pointer; did you mean '->velocity'?
        totl += 2 * count;  // error: 'totl' is not declared; did you mean 'total'?
        count++;            // error: cannot assign to 'count', which is const
        total = total % 2;  // error: '%' cannot be applied to 'double' and 'int'
        total = *p;         // error: cannot assign 'struct particle' where 'double' is expected
        scale(1);           // error: 'scale' takes 2 arguments, not 1
        total[0] = 1;       // error: 'total' is neither an array nor a pointer
        p[total].flag = 0;  // error: a subscript must be an integer, not 'double'
        h++;                // error: pointer to the incomplete type 'struct hidden'
        int *q = &p->flag;  // error: the bit-field 'p->flag' has no address
        int a[2] = {[2] = 1}; // error: the index is outside 'int[2]'
        if (*p)             // error: a condition cannot have type 'struct particle'
            total = 09;     // error: '09' is not a number
        switch (count) {
        case total:;        // error: a case must be an integer constant
        }
        _Static_assert(sizeof *p == 1, "small"); // error: the static assertion failed: "small"
    }
}
