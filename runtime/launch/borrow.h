/* A launch on a GPU that borrows the host's memory. It runs on mirrors if the kernel allows
 * (mapping/mirror.h), and else on the host's own pages (device/pinning.h). */
#pragma once

#include "device/pinning.h"
#include "launch/kernel.h"
#include "launch/reach.h"

/* One launch's memory, which the next reuses. */
typedef struct {
    bool is_mirrored;
    Addresses reached, pins;
} Borrowing;

/* A launch calls these in turn: before it maps, when only the kernel is left to be queued, after
 * that, and at its very end. The first returns the construct to go on with. They do nothing on
 * other devices. */
const Construct *borrow_choose(Queue *queue, Borrowing *borrowing, const Construct *construct,
                               const Kernel *kernel, const Reach *reach);
void borrow_pin(Queue *queue, Borrowing *borrowing, const Construct *construct,
                const Argument *arguments, const Variant *variant);
void borrow_unpin(Queue *queue, Borrowing *borrowing);
void borrow_finish(Queue *queue, const Construct *construct);
