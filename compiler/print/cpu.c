/* A unit's C file for the cpu module, which never compiles at run time.
 *
 * A kernel's body is inlined into a few clones, for instruction sets
 * and with or without `restrict`, and the entry picks among them at each launch. Each clone costs
 * the build as much as the first, so a larger body gets fewer. */
#include "print/printer.h"

/* As Measure counts. The host compiler's time grows with the square of a statement's length. */
enum { LARGEST_FREELY_CLONED = 600, LONGEST_CLONED_STMT = 800 };

typedef struct {
    const char *suffix, *attributes;
    const char *condition; /* NULL in the last. */
    const IrFunction *body;
    bool is_distinct;
} Clone;

/* The first whose condition holds is used. */
typedef LIST(Clone) CloneList;

/* A callee that is not inlined gets neither the clone's instruction set nor its `restrict`. */
static Signature signature_of(const IrFunction *function, const Measure *measure)
{
    if (function->is_kernel)
        return (Signature){.specifiers = "OMPICC_INLINE "};
    if (function->linkage == IR_INTERNAL)
        return (Signature){.specifiers = measure->is_inlined ? "OMPICC_INLINE " : "static "};
    bool is_common = function->linkage == IR_COMMON;
    return (Signature){.specifiers = is_common ? "OMPICC_EXPORT_COMMON " : "OMPICC_EXPORT "};
}

static void print_functions(Printer *printer, IrFunctionList functions)
{
    Table measures = measure_functions(functions);
    FOR_EACH (function, functions)
        function_print_once(printer, *function,
                            signature_of(*function, table_get(&measures, *function)));
}

/* Every object has these and few programs run them, so they are compiled as quickly as may be. */
static void print_checked_functions(Printer *printer, IrFunctionList functions)
{
    printer->checks_accesses = true;
    FOR_EACH (function, functions)
        function_print_once(printer, *function, (Signature){.specifiers = "OMPICC_UNOPTIMISED "});
    printer->checks_accesses = false;
}

static void add_vector_clones(CloneList *clones, const PrintedKernel *kernel,
                              const IrFunction *body, bool is_small)
{
    bool has_distinct = kernel->restricted;
    if (has_distinct && is_small && (kernel->traits.flags & OMPICC_HAS_INNER_LOOP))
        LIST_PUSH(*clones,
                  (Clone){"avx512_distinct", "OMPICC_AVX512", "ompicc_has_avx512()", body, true});
    if (has_distinct) {
        LIST_PUSH(*clones,
                  (Clone){"avx2_distinct", "OMPICC_AVX2", "ompicc_has_avx2()", body, true});
        LIST_PUSH(*clones, (Clone){"distinct", "", "!OMPICC_X86_64", body, true});
    }
    if (!has_distinct || is_small)
        LIST_PUSH(*clones, (Clone){"avx2", "OMPICC_AVX2", "ompicc_has_avx2()", body, false});
}

/* Its inner loop reads only its own arrays, so `restrict` would add nothing. */
static void add_blocked_clones(CloneList *clones, const IrFunction *body)
{
    LIST_PUSH(*clones, (Clone){"avx512", "OMPICC_AVX512 OMPICC_KEEPS_COPY_LOOPS",
                               "ompicc_has_avx512()", body, false});
    LIST_PUSH(*clones, (Clone){"avx2", "OMPICC_AVX2 OMPICC_KEEPS_COPY_LOOPS", "ompicc_has_avx2()",
                               body, false});
}

static CloneList choose_clones(const PrintedKernel *kernel)
{
    CloneList clones = {0};
    IrFunctionList functions = kernel->functions;
    const IrFunction *body = LIST_LAST(functions);
    Table measures = measure_functions(functions);
    const Measure *measure = table_get(&measures, body);
    bool has_vectors = measure->has_loop && measure->longest_stmt <= LONGEST_CLONED_STMT;
    if (kernel->traits.schedule == OMPICC_SCHEDULE_BLOCKED)
        add_blocked_clones(&clones, body);
    else if (has_vectors && !kernel->is_seldom_used)
        add_vector_clones(&clones, kernel, body, measure->size <= LARGEST_FREELY_CLONED);
    LIST_PUSH(clones, (Clone){"plain", has_vectors ? "OMPICC_SELDOM_USED" : "", NULL, body, false});
    return clones;
}

