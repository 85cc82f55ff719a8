/* The IR as bytes: the format number, a checksum, and a stream of variable-length numbers.
 *
 * One set of functions both writes and reads, so the two cannot drift apart: each takes what it is
 * to write, or nothing, and returns what it wrote or read. Whatever has an identity is spelt out at
 * its first mention and numbered from then on. */
#include "serial/serial.h"

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/verify.h"
#include "ompicc/format.h"

#include <limits.h>
#include <setjmp.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { DEEPEST = 20000 };

typedef struct {
    uint64_t format, checksum;
} Header;

typedef enum { STRING, RECORD, VARIABLE, LABEL, GLOBAL, FUNCTION, SORT_COUNT } Sort;

typedef struct {
    FILE *out; /* NULL when reading. */
    const unsigned char *next, *end;
    LIST(void *) objects[SORT_COUNT];
    Table numbers; /* When writing, from each of `objects` to its index. */
    int depth;
    jmp_buf damaged;
} Stream;

/* Transfers a member of a struct. */
#define NUMBER(stream, member) ((member) = (__typeof__(member))number(stream, (uint64_t)(member)))
#define BELOW(stream, member, limit) ((member) = below(stream, member, limit))

/* Transfers a list, and each item by a function of the stream and the item. */
#define EACH(stream, list, transfer)                                                               \
    for (size_t index_ = 0, count_ = count(stream, (list).count); index_ < count_; index_++) {     \
        if (!(stream)->out)                                                                        \
            LIST_PUSH(list, (__typeof__(*(list).items)){0});                                       \
        (list).items[index_] = transfer(stream, (list).items[index_]);                             \
    }

static void require(Stream *stream, bool condition)
{
    if (!condition && !stream->out)
        longjmp(stream->damaged, 1);
}

static uint64_t number(Stream *stream, uint64_t value)
{
    if (stream->out) {
        uint64_t rest = value;
        for (; rest > 0x7f; rest >>= 7)
            fputc((int)(rest & 0x7f) | 0x80, stream->out);
        fputc((int)rest, stream->out);
        return value;
    }
    value = 0;
    for (unsigned shift = 0;; shift += 7) {
        require(stream, stream->next < stream->end && shift < 64);
        value |= (uint64_t)(*stream->next & 0x7f) << shift;
        if (*stream->next++ < 0x80)
            return value;
    }
}

static size_t below(Stream *stream, size_t value, size_t limit)
{
    value = number(stream, value);
    require(stream, value < limit);
    return value;
}

/* Of things that take a byte or more each. */
static size_t count(Stream *stream, size_t value)
{
    value = number(stream, value);
    require(stream, value <= (size_t)(stream->end - stream->next));
    return value;
}

static const void *bytes(Stream *stream, const void *data, size_t *size)
{
    *size = count(stream, *size);
    if (stream->out) {
        fwrite(data ? data : "", 1, *size, stream->out);
        return data;
    }
    stream->next += *size;
    return stream->next - *size;
}

/* Transfers a reference. Returns whether it is the first, so that the contents must follow; when
 * reading, `*object` is then `size` zeroed bytes. */
static bool is_first(Stream *stream, Sort sort, void **object, size_t size)
{
    enum { NONE, FIRST, KNOWN };
    const size_t *index = stream->out ? table_get(&stream->numbers, *object) : NULL;
    size_t code = index ? KNOWN + *index : *object ? FIRST : NONE;
    code = below(stream, code, KNOWN + stream->objects[sort].count);
    if (code != FIRST) {
        *object = code == NONE ? NULL : stream->objects[sort].items[code - KNOWN];
        return false;
    }
    if (stream->out)
        table_put(&stream->numbers, *object, NEW(size_t, stream->objects[sort].count));
    else
        *object = arena_alloc(size);
    LIST_PUSH(stream->objects[sort], *object);
    return true;
}

static const char *optional_string(Stream *stream, const char *text)
{
    void *object = text ? (void *)intern(text) : NULL;
    if (!is_first(stream, STRING, &object, 1))
        return object;
    size_t length = text ? strlen(text) : 0;
    text = bytes(stream, text, &length);
    return LIST_LAST(stream->objects[STRING]) = (void *)intern_span(text, length);
}

