// Expressions. A prvalue has a value and a glvalue has a place. C++ makes lvalues of assignments
// and of `?:`, which C does not; where those are only read, they keep C's form.
#include "cxx/body.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cxx
{

const Expr *unwrapped(const Expr *expr)
{
    for (;;) {
        const Expr *inner = expr->IgnoreParens();
        const auto *cast = dyn_cast<CastExpr>(inner);
        const auto *list = dyn_cast<InitListExpr>(inner);
        if (const auto *whole = dyn_cast<FullExpr>(inner))
            inner = whole->getSubExpr();
        else if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(inner))
            inner = argument->getExpr();
        else if (const auto *member = dyn_cast<CXXDefaultInitExpr>(inner))
            inner = member->getExpr();
        else if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(inner))
            inner = parameter->getReplacement();
        else if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(inner))
            inner = rewritten->getSemanticForm();
        else if (const auto *bound = dyn_cast<CXXBindTemporaryExpr>(inner))
            inner = bound->getSubExpr();
        else if (list && list->isTransparent())
            inner = list->getInit(0);
        else if (cast &&
                 (cast->getCastKind() == CK_ConstructorConversion ||
                  cast->getCastKind() == CK_UserDefinedConversion ||
                  (cast->getCastKind() == CK_NoOp && !isa<CXXConstCastExpr, CStyleCastExpr>(cast) &&
                   cast->isGLValue() == cast->getSubExpr()->isGLValue()) ||
                  (cast->getCastKind() == CK_NoOp && cast->isPRValue() &&
                   cast->getType()->isRecordType())))
            inner = cast->getSubExpr();
        if (inner == expr)
            return expr;
        expr = inner;
    }
}

void Body::refuse(const Stmt *stmt)
{
    const char *what = isa<CXXThrowExpr>(stmt)         ? "'throw'"
                       : isa<CXXDynamicCastExpr>(stmt) ? "'dynamic_cast'"
                       : isa<CXXTypeidExpr>(stmt)      ? "'typeid'"
                       : isa<AsmStmt>(stmt)            ? "inline assembly"
                                                       : nullptr;
    const auto *expr = dyn_cast<Expr>(stmt);
    throw Refusal{
        expr ? expr->getExprLoc() : stmt->getBeginLoc(),
        what ? cat(what, " cannot be used on the device")
             : cat("ompicc cannot translate this C++ for the device (", stmt->getStmtClassName(),
                   expr ? " of the type '" + expr->getType().getAsString() + "'" : "", ")")};
}

// Names -------------------------------------------------------------------------------------------

string Body::outer(const ValueDecl *decl, SourceLocation at)
{
    if (const auto *variable = dyn_cast<VarDecl>(decl))
        return unit.variable(variable, at);
    if (const auto *binding = dyn_cast<BindingDecl>(decl))
        return place(binding->getBinding());
    throw Refusal{at, cat("'", label(decl), "' cannot be used on the device")};
}

string Body::outer_this()
{
    throw Refusal{{}, "'this' cannot be used here on the device"};
}

string Body::separate_member(const MemberExpr *, bool)
{
    return "";
}

string Body::named(const ValueDecl *decl, SourceLocation at)
{
    if (const auto *callee = dyn_cast<FunctionDecl>(decl))
        return unit.function(callee);
    return places.count(decl) ? places[decl] : outer(decl, at);
}

string Body::this_pointer()
{
    return self.empty() ? outer_this() : self;
}

string Body::member(const MemberExpr *expr)
{
    const auto *field = dyn_cast<FieldDecl>(expr->getMemberDecl());
    if (!field) {
        string effects = expr->getBase()->HasSideEffects(ast) ? discarded(expr->getBase()) : "";
        return dereference(
            sequence({effects, address_of(named(expr->getMemberDecl(), expr->getExprLoc()))}));
    }
    string text = self.empty() ? separate_member(expr, false) : "";
    if (!text.empty())
        return text;
    const Expr *base = expr->getBase();
    text = types.field(expr->isArrow() ? dereference(value(base)) : place(base), field);
    return field->getType()->isReferenceType() ? dereference(text) : text;
}

