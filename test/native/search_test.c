/* The pair search against brute force over all pairs of pieces. Each margin is the very distance of
 * some pair at some time, so that a cull which rounds the wrong way loses that pair. */
#include "collide/search.h"

#include <string.h>

#include "check.h"
#include "collide/packets.h"
#include "core/memory.h"
#include "core/tolerance.h"
#include "shape/mesh_build.h"

enum {
    MOST_PIECES = 400,
    TIMES = 4,
    CELLS = 7
};

typedef struct {
    Convex items[MOST_PIECES];
    Vec3 drifts[MOST_PIECES][3];
    uint32_t count;
} Pieces;

typedef enum {
    GATHER,
    FIND_NEAREST,
    FIND_EARLIEST,
    STOP_AT_ONCE,
} Goal;

static Pieces pieces_a, pieces_b;
static double distances[MOST_PIECES][MOST_PIECES][TIMES];
static bool was_visited[MOST_PIECES][MOST_PIECES];
static Goal goal;
static double times[TIMES];
static long oriented_nodes, visits, far_pairs, wasted_visits, touching_searches;

static uint32_t random_index(uint32_t count) {
    return (uint32_t)random_between(0, count);
}

static Shape *fit(ShapeKind kind, const Geometry *geometry) {
    Shape *shape;
    Mat3 identity = MAT3_IDENTITY;
    CHECK(shape_fit(kind, geometry, &identity, &shape) == STATUS_OK);
    return shape;
}

/* Small triangles, sheaves of parallel slivers (which get oriented nodes), and giants. */
static Shape *random_soup(ShapeKind kind, uint32_t count, bool has_giants) {
    float positions[MOST_PIECES * 9];
    Vec3 along = random_point(3), sheaf = VEC3_ZERO;
    bool has_slivers = random_index(2);
    for (uint32_t i = 0; i < count; i++) {
        if (i % 8 == 0) sheaf = random_point(2);
        Vec3 center = has_slivers ? vec3_add(sheaf, random_point(0.1)) : random_point(2);
        Vec3 arm = has_slivers ? along : random_point(0.4);
        Vec3 across = random_point(has_slivers ? 1e-3 : 0.4);
        if (has_giants && i < 3) arm = random_point(5e3), across = random_point(5e3);
        Vec3 corners[3] = {vec3_add(center, arm), vec3_add(vec3_sub(center, arm), across),
                           vec3_sub(vec3_sub(center, arm), across)};
        for (int n = 0; n < 9; n++) positions[9 * i + n] = (float)corners[n / 3].raw[n % 3];
    }
    return fit(kind, &(Geometry){positions, NULL, 3 * count, count, 0});
}

static Shape *random_terrain(void) {
    enum {
        SIDE = CELLS + 1
    };
    float positions[SIDE * SIDE * 3];
    uint32_t indices[CELLS * CELLS * 6], *index = indices;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float vertex[3] = {column * 0.5f - 2, (float)random_between(-0.3, 0.3), row * 0.5f - 2};
        memcpy(&positions[3 * i], vertex, sizeof vertex);
        if (column == CELLS || row == CELLS) continue;
        uint32_t cell[6] = {i, i + SIDE, i + 1, i + SIDE, i + SIDE + 1, i + 1};
        memcpy(index, cell, sizeof cell);
        index += 6;
    }
    return fit(SHAPE_TERRAIN, &(Geometry){positions, indices, SIDE * SIDE, 2 * CELLS * CELLS, 0});
}

static void add_drift(Shape *shape) {
    Mesh *mesh = &shape->mesh;
    mesh->drifts = memory_allocate(mesh->tree.leaf_count, sizeof(Packet));
    CHECK(mesh->drifts);
    for (uint32_t i = 0; i < mesh->tree.leaf_count * 3; i++) {
        const Lanes3 *corner = &mesh->packets[i / 3].corners[i % 3];
        mesh->drifts[i / 3].corners[i % 3] =
            (Lanes3){{corner->y / 4, corner->z / -4, corner->x / 8}};
    }
    shape->bounds = mesh_refit(mesh);
}

/* Leaves the shape where it was, but with its own origin at the Earth's radius or nearer. */
static void move_origin(Shape *shape) {
    Mesh *mesh = &shape->mesh;
    Vec3 shift = random_point(random_index(2) ? 6e6 : 1e3);
    for (uint32_t i = 0; i < mesh->tree.leaf_count * 3; i++) {
        Lanes3 *corner = &mesh->packets[i / 3].corners[i % 3];
        *corner = lanes3_add(*corner, lanes3_splat(shift));
    }
    shape->bounds = mesh_refit(mesh);
    shape->offset.origin = vec3_sub(shape->offset.origin, shift);
}