static const char *string(Stream *stream, const char *text)
{
    text = optional_string(stream, text);
    require(stream, text);
    return text;
}

static void location(Stream *stream, Location *at)
{
    at->file = optional_string(stream, at->file);
    BELOW(stream, at->line, INT_MAX);
    NUMBER(stream, at->column);
}

static void descend(Stream *stream)
{
    require(stream, ++stream->depth < DEEPEST);
}

/* Types and storage ---------------------------------------------------------------------------- */

static IrType *type(Stream *stream, IrType *given);

static IrType *object_type(Stream *stream, IrType *given)
{
    IrType *result = type(stream, given);
    require(stream, result->kind != IR_VOID);
    return result;
}

static IrField field(Stream *stream, IrField field)
{
    field.name = optional_string(stream, field.name);
    NUMBER(stream, field.offset);
    field.type = object_type(stream, field.type);
    return field;
}

static IrType *record(Stream *stream, void *object)
{
    bool is_new = is_first(stream, RECORD, &object, sizeof(IrType));
    IrType *record = object;
    require(stream, record);
    if (is_new) {
        record->kind = IR_RECORD;
        record->record.name = optional_string(stream, record->record.name);
        NUMBER(stream, record->record.is_union);
        NUMBER(stream, record->size);
        require(stream, NUMBER(stream, record->alignment));
        EACH(stream, record->record.fields, field)
    }
    return record;
}

static IrType *type_of_kind(Stream *stream, IrType *given, IrType shape)
{
    switch (shape.kind) {
    case IR_VOID:
        break;
    case IR_INTEGER:
        BELOW(stream, shape.size, sizeof(uint64_t) + 1);
        require(stream, shape.size && !(shape.size & (shape.size - 1)));
        return ir_integer_type(shape.size, number(stream, shape.is_signed));
    case IR_FLOAT:
        return ir_float_type(number(stream, shape.size == 8) ? 8 : 4);
    case IR_POINTER:
        return ir_pointer_type(type(stream, shape.pointer.target));
    case IR_ARRAY:
        NUMBER(stream, shape.array.length);
        return ir_array_type(object_type(stream, shape.array.element), shape.array.length);
    case IR_RECORD:
        return record(stream, given);
    }
    return ir_void_type();
}

static IrType *type(Stream *stream, IrType *given)
{
    IrType shape = given ? *given : (IrType){0};
    BELOW(stream, shape.kind, IR_RECORD + 1);
    descend(stream);
    IrType *result = type_of_kind(stream, given, shape);
    stream->depth--;
    return given ? given : result;
}

static IrVariable *variable(Stream *stream, void *object)
{
    bool is_new = is_first(stream, VARIABLE, &object, sizeof(IrVariable));
    IrVariable *variable = object;
    require(stream, variable);
    if (is_new) {
        variable->name = optional_string(stream, variable->name);
        variable->type = type(stream, variable->type);
        NUMBER(stream, variable->alignment);
        NUMBER(stream, variable->in_team_memory);
        NUMBER(stream, variable->points_at_variable);
    }
    return variable;
}

static IrLabel *label(Stream *stream, void *object)
{
    bool is_new = is_first(stream, LABEL, &object, sizeof(IrLabel));
    IrLabel *label = object;
    require(stream, label);
    if (is_new)
        label->name = optional_string(stream, label->name);
    return label;
}

/* May be NULL. Its relocations come later, as they may lead on to any number of others. */
static IrGlobal *global(Stream *stream, void *object)
{
    if (!is_first(stream, GLOBAL, &object, sizeof(IrGlobal)))
        return object;
    IrGlobal *global = object;
    global->name = string(stream, global->name);
    global->type = type(stream, global->type);
    BELOW(stream, global->linkage, IR_WEAK + 1);
    NUMBER(stream, global->is_defined);
    NUMBER(stream, global->is_constant);
    NUMBER(stream, global->is_link);
    NUMBER(stream, global->is_on_host);
    NUMBER(stream, global->is_per_thread);
    /* Only constants are folded into code; the image has the other values. */
    size_t size = global->is_constant ? global->byte_count : 0;
    const void *value = bytes(stream, global->bytes, &size);
    if (!stream->out) {
        global->bytes = value;
        global->byte_count = size;
    }
    return global;
}

