/* Scripts read all three forms. The first two are those of OMPi's command of the same name. */
#include "ompiconf/listing.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void listing_brief(Inventory inventory)
{
    FOR_EACH (module, inventory) {
        if (!module->devices.count)
            continue;
        printf("MODULE [%s] provides device(s) :", module->name);
        for (size_t i = 0; i < module->devices.count; i++)
            printf(" %d", module->first_number + (int)i);
        putchar('\n');
    }
}

static void print_block(int number, DetailList details)
{
    int width = 0;
    FOR_EACH (detail, details) {
        if ((int)strlen(detail->label) > width)
            width = (int)strlen(detail->label);
    }
    printf("\ndevice id < %d > {\n", number);
    FOR_EACH (detail, details)
        printf("  %-*s : %s\n", width, detail->label, detail->value);
    puts("}");
}

void listing_detailed(Inventory inventory)
{
    FOR_EACH (module, inventory) {
        if (module != inventory.items)
            putchar('\n');
        printf("MODULE [%s]:\nAvailable devices : %zu\n", module->name, module->devices.count);
        if (module->problem)
            printf("%s : %s\n", module->devices.count ? "Left out" : "Reason", module->problem);
        for (size_t i = 0; i < module->devices.count; i++)
            print_block(module->first_number + (int)i, inventory_details(module, i));
    }
}

/* Vendors' names and users' paths may be in any encoding. What is not UTF-8 counts as Latin-1. */
static void print_string(const char *text)
{
    putchar('"');
    while (*text) {
        unsigned char byte = (unsigned char)*text;
        int length = mblen(text, MB_CUR_MAX);
        if (byte == '"' || byte == '\\')
            printf("\\%c", byte);
        else if (byte < ' ' || length < 0)
            printf("\\u%04x", byte);
        else
            printf("%.*s", length, text);
        text += length > 0 ? length : 1;
    }
    putchar('"');
}

static void print_member(const char *separator, const char *name, const char *value)
{
    fputs(separator, stdout);
    print_string(name);
    fputs(": ", stdout);
    if (value)
        print_string(value);
    else
        fputs("null", stdout);
}

static void print_device(const ModuleDevices *module, size_t index)
{
    static const char next[] = ",\n      ";
    const OmpiccDeviceFacts *facts = module->devices.items[index];
    printf("\n    {\n      \"number\": %d", module->first_number + (int)index);
    print_member(next, "module", module->name);
    print_member(next, "name", facts->name);
    print_member(next, "vendor", facts->vendor);
    print_member(next, "kind", facts->kind == OMPICC_DEVICE_GPU ? "gpu" : "cpu");
    print_member(next, "hardware", facts->physical_identity);
    print_member(next, "architecture", facts->architecture);
    printf("%s\"compute_units\": %" PRIu32, next, facts->compute_units);
    printf("%s\"memory_bytes\": %" PRIu64, next, facts->memory);
    printf("%s\"doubles\": %s", next, facts->lacks & OMPICC_LACKS_DOUBLES ? "false" : "true");
    printf("%s\"details\": {", next);
    DetailList details = inventory_details(module, index);
    FOR_EACH (detail, details)
        print_member(detail == details.items ? "\n        " : ",\n        ", detail->label,
                     detail->value);
    fputs("\n      }\n    }", stdout);
}

void listing_json(Inventory inventory)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    fputs("{\n  \"modules\": [", stdout);
    FOR_EACH (module, inventory) {
        print_member(module == inventory.items ? "\n    {" : ",\n    {", "name", module->name);
        printf(", \"device_count\": %zu", module->devices.count);
        print_member(", ", "problem", module->problem);
        putchar('}');
    }
    fputs("\n  ],\n  \"devices\": [", stdout);
    FOR_EACH (module, inventory) {
        for (size_t i = 0; i < module->devices.count; i++) {
            if (module->first_number + i > 0)
                putchar(',');
            print_device(module, i);
        }
    }
    puts("\n  ]\n}");
}
