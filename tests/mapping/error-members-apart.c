/* A structure that is too large to keep room for cannot gain members. */
// exit: 1
// stderr: error-members-apart.c:14: error: there is no room for 's.y' beside 's.x'
// stderr: error-members-apart.c:13: note: 's.x' (16 bytes) was mapped here
// clang-format off
static struct {
    int x[4], y[4];
    char rest[100 << 20];
} s;

int main(void)
{
#pragma omp target enter data map(to : s.x)
#pragma omp target map(s.y)
    s.y[0] = 1;
    return 0;
}
