/* A construct in a C++ template has one text, and device code for each instantiation. The text
 * declares a local class, whose mangled name tells the instantiations apart. Clang, which made the
 * device code, and the host compiler do not agree on all of that name: not on the signatures of
 * templates, and not on the numbers of lambdas. So both names are demangled here, and cut down to
 * what they do agree on.
 *
 * A lambda that matters has a tag. ompicc-cxx gives it as the closure's name, and writes the
 * host's lambda inside another one that has the tag for a parameter. */
#include "base/report.h"
#include "base/support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

#define TAG_PARAMETER "(ompicc_lambda<"

/* Returns what follows the bracket that closes the one at `text`. */
static const char *past_brackets(const char *text)
{
    for (int depth = 0; *text; text++) {
        depth += !!strchr("({[", *text) - !!strchr(")}]", *text);
        if (!depth)
            return text + 1;
    }
    return text;
}

static const char *past_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : text;
}

/* For the parameters of a function that is a scope, returns what follows them; else NULL. */
static const char *past_parameters(const char *text)
{
    text = past_word(past_word(past_brackets(text), " const"), " volatile");
    text += strspn(text, " &");
    return *text == ':' ? text : NULL;
}

/* The tag says where a lambda is written, so the names before it add nothing. */
static char *write_tag(const char *start, char *out, long tag)
{
    while (out > start && (isalnum((unsigned char)out[-1]) || out[-1] == '_'))
        out--;
    return out + sprintf(out, "#%ld#", tag);
}

static char *essence(const char *mangled, ompicc_demangler *demangle)
{
    int status = 0;
    char *name = demangle(mangled + (*mangled == '*'), NULL, NULL, &status);
    if (!name)
        return allocate_text("%s", mangled);
    char *start = allocate_zeroed(strlen(name) + 1), *out = start;
    for (const char *at = name; *at;) {
        /* The host's outer lambda as gcc and as clang name it, and the device's. */
        const char *clangs = at + (past_word(at, "$_") != at ? strspn(at, "$_0123456789") : 0);
        const char *tag = past_word(at, "{lambda" TAG_PARAMETER);
        if (clangs != at && past_word(clangs, "::operator()" TAG_PARAMETER) != clangs)
            tag = past_word(clangs, "::operator()" TAG_PARAMETER);
        if (tag != at)
            out = write_tag(start, out, strtol(tag, NULL, DECIMAL));
        if (past_word(at, "ompicc_lambda_") != at) {
            out = write_tag(start, out,
                            strtol(past_word(at, "ompicc_lambda_"), (char **)&at, DECIMAL));
        } else if (*at == '{' || past_word(at, "[abi:") != at) {
            at = past_brackets(at);
        } else if (clangs != at) {
            at = clangs;
        } else if (past_word(at, "operator()") != at) {
            at += strlen("operator()");
        } else if (*at == '(' && past_parameters(at)) {
            at = past_parameters(at);
        } else if (*at == ':' || *at == ' ') {
            at++;
        } else {
            *out++ = *at++;
        }
    }
    *out = '\0';
    free(name);
    return start;
}

EXPORT unsigned long ompicc_find_instance(const struct ompicc_site *site, const void *key,
                                          const char *const *names, ompicc_demangler *demangle)
{
    /* The C++ ABI puts a class's type_info before its virtual functions, and the name second. */
    const char *mangled = (*(const char *const *const *const *)key)[-1][1];
    char *wanted = essence(mangled, demangle);
    size_t found = 0, matches = 0;
    for (size_t i = 0; names[i]; i++) {
        char *candidate = essence(names[i], demangle);
        if (strcmp(candidate, wanted) == 0) {
            found = i;
            matches++;
        }
        free(candidate);
    }
    if (matches != 1)
        report_fatal(site,
                     "%s device code fits this instantiation of the template, '%s'; give the types "
                     "that it depends on names of their own",
                     matches ? "more than one piece of" : "no", wanted);
    free(wanted);
    return found;
}
