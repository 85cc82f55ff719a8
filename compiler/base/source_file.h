/* The user's files as they were saved, for messages. */
#pragma once

/* The start of a line, which ends at a newline or at the NUL after the file. NULL if `file`, which
 * is interned, is not a regular file that we can read, or is shorter. */
const char *source_file_line(const char *file, int line);
