/* Surveys a body where its leg starts, apart from its pairs. */
#include "dynamics/phases.h"

void around_survey(Dynamics *dynamics, const Rigid *a, const Rigid *b, Vec3 up, Around *around) {
    Survey *survey = &dynamics->survey;
    around->count = 0;
    survey_begin(survey, a->leg.start.position, a->reach);
    survey->up = up;
    for (const Collider *own = a->body->first_collider; own; own = own->next) {
        Placed placed, obstacle;
        rigid_place(a, &a->leg.start, own, &placed);
        Bounds tight = placed_bounds(&placed), bounds = bounds_inflate(&tight, BEARING_GAP);
        if (bounds_is_empty(&tight)) continue;
        SceneWalk walk;
        scene_walk_bounds(&walk, dynamics->scene, &bounds);
        for (const Collider *other; around->count < MAX_AROUND && (other = scene_next(&walk));) {
            if (rigid_of(other->body) != b || !bodies_collide(a->body, other->body)) continue;
            if (b) {
                rigid_place(b, &b->leg.start, other, &obstacle);
            } else {
                obstacle_place(dynamics, other, a->leg.time, &obstacle);
            }
            Finding *finding = &around->findings[around->count];
            *finding = survey_add(survey, &placed, &obstacle, BEARING_GAP);
            if (finding->end > finding->first) around->others[around->count++] = other;
        }
    }
    survey_smooth(survey);
}

void around_lift_sheet(Dynamics *dynamics, Rigid *rigid) {
    double rest = resting_gap(rigid, NULL);
    if (rest == 0) return;
    rigid_set_out(rigid, 0, VEC3_ZERO, VEC3_ZERO);
    Around around;
    around_survey(dynamics, rigid, NULL, gravity_up(&dynamics->gravity, rigid->center), &around);
    Vec3 lift = VEC3_ZERO;
    for (uint32_t i = 0; i < around.count; i++) {
        Patch patches[MAX_PATCHES];
        uint32_t count = survey_patches(&dynamics->survey, &around.findings[i], patches);
        for (const Patch *patch = patches; patch < patches + count; patch++) {
            double gap = patch->spots[0].gap + vec3_dot(lift, patch->normal);
            if (gap < rest / 4 && gap > -RELEASE_GAP)
                lift = vec3_add_scaled(lift, patch->normal, rest - gap);
        }
    }
    if (vec3_is_zero(lift)) return;
    rigid->leg.start.position = vec3_add(rigid->center, lift);
    rigid_move(rigid, &rigid->leg.start);
}
