/* A kernel's source in OpenCL C or CUDA. Where the dialect cannot take the words as the values that
 * they are, an entry unpacks them, owns the team's memory and calls the body. */
#include "print/printer.h"

typedef struct {
    const char *function, *large_function, *body, *entry, *group_size, *restrict_word, *lanes;
} Spelling;

static const Spelling spellings[] = {
    [OMPICC_OPENCL] = {"static ", "static __attribute__((noinline)) ",
                       "static inline __attribute__((always_inline)) ", "__kernel",
                       " __attribute__((reqd_work_group_size(%u, 1, 1)))", "restrict ",
                       " __attribute__((intel_reqd_sub_group_size(%u)))"},
    [OMPICC_CUDA] = {"static __device__ ", "static __device__ __noinline__ ",
                     "static __device__ __forceinline__ ", "extern \"C\" __global__",
                     " __launch_bounds__(%u)", "__restrict__ ", NULL},
};

static const IrFunction *body_of(const Printer *printer)
{
    return LIST_LAST(printer->kernel->functions);
}

static size_t word_count(const Printer *printer)
{
    return body_of(printer)->parameters.count - printer->kernel->team_variables.count;
}

static const char *entry_specifiers(const Printer *printer, const Spelling *spelling)
{
    unsigned size = printer->kernel->traits.group_size, lanes = printer->kernel->required_lanes;
    return arena_format("%s%s%s ", spelling->entry,
                        size ? arena_format(spelling->group_size, size) : "",
                        lanes ? arena_format(spelling->lanes, lanes) : "");
}

/* The body has a pointer for each, so each is declared as an array of that pointer's name. */
static void print_team_variables(Printer *printer)
{
    /* OpenCL's is a qualifier, which a pointer takes after its star. */
    bool is_opencl = printer->options.dialect == OMPICC_OPENCL;
    for (size_t i = 0; i < printer->kernel->team_variables.count; i++) {
        IrVariable *array = arena_copy(printer->kernel->team_variables.items[i], sizeof *array);
        if (array->type->kind != IR_ARRAY)
            array->type = ir_array_type(array->type, 1);
        table_put(&printer->names, array,
                  name_of(printer, body_of(printer)->parameters.items[word_count(printer) + i]));
        line_print(printer, "%s;",
                   type_declare_variable(printer, array, is_opencl ? "" : "__shared__ ",
                                         is_opencl ? "__local " : ""));
    }
}

static void open_cuda_kernel(Printer *printer)
{
    print_team_variables(printer);
    for (size_t i = 0; i < word_count(printer); i++) {
        const IrVariable *parameter = body_of(printer)->parameters.items[i];
        const char *name = name_of(printer, parameter);
        if (function_has_capture(printer, printer->kernel->aligned, i))
            line_print(printer, "%s = (%s)__builtin_assume_aligned(%s, 16);", name,
                       type_name(printer, parameter->type), name);
    }
}

static const char *argument_of(Printer *printer, size_t index)
{
    const IrVariable *parameter = body_of(printer)->parameters.items[index];
    const char *word = name_of(printer, parameter);
    if (index >= word_count(printer))
        return printer->options.dialect == OMPICC_OPENCL
                   ? arena_format("ompicc_team_address(%s)", word)
                   : word;
    if (word_count(printer) > OMPICC_MOST_WORDS)
        word = arena_format("((%sunsigned long *)ompicc_words)[%zu]",
                            type_space_qualifier(printer, IR_SPACE_GLOBAL), index);
    /* Clearing bits that are zero already tells the compiler so. */
    if (function_has_capture(printer, printer->kernel->aligned, index))
        word = arena_format("(%s & ~15UL)", word);
    return function_argument(printer, parameter->type, word);
}

static void print_entry(Printer *printer, const Spelling *spelling)
{
    const IrFunction *body = body_of(printer);
    TextList parameters = {0}, arguments = {0};
    for (size_t i = 0; i < body->parameters.count; i++) {
        LIST_PUSH(arguments, argument_of(printer, i));
        if (i < word_count(printer) && word_count(printer) <= OMPICC_MOST_WORDS)
            LIST_PUSH(parameters, arena_format("unsigned long %s",
                                               name_of(printer, body->parameters.items[i])));
    }
    if (word_count(printer) > OMPICC_MOST_WORDS)
        LIST_PUSH(parameters, "unsigned long ompicc_words");
    if (printer->kernel->takes_slabs || !parameters.count)
        LIST_PUSH(parameters, printer->kernel->takes_slabs ? "OMPICC_SLAB_PARAMETERS" : "void");
    line_return_to(printer, body);
    function_print_list(
        printer,
        arena_format("%svoid %s(", entry_specifiers(printer, spelling), printer->kernel->name),
        parameters, ")");
    line_print(printer, "{");
    printer->depth++;
    print_team_variables(printer);
    if (printer->kernel->takes_slabs)
        line_print(printer, "OMPICC_KEEP_SLABS;");
    line_return_to(printer, body);
    function_print_call(printer, "", body, name_function(printer, body), arguments);
    printer->depth--;
    line_return_to(printer, body);
    line_print(printer, "}");
}

static void print_kernel(Printer *printer, const Spelling *spelling)
{
    const PrintedKernel *kernel = printer->kernel;
    Signature signature = {spelling->body, spelling->restrict_word,
                           .restricted = kernel->restricted};
    if (printer->options.dialect == OMPICC_OPENCL || word_count(printer) > OMPICC_MOST_WORDS) {
        function_print(printer, body_of(printer), signature);
        print_entry(printer, spelling);
        return;
    }
    signature.specifiers = entry_specifiers(printer, spelling);
    signature.omitted = kernel->team_variables.count;
    signature.print_opening = open_cuda_kernel;
    table_put(&printer->names, body_of(printer), kernel->name);
    function_print(printer, body_of(printer), signature);
}

/* Vendors inline everything, and then take minutes over a kernel with many calls to `printf`. */
static void print_library(Printer *printer, IrFunctionList functions, const Spelling *spelling)
{
    Table measures = measure_functions(functions);
    FOR_EACH (function, functions) {
        const Measure *measure = table_get(&measures, *function);
        bool stays_apart = !measure->is_inlined && !measure->meets_team;
        const char *specifiers = stays_apart ? spelling->large_function : spelling->function;
        if ((*function)->is_library)
            function_print(printer, *function, (Signature){.specifiers = specifiers});
    }
}

const char *print_gpu_source(const PrintOptions *options, const PrintedKernel *kernel)
{
    Text code;
    Printer printer = {*options, .out = text_open(&code), .kernel = kernel};
    const Spelling *spelling = &spellings[options->dialect];
    const IrFunction *body = LIST_LAST(kernel->functions);
    table_put(&printer.globals.owners, intern(kernel->name), kernel);
    /* The library comes first, so that no #line of the user's applies to it. */
    print_library(&printer, kernel->functions, spelling);
    FOR_EACH (function, kernel->functions)
        if (!(*function)->is_library && *function != body)
            function_print(&printer, *function, (Signature){.specifiers = spelling->function});
    print_kernel(&printer, spelling);
    return layer_complete(&printer, text_close(&code));
}
