// The values that Clang has computed, as C's constants and initialisers.
#include "cxx/unit.hpp"

namespace cxx
{

static string integer(Types &types, QualType type, const llvm::APSInt &value)
{
    constexpr unsigned word = 64;
    if (value.getBitWidth() > word)
        return types.cast(type,
                          cat("((unsigned __int128)", value.extractBitsAsZExtValue(word, word),
                              "UL << 64 | ", value.extractBitsAsZExtValue(word, 0), "UL)"));
    string spelt = types.spell(type.getUnqualifiedType());
    static const std::map<string, string> suffixes = {
        {"int", ""}, {"unsigned int", "U"}, {"long", "L"}, {"unsigned long", "UL"}};
    if (value.isNonNegative())
        return suffixes.count(spelt) ? cat(value.getZExtValue(), suffixes.at(spelt))
                                     : types.cast(type, cat(value.getZExtValue(), "UL"));
    if (suffixes.count(spelt) && !value.isMinSignedValue())
        return cat("(", value.getSExtValue(), suffixes.at(spelt), ")");
    return types.cast(type, cat(static_cast<uint64_t>(value.getSExtValue()), "UL"));
}

static string real(llvm::APFloat value)
{
    bool is_inexact = false;
    if (&value.getSemantics() == &llvm::APFloat::IEEEhalf()) {
        value.convert(llvm::APFloat::IEEEsingle(), llvm::APFloat::rmTowardZero, &is_inexact);
        return "((_Float16)" + real(value) + ")";
    }
    const llvm::fltSemantics *format = &value.getSemantics();
    string suffix = format == &llvm::APFloat::IEEEsingle()   ? "f"
                    : format == &llvm::APFloat::IEEEdouble() ? ""
                                                             : "l";
    llvm::APFloat size = llvm::abs(value);
    char digits[sizeof "0x1.0000000000000000000000000000p-16382"];
    size.convertToHexString(digits, 0, false, llvm::APFloat::rmNearestTiesToEven);
    string text = size.isInfinity() ? "__builtin_inf" + suffix + "()"
                  : size.isNaN()    ? "__builtin_nan" + suffix + "(\"\")"
                                    : digits + suffix;
    return value.isNegative() ? "(-" + text + ")" : text;
}

static string address(Unit &unit, QualType type, const APValue &value)
{
    APValue::LValueBase base = value.getLValueBase();
    const auto *decl = base.dyn_cast<const ValueDecl *>();
    const auto *text = dyn_cast_or_null<StringLiteral>(base.dyn_cast<const Expr *>());
    const auto *variable = dyn_cast_or_null<VarDecl>(decl);
    string start;
    if (!base)
        return unit.types.cast(type, cat(value.getLValueOffset().getQuantity()));
    if (isa_and_nonnull<FunctionDecl>(decl))
        start = unit.function(cast<FunctionDecl>(decl));
    else if (variable && variable->isFileVarDecl())
        start = address_of(unit.variable(variable, {}));
    else if (text && text->getCharByteWidth() == 1)
        start = literal(text->getBytes());
    else
        return "";
    int64_t offset = value.getLValueOffset().getQuantity();
    return unit.types.cast(type, offset ? cat("((char *)", start, " + ", offset, ")") : start);
}

namespace
{

// A struct's members are not the class's where a base has been taken apart, so they are looked up.
class RecordWriter
{
  public:
    RecordWriter(Unit &unit, const RecordDecl *record) : unit(unit), parts(unit.types.parts(record))
    {
    }

    bool add(const RecordDecl *record, const APValue &value, uint64_t start)
    {
        const ASTRecordLayout &layout = unit.ast.getASTRecordLayout(record);
        if (value.isUnion())
            return !value.getUnionField() ||
                   add_part(value.getUnionField(), nullptr, value.getUnionValue(), start);
        const auto *derived = cast<CXXRecordDecl>(record);
        bool is_known = !derived->isDynamicClass();
        unsigned index = 0;
        for (const CXXBaseSpecifier &specifier : derived->bases()) {
            const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
            is_known =
                is_known && add_part(nullptr, base, value.getStructBase(index++),
                                     start + unit.ast.toBits(layout.getBaseClassOffset(base)));
        }
        for (const FieldDecl *field : record->fields())
            is_known =
                is_known && add_part(field, nullptr, value.getStructField(field->getFieldIndex()),
                                     start + layout.getFieldOffset(field->getFieldIndex()));
        return is_known;
    }

    Strings members;

  private:
    bool add_part(const FieldDecl *field, const CXXRecordDecl *base, const APValue &value,
                  uint64_t offset)
    {
        if (!value.hasValue())
            return true;
        for (const Part &part : parts)
            if (part.field == field && part.base == base && part.bit_offset == offset) {
                string text = unit.constant(part.type, value);
                members.push_back(cat(".", part.name, " = ", text));
                return !text.empty();
            }
        const RecordDecl *inner = base ? base : field->getType()->getAsRecordDecl();
        return !inner || add(inner, value, offset);
    }

    Unit &unit;
    const std::vector<Part> &parts;
};

string array(Unit &unit, QualType element, const APValue &value)
{
    Strings elements;
    for (unsigned i = 0; i < value.getArrayInitializedElts(); i++)
        elements.push_back(unit.constant(element, value.getArrayInitializedElt(i)));
    if (value.hasArrayFiller()) {
        string filler = unit.constant(element, value.getArrayFiller());
        elements.push_back(filler.empty() ? ""
                                          : cat("[", elements.size(), " ... ",
                                                value.getArraySize() - 1, "] = ", filler));
        if (is_among(filler, "0 0U 0L 0UL 0x0p0 0x0p0f {}"))
            elements.pop_back();
    }
    return llvm::is_contained(elements, "") ? "" : "{" + join(elements, ", ") + "}";
}

} // namespace

string Unit::constant(QualType type, const APValue &value)
{
    if (value.isInt())
        return integer(types, type, value.getInt());
    if (value.isFloat())
        return types.has_long_double ? real(value.getFloat())
                                     : types.cast(type, real(value.getFloat()));
    if (value.isComplexFloat())
        return cat("__builtin_complex(", real(value.getComplexFloatReal()), ", ",
                   real(value.getComplexFloatImag()), ")");
    if (value.isArray())
        return array(*this, ast.getAsArrayType(type)->getElementType(), value);
    if (value.isStruct() || value.isUnion()) {
        RecordWriter writer(*this, type->getAsRecordDecl());
        return writer.add(type->getAsRecordDecl(), value, 0)
                   ? "{" + join(writer.members, ", ") + "}"
                   : "";
    }
    if (value.isMemberPointer() && type->isMemberDataPointerType())
        return value.getMemberPointerDecl()
                   ? cat((ast.getFieldOffset(value.getMemberPointerDecl()) / ast.getCharWidth()) +
                         ast.getMemberPointerPathAdjustment(value).getQuantity())
                   : "(-1)";
    try {
        return value.isLValue() ? address(*this, type, value) : "";
    } catch (const Refusal &) {
        return "";
    }
}

string Unit::folded(const Expr *expr)
{
    Expr::EvalResult result;
    if (!expr->getType()->isScalarType() || !expr->EvaluateAsRValue(result, ast) ||
        result.HasSideEffects || result.HasUndefinedBehavior)
        return "";
    return constant(expr->getType(), result.Val);
}

} // namespace cxx
