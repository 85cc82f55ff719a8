#include "cxx/types.hpp"

namespace cxx
{

bool is_c_keyword(StringRef name)
{
    return is_among(name, "restrict typeof typeof_unqual asm");
}

bool is_by_value(QualType type)
{
    const RecordDecl *record = type->getAsRecordDecl();
    return !record || !record->getDefinition() || record->getDefinition()->canPassInRegisters();
}

bool is_empty(QualType type)
{
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record && record->hasDefinition() && record->isEmpty();
}

static const RecordDecl *one_of(const RecordDecl *record)
{
    return record->getDefinition() ? record->getDefinition()
                                   : clang::cast<RecordDecl>(record->getCanonicalDecl());
}

string Types::name_of(const RecordDecl *record)
{
    record = one_of(record);
    if (structs.count(record))
        return structs[record].name;
    const NamedDecl *source = record->getTypedefNameForAnonDecl();
    string stem = identifier(label(source ? source : record)), tag = stem;
    for (int number = 2; is_c_keyword(tag) || !tags.insert(tag).second; number++)
        tag = cat(stem, "_", number);
    named.push_back(record);
    string name = (record->isUnion() ? "union " : "struct ") + tag;
    declarations += name + ";\n";
    return structs[record].name = name;
}

string Types::opaque(QualType type)
{
    int64_t size = ast.getTypeSizeInChars(type).getQuantity(),
            alignment = ast.getTypeAlignInChars(type).getQuantity();
    string tag = cat("ompicc_bytes_", size, "_", alignment);
    if (tags.insert(tag).second)
        declarations += cat("struct __attribute__((aligned(", alignment, "))) ", tag,
                            " { char bytes[", size, "]; };\n");
    return "struct " + tag;
}

string Types::scalar(QualType type)
{
    if (const auto *enumeration = type->getAs<EnumType>())
        return scalar(enumeration->getDecl()->getIntegerType().getCanonicalType());
    if (const auto *complex = type->getAs<ComplexType>())
        return "_Complex " + scalar(complex->getElementType());
    if (type->isBooleanType())
        return "_Bool";
    if (type->isNullPtrType())
        return "void *";
    if (type->isMemberDataPointerType())
        return "long";
    if (!has_long_double && type->isSpecificBuiltinType(BuiltinType::LongDouble))
        return "double";
    if (type->isFloat128Type())
        return "_Float128";
    if (type->isAnyCharacterType() && !type->isCharType())
        return scalar(
            ast.getIntTypeForBitwidth(ast.getTypeSize(type), type->isSignedIntegerType()));
    if (type->isBuiltinType() && !type->isHalfType() && !type->isBFloat16Type())
        return type.getUnqualifiedType().getAsString();
    return opaque(type);
}

string Types::declare(QualType type, const string &name, bool is_constant)
{
    type = type.getCanonicalType();
    string declarator = StringRef(name).starts_with("*") ? "(" + name + ")" : name;
    if (const auto *function = type->getAs<FunctionProtoType>())
        return declare_function(function, {}, declarator);
    if (const ArrayType *array = ast.getAsArrayType(type)) {
        string length;
        if (const auto *fixed = dyn_cast<ConstantArrayType>(array))
            length = cat(fixed->getSize().getZExtValue());
        else if (const auto *variable = dyn_cast<VariableArrayType>(array))
            length = lengths[variable->getSizeExpr()];
        return declare(array->getElementType(), cat(declarator, "[", length, "]"), is_constant);
    }
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    bool is_mutable = record && record->hasDefinition() && record->hasMutableFields();
    string qualifiers = cat(is_constant && type.isConstQualified() && !is_mutable ? "const " : "",
                            type.isVolatileQualified() ? "volatile " : "");
    if (type->isPointerType() || type->isReferenceType()) {
        // Parts of a const object can be changed through members that point elsewhere, or casts.
        return declare(type->getPointeeType(),
                       cat("*", qualifiers, type.isRestrictQualified() ? "__restrict " : "", name),
                       true);
    }
    if (!record)
        return cat(scalar(type), " ", qualifiers, name);
    if (!StringRef(name).contains('*') || StringRef(name).contains('['))
        define(record);
    return cat(name_of(record), " ", qualifiers, name);
}

string Types::spell(QualType type)
{
    return StringRef(declare(type, "")).rtrim().str();
}

string Types::cast(QualType type, const string &value)
{
    return cat("((", spell(type), ")", value, ")");
}

string Types::pointer_to(QualType type)
{
    return declare(type, "*");
}

string Types::declare_function(const FunctionProtoType *type, QualType object, const string &name,
                               const Strings &names)
{
    Strings parameters;
    auto add = [&](QualType parameter, bool by_address) {
        string own = names.empty() ? "" : names[parameters.size()];
        parameters.push_back(declare(parameter, by_address ? "*" + own : own));
    };
    QualType result = type->getReturnType();
    if (!is_by_value(result))
        add(std::exchange(result, ast.VoidTy), true);
    if (!object.isNull())
        add(object, true);
    for (QualType parameter : type->param_types())
        add(parameter, !is_by_value(parameter));
    if (type->isVariadic() && !parameters.empty())
        parameters.emplace_back("...");
    return declare(result,
                   cat(name, "(", parameters.empty() ? "void" : join(parameters, ", "), ")"));
}

// Layout ------------------------------------------------------------------------------------------

static string field_name(const FieldDecl *field)
{
    const auto *closure = dyn_cast<CXXRecordDecl>(field->getParent());
    if (!closure || !closure->isLambda())
        return field->getIdentifier() ? field->getName().str() : "member";
    const LambdaCapture *capture = closure->captures_begin() + field->getFieldIndex();
    return capture->capturesVariable() ? capture->getCapturedVar()->getName().str() : "this";
}

// Those that have bytes of their own, in the order of their addresses.
std::vector<Part> Types::subobjects(const RecordDecl *record, uint64_t start)
{
    const ASTRecordLayout &layout = ast.getASTRecordLayout(record);
    std::vector<Part> all;
    if (const auto *derived = dyn_cast<CXXRecordDecl>(record)) {
        overlays |= derived->getNumVBases() > 0;
        if (layout.hasOwnVFPtr())
            all.push_back({"virtuals", ast.VoidPtrTy, start, nullptr, nullptr});
        for (const CXXBaseSpecifier &specifier : derived->bases()) {
            const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
            if (!specifier.isVirtual() && !base->isEmpty())
                all.push_back({base->getIdentifier() ? base->getName().str() : "base",
                               specifier.getType(),
                               start + ast.toBits(layout.getBaseClassOffset(base)), nullptr, base});
        }
    }
    for (const FieldDecl *field : record->fields())
        if (!field->isZeroSize(ast) && !(field->isBitField() && !field->getIdentifier()))
            all.push_back({field_name(field), field->getType(),
                           start + layout.getFieldOffset(field->getFieldIndex()), field, nullptr});
    llvm::stable_sort(all,
                      [](const Part &a, const Part &b) { return a.bit_offset < b.bit_offset; });
    return all;
}

// C++ may put a member into the padding at the end of a base, which is then taken apart.
void Types::add_parts(Struct &result, const RecordDecl *record, uint64_t start, uint64_t end)
{
    std::vector<Part> all = subobjects(record, start);
    for (size_t i = 0; i < all.size(); i++) {
        Part part = all[i];
        uint64_t limit = i + 1 < all.size() && !record->isUnion() ? all[i + 1].bit_offset : end;
        if (part.type->isRecordType() && part.bit_offset + ast.getTypeSize(part.type) > limit) {
            add_parts(result, part.type->getAsRecordDecl(), part.bit_offset, limit);
            overlays = true;
            continue;
        }
        auto is_namesake = [&](const Part &other) { return other.name == part.name; };
        for (int number = 2; is_c_keyword(part.name) || llvm::any_of(result.parts, is_namesake);
             number++)
            part.name = cat(all[i].name, "_", number);
        result.parts.push_back(part);
    }
}

static unsigned width_of(const ASTContext &ast, const FieldDecl *field)
{
    return field->getBitWidth()->EvaluateKnownConstInt(ast).getZExtValue();
}

string Types::members(const RecordDecl *record, bool is_packed)
{
    string text;
    uint64_t filled = 0, byte = ast.getCharWidth();
    auto fill_to = [&](uint64_t offset) {
        if (filled % byte && offset > filled) {
            uint64_t bits = std::min(offset - filled, byte - filled % byte);
            text += cat("    unsigned char : ", bits, ";\n");
            filled += bits;
        }
        if (offset >= filled + byte)
            text +=
                cat("    char ompicc_gap_", filled / byte, "[", (offset - filled) / byte, "];\n");
        if (offset % byte && offset / byte * byte >= filled)
            text += cat("    unsigned char : ", offset % byte, ";\n");
    };
    for (const Part &part : structs[record].parts) {
        QualType type = part.type->isReferenceType()
                            ? ast.getPointerType(part.type->getPointeeType())
                            : part.type;
        bool is_bit_field = part.field && part.field->isBitField();
        uint64_t alignment = is_packed ? byte : ast.getTypeAlign(type.getCanonicalType());
        if (!record->isUnion() &&
            (is_bit_field || llvm::alignTo(filled, alignment) < part.bit_offset))
            fill_to(part.bit_offset);
        text += cat("    ", declare(type, part.name),
                    is_bit_field ? cat(" : ", width_of(ast, part.field)) : "", ";\n");
        filled = std::max(filled, part.bit_offset + (is_bit_field ? width_of(ast, part.field)
                                                                  : ast.getTypeSize(type)));
    }
    const ASTRecordLayout &layout = ast.getASTRecordLayout(record);
    if (llvm::alignTo(filled, ast.toBits(layout.getAlignment())) <
        ast.getTypeSize(ast.getRecordType(record))) {
        filled = record->isUnion() ? 0 : filled;
        fill_to(ast.toBits(layout.getSize()));
    }
    return text;
}

void Types::define(const RecordDecl *record)
{
    record = one_of(record);
    string name = name_of(record);
    if (!record->isCompleteDefinition() || std::exchange(structs[record].is_defined, true))
        return;
    const ASTRecordLayout &layout = ast.getASTRecordLayout(record);
    add_parts(structs[record], record, 0, ast.toBits(layout.getSize()));
    bool is_packed = record->hasAttr<PackedAttr>() || record->hasAttr<MaxFieldAlignmentAttr>();
    for (const Part &part : structs[record].parts)
        is_packed |= part.field && part.field->hasAttr<PackedAttr>();
    string text = members(record, is_packed);
    definitions +=
        cat(name, " {\n", text, "} __attribute__((", is_packed ? "packed, " : "", "aligned(",
            layout.getAlignment().getQuantity(), ")));\n_Static_assert(sizeof(", name,
            ") == ", layout.getSize().getQuantity(), ", ",
            literal("internal fault: the layout of " + label(record)), ");\n");
}

const std::vector<Part> &Types::parts(const RecordDecl *record)
{
    define(record);
    return structs[one_of(record)].parts;
}

bool Types::is_used(const RecordDecl *record) const
{
    return structs.count(one_of(record));
}

string Types::at_offset(const string &object, const string &bytes, QualType type)
{
    string address = address_of(object);
    if (bytes != "0")
        address = cat("((char *)", address, " + ", bytes, ")");
    return dereference(cat("((", pointer_to(type), ")", address, ")"));
}

static string member_of(const string &object, const string &name)
{
    bool is_indirect =
        StringRef(object).starts_with("(*") && address_of(object).size() < object.size();
    return is_indirect ? address_of(object) + "->" + name : object + "." + name;
}

string Types::field(const string &object, const FieldDecl *field)
{
    for (const Part &part : parts(field->getParent()))
        if (part.field == field)
            return member_of(object, part.name);
    return at_offset(object, cat(ast.getFieldOffset(field) / ast.getCharWidth()), field->getType());
}

string Types::base(const string &object, const CXXRecordDecl *derived, const CXXRecordDecl *base)
{
    CharUnits offset = ast.getASTRecordLayout(derived).getBaseClassOffset(base);
    for (const Part &part : parts(derived))
        if (part.base == base && part.bit_offset == static_cast<uint64_t>(ast.toBits(offset)))
            return member_of(object, part.name);
    return at_offset(object, cat(offset.getQuantity()), ast.getRecordType(base));
}

string Types::text()
{
    for (; !named.empty(); named.pop_front())
        define(named.front());
    // One such type frees the whole file of C's rule on aliasing.
    return cat("typedef void (*ompicc_method)(void);\n",
               overlays ? "typedef char __attribute__((may_alias)) ompicc_overlay;\n" : "",
               declarations, definitions);
}

} // namespace cxx
