/* Commands of the host compiler. Those that are returned are beginnings, for the caller to add to.
 */
#pragma once

#include "driver/process.h"
#include "driver/source.h"

/* Asks the compiler, the first time. */
bool host_is_clang(void);

/* The compiler, and the options that every step takes. */
Command host_command(const Options *options);
/* For the user's text once it is preprocessed. */
Command host_language_command(const Options *options);
/* For the user's text as it was written: with our omp.h and our _OPENMP. */
Command host_preprocessor_command(const Options *options);
/* The one of those that suits `source`. A compiler warns of options that its language lacks. */
Command host_source_command(const Source *source);

/* Turns warnings off. */
void host_add_quiet(Command *command, const Options *options);
/* Makes `source` the command's input. */
void host_add_source(Command *command, const Source *source);
/* Adds the user's -M options, with the file and the target that `cc` would have chosen. */
void host_add_dependency_options(Command *command, const Source *source);
/* Adds the files and linker options, in order. */
void host_add_inputs(Command *command, const Options *options);
