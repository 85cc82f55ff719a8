// `new` and `delete`, on the device's heap. An array whose elements have destructors is preceded by
// its length, as in the C++ ABI.
#include "cxx/body.hpp"

namespace cxx
{

string Body::allocator_call(const FunctionDecl *allocator, const Strings &arguments)
{
    if (allocator->isReservedGlobalPlacementOperator())
        return allocator->getReturnType()->isVoidType() ? "((void)0)" : arguments[1];
    if (!allocator->getIdentifier() && !allocator->isReplaceableGlobalAllocationFunction())
        return cat(unit.function(allocator), "(", join(arguments, ", "), ")");
    if (allocator->getReturnType()->isVoidType())
        return "__builtin_free(" + arguments[0] + ")";
    bool is_aligned =
        allocator->getNumParams() > 1 && allocator->getParamDecl(1)->getType()->isAlignValT();
    string name = unit.helper(nullptr, "allocate", [](const string &own) {
        return cat("void *", own, R"((unsigned long size, unsigned long alignment, int may_fail) {
    void *block = alignment ? __builtin_aligned_alloc(alignment, size + !size)
                            : __builtin_malloc(size + !size);
    if (!block && !may_fail)
        ompicc_fail("'new' found no room on the device's heap; raise OMPICC_HEAP_SIZE");
    return block;
})");
    });
    return cat(name, "(", arguments[0], ", ", is_aligned ? arguments[1] : "0", ", ",
               allocator->getNumParams() > 1U + is_aligned ? 1 : 0, ")");
}

static int64_t cookie_size(const ASTContext &ast, QualType element, bool needs_size)
{
    if (!element.isDestructedType() && !needs_size)
        return 0;
    return std::max<int64_t>(sizeof(size_t), ast.getTypeAlignInChars(element).getQuantity());
}

string Body::allocation(const CXXNewExpr *expr)
{
    QualType type = expr->getAllocatedType();
    const FunctionDecl *allocator = expr->getOperatorNew();
    Strings steps, made;
    std::optional<const Expr *> length = expr->getArraySize();
    string count = length ? saved(ast.LongTy, value(*length), steps) : "1";
    int64_t cookie = expr->isArray() && !allocator->isReservedGlobalPlacementOperator()
                         ? cookie_size(ast, type, expr->doesUsualArrayDeleteWantSize())
                         : 0;
    Strings passed;
    for (const Expr *each : expr->placement_arguments())
        passed.push_back(argument(each));
    if (expr->passAlignment())
        passed.insert(passed.begin(), cat(ast.getTypeAlignInChars(type).getQuantity()));
    passed.insert(passed.begin(),
                  cat(ast.getTypeSizeInChars(type).getQuantity(), "UL * ", count, " + ", cookie));
    QualType pointer = ast.getPointerType(type.getUnqualifiedType());
    string object = saved(pointer, types.cast(pointer, allocator_call(allocator, passed)), steps);
    if (cookie)
        made.push_back(cat(object, " = (void *)((char *)", object, " + ", cookie, "), ((long *)",
                           object, ")[-1] = ", count));

    const Expr *initializer = expr->getInitializer() ? unwrapped(expr->getInitializer()) : nullptr;
    const auto *list = dyn_cast_or_null<InitListExpr>(initializer);
    if (initializer && !expr->isArray())
        made.push_back(maybe([&] { return initialise(dereference(object), type, initializer); }));
    if (initializer && expr->isArray()) {
        unsigned given = list ? list->getNumInits() : 0;
        for (unsigned i = 0; i < given; i++)
            made.push_back(initialise(cat(object, "[", i, "]"), type, list->getInit(i)));
        if (const Expr *filler = list ? list->getArrayFiller() : initializer)
            made.push_back(
                for_elements(object, cat(given), count, [&](const string &element, const string &) {
                    return initialise(element, type, filler);
                }));
    }
    string making = sequence(made);
    steps.push_back(expr->shouldNullCheckAllocation() && !making.empty()
                        ? cat(object, " ? (void)(", making, ") : (void)0")
                        : making);
    steps.push_back(object);
    return sequence(steps);
}

string Body::release(const FunctionDecl *deallocator, const string &pointer, QualType type,
                     const string &size)
{
    Strings passed = {pointer};
    for (const ParmVarDecl *parameter : deallocator->parameters().drop_front())
        passed.push_back(parameter->getType()->isAlignValT()
                             ? cat(ast.getTypeAlignInChars(type).getQuantity())
                             : size);
    return allocator_call(deallocator, passed);
}

string Body::deleter(const CXXRecordDecl *record)
{
    QualType type = ast.getRecordType(record);
    return unit.helper(record, label(record) + "_delete", [&](const string &name) {
        const FunctionDecl *deallocator = record->getDestructor()->getOperatorDelete();
        return cat("void ", name, "(", types.declare(type, "*ompicc_object"), ") { ",
                   destroy("(*ompicc_object)", type), "; ",
                   deallocator
                       ? release(deallocator, "ompicc_object", type, "sizeof *ompicc_object")
                       : "__builtin_free(ompicc_object)",
                   "; }");
    });
}

string Body::deallocation(const CXXDeleteExpr *expr)
{
    QualType type = expr->getDestroyedType();
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const CXXDestructorDecl *destructor =
        record && record->hasDefinition() ? record->getDestructor() : nullptr;
    Strings steps, ending;
    string object = saved(ast.getPointerType(type.getUnqualifiedType()),
                          "(void *)" + value(expr->getArgument()), steps);
    int64_t cookie =
        expr->isArrayForm() ? cookie_size(ast, type, expr->doesUsualArrayDeleteWantSize()) : 0;
    if (cookie) {
        string count = saved(ast.LongTy, cat("((long *)", object, ")[-1]"), ending);
        ending.push_back(for_elements(object, "0", count, [&](const string &, const string &index) {
            return destroy(cat(object, "[", count, " - 1 - ", index, "]"), type);
        }));
        ending.push_back(release(expr->getOperatorDelete(), cat("(char *)", object, " - ", cookie),
                                 type, cat("sizeof *", object, " * ", count, " + ", cookie)));
    } else if (destructor && destructor->isVirtual()) {
        ending.push_back(cat(unit.virtual_function({destructor, Dtor_Deleting}, dereference(object),
                                                   signature(types, destructor, "(*)", {})),
                             "(", object, ")"));
    } else {
        ending.push_back(destroy(dereference(object), type));
        ending.push_back(release(expr->getOperatorDelete(), object, type, "sizeof *" + object));
    }
    steps.push_back(cat("(", object, " ? (void)", sequence(ending), " : (void)0)"));
    return sequence(steps);
}

} // namespace cxx
