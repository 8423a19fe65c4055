/* OBBs from the covariance of the triangles (Gottschalk, Lin and Manocha, "OBBTree"), or from the
 * edges of the largest one, which suits flat and box-like parts better. */
#include "shape/mesh_orient.h"

#include "core/array.h"
#include "math/floats.h"
#include "tree/build.h"

/* Larger parts are seldom of one direction, and fitting them would take most of the build. */
#define MOST_LEAVES 128
/* A frame must save at least this much area, as a share of the node's own, to pay for turning
 * every query that comes by. */
#define LEAST_SAVING 1.0f
/* It must also shrink the children's area to this share. */
#define LARGEST_SHARE 0.7f

typedef struct {
    Mesh *mesh;
    const double *areas_before;
    ARRAY(TreeFrame) frames;
} Orienter;

/* The leaves of child i are starts[i] to starts[i + 1]. */
typedef struct {
    uint32_t starts[5];
} Spans;

typedef struct {
    TreeFrame frame;
    Lanes3 bounds[2];
    float area;
} Fit;

/* Zero in unused lanes. */
static Lanes triangle_areas(const Packet *packet) {
    const Lanes3 *corners = packet->corners;
    Lanes3 normal =
        lanes3_cross(lanes3_sub(corners[1], corners[0]), lanes3_sub(corners[2], corners[0]));
    const uint32_t *faces = packet->faces;
    LaneMask is_used = (LaneMask){faces[0], faces[1], faces[2], faces[3]} != -1;
    return lanes_select(is_used, lanes_sqrt(lanes3_dot(normal, normal)) * 0.5f, lanes_splat(0));
}

static Mat3 covariance_axes(const Packet *packets, uint32_t count) {
    Lanes3 pivot = lanes3_splat(lanes3_get(&packets->corners[0], 0)), first = {0}, second[3] = {0};
    Lanes total = {0};
    for (const Packet *packet = packets; packet < packets + count; packet++) {
        /* The second moment of a triangle is a twelfth of those of its corners and their sum. */
        Lanes3 points[4] = {0};
        Lanes areas = triangle_areas(packet);
        for (int i = 0; i < 3; i++) {
            points[i] = lanes3_sub(packet->corners[i], pivot);
            points[3] = lanes3_add(points[3], points[i]);
        }
        total += areas;
        first = lanes3_add(first, lanes3_scale(points[3], areas));
        for (int i = 0; i < 12; i++) {
            Lanes3 point = points[i % 4];
            second[i / 4] =
                lanes3_add(second[i / 4], lanes3_scale(point, point.raw[i / 4] * areas));
        }
    }
    float weight = 1 / lanes_sum(total);
    vec3s sum = {{lanes_sum(first.x), lanes_sum(first.y), lanes_sum(first.z)}};
    vec3s mean = glms_vec3_scale(sum, weight / 3);
    Mat3 covariance;
    for (int i = 0; i < 3; i++) {
        vec3s moment = {{lanes_sum(second[i].x), lanes_sum(second[i].y), lanes_sum(second[i].z)}};
        covariance.columns[i] = vec3_widen(glms_vec3_sub(glms_vec3_scale(moment, weight / 12),
                                                         glms_vec3_scale(mean, mean.raw[i])));
    }
    Vec3 variances;
    return mat3_eigenvectors(&covariance, &variances);
}

/* Along its second longest edge: of half a rectangle, that is a side and not the diagonal. */
static Mat3 largest_triangle_axes(const Packet *packets, uint32_t count) {
    uint32_t largest = 0;
    float largest_area = 0;
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        Lanes areas = triangle_areas(&packets[leaf]);
        for (uint32_t lane = 0; lane < 4; lane++) {
            if (areas[lane] <= largest_area) continue;
            largest = 4 * leaf + lane;
            largest_area = areas[lane];
        }
    }
    const Lanes3 *corners = packets[largest / 4].corners;
    Mat3 edges;
    for (int i = 0; i < 3; i++)
        edges.columns[i] = vec3_sub(lanes3_get(&corners[(i + 1) % 3], largest % 4),
                                    lanes3_get(&corners[i], largest % 4));
    for (int turn = 0; turn < 2; turn++) {
        double length = vec3_square(edges.x);
        if ((length < vec3_square(edges.y)) != (length < vec3_square(edges.z))) break;
        edges = mat3_make(edges.y, edges.z, edges.x);
    }
    return mat3_rotation_of(&edges);
}

