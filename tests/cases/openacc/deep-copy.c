// Copying a member's array attaches it to its struct, and detach and attach point it elsewhere.
// flags: -fopenacc
#include "openacc/acc-case.h"

typedef struct {
    int count;
    double *position, *velocity;
} Particles;

static void drift(Particles *p, double dt)
{
#pragma acc parallel loop present(p[0 : 1])
    for (int i = 0; i < p->count; i++)
        p->position[i] += dt * p->velocity[i];
}

int main(void)
{
    int n = opaque(777);
    double *x = calloc(n, sizeof *x), *slow = malloc(n * sizeof *x), *fast = malloc(n * sizeof *x);
    for (int i = 0; i < n; i++) {
        slow[i] = i;
        fast[i] = 100 * i;
    }
    Particles swarm = {n, x, slow};

#pragma acc enter data copyin(swarm)
#pragma acc enter data copyin(swarm.position[0 : n], swarm.velocity[0 : n])
    drift(&swarm, 0.5);
#pragma acc update self(swarm.position[0 : n])
    CHECK(x[n - 1] == 0.5 * (n - 1));

#pragma acc exit data delete (swarm.velocity[0 : n])
#pragma acc enter data copyin(fast[0 : n])
    swarm.velocity = fast;
#pragma acc enter data attach(swarm.velocity)
    drift(&swarm, 2);
#pragma acc exit data detach(swarm.velocity)
#pragma acc exit data delete (fast[0 : n])

#pragma acc exit data copyout(swarm.position[0 : n])
#pragma acc exit data copyout(swarm)
    CHECK(swarm.count == n && swarm.position == x && swarm.velocity == fast);
    for (int i = 0; i < n; i++)
        CHECK(x[i] == 200.5 * i);
    CHECK(!separate_memory() || !(acc_is_present(x, 8) || acc_is_present(slow, 8)));
    return finish();
}
