/* A module that passes everything on to the cpu module, which REAL_MODULE names.
 *
 * With -DGPUS='"a", "b"' it claims to have GPUs at those addresses, and prints which is opened,
 * and rejects every kernel.
 * With FAIL_CALL=n in the environment, the nth operation that can fail does, and says so.
 * With TELL_CALLS too, each is named. */
#include "ompicc/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

OmpiccModule ompicc_module;
static const OmpiccModule *real;

#ifdef GPUS
static const char *const addresses[] = {GPUS};
static OmpiccDeviceFacts gpus[sizeof addresses / sizeof *addresses];

static const OmpiccDeviceFacts *find_device(size_t index)
{
    if (index >= sizeof gpus / sizeof *gpus)
        return NULL;
    printf("%s", index == 0 && getenv("TELL_SEARCH") ? "searched " NAME "\n" : "");
    gpus[index] = *real->find_device(0);
    gpus[index].kind = OMPICC_DEVICE_GPU;
    gpus[index].target = strcmp(NAME, "cuda") == 0 ? OMPICC_TARGET_CUDA : OMPICC_TARGET_OPENCL;
    gpus[index].physical_identity = addresses[index];
    gpus[index].handle = (OmpiccModuleDevice *)&gpus[index];
    return &gpus[index];
}

static OmpiccStatus create_queue(OmpiccModuleDevice *device, OmpiccModuleQueue **queue)
{
    printf(NAME " %s\n", ((OmpiccDeviceFacts *)device)->physical_identity);
    return real->create_queue(real->find_device(0)->handle, queue);
}

static OmpiccStatus compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                            OmpiccBinary *binary)
{
    return OMPICC_REJECTED;
}

static const char *error_text(void)
{
    return "the stand-in's log";
}

static void override(void)
{
    ompicc_module.compile = compile;
    ompicc_module.error_text = error_text;
    ompicc_module.find_device = find_device;
    ompicc_module.create_queue = create_queue;
}
#else
static bool fails(const char *operation)
{
    static int calls;
    if (getenv("TELL_CALLS"))
        fprintf(stderr, "%s\n", operation);
    return ++calls == atoi(getenv("FAIL_CALL")) && fputs("injected\n", stderr) >= 0;
}

static const char *error_text(void)
{
    return "the stand-in refused";
}

#define FALLIBLE(name, parameters, arguments)                                                      \
    static OmpiccStatus name parameters                                                            \
    {                                                                                              \
        return fails(#name) ? OMPICC_FAILED : real->name arguments;                                \
    }

FALLIBLE(create_queue, (OmpiccModuleDevice * a, OmpiccModuleQueue **b), (a, b))
FALLIBLE(allocate, (OmpiccModuleDevice * a, OmpiccMemoryKind b, size_t c, OmpiccSlab *d),
         (a, b, c, d))
FALLIBLE(copy_to_device, (OmpiccModuleQueue * a, OmpiccAddress b, const void *c, size_t d),
         (a, b, c, d))
FALLIBLE(copy_to_host, (OmpiccModuleQueue * a, void *b, OmpiccAddress c, size_t d), (a, b, c, d))
FALLIBLE(load,
         (OmpiccModuleDevice * a, const OmpiccBinary *b, const char *c, OmpiccLoadedKernel *d),
         (a, b, c, d))
FALLIBLE(launch, (OmpiccModuleQueue * a, OmpiccModuleKernel *b, const OmpiccModuleLaunch *c),
         (a, b, c))
FALLIBLE(wait, (OmpiccModuleQueue * a), (a))

static void override(void)
{
    ompicc_module.error_text = error_text;
    ompicc_module.create_queue = create_queue;
    ompicc_module.allocate = allocate;
    ompicc_module.copy_to_device = copy_to_device;
    ompicc_module.copy_to_host = copy_to_host;
    ompicc_module.load = load;
    ompicc_module.launch = launch;
    ompicc_module.wait = wait;
}
#endif

__attribute__((constructor)) static void start(void)
{
    real = dlsym(dlopen(getenv("REAL_MODULE"), RTLD_NOW), OMPICC_MODULE_SYMBOL);
    ompicc_module = *real;
    override();
}
