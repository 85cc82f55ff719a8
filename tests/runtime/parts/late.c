/* Uses the device in an exit handler that runs after those of the vendor's library. */
#include <stdio.h>
#include <stdlib.h>

static int kept[100], dropped[100];

static void late(void)
{
#pragma omp target exit data map(delete : dropped)
    puts("released");
#pragma omp target exit data map(from : kept)
    printf("%d\n", kept[3]);
}

int main(void)
{
    atexit(late);
#pragma omp target enter data map(to : kept, dropped)
#pragma omp target
    kept[3] = 42;
    return 0;
}