static Shape *random_tree(void) {
    uint32_t choice = random_index(10);
    if (choice == 0) return shape_create_torus(0.3, random_between(0.01, 0.2));
    if (choice == 1) return random_terrain();
    Shape *shape = random_soup(SHAPE_MESH, 1 + random_index(60), choice < 4);
    if (choice == 4) add_drift(shape);
    if (choice == 5) move_origin(shape);
    oriented_nodes += shape->mesh.tree.frame_count;
    return shape;
}

static Shape *random_convex(void) {
    ShapeKind kind = random_index(4);
    if (kind == SHAPE_HULL) return random_soup(SHAPE_HULL, 4, false);
    Vec3 half = vec3_abs(random_point(random_index(2) ? 1 : 0.01));
    if (kind == SHAPE_BOX) return shape_create_primitive(kind, half, 0);
    Vec3 core = vec3_make(0, kind == SHAPE_CAPSULE ? half.y : 0, 0);
    return shape_create_primitive(kind, core, random_index(4) ? half.x : 0);
}

static Placed random_place(Shape *shape) {
    Affine matrix = {random_index(4) ? random_rotation() : MAT3_IDENTITY, random_point(1.5)};
    if (random_index(2)) {
        Mat3 scale = mat3_diagonal(vec3_make(random_between(-3, -0.1), random_between(0.01, 2), 1));
        Mat3 turn = random_index(2) ? random_rotation() : MAT3_IDENTITY;
        Mat3 stretch = mat3_multiply(&scale, &turn);
        matrix.linear = mat3_multiply(&matrix.linear, &stretch);
    }
    return (Placed){shape, shape_frame(shape, &matrix)};
}

static uint32_t find_piece(const Pieces *pieces, const Convex *piece) {
    for (uint32_t i = 0; i < pieces->count; i++) {
        const Convex *item = &pieces->items[i];
        if (item->face == piece->face && item->count == piece->count &&
            item->radius == piece->radius && !item->drift == !piece->drift &&
            vec3_distance(convex_vertex(item, 0), convex_vertex(piece, 0)) < 1e-9 &&
            (!item->drift || vec3_distance(item->drift[2], piece->drift[2]) < 1e-9))
            return i;
    }
    return NONE;
}

static void list_packet(const Placed *placed, uint32_t leaf, const Packet *packet, Pieces *pieces) {
    const Shape *shape = placed->shape;
    const Packet *drifts = shape->mesh.drifts;
    bool is_torus = shape->kind == SHAPE_TORUS;
    for (unsigned lane = 0; lane < 4; lane++) {
        if (packet->faces[lane] == NONE) continue;
        CHECK(pieces->count < MOST_PIECES);
        Convex *piece = &pieces->items[pieces->count];
        Vec3 *drift = pieces->drifts[pieces->count];
        *piece = (Convex){.radius = shape->radius,
                          .drift = drifts ? drift : NULL,
                          .count = is_torus ? 2 : 3,
                          .face = is_torus ? NONE : packet->faces[lane]};
        for (int i = 0; i < 3; i++) {
            piece->points[i] = affine_apply(&placed->frame, lanes3_get(&packet->corners[i], lane));
            if (!drifts) continue;
            drift[i] =
                mat3_apply(&placed->frame.linear, lanes3_get(&drifts[leaf].corners[i], lane));
        }
        if (find_piece(pieces, piece) == NONE) pieces->count++;
    }
}

static void list_pieces(const Placed *placed, Pieces *pieces) {
    const Mesh *mesh = &placed->shape->mesh;
    pieces->count = 0;
    if (shape_is_convex(placed->shape)) pieces->items[pieces->count++] = placed_convex(placed);
    Packet scratch;
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++)
        for (uint32_t i = 0; i < mesh->packets_per_leaf; i++)
            list_packet(placed, leaf, mesh_packet(mesh, leaf, i, &scratch), pieces);
}

static Convex moved(Convex piece, Vec3 shift, double drifted) {
    if (piece.hull) piece.frame.origin = vec3_add(piece.frame.origin, shift);
    for (int i = 0; i < 3 && !piece.hull; i++) {
        piece.points[i] = vec3_add(piece.points[i], shift);
        if (piece.drift)
            piece.points[i] = vec3_add_scaled(piece.points[i], piece.drift[i], drifted);
    }
    piece.drift = NULL;
    return piece;
}

