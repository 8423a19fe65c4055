/* Large worlds: matrices for drawing far from the origin, and ground that has not arrived. */
#include "api/api.h"

/* Takes AT_POSITION from the translation of each matrix in AT_BATCH. Then, if it `is_viewed`,
 * multiplies it by the linear part of AT_MATRIX. Subtracting first keeps every digit. */
EXPORT(void, relate_matrices)(int32_t count, bool is_viewed) {
    Vec3 center = block_vector(AT_POSITION);
    Mat3 view = block_matrix().linear;
    for (int at = AT_BATCH; at < AT_BATCH + 16 * count; at += 4) {
        Vec3 column = vec3_add_scaled(block_vector(at), center, -api_block[at + 3]);
        block_set_vector(at, is_viewed ? mat3_apply(&view, column) : column);
    }
}

/* Makes room for `count` vacancies, of six absolute doubles each, and returns where to write them.
 * NULL, with the old ones kept, when out of memory. */
EXPORT(Bounds *, set_vacancy_count)(uint32_t count) {
    Scene *scene = &api_world->scene;
    if (!array_reserve(&scene->vacancies, count + 1)) return NULL;
    scene->vacancies.count = count;
    return scene->vacancies.items;
}
