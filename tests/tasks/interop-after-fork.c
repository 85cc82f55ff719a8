/* A queue of the parent's device would never answer the child. */
// modules: cuda opencl
// exit: 1
// stderr: error: a device cannot be used after 'fork'
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    omp_interop_t first = omp_interop_none, second = omp_interop_none;
    int status = 0;
#pragma omp interop init(targetsync : first)
    if (fork() > 0) {
        wait(&status);
        return WEXITSTATUS(status);
    }
#pragma omp interop init(targetsync : second)
    return 0;
}
