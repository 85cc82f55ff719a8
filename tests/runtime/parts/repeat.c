/* Copies one unchanged array to the device five times, and prints its sum. */
#include <stdio.h>

int main(void)
{
    static int table[1000];
    int sum = 0;
    for (int i = 0; i < 1000; i++)
        table[i] = i;
    for (int round = 0; round < 5; round++) {
#pragma omp target teams distribute parallel for map(to : table) reduction(+ : sum)
        for (int i = 0; i < 1000; i++)
            sum += table[i];
    }
    printf("%d\n", sum);
    return 0;
}