// Conversions -------------------------------------------------------------------------------------

string Body::along_bases(const CastExpr *cast, string object, bool is_down)
{
    auto record_of = [](QualType type) {
        return (type->isPointerType() ? type->getPointeeType() : type)->getAsCXXRecordDecl();
    };
    const CXXRecordDecl *whole = record_of((is_down ? cast : cast->getSubExpr())->getType()),
                        *derived = whole;
    CharUnits offset;
    for (const CXXBaseSpecifier *step : cast->path()) {
        const CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
        const ASTRecordLayout &layout = ast.getASTRecordLayout(derived);
        if (!step->isVirtual()) {
            offset += layout.getBaseClassOffset(base);
            object = is_down ? object : types.base(object, derived, base);
        } else if (derived == whole && !cast->getType()->isPointerType() &&
                   is_whole_object(cast->getSubExpr())) {
            object = types.at_offset(object, cat(layout.getVBaseClassOffset(base).getQuantity()),
                                     step->getType());
        } else {
            Strings steps;
            string pointer =
                saved(ast.getPointerType(ast.getRecordType(derived)), address_of(object), steps);
            steps.push_back(address_of(unit.virtual_base(dereference(pointer), derived, base)));
            object = dereference(sequence(steps));
        }
        derived = base;
    }
    return is_down ? types.at_offset(object, cat(-offset.getQuantity()), ast.getRecordType(whole))
                   : object;
}

string Body::converted_place(const CastExpr *cast)
{
    const Expr *from = cast->getSubExpr();
    switch (cast->getCastKind()) {
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
    case CK_BaseToDerived:
        return along_bases(cast, place(from), cast->getCastKind() == CK_BaseToDerived);
    case CK_NoOp:
    case CK_LValueBitCast:
        return types.at_offset(place(from), "0", cast->getType());
    default:
        refuse(cast);
    }
}

string Body::converted(const CastExpr *cast)
{
    const Expr *from = cast->getSubExpr();
    QualType type = cast->getType();
    Strings steps;
    switch (cast->getCastKind()) {
    case CK_LValueToRValue:
        return load(from);
    case CK_ToVoid:
        return sequence({discarded(from), "((void)0)"});
    case CK_ArrayToPointerDecay:
        return place(from);
    case CK_FunctionToPointerDecay:
        return address_of(place(from));
    case CK_NullToPointer:
        return sequence({from->HasSideEffects(ast) ? discarded(from) : "", types.cast(type, "0")});
    case CK_LValueToRValueBitCast: {
        string bits = temporary(type, "bits");
        return cat("(__builtin_memcpy(&", bits, ", ", address_of(place(from)), ", sizeof ", bits,
                   "), ", bits, ")");
    }
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
    case CK_BaseToDerived: {
        bool is_down = cast->getCastKind() == CK_BaseToDerived;
        if (cast->getCastKind() == CK_UncheckedDerivedToBase)
            return address_of(along_bases(cast, dereference(value(from)), false));
        string pointer = saved(from->getType(), value(from), steps);
        steps.push_back(cat("(", pointer, " ? ",
                            address_of(along_bases(cast, dereference(pointer), is_down)), " : 0)"));
        return sequence(steps);
    }
    case CK_MemberPointerToBoolean:
        if (!from->getType()->isMemberDataPointerType())
            refuse(cast);
        return "(-1 != " + value(from) + ")";
    case CK_NoOp:
    case CK_BitCast:
    case CK_IntegralCast:
    case CK_IntegralToBoolean:
    case CK_IntegralToFloating:
    case CK_IntegralToPointer:
    case CK_PointerToIntegral:
    case CK_PointerToBoolean:
    case CK_FloatingCast:
    case CK_FloatingToIntegral:
    case CK_FloatingToBoolean:
    case CK_FloatingRealToComplex:
    case CK_FloatingComplexToReal:
    case CK_FloatingComplexToBoolean:
    case CK_FloatingComplexCast:
        return types.cast(type.getUnqualifiedType(), value(from));
    default:
        refuse(cast);
    }
}

