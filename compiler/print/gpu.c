/* A kernel's source in OpenCL C or CUDA: its functions, its body, and the entry that unpacks the
 * words, owns the team's memory and calls the body. */
#include "print/printer.h"

typedef struct {
    const char *function, *large_function, *body, *entry, *team_memory;
} Spelling;

static const Spelling spellings[] = {
    [OMPICC_OPENCL] = {"static ", "static __attribute__((noinline)) ",
                       "static inline __attribute__((always_inline)) ", "__kernel", "__local "},
    [OMPICC_CUDA] = {"static __device__ ", "static __device__ __noinline__ ",
                     "static __device__ __forceinline__ ", "extern \"C\" __global__",
                     "__shared__ "},
};

typedef struct {
    TextList parameters; /* The entry's. */
    TextList arguments;  /* To the body. */
} Passing;

static void pass_word(Printer *printer, const PrintedKernel *kernel, size_t index, const char *word,
                      Passing *passing)
{
    const IrType *type = LIST_LAST(kernel->functions)->parameters.items[index]->type;
    if (function_has_capture(kernel->aligned, index))
        word = arena_format("ompicc_aligned_word(%s)", word);
    LIST_PUSH(passing->arguments, function_argument(printer, type, word));
}

/* NVIDIA's compiler uses its read-only cache only for a `restrict` parameter of the entry. */
static void pass_pointer(Printer *printer, const PrintedKernel *kernel, size_t index,
                         Passing *passing)
{
    const IrVariable *parameter = LIST_LAST(kernel->functions)->parameters.items[index];
    const char *name = name_of(printer, parameter);
    const char *qualifier =
        function_has_capture(kernel->restricted, index) ? "OMPICC_RESTRICT " : "";
    LIST_PUSH(passing->parameters, type_declare(printer, parameter->type, qualifier, name));
    if (function_has_capture(kernel->aligned, index))
        name = arena_format("ompicc_aligned(%s)", name);
    LIST_PUSH(passing->arguments, name);
}

static Passing pass_words(Printer *printer, const PrintedKernel *kernel, size_t count)
{
    Passing passing = {0};
    if (count > OMPICC_MOST_WORDS) {
        const char *space = type_space_qualifier(printer, IR_SPACE_GLOBAL);
        LIST_PUSH(passing.parameters, "unsigned long ompicc_words");
        for (size_t i = 0; i < count; i++)
            pass_word(printer, kernel, i,
                      arena_format("((%sunsigned long *)ompicc_words)[%zu]", space, i), &passing);
        return passing;
    }
    for (size_t i = 0; i < count; i++) {
        const IrVariable *parameter = LIST_LAST(kernel->functions)->parameters.items[i];
        if (printer->options.dialect == OMPICC_CUDA && parameter->type->kind == IR_POINTER) {
            pass_pointer(printer, kernel, i, &passing);
            continue;
        }
        LIST_PUSH(passing.parameters,
                  arena_format("unsigned long %s", name_of(printer, parameter)));
        pass_word(printer, kernel, i, name_of(printer, parameter), &passing);
    }
    return passing;
}

static void print_entry(Printer *printer, const PrintedKernel *kernel, const Spelling *spelling)
{
    const IrFunction *body = LIST_LAST(kernel->functions);
    size_t word_count = body->parameters.count - kernel->team_variables.count;
    Passing passing = pass_words(printer, kernel, word_count);
    line_return_to(printer, body);
    function_print_list(printer, arena_format("%s void %s(", spelling->entry, kernel->name),
                        passing.parameters, ")");
    line_print(printer, "{");
    printer->depth++;
    for (size_t i = 0; i < kernel->team_variables.count; i++) {
        const IrVariable *variable = kernel->team_variables.items[i];
        const char *name = name_of(printer, body->parameters.items[word_count + i]);
        table_put(&printer->names, variable, name);
        /* OpenCL's is a qualifier, which a pointer takes after its star. */
        bool is_opencl = printer->options.dialect == OMPICC_OPENCL;
        line_print(printer, "%s;",
                   type_declare_variable(printer, variable, is_opencl ? "" : spelling->team_memory,
                                         is_opencl ? spelling->team_memory : ""));
        const char *address = variable->type->kind == IR_ARRAY ? name : arena_format("&%s", name);
        LIST_PUSH(passing.arguments,
                  is_opencl ? arena_format("ompicc_team_address(%s)", address) : address);
    }
    line_return_to(printer, body);
    function_print_call(printer, "", body, name_function(printer, body), passing.arguments);
    printer->depth--;
    line_return_to(printer, body);
    line_print(printer, "}");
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
    Printer printer = {*options, .out = text_open(&code)};
    const Spelling *spelling = &spellings[options->dialect];
    const IrFunction *body = LIST_LAST(kernel->functions);
    table_put(&printer.globals.owners, intern(kernel->name), kernel);
    /* The library comes first, so that no #line of the user's applies to it. */
    print_library(&printer, kernel->functions, spelling);
    FOR_EACH (function, kernel->functions)
        if (!(*function)->is_library && *function != body)
            function_print(&printer, *function, (Signature){.specifiers = spelling->function});
    function_print(&printer, body,
                   (Signature){spelling->body, "OMPICC_RESTRICT ", kernel->restricted, NULL});
    print_entry(&printer, kernel, spelling);
    return layer_complete(&printer, text_close(&code));
}
