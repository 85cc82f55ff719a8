#!/bin/bash
# Our code draws no warning, and the user's own come once, at their lines.
strict=(--devs=cpu -O2 -std=c99 -pedantic -Wall -Wextra -Werror -D_FORTIFY_SOURCE=2)
same "$(ompicc "${strict[@]}" "$HERE/parts/sum.c" 2>&1)" ''
prints 4950 ./a.out

cat >sloppy.c <<'END'
int main(void)
{
    int unused, teams = 2, values[4] = {0};
#pragma omp target teams num_teams(teams) map(MODIFIER tofrom : values)
    values[0] = 1;
    return values[1];
}
END
# gcc 12 does not know the `present` modifier.
for modifier in '' 'present,'; do
    said=$(ompicc --devs=cpu -Wall -DMODIFIER="$modifier" -c sloppy.c 2>&1)
    [[ $said != *error* && $(grep -c 'warning:.*teams' <<<"$said") == 0 ]]
done
said=$(ompicc --devs=cpu -Wall -DMODIFIER= -c sloppy.c 2>&1)
same "$(grep -c 'warning:' <<<"$said")" 1
contains "$said" 'sloppy.c:3:9: warning: unused variable'
rm sloppy.o
fails_with 'sloppy.c:3:9: error' ompicc --devs=cpu -Wall -Werror -DMODIFIER= -c sloppy.c
[[ ! -e sloppy.o ]]

# A near miss would leave its region on the host. The path must survive its line markers.
printf '#pragma %s\n' 'opm target' 'OMP target teams' 'target' 'GCC diagnostic push' >'near "miss".c'
said=$(ompicc -c 'near "miss".c' 2>&1)
contains "$said" 'near "miss".c:3:1: warning: this is not an OpenMP directive'
same "$(grep -c warning: <<<"$said")" 3
