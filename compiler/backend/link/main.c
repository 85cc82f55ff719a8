/* ompicc-link: finishes, at its first launch, a kernel that needs the code of other files. The
 * runtime starts it; ompicc/link.h has the protocol. */
#include "backend/program.h"
#include "backend/serial.h"
#include "base/exhaustion.h"
#include "base/text.h"
#include "ompicc/link.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static Text read_input(void)
{
    Text input;
    FILE *out = text_open(&input);
    char buffer[BUFSIZ];
    for (size_t length; (length = fread(buffer, 1, sizeof buffer, stdin));)
        fwrite(buffer, 1, length, out);
    text_close(&input);
    return input;
}

static BackendUnitList read_units(void)
{
    Text input = read_input();
    BackendUnitList units = {0};
    for (size_t at = 0; at < input.length;) {
        struct ompicc_link_image head = {.size = UINT64_MAX};
        if (input.length - at >= sizeof head) {
            memcpy(&head, input.bytes + at, sizeof head);
            at += sizeof head;
        }
        const char *problem = "it is cut short";
        BackendUnit *unit = head.size <= input.length - at
                                ? serial_read(input.bytes + at, head.size, &problem)
                                : NULL;
        if (!unit)
            errx(EXIT_FAILURE, "cannot read the device code of an object: %s", problem);
        unit->library = head.library;
        unit->needs = head.needs;
        LIST_PUSH(units, unit);
        at += head.size;
    }
    return units;
}

static IrFunction *find_kernel(BackendUnitList units, const char *name)
{
    if (units.count)
        FOR_EACH (function, units.items[0]->ir->functions)
            if ((*function)->is_kernel && strcmp((*function)->name, name) == 0)
                return *function;
    errx(EXIT_FAILURE, "the first object has no kernel '%s'", name);
}

static void write_symbol(BackendUnitList units, const BackendSymbol *symbol)
{
    const IrGlobal *global = symbol->global;
    const char *name = backend_symbol_name(symbol->user, global, NULL);
    struct ompicc_link_symbol head = {.name_size = strlen(name) + 1};
    while (units.items[head.image] != symbol->user)
        head.image++;
    FOR_EACH (known, units.items[0]->library_symbols)
        if (known->global == global)
            head = (struct ompicc_link_symbol){head.name_size, head.image, global->type->size,
                                               global->type->alignment, global->byte_count};
    fwrite(&head, sizeof head, 1, stdout);
    fwrite(name, 1, head.name_size, stdout);
    if (head.byte_count)
        fwrite(global->bytes, 1, head.byte_count, stdout);
}

static void write_reply(BackendUnitList units, const BackendCode *code)
{
    struct ompicc_link_reply reply = {code->traits, strlen(code->source) + 1, code->symbols.count};
    fwrite(&reply, sizeof reply, 1, stdout);
    fwrite(code->source, 1, reply.source_size, stdout);
    FOR_EACH (symbol, code->symbols)
        write_symbol(units, symbol);
    if (ferror(stdout) || fclose(stdout))
        err(EXIT_FAILURE, "cannot write the kernel");
}

int main(int argc, char **argv)
{
    exhaustion_guard("ompicc-link");
    LinkOptions options = {true, argc == 4 && strcmp(argv[3], "--software-doubles") == 0};
    bool is_cuda = argc > 1 && strcmp(argv[1], "cuda") == 0;
    if (argc != 3 + options.has_software_doubles || !(is_cuda || strcmp(argv[1], "opencl") == 0))
        errx(EXIT_FAILURE, "usage: ompicc-link opencl|cuda KERNEL [--software-doubles] <IMAGES");

    BackendUnitList units = read_units();
    IrFunction *kernel = find_kernel(units, argv[2]);
    BackendCode code = backend_link(units, kernel, is_cuda ? OMPICC_CUDA : OMPICC_OPENCL, options);
    if (diagnostic_error_count())
        return EXIT_FAILURE;
    write_reply(units, &code);
    return EXIT_SUCCESS;
}
