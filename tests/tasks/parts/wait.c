void wait_in_another_file(void)
{
#pragma omp taskwait
}
