/* Copies of a structure, whole or in part, leave its attached pointers alone on both sides. */
#include "case.h"

enum { ROWS = 3000 };

typedef struct {
    int length;
    int *values;
} Row;

int main(void)
{
    Row *rows = malloc(ROWS * sizeof *rows);
    int *values = malloc(2 * ROWS * sizeof *values);
    for (int i = 0; i < ROWS; i++) {
        rows[i] = (Row){0, values + 2 * i};
        rows[i].values[0] = i;
    }
#pragma omp target enter data map(to : rows[ : ROWS])
    for (int i = 0; i < ROWS; i++) {
#pragma omp target enter data map(to : rows[i].values[ : 1])
        rows[i].length = 1;
    }
#pragma omp target update to(rows[ : ROWS])
    char *bytes = (char *)rows;
#pragma omp target update to(bytes[11 : 15])

    long sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < ROWS; i++)
        sum += rows[i].values[0] * rows[i].length++;
    CHECK(sum == (long)ROWS * (ROWS - 1) / 2);

#pragma omp target update from(bytes[11 : 15])
    for (int i = 0; i < ROWS; i++) {
#pragma omp target exit data map(release : rows[i].values[ : 1])
    }
#pragma omp target exit data map(from : rows[ : ROWS])
    for (int i = 0; i < ROWS; i++)
        CHECK(rows[i].length == 2 && rows[i].values == values + 2 * i);
    free(values);
    free(rows);
    return finish();
}
