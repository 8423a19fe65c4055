/* Continuous collision. Fast bodies are cast along their legs, and their impacts are taken in order
 * of time. A body whose leg an impact has changed is cast again, so no path rests on a stale one.
 */
#include "dynamics/phases.h"
#include "scene/sensing.h"

/* A body may spend this much on impacts in a tick, and then loses the rest of it. A bounce costs 1.
 * Other impacts cost more, as the solver will deal with them better in the next tick. */
#define ALLOWANCE 64
#define THUD_COST 10
/* One that halts in the way of a kinematic body is run through, so it gets more tries. */
#define DRIVEN_THUD_COST 3
/* Casts of meshes can be so slow that they count too. */
#define WORK_PER_COST (MOST_CAST_WORK / ALLOWANCE)

/* A collider as it moves in this tick, in the step's time. A dynamic one follows its leg. */
static void read_mover(const Dynamics *dynamics, const Collider *collider, Mover *mover) {
    const Rigid *rigid = rigid_of(collider->body);
    if (!rigid) {
        *mover = collider_mover_if(collider, obstacle_moves(dynamics, collider));
        return;
    }
    const Leg *leg = &rigid->leg;
    Pose center = leg_pose(leg, 0);
    rigid_place(rigid, &center, collider, &mover->placed);
    mover->motion = (Motion){center.position, vec3_scale(leg->velocity, dynamics->seconds),
                             vec3_scale(leg->spin, dynamics->seconds)};
}

/* What the collider covers from `time` to the end of the tick, leaving out its travel. */
static BULKY Bounds turning_bounds(const Dynamics *dynamics, const Mover *mover, double time) {
    double from = time / dynamics->seconds, span = (dynamics->to - time) / dynamics->seconds;
    Placed now = mover_at(mover, from);
    Motion rest = motion_part(&mover->motion, from, span);
    return motion_turning_bounds(&rest, &now);
}

static void cover_leg(Dynamics *dynamics, Rigid *rigid) {
    const Leg *leg = &rigid->leg;
    rigid->flight.is_cast = true;
    rigid->covered_until = -INFINITY;
    for (Collider *own = rigid->body->first_collider; own; own = own->next) {
        if (bounds_is_empty(&own->placed.shape->bounds)) continue;
        Mover mover;
        read_mover(dynamics, own, &mover);
        Bounds turning = turning_bounds(dynamics, &mover, leg->time);
        Bounds swept = bounds_sweep(&turning, vec3_scale(leg->velocity, dynamics->to - leg->time));
        collider_cover(dynamics->scene, own, &swept);
    }
}

/* Whether the balls that hold the two keep apart from `time` to the end of the tick. */
static bool pass_clear(const Dynamics *dynamics, const Rigid *a, const Rigid *b, double time) {
    Vec3 offset =
        vec3_sub(vec3_add_scaled(a->leg.start.position, a->leg.velocity, time - a->leg.time),
                 vec3_add_scaled(b->leg.start.position, b->leg.velocity, time - b->leg.time));
    Vec3 velocity = vec3_sub(a->leg.velocity, b->leg.velocity);
    double nearest = -vec3_dot(offset, velocity) / (vec3_square(velocity) + 1e-30);
    offset = vec3_add_scaled(offset, velocity, clamp(nearest, 0, dynamics->to - time));
    return vec3_length(offset) > a->reach + b->reach + 2 * SKIN;
}

