/* Long runs are binned (Wald, "On fast construction of SAH-based bounding volume hierarchies"),
 * and short ones are sorted. Both take the three axes at once, one in each lane. The fourth lane
 * orders boxes by girth, so that a floor can be parted from the small things that stand on it. */
#include "tree/split.h"

#define MOST_ROWS 16
#define LONGEST_COARSE_RUN 64
/* A run is binned from a sample of about this many times the root of its count. The cuts near the
 * top matter most, and cost least. */
#define SAMPLING 8
/* Of a run's width over its stride: about three times the girth of boxes that tile a surface. */
#define LARGE_GIRTH 0.6f
/* A run whose area is fewer cells than this is sketched again, on a grid of its own. */
#define LEAST_AREA 2048

/* Costs are compared by their bits, in which adding this doubles a float. */
#define DOUBLING (1 << 23)
/* Parts that are cut by girth overlap all the way down, which one level's cost does not show. */
#define GIRTH_PENALTY (DOUBLING / 2)
/* More than any cut costs, so leaves come out full wherever they can: memory has a budget. */
#define WASTE_PENALTY (64 * DOUBLING)

#define GIRTH_AXIS 3

/* A bin, or a place in the sorted order, on each axis. Each has its weight in place of a tag. */
typedef Sketch Row[4];

typedef struct {
    Row rows[MOST_ROWS];
    Lanes start, scale;         /* from a centre to its bin */
    Lanes areas[MOST_ROWS][2];  /* before each row, and from it on */
    uint32_t axis, place;       /* of the best cut. The place is zero where there is none. */
    uint32_t count, pair_count; /* of the first part */
    int32_t leaf_size;
} Cutter;

static float girth_of(Lanes size) {
    return size[0] + size[1] + size[2];
}

/* In half octaves, from the least that a sketch can have. */
static int32_t girth_class(float girth) {
    return (((LaneMask)lanes_splat(girth + 3))[0] >> 22) - 257;
}

static OUT_OF_LINE void sketch_run(TreeRun *run, const TreeItem *items) {
    Sketch *sketch = run->sketches, *end = sketch + run->count;
    TreeBox whole = TREE_BOX_EMPTY;
    do {
        whole = tree_box_union(whole, tree_item_box(&items[tag_index(sketch)]));
    } while (++sketch < end);
    float cell = girth_of(whole.max - whole.min) / SKETCH_GRID + 1e-30f, scale = 1 / cell;
    run->cell_area = cell * cell;
    run->area = SKETCH_GRID * SKETCH_GRID / 4.0f;
    sketch = run->sketches;
    do {
        TreeBox box = tree_item_box(&items[tag_index(sketch)]);
        Lanes low = (box.min - whole.min) * scale, high = (box.max - whole.min) * scale;
        Sketch sides = sketch_make(low, high);
        sides[3] = ((*sketch)[3] & ((1 << TAG_GIRTH_SHIFT) - 1)) | girth_class(girth_of(high - low))
                                                                       << TAG_GIRTH_SHIFT;
        *sketch = sides;
    } while (++sketch < end);
}

/* Adds a row, whose lanes are the four axes, to `part`. Gives the area of that on each axis. */
ALWAYS_INLINE Lanes grow_part(Row part, const Row row) {
    Lanes sizes[3];
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) sizes[i] = sketch_size(part[i] = sketch_union(part[i], row[i]));
    part[3] += row[3];
    return sizes[0] * (sizes[1] + sizes[2]) + sizes[1] * sizes[2];
}

