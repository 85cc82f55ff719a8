// Default mappers apply to members at any depth, whichever way their record comes to be mapped.
#include "case.h"

enum { N = 4 };

typedef struct {
    int count, *values;
} Vector;
#pragma omp declare mapper(Vector v) map(v, v.values[ : v.count])

typedef struct {
    Vector weights[2];
    struct {
        struct {
            Vector bias;
        };
    };
    union {
        Vector unused;
        long bits[2];
    };
    int *output;
} Layer;

typedef struct {
    Layer *layers;
    int depth;
    Vector head, tail;
} Network;
#pragma omp declare mapper(Network n) map(n, n.layers[ : n.depth]) map(to : n.tail.values[ : 1])

static Vector vector(int value)
{
    Vector v = {N, malloc(N * sizeof(int))};
    for (int i = 0; i < N; i++)
        v.values[i] = value;
    return v;
}

static Layer make_layer(void)
{
    return (Layer){.weights = {vector(1), vector(2)},
                   .bias = vector(3),
                   .bits = {-1, -1},
                   .output = vector(0).values};
}

static void beside_a_section(void)
{
    Layer layer = make_layer(), *p = &layer;
#pragma omp target map(from : layer.output[ : N])
    for (int i = 0; i < N; i++)
        layer.output[i] = layer.weights[1].values[i] + layer.bias.values[i]++;
    CHECK(layer.output[3] == 5 && layer.bias.values[3] == 4);
#pragma omp target map(p->output[ : N])
    p->output[0] = p->bias.values[0]++;
    CHECK(layer.output[0] == 4 && layer.bias.values[0] == 5);
#pragma omp target map(to : layer.bias.values[ : 2])
    layer.weights[0].values[0] = layer.bias.values[0]++;
    CHECK(layer.weights[0].values[0] == 5 && layer.bias.values[0] == 5);

    layer.bias = (Vector){-1, layer.output};
#pragma omp target map(p->output[ : N])
    p->output[0] = 8;
    CHECK(layer.output[0] == 8);
}

static void nested(void)
{
    Layer layers[2] = {make_layer(), make_layer()};
    Network net = {layers, 2, vector(4), vector(5)};
    int device = omp_get_default_device(), *deep = layers[1].weights[1].values;
#pragma omp target enter data map(to : net) nowait
#pragma omp taskwait
    CHECK(omp_target_is_present(deep, device) &&
          !omp_target_is_present(net.tail.values + 1, device));
    deep[0] = 20;
#pragma omp target update to(net)
#pragma omp target
    net.head.values[0] = net.layers[1].weights[1].values[0]++ + net.tail.values[0]++;
#pragma omp target update from(net.head)
    CHECK(net.head.values[0] == 25 && deep[0] == 20);
#pragma omp target exit data map(from : net)
    CHECK(deep[0] == 21 && net.tail.values[0] == 5 && !omp_target_is_present(deep, device));
    CHECK(net.layers == layers && layers[1].weights[1].values == deep);
}

typedef struct {
    int skipped, count, *values;
    double sum;
} Tally;
#pragma omp declare mapper(Tally t) map(to : t.count, t.values[ : t.count]) map(t.sum)

static void only_named_members(void)
{
    int device = omp_get_default_device();
    Tally tallies[3], *p = tallies;
    struct {
        Tally *all;
    } owner = {tallies};
    for (int k = 0; k < 3; k++)
        tallies[k] = (Tally){k, N, vector(k).values};
#pragma omp target map(owner.all[1 : 2])
    for (int k = 1; k < 3; k++)
        owner.all[k].sum = owner.all[k].values[owner.all[k].count - 1];
    CHECK(tallies[1].sum == 1 && tallies[2].sum == 2);

#pragma omp target enter data map(to : p[ : 3])
    CHECK(!omp_target_is_present(&p[1].skipped, device));
#pragma omp target map(p[2].skipped)
    for (int k = 0; k < 3; k++)
        p[k].sum += p[k].values[0] + p[2].skipped++;
#pragma omp target exit data map(from : tallies)
    CHECK(p[0].sum == 2 && p[1].sum == 5 && p[2].sum == 8 && p[2].skipped == 5);
    CHECK(!omp_target_is_present(&p[1].values, device));
}

int main(void)
{
    only_named_members();
    beside_a_section();
    nested();
    return finish();
}
