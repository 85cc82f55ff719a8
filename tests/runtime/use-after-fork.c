/* A child may start devices of its own, but not use its parent's. */
// stderr: a device cannot be used after 'fork'
#include "case.h"

#include <sys/wait.h>
#include <unistd.h>

static int status_of_child(int uses_device)
{
    int status = -1;
    if (fork() == 0)
        exit(uses_device ? finish() : 0);
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(void)
{
    CHECK(status_of_child(1) == 0);
    CHECK(separate_memory());
    CHECK(status_of_child(1) == 1);
    CHECK(status_of_child(0) == 0);
    return finish();
}