static void measure_all_pairs(Vec3 travel) {
    int sample_count =
        vec3_is_zero(travel) && !pieces_a.items->drift && !pieces_b.items->drift ? 1 : TIMES;
    for (uint32_t i = 0; i < pieces_a.count; i++)
        for (uint32_t j = 0; j < pieces_b.count; j++)
            for (int t = 0; t < TIMES; t++) {
                Convex a = moved(pieces_a.items[i], vec3_scale(travel, times[t]), t % 2);
                Convex b = moved(pieces_b.items[j], VEC3_ZERO, t / (TIMES - 1.0));
                Gap gap = {.distance = t ? distances[i][j][0] : 0};
                if (t < sample_count) CHECK(convex_gap(&a, &b, INFINITY, &gap));
                distances[i][j][t] = gap.distance;
            }
}

static double least_distance(uint32_t i, uint32_t j, double limit) {
    double least = INFINITY;
    for (int t = 0; t < TIMES && times[t] <= limit; t++) least = lesser(least, distances[i][j][t]);
    return least;
}

static double earliest_time(uint32_t i, uint32_t j, double margin) {
    for (int t = 0; t < TIMES; t++)
        if (distances[i][j][t] <= margin) return times[t];
    return INFINITY;
}

static void visit(PairSearch *search, const Convex *a, const Convex *b) {
    uint32_t i = find_piece(&pieces_a, a), j = find_piece(&pieces_b, b);
    CHECK(i != NONE && j != NONE && !search->is_done);
    CHECK(earliest_time(i, j, search->margin) >= search->earliest);
    visits++;
    was_visited[i][j] = true;
    if (goal == FIND_NEAREST) search->margin = lesser(search->margin, least_distance(i, j, 1));
    if (goal == FIND_EARLIEST)
        search->limit = lesser(search->limit, earliest_time(i, j, search->margin));
    search->is_done = goal == STOP_AT_ONCE;
}

/* Whatever the goal, all that is within the final margin and limit must have been visited. */
static void check_search(PairSearch search, Goal wanted) {
    /* A hull is culled mostly as its box, which is loose around a diagonal sliver. */
    bool is_counted = wanted != STOP_AT_ONCE && vec3_is_zero(search.travel) &&
                      !search.a.shape->hull && !search.b.shape->hull;
    goal = wanted;
    visits = 0;
    for (uint32_t i = 0; i < pieces_a.count; i++) memset(was_visited[i], 0, pieces_b.count);
    search_pairs(&search);
    for (uint32_t i = 0; i < pieces_a.count; i++)
        for (uint32_t j = 0; j < pieces_b.count; j++) {
            if (least_distance(i, j, search.limit) <= search.margin) {
                CHECK(goal == STOP_AT_ONCE ? visits == 1 : was_visited[i][j]);
            } else if (is_counted) {
                far_pairs++;
                wasted_visits += was_visited[i][j];
            }
        }
}

/* The distance of one of the nearer pairs. */
static double random_margin(int time) {
    double margin = INFINITY;
    for (uint32_t n = 1 + random_index(pieces_a.count * pieces_b.count); n > 0; n--)
        margin = lesser(
            margin, distances[random_index(pieces_a.count)][random_index(pieces_b.count)][time]);
    return margin;
}

static void check_shapes(Shape *a, Shape *b) {
    CHECK(a && b);
    PairSearch search = {random_place(a), random_place(b), .limit = 1, .visit = visit};
    uint32_t motion = random_index(3);
    double length = motion == 2 ? 5e4 : 4, middle = random_between(0.2, 0.8);
    if (motion) search.travel = random_point(length);
    if (random_index(4) == 0) search.travel.x = search.travel.z = 0;
    search.a.frame.origin = vec3_add_scaled(search.a.frame.origin, search.travel, -middle);
    memcpy(times, (double[]){0, middle - 0.5 / length, middle, 1}, sizeof times);
    list_pieces(&search.a, &pieces_a);
    list_pieces(&search.b, &pieces_b);
    measure_all_pairs(search.travel);
    for (int round = 0; round < 12; round++) {
        search.margin = round ? random_margin(round % TIMES) : 0;
        search.limit = round < 2 * TIMES ? times[round % TIMES] : 1;
        check_search(search, GATHER);
        check_search(search, round % 2 ? FIND_EARLIEST : STOP_AT_ONCE);
    }
    search.margin = INFINITY;
    check_search(search, FIND_NEAREST);
    shape_release(a);
    shape_release(b);
}

