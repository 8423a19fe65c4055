/* Long runs are binned (Wald, "On fast construction of SAH-based bounding volume hierarchies"),
 * and short ones are sorted. Both take the three axes at once, one in each lane. The fourth lane
 * orders boxes by girth, so that a floor can be parted from the small things that stand on it. */
#include "tree/split.h"

#define BIN_COUNT 16
#define LONGEST_SORTED_RUN 24
/* A sample of about this many boxes places the cut about as well as all of them would. */
#define SAMPLE_COUNT 96

/* Parts that are cut by girth overlap all the way down, which one level's cost does not show. */
static const float AXIS_WEIGHTS[4] = {1, 1, 1, 1.5f};

typedef struct {
    TreeBox boxes[BIN_COUNT];
    uint32_t counts[BIN_COUNT];
} Bins;

typedef struct {
    float cost;
    uint32_t axis, place;
} Cut;

/* Without the id, which as a float is subnormal and would make arithmetic very slow. */
static inline TreeBox box_of(const TreeItem *item) {
    return (TreeBox){(Lanes)((LaneMask)item->box.min & (LaneMask){-1, -1, -1, 0}), item->box.max};
}

static inline float leaves_for(uint32_t count, uint32_t leaf_size) {
    return (float)(int32_t)((count + leaf_size - 1) & -leaf_size);
}

TreeRun tree_run(TreeItem *items, uint32_t count) {
    TreeBox box = TREE_BOX_EMPTY, centers = TREE_BOX_EMPTY;
    Lanes total = {0};
    for (const TreeItem *item = items; item < items + count; item++) {
        TreeBox own = box_of(item);
        box = tree_box_union(box, own);
        centers = tree_box_include(centers, own.min + own.max);
        total += own.max;
    }
    return (TreeRun){box, centers, items, count, total[3] / (float)count};
}

uint32_t tree_split_evenly(const TreeRun *run, uint32_t leaf_size) {
    return (run->count / 2 + leaf_size - 1) & -leaf_size;
}

static float girth_of(const TreeRun *run) {
    Lanes size = run->box.max - run->box.min;
    return size[0] + size[1] + size[2];
}

/* Four where a cut by girth has a chance. */
static uint32_t count_axes(const TreeRun *run) {
    float largest = run->box.max[3];
    return largest > 2 * run->mean_girth && largest > 0.3f * girth_of(run) ? 4 : 3;
}

static inline __attribute__((always_inline)) void
add_to_bins(Bins bins[4], uint32_t axis_count, TreeBox box, Lanes places, uint32_t weight) {
    /* Adding 2^23 leaves the nearest whole number in the low bits, which is faster than a cast. */
    LaneMask indices = (LaneMask)(places - 0.4999f + 0x1.8p23f) & (BIN_COUNT - 1);
#pragma GCC unroll 9
    for (uint32_t axis = 0; axis < 4; axis++) {
        if (axis == 3 && axis_count == 3) break;
        TreeBox *bin = &bins[axis].boxes[indices[axis]];
        *bin = tree_box_union(*bin, box);
        bins[axis].counts[indices[axis]] += weight;
    }
}

/* Bins every large box, because one of them can decide the cut, and a sample of the others. */
static void fill_bins(const TreeRun *run, uint32_t axis_count, Lanes scale, uint32_t stride,
                      Bins bins[4]) {
    for (uint32_t axis = 0; axis < axis_count; axis++) {
        for (int bin = 0; bin < BIN_COUNT; bin++) {
            bins[axis].boxes[bin] = TREE_BOX_EMPTY;
            bins[axis].counts[bin] = 0;
        }
    }
    Lanes start = run->centers.min;
    float large = (float)greater(0.1f * girth_of(run), 3 * run->mean_girth);
    uint32_t step = run->box.max[3] > large ? 1 : stride;
    for (uint32_t i = 0, next_sample = 0; i < run->count; i += step) {
        bool is_large = run->items[i].box.max[3] > large;
        if (i == next_sample) {
            next_sample += stride;
        } else if (!is_large) {
            continue;
        }
        TreeBox box = box_of(&run->items[i]);
        add_to_bins(bins, axis_count, box, (box.min + box.max - start) * scale,
                    is_large ? 1 : stride);
    }
}

