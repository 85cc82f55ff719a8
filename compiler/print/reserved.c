/* The names that a dialect keeps for itself. The user's are printed as they are unless they are
 * among these, or could be a macro of the vendor's. */
#include "print/printer.h"

#include "ir/builtin.h"

#include <ctype.h>
#include <string.h>

/* Each word has a space on both sides. */
static const char words_of_c[] =
    " asm auto break case char const continue default do double else enum extern float for goto "
    "if inline int long register restrict return short signed sizeof static struct switch typedef "
    "typeof union unsigned void volatile while alignas alignof bool constexpr false nullptr "
    "static_assert thread_local true typeof_unqual i386 linux unix ";

static const char words_of_gpus[] =
    /* OpenCL C */
    " barrier clz popcount sincos sincosf upsample "
    "complex constant generic global half imaginary kernel kernel_exec local main pipe private "
    "quad read_only read_write uchar uint ulong uniform ushort vec_step write_only "
    /* C++ */
    "and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast "
    "consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new "
    "noexcept not not_eq operator or or_eq protected public reinterpret_cast requires static_cast "
    "std template this throw try typeid typename using virtual xor xor_eq "
    /* CUDA */
    "blockDim blockIdx dim3 gridDim threadIdx warpSize va_list ";

static const char *const gpu_prefixes[] = {"cl_", "cuda", "CU", "CL", "atomic", "memory_"};

static const char vector_elements[] = " bool char uchar short ushort int uint long ulong longlong "
                                      "ulonglong half float double quad ";

static bool is_among(const char *words, const char *name, size_t length)
{
    return strstr(words, arena_format(" %.*s ", (int)length, name));
}

static bool is_reserved_on_gpus(const char *name)
{
    size_t length = strlen(name), letters = strcspn(name, "0123456789");
    for (size_t i = 0; i < COUNT_OF(gpu_prefixes); i++)
        if (starts_with(name, gpu_prefixes[i]))
            return true;
    bool looks_like_macro = length > 2 && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    bool looks_like_type = length > 4 && strcmp(name + length - 2, "_t") == 0;
    IrBuiltin builtin = IR_BUILTIN_COUNT;
    return looks_like_macro || looks_like_type || is_among(words_of_gpus, name, length) ||
           is_among(vector_elements, name, letters) || ir_builtin_find(name, &builtin);
}

static bool is_reserved(enum ompicc_dialect dialect, const char *name)
{
    if (is_among(words_of_c, name, strlen(name)) || layer_provides(dialect, name))
        return true;
    return dialect != OMPICC_CPU && (is_reserved_on_gpus(name) || layer_calls(dialect, name));
}

static const char *plain_identifier(const char *wish)
{
    Text text;
    FILE *out = text_open(&text);
    if (!isalpha((unsigned char)*wish))
        fputc('u', out);
    for (const unsigned char *next = (const unsigned char *)wish; *next; next++) {
        if (*next > 0x7f)
            fprintf(out, "%02x", *next);
        else
            fputc(isalnum(*next) ? *next : '_', out);
    }
    return intern(text_close(&text));
}

const char *reserved_avoid(enum ompicc_dialect dialect, const char *wish)
{
    static Table answers[OMPICC_DIALECT_COUNT];
    wish = intern(wish && *wish ? wish : "unnamed");
    const char *name = table_get(&answers[dialect], wish);
    if (name)
        return name;
    name = plain_identifier(wish);
    if (is_reserved(dialect, name))
        name = intern(arena_format("%s_", name));
    table_put(&answers[dialect], wish, name);
    return name;
}
