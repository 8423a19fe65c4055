#include "api/api.h"
#include "world/controlled.h"

_Static_assert(WHEEL_LIMIT == MAX_WHEELS, "the binding's limit is that of the vehicle");

/* Its forward axis is AT_VECTOR. */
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
    return controlled_add_vehicle(&api_world, api_body(id), &definition);
}

EXPORT(void, vehicle_drive)(uint32_t id) {
    Vehicle *vehicle = api_body(id)->controller;
    vehicle->throttle = api_block[AT_THROTTLE];
    vehicle->steering = api_block[AT_STEERING];
    vehicle->brake = api_block[AT_BRAKE];
}

/* Into AT_SPEED, AT_STEERING_ANGLE and AT_ROLLED. Returns its state. */
EXPORT(uint32_t, vehicle_read)(uint32_t id) {
    const Vehicle *vehicle = api_body(id)->controller;
    api_block[AT_SPEED] = vehicle->speed;
    api_block[AT_STEERING_ANGLE] = vehicle->steering_angle;
    api_block[AT_ROLLED] = vehicle->rolled;
    return vehicle->is_grounded ? STATE_GROUNDED : 0;
}
