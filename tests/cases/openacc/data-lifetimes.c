// Data moves only on update or when both reference counts are zero; no_create allocates nothing.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { N = 400 };
static double field[N], spare[N];

static void add(double amount)
{
#pragma acc parallel loop default(present)
    for (int i = 0; i < N; i++)
        field[i] += amount;
}

int main(void)
{
    int apart = separate_memory(), use_spare = opaque(0);

#pragma acc enter data copyin(field)
#pragma acc enter data create(field[10 : 20])
    add(1);
#pragma acc exit data copyout(field)
    CHECK(acc_is_present(field, sizeof field) && field[0] == (apart ? 0 : 1));
#pragma acc exit data copyout(field)
    CHECK(field[0] == 1 && field[N - 1] == 1);
    CHECK(!apart || !acc_is_present(field, sizeof field));

#pragma acc data copy(field)
    {
#pragma acc enter data copyin(field)
#pragma acc enter data copyin(field)
        add(2);
#pragma acc exit data copyout(field) finalize
        CHECK(acc_is_present(field, sizeof field) && field[0] == (apart ? 1 : 3));
#pragma acc update self(field[100 : 50])
        CHECK(field[100] == 3 && field[149] == 3);
        CHECK(!apart || (field[99] == 1 && field[150] == 1));
        field[120] = 50;
#pragma acc update device(field[120 : 1])
#pragma acc data no_create(field, spare)
        {
            CHECK(!apart || !acc_is_present(spare, sizeof spare));
#pragma acc parallel loop no_create(field, spare)
            for (int i = 0; i < N; i++)
                field[i] += use_spare ? spare[i] : 4;
        }
    }
    CHECK(field[0] == 7 && field[120] == 54);
    CHECK(!apart || !acc_is_present(field, sizeof field));

#pragma acc data copy(field)
    {
#pragma acc enter data create(field)
#pragma acc parallel loop present(field)
        for (int i = 0; i < N; i++)
            field[i] = i;
    }
    CHECK(acc_is_present(field, sizeof field) && field[9] == (apart ? 7 : 9));
#pragma acc exit data delete (field)
    CHECK(!apart || (!acc_is_present(field, sizeof field) && field[9] == 7));
    return finish();
}
