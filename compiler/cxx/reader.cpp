#include "cxx/reader.hpp"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace cxx
{

#define OWN_FOLDER "/<ompicc>"

string real_path(StringRef file)
{
    static std::map<string, string> known;
    auto [entry, is_new] = known.emplace(file.str(), file.str());
    SmallString<256> path;
    if (is_new && !llvm::sys::fs::real_path(file, path))
        entry->second = path.str();
    return entry->second;
}

bool may_open_lambda(StringRef before, bool before_is_name, StringRef after)
{
    if (before_is_name)
        return is_among(before, "return else co_return");
    return !is_among(before, "] [ >") && after != "[" &&
           (before != ")" || is_among(after, "= & ]"));
}

namespace
{

class DirectiveHandler : public PragmaHandler
{
  public:
    DirectiveHandler(StringRef name, Reading &reading) : PragmaHandler(name), reading(reading)
    {
    }

    void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                      Token &first) override
    {
        std::vector<Word> words;
        if (getName() == "acc")
            words.push_back({first, "acc"});
        for (Token token; preprocessor.Lex(token), token.isNot(tok::eod);)
            words.push_back({token, preprocessor.getSpelling(token)});
        SourceLocation at = preprocessor.getSourceManager().getExpansionLoc(introducer.Loc);
        string start = spelling(Words(words).take_front(3));
        markers.push_back(
            make_marker(preprocessor, reading, at, open_variants ? Words() : Words(words)));
        open_variants -= open_variants && start == "end declare variant";
        if (start == "begin declare variant" && !open_variants++)
            skip_variants(preprocessor);
        if (!markers.back().empty())
            preprocessor.EnterTokenStream(markers.back(), true, true);
    }

  private:
    // They have the names of their base functions. host_file.cpp refuses any that could be chosen.
    void skip_variants(Preprocessor &preprocessor)
    {
        Token token;
        do
            preprocessor.Lex(token);
        while (open_variants && token.isNot(tok::eof));
        markers.emplace_back(1, token);
    }

    Reading &reading;
    std::deque<std::vector<Token>> markers;
    int open_variants = 0;
};

// The user's files must mean to Clang what they mean to the host compiler, so in those it goes by
// that compiler's name. The standard library has to know who is really reading it.
class Disguise : public PPCallbacks
{
  public:
    Disguise(Preprocessor &preprocessor, const HostCompiler &host, Reading &reading)
        : preprocessor(preprocessor), host(host), handler("omp", reading),
          openacc_handler("acc", reading)
    {
    }

    void FileChanged(SourceLocation at, FileChangeReason, SrcMgr::CharacteristicKind kind,
                     FileID) override
    {
        // By now the parser has put in a handler that ignores OpenMP. One is removed by its name.
        if (!std::exchange(has_handler, true)) {
            preprocessor.RemovePragmaHandler(&handler);
            preprocessor.AddPragmaHandler(&handler);
            if (host.macros.count("_OPENACC")) {
                preprocessor.RemovePragmaHandler(&openacc_handler);
                preprocessor.AddPragmaHandler(&openacc_handler);
            }
        }
        const SourceManager &sources = preprocessor.getSourceManager();
        OptionalFileEntryRef file = sources.getFileEntryRefForID(sources.getFileID(at));
        bool is_users = file && (!SrcMgr::isSystem(kind) ||
                                 llvm::sys::path::filename(file->getName()) == "omp.h");
        if (is_users != is_on && !host.macros.count("__clang__") && is_defined("__STDC__"))
            swap();
    }

  private:
    bool is_defined(StringRef name)
    {
        return preprocessor.isMacroDefined(name);
    }

    void swap()
    {
        is_on = !is_on;
        for (const char *name : {"__clang__", "__clang_major__", "__clang_minor__", "__llvm__",
                                 "__GNUC__", "__GNUC_MINOR__", "__GNUG__"}) {
            IdentifierInfo *macro = preprocessor.getIdentifierInfo(name);
            if (!others.count(name))
                others[name] = preprocessor.getMacroInfo(
                    preprocessor.getIdentifierInfo(cat("__OMPICC_HOST", name)));
            MacroInfo *next = std::exchange(others[name], preprocessor.getMacroInfo(macro));
            if (next)
                preprocessor.appendDefMacroDirective(macro, next);
            else
                preprocessor.appendMacroDirective(macro, &removals.emplace_back(start()));
        }
    }

    SourceLocation start()
    {
        const SourceManager &sources = preprocessor.getSourceManager();
        return sources.getLocForStartOfFile(sources.getMainFileID());
    }

    Preprocessor &preprocessor;
    const HostCompiler &host;
    DirectiveHandler handler, openacc_handler;
    std::map<string, MacroInfo *> others;
    std::deque<UndefMacroDirective> removals;
    bool has_handler = false, is_on = false;
};

class BracketCounter
{
  public:
    BracketCounter(Preprocessor &preprocessor, Reading &reading)
        : sources(preprocessor.getSourceManager()), reading(reading)
    {
        before.startToken();
        last.startToken();
    }

    void operator()(const Token &token)
    {
        if (token.isAnnotation() || token.is(tok::eod))
            return;
        if (last.is(tok::l_square) &&
            may_open_lambda(text_of(before), before.getIdentifierInfo(), text_of(token))) {
            PresumedLoc place = sources.getPresumedLoc(sources.getExpansionLoc(last.getLocation()));
            string file = real_path(place.getFilename());
            reading.brackets[last.getLocation()] = {file, reading.bracket_counts[file]++};
        }
        before = std::exchange(last, token);
    }

  private:
    static StringRef text_of(const Token &token)
    {
        const char *punctuator = tok::getPunctuatorSpelling(token.getKind());
        return token.getIdentifierInfo() ? token.getIdentifierInfo()->getName()
               : punctuator              ? punctuator
                                         : "0";
    }

    const SourceManager &sources;
    Reading &reading;
    Token before, last;
};

using Use = std::function<void(Sema &, Reading &)>;

class Action : public ASTFrontendAction
{
  public:
    Action(const HostCompiler &host, const Use &use) : host(host), use(use)
    {
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override
    {
        Preprocessor &preprocessor = compiler.getPreprocessor();
        preprocessor.addPPCallbacks(std::make_unique<Disguise>(preprocessor, host, reading));
        preprocessor.setTokenWatcher(BracketCounter(preprocessor, reading));
        return std::make_unique<Consumer>(*this);
    }

  private:
    struct Consumer : ASTConsumer {
        explicit Consumer(Action &action) : action(action)
        {
        }
        void HandleTranslationUnit(ASTContext &ast) override
        {
            if (!ast.getDiagnostics().hasErrorOccurred())
                action.use(action.getCompilerInstance().getSema(), action.reading);
        }
        Action &action;
    };

    const HostCompiler &host;
    const Use &use;
    Reading reading;
};

string standard_of(const HostCompiler &host)
{
    long date = std::stol(host.macros.at("__cplusplus"));
    const char *year = date > 202002   ? "23"
                       : date > 201703 ? "20"
                       : date > 201402 ? "17"
                       : date > 201103 ? "14"
                                       : "11";
    return cat(host.macros.count("__STRICT_ANSI__") ? "-std=c++" : "-std=gnu++", year);
}

// Clang needs its own <stdarg.h> and kin, but the types of <omp.h> are the host compiler's.
Strings command_for(const HostCompiler &host, const Strings &arguments, string &omp_header)
{
    Strings command = {"clang++",
                       "-fsyntax-only",
                       "-nostdinc",
                       "-w",
                       "-Wno-everything",
                       "-fno-caret-diagnostics",
                       "-fbracket-depth=2048",
                       "-fconstexpr-steps=33554432",
                       standard_of(host),
                       "-D__malloc__(...)=__malloc__",
                       "-D_REENTRANT=1",
                       "-D_OPENMP=" + host.macros.at("_OPENMP")};
    if (host.macros.count("_OPENACC"))
        command.push_back("-D_OPENACC=" + host.macros.at("_OPENACC"));
    for (const char *name : {"__GNUC__", "__GNUC_MINOR__", "__GNUG__"})
        command.push_back(cat("-D__OMPICC_HOST", name, "=", host.macros.at(name)));
    // The driver would take a precompiled header of the host compiler's for one of its own.
    for (auto word = arguments.begin(); word != arguments.end(); word++) {
        if (*word == "-include" && word + 1 != arguments.end())
            command.insert(command.end(), {"-Xclang", *word++, "-Xclang"});
        command.push_back(*word);
    }
    for (const string &folder : host.folders) {
        if (omp_header.empty() && llvm::sys::fs::exists(folder + "/stdarg.h")) {
            omp_header = "#include_next <omp.h>\n";
            command.insert(command.end(),
                           {"-isystem", OWN_FOLDER, "-isystem", CLANG_FOLDER "/include"});
        }
        if (omp_header.find("_next") != string::npos && llvm::sys::fs::exists(folder + "/omp.h"))
            omp_header = "#include \"" + folder + "/omp.h\"\n";
        command.insert(command.end(), {"-isystem", folder});
    }
    return command;
}

} // namespace

bool read_source(const HostCompiler &host, const Strings &arguments, const Use &use)
{
    string omp_header;
    Strings command = command_for(host, arguments, omp_header);
    std::vector<const char *> words;
    for (const string &word : command)
        words.push_back(word.c_str());
    std::shared_ptr<CompilerInvocation> invocation = createInvocation(words);
    if (!invocation)
        return false;
    std::vector<string> &includes = invocation->getPreprocessorOpts().Includes;
    includes.insert(includes.begin(), OWN_FOLDER "/markers.h");

    auto own = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    own->addFile(OWN_FOLDER "/markers.h", 0, llvm::MemoryBuffer::getMemBuffer(marker_prelude));
    own->addFile(OWN_FOLDER "/omp.h", 0, llvm::MemoryBuffer::getMemBuffer(omp_header));
    auto files =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    files->pushOverlay(own);

    // Nothing is torn down: the preprocessor believes that it owns our handler.
    invocation->getFrontendOpts().DisableFree = true;
#if LLVM_VERSION_MAJOR >= 21
    static CompilerInstance &compiler = *new CompilerInstance(invocation);
#else
    static CompilerInstance &compiler = *new CompilerInstance;
    compiler.setInvocation(invocation);
#endif
#if LLVM_VERSION_MAJOR >= 20
    compiler.createDiagnostics(*files);
#else
    compiler.createDiagnostics();
#endif
    compiler.createFileManager(files);
    Action action(host, use);
    return compiler.ExecuteAction(action);
}

} // namespace cxx
