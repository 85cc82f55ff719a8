/* The user's files as they were saved, for messages. */
#pragma once

/* Locations are to say `name` for the file at `path`. Both are interned. */
void source_file_rename(const char *path, const char *name);
/* Where the file of a location is. */
const char *source_file_path(const char *name);

/* The start of a line, which ends at a newline or at the NUL after the file. NULL if `file`, which
 * is interned, is not a regular file that we can read, or is shorter. */
const char *source_file_line(const char *file, int line);
