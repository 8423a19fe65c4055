#include "dynamics/loads.h"

#include "dynamics/tuning.h"

/* A shove gives no more than this acceleration, or a foot would press a can through the floor. */
#define HARDEST_SHOVE 300
/* A wheel that is past its stop is pushed back at this many times its excess each second. */
#define STOP_RATE 10
/* A tyre that slides sideways keeps this share of its grip for driving and braking. */
#define SKID_GRIP 0.3

/* One body's part in a push at a point along a direction. */
typedef struct {
    Slot *slot;
    Lanes direction, lever;
    Lanes shift, turn; /* the velocities that a unit of impulse gives */
} Handle;

static void take_hold(Handle *handle, Slot *slots, const Body *body, Vec3 point, Vec3 direction) {
    const Rigid *rigid = rigid_of(body);
    *handle = (Handle){slots};
    if (!rigid) return;
    Slot *slot = &slots[rigid->slot];
    const Lanes3 *inertia = &slot->inertia;
    Lanes along = lanes_from_vec3(direction);
    Lanes lever = lanes_from_vec3(vec3_cross(vec3_sub(point, rigid->center), direction));
    Lanes turn = inertia->x * lever[0] + inertia->y * lever[1] + inertia->z * lever[2];
    turn[3] = 0;
    float mobility = inertia->y[3];
    *handle = (Handle){slot, along, lever, along * (inertia->x[3] * mobility), turn * mobility};
}

static double along(const Handle *handle, Lanes linear, Lanes angular) {
    return lanes_sum(linear * handle->direction + angular * handle->lever);
}

static void push(const Handle *handle, double impulse) {
    handle->slot->velocity += handle->shift * (float)impulse;
    handle->slot->spin += handle->turn * (float)impulse;
}

void loads_shove(const Loads *loads, Slot *slots, double substep) {
    for (uint32_t i = 0; i < loads->shoves->count; i++) {
        const Shove *shove = &loads->shoves->items[i];
        Handle handle;
        take_hold(&handle, slots, shove->body, shove->point, shove->direction);
        Slot *slot = handle.slot;
        double yield = along(&handle, handle.shift, handle.turn);
        if (yield == 0) continue;
        double most = lesser(shove->force, HARDEST_SHOVE / slot->inertia.x[3]) * substep;
        double lack = shove->speed - along(&handle, slot->velocity, slot->spin);
        float impulse = (float)clamp(lack / yield, 0, most);
        push(&handle, impulse);
        /* It is found afresh in each substep, and is no part of the warm start. */
        slot->last_velocity += handle.shift * impulse;
        slot->last_spin += handle.turn * impulse;
    }
}

/* One axis of a strut, between the body and its ground. */
typedef struct {
    Handle handles[2];
    double speed, mass, *force;
} Axis;

static void read_axis(Axis *axis, Strut *strut, int index, Slot *slots) {
    Vec3 direction = strut->axes[index];
    take_hold(&axis->handles[0], slots, strut->body, strut->anchor, direction);
    take_hold(&axis->handles[1], slots, strut->ground, strut->point, vec3_negate(direction));
    axis->speed = -vec3_dot(strut->ground_velocity, direction);
    axis->force = &strut->forces[index];
    double yield = 0;
    for (const Handle *handle = axis->handles; handle < axis->handles + 2; handle++) {
        axis->speed += along(handle, handle->slot->velocity, handle->slot->spin);
        yield += along(handle, handle->shift, handle->turn);
    }
    axis->mass = yield > 0 ? 1 / yield : 0;
}

static void set_force(const Axis *axis, double force, double substep) {
    for (int side = 0; side < 2; side++)
        push(&axis->handles[side], (force - *axis->force) * substep);
    *axis->force = force;
}

void loads_warm(const Loads *loads, Slot *slots, double substep) {
    for (uint32_t i = 0; i < loads->struts.count * STRUT_AXES; i++) {
        Axis axis;
        read_axis(&axis, loads->struts.items[i / STRUT_AXES], (int)(i % STRUT_AXES), slots);
        double force = *axis.force;
        *axis.force = 0;
        set_force(&axis, force, substep);
    }
}

/* The spring is taken at the end of the substep, so it is stable however stiff it is. */
static void solve_spring(Strut *strut, Slot *slots, double substep, double elapsed) {
    Axis axis;
    read_axis(&axis, strut, STRUT_SPRING, slots);
    if (axis.mass == 0) return;
    double compression =
        strut->compression + elapsed * vec3_dot(strut->ground_velocity, strut->axes[STRUT_SPRING]);
    for (const Handle *handle = axis.handles; handle < axis.handles + 2; handle++)
        compression -= along(handle, handle->slot->shift, handle->slot->turn);
    double drag = strut->damping + substep * strut->stiffness, force = 0;
    if (compression > 0) {
        double wanted = strut->stiffness * lesser(compression, strut->travel) - drag * axis.speed;
        force = *axis.force + (wanted - *axis.force) / (1 + substep * drag / axis.mass);
    }
    double room = strut->travel - compression;
    double allowed = room > 0 ? room / substep : greater(room * STOP_RATE, -PUSH_OUT_SPEED);
    double stop = *axis.force - axis.mass * (axis.speed + allowed) / substep;
    set_force(&axis, greater(greater(force, stop), 0), substep);
}

static void solve_grip(Strut *strut, int index, double speed, double most, Slot *slots,
                       double substep) {
    Axis axis;
    read_axis(&axis, strut, index, slots);
    double force = *axis.force + axis.mass * (speed - axis.speed) / substep;
    set_force(&axis, clamp(force, -most, most), substep);
}

void loads_spring(const Loads *loads, Slot *slots, double substep, double elapsed) {
    for (uint32_t i = 0; i < loads->struts.count; i++) {
        Strut *strut = loads->struts.items[i];
        solve_spring(strut, slots, substep, elapsed);
        /* Holding the line comes first, so that full throttle does not spin it round. */
        double grip = strut->friction * strut->forces[STRUT_SPRING];
        solve_grip(strut, STRUT_SIDE, 0, grip, slots, substep);
        double side = strut->forces[STRUT_SIDE];
        double left = sqrt(greater(grip * grip - side * side, SKID_GRIP * SKID_GRIP * grip * grip));
        solve_grip(strut, STRUT_DRIVE, strut->speed, lesser(left, strut->drive), slots, substep);
    }
}
