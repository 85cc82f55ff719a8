/* A module prints nothing. It keeps the reason for a failure with the thread that met it, and the
 * runtime asks for it. The text is on the heap because it may be a compiler's whole log. */
#include "common/failure.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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

bool omissions_note(Omissions *omissions, OmpiccStatus status)
{
    if (status == OMPICC_OK)
        return true;
    char *before = omissions->text;
    if (asprintf(&omissions->text, "%s%s%s", before ? before : "", before ? "; " : "",
                 failure_text()) < 0)
        omissions->text = NULL;
    free(before);
    return false;
}

void omissions_report(const Omissions *omissions)
{
    failure(OMPICC_UNSUPPORTED, "%s", omissions->text ? omissions->text : "");
}