// Without the conversions that C makes too, for OpenMP to find the forms that it knows.
string Body::operand(const Expr *expr)
{
    const auto *cast = dyn_cast<ImplicitCastExpr>(expr->IgnoreParens());
    if (!cast || cast->getSubExpr()->getType()->isEnumeralType() ||
        !llvm::is_contained(
            {CK_IntegralCast, CK_IntegralToFloating, CK_FloatingCast, CK_FloatingToIntegral},
            cast->getCastKind()))
        return value(expr);
    return operand(cast->getSubExpr());
}

string Body::condition(const Expr *expr)
{
    const auto *cast = dyn_cast<ImplicitCastExpr>(unwrapped(expr));
    bool is_as_in_c = cast && llvm::is_contained(
                                  {CK_IntegralToBoolean, CK_PointerToBoolean, CK_FloatingToBoolean},
                                  cast->getCastKind());
    return value(is_as_in_c ? cast->getSubExpr() : expr);
}

// Operators ---------------------------------------------------------------------------------------

string Body::maybe(const std::function<string()> &translate)
{
    llvm::SaveAndRestore depth(current->conditions, current->conditions + 1);
    return translate();
}

string Body::bind_opaque(const OpaqueValueExpr *opaque)
{
    Strings steps;
    const Expr *source = opaque->getSourceExpr();
    opaques[opaque] = source->isGLValue() ? dereference(saved(ast.getPointerType(source->getType()),
                                                              address_of(place(source)), steps))
                                          : saved(source->getType(), value(source), steps);
    return sequence(steps);
}

string Body::conditional(const AbstractConditionalOperator *expr,
                         const std::function<string(const Expr *)> &arm)
{
    const auto *short_form = dyn_cast<BinaryConditionalOperator>(expr);
    string first = short_form ? bind_opaque(short_form->getOpaqueValue()) : "";
    string text = "(" + condition(expr->getCond());
    for (const Expr *each : {expr->getTrueExpr(), expr->getFalseExpr()}) {
        text += each == expr->getTrueExpr() ? " ? " : " : ";
        if (!isa<CXXThrowExpr>(unwrapped(each))) {
            text += maybe([&] { return arm(each); });
            continue;
        }
        // The other arm gives the type, and is never evaluated here.
        text += "(" + value(each) + ", ";
        text += maybe([&] {
                    return arm(each == expr->getTrueExpr() ? expr->getFalseExpr()
                                                           : expr->getTrueExpr());
                }) +
                ")";
    }
    return sequence({first, text + ")"});
}

string Body::unary(const UnaryOperator *expr)
{
    const Expr *inner = expr->getSubExpr();
    StringRef spelling = UnaryOperator::getOpcodeStr(expr->getOpcode());
    if (expr->getOpcode() == UO_AddrOf)
        return address_of(place(inner));
    if (expr->isIncrementDecrementOp())
        return expr->isPrefix() ? cat("(", spelling, place(inner), ")")
                                : cat("(", place(inner), spelling, ")");
    if (expr->getOpcode() == UO_LNot)
        return "(!" + condition(inner) + ")";
    if (expr->getOpcode() == UO_Coawait)
        refuse(expr);
    return cat("(", spelling, " ", inner->isGLValue() ? load(inner) : value(inner), ")");
}

// The right side is evaluated first. `target` is "" unless the caller has made the left one.
string Body::assignment(const BinaryOperator *expr, const string &target)
{
    Strings steps;
    const Expr *left = expr->getLHS(), *right = expr->getRHS();
    string source = operand(right);
    bool order_matters =
        left->HasSideEffects(ast) || (right->HasSideEffects(ast) && !isa<DeclRefExpr>(left));
    if (!keeps_form && order_matters)
        source = saved(right->getType(), source, steps);
    string destination = place(left);
    if (!target.empty())
        steps.push_back(
            cat(target, " = ", address_of(std::exchange(destination, dereference(target)))));
    steps.push_back(cat("(", destination, " ", expr->getOpcodeStr(), " ", source, ")"));
    return sequence(steps);
}

