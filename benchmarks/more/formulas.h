/* The arithmetic that the OpenMP and CUDA forms of these workloads, and their checks, share. */
#include "../workloads/workload.h"

#ifdef __CUDACC__
#define FORMULA static inline __host__ __device__
#else
#define FORMULA static inline
#endif

enum { RADIUS = 2, WIDTH = 2 * RADIUS + 1 };

FORMULA float convolved(int n, const float *image, const float *weights, int y, int x)
{
    float sum = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += weights[(dy + RADIUS) * WIDTH + dx + RADIUS] * image[(y + dy) * n + x + dx];
    return sum;
}

enum { FEATURES = 8, CLUSTERS = 32 };

FORMULA float squared_distance(const float *point, const float *centre)
{
    float sum = 0;
    for (int f = 0; f < FEATURES; f++)
        sum += (point[f] - centre[f]) * (point[f] - centre[f]);
    return sum;
}

FORMULA int nearest_centre(const float *point, const float *centres)
{
    int best = 0;
    float least = INFINITY;
    for (int c = 0; c < CLUSTERS; c++) {
        float distance = squared_distance(point, centres + c * FEATURES);
        if (distance < least)
            least = distance, best = c;
    }
    return best;
}

/* Rounding may break a near tie either way. */
static inline int is_nearest(const float *point, const float *centres, int chosen)
{
    const float *best = centres + nearest_centre(point, centres) * FEATURES;
    return near(squared_distance(point, centres + chosen * FEATURES), squared_distance(point, best),
                1e-5);
}

enum { SPEEDS = 9 };

/* One cell of a periodic D2Q9 lattice: gathers what streams in, and relaxes it. */
FORMULA void collide(int n, const float *from, int y, int x, float *cell)
{
    const int cx[SPEEDS] = {0, 1, 0, -1, 0, 1, -1, -1, 1},
              cy[SPEEDS] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
    float density = 0, ux = 0, uy = 0;
    for (int s = 0; s < SPEEDS; s++) {
        int sy = y - cy[s], sx = x - cx[s];
        sy = sy < 0 ? n - 1 : sy == n ? 0 : sy;
        sx = sx < 0 ? n - 1 : sx == n ? 0 : sx;
        cell[s] = from[(s * n + sy) * n + sx];
        density += cell[s];
        ux += cx[s] * cell[s];
        uy += cy[s] * cell[s];
    }
    ux /= density;
    uy /= density;
    for (int s = 0; s < SPEEDS; s++) {
        float weight = s == 0  ? 4.0f / 9
                       : s < 5 ? 1.0f / 9
                               : 1.0f / 36,
              u = cx[s] * ux + cy[s] * uy;
        float balance = weight * density * (1 + 3 * u + 4.5f * u * u - 1.5f * (ux * ux + uy * uy));
        cell[s] += 1.7f * (balance - cell[s]);
    }
}

static inline int lattice_is_right(int n, const float *from, const float *to)
{
    int right = 1;
    for (int at = 0; at < n * n; at += 997) {
        float cell[SPEEDS];
        collide(n, from, at / n, at % n, cell);
        for (int s = 0; s < SPEEDS; s++)
            right &= fabsf(to[s * n * n + at] - cell[s]) < 1e-4f;
    }
    return right;
}

/* Black and Scholes's price of a call, from three numbers between 0 and 1. */
FORMULA double call_price(double a, double b, double c)
{
    double spot = 50 + 100 * a, strike = 50 + 100 * b, years = 0.25 + 2 * c;
    double rate = 0.02, spread = 0.3 * sqrt(years);
    double d = (log(spot / strike) + rate * years) / spread + spread / 2;
    return (spot * erfc(-d * M_SQRT1_2) -
            strike * exp(-rate * years) * erfc((spread - d) * M_SQRT1_2)) /
           2;
}

enum { STEPS = 64 };

/* The squared length of a random walk in the plane, which is STEPS / 6 on average. */
FORMULA double walk(unsigned long seed)
{
    unsigned long state = (seed + 1) * 0x9e3779b97f4a7c15UL;
    float x = 0, y = 0;
    for (int step = 0; step < STEPS; step++) {
        state = (state ^ state >> 29) * 6364136223846793005UL + 1442695040888963407UL;
        x += (unsigned)(state >> 40) * 0x1p-24f - 0.5f;
        y += (unsigned)(state >> 16 & 0xffffff) * 0x1p-24f - 0.5f;
    }
    return x * x + y * y;
}

enum { CELLS = 1 << 14 };
