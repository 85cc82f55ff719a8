/* The host compiler's own entries would describe our steps and their temporary files. These give
 * the one command by which it would compile each source as we read it, which is what editors and
 * linters need. */
#include "driver/database.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "driver/files.h"
#include "driver/host.h"

static void print_string(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s\"", before);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", *text);
        else
            fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    fputc('"', out);
}

static void print_entry(FILE *out, const Source *source, const char *directory)
{
    const Options *options = source->options;
    Command command = host_source_command(source);
    words_append(&command.words, options->warning);
    WORDS_ADD(&command.words, options->goal == GOAL_ASSEMBLY ? "-S" : "-c");
    if (source->output)
        WORDS_ADD(&command.words, "-o", source->output);
    host_add_source(&command, source);

    print_string(out, "{ \"directory\": ", directory);
    print_string(out, ", \"file\": ", source->path);
    if (source->output)
        print_string(out, ", \"output\": ", source->output);
    FOR_EACH (word, command.words)
        print_string(out, word == command.words.items ? ", \"arguments\": [" : ", ", *word);
    fputs("]},\n", out);
}

void database_write(const char *path, SourceList sources)
{
    char *directory = get_current_dir_name();
    Text text;
    FILE *out = text_open(&text);
    FOR_EACH (source, sources)
        print_entry(out, *source, directory ? directory : ".");
    file_write_text(path, text_close(&text));
    free(directory);
}
