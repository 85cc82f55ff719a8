/* The interoperability routines. Only the host makes interop objects, and they lie in its memory,
 * so a device can read no property of one. */

/* Of omp_interop_rc_t. */
enum { NO_VALUE = 1, EMPTY = -1, OTHER = -6 };

static void explain_absence(unsigned long interop, int *code)
{
    if (code)
        *code = interop ? OTHER : EMPTY;
}

long omp_get_interop_int(unsigned long interop, int property, int *code)
{
    (void)property;
    explain_absence(interop, code);
    return 0;
}

void *omp_get_interop_ptr(unsigned long interop, int property, int *code)
{
    (void)property;
    explain_absence(interop, code);
    return 0;
}

const char *omp_get_interop_str(unsigned long interop, int property, int *code)
{
    (void)property;
    explain_absence(interop, code);
    return 0;
}

int omp_get_num_interop_properties(unsigned long interop)
{
    (void)interop;
    return 0;
}

const char *omp_get_interop_name(unsigned long interop, int property)
{
    static const char names[][16] = {"fr_id",       "fr_name",        "vendor",
                                     "vendor_name", "device_num",     "platform",
                                     "device",      "device_context", "targetsync"};
    int count = sizeof names / sizeof *names;
    (void)interop;
    return property < 0 && property >= -count ? names[-1 - property] : 0;
}

const char *omp_get_interop_type_desc(unsigned long interop, int property)
{
    (void)interop;
    (void)property;
    return 0;
}

const char *omp_get_interop_rc_desc(unsigned long interop, int code)
{
    static const char descriptions[][32] = {
        "the property has no value here", "success",
        "the object is omp_interop_none", "there is no such property",
        "the property is an integer",     "the property is a pointer",
        "the property is a string",       "another error",
    };
    (void)interop;
    return code <= NO_VALUE && code >= OTHER ? descriptions[NO_VALUE - code] : 0;
}
