/* Why the calling thread's last operation failed. */
#pragma once

#include "ompicc/module.h"

/* Passes a failure on to the caller. */
#define TRY(operation)                                                                             \
    do {                                                                                           \
        OmpiccStatus tried = (operation);                                                          \
        if (tried != OMPICC_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#define ADVICE_ON_FAULT "OMPICC_DEVICES=cpu OMPICC_CHECK=1 finds a bad access"

/* Keeps the text, in which the previous one may appear, and returns `status`. */
OmpiccStatus failure(OmpiccStatus status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
OmpiccStatus failure_of_host_memory(void);
const char *failure_text(void);

/* Why devices were left out of a search, kept for any thread that asks later. */
typedef struct {
    char *text;
} Omissions;

/* Adds the calling thread's failure, if `status` is one. Returns whether it is OMPICC_OK. */
bool omissions_note(Omissions *omissions, OmpiccStatus status);
/* Makes them the calling thread's failure, which is empty if there are none. */
void omissions_report(const Omissions *omissions);
