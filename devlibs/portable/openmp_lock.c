/* Locks, for `critical` and for the omp_*_lock routines. They use the first words of the host's
 * lock types. */

void ompicc_fence(void);
void ompicc_pause(void);
unsigned ompicc_atomic_load32(unsigned *cell);
void ompicc_atomic_store32(unsigned *cell, unsigned value);
unsigned ompicc_atomic_compare_swap32(unsigned *cell, unsigned expected, unsigned desired);
unsigned ompicc_atomic_add32(unsigned *cell, unsigned value);
unsigned ompicc_team_id(void);
unsigned ompicc_team_thread(void);
unsigned ompicc_team_size(void);

static int take(unsigned *lock, unsigned owner)
{
    if (ompicc_atomic_load32(lock) || ompicc_atomic_compare_swap32(lock, 0, owner)) {
        ompicc_pause();
        return 0;
    }
    ompicc_fence();
    return 1;
}

int ompicc_try_lock(unsigned *lock)
{
    return take(lock, 1);
}

void ompicc_unlock(unsigned *lock)
{
    ompicc_fence();
    ompicc_atomic_store32(lock, 0);
}

void omp_init_lock(unsigned *lock)
{
    *lock = 0;
}

void omp_init_lock_with_hint(unsigned *lock, int hint)
{
    (void)hint;
    *lock = 0;
}

void omp_destroy_lock(unsigned *lock)
{
    (void)lock;
}

int omp_test_lock(unsigned *lock)
{
    return ompicc_try_lock(lock);
}

void omp_set_lock(unsigned *lock)
{
    while (!ompicc_try_lock(lock))
        continue;
}

void omp_unset_lock(unsigned *lock)
{
    ompicc_unlock(lock);
}

struct ompicc_nest_lock {
    unsigned owner; /* The thread's number in the grid, plus 1. */
    unsigned depth;
};

void omp_init_nest_lock(struct ompicc_nest_lock *lock)
{
    lock->owner = 0;
    lock->depth = 0;
}

void omp_init_nest_lock_with_hint(struct ompicc_nest_lock *lock, int hint)
{
    (void)hint;
    omp_init_nest_lock(lock);
}

void omp_destroy_nest_lock(struct ompicc_nest_lock *lock)
{
    (void)lock;
}

int omp_test_nest_lock(struct ompicc_nest_lock *lock)
{
    unsigned self = ompicc_team_id() * ompicc_team_size() + ompicc_team_thread() + 1;
    if (ompicc_atomic_load32(&lock->owner) != self && !take(&lock->owner, self))
        return 0;
    return (int)ompicc_atomic_add32(&lock->depth, 1) + 1;
}

void omp_set_nest_lock(struct ompicc_nest_lock *lock)
{
    while (!omp_test_nest_lock(lock))
        continue;
}

void omp_unset_nest_lock(struct ompicc_nest_lock *lock)
{
    if (ompicc_atomic_add32(&lock->depth, -1U) == 1)
        ompicc_unlock(&lock->owner);
}
