/* The host's code as data: the user's text, and the few places where something else must stand. */
#pragma once

#include "base/list.h"
#include "base/span.h"

/* A small change, made wherever its span is copied. An empty span inserts. */
typedef struct {
    Span span;
    const char *replacement; /* "" to remove it. */
    /* An insertion that comes before all else at its place, a HostReplacement included. It ends
     * with a newline if it stands before a directive. */
    bool leads;
} HostEdit;
typedef LIST(HostEdit) HostEditList;

typedef struct HostPiece HostPiece;

/* Generated code. Blocks that are still open end with it. A zeroed one is empty. */
typedef struct {
    LIST(HostPiece) pieces;
    int depth; /* Of the open blocks. */
} HostCode;

/* What stands for a directive and its statement. Its lines count as the directive's. */
typedef struct {
    Span span;
    HostCode code;
} HostReplacement;

typedef struct {
    Span span;
    LIST(HostReplacement) replacements; /* In the order of the text. */
} HostCopy;

typedef enum {
    HOST_LINE,
    HOST_OPEN,
    HOST_CLOSE,
    HOST_COPY,
    HOST_CONSTRUCT,
} HostPieceKind;

struct HostPiece {
    HostPieceKind kind;
    union {
        const char *text; /* A line; or what stands before a block, which may be NULL. */
        HostCopy copy;
        const struct PlanConstruct *construct;
    };
};

#define HOST_CODE_FORMAT __attribute__((format(printf, 2, 3)))

HOST_CODE_FORMAT void host_code_line(HostCode *code, const char *format, ...);
/* Opens a block after a line such as "if (x)". */
void host_code_open(HostCode *code, const char *head);
void host_code_open_block(HostCode *code);
/* Closes blocks until `depth` are left. */
void host_code_close_to(HostCode *code, int depth);
void host_code_copy(HostCode *code, HostCopy copy);
void host_code_construct(HostCode *code, const struct PlanConstruct *construct);
