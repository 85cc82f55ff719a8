/* Messages that have no place in a source file, as `ompicc: error: text`. */
#pragma once

#include <stdnoreturn.h>

#define MESSAGE_FORMAT __attribute__((format(printf, 1, 2)))

void message_warning(const char *format, ...) MESSAGE_FORMAT;
void message_error(const char *format, ...) MESSAGE_FORMAT;
/* Exits with status 1. */
noreturn void message_fatal(const char *format, ...) MESSAGE_FORMAT;
