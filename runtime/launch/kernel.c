#include "launch/kernel.h"

#include "binary/embedded.h"
#include "device/lifetime.h"
#include "launch/reach.h"
#include "observe/observe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The size of group for which the vendor is asked how many fit on a unit. */
enum { USUAL_GROUP = 256 };

Kernel *kernels_create(const struct ompicc_image *image)
{
    Kernel *kernels = allocate_zeroed(image->kernel_count * sizeof *kernels);
    for (unsigned i = 0; i < image->kernel_count; i++)
        kernels[i] = (Kernel){
            .description = &image->kernels[i], .image = image, .lock = PTHREAD_MUTEX_INITIALIZER};
    return kernels;
}

static void release(Kernel *kernel, Device *device)
{
    for (Variant *variant = kernel->variants, *next; variant; variant = next) {
        next = variant->next;
        device->target.module->unload(variant->handle);
        free(variant);
    }
    if (kernel->symbol_table)
        pool_free(&device->pool, kernel->symbol_table);
    free(kernel->symbols.items);
    reach_free(kernel->reach);
    linker_free(&kernel->linked);
    if (kernel->successor)
        release(kernel->successor, device);
    free(kernel->successor);
}

void kernels_destroy(Kernel *kernels, const struct ompicc_image *image, Device *device)
{
    for (unsigned i = 0; i < image->kernel_count; i++)
        release(&kernels[i], device);
    free(kernels);
}

EXPORT void ompicc_lacks_cpu_code(const struct ompicc_image *image, const char *function)
{
    report_fatal(NULL,
                 "'%s' is called on the cpu module, but %s was compiled with a --devs that leaves "
                 "it out",
                 function, image->file);
}

static const struct ompicc_code *code_for_device(const Queue *queue, const Kernel *kernel)
{
    const Device *device = queue->device;
    const struct ompicc_code *code = kernel->description->code[device->target.geometry.dialect];
    if (!code)
        report_fatal(queue->site,
                     "device %d belongs to the %s module, but %s was compiled with a --devs that "
                     "leaves it out",
                     device->number, queue->module->name, kernel->image->file);
    const char *unmet = device_unmet_requirement(device, kernel->image->flags);
    if (unmet)
        report_fatal(queue->site,
                     "%s requires %s, but device %d was started without it, before this code was "
                     "loaded; put the same 'requires' directive in the main program",
                     kernel->image->file, unmet, device->number);
    return code;
}

static void warn_of_software_doubles(const Queue *queue)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_warned))
        report_warning(queue->site,
                       "device %d (%s) has no double precision, so software doubles are used, "
                       "which are slow",
                       queue->device->number, queue->device->target.facts->name);
}

static bool lacks_doubles(const Kernel *kernel, const OmpiccDeviceFacts *facts)
{
    return kernel->code.traits.flags & OMPICC_USES_DOUBLE && !facts->has_doubles;
}

static void settle_code(const Queue *queue, Unit *unit, Kernel *kernel)
{
    const OmpiccDeviceFacts *facts = queue->device->target.facts;
    kernel->code = *code_for_device(queue, kernel);
    if (!kernel->code.entry && (!kernel->code.source || lacks_doubles(kernel, facts))) {
        kernel->linked = linker_finish(queue, unit, kernel->description);
        kernel->code =
            (struct ompicc_code){.traits = kernel->linked.traits, .source = kernel->linked.source};
    }
    /* Linking may have found that `float` gives the same results. */
    if (lacks_doubles(kernel, facts))
        warn_of_software_doubles(queue);
    if (kernel->code.traits.flags & OMPICC_USES_ATOMIC64 && !facts->has_64_bit_atomics)
        report_fatal(queue->site,
                     "this target region needs 64-bit atomic operations, which device %d (%s) "
                     "does not have",
                     queue->device->number, facts->name);
}

