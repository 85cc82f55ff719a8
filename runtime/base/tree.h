/* An ordered set whose nodes lie inside the caller's records, so that a change allocates nothing
 * (which rules out `tsearch`). Keys may repeat. A record puts its node first, and casts. */
#pragma once

#include <stdint.h>

typedef struct TreeNode {
    uint64_t key; /* must not change while the node is in a tree */
    struct TreeNode *left, *right;
} TreeNode;

typedef struct {
    TreeNode *root;
} Tree;

void tree_insert(Tree *tree, TreeNode *node);
void tree_remove(Tree *tree, TreeNode *node);

/* The record with the greatest key up to `key`, or with the least from `key` on, or NULL. */
void *tree_floor(const Tree *tree, uint64_t key);
void *tree_ceiling(const Tree *tree, uint64_t key);