static void find_cut_between_bins(const Bins *bins, uint32_t axis, Cut *best) {
    float costs_above[BIN_COUNT];
    TreeBox box = TREE_BOX_EMPTY;
    int32_t count = 0;
    for (int bin = BIN_COUNT - 1; bin > 0; bin--) {
        box = tree_box_union(box, bins->boxes[bin]);
        count += (int32_t)bins->counts[bin];
        costs_above[bin] = count ? tree_box_area(box) * (float)count : INFINITY;
    }
    box = TREE_BOX_EMPTY;
    count = 0;
    for (uint32_t bin = 1; bin < BIN_COUNT; bin++) {
        box = tree_box_union(box, bins->boxes[bin - 1]);
        count += (int32_t)bins->counts[bin - 1];
        float cost = tree_box_area(box) * (float)count + costs_above[bin];
        cost *= AXIS_WEIGHTS[axis];
        if (count && cost < best->cost) *best = (Cut){cost, axis, bin};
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

static uint32_t split_by_bins(const TreeRun *run, uint32_t stride) {
    Lanes size = run->centers.max - run->centers.min;
    Lanes scale = lanes_select(size > 1e-30f, (BIN_COUNT - 0.01f) / size, lanes_splat(0));
    Bins bins[4];
    uint32_t axis_count = count_axes(run);
    fill_bins(run, axis_count, scale, stride, bins);
    Cut best = {INFINITY};
    for (uint32_t axis = 0; axis < axis_count; axis++)
        find_cut_between_bins(&bins[axis], axis, &best);
    /* A sample falls in one bin where it has missed a stray box, far from the rest. */
    if (!best.place) return stride > 1 ? split_by_bins(run, 1) : 0;
    return partition(run, best.axis,
                     run->centers.min[best.axis] + (float)best.place / scale[best.axis]);
}

/* Ranks by counting, which has no branches. Ties keep their order. */
static void sort_on_each_axis(const TreeRun *run, TreeItem sorted[4][LONGEST_SORTED_RUN]) {
    Lanes keys[LONGEST_SORTED_RUN];
    LaneMask ranks[LONGEST_SORTED_RUN];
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
    for (uint32_t i = 0; i < run->count; i++)
#pragma GCC unroll 9
        for (int axis = 0; axis < 4; axis++) sorted[axis][ranks[i][axis]] = run->items[i];
}

static uint32_t split_by_sorting(const TreeRun *run, uint32_t leaf_size) {
    TreeItem sorted[4][LONGEST_SORTED_RUN];
    sort_on_each_axis(run, sorted);
    uint32_t count = run->count, spare = -count & (leaf_size - 1);
    Cut best = {INFINITY};
    for (uint32_t axis = 0, axis_count = count_axes(run); axis < axis_count; axis++) {
        TreeBox above[LONGEST_SORTED_RUN], box = TREE_BOX_EMPTY;
        for (uint32_t i = count - 1; i > 0; i--)
            above[i] = box = tree_box_union(box, box_of(&sorted[axis][i]));
        box = TREE_BOX_EMPTY;
        for (uint32_t i = 1; i < count; i++) {
            box = tree_box_union(box, box_of(&sorted[axis][i - 1]));
            if ((-i & (leaf_size - 1)) > spare) continue;
            float cost = tree_box_area(box) * leaves_for(i, leaf_size) +
                         tree_box_area(above[i]) * leaves_for(count - i, leaf_size);
            cost *= AXIS_WEIGHTS[axis];
            if (cost < best.cost) best = (Cut){cost, axis, i};
        }
    }
    for (uint32_t i = 0; i < count; i++) run->items[i] = sorted[best.axis][i];
    return best.place;
}

uint32_t tree_split(const TreeRun *run, uint32_t leaf_size) {
    uint32_t place = run->count > LONGEST_SORTED_RUN
                         ? split_by_bins(run, run->count / SAMPLE_COUNT | 1)
                         : split_by_sorting(run, leaf_size);
    return place > 0 && place < run->count ? place : tree_split_evenly(run, leaf_size);
}
