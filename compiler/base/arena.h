/* The compiler's memory. One process translates one file, so nothing is ever freed. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

/* Returns zeroed memory that is aligned for any type. */
void *arena_alloc(size_t size);
void *arena_copy(const void *bytes, size_t size);
char *arena_string(const char *start, size_t length);
char *arena_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *arena_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* NEW(Expr, .kind = EXPR_CALL, .at = at) */
#define NEW(type, ...) ((type *)arena_copy(&(type){__VA_ARGS__}, sizeof(type)))
