/* What an object carries for its devices, and how a kernel is called.
 *
 * This text is pasted into users' preprocessed code, so it includes nothing, and `unsigned long`
 * stands for 64 bits. */
#ifndef OMPICC_IMAGE_H
#define OMPICC_IMAGE_H

/* See summary.h. */
struct ompicc_summary;
struct ompicc_slots;

enum ompicc_dialect { OMPICC_OPENCL, OMPICC_CUDA, OMPICC_CPU, OMPICC_DIALECT_COUNT };

/* A kernel takes 64-bit words: these, then one for each capture, in its low bytes. If they are more
 * than OMPICC_MOST_WORDS, a GPU kernel takes one word, the device address of them all. A header
 * word that the traits do not ask for may be zero. */
enum ompicc_header_word {
    OMPICC_WORD_STATE,      /* The address of the device's struct ompicc_state. */
    OMPICC_WORD_SYMBOLS,    /* The address of a table: the address of each of the code's symbols. */
    OMPICC_WORD_SCRATCH,    /* The address of memory that no other running kernel uses. */
    OMPICC_WORD_TEAM_BYTES, /* How much of the scratch memory each team has. */
    OMPICC_WORD_STACK,      /* The address of the threads' stacks, one after another. */
    OMPICC_WORD_STACK_BYTES,  /* The size of each. */
    OMPICC_WORD_THREAD_LIMIT, /* What omp_get_thread_limit returns. */
    OMPICC_HEADER_WORDS
};
enum { OMPICC_MOST_WORDS = 120 };

/* Scratch memory starts with this many bytes, which are zero before and after every launch. */
enum { OMPICC_SCRATCH_HEADER = 256 };

/* One source gives several kernels. Each bit that is set defines the macro of its name without
 * `VARIANT_` as 1; the source takes the others as 0. */
enum ompicc_variant {
    OMPICC_VARIANT_DISTINCT = 1 << 0, /* No written capture shares a block with another capture. */
    OMPICC_VARIANT_NARROW = 1 << 1,   /* Counts of iterations, and subscripts, fit 31 bits. */
    OMPICC_VARIANT_ALIGNED = 1 << 2,  /* Every pointer capture is a multiple of 16. */
    OMPICC_VARIANT_CONTIGUOUS = 1 << 3, /* A CPU: threads take runs of iterations. */
    OMPICC_VARIANT_SOLO = 1 << 4,       /* A team has one thread. */
    OMPICC_VARIANT_SHUFFLES = 1 << 5,   /* NVIDIA's warps, of which a group has a whole number. */
    OMPICC_VARIANT_WARP_TEAMS = 1 << 6, /* Each warp is a team. */
    OMPICC_VARIANT_TILED = 1 << 7, /* A thread takes several iterations of a flat loop at once. */
    OMPICC_VARIANT_FULL_GROUP = 1 << 8,    /* A group has 256 threads. */
    OMPICC_VARIANT_ONE_PASS = 1 << 9,      /* The grid is as large as a flat loop. */
    OMPICC_VARIANT_THREAD_TEAMS = 1 << 10, /* With SOLO: each thread of a group is a team. */
    OMPICC_VARIANT_CHECKED = 1 << 15       /* The cpu module reports each access: OMPICC_CHECK. */
};

enum ompicc_form {
    OMPICC_FORM_SERIAL, /* Each team is one thread. */
    OMPICC_FORM_FLAT,   /* A loop nest, over a grid of any shape. */
    OMPICC_FORM_TEAM    /* Teams of threads that meet at barriers. */
};

