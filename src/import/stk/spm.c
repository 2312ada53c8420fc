// Parses version 1 of the SPM format: a header, materials, sectors of parts, and any skeleton.
// Damage marks the cursor as failed, and is reported once, at the end.
#include "import/stk/spm.h"

#include <stdio.h>

#include "base/color.h"
#include "import/stk/armature.h"
#include "import/stk/axes.h"

enum { SPM_MAGIC = 'S' | 'P' << 8, SPM_VERSION = 1, SPM_TYPE_SKINNED = 1 };
enum { SPM_HAS_NORMALS = 1, SPM_HAS_COLORS = 2, SPM_HAS_TANGENTS = 4 };
enum { SPM_COLOR_WHITE = 128 }; // this first byte of a colour means white; RGB follows any other
enum { SPM_JOINTS_PER_VERTEX = 4 };

typedef struct {
    ByteCursor input;
    unsigned vertex_flags; // SPM_HAS_...
    bool is_skinned;
    bool keeps_joint_weights;
    ARRAY(SpmMaterial) materials;
} SpmReader;

// An IEEE 754 half-precision float. Infinities and NANs come out as large numbers.
static float read_half_float(ByteCursor *input) {
    unsigned bits = (unsigned)rt_cursor_read_uint(input, 2);
    bool is_negative = bits & 0x8000;
    int exponent = (int)(bits >> 10 & 31);
    unsigned mantissa = bits & 1023;
    float magnitude =
        exponent ? ldexpf((float)(mantissa + 1024), exponent - 25) : ldexpf((float)mantissa, -24);
    return is_negative ? -magnitude : magnitude;
}

// Three signed numbers of ten bits each, in 32 bits.
static Vec3 read_packed_normal(ByteCursor *input) {
    uint64_t bits = rt_cursor_read_uint(input, 4);
    double components[3];
    for (int i = 0; i < 3; i++) {
        uint64_t field = bits >> 10 * i;
        components[i] = (double)(field & 511) - (double)(field & 512);
    }
    Vec3 normal = vec_normalize(vec_load(components));
    return vec_length(normal) > 0 ? normal : (Vec3){0, 1, 0};
}

static void read_name(ByteCursor *input, char name[SPM_NAME_SIZE]) {
    uint64_t length = rt_cursor_read_uint(input, 1);
    ByteCursor text = rt_cursor_read(input, length);
    snprintf(name, SPM_NAME_SIZE, "%.*s", (int)text.remaining,
             text.remaining ? (const char *)text.data : "");
}

static void read_materials(SpmReader *reader) {
    uint64_t count = rt_cursor_read_uint(&reader->input, 2);
    for (uint64_t i = 0; i < count && !reader->input.has_failed; i++) {
        SpmMaterial material = {0};
        read_name(&reader->input, material.texture);
        read_name(&reader->input, material.decal);
        PUSH(reader->materials, material);
    }
}

static void read_position(ByteCursor *input, float position[3]) {
    for (int i = 0; i < 3; i++) {
        position[i] = rt_cursor_read_float(input);
        if (!isfinite(position[i]))
            input->has_failed = true;
    }
    position[0] = -position[0]; // into Retake's axes
}

static void read_color(ByteCursor *input, float color[4]) {
    if (rt_cursor_read_uint(input, 1) == SPM_COLOR_WHITE)
        return;
    for (int i = 0; i < 3; i++)
        color[i] = (float)rt_linear_from_srgb((double)rt_cursor_read_uint(input, 1) / 255);
}

// For the vertex that is about to be added. The weights are skipped if the primitive keeps none.
static void read_joint_weights(ByteCursor *file, Primitive *primitive) {
    enum { SIZE = SPM_JOINTS_PER_VERTEX * 4 }; // two bytes for each joint, and two for its weight
    ByteCursor input = rt_cursor_read(file, SIZE);
    if (!primitive->joint_weights)
        return;
    JointWeight *influences =
        primitive->joint_weights + SPM_JOINTS_PER_VERTEX * primitive->vertices.count;
    for (int i = 0; i < SPM_JOINTS_PER_VERTEX; i++)
        influences[i].joint = (uint32_t)rt_cursor_read_uint(&input, 2);
    for (int i = 0; i < SPM_JOINTS_PER_VERTEX; i++)
        influences[i].weight = read_half_float(&input);
}

