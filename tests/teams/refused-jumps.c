// What cannot keep a team's threads together is refused where it stands.
int main(void)
{
    int a[8] = {0};
#pragma omp target
    {
        if (a[1] == 0) {
        again:
#pragma omp parallel for
            for (int i = 0; i < 8; i++)
                a[i]++;
        }
        if (a[0] < 3)
            goto again; // error: cannot jump into a block
    }
    return 0;
}
