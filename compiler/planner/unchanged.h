/* Variables that are constant although they are not declared so. */
#pragma once

#include "ast/unit.h"

/* Whether no code can change the variable, because only this file sees it, and all that the file
 * does is to read its elements and members. */
bool unchanged_variable(const Decl *variable);
