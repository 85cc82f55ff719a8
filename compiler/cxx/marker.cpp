// An executable directive becomes the start of a statement, and a declarative one a class:
//
//     #pragma omp target map(a[0:n])     if (({ struct ompicc_site {}; (void)&a; (long)(n); ...
//     ...                                    0 * 17; })) ; else ...
//
//     #pragma omp declare reduction      struct ompicc_declared_3_0 {
//         (id : T : combiner)                static void combine(T &omp_out, T &omp_in) ...
#include "cxx/reader.hpp"

#include <clang/Lex/Preprocessor.h>

namespace cxx
{

// Clang lets `+` and `*` reduce a class that has them, as programs do with std::complex.
const char marker_prelude[] = R"(
#pragma clang system_header
template <class T> auto ompicc_add(T *out, T *in)
    -> decltype((void)(int T::*)0, (void)(*out = *out + *in)) { *out = *out + *in; }
template <class T> auto ompicc_multiply(T *out, T *in)
    -> decltype((void)(int T::*)0, (void)(*out = *out * *in)) { *out = *out * *in; }
template <class T> struct ompicc_sum {
    static void combine(T &omp_out, T &omp_in) { ompicc_add(&omp_out, &omp_in); }
    static void start(T &) { T omp_priv = T(); }
};
template <class T> struct ompicc_product {
    static void combine(T &omp_out, T &omp_in) { ompicc_multiply(&omp_out, &omp_in); }
    static void start(T &) { T omp_priv = T(1); }
};
template <class T> auto ompicc_by_sum(T *x) -> decltype(ompicc_add(x, x), ompicc_sum<T>());
template <class T> auto ompicc_by_product(T *x) -> decltype(ompicc_multiply(x, x), ompicc_product<T>());
template <class T, unsigned long N> auto ompicc_by_sum(T (*x)[N]) -> decltype(ompicc_by_sum(*x));
template <class T, unsigned long N> auto ompicc_by_product(T (*x)[N]) -> decltype(ompicc_by_product(*x));
int ompicc_by_sum(...);
int ompicc_by_product(...);
)";

static const char declared_prefix[] = "ompicc_declared_";

namespace
{

class MarkerWriter
{
  public:
    MarkerWriter(Preprocessor &preprocessor, Reading &reading, SourceLocation at)
        : preprocessor(preprocessor), reading(reading), at(at)
    {
    }
    void write(Words pragma);

    std::vector<Token> tokens;
    const Directive *directive = nullptr;

  private:
    void add(const string &text);
    void add(Words words);
    void add_hole(const Hole &hole);
    void add_combiners(const Directive &parsed, const Clause &clause);
    void add_marker(const Directive &parsed);
    void open_class(size_t index, Words type);
    void add_reduction(Words arguments, Words initializer);
    void add_mapper(Words arguments, Words clauses);
    void note_targets(Words words);
    void note_routine(Words words);
    void note_declare(Words words);

    Preprocessor &preprocessor;
    Reading &reading;
    SourceLocation at;
};

void MarkerWriter::add(const string &text)
{
    Lexer lexer(at, preprocessor.getLangOpts(), text.data(), text.data(),
                text.data() + text.size());
    for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
        preprocessor.CreateString(
            StringRef(lexer.getBufferLocation() - token.getLength(), token.getLength()), token, at,
            at);
        if (token.is(tok::raw_identifier))
            preprocessor.LookUpIdentifierInfo(token);
        tokens.push_back(token);
    }
}

void MarkerWriter::add(Words words)
{
    for (const Word &word : words)
        tokens.push_back(word.token);
}

void MarkerWriter::add_hole(const Hole &hole)
{
    static const char *const starts[] = {"(long)(", "(bool)(", "(void)__builtin_addressof(",
                                         "(void)(", "(void)__builtin_addressof("};
    Words words = hole.words;
    if (hole.kind == Hole::ITERATOR) {
        words = words.take_back();
        add("long");
        add(words);
        add(";");
    }
    add(starts[hole.kind]);
    add(words);
    add(");");
}

void MarkerWriter::add_combiners(const Directive &parsed, const Clause &clause)
{
    for (const Item &item : clause.items) {
        if (!is_among(clause.identifier, "+ - *"))
            continue;
        add(cat("typedef decltype(ompicc_by_", clause.identifier == "*" ? "product" : "sum",
                "(__builtin_addressof("));
        add("(");
        add(parsed.holes[item.base].words);
        add(")");
        for (const Piece &piece : item.sections)
            add(piece.text == "[" ? "[0]" : "");
        add(cat("))) ompicc_combiner_", item.base, ";"));
    }
}

