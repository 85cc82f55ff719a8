// A variant for particular processors that cannot be translated is passed over.
#include "case.h"

#pragma omp begin declare target
static int lane(int x)
{
    return x;
}
static double sine(double x)
{
    return x;
}
static int width(void)
{
    return 1;
}
static int half_again(int x)
{
    return x;
}
static int is_nvidia(void)
{
    return 0;
}

#pragma omp begin declare variant match(device = {arch(nvptx, nvptx64)},                           \
                                            implementation = {extension(match_any)})
typedef __attribute__((address_space(3))) int SharedInt;
double __nv_sin(double);
static const int lanes = 32, steps[] = {1, 2};
enum { MAKER = 1 };
typedef int Mask;
static int scratch;
#pragma omp allocate(scratch) allocator(omp_pteam_mem_alloc)
static int lane(int x)
{
    int id;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(id));
    return id + __nvvm_read_ptx_sreg_tid_x() + x;
}
static double sine(double x)
{
    return __nv_sin(x);
}
static int width(void)
{
    return lanes + scratch;
}
static double half(int x)
{
    return x / (double)steps[x % 2];
}
static int half_again(int x)
{
    int sum = x;
#pragma omp atomic
    sum += (int)(2 * half(x));
    return sum;
}
static int is_nvidia(void)
{
    return MAKER * (int)sizeof(Mask) / 4;
}
#pragma omp end declare variant

#pragma omp begin declare variant match(device = {arch(amdgcn)})
static const int lanes = 64;
enum { MAKER = 0 };
typedef long Mask;
static int lane(int x)
{
    return __builtin_amdgcn_mbcnt_lo(~0U, 0U) + x;
}
static int width(void)
{
    return lanes;
}
#pragma omp end declare variant
#pragma omp end declare target

static int from_environment(void)
{
    return getenv("NO_SUCH_VARIABLE") ? 0 : 5;
}
#pragma omp declare variant(from_environment) match(device = {kind(cpu)})
static int setting(void)
{
    return 6;
}

static int on_gpus(void)
{
    return 7;
}
#pragma omp declare variant(on_gpus) match(device = {kind(gpu)})
static int host_only(void)
{
    return from_environment();
}

int main(void)
{
    int got[7];
#pragma omp target map(from : got)
    {
        got[0] = lane(3), got[1] = (int)sine(4), got[2] = width();
        got[3] = setting(), got[4] = host_only(), got[5] = half_again(5), got[6] = is_nvidia();
    }
    CHECK(got[0] == 3 && got[1] == 4 && got[2] == 1 && got[3] == 6 && got[4] == 7);
    CHECK(got[5] == (got[6] ? 10 : 5));
    CHECK(lane(3) == 3 && setting() == 5 && host_only() == 5);
    return finish();
}
