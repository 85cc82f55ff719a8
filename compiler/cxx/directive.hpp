// A directive as far as C++ is concerned: which of its tokens are expressions. Those are its holes.
// Clang reads them, and the companion gets the directive with their translations. All else about
// OpenMP is left to the C front end.
#pragma once

#include "cxx/text.hpp"

namespace cxx
{

struct Word {
    Token token;
    string text;
};

using Words = llvm::ArrayRef<Word>;

string spelling(Words words);
// At a separator that is in no brackets. `angles` counts those of templates too.
std::vector<Words> split(Words words, StringRef separator, bool angles = false);
// The index after the bracket that closes the one at `open`.
size_t past_brackets(Words words, size_t open);

struct Hole {
    enum Kind { NUMBER, CONDITION, PLACE, POINTER, ITERATOR } kind;
    std::vector<Word> words; // For an iterator, its declaration.
};

// Text, and then a hole unless that is negative.
struct Piece {
    string text;
    int hole = -1;
};

using Pieces = std::vector<Piece>;

struct Item {
    int base;
    Pieces sections;
    string first; // The first element of the section, or the whole, as C++.
};

struct Directive;

// It reads `name(before items after)`.
struct Clause {
    string name, text;
    bool has_arguments = false;
    Pieces before, after;
    string identifier; // Of a reduction or a mapper.
    std::vector<Item> items;
    std::shared_ptr<Directive> variant; // Of a metadirective; it follows `before`.
    int first_hole = 0, end_hole = 0;
};

struct Directive {
    SourceLocation at;
    Strings leaves;
    string argument; // The name of a `critical`, in parentheses.
    std::vector<Clause> clauses;
    std::vector<Hole> holes;

    bool has(StringRef leaf) const;
    const Clause *find(StringRef name) const;
    bool is_standalone() const;
    bool has_loop() const;
    bool is_region() const;
    // A region, or a construct that moves data.
    bool is_for_device() const;
};

Directive parse_directive(SourceLocation at, Words words);
// The clauses alone.
void parse_clauses(Directive &directive, Words words);

} // namespace cxx
