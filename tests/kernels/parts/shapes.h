struct secret;

struct span {
    double *first;
    int count;
    const struct secret *owner;
};

typedef int transform(int);

#pragma omp declare target
extern const double weights[];
struct span widen(struct span span, int by);
int reveal(const struct secret *secret);
transform *other_sign(void);
int is_odd(int n);
int is_even(int n);
#pragma omp end declare target