/* `waste` is added to the cost of a cut that takes a further leaf. */
static OUT_OF_LINE void find_cut(Cutter *cutter, uint32_t count, int32_t waste) {
    LaneMask spare = (LaneMask){0} + (cutter->leaf_size - 1);
    LaneMask rooms[MOST_ROWS]; /* weights in whole leaves, from each row on */
    Sketch nothing = (Sketch){0} + SKETCH_NOTHING;
    Row above = {nothing, nothing, nothing, spare}, below = {nothing, nothing, nothing, spare};
    uint32_t i = count;
    do {
        Sketch *row = cutter->rows[--i];
        lanes_transpose((Lanes *)row);
        cutter->areas[i][1] = grow_part(above, row);
        rooms[i] = above[3] & ~spare;
    } while (i > 0);
    /* The low six bits of a cost tell its place and its axis. */
    LaneMask best = (LaneMask){0} + (INT32_MAX & ~63), label = {0, 1, 2, 3 + GIRTH_PENALTY};
    do {
        Lanes area = grow_part(below, cutter->rows[i++]);
        LaneMask room = below[3] & ~spare;
        Lanes cost = area * __builtin_convertvector(room, Lanes) +
                     cutter->areas[i][1] * __builtin_convertvector(rooms[i], Lanes);
        cutter->areas[i][0] = area;
        label += 4;
        LaneMask bits = ((LaneMask)cost & ~63) + label + ((room + rooms[i] > rooms[0]) & waste);
        LaneMask is_one_sided = integers_min(room, rooms[i]) == 0;
        best = integers_min(best, bits | (is_one_sided & INT32_MAX));
    } while (i + 1 < count);
    uint32_t least = (uint32_t)integers_least(best)[0];
    cutter->axis = least % 4;
    cutter->place = least / 4 % MOST_ROWS;
}

/* Moves the sketches whose centres are below `limits` on an axis to the front. It swaps every one,
 * because a branch here could not be predicted. */
static OUT_OF_LINE void partition(Cutter *cutter, const TreeRun *run, uint32_t axis,
                                  LaneMask limits) {
    limits &= (LaneMask){0, 1, 2, 3} == (int32_t)axis;
    Sketch *low = run->sketches, *next = low, *end = low + run->count;
    uint32_t pair_count = 0;
    do {
        Sketch sketch = *next;
        uint32_t is_low = lanes_bits(sketch_center(sketch) < limits) >> axis;
        pair_count += tag_is_pair(next) & is_low;
        *next = *low;
        *low = sketch;
        low += is_low;
    } while (++next < end);
    cutter->count = (uint32_t)(low - run->sketches);
    cutter->pair_count = pair_count;
}

/* Each sketch that is taken stands for `stride` of them. */
static OUT_OF_LINE void fill_bins(Cutter *cutter, const Sketch *sketch, const Sketch *end,
                                  uint32_t stride) {
    Lanes start = cutter->start, scale = cutter->scale;
    LaneMask one = {0, 0, 0, 1}, single = one * (int32_t)stride;
    do {
        Sketch box = *sketch, weight = single + (((box & one) == one) & single);
        Lanes center = __builtin_convertvector(sketch_center(box), Lanes);
        Words offsets = (Words)lanes_round_low((center - start) * scale) * (uint32_t)sizeof(Row);
        box[3] = SKETCH_NOTHING;
#pragma GCC unroll 9
        for (int axis = 0; axis < 4; axis++) {
            Sketch *bin = (Sketch *)((char *)cutter->rows + (uint16_t)offsets[axis]) + axis;
            *bin = sketch_union(*bin, box) + weight;
        }
    } while ((sketch += stride) < end);
}

static OUT_OF_LINE void split_by_bins(Cutter *cutter, const TreeRun *run, uint32_t stride) {
    const Sketch *sketch = run->sketches, *end = sketch + run->count, *end_of_small = end;
    LaneMask least = (LaneMask){0} + INT32_MAX, most = {0};
    do {
        LaneMask center = sketch_center(*sketch);
        least = integers_min(least, center);
        most = integers_max(most, center);
    } while (++sketch < end);
    uint32_t shift = run->count > LONGEST_COARSE_RUN ? 4 : 3, count = 1 << shift;
    for (Row *bin = cutter->rows; bin < cutter->rows + count; bin++)
        (*bin)[0] = (*bin)[1] = (*bin)[2] = (*bin)[3] =
            (Sketch){SKETCH_NOTHING, SKETCH_NOTHING, SKETCH_NOTHING, 0};
    LaneMask widths = ((most - least) >> shift) + 1;
    cutter->scale = 1 / __builtin_convertvector(widths, Lanes);
    cutter->start = __builtin_convertvector(2 * least + widths - 1, Lanes) / 2;

    /* Every large box is binned, because one of them can decide the cut. */
    int32_t large = girth_class(LARGE_GIRTH * sqrtf(run->area) / (float)(int32_t)stride)
                    << (TAG_GIRTH_SHIFT - 16);
    if (stride > 1 && most[GIRTH_AXIS] >= large) {
        partition(cutter, run, GIRTH_AXIS, (LaneMask){0} + large);
        end_of_small = run->sketches + cutter->count;
        fill_bins(cutter, end_of_small, end, 1);
    }
    if (end_of_small > run->sketches) fill_bins(cutter, run->sketches, end_of_small, stride);
    find_cut(cutter, count, 0);
    /* A sample falls in one bin where it has missed a stray box, far from the rest. */
    if (!cutter->place && stride > 1) {
        split_by_bins(cutter, run, 1);
    } else {
        partition(cutter, run, cutter->axis, least + widths * (int32_t)cutter->place);
    }
}

