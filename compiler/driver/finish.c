/* The runtime finishes a kernel that calls other files at its first launch, through ompicc-link,
 * and would then need the vendor's compiler. Here the same helper gets the same IR, out of the
 * linked program, so it gives the same source; and the runtime finds the binaries by that source.
 */
#include "driver/finish.h"

#include <string.h>

#include "base/arena.h"
#include "base/exhaustion.h"
#include "base/text.h"
#include "driver/prebuild.h"
#include "driver/process.h"
#include "driver/section.h"
#include "ompicc/link.h"
#include "serial/serial.h"

typedef LIST(Contents) IrList;

typedef struct {
    Source program;
    IrList irs;
    const char *path;
} Finishing;

static IrList split_section(Contents section)
{
    IrList irs = {0};
    for (size_t at = 0; at + sizeof(uint64_t) <= section.length;) {
        uint64_t size;
        memcpy(&size, section.bytes + at, sizeof size);
        at += sizeof size;
        if (size > section.length - at)
            break;
        if (size) /* Else it is padding. */
            LIST_PUSH(irs, (Contents){section.bytes + at, size});
        at += (size + sizeof size - 1) / sizeof size * sizeof size;
    }
    return irs;
}

static void write_ir(FILE *out, Contents ir)
{
    struct ompicc_link_image head = {.size = ir.length};
    fwrite(&head, sizeof head, 1, out);
    fwrite(ir.bytes, 1, ir.length, out);
}

static void write_helper_input(const char *path, IrList irs, const Contents *own)
{
    Text input;
    FILE *out = text_open(&input);
    write_ir(out, *own);
    FOR_EACH (ir, irs) {
        if (ir != own)
            write_ir(out, *ir);
    }
    const char *bytes = text_close(&input);
    file_write(path, (Contents){bytes, input.length});
}

/* `wanted` is as ompicc/link.h says. Returns NULL if the program's own files are not enough. */
static const BackendCode *run_helper(const Finishing *finishing, const Contents *own,
                                     const IrFunction *kernel, const char *wanted)
{
    Command command = {.input = source_scratch_file(&finishing->program, "ir"),
                       .output = source_scratch_file(&finishing->program, "reply"),
                       .errors = "/dev/null"};
    write_helper_input(command.input, finishing->irs, own);
    WORDS_ADD(&command.words, installation_link_helper(),
              ompicc_target_row(OMPICC_TARGET_CUDA)->name, kernel->name, wanted);
    if (!process_run(&command))
        return NULL;
    const char *bytes = file_read(command.output).bytes;
    struct ompicc_link_reply reply;
    memcpy(&reply, bytes, sizeof reply);
    return NEW(BackendCode, .traits = reply.traits,
               .source =
                   bytes + sizeof reply + reply.formula.step_count * sizeof *reply.formula.steps);
}

static void warn_of_library(const Options *options, const IrFunction *kernel)
{
    FOR_EACH (architecture, options->architectures) {
        if (architecture->is_required) {
            warning_at(kernel->at,
                       "this region needs code from a shared library, so --arch does not cover it; "
                       "its first launch will need the CUDA toolkit");
            return;
        }
    }
}

/* The image has only the kernels that had to be finished. */
static Image finish_image(const Finishing *finishing, const Contents *ir)
{
    const char *problem = NULL;
    Image image = {.backend = serial_read(ir->bytes, ir->length, &problem)};
    for (size_t i = 0; image.backend && i < image.backend->ir->functions.count; i++) {
        ImageKernel kernel = {.function = image.backend->ir->functions.items[i]};
        if (!kernel.function->is_kernel ||
            !backend_gpu_code(backend_request(image.backend, kernel.function,
                                              ompicc_target_row(OMPICC_TARGET_CUDA)))
                 .needs_other_files)
            continue;
        KernelCode *cuda = &kernel.dialects[OMPICC_CUDA];
        const BackendCode *likely = run_helper(finishing, ir, kernel.function, "likely");
        cuda->code =
            run_helper(finishing, ir, kernel.function, arena_format("%d:0", BACKEND_LAST_SCHEDULE));
        if (!likely || !cuda->code) {
            warn_of_library(finishing->program.options, kernel.function);
            continue;
        }
        cuda->likely_source = likely->source;
        LIST_PUSH(image.kernels, kernel);
    }
    return image;
}

static void write_calls(FILE *out, const KernelCode *kernel)
{
    FOR_EACH (binary, kernel->binaries) {
        fprintf(out, "    ompicc_add_binary(\"%s\", %#lxUL,", binary->architecture, binary->source);
        splice_bytes(out, binary->bytes, binary->size);
        fprintf(out, ", %lu);\n", binary->size);
    }
}

static void write_binaries(const char *path, ImageList images)
{
    Text calls;
    FILE *out = text_open(&calls);
    FOR_EACH (image, images) {
        FOR_EACH (kernel, image->kernels)
            write_calls(out, &kernel->dialects[OMPICC_CUDA]);
    }
    const char *text = text_close(&calls);
    if (*text)
        file_write_text(path, arena_format("void ompicc_add_binary(const char *, unsigned long, "
                                           "const void *, unsigned long);\n"
                                           "__attribute__((constructor(101)))\n"
                                           "static void add_binaries(void)\n"
                                           "{\n"
                                           "%s"
                                           "}\n",
                                           text));
}

static bool finish_all(const void *context)
{
    const Finishing *finishing = context;
    exhaustion_guard(finishing->program.path);
    ImageList images = {0};
    FOR_EACH (ir, finishing->irs) {
        Image image = finish_image(finishing, ir);
        if (image.kernels.count)
            LIST_PUSH(images, image);
    }
    if (!prebuild_for_architectures(&finishing->program, images))
        return false;
    write_binaries(finishing->path, images);
    return true;
}

bool finish_kernels(const Options *options, const char *program, const char *path)
{
    if (!options->architectures.count || options->no_prebuild ||
        !(options->modules & 1U << OMPICC_CUDA))
        return true;
    Finishing finishing = {
        {.options = options, .path = program, .stem = program, .scratch = files_scratch_folder()},
        split_section(section_read(program, IR_SECTION)),
        path};
    const char *name =
        arena_format("internal fault: the finishing of the kernels of '%s'", program);
    return process_wait(process_fork(name, finish_all, &finishing));
}
