/* Vendor libraries are opened at run time, so that a program starts where they are missing. */
#pragma once

#include "common/arithmetic.h"
#include "ompicc/module.h"

/* A library's functions are listed once, as LIST(X). That gives a struct of typed pointers with
 * LIBRARY_POINTER and a table that fills it with LIBRARY_SYMBOL. A name is expanded before it is
 * quoted, as vendors' headers rename functions to their current version. */
typedef struct {
    const char *name;
    void *pointer;
} LibrarySymbol;

#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_QUOTE(name) #name
#define LIBRARY_SYMBOL(table, name) {LIBRARY_QUOTE(name), (void *)&(table).name},

/* Opens the library for good; NULL stands for what the program has loaded. The first `required`
 * symbols must exist; others may stay NULL. */
OmpiccStatus library_open(const char *path, const LibrarySymbol *symbols, size_t count,
                          size_t required);
