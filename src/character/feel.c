#include "character/feel.h"

#include "geometry/capsule.h"

#define MAX_ROUNDS 32

/* Sifts the pieces, and returns how many groups of four times that left in `nearby->times`. */
static uint32_t sift(const Nearby *nearby, const Capsule *capsule, Vec3 travel, double margin) {
    uint32_t count = nearby->pieces.count, groups = (count + 3) / 4;
    fence_sift(nearby->fences.items, groups, capsule, travel, margin, nearby->times.items);
    for (uint32_t i = count; i < 4 * groups; i++) nearby->times.items[i / 4][i % 4] = INFINITY;
    return groups;
}

static Gap gap_to(const Piece *piece, Vec3 bottom, const Capsule *capsule) {
    Vec3 top = vec3_add(bottom, capsule->axis);
    Gap gap;
    if (convex_is_triangle(&piece->convex) &&
        segment_triangle_gap(bottom, top, piece->convex.points, &gap)) {
        gap.distance -= capsule->radius;
        return gap;
    }
    Convex convex = {.points = {bottom, top}, .radius = capsule->radius, .count = 2};
    convex_gap(&convex, &piece->convex, INFINITY, &gap);
    return gap;
}

static bool lies_behind(const Piece *piece, const Gap *plane) {
    Vec3 top = convex_vertex(&piece->convex, convex_support(&piece->convex, plane->normal));
    return vec3_dot(vec3_sub(top, plane->point), plane->normal) + piece->convex.radius <= FLUSH;
}

static double rank_of(const Feeler *feeler) {
    return feeler->gap.distance - (feeler_is_on_face(feeler) ? FLUSH : 0);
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

void feel_around(const Nearby *nearby, const Capsule *capsule, Feelers *feelers) {
    uint32_t groups = sift(nearby, capsule, VEC3_ZERO, RELEASE_GAP);
    feelers->count = 0;
    for (uint32_t at = 0; at < groups; at++) {
        for (unsigned lanes = lanes_bits(nearby->times.items[at] <= 1); lanes; lanes &= lanes - 1) {
            const Piece *piece = &nearby->pieces.items[4 * at + (uint32_t)__builtin_ctz(lanes)];
            Feeler feeler = {gap_to(piece, capsule->bottom, capsule), piece};
            if (feeler.gap.distance <= RELEASE_GAP) insert(feelers, &feeler);
        }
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
static bool advance_on(const Piece *piece, const Capsule *capsule, Vec3 travel, double *limit,
                       Gap *gap) {
    double time = 0, level = REST_GAP - REST_PLAY;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        *gap = gap_to(piece, vec3_add_scaled(capsule->bottom, travel, time), capsule);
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

/* Takes the piece with the earliest time before `limit` out of the sifted ones, or gives NULL. */
static const Piece *take_earliest(const Nearby *nearby, uint32_t groups, double limit) {
    Lanes *times = nearby->times.items, least = lanes_splat(INFINITY);
    for (uint32_t at = 0; at < groups; at++) least = lanes_min(least, times[at]);
    least = lanes_min(least, (Lanes){least[2], least[3], least[0], least[1]});
    least = lanes_min(least, (Lanes){least[1], least[0], least[3], least[2]});
    if (least[0] >= limit) return NULL;
    uint32_t at = 0;
    while (!lanes_bits(times[at] == least)) at++;
    uint32_t lane = (uint32_t)__builtin_ctz(lanes_bits(times[at] == least));
    times[at][lane] = INFINITY;
    return &nearby->pieces.items[4 * at + lane];
}

double feel_ahead(const Nearby *nearby, const Capsule *capsule, Vec3 travel, const Feelers *known,
                  Feeler *hit) {
    /* What it only grazes is passed over, so the sifting may aim that low. */
    uint32_t groups = sift(nearby, capsule, travel, REST_GAP - REST_PLAY);
    double limit = 1;
    hit->piece = NULL;
    for (const Piece *piece; limit > 0 && (piece = take_earliest(nearby, groups, limit));) {
        Gap gap;
        if (!is_shielded(piece, known, travel) && advance_on(piece, capsule, travel, &limit, &gap))
            *hit = (Feeler){gap, piece};
    }
    return limit;
}
