/* Sorts the spots of many pieces into patches by their normals, and keeps four of each. */
#include "collide/manifold.h"

/* Cosines between normals: of one patch, and of one that has to do when there are too many. */
#define SAME_PATCH 0.9995
#define SIMILAR_PATCH 0.95
/* Spots whose gaps differ by less than this share of the slop are level. */
#define LEVEL_SHARE 0.04

/* A spot that is much further off than the nearest bears no load, however well it is placed. */
static double weight_of(const Spot *spot, const Spot *nearest, double slop) {
    return slop / (spot->gap - nearest->gap + 4 * slop);
}

/* Moves to place `kept` the spot that adds most to those before it. False if none adds anything. */
static bool pick_spot(Spot *spots, uint32_t count, uint32_t kept, Vec3 normal, double slop) {
    uint32_t best = kept;
    double most = 0;
    for (uint32_t i = kept; i < count; i++) {
        double gain = kept == 1 ? vec3_distance(spots[i].point, spots[0].point) : 0;
        /* The corners are kept anticlockwise, so this is how far outside an edge it lies. */
        for (uint32_t k = 0; kept > 1 && k < kept; k++) {
            Vec3 edge = vec3_sub(spots[k + 1 == kept ? 0 : k + 1].point, spots[k].point);
            double area =
                vec3_dot(vec3_cross(vec3_sub(spots[i].point, spots[k].point), edge), normal);
            if (area > 0 && area * area > slop * slop * vec3_square(edge))
                gain = greater(gain, area);
        }
        if (kept == 1 && gain < slop) continue;
        gain *= weight_of(&spots[i], spots, slop);
        if (gain > most) best = i;
        most = greater(most, gain);
    }
    Spot chosen = spots[best];
    spots[best] = spots[kept];
    spots[kept] = chosen;
    return most > 0;
}

static void swap_spots(Spot *a, Spot *b) {
    Spot first = *a;
    *a = *b;
    *b = first;
}

/* Of the spots that are nearest but for rounding, the furthest from the body's middle is a
 * corner of the patch. Another may lie on a seam, and would take the place of a corner. */
static Spot *nearest_corner(Patch *patch, double slop) {
    Spot *best = patch->spots;
    double most = -1;
    for (Spot *spot = patch->spots; spot < patch->spots + patch->count; spot++) {
        double square = vec3_square(spot->point);
        if (spot->gap > patch->gap + LEVEL_SHARE * slop || square <= most) continue;
        most = square;
        best = spot;
    }
    return best;
}

/* Keeps the nearest spot, and those that span most with it. */
static void reduce(Patch *patch, double slop) {
    Spot *spots = patch->spots;
    uint32_t count = patch->count, kept = 1;
    if (count == 1) return;
    swap_spots(spots, nearest_corner(patch, slop));
    for (; kept < PATCH_SPOTS && kept < count; kept++) {
        if (!pick_spot(spots, count, kept, patch->normal, slop)) break;
        if (kept != 2) continue;
        Vec3 area = vec3_cross(vec3_sub(spots[1].point, spots[0].point),
                               vec3_sub(spots[2].point, spots[0].point));
        if (vec3_dot(area, patch->normal) < 0) swap_spots(&spots[1], &spots[2]);
    }
    patch->count = kept;
    for (uint32_t i = 1; i < kept; i++) {
        for (Spot *at = &spots[i]; at > spots && at->gap < at[-1].gap; at--) swap_spots(at, at - 1);
    }
    patch->gap = spots->gap;
}

static void add_spot(Patch *patch, const Spot *spot, bool is_ball, double slop) {
    if (is_ball && patch->count > 0 && spot->gap >= patch->gap) return;
    if (is_ball) patch->count = 0;
    if (patch->count == GATHERED_SPOTS) reduce(patch, slop);
    patch->spots[patch->count++] = *spot;
    patch->gap = lesser(patch->gap, spot->gap);
}

static uint32_t find_spots(const Nearness *near, double margin, double slop, Vec3 *normal,
                           Spot *spots) {
    Gap gap = near->bearing.gap;
    *normal = gap.normal;
    uint32_t count = convex_clip(&near->a, &near->b, gap.normal, margin, spots);
    if (near->is_covered) return count;
    if (!near->bearing.has_point) {
        if (count > 0 || near->is_face || !convex_gap(&near->a, &near->b, margin, &gap))
            return count;
        *normal = gap.normal;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (spots[i].gap <= gap.distance + 2 * slop) return count;
    }
    spots[count] = (Spot){gap.point, gap.distance};
    return count + 1;
}

/* The patch to add to, which is empty if it is new; or NULL if the others matter more. */
static Patch *choose_patch(Patch *patches, uint32_t *count, Vec3 normal, double gap, double same) {
    Patch *closest = NULL, *furthest = patches;
    double most = *count == MAX_PATCHES ? SIMILAR_PATCH : same;
    for (Patch *patch = patches; patch < patches + *count; patch++) {
        double along = vec3_dot(patch->normal, normal);
        if (along > most) closest = patch;
        most = greater(most, along);
        if (patch->gap > furthest->gap) furthest = patch;
    }
    if (closest) return closest;
    if (*count == MAX_PATCHES && furthest->gap <= gap) return NULL;
    Patch *fresh = *count == MAX_PATCHES ? furthest : &patches[(*count)++];
    fresh->count = 0;
    fresh->gap = INFINITY;
    return fresh;
}

uint32_t survey_patches(const Survey *survey, const Finding *finding, Patch patches[MAX_PATCHES]) {
    uint32_t patch_count = 0;
    for (uint32_t index = finding->first; index < finding->end; index++) {
        const Nearness *near = &survey->found.items[index];
        Spot spots[MAX_SPOTS + 1];
        Vec3 normal;
        uint32_t count = find_spots(near, finding->margin, survey->slop, &normal, spots);
        if (count == 0) continue;
        double gap = INFINITY;
        for (uint32_t i = 0; i < count; i++) gap = lesser(gap, spots[i].gap);
        /* A ball has one point for each normal: any other would turn it. */
        bool is_ball = near->a.count == 1 || near->b.count == 1;
        Patch *patch =
            choose_patch(patches, &patch_count, normal, gap, is_ball ? 0.99999 : SAME_PATCH);
        if (!patch) continue;
        if (patch->count == 0 || gap < patch->gap) {
            patch->normal = normal;
            patch->drift = near->drift;
            patch->faces[0] = near->a.face;
            patch->faces[1] = near->b.face;
        }
        for (uint32_t i = 0; i < count; i++) add_spot(patch, &spots[i], is_ball, survey->slop);
    }
    for (uint32_t i = 0; i < patch_count; i++) reduce(&patches[i], survey->slop);
    return patch_count;
}
