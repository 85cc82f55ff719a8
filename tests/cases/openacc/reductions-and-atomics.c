// Reductions at each level keep their starting values, and atomics lose nothing across gangs.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { ROWS = 50, COLUMNS = 300, BINS = 6 };

int main(void)
{
    int n = opaque(ROWS * COLUMNS), top = -5, all = 1, any = 0;
    unsigned bits = 1u << 31;
    double sum = 0.5, product = 3, rows[ROWS];
    float least = 100;

#pragma acc parallel loop reduction(+ : sum) reduction(* : product) reduction(max : top)           \
    reduction(min : least) reduction(| : bits) reduction(&& : all) reduction(|| : any)
    for (int i = 0; i < n; i++) {
        sum += i;
        product *= i % 1500 ? 1 : 2;
        top = i % 977 > top ? i % 977 : top;
        least = fminf(least, 2 + abs(i - 4000));
        bits |= 1u << i % 12;
        all = all && i < n;
        any = any || i == 12345;
    }
    CHECK(sum == 0.5 + n * (n - 1.0) / 2 && product == 3 * 1024 && top == 976 && least == 2);
    CHECK(bits == 0x80000fffu && all && any);

    long total = 7;
#pragma acc parallel loop gang reduction(+ : total) copyout(rows)
    for (int r = 0; r < ROWS; r++) {
        double row = r;
#pragma acc loop vector reduction(+ : row)
        for (int c = 0; c < COLUMNS; c++)
            row += r * c;
        rows[r] = row;
        total += row;
    }
    for (int r = 0; r < ROWS; r++)
        CHECK(rows[r] == r * 44851);
    CHECK(total == 7 + 1225L * 44851);

    int counts[BINS] = {0}, found = 0, picked[ROWS] = {0};
    double mass[BINS] = {0};
#pragma acc parallel loop gang vector copy(counts, mass, found, picked)
    for (int i = 0; i < n; i++) {
#pragma acc atomic
        counts[i % BINS]++;
#pragma acc atomic update
        mass[i % BINS] += 0.25 * (i % BINS);
        if (i % COLUMNS == 0) {
            int slot;
#pragma acc atomic capture
            slot = found++;
            picked[slot] = i / COLUMNS + 1;
        }
    }
    for (int bin = 0; bin < BINS; bin++)
        CHECK(counts[bin] == 2500 && mass[bin] == 625 * bin);
    unsigned long long seen = 0;
    for (int slot = 0; slot < ROWS; slot++)
        seen |= 1ull << picked[slot];
    CHECK(found == ROWS && seen == (2ull << ROWS) - 2);
    return finish();
}
