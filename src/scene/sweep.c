#include "scene/sweep.h"

#include "core/tolerance.h"

static bool sweep_once(const Scene *scene, Sweep *sweep, const Mover *mover) {
    Cast *cast = &sweep->cast;
    const Motion *motion = &mover->motion;
    Bounds bounds = motion_turning_bounds(motion, &mover->placed);
    Vec3 center = vec3_add_scaled(bounds_center(&bounds), motion->travel, cast->from);
    Vec3 half_size = vec3_add(bounds_half_size(&bounds), vec3_splat(2 * SKIN));
    SceneWalk walk;
    scene_walk(&walk, scene, center, half_size, motion->travel, cast->impact.time - cast->from);
    if (sweep->own) walk.tags = (BroadTags){sweep->own->body->definition.mask, KINDS_SOLID};
    bool has_hit = false;
    for (Collider *other; (other = scene_next(&walk));) {
        if (!sweep->accepts(sweep, other)) continue;
        Mover obstacle = collider_mover_if(other, sweep->sees_motion && other->is_moving);
        if (!cast_pair(cast, mover, &obstacle)) continue;
        has_hit = true;
        sweep->struck[0] = (Collider *)sweep->own;
        sweep->struck[1] = other;
        walk.limit = cast->impact.time - cast->from;
    }
    return has_hit;
}

bool sweep_mover(const Scene *scene, Sweep *sweep, const Mover *mover) {
    if (bounds_is_empty(&mover->placed.shape->bounds)) return false;
    Cast *cast = &sweep->cast;
    bool had_hit = cast->has_hit;
    Impact earlier;
    earlier.time = cast->impact.time;
    if (had_hit) earlier = cast->impact;
    Collider *struck[2] = {had_hit ? sweep->struck[0] : NULL, had_hit ? sweep->struck[1] : NULL};
    cast->sunk.count = 0;
    bool has_hit = sweep_once(scene, sweep, mover);
    if (!has_hit || cast->sunk.count == 0) return has_hit;
    /* What stopped it may be more of a surface that was only found to be overlapped afterwards. */
    cast->impact.time = earlier.time;
    if (had_hit) cast->impact = earlier;
    cast->has_hit = had_hit;
    sweep->struck[0] = struck[0];
    sweep->struck[1] = struck[1];
    return sweep_once(scene, sweep, mover);
}

bool sweep_body(const Scene *scene, Sweep *sweep, const Body *body) {
    bool has_hit = false;
    for (sweep->own = body->first_collider; sweep->own; sweep->own = sweep->own->next) {
        Mover mover = collider_mover(sweep->own);
        has_hit |= sweep_mover(scene, sweep, &mover);
    }
    return has_hit;
}
