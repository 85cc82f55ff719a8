/* Entries of a compilation database, as clang's -MJ writes them. */
#pragma once

#include "driver/source.h"

void database_write(const char *path, SourceList sources);
