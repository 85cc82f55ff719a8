/* A description as text, for `--devopt --dump=describe`. */
#include "nest/describe/describe.h"

#include "base/arena.h"
#include "ir/text.h"

#include <inttypes.h>

static void drop_widening(IrExpr **slot, void *unused)
{
    (void)unused;
    if ((*slot)->kind == IR_CAST && (*slot)->type == IR_LONG)
        *slot = (*slot)->operands.items[0];
}

const char *number_text(const IrExpr *number)
{
    IrExpr *copy = ir_copy_expr(number);
    ir_walk_expr(&copy, drop_widening, NULL);
    return ir_expr_text(copy);
}

static int indent_of(const Loop *loop)
{
    return loop ? 4 + indent_of(loop->outer) : 0;
}

static void print_loop(FILE *out, const Loop *loop, Table *printed)
{
    if (!loop || table_get(printed, loop))
        return;
    print_loop(out, loop->outer, printed);
    table_put(printed, loop, loop);
    if (loop->counter)
        fprintf(out, "%*sloop %s < %s\n", indent_of(loop), "", loop->counter->name,
                number_text(polynomial_expr(loop_unclamped_count(loop), IR_LONG)));
    else
        fprintf(out, "%*sloop, not counted\n", indent_of(loop), "");
}

static void print_access(FILE *out, const Access *access)
{
    fprintf(out, "%*s", 4 + indent_of(access->loop), "");
    if (!access->address.base) {
        fputs("anything\n", out);
        return;
    }
    fprintf(out, "%s %" PRIu64 " at %s + %s%s", access->writes ? "store" : "load", access->size,
            ir_expr_text(access->address.base),
            number_text(polynomial_expr(access->address.sum, IR_LONG)),
            access->is_conditional ? ", perhaps" : "");
    if (!condition_holds(access->address.assumes))
        fprintf(out, ", if %s", number_text(access->address.assumes));
    fputc('\n', out);
}

void description_print(FILE *out, const Description *description)
{
    Table printed = {0};
    FOR_EACH (access, description->accesses) {
        print_loop(out, (*access)->loop, &printed);
        print_access(out, *access);
    }
}
