/* Stands in for the system's headers, which would make up nearly all of every seed. */
typedef unsigned long size_t, uint64_t, uintptr_t;
typedef long int64_t;
typedef unsigned uint32_t;
#define NULL ((void *)0)
#define offsetof __builtin_offsetof
#define printf __builtin_printf
#define malloc __builtin_malloc
#define memcpy __builtin_memcpy
#define sqrt __builtin_sqrt
#define CHECK(condition) (void)(condition)
#define near(got, want, tolerance) ((got) == (want))
#define opaque(value) (value)
#define finish() 0
