/* Atomics on eight bytes for a device that has none. An object's address picks one of many locks,
 * and every atomic access takes that, loads too. Each returns the old value.
 *
 * A lock is taken and given back within one turn of its loop, whose end the compiler cannot
 * foresee: see compiler/legalise/lock_step.c. */

typedef unsigned long Word;

/* As in compiler/legalise/long_atomics.c. */
enum { LOAD, SWAP, COMPARE_SWAP, ADD, AND, OR, XOR, UNSIGNED_MIN, UNSIGNED_MAX, MIN, MAX };
enum { LOCKS = 4096 };

void ompicc_fence(void);
unsigned ompicc_unknown_zero(void);
unsigned ompicc_atomic_swap32(unsigned *cell, unsigned value);
void ompicc_atomic_store32(unsigned *cell, unsigned value);
Word ompicc_atomic_load_pair(Word *place);
void ompicc_atomic_store_pair(Word *place, Word value);
Word ompicc_bits_of_double(double value);
double ompicc_double_of_bits(Word bits);

unsigned ompicc_atomic_locks[LOCKS];

static unsigned *lock_of(Word *place)
{
    return &ompicc_atomic_locks[(Word)place / sizeof *place % LOCKS];
}

static unsigned try_to_take(Word *place)
{
    unsigned is_taken = !ompicc_atomic_swap32(lock_of(place), 1);
    if (is_taken)
        ompicc_fence();
    return is_taken;
}

static void give_back(Word *place)
{
    ompicc_fence();
    ompicc_atomic_store32(lock_of(place), 0);
}

static Word updated(Word old, int operation, Word value, Word expected)
{
    switch (operation) {
    case SWAP:
        return value;
    case COMPARE_SWAP:
        return old == expected ? value : old;
    case ADD:
        return old + value;
    case AND:
        return old & value;
    case OR:
        return old | value;
    case XOR:
        return old ^ value;
    case UNSIGNED_MIN:
        return value < old ? value : old;
    case UNSIGNED_MAX:
        return value > old ? value : old;
    case MIN:
        return (long)value < (long)old ? value : old;
    case MAX:
        return (long)value > (long)old ? value : old;
    default:
        return old;
    }
}

Word ompicc_atomic_locked(Word *place, int operation, Word value, Word expected)
{
    Word old = 0;
    unsigned is_taken;
    do {
        is_taken = try_to_take(place);
        if (is_taken) {
            old = ompicc_atomic_load_pair(place);
            Word next = updated(old, operation, value, expected);
            if (next != old)
                ompicc_atomic_store_pair(place, next);
            give_back(place);
        }
    } while (is_taken == ompicc_unknown_zero());
    return old;
}

double ompicc_atomic_locked_add(Word *place, double value)
{
    double old = 0;
    unsigned is_taken;
    do {
        is_taken = try_to_take(place);
        if (is_taken) {
            old = ompicc_double_of_bits(ompicc_atomic_load_pair(place));
            Word sum = ompicc_bits_of_double(old + value);
            ompicc_atomic_store_pair(place, sum);
            give_back(place);
        }
    } while (is_taken == ompicc_unknown_zero());
    return old;
}
