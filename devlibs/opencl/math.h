/* The functions of libm that OpenCL spells otherwise. */

#define ompicc_sincos(angle, cosine) sincos(angle, cosine)

#define ompicc_sincosf(angle, cosine) sincos(angle, cosine)