void MarkerWriter::add_marker(const Directive &parsed)
{
    reading.directives.push_back(parsed);
    add("if (__extension__({ struct ompicc_site {};");
    for (const Clause &clause : parsed.clauses) {
        add("{");
        for (int hole = clause.first_hole; hole < clause.end_hole; hole++)
            add_hole(parsed.holes[hole]);
        add_combiners(parsed, clause);
        add("}");
    }
    add(cat("0 * ", reading.directives.size() - 1, "; })) ;",
            parsed.is_standalone() ? "" : " else"));
}

void MarkerWriter::open_class(size_t index, Words type)
{
    add(cat("struct ", declared_prefix, reading.declared.size() - 1, "_", index, " { typedef"));
    add(type);
    add("ompicc_type;");
}

void MarkerWriter::add_reduction(Words arguments, Words initializer)
{
    std::vector<Words> parts = split(arguments, ":");
    if (parts.size() != 3)
        return;
    reading.declared.push_back({at, spelling(parts[0]), ""});
    size_t index = 0;
    for (Words type : split(parts[1], ",", true)) {
        open_class(index++, type);
        add("static void combine(ompicc_type &omp_out, ompicc_type &omp_in) {");
        add(parts[2]);
        add("; } static void start(ompicc_type &omp_orig) { ompicc_type");
        if (initializer.empty() || initializer[0].text != "omp_priv")
            add("omp_priv{};");
        add(initializer);
        add("; } };");
    }
}

void MarkerWriter::add_mapper(Words arguments, Words clauses)
{
    std::vector<Words> parts = split(arguments, ":");
    if (parts.back().size() < 2)
        return;
    reading.declared.push_back({at, parts.size() > 1 ? spelling(parts[0]) : "default", ""});
    open_class(0, parts.back().drop_back());
    add("static void map(ompicc_type &");
    add(parts.back().take_back());
    add(") {");
    Directive mapper;
    mapper.at = at;
    parse_clauses(mapper, clauses);
    add_marker(mapper);
    add("} };");
}

void MarkerWriter::note_targets(Words words)
{
    std::vector<DeclareTarget> named;
    string rest;
    for (size_t next = 0, end = 0; next < words.size(); next = end) {
        bool is_list = words[next].text == "(";
        size_t open = is_list ? next : next + 1;
        end = open < words.size() && words[open].text == "(" ? past_brackets(words, open) : open;
        if (!is_list && !is_among(words[next].text, "to enter link local")) {
            rest += " " + spelling(words.slice(next, end - next));
            continue;
        }
        for (Words item : split(words.slice(open + 1, end - open - 2), ",")) {
            const Word *name = llvm::find_if(item, [](const Word &w) { return w.text == "["; });
            if (name != item.begin())
                named.push_back({at, {}, name[-1].text, is_list ? "enter" : words[next].text, ""});
        }
    }
    if (named.empty())
        named.push_back({at, {}, "", "enter", ""});
    for (DeclareTarget &target : named) {
        target.rest = rest;
        reading.targets.push_back(target);
    }
}

void MarkerWriter::note_routine(Words words)
{
    if (llvm::any_of(words, [](const Word &word) { return word.text == "bind"; }))
        add("static_assert(false, \"ompicc does not support 'bind' in C++\");");
    bool is_named = !words.empty() && words[0].text == "(" && past_brackets(words, 0) > 2;
    if (is_named)
        reading.targets.push_back({at, {}, words[past_brackets(words, 0) - 2].text, "enter", ""});
    else
        reading.targets.push_back({at, at, "", "enter", ""});
}

void MarkerWriter::note_declare(Words words)
{
    add("static_assert(!*__builtin_FUNCTION(), \"in C++, ompicc supports 'declare' only outside "
        "functions; use 'data'\");");
    std::vector<Word> clauses = words.vec();
    for (size_t next = 0; next + 1 < clauses.size(); next++) {
        if (clauses[next + 1].text != "(" || clauses[next].text == "link")
            continue;
        if (!is_among(clauses[next].text, "create copyin device_resident"))
            add(cat("static_assert(false, \"ompicc does not support '", clauses[next].text,
                    "' on 'declare' in C++\");"));
        clauses[next].text = "enter";
    }
    if (!clauses.empty())
        note_targets(clauses);
}

