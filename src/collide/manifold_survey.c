/* Finds the pieces near a body, and smooths the seams between them. */
#include "collide/manifold.h"
#include "core/tolerance.h"

#define MAX_COVERS 8
/* The cosine from which two normals are one. */
#define SAME_NORMAL 0.99999
/* Each time that this many more pieces are found, the margin is halved. */
#define CROWD 128
/* The cosine from which two triangles are of one uneven surface. */
#define LIKE_FACES 0.8

typedef struct {
    PairSearch search;
    Survey *survey;
    Finding finding;
} SurveySearch;

/* Two sheets that touch cannot tell their sides, so that of the body's middle is taken, or up. */
static void face_the_middle(Nearness *near, Vec3 up) {
    Gap *gap = &near->bearing.gap;
    Vec3 to_middle = vec3_sub(vec3_scale(up, TOUCH_GAP), gap->point);
    if (fabs(gap->distance) > 5 * FLUSH || vec3_dot(gap->normal, to_middle) >= 0) return;
    Vec3 normal = vec3_negate(gap->normal);
    double distance = convex_separation(&near->a, &near->b, normal);
    if (distance > -10 * FLUSH) *gap = (Gap){distance, normal, gap->point};
}

static void note_pieces(PairSearch *search, const Convex *a, const Convex *b) {
    Survey *survey = ((SurveySearch *)search)->survey;
    Finding *finding = &((SurveySearch *)search)->finding;
    Bearing bearing;
    bool is_near = convex_bearing(a, b, search->margin, survey->slop, &bearing);
    finding->clearance = lesser(finding->clearance, bearing.gap.distance);
    Nearness *near = is_near ? array_append(&survey->found) : NULL;
    if (!near) return;
    *near = (Nearness){*a, *b, bearing};
    near->a.drift = near->b.drift = NULL;
    for (uint32_t i = 0; b->drift && i < b->count; i++)
        near->drift = vec3_add_scaled(near->drift, b->drift[i], 1.0 / b->count);
    if (!vec3_is_zero(survey->up)) face_the_middle(near, survey->up);
    if ((survey->found.count - finding->first) % CROWD == 0)
        search->margin = greater(search->margin / 2, lesser(search->margin, 3 * TOUCH_GAP));
}

Finding survey_add(Survey *survey, const Placed *a, const Placed *b, double margin) {
    bool are_convex = shape_is_convex(a->shape) && shape_is_convex(b->shape);
    SurveySearch search = {{*a, *b, .margin = margin, .limit = 1, .visit = note_pieces},
                           survey,
                           {survey->found.count, 0, margin, are_convex ? INFINITY : margin}};
    search.search.a.frame.origin = vec3_sub(a->frame.origin, survey->origin);
    search.search.b.frame.origin = vec3_sub(b->frame.origin, survey->origin);
    if (!bounds_is_empty(&a->shape->bounds) && !bounds_is_empty(&b->shape->bounds))
        search_pairs(&search.search);
    search.finding.end = survey->found.count;
    return search.finding;
}

/* The nearest face contact for each normal. */
typedef struct {
    Gap gaps[MAX_COVERS];
    uint32_t count;
} Covers;

static uint32_t find_cover(const Covers *covers, Vec3 normal) {
    uint32_t at = 0;
    while (at < covers->count && vec3_dot(covers->gaps[at].normal, normal) < SAME_NORMAL) at++;
    return at;
}

static void add_cover(Covers *covers, const Gap *gap) {
    uint32_t at = find_cover(covers, gap->normal);
    gaps_keep_deepest(covers->gaps, &covers->count, MAX_COVERS, at, gap);
}

/* What a mesh has put through a sheet meets that from behind, and would be held there. */
static bool is_behind(const Nearness *near, const Gap *cover) {
    const Gap *gap = &near->bearing.gap;
    return cover->distance < 0 && convex_is_triangle(&near->a) && convex_is_triangle(&near->b) &&
           vec3_dot(gap->normal, cover->normal) < -0.9 &&
           vec3_dot(cover->normal, cover->point) < 0 &&
           fabs(vec3_dot(vec3_sub(gap->point, cover->point), cover->normal)) < TOUCH_GAP;
}

/* A cover, of those with a bit in `usable`, whose normal parts the two pieces as well as its own.
 */
