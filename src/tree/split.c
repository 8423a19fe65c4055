/* Long runs are binned (Wald, "On fast construction of SAH-based bounding volume hierarchies"),
 * and short ones are sorted. Both take the three axes at once, one in each lane. The fourth lane
 * orders boxes by girth, so that a floor can be parted from the small things that stand on it. */
#include "tree/split.h"

#define MOST_ROWS 16
/* A run is binned from a sample of about this many times the root of its count. The cuts near the
 * top matter most, and cost least. */
#define SAMPLING 8
#define LONGEST_COARSE_RUN 64

/* Parts that are cut by girth overlap all the way down, which one level's cost does not show. */
#define GIRTH_PENALTY 1.5f

/* A bin, or a place in the sorted order, on each axis. */
typedef struct {
    TreeBox boxes[4];
    _Alignas(Lanes) int32_t weights[4];
} Row;

typedef struct {
    uint32_t axis, place; /* the place is zero where there is no cut */
} Cut;

/* Without the id, which as a float is subnormal and would make arithmetic very slow. */
static inline TreeBox box_of(const TreeItem *item) {
    return (TreeBox){(Lanes)((LaneMask)item->box.min & (LaneMask){-1, -1, -1, 0}), item->box.max};
}

static inline int32_t weight_of(const TreeItem *item) {
    return 1 + (int32_t)(item->id / TREE_PAIR);
}

void tree_run_set(TreeRun *run, TreeItem *items, uint32_t count) {
    TreeBox box = TREE_BOX_EMPTY, centers = TREE_BOX_EMPTY;
    Lanes total = {0};
    LaneMask pairs = {0};
    for (const TreeItem *item = items; item < items + count; item++) {
        TreeBox own = box_of(item);
        box = tree_box_union(box, own);
        centers = tree_box_include(centers, own.min + own.max);
        total += own.max;
        pairs += (LaneMask)item->box.min >> __builtin_ctz(TREE_PAIR);
    }
    *run = (TreeRun){box,
                     centers,
                     items,
                     count,
                     count + (uint32_t)pairs[3],
                     tree_box_area(box),
                     total[3] / (float)(int32_t)count};
}

uint32_t tree_split_evenly(const TreeRun *run, uint32_t leaf_size) {
    return run->count > leaf_size ? (run->count / 2 + leaf_size - 1) & -leaf_size : run->count / 2;
}

static float girth_of(const TreeRun *run) {
    Lanes size = run->box.max - run->box.min;
    return size[0] + size[1] + size[2];
}

static bool may_cut_by_girth(const TreeRun *run) {
    float largest = run->box.max[3];
    return (largest > 2 * run->mean_girth) & (largest > 0.3f * girth_of(run));
}

/* Adds a row to `part`, and gives the cost of that on each axis: NaN while it is empty. */
static inline __attribute__((always_inline)) Lanes grow_part(TreeBox part[4], const Row *row,
                                                             LaneMask leaves) {
    Lanes sizes[4];
#pragma GCC unroll 9
    for (int axis = 0; axis < 4; axis++) {
        part[axis] = tree_box_union(part[axis], row->boxes[axis]);
        sizes[axis] = part[axis].max - part[axis].min;
    }
    lanes_transpose(sizes);
    return (sizes[0] * (sizes[1] + sizes[2]) + sizes[1] * sizes[2]) *
           __builtin_convertvector(leaves, Lanes);
}

/* `waste` is added to the cost of a cut that takes a further leaf. */
static Cut find_cut(const Row *rows, uint32_t count, int32_t leaf_size, float waste,
                    bool has_girth) {
    Lanes costs_above[MOST_ROWS];
    LaneMask spare = (LaneMask){0} + (leaf_size - 1), weights = spare, leaves_above[MOST_ROWS];
    TreeBox part[4] = {TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY};
    for (uint32_t i = count - 1; i > 0; i--) {
        weights += *(const LaneMask *)rows[i].weights;
        costs_above[i] = grow_part(part, &rows[i], leaves_above[i] = weights & ~spare);
    }
    LaneMask most_leaves = (weights + *(const LaneMask *)rows->weights) & ~spare;

    part[0] = part[1] = part[2] = part[3] = TREE_BOX_EMPTY;
    weights = spare;
    Lanes best = lanes_splat(INFINITY), places = {0}, place = {0};
    for (uint32_t i = 1; i < count; i++) {
        weights += *(const LaneMask *)rows[i - 1].weights;
        Lanes cost = grow_part(part, &rows[i - 1], weights & ~spare) + costs_above[i];
        LaneMask wastes = (weights & ~spare) + leaves_above[i] > most_leaves;
        cost += (Lanes)(wastes & (LaneMask)lanes_splat(waste));
        place += 1;
        places = lanes_max(places, (Lanes)((cost < best) & (LaneMask)place));
        best = lanes_min(best, cost);
    }
    best = best * (Lanes){1, 1, 1, GIRTH_PENALTY} + (Lanes){0, 0, 0, has_girth ? 0 : INFINITY};
    Lanes least = lanes_min(best, __builtin_shufflevector(best, best, 1, 0, 3, 2));
    least = lanes_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
    uint32_t axis = __builtin_ctz(lanes_bits(best == least));
    return (Cut){axis, (uint32_t) __builtin_convertvector(places, LaneMask)[axis]};
}

