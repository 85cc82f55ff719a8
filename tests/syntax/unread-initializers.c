/* An initializer that only the host compiler can read is an error on the device, and never zero. */
#pragma omp declare target
extern int early[2];
int early[2] = {[1] 5}; // error: cannot read the declaration of 'early'
int table[3] = {[1] 5}; // error: cannot read the declaration of 'table'
#pragma omp end declare target

static const int constants[2] = {[1] 5}; // error: cannot read the declaration of 'constants'
int mapped[2] = {[1] 5};

static int constant(int i)
{
    return constants[i];
}

void run(int x)
{
#pragma omp target map(x)
    x = early[1] + table[1] + constant(1) + mapped[1];
}
