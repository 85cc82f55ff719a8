/* An implicit map uses the part that is present, and members keep their places and alignment. */
#include "case.h"

#include <stdint.h>

int main(void)
{
    int array[100] = {0};
#pragma omp target data map(tofrom : array[20 : 10])
#pragma omp target
    array[25] = 7;
    CHECK(array[25] == 7);

    struct {
        char skipped[3], first;
        int between;
        _Alignas(64) double last;
    } record = {"ab", 1, 2, 3};
    int misalignment = -1;
#pragma omp target map(tofrom : record.first, record.last) map(from : misalignment)
    {
        misalignment = (int)((uintptr_t)&record.last % 64);
        record.last += record.first++;
    }
    CHECK(misalignment == 0 && record.first == 2 && record.between == 2 && record.last == 4);

    /* The block is new for both clauses, so `to` copies. */
    int twice = 5, result = 0;
#pragma omp target enter data map(to : twice)
#pragma omp target map(alloc : twice) map(from : result)
    result = twice;
#pragma omp target exit data map(release : twice)
    CHECK(result == 5 && !omp_target_is_present(&twice, omp_get_default_device()));
    return finish();
}
