#include <stdio.h>

long total(int scale);

int main(void)
{
    printf("%ld\n", total(1));
    return 0;
}
