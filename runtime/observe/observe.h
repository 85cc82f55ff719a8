/* The events that OMPICC_TRACE logs, OMPICC_PROFILE adds up and OMPICC_CHECK follows. While one is
 * on, each copy and kernel is waited for, so that its time is its own. Otherwise each call here is
 * one test. */
#pragma once

#include "device/piece.h"
#include "device/queue.h"

/* Nanoseconds. */
uint64_t observe_clock(void);

/* The start of something that is timed; 0 if nobody is watching. */
uint64_t observe_start(Queue *queue);

void observe_mapped(const Queue *queue, const Block *block);
void observe_present(const Queue *queue, const Block *block, const char *text);
/* A kernel may write the block. */
void observe_written(const Queue *queue, const Block *block);
void observe_unmapped(const Queue *queue, const Block *block);
void observe_attached(const Queue *queue, const Block *holder, uintptr_t slot);
/* An item that is to be copied back at its unmapping is not there. */
void observe_absent_result(const Queue *queue, const char *text);
/* Between observe_start and the copies. */
void observe_receiving(const Queue *queue, const Piece *pieces, size_t count);
void observe_copies(Queue *queue, Direction direction, const Piece *pieces, size_t count,
                    uint64_t start);
void observe_copy_within(const Queue *queue, size_t size);
void observe_fill(const Queue *queue, OmpiccAddress to, size_t size);
void observe_build(const Queue *queue, const char *kernel, const char *origin, uint64_t start);
void observe_launch(Queue *queue, const char *kernel, const struct ompicc_traits *traits,
                    unsigned facts, const OmpiccModuleLaunch *launch, uint64_t start);
