/* The present table: which host storage has a copy on a device, and which pointers in that storage
 * are attached. It keeps the facts, and mapping.c has the rules. Callers hold `lock`. */
#pragma once

#include "base/report.h"
#include "base/support.h"
#include "base/tree.h"
#include "ompicc/module.h"

#include <pthread.h>

typedef struct Queue Queue;

typedef enum {
    STORAGE_POOL,
    STORAGE_SCRATCH,    /* a queue's, for the length of one `target` construct */
    STORAGE_GLOBAL,     /* a `declare target` variable */
    STORAGE_ASSOCIATED, /* the user's, by omp_target_associate_ptr */
} StorageKind;

#define COUNT_INFINITE UINT64_MAX

typedef struct {
    uintptr_t begin, end;
} Gap;

typedef LIST(Gap) Gaps;

/* Contiguous host storage and its copy. Blocks do not overlap, and none is empty. */
typedef struct Block {
    TreeNode node;
    uintptr_t begin, end;
    uintptr_t base;        /* the extended range reaches to here */
    const void *container; /* the structure that it holds some members of, or NULL */
    OmpiccAddress address;
    OmpiccAddress allocation; /* the start of the device memory that it lies in; 0 if unknown */
    StorageKind storage;
    uint64_t count;
    uint64_t counted_by; /* the last construct that moved the count */
    uint64_t created_by;
    /* Whose copies or kernel must finish before another thread may use it. */
    const Queue *held_by;
    bool is_as_sent; /* held since it was made, and the kernel cannot write it */
    bool has_attachments;
    Gaps gaps;        /* between the members that a data construct mapped */
    const char *text; /* the item that made it, and where */
    const Site *site;
    struct Block *next_spare;
} Block;

typedef struct {
    TreeNode node;       /* keyed by the pointer's own host address */
    OmpiccAddress value; /* what its copy holds */
} Attachment;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t released; /* some block's `held_by` was cleared */
    Tree blocks;
    Tree attachments;
    Block *spare_blocks;
    uint64_t constructs; /* numbers them, for `counted_by` and `created_by` */
} PresentTable;

void present_start(PresentTable *table);

Block *present_add(PresentTable *table, const Block *contents);
/* The attachments inside the block go with it. */
void present_remove(PresentTable *table, Block *block);

/* The first block that shares a byte with the range. An empty range stands for its first byte. */
Block *present_overlapping(const PresentTable *table, uintptr_t begin, uintptr_t end);

/* The block that a pointer is translated by: the one it points into, else one whose extended range
 * holds it (OpenMP 5.2, 5.8.6). */
Block *present_matching(const PresentTable *table, uintptr_t pointer);

/* Records that the copy of the pointer at `slot`, in `holder`, has `value`. False if it had. */
bool present_attach(PresentTable *table, Block *holder, uintptr_t slot, OmpiccAddress value);

/* The first attached pointer that ends after `address`. */
const Attachment *present_attachment_after(const PresentTable *table, uintptr_t address);

/* Valid for any host address, as pointer arithmetic is. */
static inline OmpiccAddress block_translate(const Block *block, uintptr_t host)
{
    return block->address + (host - block->begin);
}

static inline bool block_contains(const Block *block, uintptr_t begin, uintptr_t end)
{
    return block->begin <= begin && end <= block->end;
}
