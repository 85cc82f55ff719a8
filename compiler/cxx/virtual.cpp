// Virtual functions, with tables that are laid out as the host's but hold the device's functions.
// An entry stays null unless this file calls it on the device or it is `declare target`, so a class
// may have other virtual functions that only the host could run.
#include "cxx/body.hpp"

namespace cxx
{

static ItaniumVTableContext &virtuals(ASTContext &ast)
{
    return *cast<ItaniumVTableContext>(ast.getVTableContext());
}

string Unit::table_of(const CXXRecordDecl *record)
{
    if (record->getNumVBases())
        throw Refusal{{}, cat("'", label(record),
                              "' has a virtual base class, which the device does not support")};
    if (!tables.count(record)) {
        string name = tables[record] = new_name(label(record) + "_virtuals", false);
        global_declarations +=
            cat("static const ompicc_method ", name, "[",
                virtuals(ast).getVTableLayout(record).vtable_components().size(),
                "];\n#pragma omp declare target enter(", name, ") device_type(nohost)\n");
    }
    return tables[record];
}

string Unit::set_tables(const CXXRecordDecl *record, const string &object)
{
    if (!record->isDynamicClass())
        return "";
    string table = table_of(record);
    const VTableLayout &layout = virtuals(ast).getVTableLayout(record);
    std::map<int64_t, size_t> points;
    for (const auto &[base, point] : layout.getAddressPoints())
        points[base.getBaseOffset().getQuantity()] =
            layout.getVTableOffset(point.VTableIndex) + point.AddressPointIndex;
    string text;
    for (const auto &[offset, index] : points)
        text += cat(types.at_offset(object, cat(offset), ast.VoidPtrTy), " = (void *)&", table, "[",
                    index, "];\n");
    return text;
}

string Unit::virtual_function(GlobalDecl method, const string &object, const string &type)
{
    called_virtuals.insert(cast<CXXMethodDecl>(method.getDecl())->getCanonicalDecl());
    return cat("((", type, ")((const ompicc_method *)", types.at_offset(object, "0", ast.VoidPtrTy),
               ")[", virtuals(ast).getMethodVTableIndex(method), "])");
}

bool Unit::is_called(const CXXMethodDecl *method) const
{
    return called_virtuals.count(method->getCanonicalDecl()) || declare_target(method) ||
           llvm::any_of(method->overridden_methods(),
                        [&](const CXXMethodDecl *other) { return is_called(other); });
}

// It moves `this` from a base to the whole object, and a covariant result the other way.
string Unit::thunk_for(GlobalDecl decl, const string &callee, const ThunkInfo &thunk)
{
    const auto *method = cast<CXXMethodDecl>(decl.getDecl());
    string stem = cat(callee, "_from_", -thunk.This.NonVirtual, "_", thunk.Return.NonVirtual);
    return helper(method, stem, [&](const string &name) {
        bool has_result_place = !is_by_value(method->getReturnType());
        Strings names(has_result_place + 1 + method->getNumParams());
        for (size_t i = 0; i < names.size(); i++)
            names[i] = cat("ompicc_argument_", i);
        Strings arguments = names;
        arguments[has_result_place] =
            cat("(void *)((char *)", names[has_result_place], " + ", thunk.This.NonVirtual, ")");
        string call = cat(callee, "(", join(arguments, ", "), ")");
        if (thunk.Return.NonVirtual)
            call = cat("({ char *result = (char *)", call, "; (void *)(result ? result + ",
                       thunk.Return.NonVirtual, " : 0); })");
        bool is_void = has_result_place || method->getReturnType()->isVoidType();
        return cat(signature(types, method, name, names), " { ", is_void ? "" : "return ", call, "; }");
    });
}

string Unit::entry_for(const CXXRecordDecl *record, const VTableComponent &component,
                       const ThunkInfo *thunk)
{
    if (!component.isUsedFunctionPointerKind())
        return "0";
    const CXXMethodDecl *method = component.getFunctionDecl();
    if (method->isPureVirtual() || method->isDeleted() || !is_called(method))
        return "0";
    string callee;
    try {
        callee = component.getKind() == VTableComponent::CK_DeletingDtorPointer
                     ? Body(*this, method).deleter(record)
                     : function(method);
    } catch (const Refusal &) {
        return "0";
    }
    return "(ompicc_method)" + (thunk ? thunk_for(method, callee, *thunk) : callee);
}

void Unit::fill_tables()
{
    table_definitions = "";
    for (const auto &[record, name] : tables) {
        const VTableLayout &layout = virtuals(ast).getVTableLayout(record);
        std::map<uint64_t, const ThunkInfo *> thunks;
        for (const auto &[index, thunk] : layout.vtable_thunks())
            thunks[index] = &thunk;
        Strings entries;
        for (const VTableComponent &component : layout.vtable_components())
            entries.push_back(entry_for(record, component, thunks[entries.size()]));
        table_definitions += cat(line_marker(ast.getSourceManager(), record->getLocation()),
                                 "static const ompicc_method ", name, "[] = {",
                                 join(entries, ", "), "};\n");
    }
}

} // namespace cxx
