/* OBBs from the covariance of the triangles (Gottschalk, Lin and Manocha, "OBBTree"), or from the
 * edges of a large one, which suits flat and box-like parts better. */
#include "core/array.h"
#include "math/floats.h"
#include "shape/mesh_stages.h"

/* Larger parts are seldom of one direction, and are better sliced than oriented. */
#define MOST_LEAVES 32
/* A frame must save at least this much area, as a share of the node's own, to pay for turning
 * every query that comes by. */
#define LEAST_SAVING 1.0f
/* It must also shrink the children's area to this share. */
#define LARGEST_SHARE 0.7f
/* Boxes are seldom under this many times the area of their triangles, which rules out most nodes
 * for free. */
#define TIGHT 1.5
/* Beyond this many times, the second kind of axes is tried too. */
#define LOOSE 3

typedef struct {
    Mesh *mesh;
    const double *areas_before;
    ARRAY(TreeFrame) frames;
} Orienter;

/* A node that is being fitted. The leaves of child i are starts[i] to starts[i + 1]. */
typedef struct {
    TreeNode *node;
    const Packet *packets;
    uint32_t starts[5];
    float padding; /* for the rounding of projections */
    float area;    /* that a fit must beat */
    TreeFrame frame;
} Fit;

static BULKY Mat3 covariance_axes(const Fit *fit) {
    const Packet *packet = fit->packets + fit->starts[0];
    Lanes3 pivot = {{lanes_splat(packet->corners->x[0]), lanes_splat(packet->corners->y[0]),
                     lanes_splat(packet->corners->z[0])}};
    Lanes3 first = {0}, squares = {0}, products = {0};
    Lanes total = {0};
    for (; packet < fit->packets + fit->starts[4]; packet++) {
        /* The second moment of a triangle is a twelfth of those of its corners and their sum. */
        Lanes areas = packet_areas(packet);
        Lanes3 sum = {0}, weighted;
        for (int i = 0; i < 4; i++) {
            Lanes3 point = i < 3 ? lanes3_sub(packet->corners[i], pivot) : sum;
            sum = lanes3_add(sum, point);
            weighted = lanes3_scale(point, areas);
            squares = lanes3_add(squares, lanes3_multiply(weighted, point));
            products = lanes3_add(products,
                                  lanes3_multiply(weighted, (Lanes3){{point.y, point.z, point.x}}));
        }
        first = lanes3_add(first, weighted);
        total += areas;
    }
    float weight = 1 / lanes_sum(total);
    vec3s sum = {{lanes_sum(first.x), lanes_sum(first.y), lanes_sum(first.z)}};
    vec3s mean = glms_vec3_scale(sum, weight / 3);
    Mat3 covariance;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        covariance.columns[i].raw[i] =
            lanes_sum(squares.raw[i]) * weight / 12 - mean.raw[i] * mean.raw[i];
        covariance.columns[i].raw[j] = covariance.columns[j].raw[i] =
            lanes_sum(products.raw[i]) * weight / 12 - mean.raw[i] * mean.raw[j];
    }
    Vec3 variances;
    return mat3_eigenvectors(&covariance, &variances);
}

/* Of the largest triangle in the largest leaf, and along its second longest edge: of half a
 * rectangle, that is a side and not the diagonal. */
static BULKY Mat3 triangle_axes(const Fit *fit, const double *areas_before) {
    const Packet *packet = fit->packets + fit->starts[0];
    double most = 0;
    for (uint32_t leaf = fit->starts[0]; leaf < fit->starts[4]; leaf++) {
        double area = areas_before[leaf + 1] - areas_before[leaf];
        if (!(area > most)) continue;
        packet = &fit->packets[leaf];
        most = area;
    }
    LaneMask keys = (~(LaneMask)packet_areas(packet) & ~3) | (LaneMask){0, 1, 2, 3};
    const float *values = (const float *)packet->corners + (integers_least(keys)[0] & 3);
    Mat3 edges;
    for (int i = 0; i < 9; i++)
        edges.columns[i / 3].raw[i % 3] = (double)values[4 * ((i + 3) % 9)] - values[4 * i];
    for (int turn = 0; turn < 2; turn++) {
        double length = vec3_square(edges.x);
        if ((length < vec3_square(edges.y)) != (length < vec3_square(edges.z))) break;
        edges = mat3_make(edges.y, edges.z, edges.x);
    }
    return mat3_rotation_of(&edges);
}

