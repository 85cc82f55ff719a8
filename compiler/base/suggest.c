#include "base/suggest.h"

#include "base/arena.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 63, SHORTEST_STEM = 5 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`,
 * whatever their case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t written_length = strlen(suggestion->written), length = strlen(candidate);
    if (written_length > LONGEST_NAME || length > LONGEST_NAME ||
        strcmp(suggestion->written, candidate) == 0)
        return;
    /* More may differ where only the ending does: `reduce` for `reduction`. */
    bool shares_stem = written_length > SHORTEST_STEM &&
                       strncmp(suggestion->written, candidate, written_length - 1) == 0;
    int allowed = (int)(written_length > length ? written_length : length) / (shares_stem ? 2 : 3);
    if (abs((int)written_length - (int)length) > allowed)
        return;
    int distance = edit_distance(suggestion->written, (int)written_length, candidate, (int)length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(const Suggestion *suggestion)
{
    return suggestion->best ? arena_format("; did you mean '%s'?", suggestion->best) : "";
}
