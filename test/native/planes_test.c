/* The projection on planes is allowed by them all, and no sampled move that is allowed is nearer.
 */
#include "check.h"
#include "geometry/planes.h"

static bool is_allowed(const Plane *planes, uint32_t count, Vec3 move, double slack) {
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_dot(planes[i].normal, move) < planes[i].least - slack) return false;
    }
    return true;
}

int main(void) {
    int refusals = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        Plane planes[6];
        uint32_t count = 1 + round % 6;
        for (uint32_t i = 0; i < count; i++)
            planes[i] =
                (Plane){vec3_unit(random_point(1)), round % 5 ? random_between(-0.5, 0.3) : 0};
        Vec3 wanted = random_point(2), move;
        bool is_found = planes_project(planes, count, wanted, &move);
        refusals += !is_found;
        CHECK(!is_found || is_allowed(planes, count, move, 1e-8));
        for (int sample = 0; sample < 100; sample++) {
            Vec3 other = is_found ? vec3_add(move, random_point(0.1)) : random_point(3);
            if (!is_allowed(planes, count, other, 0)) continue;
            CHECK(is_found && vec3_distance(move, wanted) <= vec3_distance(other, wanted) + 1e-8);
        }
    }
    CHECK(refusals > 10);
}
