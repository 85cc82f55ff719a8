/* Assertions that the host compiler lays out records as the front end did. A flag or an attribute
 * that we misjudge then stops the build, where it would have scrambled mapped data. */
#include "base/text.h"
#include "splice/splicer.h"

const char *layout_assertion(const PlanLayout *layout)
{
    const char *message = arena_format(
        "the host and the device would lay out '%s' differently; look for a flag or an attribute "
        "that changes layouts",
        layout->type);
    Text text;
    FILE *out = text_open(&text);
    fprintf(out, "_Static_assert(sizeof(%s) == %ld", layout->lvalue, layout->size);
    FOR_EACH (member, layout->members)
        fprintf(out, " && __builtin_offsetof(__typeof__(%s), %s) == %ld", layout->lvalue,
                member->name, member->offset);
    fprintf(out, ", %s);", splicer_literal(message));
    return text_close(&text);
}
