// A region stays where it is, as its own host version:
//
//     #pragma omp target parallel for map(a[:n])     { void *ompicc_slots[] = {&a, &n};
//     for (...)                                        if (ompicc_stub_0(ompicc_slots))
//                                                    #pragma omp parallel for
//                                                          for (...) }
//
// That text holds for all instantiations of a template. Where there are several, it picks their
// stub by the name of a local class; see runtime/calls/instances.c.
#include "cxx/host_file.hpp"

#include "cxx/openacc.hpp"

namespace cxx
{

static const char prelude[] = R"(
# 1 "<ompicc>" 3
namespace ompicc {
extern "C" char *__cxa_demangle(const char *, char *, unsigned long *, int *);
extern "C" void ompicc_data_close(struct ompicc_construct *);
extern "C" void *ompicc_use_device(const struct ompicc_construct *, const void *);
extern "C" void ompicc_join(void *);
typedef void *Stub(void **);
typedef Stub *Finder(const void *, decltype(__cxa_demangle) *);
struct Data {
    ompicc_construct *construct;
    explicit Data(void *opened) : construct((ompicc_construct *)opened) {}
    Data(const Data &) = delete;
    ~Data() { if (construct) ompicc_data_close(construct); }
    template <class T> T *view(T *base, const volatile void *first) const {
        char *device = (char *)ompicc_use_device(construct, (const void *)first);
        return (T *)(device - ((const char *)first - (const char *)base));
    }
};
struct Join { ~Join() { ompicc_join(this); } };
}
template <int> struct ompicc_lambda {};
)";

namespace
{

// Mangling asks for these through a plain function.
std::vector<const CXXRecordDecl *> mangled_lambdas;

#if LLVM_VERSION_MAJOR >= 21
using LambdaNumber = UnsignedOrNone;
#else
using LambdaNumber = std::optional<unsigned>;
#endif

LambdaNumber lambda_number(ASTContext &, const NamedDecl *decl)
{
    const auto *closure = dyn_cast<CXXRecordDecl>(decl);
    if (!closure || !closure->isLambda())
        return std::nullopt;
    mangled_lambdas.push_back(closure);
    return 1;
}

class HostFile
{
  public:
    HostFile(HostText &text, Unit &unit, const Sites &sites) : text(text), unit(unit), sites(sites)
    {
    }
    string write(const std::set<const CXXRecordDecl *> &records);

  private:
    void match_pragmas();
    void drop_variants();
    size_t lambda_at(SourceLocation at);
    string key_of(const Instance &instance);
    void tag_lambdas();
    void list_captures(const std::set<const CXXRecordDecl *> &records);
    string call(const Site &site);
    string views(const Site &site, size_t first, size_t end);
    size_t end_of(size_t pragma) const;
    void write_inner(const Site &site, size_t first, size_t end, const Directive *parent);
    size_t write_site(size_t index);
    void write_other(size_t index);
    void join_in_main();
    string late_initialisers();

