/* A target region on its way from OpenMP's constructs to the code that a grid of threads runs. */
#pragma once

#include "kernel/reach.h"
#include "ompicc/target.h"
#include "program/access.h"

typedef struct {
    /* A private copy of all that the kernel reaches, with calls through pointers already made
     * direct on a GPU. On a native target, functions of other files are not defined. */
    IrUnit *unit;
    IrFunction *function;
    const OmpiccTarget *target;
    unsigned lacks; /* enum ompicc_lack */
    unsigned facts; /* enum ompicc_fact: what holds of the launches that this variant is for. */
    CaptureUse captures;
    ReachCache reach;
    struct ompicc_traits traits;
    /* Whether threads pass values to each other through memory that a capture may point at, by a
     * barrier, a lock or a flush, so that no written pointer may be `restrict`. The barriers of a
     * reduction do not count. */
    bool communicates;
    bool contracts;    /* Multiply-adds may be fused. */
    bool reassociates; /* The user's options let sums of real numbers take any order. */
    bool is_open;      /* It calls code that the unit does not have. */
} Kernel;

/* The captures that may be `restrict` if the launch finds them distinct. */
static inline uint64_t kernel_restrictable(const Kernel *kernel)
{
    return access_restrictable(&kernel->captures,
                               kernel->communicates || kernel->target->misreads_restrict);
}

/* Sets the traits that follow from the region's constructs, whatever its schedule. */
void kernel_survey(Kernel *kernel);
/* The loop nest that is shared first, or NULL. */
IrStmt *kernel_first_share(const Kernel *kernel);

/* Removes the constructs from a unit of functions that the cpu module's other files call. */
void kernel_expand_exported(IrUnit *unit, const OmpiccTarget *target);

/* Runs once no pass will add a use of a per-thread global. It puts the header words that are needed
 * before the kernel's parameters, sets from them the per-thread globals below that the unit has,
 * and adds the USES_STATE, USES_STACK and USES_HEAP traits. All are `unsigned long`:
 *
 *     ompicc_state_address, ompicc_symbols, ompicc_stack_top, ompicc_stack_end (it grows upwards)
 */
void kernel_add_header(Kernel *kernel);

/* Says where a thread stands in its team and among the teams, and how a team meets, in terms of the
 * grid's groups. */
void kernel_lower_teams(const Kernel *kernel);
