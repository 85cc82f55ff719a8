#include "binary/build.h"

#include "base/support.h"
#include "binary/cache.h"
#include "device/signals.h"

#include <stdlib.h>

static const struct {
    unsigned bit;
    const char *define, *name;
} variant_bits[] = {
    {OMPICC_VARIANT_DISTINCT, "OMPICC_DISTINCT=1", "distinct"},
    {OMPICC_VARIANT_NARROW, "OMPICC_NARROW=1", "narrow"},
    {OMPICC_VARIANT_ALIGNED, "OMPICC_ALIGNED=1", "aligned"},
    {OMPICC_VARIANT_CONTIGUOUS, "OMPICC_CONTIGUOUS=1", "contiguous"},
    {OMPICC_VARIANT_SOLO, "OMPICC_SOLO=1", "solo"},
    {OMPICC_VARIANT_SHUFFLES, "OMPICC_SHUFFLES=1", "shuffles"},
    {OMPICC_VARIANT_WARP_TEAMS, "OMPICC_WARP_TEAMS=1", "warp-teams"},
    {OMPICC_VARIANT_TILED, "OMPICC_TILED=1", "tiled"},
    {OMPICC_VARIANT_FULL_GROUP, "OMPICC_FULL_GROUP=1", "full-group"},
    {OMPICC_VARIANT_ONE_PASS, "OMPICC_ONE_PASS=1", "one-pass"},
    {OMPICC_VARIANT_THREAD_TEAMS, "OMPICC_THREAD_TEAMS=1", "thread-teams"},
    {OMPICC_VARIANT_CHECKED, "OMPICC_CHECKED=1", "checked"},
};

char *build_variant_name(unsigned variant)
{
    char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(variant_bits); i++) {
        if (!(variant & variant_bits[i].bit))
            continue;
        char *before = text;
        text =
            allocate_text("%s%s%s", before ? before : "", before ? " " : "", variant_bits[i].name);
        free(before);
    }
    return text ? text : allocate_text("plain");
}

static uint32_t compile_flags(unsigned image_flags)
{
    return (image_flags & OMPICC_NO_CONTRACTION ? OMPICC_COMPILE_NO_CONTRACTION : 0) |
           (image_flags & OMPICC_FAST_MATH ? OMPICC_COMPILE_FAST_MATH : 0) |
           (image_flags & OMPICC_DEBUG ? OMPICC_COMPILE_LINE_INFORMATION : 0) |
           (image_flags & OMPICC_DEVICE_DEBUG ? OMPICC_COMPILE_FOR_DEBUGGER : 0);
}

static CacheKey key_of(const Target *target, const Build *build)
{
    uint32_t options[] = {build->variant, compile_flags(build->image_flags)};
    CacheKey key = cache_key(target->module->name);
    cache_key_add_text(&key, target->facts->cache_identity);
    cache_key_add(&key, options, sizeof options);
    cache_key_add_text(&key, build->source);
    return key;
}

bool build_from_cache(const Target *target, const Build *build, OmpiccBinary *binary)
{
    return cache_load(key_of(target, build), binary);
}

OmpiccStatus build_from_source(const Target *target, const Build *build, OmpiccBinary *binary)
{
    const char *defines[COUNT_OF(variant_bits)];
    OmpiccSource source = {.text = build->source,
                           .name = build->kernel->name,
                           .defines = defines,
                           .flags = compile_flags(build->image_flags),
                           .architecture = build->architecture};
    for (size_t i = 0; i < COUNT_OF(variant_bits); i++)
        if (build->variant & variant_bits[i].bit)
            defines[source.define_count++] = variant_bits[i].define;
    SignalHandlers handlers;
    signals_save(&handlers);
    OmpiccStatus status =
        target->module->compile(target->facts ? target->facts->handle : NULL, &source, binary);
    signals_restore(&handlers);
    if (status == OMPICC_OK && target->facts)
        cache_store(key_of(target, build), binary);
    return status;
}

static OmpiccPrebuildResult prebuild_result(const OmpiccModule *module, OmpiccStatus status,
                                            const char **why)
{
    if (status == OMPICC_OK)
        return OMPICC_PREBUILT;
    *why = module->error_text();
    return status == OMPICC_REJECTED ? OMPICC_PREBUILD_REJECTED : OMPICC_PREBUILD_UNSUPPORTED;
}

static OmpiccPrebuildResult prebuild_for_architecture(const OmpiccModule *module, Build *build,
                                                      bool is_plain, struct ompicc_binary *built,
                                                      const char **why)
{
    /* What any NVIDIA GPU of the kind that clusters have is like. */
    Target target = {module, .geometry = {.dialect = OMPICC_CUDA,
                                          .has_warps = true,
                                          .units = 108,
                                          .largest_group = 1024}};
    OmpiccBinary binary = {0};
    if (!is_plain)
        build->variant =
            geometry_likely_variant(&target.geometry, &build->kernel->code[OMPICC_CUDA]->traits);
    OmpiccStatus status = build_from_source(&target, build, &binary);
    *built = (struct ompicc_binary){.architecture = build->architecture,
                                    .variant = build->variant,
                                    .size = binary.size,
                                    .bytes = binary.bytes};
    return prebuild_result(module, status, why);
}

static OmpiccStatus prebuild_for_device(const Target *target, Build *build)
{
    const struct ompicc_traits *traits = &build->kernel->code[target->geometry.dialect]->traits;
    /* Such a kernel is finished, or refused, when it is launched. */
    if ((traits->flags & OMPICC_USES_DOUBLE && !target->facts->has_doubles) ||
        (traits->flags & OMPICC_USES_ATOMIC64 && !target->facts->has_64_bit_atomics))
        return OMPICC_OK;
    build->variant = geometry_likely_variant(&target->geometry, traits);
    OmpiccBinary binary = {0};
    OmpiccStatus status = build_from_cache(target, build, &binary)
                              ? OMPICC_OK
                              : build_from_source(target, build, &binary);
    free(binary.bytes);
    return status;
}

EXPORT OmpiccPrebuildResult ompicc_prebuild(const OmpiccPrebuildRequest *request,
                                            struct ompicc_binary *binary, const char **why)
{
    enum ompicc_dialect dialect = request->dialect;
    const OmpiccModule *module = ompicc_load_module(dialect, why);
    if (!module)
        return OMPICC_PREBUILD_UNSUPPORTED;
    Build build = {request->kernel, request->kernel->code[dialect]->source, 0, request->image_flags,
                   request->architecture};
    if (request->architecture)
        return prebuild_for_architecture(module, &build, request->is_plain, binary, why);
    const OmpiccDeviceFacts *facts = module->find_device(0);
    if (!facts) {
        *why = module->error_text();
        return OMPICC_PREBUILD_NO_DEVICE;
    }
    for (size_t next = 1; facts; facts = module->find_device(next++)) {
        Target target = module_target(dialect, module, facts);
        OmpiccStatus status = prebuild_for_device(&target, &build);
        if (status != OMPICC_OK)
            return prebuild_result(module, status, why);
    }
    return OMPICC_PREBUILT;
}
