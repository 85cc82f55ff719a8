/* OMPICC_CHECK: the twin of each function that shows the runtime its accesses. */
#ifdef __clang__
#define OMPICC_UNOPTIMISED static __attribute__((optnone, noinline))
#else
#define OMPICC_UNOPTIMISED static __attribute__((optimize("O0"), noinline))
#endif
/* It is on for the whole process or not at all. */
OMPICC_EXPORT_COMMON int ompicc_checking;
#define ompicc_is_checking()                                                                       \
    __builtin_expect(__atomic_load_n(&ompicc_checking, __ATOMIC_RELAXED), 0)
static inline int ompicc_starts_checking(unsigned facts)
{
    if (!(facts & OMPICC_FACT_CHECKED))
        return 0;
    __atomic_store_n(&ompicc_checking, 1, __ATOMIC_RELAXED);
    ompicc_check_thread(ompicc_place);
    return 1;
}

#define ompicc_checked(name, file, line, is_write, address)                                        \
    ({                                                                                             \
        static const struct ompicc_access ompicc_site = {name, file, line, is_write};              \
        __auto_type ompicc_address = address;                                                      \
        ompicc_check_access(ompicc_address, sizeof *ompicc_address, &ompicc_site);                 \
        ompicc_address;                                                                            \
    })

/* The same, for a subscript of an array whose size is known. A local one is always there. */
#define ompicc_checked_in(name, file, line, is_write, is_local, array, size, address)              \
    ({                                                                                             \
        static const struct ompicc_access ompicc_site = {name, file, line, is_write};              \
        __auto_type ompicc_address = address;                                                      \
        if (!is_local)                                                                             \
            ompicc_check_access(ompicc_address, sizeof *ompicc_address, &ompicc_site);             \
        if ((unsigned long)ompicc_address - (unsigned long)(array) >= size)                        \
            ompicc_check_overrun(ompicc_address, sizeof *ompicc_address, array, size,              \
                                 &ompicc_site);                                                    \
        ompicc_address;                                                                            \
    })

#define ompicc_show_constant(constant)                                                             \
    ({                                                                                             \
        static int ompicc_is_shown;                                                                \
        if (!__atomic_load_n(&ompicc_is_shown, __ATOMIC_ACQUIRE)) {                                \
            ompicc_check_constant(&constant, sizeof constant);                                     \
            __atomic_store_n(&ompicc_is_shown, 1, __ATOMIC_RELEASE);                               \
        }                                                                                          \
    })

/* A local variable between two fences, which stand until its function returns. */
static inline void ompicc_remove_fences(void *whole)
{
    unsigned long begin = (unsigned long)whole, end = *(unsigned long *)whole;
    ompicc_check_fence(begin, end, begin, end);
}
#define ompicc_fenced(name, ...)                                                                   \
    struct {                                                                                       \
        unsigned long end, before[3];                                                              \
        __VA_ARGS__;                                                                               \
        char after[64];                                                                            \
    } name __attribute__((cleanup(ompicc_remove_fences)));                                         \
    name.end = (unsigned long)(&name + 1);                                                         \
    ompicc_check_fence((unsigned long)&name, name.end, (unsigned long)&name.value,                 \
                       (unsigned long)name.after)

/* A read and a write at the user's last call to the library. */
static _Thread_local const struct ompicc_access *ompicc_caller;
#define ompicc_note_caller(name, file, line)                                                       \
    ompicc_caller = ({                                                                             \
        static const struct ompicc_access ompicc_sites[] = {{name, file, line, 0},                 \
                                                            {name, file, line, 1}};                \
        &ompicc_sites[0];                                                                          \
    })
#define ompicc_checked_for_caller(is_write, address)                                               \
    ({                                                                                             \
        __auto_type ompicc_address = address;                                                      \
        if (ompicc_caller)                                                                         \
            ompicc_check_access(ompicc_address, sizeof *ompicc_address, &ompicc_caller[is_write]); \
        ompicc_address;                                                                            \
    })

/* The twin of a library function NAME starts with `ompicc_enter_NAME(parameters)`, if there is one.
 * The heap's own functions work on both sides of its fences. */
static inline void ompicc_resume(const struct ompicc_access **caller)
{
    ompicc_caller = *caller;
}
#define ompicc_enter_malloc(...)                                                                   \
    const struct ompicc_access *ompicc_paused __attribute__((cleanup(ompicc_resume))) =            \
        ompicc_caller;                                                                             \
    ompicc_caller = 0
#define ompicc_enter_aligned_alloc ompicc_enter_malloc
#define ompicc_enter_realloc ompicc_enter_malloc
#define ompicc_enter_free ompicc_enter_malloc

#define ompicc_enter_ompicc_fence_block ompicc_check_fence

/* The fence after an array on the device's stack is part of its allocation. Returns their size. */
static inline unsigned long ompicc_fence_stack(unsigned long top, unsigned long room,
                                               unsigned long size)
{
    if (size > room)
        return size;
    unsigned long both = (size + 47) & ~15UL;
    both = both < room ? both : room;
    ompicc_check_fence(top, top + both, top, top + size);
    return both;
}
#define ompicc_enter_ompicc_stack_allocate(size)                                                   \
    size = ompicc_fence_stack(ompicc_stack_top, ompicc_stack_end - ompicc_stack_top, size)