/* Gives the node the boxes along `axes` if they are the tightest yet. Gives their area. */
static OUT_OF_LINE float try_axes(Fit *fit, const Mat3 *axes) {
    /* Moments that overflowed give no rotation. */
    if (!(fabs(mat3_determinant(axes) - 1) < 1e-9)) return INFINITY;
    TreeFrame frame = {0};
    for (int i = 0; i < 9; i++)
        ((float *)&frame.raw[i % 3])[i / 3] = (float)axes->columns[i / 3].raw[i % 3];
    TreeBox boxes[4];
    float area = 0;
    for (int child = 0; child < 4; child++) {
        TreeBox box = TREE_BOX_EMPTY;
        for (uint32_t i = 3 * fit->starts[child]; i < 3 * fit->starts[child + 1]; i++) {
            const float *corner = (const float *)&fit->packets[i / 3].corners[i % 3];
#pragma GCC unroll 9
            for (int lane = 0; lane < 4; lane++)
                box = tree_box_include(box, frame.x * corner[lane] + frame.y * corner[lane + 4] +
                                                frame.z * corner[lane + 8]);
        }
        boxes[child] = (TreeBox){box.min - fit->padding, box.max + fit->padding};
        area += tree_box_area(boxes[child]);
    }
    if (!(area < fit->area)) return area;
    fit->area = area;
    fit->frame = frame;
    tree_boxes_store(boxes, fit->node->bounds);
    return area;
}

/* Orients it if its children's area comes under `goal`. Its triangles' area is `covered`. */
static OUT_OF_LINE bool orient_node(Orienter *orienter, Fit *fit, float goal, double covered) {
    TreeBox box = tree_box_around(fit->node->bounds);
    fit->padding = lanes_sum(lanes_max(lanes_abs(box.min), lanes_abs(box.max))) * 0x1p-21f;
    fit->area = goal;
    Mat3 axes = triangle_axes(fit, orienter->areas_before);
    if (try_axes(fit, &axes) > LOOSE * covered) {
        axes = covariance_axes(fit);
        try_axes(fit, &axes);
    }
    if (fit->area == goal) return true;
    fit->node->frame = orienter->frames.count;
    return array_push(&orienter->frames, fit->frame);
}

static uint32_t first_leaf(const Tree *tree, uint32_t child) {
    while (!(child & TREE_LEAF)) child = tree->nodes[child].children[0];
    return child & ~TREE_LEAF;
}

/* Its leaves stop at `end`. `own_area` is that of the box which a query must meet
 * to come here. */
static bool orient_subtree(Orienter *orienter, uint32_t index, uint32_t end, float own_area) {
    const Tree *tree = &orienter->mesh->tree;
    Fit fit;
    TreeNode *node = fit.node = &tree->nodes[index];
    fit.packets = orienter->mesh->packets;
    fit.starts[4] = end;
    for (int i = 0; i < 4; i++)
        fit.starts[i] = node->children[i] == NONE ? end : first_leaf(tree, node->children[i]);
    float area = lanes_sum(tree_child_areas(node->bounds));
    float goal = (float)lesser(area - LEAST_SAVING * own_area, LARGEST_SHARE * area);
    double covered = orienter->areas_before[end] - orienter->areas_before[fit.starts[0]];
    if (end - fit.starts[0] <= MOST_LEAVES && goal > TIGHT * covered &&
        !orient_node(orienter, &fit, goal, covered))
        return false;
    Lanes areas = tree_child_areas(node->bounds);
    for (int i = 0; i < 4; i++) {
        if (node->children[i] & TREE_LEAF) continue;
        if (!orient_subtree(orienter, node->children[i], fit.starts[i + 1], areas[i])) return false;
    }
    return true;
}

bool mesh_orient(Mesh *mesh, const double *areas_before) {
    Tree *tree = &mesh->tree;
    Orienter orienter = {mesh, areas_before};
    bool is_done = orient_subtree(&orienter, 0, tree->leaf_count, tree_box_area(tree_box(tree)));
    if (is_done && orienter.frames.count) {
        tree->frame_count = orienter.frames.count;
        tree->frames = memory_resize(orienter.frames.items, tree->frame_count, sizeof(TreeFrame));
        if (tree->frames) return true;
        is_done = false;
    }
    array_free(&orienter.frames);
    return is_done;
}