    HostText &text;
    Unit &unit;
    const Sites &sites;
    std::map<size_t, const Directive *> directives; // Null for a declarative one.
    string declarations;
    Strings tags_at_file_scope;
};

[[noreturn]] void disagree(SourceLocation at, const string &file)
{
    throw Refusal{at, cat("the host compiler and Clang, which reads C++ for ompicc, see different "
                          "code in '",
                          file, "'; look for a test of the compiler's name or features")};
}

void HostFile::match_pragmas()
{
    const SourceManager &sources = unit.ast.getSourceManager();
    for (const auto &[file, indices] : text.pragmas) {
        auto read = unit.reading.pragmas.find(file);
        bool is_same = read != unit.reading.pragmas.end() && read->second.size() == indices.size();
        for (size_t i = 0; i < indices.size(); i++) {
            if (is_same)
                directives[indices[i]] = read->second[i];
            else if (text.at(indices[i]).contains("target") ||
                     text.at(indices[i]).contains("pragma acc"))
                disagree(sources.getLocForStartOfFile(sources.getMainFileID()), file);
        }
    }
}

// A range of variants for another compiler's devices is left out, as it is in C.
void HostFile::drop_variants()
{
    size_t begin = 0, depth = 0;
    for (const auto &[index, directive] : directives) {
        StringRef line = text.at(index);
        bool begins = line.contains("begin declare variant");
        if (text.tokens[index].is_in_system_header ||
            !(begins || line.contains("end declare variant")))
            continue;
        if (begins && !depth && !(line.contains("arch") && !line.contains("match_none")))
            throw Refusal{{},
                          cat(text.tokens[index].file.trim('"'), ":", text.tokens[index].line,
                              ":1: error: ompicc does not support 'begin declare variant' in C++; "
                              "use 'declare variant' on each function")};
        begin = begins && !depth ? index : begin;
        depth += begins ? 1 : -1;
        if (!depth)
            text.remove(begin, index + 1);
    }
}

// Lambdas -----------------------------------------------------------------------------------------

size_t HostFile::lambda_at(SourceLocation at)
{
    auto found = unit.reading.brackets.find(at);
    if (found == unit.reading.brackets.end())
        throw Refusal{at, "ompicc cannot pass this lambda to the device as it is written; store it "
                          "in a variable first"};
    const Position &position = found->second;
    if (text.brackets[position.file].size() != unit.reading.bracket_counts.at(position.file))
        disagree(at, position.file);
    return text.brackets[position.file][position.index];
}

string HostFile::key_of(const Instance &instance)
{
    static std::unique_ptr<MangleContext> mangler(
        ItaniumMangleContext::create(unit.ast, unit.ast.getDiagnostics(), lambda_number));
    string name;
    llvm::raw_string_ostream out(name);
    mangler->mangleCXXRTTIName(unit.ast.getRecordType(instance.marker.key), out);
    // The mark of internal linkage is not for types, and no demangler takes it there.
    for (const string &tag : tags_at_file_scope)
        for (size_t at = 0; (at = name.find(cat("L", tag.size(), tag))) != string::npos;)
            name.erase(at, 1);
    return name.substr(strlen("_ZTS"));
}

// Those that tell instantiations apart: all that their names hold, but for the ones round the site.
void HostFile::tag_lambdas()
{
    std::set<SourceLocation> telling;
    std::set<const CXXRecordDecl *> closures;
    for (const auto &[directive, site] : sites)
        for (const Instance &instance : site.instances) {
            mangled_lambdas.clear();
            key_of(instance);
            closures.insert(mangled_lambdas.begin(), mangled_lambdas.end());
            for (const CXXRecordDecl *closure : mangled_lambdas)
                if (site.instances.size() > 1 && !closure->Encloses(instance.function))
                    telling.insert(closure->getLocation());
        }
    std::set<SourceLocation> wrapped;
    for (const CXXRecordDecl *closure : closures) {
        SourceLocation at = closure->getLocation();
        if (!telling.count(at))
            continue;
        size_t tag = std::distance(telling.begin(), telling.find(at));
        const_cast<CXXRecordDecl *>(closure)->setDeclName(
            &unit.ast.Idents.get(cat("ompicc_lambda_", tag)));
        if (closure->getDeclContext()->isFileContext())
            tags_at_file_scope.push_back(closure->getNameAsString());
        if (!wrapped.insert(at).second)
            continue;
        size_t open = lambda_at(at);
        bool is_local = closure->getDeclContext()->isFunctionOrMethod() &&
                        !isa_and_nonnull<ParmVarDecl>(closure->getLambdaContextDecl());
        bool may_capture = is_local || isa_and_nonnull<FieldDecl>(closure->getLambdaContextDecl());
        text.insert_before(open,
                           cat(may_capture ? "[&]" : "[]", "(ompicc_lambda<", tag, ">) { return "));
        text.insert_after(text.past_lambda(open) - 1, "; }({})");
    }
}

// No rule fixes the order of implicit captures, so the host's are spelt out in Clang's order.
void HostFile::list_captures(const std::set<const CXXRecordDecl *> &records)
{
    std::map<SourceLocation, Strings> lists;
    for (const CXXRecordDecl *closure : records) {
        if (!closure->isLambda() || closure->getLambdaCaptureDefault() == LCD_None)
            continue;
        Strings list;
        for (const LambdaCapture &capture : closure->captures()) {
            if (capture.isExplicit())
                continue;
            string name =
                capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "this";
            if (capture.getCaptureKind() == LCK_ByRef)
                name.insert(0, "&");
            if (capture.capturesVariable() && is_of_pack(capture.getCapturedVar()))
                name += "...";
            if (!llvm::is_contained(list, name))
                list.push_back(name);
        }
        if (lists.emplace(closure->getLocation(), list).first->second != list)
            throw Refusal{closure->getLocation(),
                          "this lambda goes to the device, and captures different variables in "
                          "different instantiations; list its captures"};
    }
    for (const auto &[at, list] : lists) {
        size_t open = lambda_at(at);
        bool has_explicit = text.at(open + 2) == ",";
        text.replace(open + 1, "");
        if (has_explicit)
            text.replace(open + 2, "");
        text.insert_before(text.past_brackets(open) - 1,
                           (has_explicit && !list.empty() ? ", " : "") + join(list, ", "));
    }
}

// Sites -------------------------------------------------------------------------------------------

// Returns statements, the last of which ends in the stub's call.
string HostFile::call(const Site &site)
{
    string start;
    for (const string &pack : site.packs)
        start += cat("void *ompicc_pack_", pack, "[] = {(void *)__builtin_addressof(", pack,
                     ")..., 0}; ");
    start += cat("void *ompicc_slots[] = {", join(site.slots, ", "), site.slots.empty() ? "0" : "",
                 "}; ");
    string hidden = "extern \"C\" __attribute__((visibility(\"hidden\"))) ompicc::";
    if (site.instances.size() == 1) {
        declarations += cat(hidden, "Stub ", site.instances[0].stub, ";\n");
        return cat(start, "void *ompicc_result = ", site.instances[0].stub, "(ompicc_slots); ");
    }
    if (site.instances.empty())
        return "void *ompicc_result = (__builtin_trap(), nullptr); ";
    if (!unit.ast.getLangOpts().RTTI)
        throw Refusal{site.directive->at,
                      "ompicc tells the instantiations of this construct apart by "
                      "their types' names; compile this file without -fno-rtti"};
    Strings keys, stubs;
    for (const Instance &instance : site.instances) {
        keys.push_back(literal(key_of(instance)));
        stubs.push_back(instance.stub);
    }
    PresumedLoc place = unit.ast.getSourceManager().getPresumedLoc(site.directive->at);
    string finder = cat("ompicc_find_", unit.identity, "_", site.number);
    declarations += cat(hidden, "Finder ", finder, ";\n");
    unit.stubs +=
        cat("#pragma ompicc host __attribute__((visibility(\"hidden\"))) void *(*", finder,
            "(const void *key, ompicc_demangler *demangle))(void **) {",
            " static const struct ompicc_site site = {", place.getLine(), ", 0, ",
            literal(place.getFilename()), "}; static const char *const names[] = {",
            join(keys, ", "), ", 0}; static void *(*const stubs[])(void **) = {", join(stubs, ", "),
            "}; return stubs[ompicc_find_instance(&site, key, names, demangle)]; }\n");
    return cat(
        start, "struct ompicc_site { virtual void name() {} } ompicc_key; ",
        "static ompicc::Stub *const ompicc_stub = ", finder,
        "(&ompicc_key, ompicc::__cxa_demangle); void *ompicc_result = ompicc_stub(ompicc_slots); ");
}

// The names in `use_device_ptr` and `use_device_addr` are hidden by views of the device's storage.
string HostFile::views(const Site &site, size_t first, size_t end)
{
    string addresses, names;
    for (const Clause &clause : site.directive->clauses)
        for (const Item &item : clause.items) {
            if (!StringRef(clause.name).starts_with("use_device"))
                continue;
            Words words = site.directive->holes[item.base].words;
            string name = words.back().text, view = cat("ompicc_view_", item.base);
            if (words.size() != 1 && spelling(words) != "this -> " + name)
                throw Refusal{site.directive->at, cat("'", item.first,
                                                      "' is no variable; copy its address to "
                                                      "one, and name that in 'use_device_ptr'")};
            bool is_pointer = is_pointer_view(site, clause, item);
            string base = is_pointer ? name : "__builtin_addressof(" + name + ")";
            addresses += cat("auto ", view, " = ompicc_data.view(", base, ", ",
                             item.sections.empty() ? base : "&" + item.first, "); ");
            names +=
                cat(is_pointer ? "auto " : "auto &", name, is_pointer ? " = " : " = *", view, "; ");
            bool is_member =
                !site.instances.empty() &&
                isa<MemberExpr>(site.instances[0].marker.holes[item.base]->IgnoreParenImpCasts());
            for (size_t at = first; is_member && at < end; at++)
                if (text.at(at) == "this" && text.at(at + 1) == "->" && text.at(at + 2) == name) {
                    text.replace(at, "");
                    text.replace(at + 1, "");
                }
        }
    return addresses + names;
}

size_t HostFile::end_of(size_t pragma) const
{
    return text.past_statement(pragma, [&](size_t index) {
        auto found = directives.find(index);
        return found == directives.end() || !found->second || found->second->is_standalone();
    });
}

void HostFile::write_inner(const Site &site, size_t first, size_t end, const Directive *parent)
{
    for (auto next = directives.lower_bound(first);
         next != directives.end() && next->first < end;) {
        auto [index, directive] = *next;
        if (directive)
            text.replace(index, host_directives(site.version, *directive, parent));
        else
            write_other(index);
        write_inner(site, index + 1, end_of(index), directive);
        next = directives.lower_bound(end_of(index));
    }
}

// Returns the index from which to go on.
size_t HostFile::write_site(size_t index)
{
    const Site &site = sites.at(directives[index]);
    const Directive &directive = *site.directive;
    size_t end = end_of(index);
    string start = "{ " + call(site);
    if (directive.is_region()) {
        start += "if (__builtin_expect(!!ompicc_result, 0)) {" +
                 host_directives(site.version, directive, nullptr);
        write_inner(site, index + 1, end, &directive);
    } else if (!directive.is_standalone()) {
        start += "ompicc::Data ompicc_data(ompicc_result); " + views(site, index + 1, end);
        if (directive.find("depend") || directive.find("nowait"))
            start += host_task_group(directive);
        start += "{";
    }
    text.replace(index, start + (directive.is_standalone() ? "}" : ""));
    if (!directive.is_standalone())
        text.insert_after(end - 1, text.tokens[end - 1].is_pragma ? "\n}}" : "}}");
    return directive.is_region() ? end : index + 1;
}

// The host compiler must see nothing that is about devices.
void HostFile::write_other(size_t index)
{
    const Directive *directive = directives[index];
    StringRef line = text.at(index).split("omp").second.ltrim();
    if (directive && is_openacc(*directive)) {
        if (directive->has("atomic"))
            text.replace(index, "\n#pragma omp" + text.at(index).split("acc").second.str() + "\n");
        return;
    }
    if (directive) {
        bool hides_target = llvm::any_of(directive->clauses, [](const Clause &clause) {
            return clause.variant && clause.variant->is_for_device();
        });
        if (hides_target || directive->has("interop") || directive->has("dispatch"))
            throw Refusal{directive->at,
                          cat("ompicc does not support ", hides_target ? "'target' in a " : "", "'",
                              directive->leaves[0], "' in C++; move it to a C file")};
        if (directive->has("taskgraph"))
            text.replace(index, host_task_group(*directive));
        return;
    }
    string words = join({llvm::getToken(line, " \t(").first.str(),
                         llvm::getToken(llvm::getToken(line, " \t(").second, " \t(").first.str()},
                        "_");
    bool is_range = is_among(words, "begin_declare end_declare") && line.contains("target");
    if (is_range || is_among(words, "declare_target declare_mapper") ||
        line.starts_with("requires"))
        text.replace(index, "");
}

// Work that the program never waits for must end before the frame of `main` does.
void HostFile::join_in_main()
{
    for (size_t at = 0; at < text.tokens.size(); at = text.past_brackets(at))
        if (text.at(at) == "main" && text.at(at + 1) == "(" &&
            text.at(text.past_brackets(at + 1)) == "{")
            text.insert_after(text.past_brackets(at + 1), " ompicc::Join ompicc_end_of_main; ");
}

// A `declare target` variable that the host initialises by running code is copied to all devices.
string HostFile::late_initialisers()
{
    Strings names;
    for (const VarDecl *variable : unit.initialised_late)
        names.push_back(unit.variable(variable, {}));
    if (names.empty())
        return "";
    string stub = "ompicc_initialise_" + unit.identity;
    unit.stubs +=
        cat("#pragma ompicc host int ompicc_get_num_devices(void);\n",
            "#pragma ompicc device\nint ompicc_get_num_devices(void);\n#pragma ompicc both\n",
            "__attribute__((visibility(\"hidden\"))) int ", stub, "(void)\n{\n",
            "for (int ompicc_at = 0; ompicc_at < ompicc_get_num_devices(); ompicc_at++) {",
            line_marker(unit.ast.getSourceManager(), unit.initialised_late[0]->getLocation()),
            "#pragma omp target update device(ompicc_at) to(", join(names, ", "),
            ")\n}\nreturn 0;\n}\n");
    return cat("extern \"C\" int ", stub, "(); static int ompicc_initialised = ", stub, "();\n");
}

string HostFile::write(const std::set<const CXXRecordDecl *> &records)
{
    match_pragmas();
    drop_variants();
    tag_lambdas();
    list_captures(records);
    for (auto [index, directive] : directives)
        for (const char *word : {"induction", "fuse", "split"})
            if (directive && (directive->find(word) || directive->has(word)))
                throw Refusal{directive->at, cat("ompicc does not support '", word,
                                                 "' in C++; move it to a C file")};
    bool defers = false;
    for (auto next = directives.begin(); next != directives.end();) {
        auto [index, directive] = *next;
        bool is_site = directive && directive->is_for_device();
        defers |= is_site && directive->find("nowait");
        if (!is_site)
            write_other(index);
        next = directives.lower_bound(is_site ? write_site(index) : index + 1);
    }
    if (defers)
        join_in_main();
    return cat(text.result(prelude + declarations), "\n# 1 \"<ompicc>\" 3\n", unit.host_addresses,
               late_initialisers());
}

} // namespace

string host_file(HostText &text, Unit &unit, const Sites &sites,
                 const std::set<const CXXRecordDecl *> &records)
{
    return HostFile(text, unit, sites).write(records);
}

} // namespace cxx
