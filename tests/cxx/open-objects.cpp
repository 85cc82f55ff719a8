// dump: choose
// A loop behind a lambda and views gets the schedule of its C form.
template <typename Body> void forall(int n, Body body)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            body(i, j);
    // shows: with 2 operands staged through team memory
}

struct View {
    float *data;
    int width;
    float &operator()(int i, int j) const
    {
        return data[i * width + j];
    }
};

void multiply(int n, View a, View b, View c)
{
    forall(n, [=](int i, int j) {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a(i, k) * b(k, j);
        c(i, j) = sum;
    });
}
