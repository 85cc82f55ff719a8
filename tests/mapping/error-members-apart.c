/* Members of a structure that is partly present: a warning, and an error once they must be joined. */
// exit: 1
// stderr: error-members-apart.c:14: warning: 's.y' is mapped apart from 's.x' of the same structure
// stderr: error-members-apart.c:16: error: 's.x' together with 's.y' (32 bytes) overlaps 's.x'
// stderr: error-members-apart.c:13: note: 's.x' (16 bytes) was mapped here
// clang-format off
int main(void)
{
    struct {
        int x[4], y[4];
    } s = {{0}, {0}};

#pragma omp target enter data map(to : s.x)
#pragma omp target map(s.y)
    s.y[0] = 1;
#pragma omp target map(s.x, s.y)
    s.y[0] = s.x[0];
    return 0;
}