/* Of quads, flat or rippled. Some are in units so small that products of three overflow. */
static Shape *random_sheet(void) {
    enum {
        COUNT = 2 * CELLS * CELLS
    };
    float positions[COUNT * 9];
    Mat3 turn = random_index(2) ? random_rotation() : MAT3_IDENTITY;
    double ripple = random_index(2) ? 0 : random_between(0, 0.02), width = random_between(0.01, 1);
    double unit = random_index(2) ? 1 : pow(10, random_between(-14, -13));
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        uint32_t column = i / 6 % CELLS + (0x32 >> i % 6 & 1),
                 row = i / 6 / CELLS + (0x2c >> i % 6 & 1);
        Vec3 corner = mat3_apply(
            &turn, vec3_make(column * width, ripple * sin(column + 2.0 * row), row * width));
        for (int n = 0; n < 3; n++) positions[3 * i + n] = (float)(corner.raw[n] / unit);
    }
    Shape *shape = fit(SHAPE_MESH, &(Geometry){positions, NULL, 3 * COUNT, COUNT, 0});
    shape->offset.linear = mat3_diagonal(vec3_splat(unit));
    if (unit == 1 && random_index(4) == 0) move_origin(shape);
    return shape;
}

/* Trees that stand a hair apart: a copy that lies along the first, or any other moved up to it. */
static void check_touching_trees(Shape *a, Shape *b) {
    Placed first = random_place(a);
    PairSearch search = {first, a == b ? first : random_place(b), .limit = 1, .visit = visit};
    Vec3 *origin = &search.a.frame.origin;
    *origin = vec3_add(*origin, random_point(a == b ? pow(10, random_between(-7, -2)) : 30));
    list_pieces(&search.b, &pieces_b);
    if (a != b) {
        list_pieces(&search.a, &pieces_a);
        Gap gap, nearest = {.distance = INFINITY};
        for (uint32_t i = 0; i < pieces_a.count; i++)
            for (uint32_t j = 0; j < pieces_b.count; j++)
                if (convex_gap(&pieces_a.items[i], &pieces_b.items[j], nearest.distance, &gap))
                    nearest = gap;
        double left = pow(10, random_between(-7, -2));
        *origin = vec3_add_scaled(*origin, nearest.normal, left - nearest.distance);
    }
    list_pieces(&search.a, &pieces_a);
    measure_all_pairs(VEC3_ZERO);
    for (int round = 0; round < 6; round++) {
        search.margin = random_margin(0);
        touching_searches += search.margin > 0 && search.margin < RELEASE_GAP;
        check_search(search, GATHER);
    }
    shape_release(a);
    if (b != a) shape_release(b);
}

static Vec3 random_within(Vec3 half_size) {
    Mat3 scale = mat3_diagonal(half_size);
    return mat3_apply(&scale, random_point(0.9));
}

/* Boxes that share a point are never parted, however unlike the units of their two spaces are. */
static void check_boxes_in_unlike_units(void) {
    double own = pow(10, random_between(-2, 14)), other = pow(10, random_between(-2, 14));
    Vec3 half = vec3_abs(random_point(own)), inside = random_within(half);
    Vec3 other_half = vec3_abs(random_point(other));
    Mat3 turn = random_rotation(), scale = mat3_diagonal(vec3_splat(own / other));
    Mat3 axes = mat3_multiply(&turn, &scale);
    Vec3 arm = mat3_apply(&axes, random_within(other_half));
    Obb box = {lanes_from_vec3(vec3_add(inside, arm)), lanes_from_vec3(other_half),
               lanes3_from_mat3(&axes)};
    Lanes3 boxes[2] = {lanes3_splat(vec3_negate(half)), lanes3_splat(half)};
    Window window = {lanes_splat(0), lanes_splat(1)};
    CHECK(obb_sweep(boxes, lanes_splat((float)own * FLOAT_SLACK), &box, NULL, 15, &window) == 15);
}

int main(int count, char **arguments) {
    long rounds = count > 1 ? strtol(arguments[1], NULL, 10) : 150;
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < 16; i++) {
            Shape *convex = random_convex(), *tree = random_tree();
            check_shapes(i % 2 ? convex : tree, i % 2 ? tree : convex);
        }
        Shape *first = round % 10 ? random_tree() : random_convex();
        check_shapes(first, round % 10 ? random_tree() : random_convex());
    }
    CHECK(oriented_nodes > rounds);
    /* Visiting everything would pass all of the above. */
    CHECK(wasted_visits * 50 < far_pairs);
    for (long round = 0; round < rounds; round++) {
        Shape *first = round % 4 ? random_sheet() : random_tree();
        check_touching_trees(first, round % 2 ? first : round % 3 ? random_sheet() : random_tree());
    }
    CHECK(touching_searches > 2 * rounds);
    for (long round = 0; round < 500 * rounds; round++) check_boxes_in_unlike_units();
    return 0;
}
