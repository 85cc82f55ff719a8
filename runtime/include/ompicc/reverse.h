/* Reverse offload: how a thread of a device has the host run a region. devlibs/portable/reverse.c
 * repeats what it needs of this, as it is not preprocessed.
 *
 * The two sides take turns to send 32-bit values through rings in memory that both see. Each word
 * of a ring has a value and the value's number, so a reader needs no fence to know that it is new.
 * The device thread does all the copying: no other can read its private memory, and a driver may
 * hold a copy back until the kernel has ended.
 *
 *     device                                    host
 *     for each variable:
 *         ITEM, flags, base, offset, size       whether it wants the bytes
 *         the bytes, if so
 *     RUN, the region's key                     0, when the region has run
 *     for each variable with FROM:              whether it has bytes, and then those
 *         0
 *
 * Addresses, sizes and the key take two values, the low one first. The receiver of bytes answers
 * each batch of values with one. */
#pragma once

enum { OMPICC_RING_WORDS = 2048, OMPICC_RING_BATCH = 1024 };
enum { OMPICC_REVERSE_ITEM = 1, OMPICC_REVERSE_RUN };

enum ompicc_reverse_flag {
    OMPICC_REVERSE_TO = 1,
    OMPICC_REVERSE_FROM = 2,
    OMPICC_REVERSE_ALWAYS = 4,
    OMPICC_REVERSE_PRIVATE = 8, /* It gets storage of its own even if it has an original. */
    OMPICC_REVERSE_POINTEE = 16 /* The variable is a pointer, and `base` its value. */
};

/* All zeros at first. */
struct ompicc_channel {
    unsigned long to_host[OMPICC_RING_WORDS], to_device[OMPICC_RING_WORDS];
    unsigned sent, received; /* The device's counts. */
};
