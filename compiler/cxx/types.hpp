// C++ types as C. A reference is a pointer, and a class is a struct with the same layout. What the
// device cannot compute with is a struct of bytes.
#pragma once

#include "cxx/text.hpp"

namespace cxx
{

// A member of a struct.
struct Part {
    string name;
    QualType type;
    uint64_t bit_offset;
    const FieldDecl *field;    // Null for a base, or for the pointer to the virtual functions.
    const CXXRecordDecl *base; // Or null.
};

// Whether an object is passed and returned as a C struct. Others go by their addresses.
bool is_by_value(QualType type);
bool is_empty(QualType type);

class Types
{
  public:
    explicit Types(ASTContext &ast) : ast(ast)
    {
    }

    // Without `is_constant`, the object itself is not const, so that it can be constructed.
    string declare(QualType type, const string &name, bool is_constant = false);
    string spell(QualType type);
    string cast(QualType type, const string &value);
    string pointer_to(QualType type);
    // The declarator of a function. `names` has one for each parameter of the C function, or none.
    string declare_function(const FunctionProtoType *type, QualType object, const string &name,
                            const Strings &names = {});

    const std::vector<Part> &parts(const RecordDecl *record);
    string field(const string &object, const FieldDecl *field);
    string base(const string &object, const CXXRecordDecl *derived, const CXXRecordDecl *base);
    string at_offset(const string &object, const string &bytes, QualType type);
    bool is_used(const RecordDecl *record) const;

    string text();

    bool has_long_double = true;            // Otherwise that is spelt `double`.
    std::map<const Expr *, string> lengths; // Of variable-length arrays.

  private:
    struct Struct {
        string name;
        std::vector<Part> parts;
        bool is_defined = false;
    };

    string name_of(const RecordDecl *record);
    string opaque(QualType type);
    string scalar(QualType type);
    std::vector<Part> subobjects(const RecordDecl *record, uint64_t start);
    void add_parts(Struct &result, const RecordDecl *record, uint64_t start, uint64_t end);
    string members(const RecordDecl *record, bool is_packed);
    void define(const RecordDecl *record);

    ASTContext &ast;
    std::map<const RecordDecl *, Struct> structs;
    std::deque<const RecordDecl *> named;
    std::set<string> tags;
    string declarations, definitions;
    bool overlays = false;
};

bool is_c_keyword(StringRef name);

} // namespace cxx
