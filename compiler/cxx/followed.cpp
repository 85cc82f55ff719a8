#include "cxx/followed.hpp"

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

string FollowedPointers::clause(const Path &path, QualType type, const string &item)
{
    return cat(" map(",
               path.iterators.empty() ? "" : "iterator(" + join(path.iterators, ", ") + "), ",
               type.isConstQualified() ? "to" : "tofrom", " : ", item, ")");
}

// The same elements, as seen from each of its pointers; and what they point at in turn.
string FollowedPointers::vector_maps(const Path &path, QualType type,
                                     const std::vector<Part> &parts)
{
    string text, start = path.text + "._M_start", size = path.text + "._M_finish - " + start;
    for (const Part &part : parts) {
        string pointer = path.text + "." + part.name;
        text += clause(path, type, cat(pointer, "[", start, " - ", pointer, " : ", size, "]"));
    }
    string index = cat("ompicc_index_", path.iterators.size());
    Path element = {cat(start, "[", index, "]"), path.iterators, path.depth + 1};
    element.iterators.push_back(cat("long ", index, " = 0 : ", size));
    return text + maps(element,
                       parts[0].type->getPointeeType().withCVRQualifiers(type.getCVRQualifiers()));
}

string FollowedPointers::maps(const Path &path, QualType type)
{
    constexpr int deepest = 16;
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || record->isUnion() || path.depth > deepest)
        return "";
    const std::vector<Part> &parts = unit.types.parts(record);
    auto is_followed = [&](const Part &part) {
        QualType target = part.type->getPointeeType();
        return !target.isNull() && target->isObjectType() && !target->isIncompleteType() &&
               (record->isLambda() || fields.count(part.field));
    };
    if (is_vector_storage(parts) && llvm::any_of(parts, is_followed))
        return vector_maps(path, type, parts);
    string text;
    for (const Part &part : parts) {
        Path member = {path.text + "." + part.name, path.iterators, path.depth};
        QualType target = part.type->getPointeeType();
        if (part.name == "_M_invoker" && fields.count(part.field))
            throw Refusal{{},
                          "the device cannot call a std::function that the host has made; pass "
                          "the lambda itself, as a template's parameter"};
        if (!is_followed(part)) {
            text += maps(member, part.type.withCVRQualifiers(type.getCVRQualifiers()));
        } else if (!part.type->isReferenceType() && !(record->isLambda() && part.name == "this")) {
            text += clause(path, target, member.text + "[:0]");
        } else {
            text += clause(path, target, member.text + "[:1]");
            if (target->isObjectPointerType())
                text += clause(path, target, member.text + "[0][:0]");
            // A class that refers to its own kind could lead anywhere.
            if (target->getAsCXXRecordDecl() != record)
                text += maps({member.text + "[0]", path.iterators, path.depth + 1}, target);
        }
    }
    return text;
}

bool is_vector_storage(const std::vector<Part> &parts)
{
    return parts.size() == 3 && parts[0].name == "_M_start" && parts[0].type->isPointerType();
}

} // namespace cxx
