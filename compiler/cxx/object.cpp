// The lives of objects: temporaries, initialisation, copies and destruction. A step is a C
// expression whose value is not used, or "" if there is nothing to do.
#include "cxx/body.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cxx
{

// Temporaries -------------------------------------------------------------------------------------

string Body::full(QualType type, const std::function<string()> &translate)
{
    FullExpression whole;
    llvm::SaveAndRestore inner(current, &whole);
    string text = translate();
    if (whole.declarations.empty() && whole.destructions.empty())
        return text;
    if (whole.destructions.empty())
        return cat("({ ", whole.declarations, text.empty() ? "(void)0" : text, "; })");
    string result = type.isNull() || type->isVoidType() ? "" : temporary(type, "value");
    std::reverse(whole.destructions.begin(), whole.destructions.end());
    return cat("({ ", whole.declarations, result, result.empty() ? "" : " = ", text, "; ",
               join(whole.destructions, "; "), "; ", result.empty() ? "(void)0" : result, "; })");
}

string Body::full_value(const Expr *expr)
{
    return full(expr->getType(), [&] { return value(expr); });
}

string Body::temporary(QualType type, StringRef stem)
{
    string name = local_name(stem);
    current->declarations += types.declare(type, name) + "; ";
    return name;
}

string Body::saved(QualType type, const string &value, Strings &steps)
{
    string name = temporary(type, "value");
    steps.push_back(cat("(", name, " = ", value, ")"));
    return name;
}

string Body::materialise(const Expr *expr, Strings &steps, const ValueDecl *extender)
{
    QualType type = expr->getType();
    bool is_extended = isa_and_nonnull<VarDecl>(extender);
    if (is_extended && current->conditions && type.isDestructedType())
        throw Refusal{expr->getExprLoc(), "on the device, a reference cannot keep a temporary "
                                          "alive that is only made under a condition"};
    string name = is_extended ? local_name("temporary") : temporary(type, "temporary");
    steps.push_back(initialise(name, type, expr));
    if (is_extended) {
        extended += cat(types.declare(type, name), cleanup(type), ";\n");
    } else if (type.isDestructedType() && current->conditions) {
        string is_alive = local_name("is_alive");
        current->declarations += cat("int ", is_alive, " = 0; ");
        steps.push_back(cat("(", is_alive, " = 1)"));
        current->destructions.push_back(cat("if (", is_alive, ") ", destroy(name, type)));
    } else if (type.isDestructedType()) {
        current->destructions.push_back(destroy(name, type));
    }
    return name;
}

// Bytes -------------------------------------------------------------------------------------------

// The padding at the end of a base may hold members of the class that is derived from it.
static string size_of_data(const ASTContext &ast, QualType type)
{
    CharUnits data = ast.getTypeInfoDataSizeInChars(type).Width;
    return data == ast.getTypeSizeInChars(type) ? "" : cat(data.getQuantity());
}

string Body::copy(const string &target, const string &source, QualType type, Overlap overlap)
{
    if (is_empty(type))
        return cat("((void)", address_of(source), ", (void)", address_of(target), ")");
    string size = type->isArrayType()      ? cat(ast.getTypeSizeInChars(type).getQuantity())
                  : overlap == MAY_OVERLAP ? size_of_data(ast, type)
                                           : "";
    if (size.empty())
        return cat("(", target, " = ", source, ")");
    return cat("__builtin_memmove(", address_of(target), ", ", address_of(source), ", ", size, ")");
}

string Body::zero(const string &target, QualType type, Overlap overlap)
{
    if (type->isScalarType())
        return cat("(", target, type->isMemberDataPointerType() ? " = -1)" : " = 0)");
    if (is_empty(type))
        return "";
    string size = type->isArrayType()      ? "sizeof " + target
                  : overlap == MAY_OVERLAP ? size_of_data(ast, type)
                                           : "";
    if (size.empty())
        return cat("(", target, " = (", types.spell(type), "){})");
    return cat("__builtin_memset(", address_of(target), ", 0, ", size, ")");
}

// `each` is given an element and its index.
string Body::for_elements(const string &first, const string &from, const string &count,
                          const std::function<string(const string &, const string &)> &each)
{
    string index = local_name("element");
    string step = full({}, [&] { return each(cat(first, "[", index, "]"), index); });
    return step.empty() ? ""
                        : cat("({ for (long ", index, " = ", from, "; ", index, " < ", count, "; ",
                              index, "++) ", step, "; })");
}

static string length_of(Types &types, const ArrayType *array)
{
    if (const auto *variable = dyn_cast<VariableArrayType>(array))
        return types.lengths[variable->getSizeExpr()];
    return cat(cast<ConstantArrayType>(array)->getSize().getZExtValue());
}

// Initialisation ----------------------------------------------------------------------------------

string Body::initialise_array(const string &target, QualType type, llvm::ArrayRef<Expr *> elements,
                              const Expr *filler, bool is_zeroed)
{
    const ArrayType *array = ast.getAsArrayType(type);
    Strings steps;
    for (const Expr *element : elements)
        steps.push_back(initialise(cat(target, "[", steps.size(), "]"), array->getElementType(),
                                   element, COMPLETE, is_zeroed));
    if (filler)
        steps.push_back(for_elements(target, cat(elements.size()), length_of(types, array),
                                     [&](const string &element, const string &) {
                                         return initialise(element, array->getElementType(), filler,
                                                           COMPLETE, is_zeroed);
                                     }));
    return sequence(steps);
}

string Body::initialise_record(const string &target, const CXXRecordDecl *record,
                               llvm::ArrayRef<Expr *> members, const FieldDecl *of_union,
                               bool is_zeroed)
{
    Strings steps;
    for (const CXXBaseSpecifier &base : record->bases())
        steps.push_back(initialise(types.base(target, record, base.getType()->getAsCXXRecordDecl()),
                                   base.getType(), std::exchange(members, members.drop_front())[0],
                                   MAY_OVERLAP, is_zeroed));
    for (const FieldDecl *field : record->fields()) {
        if (members.empty() || (field->isBitField() && !field->getIdentifier()) ||
            (record->isUnion() && field != of_union))
            continue;
        const Expr *member = std::exchange(members, members.drop_front())[0];
        if (!member)
            throw Refusal{record->getLocation(),
                          "on the device, a lambda cannot capture an array of variable length"};
        // In a member's default initializer, `this` is the object that is being made.
        llvm::SaveAndRestore object(self,
                                    isa<CXXDefaultInitExpr>(member) ? address_of(target) : self);
        steps.push_back(initialise(types.field(target, field), field->getType(), member,
                                   field->hasAttr<NoUniqueAddressAttr>() ? MAY_OVERLAP : COMPLETE,
                                   is_zeroed));
    }
    return sequence(steps);
}

string Body::initialise_list(const string &target, QualType type, const Expr *expr, bool is_zeroed)
{
    const auto *braces = dyn_cast<InitListExpr>(expr);
    const auto *parentheses = dyn_cast<CXXParenListInitExpr>(expr);
    llvm::ArrayRef<Expr *> items = braces ? braces->inits() : parentheses->getInitExprs();
    if (braces && braces->isStringLiteralInit())
        return initialise(target, type, items[0], COMPLETE, is_zeroed);
    if (type->isArrayType())
        return initialise_array(target, type, items,
                                braces ? braces->getArrayFiller() : parentheses->getArrayFiller(),
                                is_zeroed);
    string first = type->isUnionType() && !is_zeroed ? zero(target, type) : "";
    return sequence({first, initialise_record(target, type->getAsCXXRecordDecl(), items,
                                              braces ? braces->getInitializedFieldInUnion()
                                                     : parentheses->getInitializedFieldInUnion(),
                                              is_zeroed)});
}

string Body::constructed(const string &target, QualType type, const CXXConstructExpr *expr,
                         Overlap overlap)
{
    if (const ArrayType *array = ast.getAsArrayType(type))
        return for_elements(
            target, "0", length_of(types, array), [&](const string &element, const string &) {
                return constructed(element, array->getElementType(), expr, COMPLETE);
            });
    const CXXConstructorDecl *constructor = expr->getConstructor();
    Subobject subobject = std::exchange(next_base, {});
    const auto *made = expr->isElidable() && ast.getLangOpts().ElideConstructors
                           ? dyn_cast<MaterializeTemporaryExpr>(unwrapped(expr->getArg(0)))
                           : nullptr;
    if (made)
        return initialise(target, type, made->getSubExpr(), overlap);
    string first = expr->requiresZeroInitialization() ? zero(target, type, overlap) : "";
    if (constructor->isTrivial() && !expr->getNumArgs())
        return first;
    if (constructor->isTrivial())
        return copy(target, place(expr->getArg(0)), type, overlap);
    Strings passed = arguments({expr->getArgs(), expr->getNumArgs()});
    passed.insert(passed.begin(), address_of(target));
    return sequence(
        {first, cat(unit.function(constructor, subobject), "(", join(passed, ", "), ")")});
}

string Body::initialise(const string &target, QualType type, const Expr *expr, Overlap overlap,
                        bool is_zeroed)
{
    const Expr *given = std::exchange(expr, unwrapped(expr));
    if (type->isReferenceType())
        return cat("(", target, " = ", address_of(place(expr)), ")");
    if (isa<ImplicitValueInitExpr>(expr))
        return is_zeroed && !type->isMemberDataPointerType() ? "" : zero(target, type, overlap);
    if (!type->isRecordType() && !type->isArrayType())
        return cat("(", target, " = ", value(given), ")");
    if (isa<InitListExpr, CXXParenListInitExpr>(expr))
        return initialise_list(target, type, expr, is_zeroed);
    if (const auto *construction = dyn_cast<CXXConstructExpr>(expr))
        return constructed(target, type, construction, overlap);
    if (const auto *lambda = dyn_cast<LambdaExpr>(expr))
        return initialise_record(target, lambda->getLambdaClass(),
                                 {lambda->capture_init_begin(), lambda->capture_init_end()},
                                 nullptr, false);
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
        return conditional(choice, [&](const Expr *arm) {
            return sequence({initialise(target, type, arm, overlap), "((void)0)"});
        });
    if (const auto *comma = dyn_cast<BinaryOperator>(expr); comma && comma->isCommaOp())
        return sequence(
            {discarded(comma->getLHS()), initialise(target, type, comma->getRHS(), overlap)});
    if (const auto *compound = dyn_cast<CompoundLiteralExpr>(expr))
        return initialise(target, type, compound->getInitializer(), overlap);
    if (const auto *callee = dyn_cast<CallExpr>(expr); callee && !is_by_value(type))
        return call(callee, target);
    if (const auto *text = dyn_cast<StringLiteral>(expr))
        return sequence(
            {zero(target, type), cat("__builtin_memcpy(", target, ", ", literal(text->getBytes()),
                                     ", ", text->getByteLength(), ")")});
    if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(expr)) {
        const ArrayType *array = ast.getAsArrayType(type);
        return sequence({bind_opaque(loop->getCommonExpr()),
                         for_elements(target, "0", length_of(types, array),
                                      [&](const string &element, const string &index) {
                                          llvm::SaveAndRestore outer(array_index, index);
                                          return initialise(element, array->getElementType(),
                                                            loop->getSubExpr());
                                      })});
    }
    if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(expr)) {
        auto field = type->getAsRecordDecl()->field_begin();
        const Expr *elements = list->getSubExpr();
        return cat("(", types.field(target, *field), " = ", place(elements), ", ",
                   types.field(target, *std::next(field)), " = ",
                   length_of(types, ast.getAsArrayType(elements->getType())), ")");
    }
    if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(expr)) {
        Strings passed = {address_of(target)};
        for (const ParmVarDecl *own : function->parameters())
            passed.push_back(own->getType()->isReferenceType() || !is_by_value(own->getType())
                                 ? address_of(places[own])
                                 : places[own]);
        return cat(unit.function(inherited->getConstructor(), std::exchange(next_base, {})), "(",
                   join(passed, ", "), ")");
    }
    if (!is_by_value(type) || type->isArrayType())
        refuse(expr);
    if (overlap == COMPLETE)
        return cat("(", target, " = ", value(expr), ")");
    Strings steps;
    steps.push_back(copy(target, saved(type, value(expr), steps), type, overlap));
    return sequence(steps);
}