/* Whether the two can be left to the solver of the next tick. */
static bool is_harmless(const Dynamics *dynamics, const Collider *own, const Collider *other) {
    const Rigid *a = rigid_of(own->body), *b = rigid_of(other->body);
    if (!b && a->flight.is_halted) return true;
    if (!b && (a->flight.is_pressed || a->flight.ticket > 0 || obstacle_moves(dynamics, other)))
        return false;
    double speed = rigid_leg_speed(a);
    if (b) {
        speed = vec3_distance(a->leg.velocity, b->leg.velocity) +
                vec3_length(a->leg.spin) * a->swing + vec3_length(b->leg.spin) * b->swing;
    }
    if (speed * (dynamics->to - dynamics->from) > FAST_SHARE * joint_core(a, b)) return false;
    /* A body that an impact has turned may meet what the solver did not expect it to. */
    if (b && a->flight.ticket > 0 && !a->flight.is_grazing) return false;
    const Pair *pair = pair_find(own, other);
    return !pair || !pair->is_deferred;
}

static double graze_depth(const Rigid *a, const Rigid *b) {
    if (!a->flight.is_grazing && !(b && b->flight.is_grazing)) return 0;
    double deepest = PRESSED_SHARE * (a->core + (b ? b->core : 0));
    /* Within a heap nobody sees a dent, and each impact spared saves a chain of others. */
    bool is_in_heap = b && a->flight.is_grazing && b->flight.is_grazing &&
                      mixed_restitution(a->body, b->body) == 0;
    return is_in_heap ? deepest : lesser(GRAZE_DEPTH, deepest);
}

/* Returns whether it found an earlier impact than the cast had. */
static bool cast_collider(Dynamics *dynamics, Collider *own, double time, Cast *cast,
                          Collision *collision) {
    const Rigid *rigid = rigid_of(own->body);
    Mover mover, obstacle;
    read_mover(dynamics, own, &mover);
    Bounds bounds = turning_bounds(dynamics, &mover, time);
    SceneWalk walk;
    scene_walk(&walk, dynamics->scene, bounds_center(&bounds),
               vec3_add(bounds_half_size(&bounds), vec3_splat(2 * SKIN)), mover.motion.travel,
               cast->impact.time - cast->from);
    bool has_hit = false;
    for (Collider *other; (other = scene_next(&walk));) {
        if (!bodies_collide(own->body, other->body) || is_harmless(dynamics, own, other)) continue;
        if (rigid->is_trodden && other->body->definition.type == BODY_CHARACTER) continue;
        const Rigid *second = rigid_of(other->body);
        if (second && (second->flight.sees_all || pass_clear(dynamics, rigid, second, time)))
            continue;
        read_mover(dynamics, other, &obstacle);
        cast->slack = graze_depth(rigid, second);
        if (!cast_pair(cast, &mover, &obstacle)) continue;
        has_hit = true;
        *collision = (Collision){
            cast->impact, {own, other}, {rigid->flight.ticket, second ? second->flight.ticket : 0}};
        walk.limit = cast->impact.time - cast->from;
    }
    return has_hit;
}

static bool find_collision(Dynamics *dynamics, Rigid *rigid, double time, Collision *collision) {
    double from = time / dynamics->seconds, to = dynamics->to / dynamics->seconds;
    bool has_hit = false;
    for (Collider *own = rigid->body->first_collider; own; own = own->next) {
        if (bounds_is_empty(&own->placed.shape->bounds)) continue;
        Cast cast;
        cast_begin(&cast, MEET_BLOCKING, from, has_hit ? collision->impact.time : to);
        Collision found;
        if (!cast_collider(dynamics, own, time, &cast, &found)) continue;
        if (cast.sunk.count > 0) {
            /* What stopped it may be more of a surface that was found to be overlapped later. */
            cast.has_hit = false;
            cast.impact.time = cast.to;
            if (!cast_collider(dynamics, own, time, &cast, &found)) continue;
        }
        rigid->flight.spent += cast.work / WORK_PER_COST;
        *collision = found;
        has_hit = true;
    }
    return has_hit;
}

