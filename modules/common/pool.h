/* Host threads that stay, for kernels and copies. Any thread may use them, several at once. */
#pragma once

#include "ompicc/module.h"

/* The caller is member 0. */
typedef void PoolTask(void *context, unsigned member);
typedef void PoolRangeTask(void *context, uint64_t begin, uint64_t end);

/* Covers 0 to count - 1 with calls of `task` on all the threads that the job may use. */
void pool_for(uint64_t count, PoolRangeTask *task, void *context);

/* Runs all `width` members at the same time, so that they may wait for each other. */
OmpiccStatus pool_gather(unsigned width, PoolTask *task, void *context);

/* `memcpy` on as many threads as pay. */
void pool_copy(void *to, const void *from, size_t size);
