/* What a region with device(ancestor: 1) cannot have. */
#pragma omp requires reverse_offload

typedef struct {
    int *cells;
} Holder;

void clauses(Holder holder, int flag)
{
#pragma omp target
    {
#pragma omp target device(ancestor : 1) if (flag) // error: 'if' cannot stand beside
        flag++;
#pragma omp target device(ancestor : 1) map(holder.cells[0 : 2]) // error: one section of it
        flag++;
#pragma omp target device(ancestor : 1)
        {
#pragma omp parallel // error: cannot hold a construct
            flag++;
        }
    }
}
