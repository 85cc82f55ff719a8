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
void ompicc_check_access(const volatile void *address, unsigned long size,
                         const struct ompicc_access *access);
/* The first call from a thread shows the runtime its stack. */
static inline int ompicc_starts_checking(unsigned variant)
{
    if (!(variant & OMPICC_VARIANT_CHECKED))
        return 0;
    __atomic_store_n(&ompicc_checking, 1, __ATOMIC_RELAXED);
    ompicc_check_access(0, 0, 0);
    return 1;
}

#define ompicc_checked(name, file, line, is_write, address)                                        \
    ({                                                                                             \
        static const struct ompicc_access ompicc_site = {name, file, line, is_write};              \
        __auto_type ompicc_address = address;                                                      \
        ompicc_check_access(ompicc_address, sizeof *ompicc_address, &ompicc_site);                 \
        ompicc_address;                                                                            \
    })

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
