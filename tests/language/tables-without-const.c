// A table of strings that is only read has device addresses, although it is not itself const.
#include "case.h"

static const char *names[] = {"iron", "tin"};
static const char *changed[] = {"gold", "lead"};

static char initial(const char *const *table, int index)
{
    return table[index][0];
}

int main(void)
{
    static struct {
        const char *symbol;
        int number;
    } elements[] = {{"Fe", 26}, {"Sn", 50}};
    char letters[2];
    int number = 0, is_null = 0;
    changed[1] = NULL;
#pragma omp target map(from : letters, number, is_null)
    {
        letters[0] = names[1][2];
        letters[1] = elements[1].symbol[0];
        number = elements[0].number;
        is_null = !changed[1];
    }
    CHECK(letters[0] == 'n' && letters[1] == 'S' && number == 26 && is_null);
#pragma omp target map(from : letters) firstprivate(names)
    letters[0] = initial(names, 1);
    CHECK(letters[0] == 't' && names[0][0] == 'i');
    return finish();
}
