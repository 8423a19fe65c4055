#include "api/api.h"
#include "world/controlled.h"
#include "world/sprung.h"

_Static_assert(WHEEL_LIMIT == MAX_WHEELS, "the binding's limit is that of the vehicle");

static Vehicle *vehicle_with(uint32_t id) {
    const Body *body = api_body(id);
    return rigid_of(body) ? sprung_of(body)->vehicle : body->controller;
}

/* Its forward axis is AT_VECTOR. A dynamic body gets springs. */
EXPORT(bool, vehicle_create)(uint32_t id, uint32_t wheel_count) {
    VehicleDefinition definition = {
        .forward = block_vector(AT_VECTOR),
        .length = api_block[AT_LENGTH],
        .width = api_block[AT_WIDTH],
        .height = api_block[AT_HEIGHT],
        .clearance = api_block[AT_CLEARANCE],
        .max_speed = api_block[AT_MAX_SPEED],
        .acceleration = api_block[AT_ACCELERATION],
        .max_steering_angle = api_block[AT_MAX_STEERING_ANGLE],
        .wheel_count = wheel_count,
    };
    for (int i = 0; i < (int)wheel_count; i++) {
        definition.wheels[i] = block_vector(AT_WHEELS + 4 * i);
        definition.wheel_radii[i] = api_block[AT_WHEELS + 4 * i + 3];
    }
    Body *body = api_body(id);
    Springs springs = {api_block[AT_TRAVEL], api_block[AT_FREQUENCY], api_block[AT_DAMPING_RATIO]};
    return rigid_of(body) ? sprung_add(api_world, body, &definition, &springs)
                          : controlled_add_vehicle(api_world, body, &definition);
}

EXPORT(void, vehicle_drive)(uint32_t id) {
    Vehicle *vehicle = vehicle_with(id);
    vehicle->throttle = api_block[AT_THROTTLE];
    vehicle->steering = api_block[AT_STEERING];
    vehicle->brake = api_block[AT_BRAKE];
}

/* Into AT_SPEED, AT_STEERING_ANGLE, AT_ROLLED and a lift for each wheel from AT_WHEELS. Returns its
 * state. */
EXPORT(uint32_t, vehicle_read)(uint32_t id) {
    const Vehicle *vehicle = vehicle_with(id);
    api_block[AT_SPEED] = vehicle->speed;
    api_block[AT_STEERING_ANGLE] = vehicle->steering_angle;
    api_block[AT_ROLLED] = vehicle->rolled;
    const Suspension *suspension = sprung_of(vehicle->body);
    for (uint32_t i = 0; i < vehicle->definition.wheel_count; i++)
        api_block[AT_WHEELS + i] = suspension ? suspension->wheels[i].lift : 0;
    return vehicle->is_grounded ? STATE_GROUNDED : 0;
}
