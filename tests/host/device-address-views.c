// Under use_device_addr a variable keeps its type and size, and has the device's address.
#include "case.h"

struct pair {
    int counter, a;
};

int main(void)
{
    int device = omp_get_default_device(), a[10] = {0}, counter = 3, *tail = a;
    struct pair pair = {1, 2};
    void *addresses[4];
#pragma omp target data map(a[4 : 6], counter, pair)
    {
#pragma omp target data use_device_addr(a[4 : 6], counter, pair)
        {
#pragma omp task if (0) default(none) shared(addresses, a, counter, pair)
            addresses[0] = &a[4], addresses[1] = &(counter), addresses[2] = &pair.a;
            CHECK(sizeof a == 10 * sizeof(int));
#pragma omp target teams distribute parallel for has_device_addr(a[4 : 6], counter)                \
    reduction(+ : counter)
            for (int i = 4; i < 10; i++)
                counter += a[i] = i;
        }
#pragma omp target data use_device_addr(tail[6 : 2])
        addresses[3] = tail + 4;
        CHECK(addresses[0] == omp_get_mapped_ptr(&a[4], device) && addresses[3] == addresses[0]);
        CHECK(addresses[1] == omp_get_mapped_ptr(&counter, device));
        CHECK(addresses[2] == omp_get_mapped_ptr(&pair.a, device));
    }
    CHECK(a[9] == 9 && counter == 3 + 39 && tail == a);
    return finish();
}