void MarkerWriter::write(Words pragma)
{
    string start = spelling(pragma.take_front(2)), longer = spelling(pragma.take_front(3));
    size_t end = pragma.size() > 3 ? past_brackets(pragma, 2) : 0;
    Words arguments = end > 3 ? pragma.slice(3, end - 4) : Words(), rest = pragma.drop_front(end);
    if (start == "acc cache")
        return;
    if (start == "acc routine") {
        note_routine(pragma.drop_front(2));
    } else if (start == "acc declare") {
        note_declare(pragma.drop_front(2));
    } else if (start == "declare target" || longer == "begin declare target") {
        note_targets(pragma.drop_front(pragma[0].text == "begin" ? 3 : 2));
    } else if (longer == "end declare target") {
        for (DeclareTarget &target : llvm::reverse(reading.targets))
            if (target.name.empty() && target.end.isInvalid()) {
                target.end = at;
                break;
            }
    } else if (start == "declare reduction") {
        add_reduction(arguments, rest.size() > 3 ? rest.drop_front(2).drop_back() : Words());
    } else if (start == "declare mapper") {
        add_mapper(arguments, rest);
    } else if (start == "declare variant" && !arguments.empty()) {
        reading.variants.push_back({at, arguments.back().text, spelling(rest)});
    } else if (pragma[0].text == "requires") {
        reading.requirements.push_back(spelling(pragma));
    } else if (start == "begin metadirective" ||
               !is_among(pragma[0].text,
                         "begin end declare threadprivate allocate assumes nothing")) {
        add_marker(parse_directive(at, pragma.drop_front(pragma[0].text == "begin")));
        directive = &reading.directives.back();
    }
}

} // namespace

std::vector<Token> make_marker(Preprocessor &preprocessor, Reading &reading, SourceLocation at,
                               Words pragma)
{
    MarkerWriter writer(preprocessor, reading, at);
    if (!pragma.empty())
        writer.write(pragma);
    const SourceManager &sources = preprocessor.getSourceManager();
    reading.pragmas[real_path(sources.getPresumedLoc(at).getFilename())].push_back(
        writer.directive);
    return writer.tokens;
}

static const Expr *hole_in(const Expr *statement)
{
    const Expr *hole = statement->IgnoreImplicit();
    if (const auto *cast = dyn_cast<CStyleCastExpr>(hole); cast && !cast->getType()->isVoidType())
        return statement;
    hole = cast<CStyleCastExpr>(hole)->getSubExpr();
    const auto *call = dyn_cast<CallExpr>(hole->IgnoreImplicit());
    return call ? call->getArg(0) : hole;
}

static void read_clause(Marker &marker, const CompoundStmt *clause)
{
    for (const Stmt *stmt : clause->body()) {
        const auto *declaration = dyn_cast<DeclStmt>(stmt);
        if (!declaration) {
            marker.holes.push_back(hole_in(cast<Expr>(stmt)));
            continue;
        }
        const auto *name = dyn_cast<TypedefDecl>(*declaration->decl_begin());
        const CXXRecordDecl *reduction =
            name ? name->getUnderlyingType()->getAsCXXRecordDecl() : nullptr;
        if (reduction)
            marker.combiners[std::stoi(name->getName().rsplit('_').second.str())] = reduction;
    }
}

std::optional<Marker> read_marker(const Reading &reading, const Stmt *stmt)
{
    const auto *choice = dyn_cast_or_null<IfStmt>(stmt);
    const Expr *test = choice ? choice->getCond() : nullptr;
    const auto *inner = test ? dyn_cast<StmtExpr>(test->IgnoreParenImpCasts()) : nullptr;
    if (!inner || inner->getSubStmt()->body_empty())
        return std::nullopt;
    const CompoundStmt *block = inner->getSubStmt();
    const auto *first = dyn_cast<DeclStmt>(block->body_front());
    const auto *key = first ? dyn_cast<CXXRecordDecl>(*first->decl_begin()) : nullptr;
    if (!key || key->getName() != "ompicc_site")
        return std::nullopt;
    const Expr *number = cast<BinaryOperator>(block->body_back())->getRHS();
    Marker marker = {&reading.directives[cast<IntegerLiteral>(number)->getValue().getZExtValue()],
                     key,
                     {},
                     {},
                     choice->getElse()};
    for (const Stmt *clause : block->body())
        if (isa<CompoundStmt>(clause))
            read_clause(marker, cast<CompoundStmt>(clause));
    return marker;
}

const Declared *read_declared(const Reading &reading, const CXXRecordDecl *record)
{
    StringRef name = record->getIdentifier() ? record->getName() : "";
    if (!name.consume_front(declared_prefix) || record->isInjectedClassName())
        return nullptr;
    return &reading.declared[std::stoul(name.str())];
}

} // namespace cxx
