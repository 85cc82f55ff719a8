// These workloads at their GPU sizes as a CUDA programmer would write them: restrict pointers,
// shared memory and block reductions where they pay, and a wait after each launch as OpenMP has.
#include "formulas.h"
#include <cub/cub.cuh>

enum { BLOCK = 256, TILE = 32, ROWS = 8 };
#define R __restrict__
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define ROW (blockIdx.y * blockDim.y + threadIdx.y)

static void wait()
{
    if (cudaDeviceSynchronize() != cudaSuccess)
        abort();
}

static unsigned blocks(int n, int each = BLOCK)
{
    return (n + each - 1) / each;
}

template <class T> static T *room(size_t n)
{
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

template <class T> static T *upload(const T *host, size_t n)
{
    T *device = room<T>(n);
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyDefault);
    return device;
}

template <class T> static T *download(const T *device, size_t n)
{
    T *host = new T[n];
    cudaMemcpy(host, device, n * sizeof(T), cudaMemcpyDefault);
    return host;
}

__global__ void k_saxpy(int n, float a, const float *R x, const float *R y, float *R z)
{
    int i = THREAD;
    if (i < n)
        z[i] = a * x[i] + y[i];
}

static void saxpy()
{
    int n = 1 << 26, right = 1;
    float *x = random_floats(n), *y = random_floats(n);
    float *dx = upload(x, n), *dy = upload(y, n), *dz = room<float>(n);
    double seconds;
    MEASURE(seconds, (k_saxpy<<<blocks(n), BLOCK>>>(n, 2.5f, dx, dy, dz), wait()));
    float *z = download(dz, n);
    for (int i = 0; i < n; i++)
        right &= near(z[i], 2.5f * x[i] + y[i], 1e-6);
    report("saxpy", seconds, right);
}

__global__ void k_transpose(int n, const double *R a, double *R b)
{
    __shared__ double tile[TILE][TILE + 1];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE, x = threadIdx.x;
    for (int step = 0, y = threadIdx.y; step < TILE / ROWS; step++, y += ROWS)
        if (top + y < n && left + x < n)
            tile[y][x] = a[(top + y) * n + left + x];
    __syncthreads();
    for (int step = 0, y = threadIdx.y; step < TILE / ROWS; step++, y += ROWS)
        if (left + y < n && top + x < n)
            b[(left + y) * n + top + x] = tile[x][y];
}

static void transpose()
{
    int n = 6000, right = 1;
    double *a = random_doubles(n * n), *da = upload(a, n * n), *db = room<double>(n * n), seconds;
    dim3 grid(blocks(n, TILE), blocks(n, TILE));
    MEASURE(seconds, (k_transpose<<<grid, dim3(TILE, ROWS)>>>(n, da, db), wait()));
    double *b = download(db, n * n);
    for (int at = 0; at < n * n; at += 7)
        right &= b[at] == a[at % n * n + at / n];
    report("transpose", seconds, right);
}

__constant__ float filter_weights[WIDTH * WIDTH];

__global__ void k_convolution(int n, const float *R image, float *R out)
{
    int x = RADIUS + THREAD, y = RADIUS + ROW;
    if (x < n - RADIUS && y < n - RADIUS)
        out[y * n + x] = convolved(n, image, filter_weights, y, x);
}

static void convolution()
{
    int n = 8000, right = 1;
    float *image = random_floats(n * n), *weights = random_floats(WIDTH * WIDTH);
    float *dimage = upload(image, n * n), *dout = room<float>(n * n);
    double seconds;
    cudaMemcpyToSymbol(filter_weights, weights, sizeof filter_weights);
    dim3 grid(blocks(n, TILE), blocks(n, ROWS));
    MEASURE(seconds, (k_convolution<<<grid, dim3(TILE, ROWS)>>>(n, dimage, dout), wait()));
    float *out = download(dout, n * n);
    for (int y = RADIUS; y < n - RADIUS; y += 37)
        for (int x = RADIUS; x < n - RADIUS; x++)
            right &= near(out[y * n + x], convolved(n, image, weights, y, x), 1e-5);
    report("convolution", seconds, right);
}

__constant__ float cluster_centres[CLUSTERS * FEATURES];

__global__ void k_kmeans(int n, const float *R points, int *R owner)
{
    int i = THREAD;
    if (i < n)
        owner[i] = nearest_centre(points + i * FEATURES, cluster_centres);
}

