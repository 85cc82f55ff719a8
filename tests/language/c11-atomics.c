// stdatomic.h and gcc's builtins, on objects of every size, from many threads.
// flags: -latomic
#include "case.h"
#include <stdatomic.h>

typedef struct {
    short low, high;
} Span;

enum { N = 1000 };

int main(void)
{
    struct {
        atomic_uchar byte, neighbour;
        atomic_short half;
        atomic_int word, winners;
        atomic_flag flag;
        atomic_llong wide, largest;
        _Atomic float real;
        _Atomic double product;
        _Atomic Span span;
        unsigned plain, bits, swapped;
    } s = {.product = 1, .flag = ATOMIC_FLAG_INIT};
    int tickets[N] = {0};
    unsigned taken = 0;

#pragma omp target teams distribute parallel for map(s, tickets) reduction(+ : taken)
    for (int i = 0; i < N; i++) {
        s.byte++;
        s.neighbour -= 3;
        atomic_fetch_sub(&s.half, 2);
        tickets[atomic_fetch_add_explicit(&s.word, 1, memory_order_relaxed)] += 1;
        s.wide += 1LL << 33;
        s.real += 0.5;
        s.product *= i % 100 ? 1 : 2;
        if (!atomic_flag_test_and_set(&s.flag))
            ++s.winners;

        long long seen = atomic_load(&s.largest);
        while (seen < i && !atomic_compare_exchange_weak(&s.largest, &seen, i))
            continue;
        Span span = s.span;
        while (
            !atomic_compare_exchange_strong(&s.span, &span, ((Span){span.low - 1, span.high + 1})))
            continue;

        __sync_add_and_fetch(&s.plain, 2);
        __atomic_fetch_or(&s.bits, 1u << i % 20, __ATOMIC_ACQ_REL);
        taken += __atomic_exchange_n(&s.swapped, i, __ATOMIC_SEQ_CST);
        atomic_thread_fence(memory_order_seq_cst);
    }

    CHECK(s.byte == N % 256 && s.neighbour == (unsigned char)(-3 * N) && s.half == -2 * N);
    CHECK(s.word == N && s.wide == (long long)N << 33 && s.winners == 1 && s.largest == N - 1);
    CHECK(s.real == N / 2 && s.product == 1024);
    Span span = s.span;
    CHECK(span.low == -N && span.high == N);
    CHECK(s.plain == 2 * N && s.bits == 0xfffff && taken + s.swapped == N * (N - 1) / 2);
    for (int i = 0; i < N; i++)
        CHECK(tickets[i] == 1);
    return finish();
}
