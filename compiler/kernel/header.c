/* The header words: a kernel's first parameters, which it hands to the device library in per-thread
 * globals. */
#include "kernel/expansion.h"

#include <string.h>

static const struct {
    const char *parameter, *global;
    unsigned trait;
} words[OMPICC_HEADER_WORDS] = {
    [OMPICC_WORD_STATE] = {"state", "ompicc_state_address", OMPICC_USES_STATE},
    [OMPICC_WORD_SYMBOLS] = {"symbols", "ompicc_symbols", 0},
    [OMPICC_WORD_SCRATCH] = {"scratch", "ompicc_scratch", 0},
    [OMPICC_WORD_TEAM_BYTES] = {"team_bytes", "ompicc_team_bytes", 0},
    [OMPICC_WORD_STACK] = {"stacks", "ompicc_stack_top", OMPICC_USES_STACK},
    [OMPICC_WORD_STACK_BYTES] = {"stack_bytes", "ompicc_stack_end", OMPICC_USES_STACK},
    [OMPICC_WORD_THREAD_LIMIT] = {"thread_limit", "ompicc_thread_limit", 0},
};

static IrExpr *value_of(int word, IrVariable *const *parameters)
{
    if (word != OMPICC_WORD_STACK && word != OMPICC_WORD_STACK_BYTES)
        return ir_variable(parameters[word]);
    return QUOTE_EXPR(
        "$1 + $2 * (($3)ompicc_team_id() * ompicc_team_size() + ompicc_team_thread() + $4)",
        parameters[OMPICC_WORD_STACK], parameters[OMPICC_WORD_STACK_BYTES], IR_WORD,
        word == OMPICC_WORD_STACK_BYTES);
}

static void add_header(Kernel *kernel, IrFunction *function, bool uses_all)
{
    IrVariableList parameters = {0};
    for (int word = 0; word < OMPICC_HEADER_WORDS; word++)
        LIST_PUSH(parameters, ir_new_variable(words[word].parameter, IR_WORD));

    IrBlock body = {0};
    IrBuilder out = {kernel->unit, &body, function->at};
    for (int word = 0; word < OMPICC_HEADER_WORDS; word++) {
        IrGlobal *global = uses_all ? ir_thread_global(kernel->unit, words[word].global, IR_WORD)
                                    : used_global(kernel->unit, words[word].global);
        if (global) {
            ir_assign(&out, ir_global(global), value_of(word, parameters.items));
            kernel->traits.flags |= words[word].trait;
        }
    }
    ir_emit_block(&out, function->body);
    function->body = body;
    FOR_EACH (capture, function->parameters)
        LIST_PUSH(parameters, *capture);
    function->parameters = parameters;
}

static bool has_library_function(const IrUnit *unit, const char *name)
{
    FOR_EACH (function, unit->functions)
        if ((*function)->is_library && strcmp((*function)->name, name) == 0)
            return true;
    return false;
}

void kernel_finish(Kernel *kernel)
{
    bool uses_all = kernel_calls_unseen_code(kernel->unit);
    add_header(kernel, kernel->function, uses_all);
    if (kernel->solo)
        add_header(kernel, kernel->solo, uses_all);
    if (uses_all || has_library_function(kernel->unit, "ompicc_heap"))
        kernel->traits.flags |= OMPICC_USES_HEAP;
    if (uses_all || has_library_function(kernel->unit, "omp_get_num_devices"))
        kernel->traits.flags |= OMPICC_COUNTS_DEVICES;
}
