#include <omp.h>
#include <stdio.h>

static const char *const names[] = {"none", "cpu", "gpu", "nvidia", "amd"};

static int on_cpu(void)
{
    return 1;
}
static int on_gpu(void)
{
    return 2;
}
static int on_nvidia(void)
{
    return 3;
}
static int on_amd(void)
{
    return 4;
}

#pragma omp declare variant(on_cpu) match(device = {kind(cpu, nohost)})
#pragma omp declare variant(on_gpu) match(device = {kind(gpu)})
#pragma omp declare variant(on_nvidia) match(device = {arch(nvptx64)})
#pragma omp declare variant(on_amd) match(device = {arch("amdgcn")})
static int processor(void)
{
    return 0;
}

#pragma omp declare variant(on_cpu) match(target_device = {kind(cpu, nohost)})
#pragma omp declare variant(on_gpu) match(target_device = {kind(gpu)})
#pragma omp declare variant(on_nvidia) match(target_device = {arch(nvptx)})
#pragma omp declare variant(on_amd) match(target_device = {arch(amdgcn)})
static int target_processor(void)
{
    return 0;
}

int main(void)
{
    int called, targeted, teams = 0, limit = 0, from_host = 0, dispatched;
    int device = omp_get_default_device(), host = omp_get_initial_device();
#pragma omp target map(from : called, targeted)
    called = processor(), targeted = target_processor();

#pragma omp target map(teams, limit) thread_limit(7)
#pragma omp metadirective when(device = {kind(cpu)} : teams num_teams(1))                          \
    when(implementation = {vendor(score(50) : nvidia)} : teams num_teams(3) thread_limit(3))       \
    when(implementation = {vendor(score(50) : amd)} : teams num_teams(4))                          \
    otherwise(teams num_teams(2) thread_limit(2))
#pragma omp parallel masked
    if (omp_get_team_num() == 0)
        teams = omp_get_num_teams(), limit = omp_get_thread_limit();

#pragma omp metadirective when(target_device = {device_num(host), kind(nohost)} : nothing)         \
    when(target_device = {device_num(device), kind(gpu)} : parallel num_threads(2))
#pragma omp atomic
    from_host++;

#pragma omp dispatch device(host)
    dispatched = target_processor();
    printf("%s %s %s %s, limit %d, %d threads; host: %s %s\n", names[called], names[targeted],
           names[target_processor()], names[teams], limit, from_host, names[processor()],
           names[dispatched]);
    return 0;
}
