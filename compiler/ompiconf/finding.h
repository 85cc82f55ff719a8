/* The lines of the doctor's report. */
#pragma once

typedef enum { FOUND, MISSING, LEFT_OUT, WORKS, PROBLEM, ADVICE } Finding;

/* The text may have several lines. */
void finding_report(Finding finding, const char *format, ...) __attribute__((format(printf, 2, 3)));
