#include "world/outline.h"

#include "shape/skin.h"
#include "tree/box.h"

#define CIRCLE_SIDES 24
#define CONTACT_LENGTH 0.25

typedef enum {
    INK_AABB,
    INK_OBB,
    INK_SHAPE,
    INK_TRIGGER,
    INK_CONTACT,
} Ink;

static const float COLORS[][3] = {
    {0.1f, 0.4f, 1}, {1, 0.45f, 0}, {0.1f, 1, 0.2f}, {0.8f, 0.2f, 1}, {1, 0, 0}};

typedef struct {
    Outline *outline;
    int32_t visits_left;
    Ink ink; /* of the shape that is being drawn */
} Pen;

static bool may_visit(Pen *pen) {
    return pen->outline->count < pen->outline->capacity && pen->visits_left-- > 0;
}

static void draw_line(Pen *pen, Vec3 from, Vec3 to, Ink ink) {
    Outline *outline = pen->outline;
    if (outline->count == outline->capacity) return;
    if (!outline->is_anchored) outline->anchor = from;
    outline->is_anchored = true;
    uint32_t at = 6 * outline->count++;
    for (int i = 0; i < 6; i++) {
        double coordinate = (i < 3 ? from : to).raw[i % 3];
        outline->positions[at + i] = (float)(coordinate - outline->anchor.raw[i % 3]);
        outline->colors[at + i] = COLORS[ink][i % 3];
    }
}

static void draw_box(Pen *pen, const Bounds *box, const Affine *frame, Ink ink) {
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4, next = (axis + 1) % 3, last = (axis + 2) % 3;
        Vec3 from = box->min;
        if (edge & 1) from.raw[next] = box->max.raw[next];
        if (edge & 2) from.raw[last] = box->max.raw[last];
        Vec3 to = from;
        to.raw[axis] = box->max.raw[axis];
        draw_line(pen, affine_apply(frame, from), affine_apply(frame, to), ink);
    }
}

/* Through center + u and center + v. Its two halves are pulled `half_gap` apart along v. */
static void draw_ring(Pen *pen, Vec3 center, Vec3 u, Vec3 v, Vec3 half_gap) {
    Vec3 previous = vec3_sub(vec3_add(center, u), half_gap);
    for (int i = 0; i < CIRCLE_SIDES + 2; i++) {
        bool is_upper = i <= CIRCLE_SIDES / 2;
        double sine, cosine;
        sine_cosine(2 * PI / CIRCLE_SIDES * (i - !is_upper), &sine, &cosine);
        Vec3 point = vec3_add_scaled(vec3_add_scaled(center, u, cosine), v, sine);
        point = vec3_add_scaled(point, half_gap, is_upper ? 1 : -1);
        draw_line(pen, previous, point, pen->ink);
        previous = point;
    }
}

static void draw_round(Pen *pen, const Placed *placed) {
    const Shape *shape = placed->shape;
    const Mat3 *axes = &placed->frame.linear;
    Vec3 center = placed->frame.origin, half = vec3_scale(axes->y, shape->bounds.max.y);
    Vec3 x = vec3_scale(axes->x, shape->radius), y = vec3_scale(axes->y, shape->radius);
    Vec3 z = vec3_scale(axes->z, shape->radius);
    for (int side = -1; side <= 1; side += 2) {
        if (shape->kind != SHAPE_TORUS) {
            draw_ring(pen, center, side < 0 ? x : z, y, half);
            draw_ring(pen, vec3_add_scaled(center, half, side), x, z, VEC3_ZERO);
            continue;
        }
        double ring = shape->bounds.max.x, rim = ring + side * shape->radius;
        draw_ring(pen, center, vec3_scale(axes->x, rim), vec3_scale(axes->y, rim), VEC3_ZERO);
        draw_ring(pen, vec3_add_scaled(center, axes->x, side * ring), x, z, VEC3_ZERO);
        draw_ring(pen, vec3_add_scaled(center, axes->y, side * ring), y, z, VEC3_ZERO);
    }
}

static void draw_hull(Pen *pen, const Placed *placed) {
    const Hull *hull = placed->shape->hull;
    for (uint32_t i = 0; i < hull->face_count && may_visit(pen); i++) {
        const uint32_t *corners = hull->corners + hull->faces[i].first_corner;
        uint32_t count = hull->faces[i].corner_count;
        for (uint32_t j = 0; j < count; j++) {
            uint32_t from = corners[j], to = corners[(j + 1) % count];
            if (from > to) continue;
            draw_line(pen, affine_apply(&placed->frame, hull->vertices[from]),
                      affine_apply(&placed->frame, hull->vertices[to]), pen->ink);
        }
    }
}

