/* The OpenCL drivers that are registered with the loader: its installable client drivers. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct {
    const char *origin; /* The ICD file or the variable that names it. */
    const char *library;
    const char *load_error; /* NULL if it loads. */
    bool is_fatal;          /* It crashes or hangs a program that asks for devices. */
} Icd;

typedef LIST(Icd) IcdList;

/* Must come before this process loads a vendor's library. From here on, it and its children see
 * none of the fatal drivers. */
IcdList icd_examine(void);
