/* Device code for program.c, which reaches the device's library by name. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma omp declare target
int weights[4] = {1, 4, 9, 0};

double weigh(int index)
{
    return sqrt(weights[index]) + (index ? weigh(index - 1) : 0);
}

int digits(int number)
{
    char *text = malloc(16);
    sprintf(text, "%d", number);
    int length = (int)strlen(text);
    free(text);
    return length;
}
#pragma omp end declare target
