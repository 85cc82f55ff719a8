/* A unit's C file for the cpu module, which never compiles at run time.
 *
 * So a kernel's variants are all here. Its body is inlined into a few small functions, one for each
 * instruction set and with or without `restrict`, and the entry picks among them at each launch. */
#include "print/printer.h"

/* In statements, once all callees have been inlined. */
enum { SMALL_FUNCTION = 80, LARGEST_CLONED = 2500 };

static const char inlined[] = "OMPICC_INLINE ";

typedef struct {
    const char *name, *target, *condition;
    bool is_distinct, needs_heavy_loop;
} Clone;

/* The first whose condition holds is used. */
static const Clone clones[] = {
    {"avx512_distinct", "OMPICC_AVX512", "ompicc_has_avx512()", true, true},
    {"avx2_distinct", "OMPICC_AVX2", "ompicc_has_avx2()", true, false},
    {"avx2", "OMPICC_AVX2", "ompicc_has_avx2()", false, false},
    {"distinct", "", "!OMPICC_X86_64", true, false},
};

typedef struct {
    size_t size, call_count;
    bool has_loop, is_recursive, is_measured;
} Measure;

typedef struct {
    Table measures; /* From IrFunction. */
    Measure *current;
} Measuring;

static Measure *measure_of(Table *measures, const IrFunction *function)
{
    if (!table_get(measures, function))
        table_put(measures, function, NEW(Measure, 0));
    return table_get(measures, function);
}

/* A callee that is not inlined gets neither the caller's instruction set nor its `restrict`. */
static bool is_inlined(const IrFunction *function, const Measure *measure)
{
    return function->linkage == IR_INTERNAL && !measure->is_recursive &&
           (measure->size <= SMALL_FUNCTION || (measure->call_count == 1 && !function->is_library));
}

static bool count_call(IrStmt *stmt, void *measures)
{
    if (stmt->kind == IR_CALL && stmt->call.function)
        measure_of(measures, stmt->call.function)->call_count++;
    return true;
}

static bool measure_stmt(IrStmt *stmt, void *context)
{
    Measuring *measuring = context;
    measuring->current->size++;
    measuring->current->has_loop |= stmt->kind == IR_LOOP;
    if (stmt->kind != IR_CALL || !stmt->call.function)
        return true;
    /* Callees come first, so every cycle has one that is called before it has been measured. */
    Measure *callee = measure_of(&measuring->measures, stmt->call.function);
    callee->is_recursive |= !callee->is_measured;
    if (is_inlined(stmt->call.function, callee)) {
        measuring->current->size += callee->size;
        measuring->current->has_loop |= callee->has_loop;
    }
    return true;
}

static Table measure_functions(IrFunctionList functions)
{
    Measuring measuring = {0};
    FOR_EACH (function, functions)
        ir_walk_block((*function)->body, count_call, &measuring.measures);
    FOR_EACH (function, functions) {
        measuring.current = measure_of(&measuring.measures, *function);
        ir_walk_block((*function)->body, measure_stmt, &measuring);
        measuring.current->is_measured = true;
    }
    return measuring.measures;
}

static Signature signature_of(const IrFunction *function, const Measure *measure)
{
    if (function->is_kernel)
        return (Signature){inlined, .last_parameter = "const int OMPICC_DISTINCT"};
    if (function->linkage == IR_INTERNAL)
        return (Signature){.specifiers = is_inlined(function, measure) ? inlined : "static "};
    return (Signature){.specifiers = function->linkage == IR_COMMON ? "OMPICC_EXPORT_COMMON "
                                                                    : "OMPICC_EXPORT "};
}

/* Returns the measure of the last. */
static Measure print_functions(Printer *printer, IrFunctionList functions)
{
    Table measures = measure_functions(functions);
    Measure *measure = NEW(Measure, 0);
    FOR_EACH (function, functions) {
        measure = measure_of(&measures, *function);
        function_print(printer, *function, signature_of(*function, measure));
    }
    return *measure;
}

/* Every object has these and few programs run them, so they are compiled as quickly as may be. */
static void print_checked_functions(Printer *printer, IrFunctionList functions)
{
    printer->checks_accesses = true;
    FOR_EACH (function, functions)
        function_print(printer, *function, (Signature){.specifiers = "OMPICC_UNOPTIMISED "});
    printer->checks_accesses = false;
}

static void set_solo(Printer *printer, bool is_solo)
{
    line_print(printer, "#undef OMPICC_SOLO\n#define OMPICC_SOLO %d\n", is_solo);
}

