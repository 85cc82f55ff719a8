/* Generated code that is left beside the output, for people to read. Nothing depends on it. */
#pragma once

#include "driver/source.h"

bool kept_wants_kernels(const Options *options);
/* Called in the translation: sets aside the text of the `index`th region, if it is wanted. */
void kept_note_kernel(const Source *source, enum ompicc_dialect dialect, size_t index,
                      const char *text);
/* Called once the build has succeeded. */
void kept_write_kernels(const Source *source);

/* Writes the C that -k and -K ask for. It stays even if the host compiler then refuses it. */
void kept_write_code(const Source *source);
void kept_write_cxx(const Source *source);
/* Translation needs a header's text, and Meson puts only NAME.gch on the include path. */
void kept_write_header_stand_in(const Source *source);

/* Keeps code that another compiler refused, under that compiler's log. Returns the file's name. */
const char *kept_write_rejected(const Source *source, const char *name, const char *log,
                                const char *code);
