/* The world's tree against a plain list of boxes. */
#include "check.h"
#include "tree/broad.h"

#define COUNT 500

typedef struct {
    Bounds bounds;
    BroadTags tags;
    uint32_t proxy;
    bool is_seen;
} Item;

static Item items[COUNT];

static double neighbourhood;

static Bounds random_box(void) {
    return bounds_around(vec3_add(random_point(30), vec3_splat(neighbourhood)),
                         vec3_abs(random_point(3)));
}

static bool is_met(const Item *item, const Bounds *box, Vec3 travel) {
    for (int sample = 0; sample <= 200; sample++) {
        Vec3 shift = vec3_scale(travel, sample / 200.0);
        Bounds moved = {vec3_add(box->min, shift), vec3_add(box->max, shift)};
        if (bounds_overlap(&moved, &item->bounds)) return true;
    }
    return false;
}

static void check_walk(const BroadTree *tree, Vec3 travel, BroadTags tags) {
    Bounds box = random_box(), wider = bounds_inflate(&box, vec3_length(travel) / 200 + 1e-6);
    BroadWalk walk;
    broad_walk(&walk, tree, bounds_center(&box), bounds_half_size(&box), travel, 1);
    walk.tags = tags;
    for (Item *item; (item = broad_next(&walk));) {
        CHECK(item->proxy != NONE && !item->is_seen);
        CHECK(broad_tags_meet(item->tags, tags) && is_met(item, &wider, travel));
        item->is_seen = true;
    }
    for (Item *item = items; item < items + COUNT; item++) {
        if (item->proxy != NONE && !item->is_seen)
            CHECK(!broad_tags_meet(item->tags, tags) || !is_met(item, &box, travel));
        item->is_seen = false;
    }
}

static void test_random_edits(double around) {
    neighbourhood = around;
    BroadTree tree = {0};
    for (int i = 0; i < COUNT; i++) items[i].proxy = NONE;
    for (int round = 0; round < 4000; round++) {
        Item *item = &items[(int)random_between(0, COUNT)];
        bool creeps = item->proxy != NONE && round % 5 < 3;
        item->bounds = creeps
                           ? bounds_around(vec3_add(bounds_center(&item->bounds), random_point(1)),
                                           bounds_half_size(&item->bounds))
                           : random_box();
        if (item->proxy == NONE) {
            item->tags = (BroadTags){1u << round % 3, 1u << round % 2};
            item->proxy = broad_insert(&tree, &item->bounds, item->tags, item);
        } else if (round % 3) {
            broad_move(&tree, item->proxy, &item->bounds);
        } else {
            broad_remove(&tree, item->proxy);
            item->proxy = NONE;
        }
        if (round % 40 == 0)
            check_walk(&tree, round % 80 ? random_point(40) : VEC3_ZERO,
                       round % 120 ? BROAD_ANY : (BroadTags){5, 1});
    }
    broad_free(&tree);
}

/* Boxes that are all the same, in a row, or each inside the next. */
static void test_depth_is_bounded(int layout) {
    BroadTree tree = {0};
    for (int i = 0; i < 20000; i++) {
        Bounds bounds =
            bounds_around(vec3_make(layout == 1 ? i : 0, 0, 0), vec3_splat(layout == 2 ? i : 1));
        CHECK(broad_insert(&tree, &bounds, BROAD_ANY, items) != NONE);
    }
    CHECK(tree.nodes.items[tree.root].height < 40);
    broad_free(&tree);
}

static uint32_t count_nodes_met(const BroadTree *tree, uint32_t index, const Bounds *box) {
    const BroadNode *node = &tree->nodes.items[index];
    if (!bounds_overlap(&node->bounds, box)) return 0;
    if (node->height == 0) return 1;
    return 1 + count_nodes_met(tree, node->children[0], box) +
           count_nodes_met(tree, node->children[1], box);
}

/* The mean over places in a town of `count` boxes, added row by row. */
static double nodes_met_in_town(int count) {
    BroadTree tree = {0};
    int side = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        int row = i / side, column = i % side;
        Bounds bounds = bounds_around(vec3_make(3.0 * column, 0, 3.0 * row), vec3_splat(1));
        CHECK(broad_insert(&tree, &bounds, BROAD_ANY, items) != NONE);
    }
    double total = 0;
    for (int place = 0; place < 100; place++) {
        Vec3 center =
            vec3_make(random_between(0, 3 * side - 3), 0, random_between(0, 3 * side - 9));
        Bounds box = bounds_around(center, vec3_splat(0.6));
        total += count_nodes_met(&tree, tree.root, &box);
    }
    broad_free(&tree);
    return total / 100;
}

/* A thousand times as many boxes add ten levels to a balanced tree. */
static void test_work_grows_slowly(void) {
    double few = nodes_met_in_town(50), many = nodes_met_in_town(50000);
    CHECK(few > 5 && many < few + 20);
}

int main(void) {
    test_work_grows_slowly();
    test_random_edits(6378e3);
    /* Here the floats of neighbouring joints have different anchors. */
    test_random_edits(4096);
    for (int layout = 0; layout < 3; layout++) test_depth_is_bounded(layout);
}