static void draw_leaf(Pen *pen, const Placed *placed, uint32_t leaf) {
    const Mesh *mesh = &placed->shape->mesh;
    for (uint32_t index = 0; index < mesh->packets_per_leaf; index++) {
        Packet scratch;
        const Packet *packet = mesh_packet(mesh, leaf, index, &scratch);
        for (int edge = 0; edge < 12; edge++) {
            int lane = edge / 3;
            if (packet->faces[lane] == NONE) continue;
            Vec3 from = lanes3_get(&packet->corners[edge % 3], lane);
            Vec3 to = lanes3_get(&packet->corners[(edge + 1) % 3], lane);
            draw_line(pen, affine_apply(&placed->frame, from), affine_apply(&placed->frame, to),
                      pen->ink);
        }
    }
}

/* Draws the boxes `level` levels under a node, and the triangles of the leaves among them. */
static void draw_level(Pen *pen, const Placed *placed, uint32_t index, uint32_t level) {
    const Tree *tree = &placed->shape->mesh.tree;
    const TreeNode *node = &tree->nodes[index];
    Affine frame = placed->frame;
    if (node->frame != NONE) {
        const TreeFrame *axes = &tree->frames[node->frame];
        for (int i = 0; i < 3; i++)
            frame.linear.columns[i] = mat3_apply(&placed->frame.linear, lanes3_get(axes, i));
    }
    for (int i = 0; i < 4 && may_visit(pen); i++) {
        uint32_t child = node->children[i];
        if (child == NONE) continue;
        Bounds box = {lanes3_get(&node->bounds[0], i), lanes3_get(&node->bounds[1], i)};
        Bounds reach = bounds_transform(&box, &frame);
        if (bounds_is_empty(&box) || !bounds_overlap(&reach, &pen->outline->region)) continue;
        if (level == 0) {
            draw_box(pen, &box, &frame, node->frame == NONE ? INK_AABB : INK_OBB);
            if (child & TREE_LEAF) draw_leaf(pen, placed, child & ~TREE_LEAF);
        } else if (!(child & TREE_LEAF)) {
            draw_level(pen, placed, child, level - 1);
        }
    }
}

/* Pass 0 draws its AABB and, of a solid, its shape. Each later pass draws a level of its tree. */
static void draw_collider(Pen *pen, const Collider *collider, uint32_t pass) {
    const Placed *placed = &collider->placed;
    Shape *shape = placed->shape;
    Bounds bounds = placed_bounds(placed);
    if (bounds_is_empty(&bounds) || !bounds_overlap(&bounds, &pen->outline->region)) return;
    pen->ink = collider->body->definition.is_trigger ? INK_TRIGGER : INK_SHAPE;
    if (pass > 0) {
        if (shape_is_solid(shape) || !shape->mesh.tree.node_count) return;
        skin_pose(shape, 1, 1);
        draw_level(pen, placed, 0, pass - 1);
        return;
    }
    Affine identity = AFFINE_IDENTITY;
    draw_box(pen, &bounds, &identity, INK_AABB);
    if (shape->kind == SHAPE_BOX) {
        draw_box(pen, &shape->bounds, &placed->frame, pen->ink);
    } else if (shape->kind == SHAPE_HULL) {
        draw_hull(pen, placed);
    } else if (shape_is_solid(shape)) {
        draw_round(pen, placed);
    }
}

static void draw_contacts(Pen *pen, const Contacts *contacts, const Collider *collider) {
    for (uint32_t link = collider->first_contact; link != NONE && may_visit(pen);) {
        const Contact *contact = &contacts->pool.items[link >> 1];
        Vec3 point = contact->last.point, normal = contact->last.normal;
        Bounds spot = {point, point};
        if (!(link & 1) && bounds_overlap(&spot, &pen->outline->region)) {
            Vec3 across = vec3_scale(vec3_perpendicular(normal), CONTACT_LENGTH / 5);
            draw_line(pen, point, vec3_add_scaled(point, normal, CONTACT_LENGTH), INK_CONTACT);
            for (int i = 0; i < 2; i++, across = vec3_cross(normal, across))
                draw_line(pen, vec3_sub(point, across), vec3_add(point, across), INK_CONTACT);
        }
        link = contact->next[link & 1];
    }
}

void outline_world(Outline *outline, World *world) {
    Pen pen = {outline, (int32_t)outline->capacity * 2};
    const BroadTree *trees[] = {&world->scene.movable, &world->scene.fixed};
    for (uint32_t pass = 0; pass <= outline->depth; pass++) {
        uint32_t count = outline->count;
        for (int i = 0; i < 2; i++) {
            BroadWalk walk;
            broad_walk_bounds(&walk, trees[i], &outline->region);
            for (const Collider *collider; may_visit(&pen) && (collider = broad_next(&walk));) {
                if (pass == 0) draw_contacts(&pen, &world->contacts, collider);
                draw_collider(&pen, collider, pass);
            }
        }
        if (outline->count == count) return;
    }
}
