/* Growable arrays in the arena. A zeroed list is empty.
 *
 *     typedef LIST(Expr *) ExprList;
 *     LIST_PUSH(call->arguments, argument);
 *     FOR_EACH (argument, call->arguments)
 *         check(*argument);
 */
#pragma once

#include <stddef.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* `item` is evaluated first, so it may itself push onto `list`. */
#define LIST_PUSH(list, ...)                                                                       \
    do {                                                                                           \
        __typeof__(*(list).items) pushed_ = (__VA_ARGS__);                                         \
        (list).items = list_reserve((list).items, (list).count, &(list).capacity, sizeof pushed_); \
        (list).items[(list).count++] = pushed_;                                                    \
    } while (0)

#define LIST_LAST(list) ((list).items[(list).count - 1])

/* `cursor` points at each item in turn. A list that grows meanwhile needs an index instead. */
#define FOR_EACH(cursor, list)                                                                     \
    for (__typeof__(*(list).items) *cursor = (list).items;                                         \
         cursor && cursor < (list).items + (list).count; cursor++)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns storage for one more item than `count`. */
void *list_reserve(void *items, size_t count, size_t *capacity, size_t item_size);
