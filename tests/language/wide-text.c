// Wide strings and characters are printed as UTF-8, and a precision cuts none in half.
// out: [aé€😀] [  é] [aé] [€ ] [x]
#include "case.h"

#include <string.h>

int main(void)
{
    char text[32];
    int length = 0;
#pragma omp target map(from : text, length)
    {
        printf("[%ls] [%4ls] [%.5ls] [%-4lc] [%lc]\n", L"aé€😀", L"é", L"aé€", L'€', L'x');
        length = sprintf(text, "%ls%lc%.1ls", L"ß", L'😀', L"é");
    }
    CHECK(length == 6 && strcmp(text, "ß😀") == 0);
    return finish();
}