enum ompicc_trait {
    OMPICC_HAS_TEAMS = 1 << 0,     /* There is a `teams` construct. */
    OMPICC_HAS_PARALLEL = 1 << 1,  /* There is a `parallel` construct. */
    OMPICC_SEES_GEOMETRY = 1 << 2, /* The code can ask for team or thread numbers. */
    OMPICC_REDUCES = 1 << 3,       /* The last team to finish combines the others' results. */
    OMPICC_USES_STATE = 1 << 4,
    OMPICC_USES_OUTPUT = 1 << 5, /* It may print or stop: read the output buffer afterwards. */
    OMPICC_USES_HEAP = 1 << 6,
    OMPICC_USES_STACK = 1 << 7,
    OMPICC_USES_DOUBLE = 1 << 8,
    OMPICC_USES_ATOMIC64 = 1 << 9,
    OMPICC_LOADS_POINTERS = 1 << 10,      /* It may reach memory that no capture points into. */
    OMPICC_HAS_INNER_LOOP = 1 << 11,      /* An iteration of a flat loop does a lot of work. */
    OMPICC_DISTRIBUTES = 1 << 12,         /* Teams share the outermost loop, */
    OMPICC_DISTRIBUTES_THREADS = 1 << 13, /* and so do their threads. */
    OMPICC_HAS_TEAM_TOTALS = 1 << 14,     /* Each team ends by adding its counts to the result. */
    OMPICC_NARROWS_INDICES = 1 << 15,     /* OMPICC_VARIANT_NARROW needs small allocations too. */
    OMPICC_COUNTS_DEVICES = 1 << 16,      /* It reads ompicc_state.device_count. */
    OMPICC_ABSORBS_LOOP = 1 << 17, /* Its grid covers the first of ompicc_shape.nested_counts, */
    OMPICC_ABSORBS_TWO_LOOPS = 1 << 18, /* or both. */
    OMPICC_CALLS_POINTERS = 1 << 19     /* Its code depends on which images are loaded. */
};
enum { OMPICC_MOST_ABSORBED = 2 };

struct ompicc_traits {
    unsigned form;       /* enum ompicc_form */
    unsigned flags;      /* enum ompicc_trait */
    unsigned variants;   /* The variants that make a difference to this kernel. */
    unsigned dimensions; /* Of a flat kernel's grid: 1 to 3. */
    unsigned tile[3];    /* Iterations a thread under OMPICC_VARIANT_TILED, innermost first. */
    unsigned padding;
    /* Bit n is about capture n: whether it is a pointer that the kernel uses, and writes through.
     * A kernel with more than 64 captures has neither the distinct nor the aligned variant. */
    unsigned long pointers, written;
    unsigned long results;    /* One thread, once, combines a reduction into what it points at. */
    unsigned long team_bytes; /* Scratch memory that each team needs. */
};

/* What the host can tell of a launch from the values of its captures. Zero is "not known". */
struct ompicc_shape {
    /* The iterations of the outermost shared loop nest, innermost loop first; the third is the
     * product of all that remain. */
    unsigned long counts[3];
    unsigned long is_exact;    /* The kernel will find the same counts. */
    unsigned long index_bits;  /* The magnitudes of the captures in subscripts, or-ed together. */
    unsigned long inner_count; /* The most iterations of a loop that one team shares. */
    unsigned long threads;     /* The most threads that a `parallel` construct asks for. */
    unsigned long wants_more;  /* Another leaves the number to us. */
    unsigned long team_bytes;  /* More scratch memory for each team. */
    unsigned long stack_bytes; /* More stack for each thread. */
    /* The iterations of plain loops right inside that outermost nest, outermost first. */
    unsigned long nested_counts[OMPICC_MOST_ABSORBED];
};

/* `captures` holds host values: a scalar's bits, or the host's address of a variable or pointee.
 * `shape` is zeroed before the call. */
typedef void ompicc_shape_function(const unsigned long *captures, struct ompicc_shape *shape);

/* Where one thread of the cpu module stands. */
struct ompicc_place {
    unsigned group_id[3], group_count[3];
    unsigned local_id, local_size; /* Groups have one dimension. */
    void (*barrier)(const struct ompicc_place *place);
    /* Does not return: the thread has reported why in the output buffer. The launch ends without
     * waiting for the thread's team. */
    void (*stop)(const struct ompicc_place *place);
    char *stack_limit; /* Native frames must stay above this. */
};

/* Runs one thread of one group. The variant's bits are hints, apart from SOLO. */
typedef void ompicc_cpu_entry(const unsigned long *words, unsigned variant,
                              const struct ompicc_place *place);

/* Where a checked kernel touches memory. */
struct ompicc_access {
    const char *name; /* Of the variable or member through which it does. */
    const char *file;
    unsigned line, is_write;
};

/* What a checked kernel calls in the runtime: first in each thread; before it takes the address of
 * a constant; before an access, with its address and size; and if that leaves an array, with the
 * array's address and size too. */
void ompicc_check_thread(const struct ompicc_place *);
void ompicc_check_constant(const void *, unsigned long);
void ompicc_check_access(const volatile void *, unsigned long, const struct ompicc_access *);
void ompicc_check_overrun(const volatile void *, unsigned long, const volatile void *,
                          unsigned long, const struct ompicc_access *);

/* Takes the start and end of some memory, and those of the object in it, which is
 * all of it that may be used from now on. Zeros for the object say that it has been freed. */
