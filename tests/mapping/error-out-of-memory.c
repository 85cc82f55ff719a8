// exit: 1
// stderr: error-out-of-memory.c:8: error: device
// stderr: is out of memory
// stderr: needs 1.1 PB
int main(void)
{
    char *huge = (char *)((unsigned long)1 << 56);
#pragma omp target enter data map(alloc : huge[ : 1L << 50])
    return 0;
}
