#include "scene/scene.h"

void scene_walk(SceneWalk *walk, const Scene *scene, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit) {
    walk->next_tree = scene->movable.leaf_count > 0 ? &scene->movable : NULL;
    walk->center = center;
    walk->half_size = half_size;
    walk->travel = travel;
    walk->limit = limit;
    broad_walk(&walk->walk, &scene->fixed, center, half_size, travel, limit);
}

void scene_walk_bounds(SceneWalk *walk, const Scene *scene, const Bounds *bounds) {
    scene_walk(walk, scene, bounds_center(bounds), bounds_half_size(bounds), VEC3_ZERO, 1);
}

Collider *scene_next(SceneWalk *walk) {
    walk->walk.limit = walk->limit;
    Collider *collider = broad_next(&walk->walk);
    if (collider || !walk->next_tree) return collider;
    broad_walk(&walk->walk, walk->next_tree, walk->center, walk->half_size, walk->travel,
               walk->limit);
    walk->next_tree = NULL;
    return broad_next(&walk->walk);
}

bool scene_is_vacant_at(const Scene *scene, const Bounds *bounds) {
    for (uint32_t i = 0; i < scene->vacancies.count; i++) {
        if (bounds_overlap(&scene->vacancies.items[i], bounds)) return true;
    }
    return false;
}