/* Ends its leg at `time`, and starts another like it there. */
static void advance(Dynamics *dynamics, Rigid *rigid, double time) {
    Leg *leg = &rigid->leg;
    Body *body = rigid->body;
    const Flight *flight = &rigid->flight;
    bool senses = flight->near_trigger || flight->is_cast || body->definition.is_trigger ||
                  (body->first_collider && body->first_collider->is_moving);
    if (senses && dynamics->scene->trigger_count > 0) {
        double seconds = dynamics->seconds;
        Pose start = rigid_body_pose(rigid, &leg->start);
        Motion motion = {vec3_add_scaled(leg->start.position, leg->velocity, -leg->time),
                         vec3_scale(leg->velocity, seconds), vec3_scale(leg->spin, seconds)};
        body_set_motion(dynamics->scene, body, &start, leg->time / seconds, &motion);
        sense_triggers(dynamics->contacts, dynamics->scene, body, leg->time / seconds,
                       time / seconds);
        rigid->covered_until = -INFINITY;
    }
    rigid->odometer += rigid_leg_speed(rigid) * (time - leg->time);
    leg->start = leg_pose(leg, time);
    leg->time = time;
}

static void halt(Rigid *rigid) {
    rigid->flight.is_halted = true;
    rigid->leg.velocity = rigid->leg.spin = VEC3_ZERO;
}

/* Books its next impact. With no room for that, it goes no further. */
static void plan(Dynamics *dynamics, Rigid *rigid, double time) {
    Collision collision;
    if (!find_collision(dynamics, rigid, time, &collision)) return;
    if (!array_reserve(&dynamics->agenda, dynamics->agenda.count + 1) ||
        !array_push(&dynamics->collisions, collision)) {
        advance(dynamics, rigid, time);
        halt(rigid);
        return;
    }
    uint32_t *agenda = dynamics->agenda.items, at = dynamics->agenda.count++;
    for (; at > 0; at--) {
        if (dynamics->collisions.items[agenda[at - 1]].impact.time > collision.impact.time) break;
        agenda[at] = agenda[at - 1];
    }
    agenda[at] = dynamics->collisions.count - 1;
}

/* Whether `rigid` keeps to its leg when `other` hits it. Momentum passes either way. */
static bool stands_firm(const Rigid *rigid, const Rigid *other) {
    if (rigid->flight.is_halted || rigid->is_held) return true;
    if (other->flight.is_halted || other->is_held) return false;
    if (rigid->flight.is_driven != other->flight.is_driven) return rigid->flight.is_driven;
    /* The solver passes a blow on through a heap far better than a chain of impacts would. */
    return rigid->is_supported && !rigid->flight.is_driven &&
           mixed_restitution(rigid->body, other->body) == 0 &&
           rigid->inverse_mass <= 4 * other->inverse_mass &&
           rigid_leg_speed(rigid) < 0.25 * rigid_leg_speed(other);
}

/* A leg is a chord, and lies under its parabola. This gives the lost height back as speed, or a
 * ball that bounces several times a tick would sink by centimetres a second. */
static void make_up_height(const Dynamics *dynamics, Rigid *rigid, double time) {
    Vec3 gravity = gravity_at(&dynamics->gravity, rigid->center), down = vec3_unit(gravity);
    double remaining = dynamics->to - time;
    double sinking = vec3_dot(vec3_add_scaled(rigid->velocity, gravity, -remaining), down);
    double lost = vec3_square(gravity) * greater(time - rigid->leg.time, 0) * remaining;
    double gain = copysign(sqrt(sinking * sinking + lost), sinking) - sinking;
    rigid->velocity = vec3_add_scaled(rigid->velocity, down, gain);
}

