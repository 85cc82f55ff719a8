/* What a kernel does with its captures, in all the functions that it calls. */
#pragma once

#include "program/program.h"

/* Bit n of a mask is about capture n. */
typedef struct {
    uint64_t used, written;
    uint64_t escaped; /* Stored in memory, or turned into a number. */
    /* Through a pointer whose origin is not known, which may be into any capture's block. */
    bool reads_anywhere, writes_anywhere;
    bool reaches_runtime; /* The heap, the stack, the output buffer or constant data. */
    bool synchronises;    /* By an atomic, a fence or a volatile access. */
} CaptureUse;

CaptureUse access_analyse(Program *program);
/* The captures that may be `restrict` under OMPICC_FACT_DISTINCT. */
uint64_t access_restrictable(const CaptureUse *use, bool communicates);
/* Those that gain by OMPICC_FACT_ALIGNED. */
uint64_t access_worth_aligning(const Program *program, const CaptureUse *use);