/* May be NULL. Its body comes later. */
static IrFunction *function(Stream *stream, void *object)
{
    if (!is_first(stream, FUNCTION, &object, sizeof(IrFunction)))
        return object;
    IrFunction *function = object;
    function->name = string(stream, function->name);
    location(stream, &function->at);
    BELOW(stream, function->linkage, IR_WEAK + 1);
    function->result = type(stream, function->result);
    EACH(stream, function->parameters, variable)
    NUMBER(stream, function->is_kernel);
    NUMBER(stream, function->is_library);
    NUMBER(stream, function->is_from_cxx);
    NUMBER(stream, function->is_indirect);
    bool has_body = number(stream, function->is_defined && !function->is_library);
    function->is_defined |= has_body;
    return function;
}

static IrRelocation relocation(Stream *stream, IrRelocation relocation)
{
    NUMBER(stream, relocation.offset);
    NUMBER(stream, relocation.addend);
    relocation.global = global(stream, relocation.global);
    relocation.function = function(stream, relocation.function);
    require(stream, !relocation.global != !relocation.function);
    require(stream, !relocation.function || !relocation.function->is_kernel);
    return relocation;
}

/* Code ----------------------------------------------------------------------------------------- */

static IrBuiltin builtin(Stream *stream, IrBuiltin builtin)
{
    require(stream, ir_builtin_find(string(stream, stream->out ? ir_builtin_name(builtin) : NULL),
                                    &builtin));
    return builtin;
}

/* Returns how many operands the expression must have. */
static size_t expr_payload(Stream *stream, IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER_CONSTANT:
    case IR_FLOAT_CONSTANT:
        NUMBER(stream, expr->integer);
        return 0;
    case IR_VARIABLE:
        expr->variable = variable(stream, expr->variable);
        return 0;
    case IR_GLOBAL:
        expr->global = global(stream, expr->global);
        require(stream, expr->global);
        return 0;
    case IR_FUNCTION_ADDRESS:
        expr->function = function(stream, expr->function);
        require(stream, expr->function);
        return 0;
    case IR_MEMBER: {
        const IrType *whole = expr->operands.count ? expr->operands.items[0]->type : NULL;
        require(stream, whole && whole->kind == IR_RECORD);
        BELOW(stream, expr->field, whole ? whole->record.fields.count : 0);
        return 1;
    }
    case IR_UNARY:
    case IR_BINARY:
        BELOW(stream, expr->op, IR_OR + 1);
        return expr->kind == IR_UNARY ? 1 : 2;
    case IR_PURE_CALL:
        expr->builtin = builtin(stream, expr->builtin);
        return ir_builtin_parameter_count(expr->builtin);
    case IR_ELEMENT:
        return 2;
    case IR_SELECT:
        return 3;
    case IR_DEREFERENCE:
    case IR_ADDRESS:
    case IR_CAST:
        break;
    }
    return 1;
}

static IrExpr *expr(Stream *stream, IrExpr *given)
{
    IrExpr *node = given ? given : arena_alloc(sizeof *node);
    descend(stream);
    BELOW(stream, node->kind, IR_PURE_CALL + 1);
    node->type = type(stream, node->type);
    NUMBER(stream, node->is_volatile);
    EACH(stream, node->operands, expr)
    require(stream, expr_payload(stream, node) == node->operands.count);
    stream->depth--;
    return node;
}

static IrExpr *optional_expr(Stream *stream, IrExpr *given)
{
    return number(stream, given != NULL) ? expr(stream, given) : NULL;
}

static IrConstruct *construct(Stream *stream, IrConstruct *given)
{
    IrConstruct *node = given ? given : arena_alloc(sizeof *node);
    BELOW(stream, node->kind, IR_REDUCE + 1);
    BELOW(stream, node->level, IR_LEVEL_BOTH + 1);
    BELOW(stream, node->schedule, IR_GUIDED + 1);
    NUMBER(stream, node->is_runtime);
    NUMBER(stream, node->is_builtin);
    NUMBER(stream, node->counts_threads);
    NUMBER(stream, node->is_sequential);
    NUMBER(stream, node->is_scan);
    NUMBER(stream, node->skew);
    EACH(stream, node->variables, variable)
    return node;
}

