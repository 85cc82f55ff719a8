#include "base/tree.h"
#include "unit.h"

#include <stdbool.h>

enum { NODES = 300, KEYS = 200 };

static void agrees_with_a_linear_search(void **unused)
{
    (void)unused;
    static TreeNode nodes[NODES];
    bool is_member[NODES] = {false};
    Tree tree = {0};
    uint64_t random = 1;
    for (int step = 0; step < 20000; step++) {
        uint32_t chosen = next_random(&random) % NODES;
        if (is_member[chosen]) {
            tree_remove(&tree, &nodes[chosen]);
        } else {
            nodes[chosen].key = next_random(&random) % KEYS;
            tree_insert(&tree, &nodes[chosen]);
        }
        is_member[chosen] = !is_member[chosen];

        long key = next_random(&random) % KEYS, below = -1, above = KEYS;
        for (int i = 0; i < NODES; i++) {
            long other = (long)nodes[i].key;
            if (is_member[i] && other <= key && other > below)
                below = other;
            if (is_member[i] && other >= key && other < above)
                above = other;
        }
        const TreeNode *floor = tree_floor(&tree, key), *ceiling = tree_ceiling(&tree, key);
        assert_int_equal(floor ? (long)floor->key : -1, below);
        assert_int_equal(ceiling ? (long)ceiling->key : KEYS, above);
    }
}

static int depth(const TreeNode *node)
{
    if (!node)
        return 0;
    int left = depth(node->left), right = depth(node->right);
    return 1 + (left > right ? left : right);
}

static void stays_shallow_when_keys_come_in_order(void **unused)
{
    (void)unused;
    static TreeNode nodes[1 << 16];
    Tree tree = {0};
    for (size_t i = 0; i < 1 << 16; i++) {
        nodes[i].key = i;
        tree_insert(&tree, &nodes[i]);
    }
    assert_in_range(depth(tree.root), 17, 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_linear_search),
        cmocka_unit_test(stays_shallow_when_keys_come_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
