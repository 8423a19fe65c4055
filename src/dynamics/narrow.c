/* Keeps the manifolds of pairs, and measures them again only when they may have changed. */
#include "dynamics/phases.h"
#include "shape/skin.h"

/* The cosine from which a new manifold takes over the forces of an old one. */
#define SAME_MANIFOLD 0.95f
/* Stands in the lanes of a manifold that have no spot. */
#define NO_GAP 1e6f
#define LINKS_AT_ONCE 16

void obstacle_place(const Dynamics *dynamics, const Collider *collider, double time,
                    Placed *placed) {
    Shape *shape = placed->shape = collider->placed.shape;
    if (!obstacle_moves(dynamics, collider) || time >= dynamics->seconds) {
        skin_pose(shape, 1, 1);
        placed->frame = collider->placed.frame;
        return;
    }
    skin_pose(shape, time / dynamics->seconds, dynamics->to / dynamics->seconds);
    placed->frame = motion_carry(&collider->motion, &collider->start, time / dynamics->seconds);
}

/* Each old force goes to the nearest new spot, so that their sum is kept. */
static void inherit(Manifold *heir, const Manifold *old) {
    heir->friction += old->friction;
    for (uint32_t i = 0; i < old->count; i++) {
        uint32_t nearest = 0;
        float least = INFINITY;
        for (uint32_t k = 0; k < heir->count; k++) {
            Lanes apart = heir->arms[k] - old->arms[i];
            float square = lanes_sum(apart * apart);
            if (square >= least) continue;
            least = square;
            nearest = k;
        }
        heir->forces[nearest] += old->forces[i];
    }
}

static void pass_on_forces(const Manifold *old, Manifold *heirs) {
    for (; old; old = old->next) {
        Manifold *best = NULL;
        float most = SAME_MANIFOLD;
        for (Manifold *heir = heirs; heir; heir = heir->next) {
            float along = lanes_sum(heir->normal * old->normal);
            if (along <= most) continue;
            most = along;
            best = heir;
        }
        if (best) inherit(best, old);
    }
}

static void fill_manifold(const Dynamics *dynamics, const Pair *pair, const Patch *patch,
                          Manifold *manifold) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    double span = dynamics->to - dynamics->from, rest = resting_gap(a, b);
    *manifold =
        (Manifold){.count = patch->count,
                   .faces = {patch->faces[0], patch->faces[1]},
                   .normal = lanes_from_vec3(patch->normal),
                   .offset = lanes_from_vec3(b ? vec3_sub(a->center, b->center) : VEC3_ZERO),
                   .gaps = lanes_splat(NO_GAP),
                   .drift = lanes_from_vec3(vec3_scale(patch->drift, span > 0 ? 1 / span : 0))};
    for (uint32_t i = 0; i < patch->count; i++) {
        manifold->arms[i] = lanes_from_vec3(patch->spots[i].point);
        manifold->gaps[i] = (float)(patch->spots[i].gap - rest);
    }
}

static double odometers(const Pair *pair) {
    return pair->rigids[0]->odometer + (pair->rigids[1] ? pair->rigids[1]->odometer : 0);
}

/* A contact that may be open has to be followed until it ends. */
static double watched_gap(const Pair *pair) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    if (pair->manifolds && pair->has_touched) return RELEASE_GAP;
    return near_gap(b && b->reach < a->reach ? b : a);
}

static void list_if_near(Dynamics *dynamics, Pair *pair) {
    if (!pair->manifolds || pair->near_stamp == dynamics->near_stamp) return;
    pair->near_stamp = dynamics->near_stamp;
    (void)array_push(&dynamics->near, pair);
}

/* Replaces its manifolds with those of a finding. They are listed nearest first. */
static void take_finding(Dynamics *dynamics, Pair *pair, const Finding *finding) {
    Patch patches[MAX_PATCHES];
    uint32_t count = survey_patches(&dynamics->survey, finding, patches);
    Manifold *old = pair->manifolds;
    pair->manifolds = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Manifold *manifold = manifold_create(dynamics), **link = &pair->manifolds;
        if (!manifold) break;
        fill_manifold(dynamics, pair, &patches[i], manifold);
        while (*link && (*link)->gaps[0] <= manifold->gaps[0]) link = &(*link)->next;
        manifold->next = *link;
        *link = manifold;
    }
    pass_on_forces(old, pair->manifolds);
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    /* What slept on a body that has gone must fall. */
    if (b && old && !pair->manifolds && (a->body->is_sleeping || b->body->is_sleeping) &&
        lanes_sum(old->forces) > 0)
        sleep_jolt(dynamics, a->body->is_sleeping ? a : b);
    manifolds_destroy(dynamics, old);
    list_if_near(dynamics, pair);
    pair->has_touched &= pair->manifolds != NULL;
    double rest = resting_gap(a, b);
    pair->margin = (float)(finding->margin - rest);
    pair->measured_at = odometers(pair);
    pair->clear_until = pair->manifolds
                            ? -INFINITY
                            : pair->measured_at + finding->clearance - rest - watched_gap(pair);
}

