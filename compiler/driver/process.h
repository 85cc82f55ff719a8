/* Child processes: commands as argument arrays, and forks of the driver itself. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "driver/words.h"

typedef struct {
    Words words;
    const char *input;  /* A file to read as standard input, or NULL. */
    const char *output; /* A file to receive standard output, or NULL. */
    const char *errors; /* A file to receive standard error, or NULL. */
} Command;

/* Whether commands are shown on standard error as they start. */
void process_set_echo(bool echo);

/* From here on, whether it exits or a signal ends it, the driver first ends its children and
 * removes its unfinished files. */
void process_clean_up_at_end(void);
/* Acts on such a signal, if one has come. Waiting does this by itself. */
void process_check_signals(void);

pid_t process_start(const Command *command);
/* Runs `work` in a copy of this process. A crash is reported if there is a `name`. */
pid_t process_fork(const char *name, bool (*work)(const void *context), const void *context);
/* Returns whether the process succeeded. */
bool process_wait(pid_t process);
bool process_run(const Command *command);
