/* -ffile-prefix-map, by which packagers keep the build folder's name out of objects. */
#pragma once

#include "driver/files.h"
#include "driver/words.h"

bool prefix_map_is_option(const char *word);
/* Renames the files in the line markers of preprocessed text. Messages keep the real names. */
Contents prefix_map_apply(Words options, Contents text);
