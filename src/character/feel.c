#include "character/feel.h"

#define MAX_ROUNDS 32
/* The earliest candidate is picked from this many, which keeps a heap of triangles linear. */
#define MOST_COMPARED 64

static uint32_t sift(Nearby *nearby, const Capsule *capsule, Vec3 travel, double margin) {
    return sieve_pieces(nearby->clusters.items, nearby->count, capsule, travel, margin,
                        nearby->candidates.items);
}

/* With the capsule's foot at `bottom`. The sieve learns from it. */
static inline void measure(Nearby *nearby, const Piece *piece, const Capsule *capsule, Vec3 bottom,
                           Gap *gap) {
    double offset = piece_gap(piece, capsule, bottom, gap);
    uint32_t index = piece - nearby->pieces.items;
    Fence *fences = sieve_quartet(nearby->clusters.items, index / 4)->fences;
    fence_set(&fences[fence_for(capsule)], index % 4, gap->normal, offset);
}

static void attach(Feeler *feeler, const Piece *piece) {
    feeler->piece = piece;
    feeler->is_on_face =
        piece->has_face && fabs(vec3_dot(feeler->gap.normal, piece->normal)) > 1 - 1e-9;
    feeler->is_covered = false;
}

static bool lies_behind(const Piece *piece, const Gap *plane) {
    return piece_reach(piece, plane->normal) - vec3_dot(plane->point, plane->normal) <= FLUSH;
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
        const Piece *piece = nearby_piece(nearby, nearby->candidates.items[i].piece);
        Feeler feeler;
        measure(nearby, piece, capsule, capsule->bottom, &feeler.gap);
        if (feeler.gap.distance > RELEASE_GAP) continue;
        attach(&feeler, piece);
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

/* Whether the gap goes on closing to `level`. Beside an edge it may open again first, and a stop
 * there would depend on whether the sieve has a plane that shows so. */
static bool closes_to(Nearby *nearby, const Piece *piece, const Capsule *capsule, Vec3 travel,
                      double time, const Gap *first, double level) {
    Gap gap = *first;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        double closing = -vec3_dot(gap.normal, travel), room = gap.distance - level;
        if (closing <= 0 || room >= closing * (1 - time)) return false;
        /* The capsule curves away too slowly to escape. */
        double radius = capsule->radius + gap.distance;
        if (radius <= 0 || 2 * room * vec3_square(travel) < closing * closing * radius) break;
        time += room / closing;
        measure(nearby, piece, capsule, vec3_add_scaled(capsule->bottom, travel, time), &gap);
    }
    return true;
}

/* Newton's method on the gap, which is convex in time and so is never overshot. */
double feel_piece(Nearby *nearby, const Piece *piece, const Capsule *capsule, Vec3 travel,
                  double limit, Feeler *hit) {
    double time = 0, level = REST_GAP - REST_PLAY;
    Gap gap;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        measure(nearby, piece, capsule, vec3_add_scaled(capsule->bottom, travel, time), &gap);
        if (round == 0) level = lesser(level, gap.distance - 2 * ROUNDING);
        double closing = -vec3_dot(gap.normal, travel);
        if (gap.distance - closing * (1 - time) >= level || closing <= 0) return limit;
        if (gap.distance <= REST_GAP + REST_PLAY / 2) break;
        time += (gap.distance - REST_GAP) / closing;
        if (time >= limit) return limit;
    }
    if (!closes_to(nearby, piece, capsule, travel, time, &gap, level)) return limit;
    ASSIGN(hit->gap, gap);
    attach(hit, piece);
    return time;
}

/* Strikes off the earliest that comes before `limit`, and returns its piece or NONE. */
static uint32_t take_earliest(Candidate *candidates, uint32_t count, double limit) {
    Candidate *earliest = NULL;
    float least = (float)limit;
    for (Candidate *next = candidates; next < candidates + count; next++) {
        if (next->time > least) continue;
        least = next->time;
        earliest = next;
    }
    if (!earliest) return NONE;
    earliest->time = INFINITY;
    return earliest->piece;
}

double feel_ahead(Nearby *nearby, const Capsule *capsule, Vec3 travel, const Feelers *known,
                  const Piece *likely, Feeler *hit) {
    hit->piece = NULL;
    double limit = likely && !is_shielded(likely, known, travel)
                       ? feel_piece(nearby, likely, capsule, travel, 1, hit)
                       : 1;
    if (limit == 0) return 0;
    /* What it only grazes is passed over, so the sifting may aim that low. */
    uint32_t count = sift(nearby, capsule, vec3_scale(travel, limit), REST_GAP - REST_PLAY);
    Candidate *first = nearby->candidates.items;
    for (double sifted = limit, share = 1; limit > 0 && count > 0;) {
        uint32_t compared = count < MOST_COMPARED ? count : MOST_COMPARED;
        uint32_t index = take_earliest(first, compared, share);
        if (index == NONE) {
            first += compared;
            count -= compared;
            continue;
        }
        const Piece *piece = nearby_piece(nearby, index);
        /* What lies behind the place that stops it, as all around an edge does, comes no sooner. */
        if (piece == likely || (hit->piece && lies_behind(piece, &hit->gap)) ||
            is_shielded(piece, known, travel))
            continue;
        limit = feel_piece(nearby, piece, capsule, travel, limit, hit);
        if (hit->piece == piece) share = limit / sifted;
    }
    return limit;
}
