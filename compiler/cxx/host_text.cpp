#include "cxx/host_text.hpp"

namespace cxx
{

static string unquoted(StringRef file)
{
    constexpr unsigned octal = 8;
    string path;
    for (file = file.drop_front().drop_back(); !file.empty(); file = file.drop_front()) {
        unsigned byte = 0;
        bool is_escape = file.consume_front("\\");
        if (is_escape && !file.take_front(3).getAsInteger(octal, byte))
            file = file.drop_front(2);
        else
            byte = static_cast<unsigned char>(file.front());
        path += static_cast<char>(byte);
    }
    return path;
}

// Reads a line that starts with `#`, and returns the offset of its end.
size_t HostText::read_line(size_t offset)
{
    StringRef whole = text.substr(offset).split('\n').first, line = whole.drop_front().ltrim();
    unsigned number = 0;
    if (!line.consumeInteger(0, number)) {
        place.line = number - 1;
        place.file = line.slice(line.find('"'), line.rfind('"') + 1);
        place.is_in_system_header = line.rsplit('"').second.contains('3');
        path = real_path(unquoted(place.file));
    } else if (line.consume_front("define ") && place.file.starts_with("\"<")) {
        macros[line.split(' ').first.str()] = line.split(' ').second;
        if (line.starts_with("__"))
            predefined += cat(whole, '\n');
    } else if (line.consume_front("pragma") &&
               is_among(line.ltrim().split(' ').first,
                        macros.count("_OPENACC") ? "omp acc" : "omp")) {
        pragmas[path].push_back(tokens.size());
        tokens.push_back({whole, place.file, place.line, false, true, place.is_in_system_header});
    }
    return offset + whole.size();
}

HostText::HostText(StringRef text) : text(text)
{
    LangOptions language;
    std::vector<string> includes;
    LangOptions::setLangDefaults(language, Language::CXX, llvm::Triple(), includes,
                                 LangStandard::lang_gnucxx17);
    Lexer lexer(SourceLocation(), language, text.begin(), text.begin(), text.end());
    size_t counted = 0;
    std::vector<std::pair<size_t, string>> squares;
    for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
        size_t offset = lexer.getBufferLocation() - text.begin() - token.getLength();
        place.line += text.slice(std::exchange(counted, offset), offset).count('\n');
        if (token.is(tok::hash) && token.isAtStartOfLine()) {
            lexer.seek(read_line(offset), false);
            continue;
        }
        if (token.is(tok::l_square))
            squares.emplace_back(tokens.size(), path);
        tokens.push_back({text.substr(offset, token.getLength()), place.file, place.line,
                          token.is(tok::raw_identifier), false, place.is_in_system_header});
    }
    for (const auto &[index, file] : squares) {
        size_t before = index - 1;
        while (before && before < tokens.size() && tokens[before].is_pragma)
            before--;
        if (index && may_open_lambda(at(before), tokens[before].is_name, at(index + 1)))
            brackets[file].push_back(index);
    }
}

StringRef HostText::at(size_t index) const
{
    return index < tokens.size() ? tokens[index].text : "";
}

size_t HostText::past_brackets(size_t open) const
{
    int depth = 0;
    for (size_t index = open; index < tokens.size(); index++) {
        StringRef token = at(index);
        if (token.size() == 1)
            depth += StringRef("([{").contains(token[0]) - StringRef(")]}").contains(token[0]);
        if (!depth)
            return index + 1;
    }
    return tokens.size();
}

size_t HostText::past_statement(size_t first,
                                const std::function<bool(size_t)> &is_standalone) const
{
    auto past = [&](size_t index) { return past_statement(index, is_standalone); };
    StringRef word = at(first);
    if (first >= tokens.size() || word == "{")
        return past_brackets(first);
    if (tokens[first].is_pragma)
        return is_standalone(first) ? first + 1 : past(first + 1);
    if (word == "[" && at(first + 1) == "[")
        return past(past_brackets(first));
    if (is_among(word, "for while switch"))
        return past(past_brackets(first + 1));
    if (word == "do")
        return past_brackets(past(first + 1) + 1) + 1;
    if (word == "if") {
        size_t end = past(past_brackets(first + 1 + (at(first + 1) == "constexpr")));
        return at(end) == "else" ? past(end + 1) : end;
    }
    if (word == "try") {
        size_t end = past_brackets(first + 1);
        while (at(end) == "catch")
            end = past_brackets(past_brackets(end + 1));
        return end;
    }
    if (tokens[first].is_name && at(first + 1) == ":")
        return past(first + 2);
    while (first < tokens.size() && at(first) != ";")
        first = past_brackets(first);
    return first + 1;
}

size_t HostText::past_lambda(size_t open) const
{
    while (open < tokens.size() && at(open) != "{")
        open = past_brackets(open);
    return past_brackets(open);
}

void HostText::replace(size_t index, const string &replacement)
{
    edits[index].replacement = replacement;
}

void HostText::remove(size_t first, size_t end)
{
    for (size_t index = first; index < end; index++)
        replace(index, "");
    for (auto &[file, indices] : brackets)
        llvm::erase_if(indices, [&](size_t index) { return first <= index && index < end; });
}

void HostText::insert_before(size_t index, const string &insertion)
{
    edits[index].before += insertion;
}

void HostText::insert_after(size_t index, const string &insertion)
{
    edits[index].after.insert(0, insertion);
}

string HostText::marker_for(size_t index) const
{
    const HostToken &token = tokens[index];
    return cat("\n# ", token.line, ' ', token.file, token.is_in_system_header ? " 3\n" : "\n");
}

string HostText::result(const string &prelude) const
{
    string edited;
    const char *copied = text.begin();
    std::map<size_t, Edit> all = edits;
    all[0].before.insert(0, prelude);
    for (const auto &[index, edit] : all) {
        StringRef token = at(index);
        edited.append(copied, token.begin());
        copied = token.end();
        for (const string &part : {edit.before, edit.replacement.value_or(token.str()), edit.after})
            edited += StringRef(part).contains('\n') ? part + marker_for(index) : part;
    }
    edited.append(copied, text.end());

    // clang++ would expand the macros a second time.
    string kept;
    for (StringRef line : llvm::split(edited, '\n')) {
        if (!line.starts_with("#define ") && !line.starts_with("#undef "))
            kept += line;
        kept += '\n';
    }
    return kept;
}

} // namespace cxx