static void kmeans()
{
    int n = 1 << 23, right = 1, *downer = room<int>(n);
    float *points = random_floats(n * FEATURES), *centres = random_floats(CLUSTERS * FEATURES);
    float *dpoints = upload(points, n * FEATURES);
    double seconds;
    cudaMemcpyToSymbol(cluster_centres, centres, sizeof cluster_centres);
    MEASURE(seconds, (k_kmeans<<<blocks(n), BLOCK>>>(n, dpoints, downer), wait()));
    int *owner = download(downer, n);
    for (int i = 0; i < n; i += 101)
        right &= is_nearest(points + i * FEATURES, centres, owner[i]);
    report("kmeans", seconds, right);
}

__global__ void k_gemv(int n, const double *R a, const double *R x, double *R y)
{
    double sum = 0;
#pragma unroll 4
    for (int j = threadIdx.x; j < n; j += BLOCK)
        sum += a[blockIdx.x * n + j] * x[j];
    sum = cub::BlockReduce<double, BLOCK>().Sum(sum);
    if (threadIdx.x == 0)
        y[blockIdx.x] = sum;
}

static void gemv()
{
    int n = 8000, right = 1;
    double *a = random_doubles(n * n), *x = random_doubles(n), seconds;
    double *da = upload(a, n * n), *dx = upload(x, n), *dy = room<double>(n);
    MEASURE(seconds, (k_gemv<<<n, BLOCK>>>(n, da, dx, dy), wait()));
    double *y = download(dy, n);
    for (int i = 0; i < n; i++) {
        double want = 0;
        for (int j = 0; j < n; j++)
            want += a[i * n + j] * x[j];
        right &= near(y[i], want, 1e-12);
    }
    report("gemv", seconds, right);
}

__global__ void k_lattice(int n, const float *R from, float *R to)
{
    int x = THREAD, y = ROW;
    float cell[SPEEDS];
    if (x >= n || y >= n)
        return;
    collide(n, from, y, x, cell);
    for (int s = 0; s < SPEEDS; s++)
        to[(s * n + y) * n + x] = cell[s];
}

static void lattice()
{
    int n = 3000, all = SPEEDS * n * n;
    float *from = random_floats(all), *dfrom = upload(from, all), *dto = room<float>(all);
    double seconds;
    dim3 grid(blocks(n, 128), blocks(n, 2));
    MEASURE(seconds, (k_lattice<<<grid, dim3(128, 2)>>>(n, dfrom, dto), wait()));
    report("lattice", seconds, lattice_is_right(n, from, download(dto, all)));
}

__global__ void k_options(int n, const double *R spot, const double *R strike,
                          const double *R years, double *R call)
{
    int i = THREAD;
    if (i < n)
        call[i] = call_price(spot[i], strike[i], years[i]);
}

static void options()
{
    int n = 1 << 24, right = 1;
    double *spot = random_doubles(n), *strike = random_doubles(n), *years = random_doubles(n);
    double *dspot = upload(spot, n), *dstrike = upload(strike, n), *dyears = upload(years, n);
    double *dcall = room<double>(n), seconds;
    MEASURE(seconds, (k_options<<<blocks(n), BLOCK>>>(n, dspot, dstrike, dyears, dcall), wait()));
    double *call = download(dcall, n);
    for (int i = 0; i < n; i += 53)
        right &= fabs(call[i] - call_price(spot[i], strike[i], years[i])) < 1e-11;
    report("options", seconds, right);
}

__global__ void k_walks(int n, double *total)
{
    double sum = 0;
    for (int i = THREAD; i < n; i += gridDim.x * BLOCK)
        sum += walk(i);
    sum = cub::BlockReduce<double, BLOCK>().Sum(sum);
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

static void walks()
{
    int n = 1 << 24;
    double *total = room<double>(1), sum, seconds;
    MEASURE(seconds, (cudaMemsetAsync(total, 0, sizeof sum),
                      k_walks<<<blocks(n, 8 * BLOCK), BLOCK>>>(n, total),
                      cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDefault)));
    report("walks", seconds, near(sum / n, STEPS / 6.0, 5 / sqrt(n)));
}

__global__ void k_tally(int n, const float *R samples, int *R counts)
{
    int i = THREAD;
    if (i < n)
        atomicAdd(&counts[(int)(samples[i] * (CELLS - 1))], 1);
}

static void tally()
{
    static int want[CELLS];
    int n = 1 << 25, *dcounts = room<int>(CELLS);
    float *samples = random_floats(n), *dsamples = upload(samples, n);
    double seconds;
    MEASURE(seconds, (k_tally<<<blocks(n), BLOCK>>>(n, dsamples, dcounts), wait()));
    for (int i = 0; i < n; i++)
        want[(int)(samples[i] * (CELLS - 1))] += REPEATS + 1;
    report("tally", seconds, memcmp(download(dcounts, CELLS), want, sizeof want) == 0);
}

int main()
{
    saxpy(), transpose(), convolution(), kmeans(), gemv(), lattice(), options(), walks(), tally();
}
