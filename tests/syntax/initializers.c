// flags: -w
#include "parts/same.h"

struct point {
    int x, y;
};
struct shape {
    struct point corners[2];
    char name[4];
    union {
        int whole;
        short halves[2];
    };
};

/* Each is checked as a static object and as an automatic one. */
// clang-format off
#define CHECK(declarator, ...)                                                                     \
    {                                                                                              \
        { static declarator = __VA_ARGS__; BYTES(object); }                                        \
        { declarator = __VA_ARGS__; BYTES(object); }                                               \
    }
// clang-format on

static void facts(Facts *noted)
{
    CHECK(int object, {7})
    CHECK(int object[], {[5] = 1, 2, [1] = 3, 4})
    CHECK(int object[][2], {1, 2, 3})
    CHECK(int object[2][3], {{1}, 2, 3})
    CHECK(int object[3][2], {[0 ... 1][0 ... 1] = 5, 6})
    CHECK(int object[2][2], {{1, 2}, {3, 4}, [0] = {5}})
    CHECK(int object[2], {1, 2, 3})
    CHECK(char object[], "abc")
    CHECK(char object[], {"abc"})
    CHECK(char object[3], "abc")
    CHECK(char object[][4], {"abc", "de", [0] = "f"})
    CHECK(struct point object, {y : 1, x : 2})
    CHECK(struct point object[], {[2].y = 1, 2, 3})
    CHECK(struct shape object, {1, 2, 3, 4, "ab", 5})
    CHECK(struct shape object, {.corners[0].y = 1, 2, 3, 'a', 'b'})
    CHECK(struct shape object, {.whole = -1, .halves[1] = 2})
    CHECK(struct shape object, {.halves[0] = 1, .halves[1] = 2, .name = {}})
    CHECK(struct shape object[], {{.name = "a"}, [0].corners[1] = {1}, [1].corners = {2, 3, 4}})
    CHECK(
        struct {
            int a : 32;
            int : 0;
            int b : 32;
        } object,
        {0, 2})

    struct point origin = {8, 9};
    struct shape from_parts = {origin, 1, 2, "a"};
    int length = sizeof(int[]){1, 2, 3};
    BYTES(from_parts), FACT(length);
}
