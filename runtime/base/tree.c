/* A treap: a search tree by key that is also a heap by a pseudo-random rank, which keeps it
 * balanced whatever the order of the keys. */
#include "base/tree.h"

#include <stdbool.h>
#include <stddef.h>

static uint64_t rank(const TreeNode *node)
{
    uint64_t bits = (uintptr_t)node * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
}

static bool precedes(const TreeNode *a, const TreeNode *b)
{
    return a->key != b->key ? a->key < b->key : (uintptr_t)a < (uintptr_t)b;
}

static TreeNode **towards(TreeNode *parent, const TreeNode *node)
{
    return precedes(node, parent) ? &parent->left : &parent->right;
}

void tree_insert(Tree *tree, TreeNode *node)
{
    TreeNode **link = &tree->root;
    while (*link && rank(*link) > rank(node))
        link = towards(*link, node);

    /* The subtree that the node displaces is split into its two children. */
    TreeNode *rest = *link, **before = &node->left, **after = &node->right;
    while (rest) {
        if (precedes(rest, node)) {
            *before = rest;
            before = &rest->right;
            rest = rest->right;
        } else {
            *after = rest;
            after = &rest->left;
            rest = rest->left;
        }
    }
    *before = *after = NULL;
    *link = node;
}

void tree_remove(Tree *tree, TreeNode *node)
{
    TreeNode **link = &tree->root;
    while (*link != node)
        link = towards(*link, node);

    /* Its two children are merged in its place. */
    TreeNode *before = node->left, *after = node->right;
    while (before && after) {
        if (rank(before) > rank(after)) {
            *link = before;
            link = &before->right;
            before = before->right;
        } else {
            *link = after;
            link = &after->left;
            after = after->left;
        }
    }
    *link = before ? before : after;
}

void *tree_floor(const Tree *tree, uint64_t key)
{
    TreeNode *best = NULL;
    for (TreeNode *node = tree->root; node; node = node->key <= key ? node->right : node->left)
        if (node->key <= key)
            best = node;
    return best;
}

void *tree_ceiling(const Tree *tree, uint64_t key)
{
    TreeNode *best = NULL;
    for (TreeNode *node = tree->root; node; node = node->key >= key ? node->left : node->right)
        if (node->key >= key)
            best = node;
    return best;
}
