// Loops over gangs, workers and vector lanes, collapsed, tiled or cached, run each iteration once.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { NZ = 9, NY = 21, NX = 70 };
static double block[NZ][NY][NX], plane[NY][NX], turned[NX][NY], blurred[NX][NY];

int main(void)
{
    int nz = opaque(NZ), ny = opaque(NY), nx = opaque(NX);
    double weights[3] = {1, 2, 4}, layer = -1, column[NZ];

#pragma acc parallel loop gang num_gangs(4) num_workers(2) vector_length(32) private(layer)
    for (int k = 0; k < nz; k++) {
        layer = 10000 * k;
#pragma acc loop worker
        for (int j = ny - 1; j >= 0; j--) {
#pragma acc loop vector
            for (int i = 0; i < nx; i++)
                block[k][j][i] += layer + 100 * j + i;
        }
    }

#pragma acc parallel loop gang vector collapse(2) private(column) firstprivate(weights)            \
    copyin(block) copy(plane)
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++) {
#pragma acc loop seq
            for (int k = 0; k < nz; k++)
                column[k] = block[k][j][i] + (k ? column[k - 1] : 0);
            plane[j][i] += weights[i % 3] * column[nz - 1];
        }

#pragma acc parallel loop tile(8, 4) copyin(plane) copy(turned)
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++)
            turned[i][j] += plane[j][i];

#pragma acc parallel loop gang copyin(turned) copy(blurred)
    for (int i = 0; i < nx; i++) {
#pragma acc loop vector
        for (int j = 1; j < ny - 1; j++) {
#pragma acc cache(turned[i : 1][j - 1 : 3])
            blurred[i][j] += (turned[i][j - 1] + turned[i][j + 1]) / 2;
        }
    }

    CHECK(layer == -1);
    for (int j = 0; j < NY; j++)
        for (int i = 0; i < NX; i++) {
            double want = weights[i % 3] * (360000 + NZ * (100 * j + i));
            CHECK(block[NZ - 1][j][i] == 80000 + 100 * j + i);
            CHECK(turned[i][j] == want);
            CHECK(blurred[i][j] == (j > 0 && j < NY - 1 ? want : 0));
        }
    return finish();
}
