// A region that is written as an attribute must not run on the host unnoticed.
int main(void)
{
    int x = 0;
    [[omp::directive(target map(x))]] x = 1; // error: directives in attributes are not offloaded
    return !x;
}
