// More captures than a kernel can take as parameters.
#include "case.h"

#define TEN(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7) X(p##8) X(p##9)
#define FIFTY(X, p) TEN(X, p##0) TEN(X, p##1) TEN(X, p##2) TEN(X, p##3) TEN(X, p##4)
#define ALL(X) FIFTY(X, 1) FIFTY(X, 2) FIFTY(X, 3)

#define DECLARE(n) float v##n = opaque(n);
#define ADD(n) +v##n

int main(void)
{
    ALL(DECLARE)
    float sums[4];
#pragma omp target teams distribute parallel for map(from : sums)
    for (int i = 0; i < 4; i++)
        sums[i] = i ALL(ADD);
    for (int i = 0; i < 4; i++)
        CHECK(sums[i] == i ALL(ADD));
    return finish();
}
