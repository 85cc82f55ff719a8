/* Picks the function that a call really reaches, among those of `declare variant`. */
#pragma once

#include "ast/walk.h"
#include "ompicc/processor.h"
#include "openmp/directive.h"

typedef struct {
    bool on_device;
    const Directive *innermost; /* The construct around the call in its function, or NULL. */
} VariantContext;

/* The processors that code of this context runs on. */
static inline unsigned variant_side(VariantContext context)
{
    return context.on_device ? OMPICC_DEVICES : OMPICC_PROCESSOR_HOST;
}

typedef LIST(Operand) OperandList;

typedef struct {
    Decl *function;
    unsigned processors;
    OperandList conditions; /* All must hold. On the host there is at most one, with only a text. */
} VariantChoice;
typedef LIST(VariantChoice) VariantChoiceList;

/* The variants of `base` that can match in this context, best first, and then `base` itself. Under
 * a `dispatch` with `novariants` or `nocontext` the caller tests the clause, and asks with
 * `innermost->parent` for the call without the context. */
VariantChoiceList variant_choices(Decl *base, VariantContext context);
/* Where a function can run: anywhere, unless `begin declare variant` encloses it. Takes NULL. */
unsigned variant_processors(const Decl *function);

/* Walks the name of each function that a call in device code may reach, and what decides on it. */
void variant_walk_call(Walker *walker, Decl *base, const Directive *innermost);

/* Whether `adjust_args(need_device_ptr: ...)` names this parameter, counted from 0. */
bool variant_needs_device_pointer(const Decl *base, const Decl *variant, size_t parameter);

/* For each interop object that `append_args` passes to this variant: whether it has `targetsync`.
 */
typedef LIST(bool) AppendedList;
AppendedList variant_appended(const Decl *base, const Decl *variant);

/* The names of the functions that have variants. */
typedef LIST(const char *) NameList;
NameList variant_base_names(void);

/* These are given the file's directives and declarations in source order. */
void variant_directive(const Directive *directive);
void variant_note_declaration(Decl *decl, Span span);
void variant_finish(void);
/* Whether the text lies in a `begin declare variant` whose directives do not count. */
bool variant_is_skipping(void);
/* See `openmp_definition_name`. */
const char *variant_definition_name(const char *name);
