/* What happens when a translation runs out of stack or of memory. */
#pragma once

/* From now on, either ends the process with status 1 and an error that names `subject`. */
void exhaustion_guard(const char *subject);
_Noreturn void exhaustion_report_memory(void);
