/* Nothing here is an error: what cannot be read counts as absent. */
#include "ompiconf/machine.h"

#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

bool machine_has_library(const char *name)
{
    return dlopen(name, RTLD_LAZY) != NULL;
}

Words machine_files(const char *folder, const char *pattern)
{
    Words paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern, entries[i]->d_name, FNM_PERIOD) == 0)
            WORDS_ADD(&paths, arena_format("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free((void *)entries);
    return paths;
}

const char *machine_first_line(const char *path)
{
    char line[PATH_MAX];
    FILE *file = fopen(path, "re");
    size_t length = file && fgets(line, sizeof line, file) ? strlen(line) : 0;
    if (file)
        fclose(file);
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        length--;
    return arena_string(line, length);
}

/* PCI's class 03 is display controllers, and 12 processing accelerators. */
bool machine_has_gpu(const char *vendor)
{
    Words slots = machine_files("/sys/bus/pci/devices", "*");
    FOR_EACH (slot, slots) {
        const char *class = machine_first_line(arena_format("%s/class", *slot));
        if ((starts_with(class, "0x03") || starts_with(class, "0x12")) &&
            strcmp(machine_first_line(arena_format("%s/vendor", *slot)), vendor) == 0)
            return true;
    }
    return false;
}
