/* A region that the parser cannot reach is an error, and never stays on the host in silence. */
int run(int x)
{
    int unread[] = {// error: expected
#pragma omp target map(x)
                    x};
    return sizeof(({
#pragma omp target map(x) // error: this directive is inside code that cannot be translated
        x++;
        x;
    }));
}