// Destruction -------------------------------------------------------------------------------------

string Body::destroy(const string &object, QualType type)
{
    if (!type.isDestructedType())
        return "";
    const ArrayType *array = ast.getAsArrayType(type);
    if (!array)
        return cat(unit.function(type->getAsCXXRecordDecl()->getDestructor()), "(",
                   address_of(object), ")");
    string count = length_of(types, array);
    return for_elements(object, "0", count, [&](const string &, const string &index) {
        return destroy(cat(object, "[", count, " - 1 - ", index, "]"), array->getElementType());
    });
}

// The attribute that destroys a local.
string Body::cleanup(QualType type)
{
    if (!type.isDestructedType())
        return "";
    if (type->isVariablyModifiedType())
        throw Refusal{
            {}, "on the device, an array of variable length cannot hold objects with destructors"};
    type = type.getCanonicalType();
    string name = !type->isArrayType()
                      ? unit.function(type->getAsCXXRecordDecl()->getDestructor())
                      : unit.helper(type.getAsOpaquePtr(), "destroy_all", [&](const string &own) {
                            return cat("void ", own, "(", types.declare(type, "*ompicc_all"),
                                       ") { ", destroy("(*ompicc_all)", type), "; }");
                        });
    return cat(" __attribute__((cleanup(", name, ")))");
}

} // namespace cxx
