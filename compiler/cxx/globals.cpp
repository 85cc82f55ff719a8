// Variables of static storage. One that may change stays the C++ file's, and the companion has its
// address. A constant whose address the host need not know is simply defined again for the device.
#include "cxx/unit.hpp"

#include <clang/Sema/Sema.h>

namespace cxx
{

static const APValue *initial_value(const VarDecl *variable)
{
    const VarDecl *defined = nullptr;
    const Expr *initializer = variable->getAnyInitializer(defined);
    return initializer && !initializer->isValueDependent() ? defined->evaluateValue() : nullptr;
}

static bool is_shared_by_name(const VarDecl *variable)
{
    const VarDecl *defined = variable->getDefinition();
    return variable->isExternallyVisible() && variable->isFileVarDecl() &&
           (defined
                ? variable->getASTContext().GetGVALinkageForVariable(defined) == GVA_StrongExternal
                : !variable->getAnyInitializer());
}

string Unit::variable(const VarDecl *variable, SourceLocation at)
{
    variable = variable->getCanonicalDecl();
    if (!globals.count(variable)) {
        if (is_in_library(variable) && variable->isInStdNamespace() &&
            !variable->getAnyInitializer() &&
            StringRef(variable->getType().getAsString()).contains("stream"))
            throw Refusal{at, cat("'", label(variable),
                                  "' is used on the device, which has no iostreams; use printf")};
        if (isTemplateInstantiation(variable->getTemplateSpecializationKind()) &&
            !variable->getDefinition())
            sema.InstantiateVariableDefinition(at, const_cast<VarDecl *>(variable));
        bool is_fixed = variable->getType().isConstant(ast) && initial_value(variable);
        if (variable->isLocalVarDecl() && !is_fixed && !static_locals.count(variable))
            throw Refusal{at, cat("the device cannot reach '", label(variable),
                                  "', which is local to a function of the host; capture a copy")};
        if (variable->getTLSKind())
            throw Refusal{at, cat("'", label(variable),
                                  "' belongs to a host thread, so the device "
                                  "has no copy; pass its value instead")};
        string name =
            is_shared_by_name(variable) ? mangled(variable) : new_name(variable->getName(), false);
        global_names.insert(name);
        globals[variable].name = name;
        pending_globals.push_back(variable);
    }
    const string &name = globals[variable].name;
    return variable->getType()->isReferenceType() ? dereference(name) : name;
}

void Unit::note_mapped(const VarDecl *variable)
{
    if (globals.count(variable->getCanonicalDecl()))
        globals[variable->getCanonicalDecl()].is_mapped = true;
}

void Unit::note_static_local(const VarDecl *variable)
{
    static_locals.insert(variable->getCanonicalDecl());
}

// How the host's part of the companion gets at the variable. Returns the attribute that says so.
string Unit::host_declaration(const VarDecl *variable, const string &name, bool is_constant)
{
    QualType type = variable->getMostRecentDecl()->getType();
    if (variable->isExternallyVisible()) {
        // The host compiler leaves out an inline variable that the host does not use.
        host_lines += cat("#pragma ompicc host extern ", types.declare(type, name, is_constant),
                          " __asm__(", literal(mangled(variable)), ")",
                          is_shared_by_name(variable) ? ";\n" : " __attribute__((weak));\n");
        return "";
    }
    string symbol = cat("ompicc_address_", identity, "_", identifier(name));
    host_addresses += cat("extern \"C\" __attribute__((visibility(\"hidden\"))) void *const ",
                          symbol, " = (void *)__builtin_addressof(::", label(variable), ");\n");
    host_lines += cat("#pragma ompicc host extern ", types.declare(type, "*" + name, is_constant),
                      " __asm__(", literal(symbol), ");\n");
    return "__attribute__((ompicc_reference)) ";
}

void Unit::define_global(const VarDecl *variable)
{
    const string &name = globals[variable].name;
    const VarDecl *defined = variable->getDefinition() ? variable->getDefinition() : variable;
    QualType type = defined->getMostRecentDecl()->getType();
    bool is_shared = is_shared_by_name(variable), is_here = !is_shared || variable->getDefinition();
    const APValue *value = initial_value(variable);
    string initializer = value ? constant(type, *value) : "";
    const auto *construction = dyn_cast_or_null<CXXConstructExpr>(defined->getInit());
    bool is_dynamic = variable->getAnyInitializer() && initializer.empty() &&
                      !(construction && construction->getConstructor()->isTrivial() &&
                        !construction->getNumArgs());
    bool is_constant = type.isConstant(ast) && !is_dynamic;
    bool is_devices_own =
        variable->isLocalVarDecl() || (is_constant && !is_shared && !globals[variable].is_mapped);

    string start = line_marker(ast.getSourceManager(), defined->getLocation());
    if (is_in_library(variable) && !is_here)
        start = "\n# 1 \"<library>\" 3\n";
    if (!is_devices_own)
        start += host_declaration(variable, name, is_constant);
    string declaration = types.declare(type, name, is_constant);
    global_declarations += cat(start, is_shared ? "extern " : "static ", declaration, ";\n");
    if (is_here)
        global_definitions += cat(start, is_shared ? "" : "static ", declaration,
                                  initializer.empty() ? "" : " = " + initializer, ";\n");

    const DeclareTarget *target = declare_target(variable);
    if (is_devices_own) {
        global_declarations +=
            cat("#pragma omp declare target enter(", name, ") device_type(nohost)\n");
    } else if (target && !(is_dynamic && type.isConstant(ast) && !is_shared)) {
        global_declarations +=
            cat("#pragma omp declare target ", target->clause, "(", name, ")", target->rest, "\n");
        if (is_dynamic && target->clause != "link")
            initialised_late.push_back(variable);
    }
}

} // namespace cxx