static void resolve_symbols(Queue *queue, Unit *unit, Kernel *kernel)
{
    /* Linking may have seen an image that another thread has just registered. */
    units_load(queue);
    const UnitList *units = units_lock();
    for (unsigned i = 0; i < kernel->code.symbol_count; i++)
        LIST_ADD(kernel->symbols, globals_resolve(queue, units, unit, kernel->code.symbols[i]));
    FOR_EACH (use, kernel->linked.symbols) {
        if (use->symbol.size)
            globals_define_common(queue, &use->symbol);
        LIST_ADD(kernel->symbols, globals_resolve(queue, units, use->user, use->symbol.name));
    }
    units_unlock();
}

static void make_symbol_table(Queue *queue, Kernel *kernel)
{
    FOR_EACH (symbol, kernel->symbols)
        if (symbol->link)
            return;
    size_t size = kernel->symbols.count * sizeof(uint64_t);
    if (!size)
        return;
    uint64_t *values = allocate_zeroed(size);
    for (size_t i = 0; i < kernel->symbols.count; i++)
        values[i] = kernel->symbols.items[i].value;
    kernel->symbol_table = queue_allocate(queue, size, "addresses of globals");
    queue_send(queue, kernel->symbol_table, values, size);
    queue_wait(queue);
    free(values);
}

static bool is_outdated(const Kernel *kernel)
{
    return kernel->linked.traits.flags & OMPICC_CALLS_POINTERS &&
           kernel->generation != units_generation();
}

Kernel *kernel_prepare(Queue *queue, Unit *unit, unsigned index)
{
    Kernel *kernel = &unit->on[queue->device->number]->kernels[index];
    while (kernel->successor)
        kernel = kernel->successor;
    if (kernel->is_ready && !is_outdated(kernel))
        return kernel;
    pthread_mutex_lock(&kernel->lock);
    if (!kernel->is_ready) {
        kernel->generation = units_generation();
        settle_code(queue, unit, kernel);
        resolve_symbols(queue, unit, kernel);
        make_symbol_table(queue, kernel);
        kernel->is_ready = true;
    } else if (is_outdated(kernel) && !kernel->successor) {
        Kernel *successor = allocate_zeroed(sizeof *successor);
        *successor =
            (Kernel){kernel->description, kernel->image, .lock = PTHREAD_MUTEX_INITIALIZER};
        kernel->successor = successor;
    }
    pthread_mutex_unlock(&kernel->lock);
    return kernel->successor ? kernel_prepare(queue, unit, index) : kernel;
}

static _Noreturn void stop_at_rejection(const Queue *queue, const Build *build)
{
    const char *log = queue->module->error_text(), *folder = secure_getenv("TMPDIR");
    report_error(queue->site,
                 "the compiler of device %d (%s: %s) rejected the kernel of this target region; "
                 "that is a fault in ompicc, not in your program",
                 queue->device->number, queue->module->name, queue->device->target.facts->name);
    char *path =
        allocate_text("%s/ompicc-rejected-XXXXXX.txt", folder && *folder ? folder : "/tmp");
    int file = mkstemps(path, sizeof ".txt" - 1);
    if (file >= 0 && dprintf(file, "Variant: %s\n\n%s\n\n%s", build_variant_name(build->variant),
                             log, build->source) > 0)
        report_note(NULL, "the kernel and the compiler's log are in %s; please report it", path);
    else
        report_note(NULL, "the compiler's log:\n%s", log);
    if (!strstr(log, "error"))
        report_note(NULL,
                    "the log names no error, so the cause may instead be a full disk or quota "
                    "under the platform's own cache, such as POCL_CACHE_DIR or ~/.cache/pocl");
    report_stop();
}

static bool try_binary(const Queue *queue, const Build *build, const OmpiccBinary *binary,
                       OmpiccLoadedKernel *loaded)
{
    return queue->module->load(queue->device->target.facts->handle, binary, build->kernel->name,
                               loaded) == OMPICC_OK;
}