string Body::assigned_place(const Expr *expr)
{
    if (expr->refersToBitField())
        refuse(expr);
    string pointer = temporary(ast.getPointerType(expr->getType()), "target");
    if (const auto *binary = dyn_cast<BinaryOperator>(expr))
        return dereference(sequence({assignment(binary, pointer), pointer}));
    const auto *step = cast<UnaryOperator>(expr);
    return cat("(*(", pointer, " = ", address_of(place(step->getSubExpr())), ", ",
               UnaryOperator::getOpcodeStr(step->getOpcode()), "*", pointer, ", ", pointer, "))");
}

// The result of `<=>` is a class that holds one number.
string Body::ordering(const BinaryOperator *expr)
{
    Strings steps;
    string left = saved(expr->getLHS()->getType(), value(expr->getLHS()), steps);
    string right = saved(expr->getRHS()->getType(), value(expr->getRHS()), steps);
    const ComparisonCategoryInfo &category = ast.CompCategories.getInfoForType(expr->getType());
    auto number = [](const ComparisonCategoryInfo::ValueInfo *result) {
        return result->getIntValue().getExtValue();
    };
    steps.push_back(cat("(", types.spell(expr->getType()), "){", left, " < ", right, " ? ",
                        number(category.getLess()), " : ", left, " > ", right, " ? ",
                        number(category.getGreater()), " : ", left, " == ", right, " ? ",
                        number(category.getEqualOrEquiv()), " : ",
                        category.isPartial() ? number(category.getUnordered()) : 0, "}"));
    return sequence(steps);
}

string Body::binary(const BinaryOperator *expr)
{
    const Expr *left = expr->getLHS(), *right = expr->getRHS();
    if (expr->isAssignmentOp())
        return assignment(expr, "");
    if (expr->isCommaOp())
        return sequence({discarded(left), right->isGLValue() ? load(right) : value(right)});
    if (expr->getOpcode() == BO_Cmp)
        return ordering(expr);
    if (expr->isPtrMemOp())
        refuse(expr);
    string text = "(" + (expr->isLogicalOp() ? condition(left) : operand(left));
    text += cat(" ", expr->getOpcodeStr(), " ");
    return text + (expr->isLogicalOp() ? maybe([&] { return condition(right); }) : operand(right)) +
           ")";
}

string Body::statement_expression(const StmtExpr *expr)
{
    Scope scope(*this);
    llvm::ArrayRef<Stmt *> body(expr->getSubStmt()->body_begin(), expr->getSubStmt()->body_end());
    bool has_value = !expr->getType()->isVoidType();
    string text = "({" + statements(body.drop_back(has_value));
    return text + (has_value ? full_value(cast<Expr>(body.back())) : "(void)0") + "; })";
}

// Categories --------------------------------------------------------------------------------------

// What is left after the operators of C, which say the same for a glvalue.
string Body::load(const Expr *expr)
{
    expr = unwrapped(expr);
    const auto *name = dyn_cast<DeclRefExpr>(expr);
    const auto *member = dyn_cast<MemberExpr>(expr);
    const auto *variable = dyn_cast_or_null<VarDecl>(name     ? name->getDecl()
                                                     : member ? member->getMemberDecl()
                                                              : nullptr);
    if (variable && variable->isUsableInConstantExpressions(ast))
        if (string known = unit.folded(expr); !known.empty())
            return known;
    if (name)
        return named(name->getDecl(), name->getLocation());
    if (const auto *choice = dyn_cast<ConditionalOperator>(expr))
        return conditional(choice, [&](const Expr *arm) { return load(arm); });
    if (const auto *operation = dyn_cast<BinaryOperator>(expr);
        operation && !operation->isPtrMemOp())
        return binary(operation);
    if (const auto *step = dyn_cast<UnaryOperator>(expr); step && step->isIncrementDecrementOp())
        return unary(step);
    if (const auto *made = dyn_cast<MaterializeTemporaryExpr>(expr);
        made && made->getType()->isScalarType())
        return value(made->getSubExpr());
    if (const auto *callee = dyn_cast<CallExpr>(expr))
        if (string text = extreme(callee); !text.empty())
            return text;
    return place(expr);
}

