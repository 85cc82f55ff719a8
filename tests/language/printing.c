// Every way to print, to both streams, in the order of the calls.
// flags: -D_FORTIFY_SOURCE=2
// out: a line
// out: b% text
// out: [  3.5] [0x1p-1] [wide] [(nil)] [+0042]
// out: second first
// out: through a va_list: 7
// out: four
// out: chosen
// stderr: to the error stream: -1
#include "case.h"
#include <stdarg.h>

static void say(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
}

int main(void)
{
    int length = 0, position = 0, column = 0;
    float half = opaque(1) / 2.0f;
#pragma omp target map(length, position, column)
    {
        puts("a line");
        putchar('b');
        fputc('%', stdout);
        fputs(" te", stdout);
        fwrite("xt\nnot this", 1, 3, stdout);
        fflush(stdout);
        printf("[%5.1f] [%a] [%ls] [%p] [%+05ld]\n", 7 * half, half, L"wide", NULL, 42L);
        printf("%2$s %1$s\n", "first", "second");
        say(stdout, "through a va_list: %d\n", 7);
        fprintf(stderr, "to the error stream: %d\n", -1);
        length = printf("fo%nur\n", &position);
        printf(half > 0 ? "cho%nsen\n" : "%n", &column);
    }
    CHECK(length == 5 && position == 2 && column == 3);
    return finish();
}
