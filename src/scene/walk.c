#include "core/tolerance.h"
#include "scene/scene.h"

void scene_walk(SceneWalk *walk, const Scene *scene, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit) {
    scene_walk_movable(walk, scene, center, half_size, travel, limit);
    broad_walk(&walk->walk, &scene->fixed, center, half_size, travel, limit);
}

void scene_walk_bounds(SceneWalk *walk, const Scene *scene, const Bounds *bounds) {
    scene_walk(walk, scene, bounds_center(bounds), bounds_half_size(bounds), VEC3_ZERO, 1);
}

Collider *scene_next(SceneWalk *walk) {
    for (;;) {
        walk->walk.limit = walk->limit;
        walk->walk.tags = walk->tags;
        Collider *collider = walk->walk.count ? broad_next(&walk->walk) : NULL;
        if (collider || !walk->next_tree) return collider;
        broad_walk(&walk->walk, walk->next_tree, walk->center, walk->half_size, walk->travel,
                   walk->limit);
        walk->next_tree = NULL;
    }
}

static bool line_crosses(const Bounds *bounds, Vec3 point, Vec3 direction) {
    double entry = -INFINITY, exit = INFINITY;
    for (int i = 0; i < 3; i++) {
        double low = bounds->min.raw[i] - point.raw[i] - SKIN,
               high = bounds->max.raw[i] - point.raw[i] + SKIN;
        entry = greater(entry, lesser(low / direction.raw[i], high / direction.raw[i]));
        exit = lesser(exit, greater(low / direction.raw[i], high / direction.raw[i]));
    }
    return entry <= exit && entry < INFINITY && exit > -INFINITY;
}

bool scene_is_vacant_at(const Scene *scene, const Bounds *bounds, Vec3 up) {
    for (uint32_t i = 0; i < scene->vacancies.count; i++) {
        const Bounds *vacancy = &scene->vacancies.items[i];
        if (bounds_overlap(vacancy, bounds) && line_crosses(vacancy, bounds_center(bounds), up))
            return true;
    }
    return false;
}
