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

// While a base with virtual bases is being made or ended, it has tables of its own.
const Unit::Table &Unit::table_of(const CXXRecordDecl *record, Subobject within)
{
    Table &table = tables[std::tuple(record, within.whole, within.offset.getQuantity())];
    if (table.layout)
        return table;
    table.record = record;
    table.layout = within.whole ? virtuals(ast)
                                      .createConstructionVTableLayout(
                                          record, within.offset, within.is_virtual, within.whole)
                                      .release()
                                : &virtuals(ast).getVTableLayout(record);
    table.name = new_name(label(record) + "_virtuals", false);
    global_declarations += cat(
        "static const ompicc_method ", table.name, "[", table.layout->vtable_components().size(),
        "];\n#pragma omp declare target enter(", table.name, ") device_type(nohost)\n");
    return table;
}

string Unit::set_tables(const CXXRecordDecl *record, Subobject within, const string &object)
{
    if (!record->isDynamicClass())
        return "";
    Table table = table_of(record, within);
    std::map<int64_t, size_t> points;
    for (const auto &[base, point] : table.layout->getAddressPoints())
        points[(base.getBaseOffset() - within.offset).getQuantity()] =
            table.layout->getVTableOffset(point.VTableIndex) + point.AddressPointIndex;
    string text;
    for (const auto &[offset, index] : points)
        text += cat(types.at_offset(object, cat(offset), ast.VoidPtrTy), " = (void *)&", table.name,
                    "[", index, "];\n");
    return text;
}

string Unit::table_at(const string &pointer)
{
    reads_tables = true;
    return "ompicc_table(*(const char **)" + pointer + ")";
}

string Unit::offset_in_table(const string &pointer, int64_t position)
{
    return cat("(long)", table_at(pointer), "[", position / static_cast<int64_t>(sizeof(void *)),
               "]");
}

string Unit::virtual_base(const string &object, const CXXRecordDecl *derived,
                          const CXXRecordDecl *base)
{
    CharUnits position = virtuals(ast).getVirtualBaseOffsetOffset(derived, base);
    return types.at_offset(object, offset_in_table(address_of(object), position.getQuantity()),
                           ast.getRecordType(base));
}

string Unit::virtual_function(GlobalDecl method, const string &object, const string &type)
{
    called_virtuals.insert(cast<CXXMethodDecl>(method.getDecl())->getCanonicalDecl());
    return cat("((", type, ")", table_at(address_of(object)), "[",
               virtuals(ast).getMethodVTableIndex(method), "])");
}

bool Unit::is_called(const CXXMethodDecl *method) const
{
    return called_virtuals.count(method->getCanonicalDecl()) || declare_target(method) ||
           llvm::any_of(method->overridden_methods(),
                        [&](const CXXMethodDecl *other) { return is_called(other); });
}

// It moves `this` from a base to the whole object, and a covariant result the other way.
string Unit::thunk_for(const CXXMethodDecl *method, const string &callee, const ThunkInfo &thunk)
{
    int64_t position = thunk.This.Virtual.Itanium.VCallOffsetOffset;
    string stem =
        cat(callee, "_from_", thunk.This.NonVirtual, "_", position, "_", thunk.Return.NonVirtual);
    if (!thunk.Return.Virtual.isEmpty())
        throw Refusal{};
    return helper(method, stem, [&](const string &name) {
        bool has_result_place = !is_by_value(method->getReturnType());
        Strings names(has_result_place + 1 + method->getNumParams());
        for (size_t i = 0; i < names.size(); i++)
            names[i] = cat("ompicc_argument_", i);
        Strings arguments = names;
        string moved = cat("((char *)", names[has_result_place], " + ", thunk.This.NonVirtual, ")");
        arguments[has_result_place] =
            cat("(void *)(", moved, position ? " + " + offset_in_table(moved, position) : "", ")");
        string call = cat(callee, "(", join(arguments, ", "), ")");
        if (thunk.Return.NonVirtual)
            call = cat("({ char *result = (char *)", call, "; (void *)(result ? result + ",
                       thunk.Return.NonVirtual, " : 0); })");
        bool is_void = has_result_place || method->getReturnType()->isVoidType();
        return cat(signature(types, method, name, names), " { ", is_void ? "" : "return ", call,
                   "; }");
    });
}

string Unit::entry_for(const CXXRecordDecl *record, const VTableComponent &component,
                       const ThunkInfo *thunk)
{
    if (component.getKind() == VTableComponent::CK_VCallOffset)
        return cat("(ompicc_method)", component.getVCallOffset().getQuantity(), "L");
    if (component.getKind() == VTableComponent::CK_VBaseOffset)
        return cat("(ompicc_method)", component.getVBaseOffset().getQuantity(), "L");
    if (!component.isUsedFunctionPointerKind())
        return "0";
    const CXXMethodDecl *method = component.getFunctionDecl();
    if (method->isPureVirtual() || method->isDeleted() || !is_called(method))
        return "0";
    try {
        string callee = component.getKind() == VTableComponent::CK_DeletingDtorPointer
                            ? Body(*this, method).deleter(record)
                            : function(method);
        return "(ompicc_method)" + (thunk ? thunk_for(method, callee, *thunk) : callee);
    } catch (const Refusal &) {
        return "0";
    }
}

// An object that the host has made points into the host's table, whose address is recognised here.
string Unit::table_finder()
{
    Strings hosts;
    string choices;
    for (const auto &[key, table] : tables) {
        if (std::get<1>(key) || !table.record->isExternallyVisible())
            continue;
        string symbol,
            name = cat("ompicc_host_table_", hosts.size()),
            offset = cat("((unsigned long)table - ompicc_host_tables[", hosts.size(), "])");
        llvm::raw_string_ostream out(symbol);
        mangler->mangleCXXVTable(table.record, out);
        host_lines += cat("#pragma ompicc host extern char ", name, "[] __asm__(", literal(symbol),
                          ") __attribute__((weak));\n");
        hosts.push_back("(unsigned long)" + name);
        choices += cat("if (", offset, " - 1 < sizeof ", table.name, ") return &", table.name, "[",
                       offset, " / sizeof(void *)];\n");
    }
    string addresses = cat("static unsigned long ompicc_host_tables[", hosts.size() + 1, "]");
    host_lines += cat("#pragma ompicc host ", addresses, " = {", join(hosts, ", "), "};\n");
    return cat(addresses, ";\nstatic const ompicc_method *ompicc_table(const char *table) {\n",
               choices, "return (const ompicc_method *)table; }\n");
}

void Unit::fill_tables()
{
    // The host's objects may be of any class that has a function for the device.
    for (const FunctionDecl *function : all_functions)
        if (const auto *method = dyn_cast<CXXMethodDecl>(function);
            reads_tables && method && method->isVirtual() && !is_in_library(method) &&
            declare_target(method))
            table_of(method->getParent(), {});
    table_definitions = "";
    for (const auto &[key, table] : tables) {
        const auto &[record, name, pointer] = table;
        const VTableLayout &layout = *pointer;
        std::map<uint64_t, const ThunkInfo *> thunks;
        for (const auto &[index, thunk] : layout.vtable_thunks())
            thunks[index] = &thunk;
        Strings entries;
        for (const VTableComponent &component : layout.vtable_components())
            entries.push_back(entry_for(record, component, thunks[entries.size()]));
        table_definitions +=
            cat(line_marker(ast.getSourceManager(), record->getLocation()),
                "static const ompicc_method ", name, "[] = {", join(entries, ", "), "};\n");
    }
}

} // namespace cxx