static bool load_from_image(const Queue *queue, const Kernel *kernel, const Build *build,
                            OmpiccLoadedKernel *loaded)
{
    const struct ompicc_binary *built =
        embedded_find(&kernel->code, build, queue->device->target.facts->architecture);
    return built &&
           try_binary(queue, build, &(OmpiccBinary){(void *)built->bytes, built->size}, loaded);
}

static bool load_from_cache(const Queue *queue, const Build *build, OmpiccLoadedKernel *loaded)
{
    OmpiccBinary binary = {0};
    bool is_loaded = build_from_cache(&queue->device->target, build, &binary) &&
                     try_binary(queue, build, &binary, loaded);
    free(binary.bytes);
    return is_loaded;
}

static OmpiccStatus load_from_source(const Queue *queue, const Build *build,
                                     OmpiccLoadedKernel *loaded)
{
    const Target *target = &queue->device->target;
    OmpiccBinary binary = {0};
    OmpiccStatus status = build_from_source(target, build, &binary);
    if (status == OMPICC_OK)
        status = target->module->load(target->facts->handle, &binary, build->kernel->name, loaded);
    if (status == OMPICC_REJECTED)
        stop_at_rejection(queue, build);
    free(binary.bytes);
    return status;
}

/* Returns where the code came from. On a machine that cannot build the variant, `*bits` becomes the
 * plain one, which serves any launch and which `--arch` embeds. */
static const char *load(const Queue *queue, Kernel *kernel, unsigned *bits,
                        OmpiccLoadedKernel *loaded)
{
    Build build = {kernel->description, kernel->code.source, *bits, kernel->image->flags, NULL};
    if (kernel->code.entry) {
        if (!try_binary(queue, &build, &(OmpiccBinary){&kernel->code, *bits}, loaded))
            queue_check(queue, OMPICC_FAILED, "load the kernel of this target region");
        return "the program";
    }
    if (load_from_image(queue, kernel, &build, loaded))
        return "the program";
    if (load_from_cache(queue, &build, loaded))
        return "the cache";
    OmpiccStatus status = load_from_source(queue, &build, loaded);
    if (status == OMPICC_OK)
        return "source";
    *bits = build.variant = 0;
    if (status != OMPICC_UNSUPPORTED || !load_from_image(queue, kernel, &build, loaded))
        queue_check(queue, status, "build the kernel of this target region");
    return "the program";
}

static Variant *add_variant(const Queue *queue, Kernel *kernel, unsigned wanted)
{
    lifetime_require_vendor(queue->device, queue->site);
    OmpiccLoadedKernel loaded;
    uint64_t start = observe_clock();
    unsigned bits = wanted;
    const char *origin = load(queue, kernel, &bits, &loaded);
    observe_build(queue, kernel->description->name, origin, start);
    lifetime_vendor_was_called();

    uint32_t group = (uint32_t)lesser(loaded.largest_group, USUAL_GROUP);
    Variant *variant = allocate_zeroed(sizeof *variant);
    *variant = (Variant){.wanted = wanted,
                         .bits = bits,
                         .handle = loaded.handle,
                         .geometry = {loaded.largest_group,
                                      group * queue->module->resident_groups(loaded.handle, group)},
                         .next = kernel->variants};
    kernel->variants = variant;
    return variant;
}

static const Variant *find_variant(const Kernel *kernel, unsigned bits)
{
    const Variant *variant = kernel->variants;
    while (variant && variant->wanted != bits)
        variant = variant->next;
    return variant;
}

const Variant *kernel_variant(Queue *queue, Kernel *kernel, unsigned bits)
{
    const Variant *variant = find_variant(kernel, bits);
    if (variant)
        return variant;
    pthread_mutex_lock(&kernel->lock);
    variant = find_variant(kernel, bits);
    if (!variant)
        variant = add_variant(queue, kernel, bits);
    pthread_mutex_unlock(&kernel->lock);
    return variant;
}
