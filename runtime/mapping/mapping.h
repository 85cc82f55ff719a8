/* The rules of the device data environment (OpenMP 5.2, 5.8). */
#pragma once

#include "device/queue.h"
#include "mapping/span.h"

/* `target data` and `target enter data`; the ends of those and `target exit data`. */
typedef enum { MAPPING_STRUCTURED, MAPPING_STANDALONE } MappingKind;
void mapping_enter(Queue *queue, const Construct *construct, MappingKind kind);
void mapping_exit(Queue *queue, const Construct *construct, MappingKind kind);

void mapping_update(Queue *queue, const Construct *construct);

/* What `host`, a pointer's value or a variable's address, becomes inside a construct that has been
 * entered. With no match it keeps its value. */
uint64_t mapping_translate(Device *device, const Construct *construct, uintptr_t host);

/* How many captures the masks in `struct ompicc_traits` describe. */
enum { MASK_BITS = 64 };

/* What a capture becomes on the device. */
typedef struct {
    uint64_t word;
    OmpiccAddress allocation; /* that it points into; 0 if that is not known */
    OmpiccAddress begin, end; /* of the storage that may be reached through it, or 0 */
} Argument;

/* A `target` construct calls the first two, launches, and calls the third. The first gathers the
 * copies, to which the caller may add, and translates the captures that are host addresses. The
 * third waits for the kernel, unless it need not and has nothing to copy back or free. */
void mapping_enter_kernel(Queue *queue, const Construct *construct,
                          const struct ompicc_traits *traits, Argument *arguments);
void mapping_send(Queue *queue);
void mapping_exit_kernel(Queue *queue, const Construct *construct, bool may_run_ahead);