static const Gap *covering(const Covers *covers, unsigned usable, const Nearness *near,
                           double slop) {
    const Gap *best = NULL;
    for (uint32_t i = 0; i < covers->count; i++) {
        const Gap *cover = &covers->gaps[i];
        if (!(usable >> i & 1) || (best && best->distance <= cover->distance)) continue;
        if (convex_separation(&near->a, &near->b, cover->normal) >= cover->distance - slop ||
            is_behind(near, cover))
            best = cover;
    }
    return best;
}

/* The deepest spot of the two along `normal`. Its gap is infinite if there is none. */
static Spot deepest_spot(const Nearness *near, Vec3 normal) {
    Spot spots[MAX_SPOTS], deepest = {.gap = INFINITY};
    uint32_t count = convex_clip(&near->a, &near->b, normal, INFINITY, spots);
    for (uint32_t i = 0; i < count; i++) {
        if (spots[i].gap < deepest.gap) deepest = spots[i];
    }
    return deepest;
}

/* Whether the surface goes on from `rim` in a like direction, and comes toward the body as it does.
 */
static bool goes_on(const Survey *survey, const Nearness *near, Vec3 rim) {
    const Nearness *end = survey->found.items + survey->found.count;
    for (const Nearness *next = survey->found.items; next < end; next++) {
        if (next == near || !convex_is_triangle(&next->b) ||
            fabs(vec3_dot(next->face, near->face)) < LIKE_FACES ||
            fabs(vec3_dot(vec3_sub(rim, next->b.points[0]), next->face)) > TOUCH_GAP)
            continue;
        for (int i = 0; i < 3; i++) {
            Vec3 way = vec3_sub(next->b.points[i], rim);
            if (vec3_dot(way, near->bearing.gap.normal) > 0.1 * vec3_length(way) + TOUCH_GAP)
                return true;
        }
    }
    return false;
}

/* On uneven ground no one plane covers a seam, and a triangle's rim would catch the body's side. It
 * gets the normal of its own face, unless the body would be much deeper in that. */
static void smooth_uneven(const Survey *survey, Nearness *near) {
    Gap *gap = &near->bearing.gap;
    if (near->is_face || !near->a.hull || !convex_is_triangle(&near->b)) return;
    Spot rim = deepest_spot(near, gap->normal);
    if (rim.gap > gap->distance + TOUCH_GAP) {
        near->bearing.has_point = convex_gap(&near->a, &near->b, INFINITY, gap);
        rim.point = gap->point;
    }
    if (!goes_on(survey, near, rim.point)) return;
    Vec3 face = convex_face_normal(&near->b, vec3_negate(rim.point));
    if (deepest_spot(near, face).gap < lesser(gap->distance, 0) - RELEASE_GAP) return;
    gap->normal = face;
    near->is_covered = true;
}

void survey_smooth(Survey *survey) {
    if (survey->found.count < 2) return;
    Nearness *first = survey->found.items, *end = first + survey->found.count;
    Covers covers = {.count = 0};
    for (Nearness *near = first; near < end; near++) {
        const Gap *gap = &near->bearing.gap;
        near->face = convex_face_normal(&near->b, gap->normal);
        near->is_face = vec3_dot(near->face, gap->normal) >= SAME_NORMAL;
        if (near->is_face) add_cover(&covers, gap);
    }
    /* The side of the next tile is a face too. Only those count that no other can stand in for. */
    unsigned firm = 0;
    double slop = survey->slop / 2;
    for (const Nearness *near = first; near < end; near++) {
        uint32_t own = near->is_face ? find_cover(&covers, near->bearing.gap.normal) : covers.count;
        if (own == covers.count || firm >> own & 1) continue;
        bool is_needed = !covering(&covers, ~(1u << own), near, near->a.count == 1 ? 0 : slop);
        firm |= (unsigned)is_needed << own;
    }
    for (Nearness *near = first; near < end; near++) {
        if (near->is_face && firm >> find_cover(&covers, near->bearing.gap.normal) & 1) continue;
        const Gap *cover = covering(&covers, firm, near, slop);
        if (!cover) {
            smooth_uneven(survey, near);
            continue;
        }
        near->bearing.gap.normal = cover->normal;
        near->is_covered = true;
    }
}
