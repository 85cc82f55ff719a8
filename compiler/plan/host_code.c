#include "plan/host_code.h"

#include "base/text.h"

#include <stdarg.h>

void host_code_line(HostCode *code, const char *format, ...)
{
    Text text;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(text_open(&text), format, arguments);
    va_end(arguments);
    LIST_PUSH(code->pieces, (HostPiece){HOST_LINE, .text = text_close(&text)});
}

void host_code_open(HostCode *code, const char *head)
{
    LIST_PUSH(code->pieces, (HostPiece){HOST_OPEN, .text = head});
    code->depth++;
}

void host_code_open_block(HostCode *code)
{
    host_code_open(code, NULL);
}

void host_code_close_to(HostCode *code, int depth)
{
    for (; code->depth > depth; code->depth--)
        LIST_PUSH(code->pieces, (HostPiece){.kind = HOST_CLOSE});
}

void host_code_copy(HostCode *code, HostCopy copy)
{
    LIST_PUSH(code->pieces, (HostPiece){HOST_COPY, .copy = copy});
}

void host_code_construct(HostCode *code, const struct PlanConstruct *construct)
{
    LIST_PUSH(code->pieces, (HostPiece){HOST_CONSTRUCT, .construct = construct});
}
