/* Asks a device about itself. Many properties belong to a later version or an extension, so one
 * that is refused is no error here; facts.c checks those that we cannot do without. */
#include "opencl/opencl_module.h"

#include <stdlib.h>
#include <string.h>

uint64_t property_number(const OmpiccModuleDevice *device, cl_device_info property)
{
    union {
        uint32_t narrow;
        uint64_t wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (loader.clGetDeviceInfo(device->id, property, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

/* The caller frees the text. */
static char *whole_text(const OmpiccModuleDevice *device, cl_device_info property)
{
    size_t size;
    if (loader.clGetDeviceInfo(device->id, property, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *text = calloc(size + 1, 1);
    if (text && loader.clGetDeviceInfo(device->id, property, size, text, NULL) != CL_SUCCESS)
        *text = '\0';
    return text;
}

void property_text(const OmpiccModuleDevice *device, cl_device_info property, char text[TEXT_SIZE])
{
    char *whole = whole_text(device, property);
    const char *start = whole ? whole + strspn(whole, " ") : "";
    size_t length = strnlen(start, TEXT_SIZE - 1);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    memcpy(text, start, length);
    text[length] = '\0';
    free(whole);
}

void property_platform_text(cl_platform_id platform, cl_platform_info property,
                            char text[TEXT_SIZE])
{
    memset(text, 0, TEXT_SIZE);
    if (loader.clGetPlatformInfo(platform, property, TEXT_SIZE - 1, text, NULL) != CL_SUCCESS)
        *text = '\0';
}

bool property_has_extension(const OmpiccModuleDevice *device, const char *name)
{
    char *extensions = whole_text(device, CL_DEVICE_EXTENSIONS), *rest = extensions;
    bool found = false;
    for (const char *word; !found && (word = strsep(&rest, " "));)
        found = strcmp(word, name) == 0;
    free(extensions);
    return found;
}

int property_version(const OmpiccModuleDevice *device, cl_device_info property)
{
    char text[TEXT_SIZE], *rest;
    property_text(device, property, text);
    long major = strtol(text + strcspn(text, "0123456789"), &rest, 10);
    return *rest == '.' ? (int)(10 * major + strtol(rest + 1, NULL, 10)) : 0;
}
