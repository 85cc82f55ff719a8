/* Starting a device changes no handler, and its threads take no signal that is sent to the process.
 */
#include "case.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void note(int number)
{
    caught = number;
}

static int is_watched(int number)
{
    return number == SIGSEGV || number == SIGBUS || number == SIGILL;
}

static void start_all_threads(void)
{
    static int values[1 << 20];
#pragma omp target teams distribute parallel for nowait
    for (int i = 0; i < 1 << 20; i++)
        values[i] = i;
    usleep(10000);
#pragma omp taskwait
    CHECK(values[77] == 77);
}

int main(void)
{
    signal(SIGUSR1, note);
    signal(SIGFPE, note);
    signal(SIGHUP, SIG_IGN);
    struct sigaction before[SIGSYS + 1], now;
    for (int number = 1; number <= SIGSYS; number++)
        sigaction(number, NULL, &before[number]);
    CHECK(omp_get_num_devices() > 0);
    start_all_threads();

    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    for (int number = 1; number <= SIGSYS; number++) {
        sigaction(number, NULL, &now);
        CHECK(is_watched(number) || now.sa_handler == before[number].sa_handler);
        CHECK(!sigismember(&mask, number));
    }
    raise(SIGUSR1);
    CHECK(caught == SIGUSR1);

    sigaddset(&mask, SIGTERM);
    sigprocmask(SIG_BLOCK, &mask, NULL);
    kill(getpid(), SIGTERM);
    int awaited = 0;
    CHECK(sigwait(&mask, &awaited) == 0 && awaited == SIGTERM);
    return finish();
}
