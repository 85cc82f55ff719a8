/* A module prints nothing. It keeps the reason for a failure with the thread that met it, and the
 * runtime asks for it. The text is on the heap because it may be a compiler's whole log. */
#include "common/failure.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char no_memory[] = "the host is out of memory";
static pthread_key_t text_key;

__attribute__((constructor)) static void create_text_key(void)
{
    pthread_key_create(&text_key, free);
}

OmpiccStatus failure(OmpiccStatus status, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    free(pthread_getspecific(text_key));
    pthread_setspecific(text_key, text);
    return status;
}

OmpiccStatus failure_of_host_memory(void)
{
    return failure(OMPICC_OUT_OF_MEMORY, "%s", no_memory);
}

const char *failure_text(void)
{
    const char *text = pthread_getspecific(text_key);
    return text ? text : no_memory;
}

char *failure_copy(void)
{
    return strdup(failure_text());
}

OmpiccStatus failure_repeat(OmpiccStatus status, const char *copy)
{
    return failure(status, "%s", copy ? copy : no_memory);
}
