/* pow(x, halves / 2.0), for a constant `halves` that is not zero and below 64 in size. */

/* Each product carries its rounding error along, so the result is rounded about once. The last is
 * kept as left * right + error, where no compiler can contract it into something else. */
#define OMPICC_POWER(name, real)                                                                   \
    OMPICC_INLINE real name(real x, int halves)                                                    \
    {                                                                                              \
        int count = (halves < 0 ? -halves : halves) / (halves % 2 ? 1 : 2);                        \
        real high = halves % 2 ? fabs(sqrt(isinf(x) ? fabs(x) : x)) : x;                           \
        if (halves > 0 && count <= 2)                                                              \
            return count == 1 ? high : high * high;                                                \
        real inverse = 1 / high, low = halves % 2 ? fma(-high, high, x) * inverse / 2 : 0;         \
        if (halves < 0) {                                                                          \
            low = fma(-low, inverse, fma(-high, inverse, (real)1)) * inverse;                      \
            high = inverse;                                                                        \
        }                                                                                          \
        real left = high, right = 1, error = low;                                                  \
        _Pragma("unroll") for (int step = 9; step >= 0; step--)                                    \
        {                                                                                          \
            /* For each bit below the top one: square, and multiply if it is set. */               \
            int squares = step % 2, bits = count >> step / 2;                                      \
            if (bits > 1 && (squares || bits % 2)) {                                               \
                real product = left * right;                                                       \
                error += fma(left, right, -product);                                               \
                error = squares ? 2 * product * error : fma(error, high, product * low);           \
                left = product;                                                                    \
                right = squares ? product : high;                                                  \
            }                                                                                      \
        }                                                                                          \
        /* Zeros, infinities and NaN have no error to add. */                                      \
        return fabs(error) < fabs(left * right) ? fma(left, right, error) : left * right;          \
    }

OMPICC_POWER(ompicc_power, double)

OMPICC_POWER(ompicc_powerf, float)
