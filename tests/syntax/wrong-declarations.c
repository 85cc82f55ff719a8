/* A declaration that the device uses is blamed where it is wrong, once, and not at each use. */
struct grid { // error: another type follows 'struct grid'; is a ';' missing after its '}'?
    int n;
} static double force(double r);

double table[SIZE]; // error: 'SIZE' is not declared

void step(double x)
{
#pragma omp target map(x)
    {
        x = force(x);
        x += force(1);
        x += table[0];
    }
}
