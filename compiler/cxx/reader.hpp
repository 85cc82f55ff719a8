// Runs Clang's parser on the source, with OpenMP off. Each directive is replaced by a marker: plain
// C++ that has its holes, so that Clang resolves them in every instantiation.
#pragma once

#include "cxx/directive.hpp"

namespace clang
{
class Preprocessor;
class Sema;
} // namespace clang

namespace cxx
{

// Finds a directive or a lambda again in the host compiler's text: it is so many from the start of
// its file.
struct Position {
    string file;
    size_t index;
};

struct DeclareTarget {
    SourceLocation begin, end; // Of a range, which has no names.
    string name;
    string clause = "enter", rest; // `rest` has `device_type` and `indirect`.
};

// A `declare reduction`, `declare mapper` or `declare variant`.
struct Declared {
    SourceLocation at;
    string identifier, clauses;
};

struct Reading {
    std::deque<Directive> directives;
    // For each file, each of its pragmas: the directive, or null for a declarative one.
    std::map<string, std::vector<const Directive *>> pragmas;
    std::map<SourceLocation, Position> brackets; // Those that may open a lambda.
    std::map<string, size_t> bracket_counts;
    std::vector<DeclareTarget> targets;
    std::vector<Declared> declared, variants;
    Strings requirements;
};

struct HostCompiler {
    std::map<string, string> macros; // The predefined ones, and those of the command line.
    Strings folders;
};

// Calls `use` unless Clang reports an error. Returns whether there was none, in either.
bool read_source(const HostCompiler &host, const Strings &arguments,
                 const std::function<void(Sema &, Reading &)> &use);
string real_path(StringRef file);
// The same answer for the tokens of both compilers, and true for a lambda in nearly any place.
bool may_open_lambda(StringRef before, bool before_is_name, StringRef after);

// marker.cpp

// What stands for the pragma, which follows `omp`. Notes its directive in the reading.
std::vector<Token> make_marker(Preprocessor &preprocessor, Reading &reading, SourceLocation at,
                               Words pragma);
// C++ that markers need.
extern const char marker_prelude[];

// A marker in Clang's tree.
struct Marker {
    const Directive *directive;
    const CXXRecordDecl *key;
    std::vector<const Expr *> holes;
    std::map<int, const CXXRecordDecl *> combiners; // By hole, for `+` or `*` on a class.
    const Stmt *body;
};

std::optional<Marker> read_marker(const Reading &reading, const Stmt *stmt);
// For the class that stands for a `declare reduction` or a `declare mapper`; else null.
const Declared *read_declared(const Reading &reading, const CXXRecordDecl *record);

} // namespace cxx
