/* The matrix unit, for doubles. Compute capability 8 has smaller instructions for the same steps.
 */

#if OMPICC_NVIDIA >= 9
#define ompicc_has_matrix_unit() 1
#define ompicc_matrix_steps(space, upper, lower, a0, a1, a2, a3, b0, b1)                           \
    __asm__ volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "                           \
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"             \
                     : "+d"((upper)[0]), "+d"((upper)[1]), "+d"((lower)[0]), "+d"((lower)[1])      \
                     : "d"(a0), "d"(a1), "d"(a2), "d"(a3), "d"(b0), "d"(b1))
#elif OMPICC_NVIDIA >= 8
#define ompicc_has_matrix_unit() 1
#define ompicc_matrix_steps(space, upper, lower, a0, a1, a2, a3, b0, b1)                           \
    __asm__ volatile(                                                                              \
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%8}, {%0, %1};"          \
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%8}, {%2, %3};"          \
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%6}, {%9}, {%0, %1};"          \
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%7}, {%9}, {%2, %3};"          \
        : "+d"((upper)[0]), "+d"((upper)[1]), "+d"((lower)[0]), "+d"((lower)[1])                   \
        : "d"(a0), "d"(a1), "d"(a2), "d"(a3), "d"(b0), "d"(b1))
#else
#define ompicc_has_matrix_unit() 0
#define ompicc_matrix_steps(space, upper, lower, a0, a1, a2, a3, b0, b1) ((void)0)
#endif
