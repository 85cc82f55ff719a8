// Under `safesync` a ticket lock works among any number of threads, in a loop and on the host too.
#include "case.h"

static void take_turn(int *tickets, int *serving, int *total)
{
    int ticket, now;
#pragma omp atomic capture
    ticket = (*tickets)++;
    do {
#pragma omp atomic read acquire
        now = *serving;
    } while (now != ticket);
    *total += ticket;
#pragma omp atomic release
    (*serving)++;
}

int main(void)
{
    for (int offload = 0; offload < 2; offload++) {
        int tickets = 0, serving = 0, total = 0;
#pragma omp target parallel safesync thread_limit(4)                                               \
    map(tickets, serving, total) if (target : offload)
        take_turn(&tickets, &serving, &total);
        CHECK(tickets >= 1 && total == tickets * (tickets - 1) / 2);

        tickets = serving = total = 0;
#pragma omp target parallel for safesync(1) num_threads(3)                                         \
    map(tickets, serving, total) if (target : offload)
        for (int i = 0; i < 12; i++)
            take_turn(&tickets, &serving, &total);
        CHECK(total == 66);
    }
    return finish();
}
