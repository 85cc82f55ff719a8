// An OpenACC directive is one whose first leaf is `acc`. The companion gets it as it is, with its
// holes filled, and compiler/openacc translates it there.
#pragma once

#include "cxx/directive.hpp"

namespace cxx
{

inline bool is_openacc(const Directive &directive)
{
    return !directive.leaves.empty() && directive.leaves[0] == "acc";
}

// Those that make their items present.
inline bool is_openacc_map(StringRef clause)
{
    return is_among(clause, "copy copyin copyout create present no_create pcopy pcopyin pcopyout "
                            "pcreate present_or_copy present_or_copyin present_or_copyout "
                            "present_or_create");
}

// Those whose items may be any place.
inline bool is_openacc_motion(StringRef clause)
{
    return is_openacc_map(clause) || is_among(clause, "delete attach detach self host device");
}

inline bool is_openacc_data_clause(StringRef clause)
{
    return is_openacc_motion(clause) || is_among(clause, "deviceptr use_device");
}

} // namespace cxx
