/* A launch's schedule, variant and grid. To work them out is half of what the runtime spends on a
 * small region, and a time loop asks the same again and again. So each choice is remembered with
 * all that it was made from. */
#pragma once

#include "launch/kernel.h"

typedef struct {
    const Variant *variant;
    struct geometry geometry;
} Choice;

typedef struct {
    unsigned capture;
    Argument argument;
} ChoiceInput;

typedef struct {
    const Kernel *kernel; /* NULL if nothing is remembered. */
    unsigned generation;  /* Of the images: a later kernel may have the address of a closed one. */
    struct geometry_request request;
    LIST(ChoiceInput) inputs; /* The arguments that the formulas looked at. */
    Choice choice;
} RememberedChoice;

/* One queue's. It starts as all zeros. */
typedef struct {
    ShapeWork shape;
    RememberedChoice remembered[64];
} ChoiceWork;

/* `request` has all but its traits and its shape. The answer lasts until the next call. */
const Choice *choice_make(Queue *queue, ChoiceWork *work, const Construct *construct,
                          const Argument *arguments, Kernel *kernel,
                          struct geometry_request *request);
