/* Reads a reply of ompicc-link, as the runtime does when it finds one in the cache. */
#include "target.h"

#include "binary/linker.c"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    LinkedKernel linked = {.reply = {memcpy(malloc(size + 1), bytes, size), size}};
    if (parse_reply(&linked, &(UnitList){(Unit *[2]){0}, 2, 2})) {
        /* All that it points at must lie in the reply. */
        volatile size_t sum = 0;
        FOR_EACH (made, linked.codes) {
            sum += strlen(made->code.source);
            for (size_t i = 0; i < made->symbols.count; i++) {
                const Symbol *symbol = &made->symbols.items[i].symbol;
                sum += strlen(symbol->name);
                if (symbol->byte_count)
                    sum += ((const char *)symbol->bytes)[symbol->byte_count - 1];
            }
        }
    }
    linker_free(&linked);
    return 0;
}