/* Looking further ahead than this finds surfaces that will never be met. */
static double lookahead(const Pair *pair) {
    double furthest =
        greater(FAST_SHARE * joint_core(pair->rigids[0], pair->rigids[1]), RELEASE_GAP);
    return lesser(pair->closing, furthest);
}

static bool is_current(const Pair *pair) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    double reach = b ? lesser(a->reach, b->reach) : a->reach;
    return odometers(pair) - pair->measured_at <= lesser(REUSE_DISTANCE, 0.01 * reach) &&
           lookahead(pair) + watched_gap(pair) / 2 <= pair->margin;
}

static Finding survey_pair(Dynamics *dynamics, const Pair *pair, const Placed *other) {
    double margin =
        watched_gap(pair) + lookahead(pair) + resting_gap(pair->rigids[0], pair->rigids[1]);
    return survey_add(&dynamics->survey, &pair->colliders[0]->placed, other, margin);
}

/* Destroys it if its proxies have parted, and nothing refers to it. */
static bool has_lapsed(Dynamics *dynamics, Pair *pair) {
    if (pair->manifolds || pair->near_stamp == dynamics->near_stamp ||
        pair_proxies_overlap(dynamics->scene, pair))
        return false;
    pair_destroy(dynamics, pair);
    return true;
}

/* Proxies are far off in memory, so those that are unlikely to have parted are seldom compared. */
static bool is_review_due(Pair *pair) {
    return ++pair->visits % 8 == 0;
}

/* False if that was the end of the pair. */
static bool measure_between_rigids(Dynamics *dynamics, Pair *pair) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    double apart = vec3_distance(a->center, b->center) - a->reach - b->reach - LEAST_CORE;
    bool may_lapse = apart > 0.3 * lesser(a->reach, b->reach) || is_review_due(pair);
    if (may_lapse && has_lapsed(dynamics, pair)) return false;
    if (!pair->manifolds && apart > watched_gap(pair) + lookahead(pair)) {
        pair->clear_until = odometers(pair) + apart - watched_gap(pair);
        return true;
    }
    survey_begin(&dynamics->survey, a->center, lesser(a->reach, b->reach));
    Finding finding = survey_pair(dynamics, pair, &pair->colliders[1]->placed);
    survey_smooth(&dynamics->survey);
    take_finding(dynamics, pair, &finding);
    return true;
}

static bool is_obstacle(const Pair *pair) {
    return !pair->rigids[1] && pair->is_solid && pair->clear_until == -INFINITY;
}

/* All that is not dynamic is measured together, as a seam may lie between two colliders. */
static void measure_obstacles(Dynamics *dynamics, Rigid *rigid) {
    if (!array_reserve(&dynamics->findings, rigid->links.count)) return;
    Finding *findings = dynamics->findings.items;
    survey_begin(&dynamics->survey, rigid->center, rigid->reach);
    for (uint32_t i = 0; i < rigid->links.count; i++) {
        const Pair *pair = rigid->links.items[i].pair;
        if (!is_obstacle(pair)) continue;
        Placed other;
        obstacle_place(dynamics, pair->colliders[1], dynamics->from, &other);
        findings[i] = survey_pair(dynamics, pair, &other);
    }
    survey_smooth(&dynamics->survey);
    for (uint32_t i = 0; i < rigid->links.count; i++) {
        Pair *pair = rigid->links.items[i].pair;
        if (is_obstacle(pair)) take_finding(dynamics, pair, &findings[i]);
    }
}

