/* Reads, writes and removes files. Intermediate files live under one scratch folder, and outputs
 * are provisional until the step that makes them has succeeded, so that a failed or interrupted
 * build leaves nothing for `make` to mistake as up to date. */
#include "driver/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/text.h"
#include "driver/message.h"
#include "driver/words.h"

enum { OPEN_FOLDER_LIMIT = 4 };

static const char *scratch_root;
static Words temporaries, outputs;

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : strchr(path, '\0');
}

const char *path_without_suffix(const char *path)
{
    return arena_string(path, path_suffix(path) - path);
}

const char *path_folder(const char *path)
{
    return arena_string(path, path_name(path) - path);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool file_is_same(const char *path, const char *other)
{
    struct stat one, two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

Contents file_read(const char *path)
{
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!in)
        message_fatal("cannot read '%s': %s", path, strerror(errno));
    Text text;
    FILE *out = text_open(&text);
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, in)) > 0;)
        fwrite(block, 1, count, out);
    if (ferror(in))
        message_fatal("cannot read '%s': %s", path, strerror(errno));
    if (in != stdin)
        fclose(in);
    const char *bytes = text_close(&text);
    return (Contents){bytes, text.length};
}

void file_write(const char *path, Contents contents)
{
    FILE *out = fopen(path, "w");
    if (!out || fwrite(contents.bytes, 1, contents.length, out) != contents.length ||
        fclose(out) != 0)
        message_fatal("cannot write '%s': %s", path, strerror(errno));
}

void file_write_text(const char *path, const char *text)
{
    file_write(path, (Contents){text, strlen(text)});
}

static const char *make_folder(const char *parent, const char *pattern)
{
    char *path = arena_format("%s/%s", parent, pattern);
    if (!mkdtemp(path))
        message_fatal("cannot make a folder in '%s': %s", parent, strerror(errno));
    return path;
}

const char *files_scratch_folder(void)
{
    if (!scratch_root) {
        const char *chosen = getenv("TMPDIR");
        bool usable = chosen && access(chosen, W_OK | X_OK) == 0;
        scratch_root = make_folder(usable ? chosen : P_tmpdir, "ompicc-XXXXXX");
    }
    return arena_format("%s/", make_folder(scratch_root, "XXXXXX"));
}

const char *files_temporary(const char *path)
{
    LIST_PUSH(temporaries, path);
    return path;
}

const char *files_output(const char *path)
{
    LIST_PUSH(outputs, path);
    return path;
}

/* Spares what is not a regular file itself, such as /dev/null and the link /dev/stdout. */
static void remove_regular_files(Words *paths)
{
    FOR_EACH (path, *paths) {
        struct stat status;
        if (lstat(*path, &status) == 0 && S_ISREG(status.st_mode))
            unlink(*path);
    }
    paths->count = 0;
}

void files_settle_outputs(bool keep)
{
    if (keep)
        outputs.count = 0;
    remove_regular_files(&outputs);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void files_clean_up(void)
{
    remove_regular_files(&outputs);
    remove_regular_files(&temporaries);
    if (scratch_root)
        nftw(scratch_root, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
    scratch_root = NULL;
}

void files_disown(void)
{
    outputs.count = temporaries.count = 0;
    scratch_root = NULL;
}
