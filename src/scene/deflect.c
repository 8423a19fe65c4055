/* How a swept body goes on after an impact. */
#include "core/tolerance.h"
#include "scene/glide.h"

/* Squeezed out of a wedge faster than this many times its pusher's speed, it counts as crushed. */
#define MAX_SQUEEZE 8

static void start_leg(Glider *glider, Scene *scene, double time, Vec3 travel, Vec3 spin) {
    Body *body = glider->body;
    Pose pose = motion_carry_pose(&body->motion, &body->start, time);
    Motion motion = {vec3_add_scaled(pose.position, travel, -time), travel, spin};
    body_set_motion(scene, body, &pose, time, &motion);
    glider->leg_start = time;
    glider->legs++;
}

void glider_halt(Glider *glider, Scene *scene, double time) {
    glider->is_jammed = true;
    glider->crusher_count = MAX_CRUSHERS + 1;
    start_leg(glider, scene, time, VEC3_ZERO, VEC3_ZERO);
}

static void drop_plane(Glider *glider, uint32_t index) {
    glider->plane_count--;
    glider->planes[index] = glider->planes[glider->plane_count];
    glider->pushers[index] = glider->pushers[glider->plane_count];
}

/* Returns whether it has met that plane before. */
static bool add_plane(Glider *glider, Plane plane, const Body *pusher) {
    bool is_known = false;
    for (uint32_t i = glider->plane_count; i-- > 0;) {
        if (vec3_dot(glider->planes[i].normal, plane.normal) < 1 - 1e-9) continue;
        is_known = true;
        drop_plane(glider, i);
    }
    if (glider->plane_count == MAX_GLIDE_PLANES)
        drop_plane(glider, glider->legs % MAX_GLIDE_PLANES);
    glider->pushers[glider->plane_count] = pusher;
    glider->planes[glider->plane_count++] = plane;
    return is_known;
}

static bool find_travel(const Glider *glider, Vec3 *travel) {
    double fastest = vec3_length(glider->wanted);
    for (uint32_t i = 0; i < glider->plane_count; i++)
        fastest = greater(fastest, glider->planes[i].least);
    return planes_project(glider->planes, glider->plane_count, glider->wanted, travel) &&
           vec3_length(*travel) <= MAX_SQUEEZE * fastest + TOUCH_GAP;
}

/* A crushed body lets its pushers go through it, and so stays on its side of all else. */
static void give_in(Glider *glider) {
    glider->is_jammed = true;
    for (uint32_t i = glider->plane_count; i-- > 0;) {
        const Body *pusher = glider->pushers[i];
        if (pusher && pusher->definition.type == BODY_KINEMATIC) {
            if (glider->crusher_count < MAX_CRUSHERS)
                glider->crushers[glider->crusher_count] = pusher;
            glider->crusher_count++;
            drop_plane(glider, i);
        } else {
            glider->planes[i].least = lesser(glider->planes[i].least, 0);
        }
    }
}

/* The part of its spin that does not turn it into the surface. */
static Vec3 spin_along(const Glider *glider, const Impact *impact) {
    const Motion *motion = &glider->body->motion;
    Vec3 normal = impact->touch.gap.normal;
    double swing = vec3_dot(vec3_sub(impact->velocities[0], motion->travel), normal);
    return swing < -ROUNDING ? vec3_scale(normal, vec3_dot(motion->spin, normal)) : motion->spin;
}

void glider_deflect(Glider *glider, Scene *scene, const Impact *impact, double least,
                    const Body *pusher) {
    const Body *body = glider->body;
    const Gap *gap = &impact->touch.gap;
    if (glider->legs >= MAX_LEGS) {
        glider_halt(glider, scene, impact->time);
        return;
    }
    Vec3 position = motion_carry_point(&body->motion, body->start.position, impact->time);
    /* Planes that it has slid away from may have ended. If not, it meets them again at once. */
    if (glider->legs < MAX_LEGS / 2 && vec3_distance(position, glider->last_stop) > TOUCH_GAP)
        glider->plane_count = 0;
    glider->last_stop = position;
    Vec3 spin = spin_along(glider, impact), travel;
    bool is_again = add_plane(glider, (Plane){gap->normal, least}, pusher);
    if (is_again || !body->definition.slides || glider->legs > MAX_LEGS / 4) spin = VEC3_ZERO;
    if (!body->definition.slides) glider->wanted = VEC3_ZERO;
    glider->is_pushed |= pusher != NULL;

    /* Easing off restores the gap that grazing has used up, and the rounding that made it hit
     * twice. */
    Plane *newest = &glider->planes[glider->plane_count - 1];
    double lack = gap->distance > -2 * FLUSH ? SKIN - gap->distance : 0;
    if (lack > SKIN / 4 || is_again)
        newest->least += greater(lack, SKIN) / greater(1 - impact->time, 0.05);
    bool is_free = find_travel(glider, &travel);
    newest->least = least;
    if (!is_free && !find_travel(glider, &travel)) {
        give_in(glider);
        if (!find_travel(glider, &travel)) travel = VEC3_ZERO;
    }
    start_leg(glider, scene, impact->time, travel, spin);
}
