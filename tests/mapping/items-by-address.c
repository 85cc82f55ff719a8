// List items mean what their addresses are, however they are spelled.
#include "case.h"

enum { N = 4 };

typedef struct Row {
    int n, *p;
    struct Row *next;
} Row;

static int calls;

static int next(void)
{
    return calls++;
}

static void one_record(int i, int j)
{
    int data[N] = {0};
    Row rows[2] = {{0}, {N, data}}, *t[2] = {&rows[0], &rows[1]}, *q = rows + 1, *r = q;
    rows[0].next = q;
#pragma omp target map(to : t[i]->n) map(t[j] -> p[ : N])
    t[i]->p[0] += t[j]->n--;
#pragma omp target map(to : (*q).n) map(q[0].p[ : N])
    q->p[1] += q->n--;
#pragma omp target map(to : r->n) map(q -> p[ : N])
    q->p[2] += r->n--;
#pragma omp target map(to : (*t)->next->n) map(t[i - 1] -> next[0].p[ : N])
    t[0]->next->p[3] += t[0]->next->n--;
    CHECK(rows[1].n == N && rows[1].p == data && rows[0].next == q && t[1] == q);
    for (int k = 0; k < N; k++)
        CHECK(data[k] == N);

#pragma omp target data map(to : q[i - 1].n) map((*r).p[ : N])
#pragma omp target
    r[j - 1].p[0] = -r->n;
    CHECK(data[0] == -N);
}

static void two_records(int i, int j)
{
    int data[N] = {0};
    Row rows[2] = {{1}, {2, data}}, *t = rows;
#pragma omp target map(to : t[i].n) map(t[j].p[ : N])
    t[j].p[0] = t[i].n++ + t[j].n++;
    CHECK(data[0] == 3 && rows[0].n == 1 && rows[1].n == 3);
}

static void sections(void)
{
    int cells[64] = {0}, *p = cells, *q = cells + 16;
    // clang-format off
#pragma omp target map(p [0:2], (p)[40:2], q[0:2])
    // clang-format on
    p[1] = p[41] = q[1] = 5;
    CHECK(cells[1] == 5 && cells[41] == 5 && cells[17] == 5);
#pragma omp target data map(q[0 : 2])
#pragma omp target map(p[0], *(p + 40), q[0 : 2])
    p[0] = p[40] = q[0] = 6;
    CHECK(cells[0] == 6 && cells[40] == 6 && cells[16] == 6);
}

static void rows_without_their_table(int last)
{
    int cells[3][N] = {{1}, {2}, {3}}, *rows[3] = {cells[0], cells[1], cells[2]}, **table = rows;
    int ***cube = &table;
#pragma omp target map(to : table[0][ : N]) map(table[last][ : N])
    table[last][1] = table[0][0];
#pragma omp target map(iterator(k = 0 : 3), tofrom : table[k][ : N])
    for (int k = 0; k < 3; k++)
        table[k][2] = table[k][0];
#pragma omp target map(cube[0][2][ : N], (*cube)[1][ : N]) nowait
    cube[0][1][3] = cube[0][2][0];
#pragma omp taskwait
    CHECK(cells[2][1] == 1 && cells[1][2] == 2 && cells[1][3] == 3 && rows[1] == cells[1]);

    int *third = cells[2];
#pragma omp target data map(to : table[2 : 1])
#pragma omp target map(table[0 : 2], table[1][ : N], table[2][ : N])
    third[3] = table[1][3];
    CHECK(cells[2][3] == 3);
}

static void side_effects(void)
{
    int grid[2][2][N] = {0}, *flat = grid[0][0], *pointers[] = {flat};
#pragma omp target data map(grid)
    {
        grid[0][0][1] = grid[0][0][2] = 9;
#pragma omp target update to(grid[sizeof next() - sizeof(int)][next()][1 : 1])
        calls = 0;
        int length = 2;
        // clang-format off
#pragma omp target update to((([++length])pointers[next()])[2:1])
        // clang-format on
        CHECK(calls == 1 && length == 3);
        grid[0][0][1] = grid[0][0][2] = 0;
    }
    CHECK(grid[0][0][1] == 9 && grid[0][0][2] == 9);
}

int main(void)
{
    one_record(opaque(1), opaque(1));
    two_records(opaque(0), opaque(1));
    sections();
    rows_without_their_table(opaque(2));
    side_effects();
    return finish();
}