string Body::place(const Expr *expr)
{
    expr = unwrapped(expr);
    Strings steps;
    const auto *made = dyn_cast<MaterializeTemporaryExpr>(expr);
    if (made || expr->isPRValue() || isa<CompoundLiteralExpr>(expr)) {
        const auto *compound = dyn_cast<CompoundLiteralExpr>(expr);
        string object = materialise(made       ? made->getSubExpr()
                                    : compound ? compound->getInitializer()
                                               : expr,
                                    steps, made ? made->getExtendingDecl() : nullptr);
        steps.push_back(address_of(object));
        return dereference(sequence(steps));
    }
    if (const auto *name = dyn_cast<DeclRefExpr>(expr)) {
        string text = named(name->getDecl(), name->getLocation());
        return unchanging.count(name->getDecl())
                   ? cat("((", types.spell(expr->getType()), "){", text, "})")
                   : text;
    }
    if (const auto *access = dyn_cast<MemberExpr>(expr))
        return member(access);
    if (const auto *cast = dyn_cast<CastExpr>(expr))
        return converted_place(cast);
    if (const auto *callee = dyn_cast<CallExpr>(expr))
        return dereference(call(callee));
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr);
        element && element->getBase()->getType()->isPointerType()) {
        string base = value(element->getBase());
        return cat(base, "[", without_parentheses(operand(element->getIdx())), "]");
    }
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
        return dereference(
            conditional(choice, [&](const Expr *arm) { return address_of(place(arm)); }));
    if (const auto *opaque = dyn_cast<OpaqueValueExpr>(expr); opaque && opaques.count(opaque))
        return opaques[opaque];
    if (const auto *name = dyn_cast<PredefinedExpr>(expr))
        return place(name->getFunctionName());
    if (const auto *text = dyn_cast<StringLiteral>(expr); text && text->getCharByteWidth() == 1)
        return literal(text->getBytes());
    if (const auto *operation = dyn_cast<UnaryOperator>(expr)) {
        if (operation->isIncrementDecrementOp())
            return assigned_place(expr);
        return operation->getOpcode() == UO_Deref
                   ? dereference(value(operation->getSubExpr()))
                   : cat("(", operation->getOpcode() == UO_Real ? "__real__ " : "__imag__ ",
                         place(operation->getSubExpr()), ")");
    }
    const auto *operation = dyn_cast<BinaryOperator>(expr);
    if (!operation)
        refuse(expr);
    const Expr *left = operation->getLHS(), *right = operation->getRHS();
    if (operation->isAssignmentOp())
        return assigned_place(expr);
    if (operation->isCommaOp())
        return dereference(sequence({discarded(left), address_of(place(right))}));
    string object = operation->getOpcode() == BO_PtrMemI ? dereference(value(left)) : place(left);
    return types.at_offset(object, value(right), expr->getType());
}

