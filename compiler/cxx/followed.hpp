// The C front end translates a mapped struct's pointer where the region's own text follows it. In
// C++ that happens in member functions, so the region is given a map for each pointer member that
// any function in its reach follows. A std::vector gets one for its elements.
#pragma once

#include "cxx/unit.hpp"

namespace cxx
{

bool is_vector_storage(const std::vector<Part> &parts);

class FollowedPointers
{
  public:
    FollowedPointers(Unit &unit, const Stmt *region);

    // The clauses for an object.
    string maps(const string &object, QualType type)
    {
        return maps(Path{object, {}, 0}, type);
    }

  private:
    struct Path {
        string text;
        Strings iterators; // Over the vectors that it leads through.
        int depth;
    };

    static string clause(const Path &path, QualType type, const string &item);
    string maps(const Path &path, QualType type);
    string vector_maps(const Path &path, QualType type, const std::vector<Part> &parts);
    void search(const Stmt *stmt, bool is_followed);

    Unit &unit;
    std::set<const Decl *> functions, fields;
    int depth = 0;
};

} // namespace cxx
