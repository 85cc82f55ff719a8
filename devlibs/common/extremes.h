/* The smaller and the larger of two numbers of type `long`, which have no side effects. */

#define ompicc_min(a, b) ((a) < (b) ? (a) : (b))

#define ompicc_max(a, b) ((a) > (b) ? (a) : (b))
