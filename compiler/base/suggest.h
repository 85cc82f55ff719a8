/* Finds the name that a misspelled one was meant to be. */
#pragma once

/* Suggestion suggestion = {.written = name}; */
typedef struct {
    const char *written;
    const char *best; /* NULL while no candidate is near enough. */
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
/* "; did you mean 'best'?", or "". */
const char *suggestion_text(const Suggestion *suggestion);
