// The host's C++: the preprocessed text, with calls of stubs in place of its device constructs.
#pragma once

#include "cxx/host_text.hpp"
#include "cxx/site.hpp"

namespace cxx
{

// It may add to the unit's stubs. `records` are the classes that cross to the device.
string host_file(HostText &text, Unit &unit, const Sites &sites,
                 const std::set<const CXXRecordDecl *> &records);

} // namespace cxx
