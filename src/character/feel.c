#include "character/feel.h"

#include "geometry/capsule.h"

#define MAX_ROUNDS 32

static double reach_along(const Convex *piece, Vec3 direction) {
    if (convex_is_triangle(piece))
        return greater(
            greater(vec3_dot(piece->points[0], direction), vec3_dot(piece->points[1], direction)),
            vec3_dot(piece->points[2], direction));
    return vec3_dot(convex_vertex(piece, convex_support(piece, direction)), direction) +
           piece->radius;
}

static uint32_t sift(Nearby *nearby, const Capsule *capsule, Vec3 travel, double margin) {
    return sieve_pieces(nearby->quartets.items, nearby->pieces.count, capsule, travel, margin,
                        nearby->candidates.items);
}

/* With the capsule's foot at `bottom`. The sieve learns from the answer. */
static void measure(Nearby *nearby, uint32_t index, const Capsule *capsule, Vec3 bottom, Gap *gap) {
    const Convex *piece = &nearby->pieces.items[index].convex;
    Vec3 top = vec3_add(bottom, capsule->axis);
    double offset;
    if (convex_is_triangle(piece) && segment_triangle_gap(bottom, top, piece->points, gap)) {
        gap->distance -= capsule->radius;
        offset = vec3_dot(gap->normal, gap->point);
    } else {
        Convex convex = {.points = {bottom, top}, .radius = capsule->radius, .count = 2};
        convex_gap(&convex, piece, INFINITY, gap);
        offset = reach_along(piece, gap->normal);
    }
    sieve_fence_in(nearby->quartets.items, index, fence_for(capsule), gap->normal, offset);
}

static void attach(Feeler *feeler, const Piece *piece) {
    const Vec3 *corners = piece->convex.points;
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    double along = vec3_dot(feeler->gap.normal, normal);
    feeler->piece = piece;
    feeler->is_on_face =
        convex_is_triangle(&piece->convex) && along * along > (1 - 2e-9) * vec3_square(normal);
    feeler->is_covered = false;
}

static bool lies_behind(const Piece *piece, const Gap *plane) {
    return reach_along(&piece->convex, plane->normal) - vec3_dot(plane->point, plane->normal) <=
           FLUSH;
}

static double rank_of(const Feeler *feeler) {
    return feeler->gap.distance - (feeler->is_on_face ? FLUSH : 0);
}

static void insert(Feelers *feelers, const Feeler *feeler) {
    Feeler *items = feelers->items;
    double rank = rank_of(feeler);
    uint32_t at = 0;
    /* The triangles around one edge or corner all say the same. */
    while (at < feelers->count && (items[at].piece->collider != feeler->piece->collider ||
                                   vec3_dot(items[at].gap.normal, feeler->gap.normal) < 1 - 1e-7))
        at++;
    if (at == MAX_FEELERS) at--;
    if (at < feelers->count && rank_of(&items[at]) <= rank) return;
    if (at == feelers->count) feelers->count++;
    for (; at > 0 && rank_of(&items[at - 1]) > rank; at--) items[at] = items[at - 1];
    items[at] = *feeler;
}

void feel_around(Nearby *nearby, const Capsule *capsule, Feelers *feelers) {
    uint32_t count = sift(nearby, capsule, VEC3_ZERO, RELEASE_GAP);
    feelers->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = nearby->candidates.items[i].piece;
        Feeler feeler;
        measure(nearby, index, capsule, capsule->bottom, &feeler.gap);
        if (feeler.gap.distance > RELEASE_GAP) continue;
        attach(&feeler, &nearby->pieces.items[index]);
        insert(feelers, &feeler);
    }
    for (uint32_t i = 1; i < feelers->count; i++) {
        Feeler *feeler = &feelers->items[i];
        for (uint32_t k = 0; k < i && !feeler->is_covered; k++) {
            const Feeler *cover = &feelers->items[k];
            feeler->is_covered = !cover->is_covered && lies_behind(feeler->piece, &cover->gap);
            if (feeler->is_covered) feeler->gap.normal = cover->gap.normal;
        }
    }
}

static bool is_shielded(const Piece *piece, const Feelers *known, Vec3 travel) {
    for (uint32_t i = 0; known && i < known->count; i++) {
        const Feeler *feeler = &known->items[i];
        if (feeler_presses(feeler) && feeler->gap.distance > 0 &&
            vec3_dot(feeler->gap.normal, travel) >= -ROUNDING && lies_behind(piece, &feeler->gap))
            return true;
    }
    return false;
}

/* Newton's method on the gap, which is convex in time and so is never overshot. */
static bool advance_on(Nearby *nearby, uint32_t index, const Capsule *capsule, Vec3 travel,
                       double *limit, Gap *gap) {
    double time = 0, level = REST_GAP - REST_PLAY;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        measure(nearby, index, capsule, vec3_add_scaled(capsule->bottom, travel, time), gap);
        if (round == 0) level = lesser(level, gap->distance - 2 * ROUNDING);
        double closing = -vec3_dot(gap->normal, travel);
        if (gap->distance - closing * (1 - time) >= level || closing <= 0) return false;
        if (gap->distance <= REST_GAP + REST_PLAY / 2) break;
        time += (gap->distance - REST_GAP) / closing;
        if (time >= *limit) return false;
    }
    if (time >= *limit) return false;
    *limit = time;
    return true;
}

/* Takes the earliest out of the list, which is then one shorter. */
static Candidate take_earliest(Candidate *candidates, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (candidates[i].time < candidates[best].time) best = i;
    }
    Candidate earliest = candidates[best];
    candidates[best] = candidates[count - 1];
    return earliest;
}

double feel_ahead(Nearby *nearby, const Capsule *capsule, Vec3 travel, const Feelers *known,
                  Feeler *hit) {
    double limit = 1;
    hit->piece = NULL;
    /* What it only grazes is passed over, so the sifting may aim that low. */
    for (uint32_t count = sift(nearby, capsule, travel, REST_GAP - REST_PLAY); count > 0; count--) {
        Candidate next = take_earliest(nearby->candidates.items, count);
        if (next.time >= limit) break;
        const Piece *piece = &nearby->pieces.items[next.piece];
        Gap gap;
        if (is_shielded(piece, known, travel) ||
            !advance_on(nearby, next.piece, capsule, travel, &limit, &gap))
            continue;
        hit->gap = gap;
        attach(hit, piece);
    }
    return limit;
}
