/* A description does not follow calls, so short callees are put in their place. */
#include "nest/normalise/normalise.h"

#include "ir/inline.h"

void normalise_inline(Nest *nest)
{
    inline_small_calls(nest->kernel->unit, &nest->share->body);
}
