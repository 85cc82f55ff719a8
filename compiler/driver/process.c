/* Starts and waits for child processes. No shell is involved, so arguments stay as they are.
 *
 * The driver spends its time waiting. A signal therefore only sets a flag and interrupts the wait,
 * and the clean-up runs as ordinary code. */
#include "driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/message.h"

typedef struct {
    pid_t id; /* 0 once it has been waited for. */
    const char *name;
} Child;

static const int ending_signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};

static LIST(Child) children;
static volatile sig_atomic_t caught_signal;
static bool echoes;

void process_set_echo(bool echo)
{
    echoes = echo;
}

static void note_signal(int number)
{
    caught_signal = number;
}

/* A signal that the caller ignores, as `nohup` does, stays ignored. */
static void handle_ending_signals(void (*handler)(int))
{
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        struct sigaction before;
        sigaction(ending_signals[i], NULL, &before);
        if (before.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

/* gcc does not pass the signal on, and its cc1 would work on and keep a pipe open. A process group
 * would do, but would take the steps out of the reach of the terminal's keys. */
static void end_with_descendants(pid_t process)
{
    char list[BUFSIZ] = "";
    FILE *file = fopen(arena_format("/proc/%d/task/%d/children", process, process), "r");
    if (file) {
        list[fread(list, 1, sizeof list - 1, file)] = '\0';
        fclose(file);
    }
    kill(process, SIGTERM);
    char *rest = list;
    for (pid_t next; (next = (pid_t)strtol(rest, &rest, 0)) > 0;)
        end_with_descendants(next);
}

static void end_children(void)
{
    FOR_EACH (child, children) {
        if (child->id) {
            end_with_descendants(child->id);
            waitpid(child->id, NULL, 0);
        }
    }
    children.count = 0;
}

static void clean_up(void)
{
    end_children();
    files_clean_up();
}

void process_clean_up_at_end(void)
{
    handle_ending_signals(note_signal);
    atexit(clean_up);
}

void process_check_signals(void)
{
    if (!caught_signal)
        return;
    clean_up();
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}

static void echo_command(Words words)
{
    FOR_EACH (word, words)
        fprintf(stderr, " %s", words_quote(*word));
    fputc('\n', stderr);
}

static void redirect(posix_spawn_file_actions_t *actions, int stream, const char *path)
{
    if (path)
        posix_spawn_file_actions_addopen(actions, stream, path, O_WRONLY | O_CREAT | O_TRUNC,
                                         S_IRUSR | S_IWUSR);
}

pid_t process_start(const Command *command)
{
    process_check_signals();
    if (echoes)
        echo_command(command->words);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (command->input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command->input, O_RDONLY, 0);
    redirect(&actions, STDOUT_FILENO, command->output);
    redirect(&actions, STDERR_FILENO, command->errors);
    Words arguments = {0};
    words_append(&arguments, command->words);
    LIST_PUSH(arguments, NULL);

    Child child = {.name = arguments.items[0]};
    int error =
        posix_spawnp(&child.id, child.name, &actions, NULL, (char **)arguments.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        message_fatal("cannot run '%s': %s", child.name, strerror(error));
    LIST_PUSH(children, child);
    return child.id;
}

pid_t process_fork(const char *name, bool (*work)(const void *context), const void *context)
{
    process_check_signals();
    fflush(NULL);
    pid_t id = fork();
    if (id < 0)
        message_fatal("cannot start a process: %s", strerror(errno));
    if (id > 0) {
        LIST_PUSH(children, (Child){id, name});
        return id;
    }

    children.count = 0;
    files_disown();
    handle_ending_signals(SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    bool succeeded = work(context);
    fflush(NULL);
    /* A vendor's library may have been loaded, and its exit handlers are slow at best. */
    _exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool process_wait(pid_t process)
{
    int status = 0;
    do
        process_check_signals();
    while (waitpid(process, &status, 0) < 0 && errno == EINTR);

    const char *name = NULL;
    FOR_EACH (child, children) {
        if (child->id == process) {
            name = child->name;
            child->id = 0;
        }
    }
    process_check_signals();
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE && name)
        message_error("%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

bool process_run(const Command *command)
{
    return process_wait(process_start(command));
}