static void read_vertex(SpmReader *reader, SpmPart *part) {
    ByteCursor *input = &reader->input;
    Vertex vertex = {.color = {1, 1, 1, 1}};
    read_position(input, vertex.position);
    if (reader->vertex_flags & SPM_HAS_NORMALS)
        vec_to_floats(stk_convert_vector(read_packed_normal(input)), vertex.normal);
    if (reader->vertex_flags & SPM_HAS_COLORS)
        read_color(input, vertex.color);
    if (part->material.texture[0]) {
        vertex.uv[0] = read_half_float(input);
        vertex.uv[1] = read_half_float(input);
        if (part->material.decal[0]) {
            vertex.second_uv[0] = read_half_float(input);
            vertex.second_uv[1] = read_half_float(input);
        }
        if (reader->vertex_flags & SPM_HAS_TANGENTS)
            rt_cursor_read(input, 4); // not used
    }
    if (reader->is_skinned)
        read_joint_weights(input, &part->primitive);
    PUSH(part->primitive.vertices, vertex);
}

static void read_triangle(ByteCursor *input, uint64_t vertex_count, Primitive *primitive) {
    size_t index_size = vertex_count > UINT8_MAX ? 2 : 1;
    uint32_t corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (uint32_t)rt_cursor_read_uint(input, index_size);
        if (corners[i] >= vertex_count)
            input->has_failed = true;
    }
    // Mirroring X reverses the winding.
    primitive_add_triangle(primitive, corners[2], corners[1], corners[0]);
}

static void read_part(SpmReader *reader, SpmMesh *mesh) {
    ByteCursor *input = &reader->input;
    uint64_t vertex_count = rt_cursor_read_uint(input, 4);
    uint64_t index_count = rt_cursor_read_uint(input, 4);
    uint64_t material = rt_cursor_read_uint(input, 2);
    if (material >= reader->materials.count || vertex_count > input->remaining) {
        input->has_failed = true;
        return;
    }
    SpmPart part = {.material = reader->materials.items[material]};
    if (reader->keeps_joint_weights) {
        part.primitive.joints_per_vertex = SPM_JOINTS_PER_VERTEX;
        part.primitive.joint_weights =
            rt_alloc(SPM_JOINTS_PER_VERTEX * vertex_count, sizeof(JointWeight));
    }
    for (uint64_t i = 0; i < vertex_count && !input->has_failed; i++)
        read_vertex(reader, &part);
    for (uint64_t i = 0; i < index_count / 3 && !input->has_failed; i++)
        read_triangle(input, vertex_count, &part.primitive);
    if (!input->has_failed && !(reader->vertex_flags & SPM_HAS_NORMALS))
        primitive_shade_flat(&part.primitive);
    PUSH(*mesh, part);
}

static void read_sectors(SpmReader *reader, SpmMesh *mesh) {
    uint64_t sector_count = rt_cursor_read_uint(&reader->input, 2);
    for (uint64_t sector = 0; sector < sector_count; sector++) {
        uint64_t part_count = rt_cursor_read_uint(&reader->input, 2);
        for (uint64_t i = 0; i < part_count && !reader->input.has_failed; i++)
            read_part(reader, mesh);
    }
}

static void read_steering_poses(ByteCursor *input, const double *steering_frames, SpmMesh *mesh) {
    JointTransforms transforms = armature_read(input, steering_frames);
    if (!input->has_failed) {
        EACH (part, *mesh)
            armature_bake_morph_targets(&transforms, &part->primitive);
    }
    free(transforms.items);
}

bool spm_read(ByteCursor file, const double *steering_frames, SpmMesh *mesh, Report *report) {
    *mesh = (SpmMesh){0};
    SpmReader reader = {.input = file};
    uint64_t magic = rt_cursor_read_uint(&reader.input, 2);
    // The version is in the high five bits, and the type in the low three.
    uint64_t version_and_type = rt_cursor_read_uint(&reader.input, 1);
    if (magic != SPM_MAGIC || version_and_type >> 3 != SPM_VERSION)
        return rt_fail(report, "not a mesh in SPM version 1");
    reader.is_skinned = (version_and_type & 7) == SPM_TYPE_SKINNED;
    reader.keeps_joint_weights = reader.is_skinned && steering_frames;
    reader.vertex_flags = (unsigned)rt_cursor_read_uint(&reader.input, 1);
    rt_cursor_read(&reader.input, 6 * sizeof(float)); // the bounds, which are not used
    read_materials(&reader);
    read_sectors(&reader, mesh);
    if (reader.keeps_joint_weights)
        read_steering_poses(&reader.input, steering_frames, mesh);
    free(reader.materials.items);
    if (reader.input.has_failed) {
        spm_free(mesh);
        return rt_fail(report, "the mesh is cut short or damaged");
    }
    return true;
}

void spm_free(SpmMesh *mesh) {
    EACH (part, *mesh)
        primitive_free(&part->primitive);
    free(mesh->items);
    *mesh = (SpmMesh){0};
}
