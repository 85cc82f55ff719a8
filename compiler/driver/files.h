/* The driver's files: their names, their contents, and their removal when a build fails. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *bytes; /* Followed by a NUL. */
    size_t length;
} Contents;

/* For "src/heat.c": "heat.c", ".c", "src/heat" and "src/". */
const char *path_name(const char *path);
const char *path_suffix(const char *path);
const char *path_without_suffix(const char *path);
const char *path_folder(const char *path);

bool file_exists(const char *path);
/* Whether `path` exists and is no regular file, like /dev/null or a pipe. */
bool file_is_special(const char *path);
/* Whether both name one regular file. */
bool file_is_same(const char *path, const char *other);

/* These stop the driver with a message if they fail. */
Contents file_read(const char *path);
void file_write(const char *path, Contents contents);
void file_write_text(const char *path, const char *text);

/* Makes an empty folder that lasts until the clean-up. Its name ends in a slash. */
const char *files_scratch_folder(void);
/* Marks `path` for removal by the clean-up, and returns it. */
const char *files_temporary(const char *path);
/* Marks `path` for removal unless `files_settle_outputs(true)` comes first, and returns it. */
const char *files_output(const char *path);
void files_settle_outputs(bool keep);

void files_clean_up(void);
/* For a forked process: leaves the clean-up to the parent. */
void files_disown(void);
