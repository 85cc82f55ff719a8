// A program's own functions may have the names of the C library's, which goes on using its own.
// flags: -fno-builtin
// out: whole
#include <omp.h>

int puts(const char *text);

static unsigned long strlen(const char *text)
{
    return text[0];
}

static int div(int a, int b)
{
    return a / b + 100;
}

static double round(double x)
{
    return -x;
}

static int string = 4, result = 5;

int main(void)
{
    int sum = 0, on_host = 1;
#pragma omp target map(sum, on_host)
    {
        static int string_2 = 6;
        puts("whole");
        sum = strlen("\2") + div(9, 3) + round(1000) + string + result + string_2;
        on_host = omp_is_initial_device();
    }
    return on_host || sum != 2 + 103 - 1000 + 15;
}
