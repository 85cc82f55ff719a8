// Directives work in templates, member functions and lambdas' callers.
// flags: -fopenacc
#include "openacc/acc-case.h"

#include <algorithm>
#include <vector>

static double bias = 0.5;
#pragma acc declare copyin(bias)

#pragma acc routine seq
double biased(double x)
{
    return x + bias;
}

template <class T> class Field
{
  public:
    explicit Field(int size) : size(size), values(new T[size])
    {
#pragma acc enter data copyin(this[0 : 1]) create(values[0 : size])
    }
    ~Field()
    {
#pragma acc exit data delete (values[0 : size], this[0 : 1])
        delete[] values;
    }
    Field(const Field &) = delete;

    template <class F> void fill(F make)
    {
#pragma acc parallel loop present(values[0 : size]) async(1)
        for (int i = 0; i < size; i++)
            values[i] = make(i);
#pragma acc wait(1)
    }
    T largest() const
    {
        T top = 0;
#pragma acc parallel loop gang vector(64) reduction(max : top) default(present)
        for (int i = 0; i < size; i++)
            top = std::max(top, values[i]);
        return top;
    }
    T at(int i)
    {
#pragma acc update self(values[i : 1])
        return values[i];
    }

  private:
    int size;
    T *values;
};

static void kernels(int n, bool offload)
{
    std::vector<double> storage(n);
    double *v = storage.data(), sum = 0;
    int count = 0;
#pragma acc data copy(count) if (offload)
    {
#pragma acc kernels copy(v[0 : n]) if (offload)
        {
            for (int i = 0; i < n; i++)
                v[i] = biased(i);
            for (int i = 1; i < n; i++)
                v[i] += v[i - 1];
            for (int i = 0; i < n; i++)
                sum += v[i] > 0;
        }
#pragma acc parallel loop tile(4, *) if (offload)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < 3; j++) {
#pragma acc atomic
                count++;
            }
    }
    CHECK(v[n - 1] == 0.5 * n * n && sum == n && count == 3 * n && !acc_is_present(v, 8));
}

static void addresses(int n)
{
    std::vector<int> storage(n);
    int *host = storage.data(), *device = nullptr;
#pragma acc data copy(host[0 : n])
    {
#pragma acc host_data use_device(host)
        device = host;
#pragma acc data deviceptr(device)
#pragma acc serial
        device[3] = 7;
    }
    CHECK(device != host && host[3] == 7);
}

int main()
{
    int n = opaque(500);
    Field<int> whole(n);
    Field<float> real(n);
    whole.fill([=](int i) { return n - i; });
    real.fill([](int i) { return i / 2.0f; });
    CHECK(whole.largest() == n && real.largest() == 249.5f && whole.at(10) == n - 10);
    kernels(n, true);
    kernels(n, false);
    addresses(n);
    return finish();
}