void ompicc_check_fence(unsigned long, unsigned long, unsigned long, unsigned long);

/* A kernel built ahead. */
struct ompicc_binary {
    const char *architecture; /* "sm_90" */
    unsigned variant;
    unsigned padding;
    unsigned long size;
    const void *bytes;
};

/* One kernel in one dialect. With neither `source` nor `entry`, the kernel needs other files, and
 * ompicc-link supplies all of this from the images' IR. */
struct ompicc_code {
    struct ompicc_traits traits;
    const char *source;
    ompicc_cpu_entry *entry;
    unsigned symbol_count, binary_count;
    const char *const *symbols; /* Their names, in the order of OMPICC_WORD_SYMBOLS. */
    const struct ompicc_binary *binaries;
};

struct ompicc_kernel {
    const char *name; /* Of the entry in the source, and of the function in the IR. */
    const char *file;
    int line;
    unsigned capture_count;
    ompicc_shape_function *shape;
    const struct ompicc_summary *summary;
    const struct ompicc_code *code[OMPICC_DIALECT_COUNT]; /* Null for a module not built for. */
    void *state;                                          /* The runtime's; starts as null. */
};

/* The 8 bytes at `offset` take the value of `symbol`, plus `addend`. */
struct ompicc_relocation {
    unsigned long offset;
    const char *symbol;
    long addend;
    unsigned long host_value; /* The runtime notes what the host's variable starts with there. */
};

enum ompicc_symbol_flag {
    OMPICC_SYMBOL_FUNCTION = 1 << 0,
    OMPICC_SYMBOL_DEFINED = 1 << 1, /* Else another image defines it. */
    OMPICC_SYMBOL_COMMON = 1 << 2,  /* Any number of images may; one without this flag counts. */
    OMPICC_SYMBOL_LINK = 1 << 3,    /* It has storage only while it is mapped. */
    OMPICC_SYMBOL_CONSTANT = 1 << 4
};

/* A device global, or a function that is external, `indirect`, or whose address is in one. An
 * internal name ends in a dot and its image's identity. */
struct ompicc_symbol {
    const char *name;
    unsigned flags, relocation_count;
    const volatile void *host; /* What corresponds to it on the host, or null. */
    unsigned long size, alignment;
    unsigned long byte_count; /* The initial value; the rest is zero. */
    const void *bytes;
    struct ompicc_relocation *relocations;
    unsigned long number; /* A function's value on a GPU. Zero if another image has it. */
    /* For the cpu module, a function's code, or the pointer that the runtime sets to a global. */
    void *cpu;
    const struct ompicc_summary *summary; /* Of an external function that the image defines. */
    unsigned long slots_count;
    const struct ompicc_slots *slots; /* Of a `link` variable. */
    /* For a weak definition or alias: where it is on the host, and what the name means there. */
    const volatile void *weak, *linked;
};

enum ompicc_image_flag {
    OMPICC_NO_CONTRACTION = 1 << 0,
    OMPICC_FAST_MATH = 1 << 1,
    OMPICC_DEBUG = 1 << 2,
    OMPICC_REQUIRES_UNIFIED_ADDRESS = 1 << 3,
    OMPICC_REQUIRES_UNIFIED_SHARED_MEMORY = 1 << 4,
    OMPICC_REQUIRES_REVERSE_OFFLOAD = 1 << 5,
    OMPICC_DEVICE_DEBUG = 1 << 6,
    OMPICC_NO_CONTRACTION_ON_CPUS = 1 << 7 /* The host's code has none, and CPUs give its bits. */
};

/* `format` and `file` never move: the message about an object of another format reads them. */
struct ompicc_image {
    unsigned format;  /* OMPICC_FORMAT */
    unsigned flags;   /* enum ompicc_image_flag */
    unsigned modules; /* 1 << dialect for each module that --devs chose. */
    unsigned kernel_count, symbol_count;
    unsigned padding;
    const char *identity; /* A hash of the preprocessed text and the options, in hexadecimal. */
    const char *file;
    struct ompicc_kernel *kernels;
    struct ompicc_symbol *symbols;
    const struct ompicc_summary *address_taken; /* Of the functions whose address it takes. */
    /* Tables of the markers that stand for what it uses of other files, which tell where the linker
     * found those. Each table, and the list, ends in a null pointer. */
    char **const *needs;
    unsigned long ir_size;
    const void *ir;
};

#endif
