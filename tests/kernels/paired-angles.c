// A sine and a cosine are computed together only while their angle stays the same.
#include "case.h"

enum { COUNT = 500, RESULTS = 14 };

static void waves(double angle, double *stored, const double *absent, double *out)
{
    double *alias = stored, moved = angle, *pointer = &moved;
    out[0] = sin(angle) * cos(angle) + sin(angle);
    out[1] = cos(angle);
    out[2] = sinf((float)fmod(angle, 100)) - cosf((float)fmod(angle, 100));
    out[3] = sin(*stored);
    *alias += 1;
    out[4] = cos(*stored);
    out[5] = sin(moved);
    *pointer = 3;
    out[6] = cos(moved);
    out[7] = absent ? sin(*absent) + cos(*absent) : 0;
    out[8] = sin(sin(angle)) + cos(sin(angle)) + cos(angle);
    angle = sin(angle);
    out[9] = cos(angle);
    out[10] = 0;
    while (sin(angle) < cos(angle) && out[10]++ < 9)
        angle += 0.25;
    if (sin(angle) > cos(angle))
        goto late;
    out[11] = sin(angle);
    angle = 2 * cos(angle);
late:
    out[12] = cos(angle);
    out[13] = sin(angle);
}

int main(void)
{
    static double angles[COUNT] = {
        0, -0.0, 1e-300, M_PI, M_PI_2, 1e22, -1e300, 0x1p31, 0x1.6ac5b262ca1ffp+849};
    static double stored[COUNT], got[COUNT][RESULTS];
    for (int i = 9; i < COUNT; i++)
        angles[i] = pow(i < 400 ? -1.1 : -1e3, i % 400) + i;
    const double *absent = NULL;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < COUNT; i++) {
        stored[i] = i;
        waves(angles[i], &stored[i], absent, got[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        double want[RESULTS] = {0};
        waves(angles[i], &(double){i}, absent, want);
        for (int k = 0; k < RESULTS; k++)
            CHECK(near(got[i][k], want[k], k == 2 ? 1e-6 : 1e-14));
        CHECK(fabs(got[i][1] - want[1]) <= 1e-14 * fabs(want[1]));
    }
    return finish();
}