static bool has_clone(const PrintedKernel *kernel, Measure measure, const Clone *clone)
{
    bool is_heavy = kernel->traits.flags & OMPICC_HAS_INNER_LOOP;
    bool suits = !clone->is_distinct || (kernel->traits.variants & OMPICC_VARIANT_DISTINCT);
    return measure.has_loop && measure.size <= LARGEST_CLONED && suits &&
           (is_heavy || !clone->needs_heavy_loop);
}

static const char *clone_name(const PrintedKernel *kernel, const Clone *clone)
{
    return arena_format("%s_%s", kernel->name, clone->name);
}

static void print_clone(Printer *printer, const PrintedKernel *kernel, const IrFunction *body,
                        const Clone *clone)
{
    Signature signature = {arena_format("OMPICC_CLONE(%s) ", clone->target), "restrict ",
                           clone->is_distinct ? kernel->restricted : 0, NULL};
    TextList arguments = {0};
    FOR_EACH (parameter, body->parameters)
        LIST_PUSH(arguments, name_of(printer, *parameter));
    LIST_PUSH(arguments, clone->is_distinct ? "1" : "0");
    function_print_head(printer, body, clone_name(kernel, clone), signature, "\n{");
    printer->depth++;
    function_print_call(printer, "", body, name_function(printer, body), arguments);
    printer->depth--;
    line_print(printer, "}\n");
}

/* One arm of the entry's chain of conditions, which calls `body` itself unless `clone` is given. */
static void print_choice(Printer *printer, const char *condition, const IrFunction *body,
                         const char *clone)
{
    TextList arguments = {0};
    for (size_t i = 0; i < body->parameters.count; i++)
        LIST_PUSH(arguments, function_argument(printer, body->parameters.items[i]->type,
                                               arena_format("words[%zu]", i)));
    if (!clone)
        LIST_PUSH(arguments, "0");
    if (condition)
        line_print(printer, "if (%s)", condition);
    printer->depth += condition != NULL;
    function_print_call(printer, "return ", body, clone ? clone : name_function(printer, body),
                        arguments);
    printer->depth -= condition != NULL;
}

static void print_entry(Printer *printer, const PrintedKernel *kernel, const IrFunction *fast,
                        Measure measure)
{
    const IrFunction *general = LIST_LAST(kernel->functions);
    const IrFunction *checked = LIST_LAST(kernel->checked_functions);
    line_print(printer, "OMPICC_HIDDEN void %s(const unsigned long *words, unsigned variant,",
               kernel->name);
    line_print(printer, "        const struct ompicc_place *place)\n{");
    printer->depth++;
    line_print(printer, "ompicc_place = place;");
    print_choice(printer, "ompicc_starts_checking(variant)", checked,
                 name_function(printer, checked));
    if (fast != general)
        print_choice(printer, "!(variant & OMPICC_VARIANT_SOLO)", general, NULL);
    for (const Clone *clone = clones; clone < clones + COUNT_OF(clones); clone++) {
        const char *variant = clone->is_distinct ? " && (variant & OMPICC_VARIANT_DISTINCT)" : "";
        if (has_clone(kernel, measure, clone))
            print_choice(printer, arena_format("%s%s", clone->condition, variant), fast,
                         clone_name(kernel, clone));
    }
    print_choice(printer, NULL, fast, NULL);
    printer->depth--;
    line_print(printer, "}\n");
}

static void print_kernel(Printer *printer, const PrintedKernel *kernel)
{
    const IrFunction *fast = LIST_LAST(kernel->functions);
    set_solo(printer, kernel->traits.form != OMPICC_FORM_TEAM);
    print_checked_functions(printer, kernel->checked_functions);
    Measure measure = print_functions(printer, kernel->functions);
    if (kernel->solo_functions.count) {
        set_solo(printer, true);
        fast = LIST_LAST(kernel->solo_functions);
        measure = print_functions(printer, kernel->solo_functions);
    }
    for (const Clone *clone = clones; clone < clones + COUNT_OF(clones); clone++)
        if (has_clone(kernel, measure, clone))
            print_clone(printer, kernel, fast, clone);
    print_entry(printer, kernel, fast, measure);
}

const char *print_cpu_source(const PrintOptions *options, const PrintedFile *file)
{
    Text code;
    Printer printer = {*options, .out = text_open(&code)};
    FOR_EACH (pointer, file->pointers)
        line_print(&printer, "OMPICC_HIDDEN void *%s;", *pointer);
    /* A body has a parameter of this name. */
    line_print(&printer, "enum { OMPICC_DISTINCT };\n");
    set_solo(&printer, false);
    print_checked_functions(&printer, file->checked_exports);
    print_functions(&printer, file->exports);
    FOR_EACH (kernel, file->kernels)
        print_kernel(&printer, kernel);
    return layer_complete(&printer, text_close(&code));
}
