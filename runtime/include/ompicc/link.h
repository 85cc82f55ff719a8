/* How the runtime talks to libexec/ompicc/ompicc-link, which makes a kernel's code from the IR in
 * the images, for the device and the launch at hand:
 *
 *     ompicc-link TARGET KERNEL all|likely|SCHEDULE:FACTS [LACKS]
 *
 * TARGET is a name in ompicc/target.h, and LACKS a sum of its `enum ompicc_lack`. `all` asks for
 * each schedule in its variant for no facts, `likely` for the variant that a large launch would
 * want, and the two numbers for one variant.
 *
 * Standard input holds the IR of each image that is needed, the kernel's own first, then the
 * others of its library, then the other libraries in the loader's order: struct ompicc_link_image,
 * then the bytes. All of it is read before anything is written. On success the status is 0 and
 * standard output holds for each variant, without padding:
 *
 *     struct ompicc_link_reply, the steps of the formula, the source with its NUL,
 *     and for each symbol: struct ompicc_link_symbol, its name with its NUL, its initial bytes
 *
 * Otherwise the status is 1, and standard error says why in the user's terms. The reply depends on
 * the arguments, the input and the version of the program alone. */
#pragma once

#include "ompicc/image.h"

#include <stdint.h>

struct ompicc_link_image {
    uint64_t library; /* Equal for the images of one executable or shared library. Zero for the
                         kernel's. */
    uint64_t needs;   /* Bit n: the host's linker found something that it uses in library n. */
    uint64_t size;
};

struct ompicc_link_reply {
    struct ompicc_traits traits;
    struct ompicc_formula formula; /* With no address of its steps. */
    uint64_t variants_left;        /* After this one. */
    uint64_t source_size;          /* With the NUL. */
    uint64_t symbol_count;
};

/* `size` is zero for a symbol of the images. Otherwise it is a variable of the device library,
 * common and without relocations, which the runtime defines unless an image has. */
struct ompicc_link_symbol {
    uint64_t name_size; /* With the NUL. */
    uint64_t image;     /* The position in the input of one that uses the name in this sense. */
    uint64_t size, alignment, byte_count;
};
