/* Stands in for a profiler's NVTX injection library, and prints the ranges. */
#include <stdio.h>

enum { CALLBACKS_TABLE = 1, CORE_MODULE = 1, LAST_MODULE = 6, PUSH_ASCII = 9, POP = 11 };

typedef void Function(void);

static int push(const char *name)
{
    return printf("[%s", name);
}

static int pop(void)
{
    return puts("]");
}

int InitializeInjectionNvtx2(const void *(*export_table)(unsigned))
{
    const struct {
        size_t size;
        int (*module_table)(int module, Function ****table, unsigned *size);
    } *callbacks = export_table(CALLBACKS_TABLE);
    Function ***table;
    unsigned size;
    /* A profiler fills in every module. */
    for (int module = LAST_MODULE; module >= CORE_MODULE; module--) {
        if (callbacks->size < sizeof *callbacks || !callbacks->module_table(module, &table, &size))
            return 0;
        for (unsigned i = 1; i < size; i++)
            *table[i] = NULL;
    }
    *table[PUSH_ASCII] = (Function *)push;
    *table[POP] = (Function *)pop;
    return 1;
}
