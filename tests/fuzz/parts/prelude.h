/* Stands in for the system's headers, which would make up nearly all of every seed. */
typedef unsigned long size_t, uint64_t, uintptr_t;
typedef long int64_t;
typedef unsigned uint32_t;
#define NULL ((void *)0)
#define offsetof __builtin_offsetof