static const char *clone_name(const PrintedKernel *kernel, const Clone *clone)
{
    return arena_format("%s_%s", kernel->name, clone->suffix);
}

static void print_clone(Printer *printer, const PrintedKernel *kernel, const Clone *clone)
{
    Signature signature = {arena_format("OMPICC_CLONE(%s) ", clone->attributes), "restrict ",
                           .restricted = clone->is_distinct ? kernel->restricted : 0};
    TextList arguments = {0};
    FOR_EACH (parameter, clone->body->parameters)
        LIST_PUSH(arguments, name_of(printer, *parameter));
    function_print_head(printer, clone->body, clone_name(kernel, clone), signature, "\n{");
    printer->depth++;
    function_print_call(printer, "", clone->body, name_function(printer, clone->body), arguments);
    printer->depth--;
    line_print(printer, "}\n");
}

/* One arm of the entry's chain of conditions. `callee` has the parameters of `body`. */
static void print_choice(Printer *printer, const char *condition, const IrFunction *body,
                         const char *callee)
{
    TextList arguments = {0};
    for (size_t i = 0; i < body->parameters.count; i++)
        LIST_PUSH(arguments, function_argument(printer, body->parameters.items[i]->type,
                                               arena_format("words[%zu]", i)));
    line_print(printer, "%s", condition);
    printer->depth++;
    function_print_call(printer, "", body, callee, arguments);
    printer->depth--;
}

static void print_entry(Printer *printer, const PrintedKernel *kernel, CloneList clones)
{
    line_print(printer, "OMPICC_HIDDEN void %s(const unsigned long *words, unsigned facts,",
               kernel->name);
    line_print(printer, "        const struct ompicc_place *place)\n{");
    printer->depth++;
    line_print(printer, "ompicc_place = place;");
    const char *otherwise = "";
    if (kernel->checked_functions.count) {
        const IrFunction *checked = LIST_LAST(kernel->checked_functions);
        print_choice(printer, "if (ompicc_starts_checking(facts))", checked,
                     name_function(printer, checked));
        otherwise = "else ";
    }
    FOR_EACH (clone, clones) {
        const char *fact = clone->is_distinct ? " && (facts & OMPICC_FACT_DISTINCT)" : "";
        const char *condition = clone->condition
                                    ? arena_format("%sif (%s%s)", otherwise, clone->condition, fact)
                                    : otherwise;
        print_choice(printer, condition, clone->body, clone_name(kernel, clone));
        otherwise = "else ";
    }
    printer->depth--;
    line_print(printer, "}\n");
}

static void print_kernel(Printer *printer, const PrintedKernel *kernel)
{
    printer->kernel = kernel;
    print_checked_functions(printer, kernel->checked_functions);
    print_functions(printer, kernel->functions);
    CloneList clones = choose_clones(kernel);
    FOR_EACH (clone, clones)
        print_clone(printer, kernel, clone);
    print_entry(printer, kernel, clones);
}

const char *print_cpu_source(const PrintOptions *options, const PrintedFile *file)
{
    Text code;
    Printer printer = {*options, .out = text_open(&code)};
    FOR_EACH (pointer, file->pointers)
        line_print(&printer, "%sOMPICC_HIDDEN void *%s;", file->defines_pointers ? "" : "extern ",
                   *pointer);
    print_checked_functions(&printer, file->checked_exports);
    print_functions(&printer, file->exports);
    FOR_EACH (kernel, file->kernels)
        print_kernel(&printer, kernel);
    return layer_complete(&printer, text_close(&code));
}