/* Ranks by counting, which has no branches. Ties keep their order. */
static void split_by_sorting(Cutter *cutter, const TreeRun *run) {
    Sketch *sketches = run->sketches, copies[MOST_ROWS];
    LaneMask keys[MOST_ROWS + 3], ranks[MOST_ROWS];
    uint32_t count = run->count, i = 0;
    do {
        keys[i] = sketch_center(sketches[i]) * MOST_ROWS + (int32_t)i;
    } while (++i < count);
    keys[count] = keys[count + 1] = keys[count + 2] = (LaneMask){0} + INT32_MAX;
    do {
        LaneMask rank = {0}, key = keys[--i], *other = keys;
        do {
            rank -= (other[0] < key) + (other[1] < key) + (other[2] < key) + (other[3] < key);
        } while ((other += 4) < keys + count);
        ranks[i] = rank;
        Sketch box = copies[i] = *(volatile Sketch *)&sketches[i]; /* or this becomes a slow call */
        box[3] = 1 + (box[3] & 1);
#pragma GCC unroll 9
        for (int axis = 0; axis < 4; axis++) cutter->rows[rank[axis]][axis] = box;
    } while (i > 0);
    find_cut(cutter, count, WASTE_PENALTY);
    uint32_t axis = cutter->axis, place = cutter->count = cutter->place, pair_count = 0;
    do {
        uint32_t rank = ((const uint32_t *)&ranks[i])[axis];
        sketches[rank] = copies[i];
        pair_count += tag_is_pair(&copies[i]) & (rank < place);
    } while (++i < count);
    cutter->pair_count = pair_count;
}

/* In the middle as the run lies, at a whole number of leaves if none is a pair. */
static void split_evenly(Cutter *cutter, const TreeRun *run) {
    uint32_t size = (uint32_t)cutter->leaf_size, half = run->count / 2;
    cutter->count = run->count > size ? (half + size - 1) & -size : half;
    cutter->axis = cutter->place = cutter->pair_count = 0;
    cutter->areas[0][0][0] = cutter->areas[0][1][0] = run->area / 2;
    for (uint32_t i = 0; i < cutter->count; i++)
        cutter->pair_count += tag_is_pair(&run->sketches[i]);
}

void tree_split(TreeRun *run, TreeRun *rest, const TreeItem *items, uint32_t leaf_size,
                bool halves) {
    Cutter cutter;
    cutter.leaf_size = (int32_t)leaf_size;
    cutter.count = 0;
    if (!halves) {
        if (run->area < LEAST_AREA) sketch_run(run, items);
        if (run->count <= MOST_ROWS) {
            split_by_sorting(&cutter, run);
        } else {
            split_by_bins(&cutter, run,
                          (int32_t)(sqrtf((float)(int32_t)run->count) / SAMPLING) | 1);
        }
    }
    if (cutter.count == 0 || cutter.count == run->count) split_evenly(&cutter, run);
    const float *areas = (const float *)cutter.areas[cutter.place] + cutter.axis;
    uint32_t count = cutter.count, weight = count + cutter.pair_count;
    *rest = (TreeRun){run->sketches + count, run->count - count, run->weight - weight, areas[4],
                      run->cell_area,        run->next};
    *run = (TreeRun){run->sketches, count, weight, areas[0], run->cell_area, rest};
}
