// A mapper may follow pointers to its own type, and meets each record once.
#include "case.h"

#include <stdlib.h>

typedef struct Node {
    int value;
    struct Node *next, *previous;
} Node;
#pragma omp declare mapper(Node n) map(n, n.next[ : n.next != 0], n.previous[ : n.previous != 0])

typedef struct Tree {
    int weight, count, unmapped;
    struct Tree *children;
} Tree;
#pragma omp declare mapper(Tree t) map(t.weight, t.count, t.children[ : t.count])

static int weigh(Tree *tree)
{
    int sum = tree->weight++;
    for (int i = 0; i < tree->count; i++)
        sum += weigh(&tree->children[i]);
    return sum;
}

enum { N = 200 };

int main(void)
{
    Node *head = NULL;
    for (int i = 0; i < N; i++) {
        Node *node = malloc(sizeof *node);
        *node = (Node){i, head, NULL};
        if (head)
            head->previous = node;
        head = node;
    }
    int sum = 0;
#pragma omp target map(head[ : 1], sum)
    for (Node *node = head; node; node = node->next) {
        sum += node->previous ? node->previous->value : 0;
        node->value *= 2;
    }
    CHECK(sum == N * (N - 1) && head->next->next->value == 2 * (N - 3));

#pragma omp target enter data map(to : head[ : 1])
    head->next->next->next->value = -1;
#pragma omp target update to(head[ : 1])
#pragma omp target map(from : sum)
    sum = head->next->next->next->value;
#pragma omp target exit data map(release : head[ : 1])
    CHECK(sum == -1);
    CHECK(omp_get_default_device() == omp_get_initial_device() ||
          !omp_target_is_present(head->next->next, omp_get_default_device()));

    Tree leaves[3] = {{1}, {2}, {4}}, branches[2] = {{8, 3, 0, leaves}, {16}};
    Tree root = {32, 2, 0, branches};
#pragma omp target map(root) map(from : sum)
    sum = weigh(&root);
    CHECK(sum == 63 && leaves[2].weight == 5 && root.children == branches);
    return finish();
}
