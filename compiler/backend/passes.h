/* What the files of this folder share. */
#pragma once

#include "backend/backend.h"
#include "nest/generate/generate.h"
#include "print/print.h"

/* A kernel on its way through the passes. */
typedef struct {
    BackendRequest request;
    Program *program;
    Kernel kernel;
    Scheduling scheduling;
    Shape shape;
    Generation generation;
    uint64_t aligned; /* The captures that gain by OMPICC_FACT_ALIGNED. */
    bool emulates_doubles;
    IrVariableList team_variables;
    IrSpace stored_space;
    BackendCode code; /* All but its text. */
} Job;

/* passes.c */
Job *passes_run(BackendRequest request);
/* For the functions that the cpu module's other files call, which are the program's roots. */
void passes_run_on_exports(Program *program);

/* backend.c */
PrintedKernel job_printed_kernel(const Job *job, const char *name);
PrintOptions job_print_options(const ProgramUnit *unit, const OmpiccTarget *target);

/* traits.c: those that follow from the finished code. */
unsigned traits_find(Program *program);
