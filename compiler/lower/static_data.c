/* The initial values of globals: bytes as the host would lay them out, and relocations for the
 * addresses, which are known only when a device has loaded the image. */
#include "lower/internal.h"

#include "ast/constant.h"
#include "base/arena.h"

#include <string.h>

enum { MAX_INITIALIZED_BYTES = 256 << 20 };

typedef struct {
    Lowering *lowering;
    IrGlobal *global;
    uint64_t size;
    unsigned char *bytes;
    bool *starts_address; /* For each byte. NULL until there is a relocation. */
} Image;

/* The initializer that gives a whole record its value: GNU C accepts a compound literal, or a
 * constant variable. */
static const Initializer *inner_initializer(const Expr *value)
{
    value = expr_without_implicit_casts(value);
    if (!type_is_record(value->type))
        return NULL;
    if (value->kind == EXPR_COMPOUND_LITERAL)
        return value->literal->initializer;
    bool is_constant = value->kind == EXPR_NAME && value->type->qualifiers == QUALIFIER_CONST &&
                       value->decl->storage == STORAGE_STATIC && !value->decl->is_parameter &&
                       value->decl->initializer &&
                       !span_contains(value->decl->initializer->span, value->span);
    return is_constant ? value->decl->initializer : NULL;
}

bool static_data_is_constant(const Initializer *initializer)
{
    FOR_EACH (item, initializer->items) {
        Constant constant;
        if (item->value->kind != EXPR_STRING &&
            (!constant_evaluate(item->value, &constant) ||
             (constant.kind == CONSTANT_ADDRESS && constant.base->kind != EXPR_STRING)))
            return false;
    }
    return true;
}

uint64_t static_data_size(const Initializer *initializer)
{
    int64_t size = 0;
    FOR_EACH (item, initializer->items) {
        int64_t length = type_size(item->type);
        if (item->bit_field)
            length = (item->bit_field->bit_offset + item->bit_field->bit_width + 7) / 8;
        else if (item->value->kind == EXPR_STRING && !type_is_complete(item->type))
            length = (int64_t)item->value->string.size;
        if (item->offset + length > size)
            size = item->offset + length;
    }
    return (uint64_t)size;
}

static void write_bits(unsigned char *bytes, int first, int width, unsigned __int128 value)
{
    for (int bit = 0; bit < width; bit++) {
        unsigned char *byte = &bytes[(first + bit) / 8], mask = 1U << (first + bit) % 8;
        *byte = value >> bit & 1 ? *byte | mask : *byte & ~mask;
    }
}

/* The value is one that the type holds. Scaled, its float has the same bits, but for their places.
 */
static uint16_t half_bits(float value)
{
    enum { DROPPED = 13, SIGN = 0x8000, SIZE = 0x7fff };
    float scaled = value * 0x1p-112F;
    uint32_t bits = 0;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits >> 16 & SIGN) | (bits >> DROPPED & SIZE));
}

static void write_floating(unsigned char *bytes, const Type *type, long double value)
{
    if (type->kind == TYPE_FLOAT16)
        memcpy(bytes, &(uint16_t){half_bits((float)value)}, sizeof(uint16_t));
    else if (type->kind == TYPE_FLOAT)
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    else if (type->kind == TYPE_DOUBLE)
        memcpy(bytes, &(double){(double)value}, sizeof(double));
    else
        memcpy(bytes, &value, __LDBL_MANT_DIG__ == 64 ? 10 : sizeof value);
}

static void add_relocation(Image *image, uint64_t offset, const Constant *address)
{
    IrRelocation relocation = {offset, .addend = address->integer};
    Expr *base = (Expr *)address->base;
    image->lowering->out.at = base->at;
    if (base->type->kind == TYPE_FUNCTION)
        relocation.function = lower_function_address(image->lowering, base->decl)->function;
    else if (base->kind == EXPR_NAME)
        relocation.global = symbol_global_of(symbol_variable(image->lowering, base->decl));
    else
        relocation.global = symbol_global_of(lower_lvalue(image->lowering, base).place);
    if (relocation.global && relocation.global->is_link && !image->global->is_link)
        lower_fail(image->lowering, base->at,
                   "'%s' has no fixed address on the device; name it in 'declare target enter'",
                   relocation.global->name);
    /* The variable will be the host's own, and hold the host's address of the function. */
    if (relocation.function && lower_shares_host_memory(image->lowering))
        relocation.function->is_indirect = true;
    LIST_PUSH(image->global->relocations, relocation);
    if (!image->starts_address)
        image->starts_address = arena_alloc(image->size);
    image->starts_address[offset] = true;
}