string Body::translate_value(const Expr *expr)
{
    QualType type = expr->getType();
    if (type->isVectorType() || type->isMemberFunctionPointerType())
        refuse(expr);
    // Most leaves are constants: literals, enumerators, `sizeof` and traits.
    if (type->isMemberDataPointerType() ||
        !isa<CastExpr, UnaryOperator, BinaryOperator, AbstractConditionalOperator>(expr))
        if (string known = unit.folded(expr); !known.empty())
            return known;
    if (const auto *cast = dyn_cast<CastExpr>(expr))
        return converted(cast);
    if (const auto *operation = dyn_cast<UnaryOperator>(expr))
        return unary(operation);
    if (const auto *operation = dyn_cast<BinaryOperator>(expr))
        return binary(operation);
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
        return conditional(choice, [&](const Expr *arm) { return value(arm); });
    if (const auto *callee = dyn_cast<CallExpr>(expr))
        return call(callee);
    if (const auto *list = dyn_cast<InitListExpr>(expr);
        list && type->isAnyComplexType() && list->getNumInits() == 2) {
        string real = value(list->getInit(0));
        return cat("__builtin_complex(", real, ", ", value(list->getInit(1)), ")");
    }
    if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expr)) {
        if (!size->isArgumentType())
            return "(sizeof " + place(size->getArgumentExpr()) + ")";
        return cat("({", array_lengths(size->getArgumentType()), "sizeof(",
                   types.spell(size->getArgumentType()), "); })");
    }
    switch (expr->getStmtClass()) {
    case Stmt::CXXThisExprClass:
        return this_pointer();
    case Stmt::CXXNewExprClass:
        return allocation(cast<CXXNewExpr>(expr));
    case Stmt::CXXDeleteExprClass:
        return deallocation(cast<CXXDeleteExpr>(expr));
    case Stmt::StmtExprClass:
        return statement_expression(cast<StmtExpr>(expr));
    case Stmt::AtomicExprClass:
        return atomic(cast<AtomicExpr>(expr));
    case Stmt::ArrayInitIndexExprClass:
        return array_index;
    case Stmt::OpaqueValueExprClass:
        return opaques.at(cast<OpaqueValueExpr>(expr));
    case Stmt::CXXScalarValueInitExprClass:
        return "((void)0)";
    case Stmt::CXXThrowExprClass:
        if (is_in_library(function))
            return "ompicc_fail(\"the C++ library threw an exception\")";
        refuse(expr);
    case Stmt::CXXConstructExprClass:
    case Stmt::CXXTemporaryObjectExprClass:
    case Stmt::CXXStdInitializerListExprClass:
    case Stmt::CXXParenListInitExprClass:
    case Stmt::ImplicitValueInitExprClass:
    case Stmt::InitListExprClass:
    case Stmt::LambdaExprClass:
    case Stmt::CompoundLiteralExprClass:
        if (!type->isRecordType())
            refuse(expr);
        return place(expr);
    default:
        refuse(expr);
    }
}

string Body::value(const Expr *expr)
{
    const auto *known = dyn_cast<ConstantExpr>(expr);
    if (known && known->hasAPValueResult() && known->isPRValue() &&
        known->getType()->isScalarType())
        if (string text = unit.constant(known->getType(), known->getAPValueResult()); !text.empty())
            return text;
    expr = unwrapped(expr);
    if (expr->isGLValue())
        return load(expr);
    const auto *cast = dyn_cast<CastExpr>(expr);
    bool is_operator = cast ? cast->getCastKind() != CK_LValueToRValue
                            : isa<UnaryOperator, BinaryOperator, ConditionalOperator>(expr);
    if (!keeps_form || is_operator ||
        (cast &&
         isa<UnaryOperator, BinaryOperator, ConditionalOperator>(unwrapped(cast->getSubExpr()))))
        return translate_value(expr);
    llvm::SaveAndRestore form(keeps_form, false);
    return full_value(expr);
}

string Body::discarded(const Expr *expr)
{
    expr = unwrapped(expr);
    Strings steps;
    const auto *cast = dyn_cast<CastExpr>(expr);
    const auto *operation = dyn_cast<BinaryOperator>(expr);
    if (cast && cast->getCastKind() == CK_ToVoid)
        return discarded(cast->getSubExpr());
    if (!expr->HasSideEffects(ast))
        return "";
    if (operation && operation->isCommaOp())
        return sequence({discarded(operation->getLHS()), discarded(operation->getRHS())});
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
        return conditional(
            choice, [&](const Expr *arm) { return sequence({discarded(arm), "((void)0)"}); });
    if (expr->isPRValue() && !is_by_value(expr->getType())) {
        materialise(expr, steps);
        return sequence(steps);
    }
    if (const auto *callee = dyn_cast<CallExpr>(expr))
        return call(callee, unused);
    if (expr->isPRValue() || operation || isa<UnaryOperator>(expr))
        return expr->isPRValue() ? translate_value(expr) : load(expr);
    return address_of(place(expr));
}

} // namespace cxx
