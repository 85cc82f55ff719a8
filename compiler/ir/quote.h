/* IR written as the C that it stands for, with numbered holes:
 *
 *     QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) { $3 }", counter, count, &body);
 *
 * A hole takes an IrExpr * (copied at each use), an IrVariable *, an IrGlobal *, an int, an
 * IrType * (in a cast), an IrFunction * (to call) or an IrBlock * (as statements, not copied).
 *
 * Statements are assignments (compound ones too), calls, `if`, `for`, `while`, `do`, `break`,
 * `continue`, `return`, and `let name = value;`, which declares a variable for the rest of the
 * template. Any other name is a builtin or a function of the device library. One with effects must
 * be a whole statement or the whole right side of one. C's conversions apply. */
#pragma once

#include "ir/build.h"

typedef struct {
    enum { HOLE_EXPR, HOLE_TYPE, HOLE_FUNCTION, HOLE_BLOCK } kind;
    union {
        const IrExpr *expr;
        IrType *type;
        IrFunction *function;
        const IrBlock *block;
    };
} Hole;

#define QUOTE(builder, ...) quote_stmts(builder, QUOTE_SPLIT(__VA_ARGS__, 0))
#define QUOTE_EXPR(...) quote_expr(QUOTE_SPLIT(__VA_ARGS__, 0))

void quote_stmts(const IrBuilder *builder, const char *text, const Hole *holes);
IrExpr *quote_expr(const char *text, const Hole *holes);

Hole hole_of_expr(const IrExpr *expr);
Hole hole_of_variable(IrVariable *variable);
Hole hole_of_global(IrGlobal *global);
Hole hole_of_number(int64_t number);
Hole hole_of_type(IrType *type);
Hole hole_of_function(IrFunction *function);
Hole hole_of_block(const IrBlock *block);

// clang-format off
#define HOLE(x)                                                                                    \
    _Generic((x), IrExpr *: hole_of_expr, const IrExpr *: hole_of_expr,                            \
             IrVariable *: hole_of_variable, IrGlobal *: hole_of_global, IrType *: hole_of_type,   \
             IrFunction *: hole_of_function, IrBlock *: hole_of_block,                             \
             const IrBlock *: hole_of_block, default: hole_of_number)(x)
#define HOLES1(a) {0}
#define HOLES2(a, ...) HOLE(a), HOLES1(__VA_ARGS__)
#define HOLES3(a, ...) HOLE(a), HOLES2(__VA_ARGS__)
#define HOLES4(a, ...) HOLE(a), HOLES3(__VA_ARGS__)
#define HOLES5(a, ...) HOLE(a), HOLES4(__VA_ARGS__)
#define HOLES6(a, ...) HOLE(a), HOLES5(__VA_ARGS__)
#define HOLES7(a, ...) HOLE(a), HOLES6(__VA_ARGS__)
#define HOLES8(a, ...) HOLE(a), HOLES7(__VA_ARGS__)
#define HOLES9(a, ...) HOLE(a), HOLES8(__VA_ARGS__)
#define HOLES10(a, ...) HOLE(a), HOLES9(__VA_ARGS__)
#define HOLES_PICK(a, b, c, d, e, f, g, h, i, j, name, ...) name
#define QUOTE_SPLIT(text, ...)                                                                     \
    text, (const Hole[]){HOLES_PICK(__VA_ARGS__, HOLES10, HOLES9, HOLES8, HOLES7, HOLES6, HOLES5,  \
                                    HOLES4, HOLES3, HOLES2, HOLES1, 0)(__VA_ARGS__)}
// clang-format on
