/* A pointer whose address space is known only at run time. The module picks its form:
 * OMPICC_ANY_GENERIC where the device has a generic space, OMPICC_ANY_FLAT where all spaces are one
 * memory, and otherwise a global pointer whose top two bits say what it really is.
 *
 * NVIDIA's optimiser never ends on some loops over generic pointers, so there one is carried as a
 * global pointer with the generic address, and is generic only for the access itself. */
#if OMPICC_ANY_GENERIC && OMPICC_NVIDIA
#define OMPICC_ANY __global
#define ompicc_tag_team(pointer) (ulong)(__generic void *)(pointer)
#define ompicc_tag_private(pointer) (ulong)(__generic void *)(pointer)
#define ompicc_untag(pointer) (__generic void *)(ulong)(pointer)
#elif OMPICC_ANY_GENERIC
#define OMPICC_ANY __generic
#define ompicc_tag_team(pointer) (pointer)
#define ompicc_tag_private(pointer) (pointer)
#define ompicc_untag(pointer) (pointer)
#elif OMPICC_ANY_FLAT
#define OMPICC_ANY __global
#define ompicc_tag_team(pointer) (ulong)(pointer)
#define ompicc_tag_private(pointer) (ulong)(pointer)
#define ompicc_untag(pointer) (ulong)(pointer)
#else
#define OMPICC_ANY __global
#define OMPICC_TAG_TEAM (1UL << 62)
#define OMPICC_TAG_PRIVATE (2UL << 62)
#define OMPICC_TAGS (OMPICC_TAG_TEAM | OMPICC_TAG_PRIVATE)
#define ompicc_untag(pointer) ((ulong)(pointer) & ~OMPICC_TAGS)
static ulong ompicc_tag_team(__local const void *pointer)
{
    return pointer ? (ulong)pointer | OMPICC_TAG_TEAM : 0;
}
static ulong ompicc_tag_private(__private const void *pointer)
{
    return pointer ? (ulong)pointer | OMPICC_TAG_PRIVATE : 0;
}
#endif

#if OMPICC_ANY_GENERIC && OMPICC_NVIDIA
static int ompicc_is_team(const OMPICC_ANY void *pointer)
{
    int answer;
    __asm__("{ .reg .pred p; isspacep.shared p, %1; selp.s32 %0, 1, 0, p; }"
            : "=r"(answer)
            : "l"(pointer));
    return answer;
}
static int ompicc_is_private(const OMPICC_ANY void *pointer)
{
    int answer;
    __asm__("{ .reg .pred p; isspacep.local p, %1; selp.s32 %0, 1, 0, p; }"
            : "=r"(answer)
            : "l"(pointer));
    return answer;
}
#elif OMPICC_ANY_GENERIC
/* Where the spaces are one memory, as on CPUs, each of the three conversions succeeds for every
 * pointer. Only an access to global memory is then right for all, so that is asked first. */
#define ompicc_is_team(pointer) (to_global(pointer) == 0 && to_local(pointer) != 0)
#define ompicc_is_private(pointer) (to_global(pointer) == 0 && to_local(pointer) == 0)
#elif OMPICC_ANY_FLAT
#define ompicc_is_team(pointer) 0
#define ompicc_is_private(pointer) 0
#else
#define ompicc_is_team(pointer) (((ulong)(pointer) & OMPICC_TAGS) == OMPICC_TAG_TEAM)
#define ompicc_is_private(pointer) (((ulong)(pointer) & OMPICC_TAGS) == OMPICC_TAG_PRIVATE)
#endif

/* `type` is a number, which ends the name of a typedef. */
#if OMPICC_ANY_GENERIC && OMPICC_NVIDIA
#define OMPICC_ANY_ACCESSORS(type)
#define ompicc_load(type, place) (*(__generic ompicc_type_##type *)(ulong) & (place))
#define ompicc_store(type, place, value) (ompicc_load(type, place) = (value))
#elif OMPICC_ANY_GENERIC || OMPICC_ANY_FLAT
#define OMPICC_ANY_ACCESSORS(type)
#define ompicc_load(type, place) (place)
#define ompicc_store(type, place, value) ((place) = (value))
#else
#define OMPICC_ANY_ACCESSORS(type)                                                                 \
    static ompicc_type_##type ompicc_load_##type(volatile __global void *pointer)                  \
    {                                                                                              \
        if (ompicc_is_private(pointer))                                                            \
            return *(volatile __private ompicc_type_##type *)ompicc_untag(pointer);                \
        if (ompicc_is_team(pointer))                                                               \
            return *(volatile __local ompicc_type_##type *)ompicc_untag(pointer);                  \
        return *(volatile __global ompicc_type_##type *)pointer;                                   \
    }                                                                                              \
    static void ompicc_store_##type(volatile __global void *pointer, ompicc_type_##type value)     \
    {                                                                                              \
        if (ompicc_is_private(pointer))                                                            \
            *(volatile __private ompicc_type_##type *)ompicc_untag(pointer) = value;               \
        else if (ompicc_is_team(pointer))                                                          \
            *(volatile __local ompicc_type_##type *)ompicc_untag(pointer) = value;                 \
        else                                                                                       \
            *(volatile __global ompicc_type_##type *)pointer = value;                              \
    }
#define ompicc_load(type, place) ompicc_load_##type(&(place))
#define ompicc_store(type, place, value) ompicc_store_##type(&(place), value)
#endif
