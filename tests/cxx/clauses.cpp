// Clauses name references, members and objects, and call functions of the host.
#include "case.h"

#include <algorithm>
#include <complex>
#include <string>
#include <vector>

struct Scratch {
    int *ends = nullptr;
    int base = 5, generation = 0;
    Scratch() = default;
    Scratch(const Scratch &other) : ends(other.ends), base(other.base), generation(1)
    {
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it marks every assignment
    Scratch &operator=(const Scratch &other)
    {
        base = other.base + 100;
        return *this;
    }
};

struct Buffer {
    int *cells = new int[2]{3, 4};
    ~Buffer()
    {
        delete[] cells;
    }
};

struct Solver {
    std::vector<double> storage = std::vector<double>(64, 2);
    double *u = storage.data(), norm = 1;
    int &steps;
    int i = -1;

    void measure()
    {
#pragma omp target teams distribute parallel for map(to : u[ : storage.size()])                    \
    reduction(+ : norm) private(i)
        for (int k = 0; k < 64; k++) {
            i = k;
            norm += this->u[i];
            if (k == 0)
                steps++;
        }
    }

    void on_device()
    {
        double *host = u, *seen = nullptr;
#pragma omp target data map(u[ : 64]) use_device_ptr(u)
        {
            seen = this->u;
#pragma omp target is_device_ptr(seen)
            seen[1] = 9;
        }
        CHECK(u == host && u[1] == 9 && (seen != host || !separate_memory()));
    }
};

static void add_up(const double *values, double &sum)
{
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < 10; i++)
        sum += values[i];
}

static int calls;
static int threads()
{
    return std::stoi("4") + calls++ * 0;
}

static void objects()
{
    Scratch scratch;
    Buffer buffer;
    scratch.base = 6;
    int wrong = 0;
#pragma omp target map(scratch, wrong)
    {
#pragma omp parallel for firstprivate(scratch) private(buffer) reduction(+ : wrong) num_threads(4)
        for (int i = 0; i < 20; i++)
            wrong += scratch.base != 6 || scratch.generation != 1 || buffer.cells[1] != 4;
#pragma omp parallel for lastprivate(scratch)
        for (int i = 0; i < 20; i++)
            scratch.base = i;
    }
    CHECK(wrong == 0 && scratch.base == 119);

    std::complex<double> z(1, 1), product(2, 0);
#pragma omp target teams distribute parallel for reduction(+ : z) reduction(* : product)
    for (int i = 0; i < 4; i++) {
        z += std::complex<double>(i, 1);
        product *= std::complex<double>(0, 1);
    }
    CHECK(z == std::complex<double>(7, 5) && product == 2.0);

    std::complex<float> whole[2] = {}, *part = whole + 1, other[2] = {};
#pragma omp target teams distribute parallel for reduction(+ : other, part[0 : 1])
    for (int i = 0; i < 4; i++) {
        other[i % 2] += i;
        part[0] += 1;
    }
    CHECK(other[1] == 4.0f && whole[1] == 4.0f);
}

static void lists(int n)
{
    std::vector<std::vector<int>> rows(2, std::vector<int>(n, 1));
    int *row = rows[1].data(), grid[2][n], most = 0;
#pragma omp target enter data map(to : rows[1].data()[0 : rows[1].size()])
#pragma omp target parallel for num_threads(threads()) if (target : !rows.empty()) map(most)       \
    nowait                                                                                         \
    depend(out : grid)
    for (int i = 0; i < std::min(n, 1000); i++) {
        grid[1][i] = row[i] += i;
#pragma omp atomic compare
        most = most < i ? i : most;
    }
#pragma omp target update from(rows.back().data()[ : n]) depend(in : grid)
#pragma omp target exit data map(delete : row[ : n])
    CHECK(calls == 1 && most == n - 1 && grid[1][n - 1] == n && rows[1][3] == 4);
}

int main()
{
    int steps = 0;
    Solver solver{.steps = steps};
    solver.measure();
    CHECK(solver.norm == 129 && steps == 1 && solver.i == -1);
    solver.on_device();
    objects();
    lists(opaque(30));

    double sum = 0, values[10] = {1, 2, 3};
#pragma omp target parallel map(sum) num_threads(4)
    add_up(values, sum);
    CHECK(sum == 6);
    return finish();
}
