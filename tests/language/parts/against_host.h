/* Runs `exercise` on the device and on the host for several seeds, and compares what each noted.
 * Include it once, and define `exercise`. */
#include "case.h"

#include <string.h>

enum { SEEDS = 12, MOST_NOTES = 400 };

typedef struct {
    int count;
    struct {
        int line, is_approximate;
        long integer;
        double real;
    } notes[MOST_NOTES];
} Notes;

#pragma omp declare target
static void note(Notes *notes, int line, long integer, double real, int is_approximate)
{
    int index = notes->count++;
    if (index < MOST_NOTES) {
        notes->notes[index].line = line;
        notes->notes[index].is_approximate = is_approximate;
        notes->notes[index].integer = integer;
        notes->notes[index].real = real;
    }
}

static void exercise(int seed, Notes *notes);
#pragma omp end declare target

#define NOTE(integer) note(notes, __LINE__, (long)(integer), 0, 0)
#define NOTE_REAL(real) note(notes, __LINE__, 0, real, 0)
/* Equal to so many decimal digits. */
#define NOTE_ABOUT(real, digits) note(notes, __LINE__, 0, real, digits)

static int same_real(double got, double want, int digits)
{
    if (isnan(want) || isnan(got))
        return isnan(want) && isnan(got);
    if (digits && isfinite(want))
        return near(got, want, pow(10, -digits));
    return got == want && !signbit(got) == !signbit(want);
}

int main(void)
{
    static Notes device[SEEDS], host;
    int first = opaque(0);
#pragma omp target teams distribute parallel for map(device)
    for (int i = 0; i < SEEDS; i++)
        exercise(first + i, &device[i]);

    for (int i = 0; i < SEEDS; i++) {
        host.count = 0;
        exercise(first + i, &host);
        CHECK(host.count > 0 && host.count <= MOST_NOTES && device[i].count == host.count);
        for (int k = 0; k < host.count && k < MOST_NOTES; k++) {
            __typeof__(host.notes[0]) got = device[i].notes[k], want = host.notes[k];
            if (got.line == want.line && got.integer == want.integer &&
                same_real(got.real, want.real, want.is_approximate))
                continue;
            if (case_failures++ < 20)
                fprintf(stderr, "line %d, seed %d: %ld and %.17g, but the host has %ld and %.17g\n",
                        want.line, i, got.integer, got.real, want.integer, want.real);
        }
    }
    return finish();
}
