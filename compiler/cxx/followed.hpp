// The C front end translates a mapped struct's pointer where the region's own text follows it. In
// C++ that happens in member functions, so the region is given a map for each pointer member that
// any function in its reach follows. A std::vector gets one for its elements.
#pragma once

#include "cxx/unit.hpp"

namespace cxx
{

class FollowedPointers
{
  public:
    FollowedPointers(Unit &unit, const Stmt *region);

    // The clauses for an object.
    string maps(const string &object, QualType type);

  private:
    void search(const Stmt *stmt, bool is_followed);

    Unit &unit;
    std::set<const Decl *> functions, fields;
    int depth = 0;
};

} // namespace cxx
