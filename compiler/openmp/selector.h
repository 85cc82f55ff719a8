/* Context selectors, which say where a function variant or a directive variant applies. */
#pragma once

#include "openmp/variant.h"

typedef enum {
    TRAITS_CONSTRUCT,
    TRAITS_DEVICE,
    TRAITS_TARGET_DEVICE,
    TRAITS_IMPLEMENTATION,
    TRAITS_USER
} TraitSet;

typedef struct {
    TraitSet set;
    const char *name;
    LIST(const char *) properties;
    Operand condition;
    int64_t score;
    const Pragma *place;
} Trait;
typedef LIST(Trait) Selector;

typedef struct {
    bool is_match;
    uint64_t score;
    LIST(Operand) conditions; /* What is left to test when the program runs. */
} SelectorMatch;

/* Adds the traits up to the end of `pragma`. Returns false after reporting an error. */
bool selector_parse(Pragma pragma, Selector *selector);
SelectorMatch selector_match(Selector selector, VariantContext context);
/* Whether it matches on this side inside some constructs. */
bool selector_can_match(Selector selector, bool on_device);
