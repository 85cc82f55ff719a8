#include "cxx/followed.hpp"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cxx
{

FollowedPointers::FollowedPointers(Unit &unit, const Stmt *region) : unit(unit)
{
    search(region, true);
}

// A pointer that is only compared, subtracted or assigned to keeps the host's value.
static bool follows_operands(const Stmt *stmt)
{
    const auto *binary = dyn_cast<BinaryOperator>(stmt);
    const auto *cast = dyn_cast<CastExpr>(stmt);
    if (binary)
        return !binary->isComparisonOp() &&
               !(binary->getOpcode() == BO_Sub && binary->getRHS()->getType()->isPointerType());
    return !cast || !llvm::is_contained({CK_PointerToBoolean, CK_PointerToIntegral, CK_ToVoid},
                                        cast->getCastKind());
}

void FollowedPointers::search(const Stmt *stmt, bool is_followed)
{
    if (!stmt || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(stmt))
        return;
    const auto *member = dyn_cast<MemberExpr>(stmt);
    if (member && is_followed && depth)
        fields.insert(member->getMemberDecl());

    const auto *call = dyn_cast<CallExpr>(stmt);
    const auto *construction = dyn_cast<CXXConstructExpr>(stmt);
    const FunctionDecl *callee = call           ? call->getDirectCallee()
                                 : construction ? construction->getConstructor()
                                                : nullptr;
    const FunctionDecl *defined = callee ? callee->getDefinition() : nullptr;
    if (defined && functions.insert(defined).second) {
        llvm::SaveAndRestore inner(depth, depth + 1);
        search(defined->getBody(), true);
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(defined))
            for (const CXXCtorInitializer *initializer : constructor->inits())
                search(initializer->getInit(), true);
    }
    bool is_transparent = isa<ParenExpr, ImplicitCastExpr>(stmt) && follows_operands(stmt);
    for (const Stmt *child : stmt->children())
        search(child, is_transparent ? is_followed : follows_operands(stmt));
}

string FollowedPointers::maps(const string &object, QualType type)
{
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || record->isUnion())
        return "";
    const std::vector<Part> &parts = unit.types.parts(record);
    auto is_followed = [&](const Part &part) {
        QualType target = part.type->getPointeeType();
        return !target.isNull() && target->isObjectType() && !target->isIncompleteType() &&
               (record->isLambda() || fields.count(part.field));
    };
    string text;
    if (parts.size() == 3 && parts[0].name == "_M_start" && llvm::any_of(parts, is_followed)) {
        // The same elements, as seen from each of its pointers.
        for (const Part &part : parts)
            text += llvm::formatv(
                " map({0} : {1}.{2}[{1}._M_start - {1}.{2} : {1}._M_finish - {1}._M_start])",
                type.isConstQualified() ? "to" : "tofrom", object, part.name);
        return text;
    }
    for (const Part &part : parts) {
        string member = object + "." + part.name;
        QualType target = part.type->getPointeeType();
        bool is_one_object =
            part.type->isReferenceType() || (record->isLambda() && part.name == "this");
        if (!is_followed(part))
            text += maps(member, type.isConstQualified() ? part.type.withConst() : part.type);
        else if (!is_one_object)
            text += " map(" + member + "[:0])";
        else
            text += cat(" map(", member, "[:1]",
                        target->isObjectPointerType() ? ", " + member + "[0][:0])" : ")",
                        record->isLambda() ? maps(member + "[0]", target) : "");
    }
    return text;
}

} // namespace cxx
