#include "binary/build.h"

#include "base/support.h"
#include "binary/cache.h"
#include "device/signals.h"

#include <stdlib.h>

static uint32_t compile_flags(unsigned image_flags)
{
    return (image_flags & OMPICC_NO_CONTRACTION ? OMPICC_COMPILE_NO_CONTRACTION : 0) |
           (image_flags & OMPICC_FAST_MATH ? OMPICC_COMPILE_FAST_MATH : 0) |
           (image_flags & OMPICC_DEBUG ? OMPICC_COMPILE_LINE_INFORMATION : 0) |
           (image_flags & OMPICC_DEVICE_DEBUG ? OMPICC_COMPILE_FOR_DEBUGGER : 0);
}

static CacheKey key_of(const Target *target, const Build *build)
{
    uint32_t options = compile_flags(build->image_flags);
    CacheKey key = cache_key(target->module->name);
    cache_key_add_text(&key, target->facts->cache_identity);
    cache_key_add(&key, &options, sizeof options);
    cache_key_add_text(&key, build->source);
    return key;
}

/* Unlike a key of the cache, it is the same in every release. */
uint64_t build_source_hash(const Build *build)
{
    CacheKey key = {compile_flags(build->image_flags), 0};
    cache_key_add_text(&key, build->source);
    return key.low;
}

bool build_from_cache(const Target *target, const Build *build, OmpiccBinary *binary)
{
    return cache_load(key_of(target, build), binary);
}

OmpiccStatus build_from_source(const Target *target, const Build *build, OmpiccBinary *binary)
{
    OmpiccSource source = {.text = build->source,
                           .name = build->kernel,
                           .flags = compile_flags(build->image_flags),
                           .architecture = build->architecture};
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

static Build build_for(const OmpiccPrebuildRequest *request, const Target *target)
{
    return (Build){request->kernel, request->source_for(target->kind, request->context),
                   request->image_flags, request->architecture};
}

static OmpiccStatus prebuild_for_architecture(const OmpiccModule *module,
                                              const OmpiccPrebuildRequest *request,
                                              struct ompicc_binary *built)
{
    Target target = {module, .kind = ompicc_target_row(request->dialect)};
    Build build = build_for(request, &target);
    OmpiccBinary binary = {0};
    OmpiccStatus status = build_from_source(&target, &build, &binary);
    *built = (struct ompicc_binary){build.architecture, build_source_hash(&build), binary.size,
                                    binary.bytes};
    return status;
}

static OmpiccStatus prebuild_for_device(const Target *target, const OmpiccPrebuildRequest *request)
{
    /* Such a kernel is finished when it is launched. */
    if (module_misses(target, request->traits))
        return OMPICC_OK;
    Build build = build_for(request, target);
    OmpiccBinary binary = {0};
    OmpiccStatus status = build_from_cache(target, &build, &binary)
                              ? OMPICC_OK
                              : build_from_source(target, &build, &binary);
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
    if (request->architecture)
        return prebuild_result(module, prebuild_for_architecture(module, request, binary), why);
    const OmpiccDeviceFacts *facts = module->find_device(0);
    if (!facts) {
        *why = module->error_text();
        return OMPICC_PREBUILD_NO_DEVICE;
    }
    for (size_t next = 1; facts; facts = module->find_device(next++)) {
        Target target = module_target(module, facts);
        OmpiccStatus status = prebuild_for_device(&target, request);
        if (status != OMPICC_OK)
            return prebuild_result(module, status, why);
    }
    return OMPICC_PREBUILT;
}