/* A later designator overrides an earlier one. */
static void clear(Image *image, uint64_t offset, uint64_t size)
{
    memset(image->bytes + offset, 0, size);
    if (image->starts_address)
        memset(image->starts_address + offset, false, size);
}

/* Keeps the last relocation at each offset that still has one. */
static void drop_overridden_relocations(Image *image)
{
    __typeof__(image->global->relocations) *all = &image->global->relocations;
    size_t first_kept = all->count;
    for (size_t i = all->count; i-- > 0;) {
        if (image->starts_address[all->items[i].offset]) {
            image->starts_address[all->items[i].offset] = false;
            all->items[--first_kept] = all->items[i];
        }
    }
    all->count -= first_kept;
    memmove(all->items, all->items + first_kept, all->count * sizeof *all->items);
}

static void write_scalar(Image *image, uint64_t offset, const InitializerItem *item)
{
    const Expr *value = item->value;
    unsigned char *bytes = image->bytes + offset;
    unsigned __int128 integer = 0;
    Constant constant = {.kind = CONSTANT_INTEGER};
    if (value->kind == EXPR_INVALID)
        lower_fail(image->lowering, value->at, "%s", value->problem);
    if (constant_evaluate(value, &constant))
        integer = (uint64_t)constant.integer;
    else if (wide_integer_constant(value, &integer))
        constant.kind = CONSTANT_INTEGER;
    else
        lower_fail(image->lowering, value->at, "cannot work out this initial value for the device");

    if (constant.kind == CONSTANT_ADDRESS) {
        add_relocation(image, offset, &constant);
    } else if (item->bit_field) {
        write_bits(bytes, item->bit_field->bit_offset, item->bit_field->bit_width, integer);
    } else if (type_is_complex_integer(item->type)) {
        size_t size = (size_t)type_size(item->type->base);
        memcpy(bytes, &(uint64_t){constant_whole_part(constant.real)}, size);
        memcpy(bytes + size, &(uint64_t){constant_whole_part(constant.imaginary)}, size);
    } else if (item->type->kind == TYPE_COMPLEX) {
        write_floating(bytes, item->type->base, constant.real);
        write_floating(bytes + type_size(item->type->base), item->type->base, constant.imaginary);
    } else if (constant.kind == CONSTANT_FLOATING) {
        write_floating(bytes, item->type, constant.real);
    } else {
        memcpy(bytes, &integer, (size_t)type_size(item->type));
    }
}

static void write_items(Image *image, uint64_t start, const Initializer *initializer)
{
    FOR_EACH (item, initializer->items) {
        uint64_t offset = start + (uint64_t)item->offset, size = (uint64_t)type_size(item->type);
        bool is_string = item->value->kind == EXPR_STRING;
        if (is_string && !type_is_complete(item->type))
            size = item->value->string.size;
        if (!item->bit_field)
            clear(image, offset, size);

        const Initializer *inner = inner_initializer(item->value);
        if (inner)
            write_items(image, offset, inner);
        else if (is_string)
            memcpy(image->bytes + offset, item->value->string.bytes,
                   size < item->value->string.size ? size : item->value->string.size);
        else
            write_scalar(image, offset, item);
    }
}

void static_data_fill(Lowering *lowering, IrGlobal *global, const Initializer *initializer)
{
    uint64_t size = static_data_size(initializer);
    if (size > MAX_INITIALIZED_BYTES)
        lower_fail(lowering, LIST_LAST(initializer->items).value->at,
                   "an initializer may reach at most %d MB into its object; set the rest in a loop",
                   MAX_INITIALIZED_BYTES >> 20);
    Image image = {lowering, global, size, arena_alloc(size), NULL};
    write_items(&image, 0, initializer);
    if (image.starts_address)
        drop_overridden_relocations(&image);
    while (size > 0 && image.bytes[size - 1] == 0)
        size--;
    global->bytes = image.bytes;
    global->byte_count = global->is_link ? 0 : size;
}
