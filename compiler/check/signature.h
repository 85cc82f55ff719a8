/* The types of the C library's functions that gcc and clang know without a declaration. */
#pragma once

#include "ast/type.h"

/* The type of `__builtin_name`, which a call of an undeclared `name` has too, or NULL. */
Type *builtin_signature(const char *name);
