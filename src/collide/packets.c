#include "collide/packets.h"

OUT_OF_LINE Lanes3 lanes3_from_mat3(const Mat3 *m) {
    return (Lanes3){{lanes_from_vec3(m->x), lanes_from_vec3(m->y), lanes_from_vec3(m->z)}};
}

void packet_map_begin(PacketMap *map, const Mat3 *linear) {
    Lanes3 m = map->linear = lanes3_from_mat3(linear);
    map->weights =
        (Lanes){lanes_total(m.x), lanes_total(m.y), lanes_total(m.z)} * (FLOAT_SLACK / 2);
    Lanes scale = {m.x[0]};
    map->is_scale = !lanes_bits((m.x != scale) | (lanes_cycle(m.y) != scale) |
                                (lanes_cycle(lanes_cycle(m.z)) != scale));
}

Lanes packet_map(const PacketMap *map, const Packet *packet, Lanes anchor, Lanes origin,
                 Lanes3 corners[3]) {
    Lanes3 m = map->linear, from = lanes3_spread(anchor), to = lanes3_spread(origin), size = {0};
    ROLLED for (int i = 0; i < 3; i++) {
        Lanes3 arm = lanes3_sub(packet->corners[i], from);
        size = lanes3_add(size, lanes3_abs(&arm));
        if (map->is_scale)
            arm = lanes3_scale(arm, lanes_splat(m.x[0]));
        else
            arm = (Lanes3){{arm.x * m.x[0] + arm.y * m.y[0] + arm.z * m.z[0],
                            arm.x * m.x[1] + arm.y * m.y[1] + arm.z * m.z[1],
                            arm.x * m.x[2] + arm.y * m.y[2] + arm.z * m.z[2]}};
        corners[i] = lanes3_add(arm, to);
    }
    return lanes3_combine(&size, map->weights) +
           (lanes_abs(to.x) + lanes_abs(to.y) + lanes_abs(to.z)) * FLOAT_SLACK;
}

void placed_piece(const Placed *placed, const Packet *packet, uint32_t leaf, unsigned lane,
                  Convex *piece, Vec3 drift[3]) {
    const Packet *drifts = placed->shape->mesh.drifts;
    bool is_torus = placed->shape->kind == SHAPE_TORUS;
    for (int i = 0; i < 3; i++) {
        piece->points[i] = affine_apply(&placed->frame, lanes3_get(&packet->corners[i], lane));
        if (drifts)
            drift[i] =
                mat3_apply(&placed->frame.linear, lanes3_get(&drifts[leaf].corners[i], lane));
    }
    piece->radius = placed->shape->radius;
    piece->hull = NULL;
    piece->drift = drifts ? drift : NULL;
    piece->count = is_torus ? 2 : 3;
    piece->face = is_torus ? NONE : packet->faces[lane];
}
