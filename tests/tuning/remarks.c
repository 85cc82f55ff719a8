// -Rpass=ompicc says which form each region got, and what held it back.
// flags: -Rpass=ompicc
#include "case.h"

int main(void)
{
    int a[100];
#pragma omp target parallel for // remark: a flat loop over the whole device
    for (int i = 0; i < 100; i++)
        a[i] = i;
#pragma omp target teams distribute parallel for // remark: it asks for team or thread numbers
    for (int i = 0; i < 100; i++)
        a[i] += omp_get_thread_num() < 0;
#pragma omp target // remark: one thread, because it shares no loop
    a[0] = a[99];
    CHECK(a[0] == 99);
    return finish();
}
