// Whole functions, with what the language adds to constructors, destructors and lambdas.
#include "cxx/body.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cxx
{

string signature(Types &types, const FunctionDecl *function, const string &name,
                 const Strings &names)
{
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    QualType object = method && method->isImplicitObjectMemberFunction()
                          ? function->getASTContext().getRecordType(method->getParent())
                          : QualType();
    return types.declare_function(function->getType()->castAs<FunctionProtoType>(), object, name,
                                  names);
}

Body::Body(Unit &unit, const FunctionDecl *function)
    : unit(unit), ast(unit.ast), types(unit.types), function(function)
{
}

Body::~Body()
{
    for (const string &name : names)
        unit.release(name);
}

Subobject Body::place_of_base(const CXXRecordDecl *base, bool is_virtual) const
{
    const CXXRecordDecl *own = cast<CXXMethodDecl>(function)->getParent();
    const ASTRecordLayout &layout = ast.getASTRecordLayout(own);
    return {within.whole ? within.whole : own,
            within.offset +
                (is_virtual ? layout.getVBaseClassOffset(base) : layout.getBaseClassOffset(base)),
            is_virtual};
}

string Body::base_place(const CXXRecordDecl *base, bool is_virtual)
{
    if (!is_virtual)
        return types.base(dereference(self), cast<CXXMethodDecl>(function)->getParent(), base);
    return types.at_offset(dereference(self), cat(place_of_base(base, true).offset.getQuantity()),
                           ast.getRecordType(base));
}

string Body::member_place(const CXXCtorInitializer *initializer)
{
    string object = dereference(self);
    if (const IndirectFieldDecl *path = initializer->getIndirectMember()) {
        for (const NamedDecl *step : path->chain())
            object = types.field(object, cast<FieldDecl>(step));
        return object;
    }
    if (initializer->isMemberInitializer())
        return types.field(object, initializer->getMember());
    if (initializer->isDelegatingInitializer())
        return object;
    return base_place(initializer->getBaseClass()->getAsCXXRecordDecl(),
                      initializer->isBaseVirtual());
}

// The tables of virtual functions are set after the bases, and before the members.
string Body::constructor_start(const CXXConstructorDecl *constructor)
{
    string tables = unit.set_tables(constructor->getParent(), within, dereference(self)), text;
    for (const CXXCtorInitializer *initializer : constructor->inits()) {
        const FieldDecl *field = initializer->getAnyMember();
        if (field)
            text += std::exchange(tables, "");
        else if (initializer->isDelegatingInitializer())
            next_base = within;
        else if (initializer->isBaseVirtual() && within.whole)
            continue;
        else
            next_base = place_of_base(initializer->getBaseClass()->getAsCXXRecordDecl(),
                                      initializer->isBaseVirtual());
        QualType type = field ? field->getType() : initializer->getTypeSourceInfo()->getType();
        bool may_overlap = !field || field->hasAttr<NoUniqueAddressAttr>();
        text += line_marker(ast.getSourceManager(), initializer->getInit()->getExprLoc());
        text += full({}, [&] {
            return initialise(member_place(initializer), type, initializer->getInit(),
                              may_overlap ? MAY_OVERLAP : COMPLETE);
        });
        text += ";\n";
        next_base = {};
    }
    return text + tables;
}

string Body::destructor_end(const CXXRecordDecl *record)
{
    Strings steps;
    auto add_base = [&](const CXXBaseSpecifier &specifier) {
        const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
        if (!base->hasTrivialDestructor())
            steps.push_back(cat(
                unit.function(base->getDestructor(), place_of_base(base, specifier.isVirtual())),
                "(", address_of(base_place(base, specifier.isVirtual())), ")"));
    };
    if (!within.whole)
        llvm::for_each(record->vbases(), add_base);
    for (const CXXBaseSpecifier &base : record->bases())
        if (!base.isVirtual())
            add_base(base);
    for (const FieldDecl *field : record->fields())
        if (!record->isUnion() && !field->isAnonymousStructOrUnion())
            steps.push_back(destroy(types.field(dereference(self), field), field->getType()));
    std::reverse(steps.begin(), steps.end());
    return "ompicc_destroyed: " + sequence(steps) + ";\n";
}

// The function that a lambda without captures is converted to.
string Body::call_of_closure(const CXXMethodDecl *invoker, const Strings &parameters)
{
    const FunctionDecl *callee = invoker->getParent()->getLambdaCallOperator();
    if (FunctionTemplateDecl *generic = callee->getDescribedFunctionTemplate()) {
        void *position = nullptr;
        callee = generic->findSpecialization(invoker->getTemplateSpecializationArgs()->asArray(),
                                             position);
    }
    Strings passed = parameters;
    passed.insert(passed.begin() + !result_place.empty(), "0");
    bool is_void = !result_place.empty() || invoker->getReturnType()->isVoidType();
    return cat(is_void ? "" : "return ", unit.function(callee), "(", join(passed, ", "), ");");
}

void Body::bind_captures(const CXXRecordDecl *closure)
{
    string object = dereference(std::exchange(self, ""));
    const LambdaCapture *capture = closure->captures_begin();
    for (const FieldDecl *field : closure->fields()) {
        string member = types.field(object, field);
        if (capture->capturesThis())
            self = field->getType()->isPointerType() ? member : address_of(member);
        else if (capture->capturesVariable())
            places[capture->getCapturedVar()] =
                field->getType()->isReferenceType() ? dereference(member) : member;
        capture++;
    }
}

string Body::define(const string &name, Subobject subobject)
{
    within = subobject;
    // All real distributions of <random> call this. It keeps a generator's range in a long double,
    // and a double holds that too.
    llvm::SaveAndRestore narrowing(types.has_long_double,
                                   !is_standard(function, "generate_canonical"));
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    Strings parameters;
    if (!is_by_value(function->getReturnType()))
        result_place = dereference(parameters.emplace_back(local_name("result")));
    if (method && method->isImplicitObjectMemberFunction())
        self = parameters.emplace_back(
            local_name(method->getParent()->isLambda() ? "closure" : "this"));
    for (const ParmVarDecl *parameter : function->parameters()) {
        string own = parameters.emplace_back(local_name(parameter->getName()));
        QualType type = parameter->getType();
        places[parameter] = type->isReferenceType() || !is_by_value(type) ? dereference(own) : own;
    }
    if (method && method->getParent()->isLambda() && !self.empty() &&
        method->getOverloadedOperator() == OO_Call)
        bind_captures(method->getParent());

    string text;
    try {
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            text = constructor_start(constructor);
        else if (isa<CXXDestructorDecl>(function))
            text = unit.set_tables(method->getParent(), within, dereference(self));
        text += method && method->isLambdaStaticInvoker() ? call_of_closure(method, parameters)
                                                          : statement(function->getBody());
        if (isa<CXXDestructorDecl>(function))
            text += destructor_end(method->getParent());
    } catch (const Refusal &refusal) {
        text = refused(refusal, function->getLocation());
    }
    return cat(signature(types, function, name, parameters), "\n{\n", text, "\n}");
}

} // namespace cxx