/* Bins every large box, because one of them can decide the cut, and a sample of the others. */
static void fill_bins(const TreeRun *run, bool has_girth, Lanes scale, uint32_t stride, Row *bins) {
    Lanes start = run->centers.min;
    float large = (float)greater(0.1f * girth_of(run), 3 * run->mean_girth);
    uint32_t step = run->box.max[3] > large ? 1 : stride;
    for (uint32_t i = 0, next_sample = 0; i < run->count; i += step) {
        const TreeItem *item = &run->items[i];
        bool is_large = item->box.max[3] > large;
        if (i == next_sample) {
            next_sample += stride;
        } else if (!is_large) {
            continue;
        }
        TreeBox box = box_of(item);
        int32_t weight = weight_of(item) * (int32_t)(is_large ? 1 : stride);
        /* Adding 2^23 leaves the nearest whole number in the low bits: faster than a cast. */
        Lanes places = (box.min + box.max - start) * scale - 0.4999f + 0x1.8p23f;
        LaneMask indices = (LaneMask)places & (MOST_ROWS - 1);
#pragma GCC unroll 9
        for (int axis = 0; axis < 4; axis++) {
            if (axis == 3 && !has_girth) break;
            Row *bin = &bins[indices[axis]];
            bin->boxes[axis] = tree_box_union(bin->boxes[axis], box);
            bin->weights[axis] += weight;
        }
    }
}

/* Swaps every item, because a branch here could not be predicted. */
static uint32_t partition(const TreeRun *run, uint32_t axis, float threshold) {
    TreeItem *low = run->items, *end = run->items + run->count;
    for (TreeItem *item = run->items; item < end; item++) {
        TreeBox box = box_of(item);
        bool is_low = lanes_bits(box.min + box.max < threshold) >> axis & 1;
        Lanes min = item->box.min, max = item->box.max;
        item->box.min = low->box.min;
        item->box.max = low->box.max;
        low->box.min = min;
        low->box.max = max;
        low += is_low;
    }
    return (uint32_t)(low - run->items);
}

static uint32_t split_by_bins(const TreeRun *run, uint32_t leaf_size, uint32_t stride) {
    Row bins[MOST_ROWS];
    uint32_t count = run->count > LONGEST_COARSE_RUN ? MOST_ROWS : MOST_ROWS / 2;
    for (uint32_t i = 0; i < count; i++) {
        Row *bin = &bins[i];
        bin->boxes[0] = bin->boxes[1] = bin->boxes[2] = bin->boxes[3] = TREE_BOX_EMPTY;
        *(LaneMask *)bin->weights = (LaneMask){0};
    }
    Lanes size = run->centers.max - run->centers.min;
    Lanes scale = lanes_select(size > 1e-30f, ((float)count - 0.01f) / size, lanes_splat(0));
    bool has_girth = may_cut_by_girth(run);
    fill_bins(run, has_girth, scale, stride, bins);
    Cut cut = find_cut(bins, count, (int32_t)leaf_size, 0, has_girth);
    /* A sample falls in one bin where it has missed a stray box, far from the rest. */
    if (!cut.place) return stride > 1 ? split_by_bins(run, leaf_size, 1) : 0;
    return partition(run, cut.axis,
                     run->centers.min[cut.axis] + (float)cut.place / scale[cut.axis]);
}

/* Ranks by counting, which has no branches. Ties keep their order. */
static void rank_on_each_axis(const TreeRun *run, LaneMask ranks[MOST_ROWS]) {
    Lanes keys[MOST_ROWS];
    for (uint32_t i = 0; i < run->count; i++) {
        TreeBox box = box_of(&run->items[i]);
        Lanes key = box.min + box.max;
        LaneMask rank = (LaneMask){0} + (int32_t)i;
        for (uint32_t j = 0; j < i; j++) {
            LaneMask precedes = key < keys[j];
            rank += precedes;
            ranks[j] -= precedes;
        }
        keys[i] = key;
        ranks[i] = rank;
    }
}

static uint32_t split_by_sorting(const TreeRun *run, uint32_t leaf_size) {
    LaneMask ranks[MOST_ROWS];
    Row rows[MOST_ROWS];
    rank_on_each_axis(run, ranks);
    for (uint32_t i = 0; i < run->count; i++) {
        TreeItem item = run->items[i];
#pragma GCC unroll 9
        for (int axis = 0; axis < 4; axis++) {
            Row *row = &rows[((const int32_t *)&ranks[i])[axis]];
            /* With its id, which is only compared and subtracted there. */
            row->boxes[axis] = item.box;
            row->weights[axis] = weight_of(&item);
        }
    }
    /* More than any cut costs, so leaves come out full wherever they can: memory has a budget. */
    float waste = 4 * MOST_ROWS * run->area;
    Cut cut = find_cut(rows, run->count, (int32_t)leaf_size, waste, may_cut_by_girth(run));
    for (uint32_t i = 0; i < run->count; i++) run->items[i].box = rows[i].boxes[cut.axis];
    return cut.place;
}

uint32_t tree_split(const TreeRun *run, uint32_t leaf_size) {
    uint32_t place =
        run->count > MOST_ROWS
            ? split_by_bins(run, leaf_size, (uint32_t)(sqrtf((float)run->count) / SAMPLING) | 1)
            : split_by_sorting(run, leaf_size);
    return place > 0 && place < run->count ? place : tree_split_evenly(run, leaf_size);
}