static void stmt_payload(Stream *stream, IrStmt *stmt)
{
    if (stmt->kind == IR_DECLARE) {
        stmt->variable = variable(stream, stmt->variable);
    } else if (stmt->kind == IR_LABEL || stmt->kind == IR_GOTO) {
        stmt->label = label(stream, stmt->label);
    } else if (stmt->kind == IR_EFFECT) {
        stmt->builtin = builtin(stream, stmt->builtin);
    } else if (stmt->kind == IR_CONSTRUCT) {
        stmt->construct = construct(stream, stmt->construct);
    } else if (stmt->kind == IR_CALL) {
        stmt->call.function = function(stream, stmt->call.function);
        stmt->call.result = type(stream, stmt->call.result);
    } else if (stmt->kind == IR_LOOP) {
        NUMBER(stream, stmt->loop.tests_after);
        NUMBER(stream, stmt->loop.is_concurrent);
        NUMBER(stream, stmt->loop.unroll);
    }
}

static IrStmt *stmt(Stream *stream, IrStmt *given)
{
    IrStmt *node = given ? given : arena_alloc(sizeof *node);
    descend(stream);
    BELOW(stream, node->kind, IR_CONSTRUCT + 1);
    location(stream, &node->at);
    NUMBER(stream, node->is_setup);
    NUMBER(stream, node->is_ordered);
    node->target = optional_expr(stream, node->target);
    node->value = optional_expr(stream, node->value);
    EACH(stream, node->arguments, expr)
    stmt_payload(stream, node);
    EACH(stream, node->body, stmt)
    EACH(stream, node->other, stmt)
    stream->depth--;
    return node;
}

/* Units ---------------------------------------------------------------------------------------- */

static void unit(Stream *stream, ProgramUnit *unit)
{
    unit->identity = string(stream, unit->identity);
    NUMBER(stream, unit->flags);
    NUMBER(stream, unit->omits_lines);
    unit->disabled_passes = string(stream, unit->disabled_passes ? unit->disabled_passes : "");
    EACH(stream, unit->ir->functions, function)
    EACH(stream, unit->ir->globals, global)
    FOR_EACH (each, unit->ir->functions)
        require(stream, *each);
    FOR_EACH (each, unit->ir->globals)
        require(stream, *each);
    for (size_t i = 0; i < stream->objects[FUNCTION].count; i++) {
        IrFunction *each = stream->objects[FUNCTION].items[i];
        if (each->is_defined && !each->is_library)
            EACH(stream, each->body, stmt)
        require(stream, stream->out || ir_verify(each));
    }
    for (size_t i = 0; i < stream->objects[GLOBAL].count; i++) {
        IrGlobal *each = stream->objects[GLOBAL].items[i];
        EACH(stream, each->relocations, relocation)
    }
}

const void *serial_write(const ProgramUnit *source, size_t *size)
{
    Text text;
    Stream stream = {.out = text_open(&text)};
    Header header = {.format = OMPICC_FORMAT};
    fwrite(&header, sizeof header, 1, stream.out);
    ProgramUnit copy = *source;
    unit(&stream, &copy);
    char *written = text_close(&text);
    header.checksum = XXH3_64bits(written + sizeof header, text.length - sizeof header);
    memcpy(written, &header, sizeof header);
    *size = text.length;
    return written;
}

ProgramUnit *serial_read(const void *data, size_t size, const char **problem)
{
    Header header = {0};
    *problem = "it is damaged";
    if (size < sizeof header)
        return NULL;
    memcpy(&header, data, sizeof header);
    if (header.format != OMPICC_FORMAT) {
        *problem = "it comes from another version of ompicc; recompile it";
        return NULL;
    }
    const unsigned char *start = data;
    Stream stream = {.next = start + sizeof header, .end = start + size};
    if (header.checksum != XXH3_64bits(stream.next, size - sizeof header))
        return NULL;
    /* The bytes are as they were written, so if they make no sense, the writer was not our like. */
    *problem = "it comes from another version of ompicc; recompile it";
    if (setjmp(stream.damaged))
        return NULL;
    ProgramUnit *read = NEW(ProgramUnit, .ir = NEW(IrUnit, .library = NULL));
    unit(&stream, read);
    return read;
}