static void collide(Dynamics *dynamics, const Collision *collision, double time) {
    Collider *const *colliders = collision->colliders;
    Rigid *rigids[2] = {rigid_of(colliders[0]->body), rigid_of(colliders[1]->body)};
    Rigid *a = rigids[0], *b = rigids[1];
    /* Where a cast gave up there is nothing to strike, and both lose the rest of the tick. */
    bool is_forfeit = collision->impact.is_forfeit;
    bool yields[2] = {!b || is_forfeit || !stands_firm(a, b),
                      b && (is_forfeit || !stands_firm(b, a))};
    bool drives =
        b ? a->flight.is_driven || b->flight.is_driven : obstacle_moves(dynamics, colliders[1]);
    if (!b && a->flight.is_falling && mixed_restitution(a->body, colliders[1]->body) > 0)
        make_up_height(dynamics, a, time);
    for (int side = 0; side < 2 && rigids[side]; side++) {
        if (impact_closing(&collision->impact) > JOLT_SPEED * dynamics->seconds)
            sleep_jolt(dynamics, rigids[side]);
        sleep_rouse(dynamics, rigids[side]);
        advance(dynamics, rigids[side], time);
    }
    bool has_bounced = !is_forfeit && impact_resolve(dynamics, collision, time, yields);
    for (int side = 0; side < 2 && rigids[side]; side++) {
        Flight *flight = &rigids[side]->flight;
        if (!yields[side]) continue;
        flight->ticket++;
        flight->spent += has_bounced ? 1 : drives ? DRIVEN_THUD_COST : THUD_COST;
        flight->has_thudded |= !has_bounced;
        flight->is_grazing |= !has_bounced;
        flight->is_driven |= drives;
        if (is_forfeit || flight->spent > ALLOWANCE) halt(rigids[side]);
        /* The gaps that the solver left in its manifolds were for the leg that it has given up. */
        rigids[side]->odometer += 2 * REUSE_DISTANCE;
    }
    for (int side = 0; side < 2 && rigids[side]; side++) {
        if (yields[side] || dynamics->scene->trigger_count > 0) cover_leg(dynamics, rigids[side]);
    }
    if (yields[0] || yields[1]) plan(dynamics, a, time);
    if (b && yields[1]) plan(dynamics, b, time);
}

static void take_impacts(Dynamics *dynamics) {
    while (dynamics->agenda.count > 0) {
        uint32_t index = dynamics->agenda.items[--dynamics->agenda.count];
        Collision collision = dynamics->collisions.items[index];
        Rigid *a = rigid_of(collision.colliders[0]->body),
              *b = rigid_of(collision.colliders[1]->body);
        if (a->flight.ticket != collision.tickets[0]) continue;
        double time = clamp(collision.impact.time * dynamics->seconds, a->leg.time, dynamics->to);
        if (b && b->flight.ticket != collision.tickets[1]) {
            /* Nothing else was in its way until then. */
            plan(dynamics, a, time);
        } else {
            collide(dynamics, &collision, time);
        }
    }
}

static bool needs_cast(const Rigid *rigid) {
    const BodyDefinition *definition = &rigid->body->definition;
    return rigid->flight.is_cast && definition->is_continuous && !definition->is_trigger;
}

void flight_cover(Dynamics *dynamics, Rigid *rigid) {
    double distance = rigid_leg_speed(rigid) * dynamics->span;
    bool is_fast = distance > FAST_SHARE * joint_core(rigid, NULL);
    if (!rigid->is_held && (is_fast || rigid->flight.must_cast || rigid->flight.is_pressed)) {
        cover_leg(dynamics, rigid);
    } else {
        pairs_cover(dynamics, rigid, distance);
    }
}

void flight_run(Dynamics *dynamics) {
    uint32_t count = dynamics->awake.count;
    dynamics->collisions.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        if (!needs_cast(rigid)) continue;
        plan(dynamics, rigid, dynamics->from);
        rigid->flight.sees_all = true;
    }
    for (uint32_t i = 0; i < count; i++) dynamics->awake.items[i]->flight.sees_all = false;
    take_impacts(dynamics);
    for (uint32_t i = 0; i < dynamics->awake.count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        advance(dynamics, rigid, dynamics->to);
        rigid_move(rigid, &rigid->leg.start);
        rigid_precess(rigid, dynamics->span / 2);
    }
}
