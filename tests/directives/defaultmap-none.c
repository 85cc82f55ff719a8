// defaultmap(none) asks for a clause on each variable of its category.
void run(int n, int *a)
{
    int scale = 2;
#pragma omp target defaultmap(none : scalar) firstprivate(n)
    for (int i = 0; i < n; i++)
        a[i] *= scale; // error: 'scale' is in no clause of a 'target' construct
}
