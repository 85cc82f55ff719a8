#include "same.h"

typedef int __attribute__((aligned(2))) LooseInt;
typedef int Wide __attribute__((mode(DI)));
typedef struct {
    char c;
} __attribute__((aligned(32))) Aligned;
typedef struct {
    char c;
} AlignedName __attribute__((aligned(8)));
typedef __attribute__((packed)) struct {
    char c;
    int i;
} NotPacked;
enum __attribute__((packed)) tiny { TINY = 200 };
enum plain { PLAIN = -300 };

struct straddles {
    char c;
    int a : 20, b : 20;
    short s : 9;
    long l : 40;
};
struct zero_width {
    char c;
    int : 0;
    char d;
    long : 3;
};
struct __attribute__((packed)) packed {
    char c;
    int i;
    long l : 33;
    short s;
};
struct partly {
    char c;
    int i __attribute__((packed));
    __attribute__((aligned(8))) char d, e;
};
struct loose {
    char c;
    LooseInt i;
    _Alignas(long) char d;
    _Atomic struct {
        char b[4];
    } atomic;
};
struct anonymous {
    char c;
    union {
        struct {
            short x, y;
        };
        double z;
    };
    int tail[];
};
struct empty {
};

#pragma pack(push, outer, 2)
struct two {
    char c;
    long l;
    int a : 20, b : 20;
    char d __attribute__((aligned(8)));
};
#pragma pack(push, 1)
struct one {
    char c;
    struct two inner;
    int : 0;
    char d;
};
#pragma pack(pop, outer)
struct restored {
    char c;
    long l;
};

#pragma pack(4)
static void facts(Facts *noted)
{
    struct local {
        char c;
        double d;
    };
    LAYOUT(LooseInt), LAYOUT(Wide), LAYOUT(Aligned), LAYOUT(AlignedName), LAYOUT(NotPacked);
    LAYOUT(enum tiny), LAYOUT(enum plain), LAYOUT(struct straddles), LAYOUT(struct zero_width);
    LAYOUT(struct packed), LAYOUT(struct partly), LAYOUT(struct loose), LAYOUT(struct anonymous);
    LAYOUT(struct empty), LAYOUT(struct two), LAYOUT(struct one), LAYOUT(struct restored);
    LAYOUT(struct local), LAYOUT(long double), LAYOUT(__builtin_va_list), LAYOUT(Aligned[3]);
    FACT(offsetof(struct zero_width, d)), FACT(offsetof(struct packed, s));
    FACT(offsetof(struct partly, e)), FACT(offsetof(struct loose, atomic));
    FACT(offsetof(struct anonymous, y)), FACT(offsetof(struct anonymous, tail[noted->count]));
    FACT(offsetof(struct one, inner.d)), FACT(offsetof(struct one, d)), FACT((char)200);

    static const struct straddles straddles = {1, -2, 3, -4, 5};
    static const struct two two = {1, 2, -3, 4, 5};
    BYTES(straddles), BYTES(two);
}
#pragma pack()
