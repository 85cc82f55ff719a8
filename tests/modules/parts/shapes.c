/* Loops and copies of awkward sizes, from several host threads. Says whether all came out right. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int nest_is_right(int depth, int height, int width)
{
    int count = depth * height * width, *cells = calloc(count + 1, sizeof *cells), right = 0;
#pragma omp target teams distribute parallel for collapse(3) map(cells[ : count])
    for (int z = 0; z < depth; z++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                cells[(z * height + y) * width + x] += (z * height + y) * width + x + 1;
    while (cells[right] == right + 1)
        right++;
    free(cells);
    return right == count;
}

static int large_team_is_right(void)
{
    long sum = 0;
#pragma omp target teams distribute parallel for thread_limit(1024) reduction(+ : sum)
    for (int i = 0; i < 5000; i++)
        sum += i;
    return sum == 4999 * 5000 / 2;
}

static int overlapping_copy_is_right(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device();
    char text[] = "abcdefgh", *memory = omp_target_alloc(sizeof text, device);
    omp_target_memcpy(memory, text, sizeof text, 0, 0, device, host);
    omp_target_memcpy(memory, memory, 0, 0, 0, device, device);
    omp_target_memcpy(memory, memory, 5, 2, 0, device, device);
    omp_target_memcpy(text, memory, sizeof text, 0, 0, host, device);
    omp_target_free(memory, device);
    return strcmp(text, "ababcdeh") == 0;
}

int main(void)
{
    static const int shapes[][3] = {{300, 1, 1}, {1, 300, 1}, {1, 1, 70000}, {7, 0, 3}};
    int wrong = !large_team_is_right() + !overlapping_copy_is_right();
#pragma omp parallel for num_threads(3) reduction(+ : wrong)
    for (int i = 0; i < 24; i++)
        wrong += !nest_is_right(shapes[i % 4][0], shapes[i % 4][1], shapes[i % 4][2]);
    puts(wrong ? "wrong" : "right");
    return 0;
}
