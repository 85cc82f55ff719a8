/* The file is mapped and not read, because a program with debugging information can be huge. It is
 * what the linker has just written, so its tables are taken on trust. */
#include "driver/section.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const Elf64_Ehdr *map_elf_file(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status;
    const Elf64_Ehdr *header = MAP_FAILED;
    if (fstat(file, &status) == 0 && (size_t)status.st_size >= sizeof *header)
        header = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    bool is_elf = header != MAP_FAILED && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
                  header->e_ident[EI_CLASS] == ELFCLASS64;
    return is_elf ? header : NULL;
}

Contents section_read(const char *path, const char *name)
{
    const Elf64_Ehdr *header = map_elf_file(path);
    for (size_t i = 0; header && i < header->e_shnum; i++) {
        const char *bytes = (const char *)header;
        const Elf64_Shdr *sections = (const void *)(bytes + header->e_shoff);
        const char *names = bytes + sections[header->e_shstrndx].sh_offset;
        if (strcmp(names + sections[i].sh_name, name) == 0)
            return (Contents){bytes + sections[i].sh_offset, sections[i].sh_size};
    }
    return (Contents){0};
}