static TreeBox box_in_frame(const Packet *packets, uint32_t count, const Mat3 *axes) {
    Lanes3 bounds[2];
    for (int axis = 0; axis < 3; axis++) {
        Lanes3 direction = lanes3_splat(axes->columns[axis]);
        TreeBox range = TREE_BOX_EMPTY;
        for (const Packet *packet = packets; packet < packets + count; packet++)
            for (int i = 0; i < 3; i++)
                range = tree_box_include(range, lanes3_dot(packet->corners[i], direction));
        bounds[0].raw[axis] = range.min;
        bounds[1].raw[axis] = range.max;
    }
    return tree_box_around(bounds);
}

/* Keeps the fit along `axes` if it is the tighter. `padding` covers the rounding of projections. */
static void try_axes(const Packet *packets, const Spans *spans, const Mat3 *axes, float padding,
                     Fit *best) {
    /* Moments that overflowed give no rotation. */
    if (!(fabs(mat3_determinant(axes) - 1) < 1e-9)) return;
    TreeBox boxes[4];
    for (int i = 0; i < 4; i++) {
        uint32_t start = spans->starts[i];
        TreeBox box = box_in_frame(packets + start, spans->starts[i + 1] - start, axes);
        boxes[i] = (TreeBox){box.min - padding, box.max + padding};
    }
    Fit fit;
    tree_boxes_store(boxes, fit.bounds);
    fit.area = lanes_sum(tree_child_areas(fit.bounds));
    if (!(fit.area < best->area)) return;
    Mat3 rows = mat3_transpose(axes);
    for (int i = 0; i < 3; i++) fit.frame.raw[i] = lanes_from_vec3(rows.columns[i]);
    *best = fit;
}

static bool orient_node(Orienter *orienter, TreeNode *node, const Spans *spans, float own_area) {
    uint32_t start = spans->starts[0], count = spans->starts[4] - start;
    float area = lanes_sum(tree_child_areas(node->bounds));
    float goal = (float)lesser(area - LEAST_SAVING * own_area, LARGEST_SHARE * area);
    /* Boxes are hardly ever smaller than their triangles, which rules out most nodes for free. */
    double covered = orienter->areas_before[start + count] - orienter->areas_before[start];
    if (count > MOST_LEAVES || goal <= covered) return true;

    const Packet *packets = orienter->mesh->packets;
    TreeBox box = tree_box_around(node->bounds);
    float padding = lanes_sum(lanes_max(lanes_abs(box.min), lanes_abs(box.max))) * 0x1p-21f;
    Fit best = {.area = goal};
    Mat3 axes = largest_triangle_axes(packets + start, count);
    try_axes(packets, spans, &axes, padding, &best);
    axes = covariance_axes(packets + start, count);
    try_axes(packets, spans, &axes, padding, &best);
    if (best.area == goal) return true;
    node->frame = orienter->frames.count;
    node->bounds[0] = best.bounds[0];
    node->bounds[1] = best.bounds[1];
    return array_push(&orienter->frames, best.frame);
}

/* `own_area` is that of the box which a query must meet to come here. */
static bool orient_subtree(Orienter *orienter, uint32_t index, uint32_t end, float own_area) {
    const Tree *tree = &orienter->mesh->tree;
    TreeNode *node = &tree->nodes[index];
    Spans spans = {.starts[4] = end};
    for (int i = 0; i < 4; i++)
        spans.starts[i] =
            node->children[i] == NONE ? end : tree_first_leaf(tree, node->children[i]);
    if (!orient_node(orienter, node, &spans, own_area)) return false;
    Lanes areas = tree_child_areas(node->bounds);
    for (int i = 0; i < 4; i++) {
        if (node->children[i] & TREE_LEAF) continue;
        if (!orient_subtree(orienter, node->children[i], spans.starts[i + 1], areas[i]))
            return false;
    }
    return true;
}

double *mesh_areas_before(const Mesh *mesh) {
    double *areas = memory_allocate(mesh->tree.leaf_count + 1, sizeof *areas);
    if (!areas) return NULL;
    areas[0] = 0;
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++)
        areas[leaf + 1] = areas[leaf] + lanes_sum(triangle_areas(&mesh->packets[leaf]));
    return areas;
}

bool mesh_orient(Mesh *mesh, const double *areas_before) {
    Tree *tree = &mesh->tree;
    Orienter orienter = {mesh, areas_before};
    float area = tree_box_area(tree_box_around(tree->nodes->bounds));
    bool is_done = orient_subtree(&orienter, 0, tree->leaf_count, area);
    if (is_done && orienter.frames.count) {
        tree->frame_count = orienter.frames.count;
        tree->frames = memory_resize(orienter.frames.items, tree->frame_count, sizeof(TreeFrame));
        if (tree->frames) return true;
        is_done = false;
    }
    array_free(&orienter.frames);
    return is_done;
}
