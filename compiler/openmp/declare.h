/* What the declarative directives of the file say about its declarations. */
#pragma once

#include "openmp/directive.h"
#include "plan/host_code.h"

typedef enum {
    DECLARE_TARGET_NONE,
    DECLARE_TARGET_ENTER,
    DECLARE_TARGET_LINK,
    DECLARE_TARGET_LOCAL, /* Each device has a copy of its own, which no map reaches. */
} DeclareTargetKind;

typedef struct {
    DeclareTargetKind kind;
    Keyword device_type; /* ANY, HOST or NOHOST. */
    bool is_indirect;
    Location at;
    bool is_in_system_header; /* The directive is. */
} DeclareTarget;

typedef enum {
    REQUIRES_UNIFIED_ADDRESS = 1 << 0,
    REQUIRES_UNIFIED_SHARED_MEMORY = 1 << 1,
    REQUIRES_REVERSE_OFFLOAD = 1 << 2,
    REQUIRES_DYNAMIC_ALLOCATORS = 1 << 3,
    REQUIRES_SELF_MAPS = 1 << 4,
} Requirement;

/* Of any declaration of the function or variable. The planner adds the implicit ones. */
DeclareTarget declare_target_of(const Decl *decl);
void declare_target_set(const Decl *decl, DeclareTarget target);
bool declare_is_threadprivate(const Decl *variable);
bool declare_is_groupprivate(const Decl *variable);
bool declare_has_groupprivate(void);
/* Returns the `allocate` directive that names the variable, or NULL. */
const Directive *declare_allocation_of(const Decl *variable);
/* A set of `Requirement`. */
unsigned declare_requirements(void);
/* Whether a `requires` directive has had the clause of this name. */
bool declare_requires(const char *clause);
Keyword declare_default_memory_order(void);

/* Text that the host compiler must see changed, outside any STMT_DIRECTIVE: the declarative
 * directives that are ours, the variants that apply nowhere, and the names of those that do. */
HostEditList declare_host_edits(void);
void declare_edit_host(Span span, const char *replacement);

/* These are given the file's directives and declarations in source order. */
void declare_target_directive(Directive *directive);
void declare_requirement(Directive *directive);
void declare_allocation(Directive *directive);
void declare_groupprivate(Directive *directive);
void declare_threadprivate(const Directive *directive);
void declare_note_declaration(const Decl *decl);
void declare_finish(void);
