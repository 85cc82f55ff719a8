#include "base/process.h"

#include "base/support.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

static OmpiccBinary read_all(int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    char *bytes = allocate_zeroed(size > 0 ? (size_t)size + 1 : 1);
    ssize_t got = size > 0 ? pread(file, bytes, (size_t)size, 0) : 0;
    return (OmpiccBinary){bytes, got > 0 ? (size_t)got : 0};
}

static int spawn_and_wait(const char *const *arguments, const int streams[STREAM_COUNT])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    pid_t child;
    int error =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return error;
}

ProcessResult process_run(const char *const *arguments, const struct iovec *input,
                          size_t input_count)
{
    int streams[STREAM_COUNT], error = 0;
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if ((streams[stream] = memfd_create("ompicc", MFD_CLOEXEC)) < 0)
            error = errno;
    for (size_t i = 0; !error && i < input_count; i++)
        if (writev(streams[STDIN_FILENO], &input[i], 1) != (ssize_t)input[i].iov_len)
            error = ENOMEM;
    lseek(streams[STDIN_FILENO], 0, SEEK_SET);
    if (!error)
        error = spawn_and_wait(arguments, streams);
    ProcessResult result = {error, read_all(streams[STDOUT_FILENO]),
                            read_all(streams[STDERR_FILENO])};
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (streams[stream] >= 0)
            close(streams[stream]);
    return result;
}
