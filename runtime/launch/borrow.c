#include "launch/borrow.h"

#include "mapping/mirror.h"

const Construct *borrow_choose(Queue *queue, Borrowing *borrowing, const Construct *construct,
                               const Kernel *kernel, const Reach *reach)
{
    if (!queue->device->borrows_host_memory)
        return construct;
    const struct ompicc_code *code = &kernel_last_schedule(kernel)->code;
    const Construct *mirrored = NULL;
    if (code->traits.flags & OMPICC_LOADS_POINTERS || code->symbol_count)
        mirror_give_back(queue);
    else
        mirrored = mirror_construct(queue, construct, &code->traits, reach->pointer_flags);
    borrowing->is_mirrored = mirrored;
    return mirrored ? mirrored : construct;
}

static void add_reached(Queue *queue, Borrowing *borrowing, uintptr_t address)
{
    if (address && !pool_find(&queue->device->pool, address).size &&
        !pool_find(&queue->device->visible_pool, address).size)
        LIST_ADD(borrowing->reached, address);
}

void borrow_pin(Queue *queue, Borrowing *borrowing, const Construct *construct,
                const Argument *arguments, const Variant *variant)
{
    if (!queue->device->borrows_host_memory || borrowing->is_mirrored)
        return;
    borrowing->reached.count = 0;
    for (unsigned i = 0; i < construct->capture_count; i++) {
        unsigned kind = construct->captures[i].kind;
        if (kind != OMPICC_CAPTURE_VALUE && kind != OMPICC_CAPTURE_COPY)
            add_reached(queue, borrowing, arguments[i].word);
    }
    FOR_EACH (symbol, variant->symbols)
        add_reached(queue, borrowing, symbol->value);
    pinning_begin(queue, variant->traits.flags & OMPICC_LOADS_POINTERS ? NULL : &borrowing->reached,
                  &borrowing->pins);
}

void borrow_unpin(Queue *queue, Borrowing *borrowing)
{
    if (!borrowing->pins.count)
        return;
    queue_wait(queue);
    pinning_end(queue, &borrowing->pins);
}

/* A file without the requirement waits only for code that could tell with separate memory. */
static bool tells_before_looking(const Construct *construct)
{
    return construct->flags & OMPICC_MAY_RUN_AHEAD &&
           construct->unit->image->flags & OMPICC_REQUIRES_UNIFIED_SHARED_MEMORY;
}

void borrow_finish(Queue *queue, const Construct *construct)
{
    if (queue->give_back && !tells_before_looking(construct))
        mirror_give_back(queue);
}
