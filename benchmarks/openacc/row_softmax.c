/* Softmax with a thread a row, and three sequential loops over the row. */
#include "workload.h"

static void softmax(int rows, int width, const float *in, float *out)
{
#pragma acc parallel loop
    for (int row = 0; row < rows; row++) {
        const float *x = in + (size_t)row * width;
        float *y = out + (size_t)row * width;
        float top = -INFINITY, sum = 0;
        for (int i = 0; i < width; i++)
            top = fmaxf(top, x[i]);
        for (int i = 0; i < width; i++) {
            y[i] = expf(x[i] - top);
            sum += y[i];
        }
        for (int i = 0; i < width; i++)
            y[i] /= sum;
    }
}

int main(int argc, char **argv)
{
    int rows = PICK(1000, 40000), width = 2000, right = 1;
    size_t n = (size_t)rows * width;
    float *in = random_floats(n), *out = random_floats(n);
    double seconds;
#pragma acc data copyin(in[ : n]) copyout(out[ : n])
    MEASURE(seconds, softmax(rows, width, in, out));
    for (int row = rows - 1; row >= 0; row -= 37) {
        size_t first = (size_t)row * width;
        double sum = 0;
        for (int i = 0; i < width; i++)
            sum += exp((double)in[first + i]);
        for (int i = 0; i < width; i++)
            right &= near(out[first + i], exp((double)in[first + i]) / sum, 2e-5);
    }
    return report("row_softmax", seconds, right);
}
