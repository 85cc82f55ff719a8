/* The companion of a C++ file is C that ompicc-cxx has made of its device constructs and of all
 * that they reach. The C++ file keeps the host's variables and the host versions of regions, so the
 * host compiles only a part of the companion, which marks its lines:
 *
 *     #pragma ompicc host double (*sum) = slots[0];      only the host compiler reads this
 *     #pragma ompicc device
 *     double sum __attribute__((ompicc_reference));      and only we read this
 *     #pragma ompicc both
 */
#include "planner/transcribe/transcriber.h"

#include <string.h>

#define MARK "\n#pragma ompicc "

HostEditList companion_edits(const Unit *unit)
{
    HostEditList edits = {0};
    for (const char *at = unit->text.begin; (at = strstr(at, MARK));) {
        const char *word = at + strlen(MARK);
        bool is_host = strncmp(word, "host ", strlen("host ")) == 0;
        Span hidden = {at + 1, is_host ? word + strlen("host ")
                                       : strstr(word, MARK "both") + strlen(MARK "both")};
        LIST_PUSH(edits, (HostEdit){hidden, .replacement = ""});
        at = hidden.end;
    }
    return edits;
}

bool companion_hides(HostEditList edits, const Decl *function)
{
    FOR_EACH (edit, edits)
        if (span_contains(edit->span, function->definition->body_span))
            return true;
    return false;
}