/* Sets how far the two may close. True if the pair has to be measured again. */
static bool predict_obstacle(const Dynamics *dynamics, Pair *pair) {
    Rigid *rigid = pair->rigids[0];
    double span = dynamics->span;
    const Collider *other = pair->colliders[1];
    double closing = rigid->horizon - rigid->odometer;
    rigid->flight.near_mover |= other->body->stirred_index != NONE;
    if (obstacle_moves(dynamics, other)) {
        double time = dynamics->from / dynamics->seconds, share = span / dynamics->seconds;
        Vec3 travel = vec3_scale(motion_velocity(&other->motion, rigid->center, time), share);
        double turn = vec3_length(other->motion.spin) * share;
        closing = vec3_distance(travel, vec3_scale(rigid->velocity, span)) + rigid->whirl +
                  turn * (rigid->reach + vec3_length(travel));
        rigid->flight.must_cast |=
            closing > FAST_SHARE * joint_core(rigid, NULL) || skin_is_moving(other->placed.shape);
        pair->measured_at = -INFINITY;
    } else if (rigid->horizon < pair->clear_until) {
        return false;
    }
    pair->closing = (float)closing;
    pair->clear_until = -INFINITY;
    return !is_current(pair);
}

/* Shares the room between the two out between their links, more to the faster. */
static void share_clearance(Pair *pair) {
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    double room = pair->clear_until - a->horizon - b->horizon;
    double first = a->horizon - a->odometer + FLUSH, second = b->horizon - b->odometer + FLUSH;
    double rate = room > 0 ? room / (first + second) : -INFINITY;
    a->links.items[pair->links[0]].clear_until = a->horizon + first * rate;
    b->links.items[pair->links[1]].clear_until = b->horizon + second * rate;
}

FAST static void update_between_rigids(Dynamics *dynamics, Pair *pair) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    bool had_manifolds = pair->manifolds;
    if (a->horizon + b->horizon >= pair->clear_until) {
        double speed = vec3_distance(a->velocity, b->velocity);
        pair->closing = (float)(speed * dynamics->span + a->whirl + b->whirl);
        if (!is_current(pair) && !measure_between_rigids(dynamics, pair)) return;
        list_if_near(dynamics, pair);
    }
    if (!had_manifolds || !pair->manifolds) share_clearance(pair);
}

/* True if the body's obstacles have to be measured again. */
static bool update_pair(Dynamics *dynamics, Pair *pair) {
    if (pair->stamp == dynamics->stamp) return false;
    pair->stamp = dynamics->stamp;
    pair->is_deferred = false;
    if (pair->rigids[1] && pair->is_solid) {
        update_between_rigids(dynamics, pair);
        return false;
    }
    bool may_lapse = pair->rigids[0]->horizon >= pair->clear_until || is_review_due(pair);
    if (may_lapse && has_lapsed(dynamics, pair)) return false;
    for (int side = 0; !pair->is_solid && side < 2 && pair->rigids[side]; side++)
        pair->rigids[side]->flight.near_trigger = true;
    list_if_near(dynamics, pair);
    return pair->is_solid && predict_obstacle(dynamics, pair);
}

static void fetch_pair(const Pair *pair) {
    fetch_bytes(pair, sizeof(Pair));
    fetch_bytes(pair->manifolds, sizeof(Manifold));
    fetch_bytes(pair->rigids[1], offsetof(Rigid, covered_until));
}

/* A pair that is always due is updated by its first body alone, if that is awake. */
static bool is_left_to_first(const Dynamics *dynamics, const Rigid *rigid, const Link *link) {
    bool is_first_awake =
        dynamics->awake.count == dynamics->rigid_count || link->first->awake_index != NONE;
    return (link->clear_until == -INFINITY) & (link->first != rigid) & is_first_awake;
}

void narrow_update(Dynamics *dynamics, Rigid *rigid, bool are_all_updated) {
    bool is_stale = false;
    /* Backward, as a pair that is destroyed gives its place to the last. */
    for (uint32_t at = rigid->links.count; at > 0;) {
        /* Which links are due cannot be predicted, so they are picked out without a branch. */
        const Link *links[LINKS_AT_ONCE];
        Pair *due[LINKS_AT_ONCE];
        uint32_t link_count = 0, count = 0;
        while (at > 0 && link_count < LINKS_AT_ONCE) {
            const Link *link = links[link_count] = &rigid->links.items[--at];
            link_count += rigid->horizon >= link->clear_until ? 1 : 0;
        }
        for (uint32_t i = 0; i < link_count; i++) {
            due[count] = links[i]->pair;
            count += are_all_updated && is_left_to_first(dynamics, rigid, links[i]) ? 0 : 1;
        }
        for (uint32_t i = 0; i < count; i++) fetch_pair(due[i]);
        for (uint32_t i = 0; i < count; i++) is_stale |= update_pair(dynamics, due[i]);
    }
    if (is_stale) measure_obstacles(dynamics, rigid);
}
