/* The functions of libm that are not simply the host compiler's builtins. */

/* gcc calls the library for these, which keeps a loop from being vectorised. */
#define OMPICC_EXTREME(name, real, beats)                                                          \
    OMPICC_INLINE real name(real a, real b)                                                        \
    {                                                                                              \
        real extreme = a beats b ? a : b;                                                          \
        return b != b ? a : extreme;                                                               \
    }
OMPICC_EXTREME(ompicc_fmin, double, <)
OMPICC_EXTREME(ompicc_fmax, double, >)
OMPICC_EXTREME(ompicc_fminf, float, <)
OMPICC_EXTREME(ompicc_fmaxf, float, >)

/* Older clangs have no builtin for these. */
double ompicc_exp10(double) __asm__("exp10");
float ompicc_exp10f(float) __asm__("exp10f");
