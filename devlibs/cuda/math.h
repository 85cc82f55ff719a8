/* The functions of libm that CUDA spells otherwise. */

OMPICC_INLINE double ompicc_sincos(double angle, double *cosine)
{
    double sine;
    sincos(angle, &sine, cosine);
    return sine;
}

OMPICC_INLINE float ompicc_sincosf(float angle, float *cosine)
{
    float sine;
    sincosf(angle, &sine, cosine);
    return sine;
}
