/* ompicc-link: makes a kernel's schedules and variants from the IR in the images. The runtime
 * starts it; ompicc/link.h has the protocol. */
#include "backend/backend.h"
#include "base/exhaustion.h"
#include "base/text.h"
#include "ompicc/link.h"
#include "serial/serial.h"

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

static ProgramUnitList read_units(void)
{
    Text input = read_input();
    ProgramUnitList units = {0};
    for (size_t at = 0; at < input.length;) {
        struct ompicc_link_image head = {.size = UINT64_MAX};
        if (input.length - at >= sizeof head) {
            memcpy(&head, input.bytes + at, sizeof head);
            at += sizeof head;
        }
        const char *problem = "it is cut short";
        ProgramUnit *unit = head.size <= input.length - at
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

static IrFunction *find_kernel(ProgramUnitList units, const char *name)
{
    if (units.count)
        FOR_EACH (function, units.items[0]->ir->functions)
            if ((*function)->is_kernel && strcmp((*function)->name, name) == 0)
                return *function;
    errx(EXIT_FAILURE, "the first object has no kernel '%s'", name);
}

static void write_symbol(ProgramUnitList units, const ProgramSymbol *symbol)
{
    const IrGlobal *global = symbol->global;
    const char *name = symbols_name(symbol->user, global, NULL);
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

static void write_variant(BackendRequest request, bool with_later_ones)
{
    BackendCode code = backend_gpu_code(request);
    if (diagnostic_error_count())
        exit(EXIT_FAILURE);
    size_t left = with_later_ones ? code.schedule_count - 1 - (size_t)request.schedule : 0;
    struct ompicc_link_reply reply = {code.traits, code.formula, left, strlen(code.source) + 1,
                                      code.symbols.count};
    reply.formula.steps = NULL;
    fwrite(&reply, sizeof reply, 1, stdout);
    fwrite(code.formula.steps, sizeof *code.formula.steps, code.formula.step_count, stdout);
    fwrite(code.source, 1, reply.source_size, stdout);
    FOR_EACH (symbol, code.symbols)
        write_symbol(request.units, symbol);
    request.schedule++;
    if (left)
        write_variant(request, true);
}

static _Noreturn void stop_with_usage(void)
{
    errx(EXIT_FAILURE,
         "usage: ompicc-link TARGET KERNEL all|likely|SCHEDULE:FACTS [LACKS] <IMAGES");
}

static const OmpiccTarget *target_named(const char *name)
{
    for (unsigned kind = 0; kind < OMPICC_TARGET_COUNT; kind++)
        if (strcmp(ompicc_target_row(kind)->name, name) == 0 && !ompicc_target_row(kind)->is_native)
            return ompicc_target_row(kind);
    stop_with_usage();
}

int main(int argc, char **argv)
{
    enum { DECIMAL = 10, LEAST_ARGUMENTS = 4 };
    exhaustion_guard("ompicc-link");
    if (argc != LEAST_ARGUMENTS && argc != LEAST_ARGUMENTS + 1)
        stop_with_usage();
    LinkOptions options = {.is_final = true};
    if (argc > LEAST_ARGUMENTS)
        options.lacks = (unsigned)strtoul(argv[LEAST_ARGUMENTS], NULL, DECIMAL);
    BackendRequest request = {.target = target_named(argv[1]), .link = options};
    bool wants_all = strcmp(argv[3], "all") == 0, wants_likely = strcmp(argv[3], "likely") == 0;
    if (!wants_all && !wants_likely) {
        char *end = NULL;
        request.schedule = (int)strtol(argv[3], &end, DECIMAL);
        if (*end != ':')
            stop_with_usage();
        request.facts = (unsigned)strtoul(end + 1, NULL, DECIMAL);
    }
    request.units = read_units();
    request.kernel = find_kernel(request.units, argv[2]);
    write_variant(wants_likely ? backend_likely(request) : request, wants_all);
    if (ferror(stdout) || fclose(stdout))
        err(EXIT_FAILURE, "cannot write the kernel");
    return EXIT_SUCCESS;
}
