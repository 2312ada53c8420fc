// Turns the game's surfaces into primitives: their winding, their sprites, their skins and their
// frames.
#include "import/quake3/model_builder.h"

#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "import/quake3/axes.h"

// A decal is lifted off the surface under it by this many metres.
static const double DECAL_LIFT = 0.25 / QUAKE_UNITS_PER_METRE;

void quake_builder_free(QuakeModelBuilder *builder) {
    model_free(&builder->model);
    rt_name_map_free(&builder->image_indices);
    free(builder->materials.items);
    rt_name_map_free(&builder->material_indices);
    *builder = (QuakeModelBuilder){0};
}

int quake_builder_add_mesh_node(QuakeModelBuilder *builder, int parent, Transform transform) {
    return model_adopt_node(&builder->model,
                            (Node){.parent = parent,
                                   .mesh = model_add_mesh(&builder->model),
                                   .local_transform = rt_affine_compose(
                                       transform.position, transform.rotation, transform.scale)});
}

// ---- Sprites

void quake_add_sprite(Primitive *primitive, Vertex centre, double radius) {
    const uint32_t first = (uint32_t)primitive->vertices.count;
    for (int corner = 0; corner < 4; corner++) {
        Vertex vertex = centre;
        vertex.uv[0] = (float)(corner & 1);
        vertex.uv[1] = (float)(corner >> 1);
        vertex.second_uv[0] = (float)radius * (2 * vertex.uv[0] - 1);
        vertex.second_uv[1] = (float)radius * (1 - 2 * vertex.uv[1]);
        PUSH(primitive->vertices, vertex);
    }
    primitive_add_triangle(primitive, first, first + 2, first + 1);
    primitive_add_triangle(primitive, first + 1, first + 2, first + 3);
}

static Vec3 position_of(const Vertex *vertex) {
    return vec_from_floats(vertex->position);
}

static void add_sprite_for_quad(Primitive *primitive, const Vertex quad[4]) {
    Vec3 centre = {0};
    for (int i = 0; i < 4; i++)
        centre = vec_add(centre, vec_scale(position_of(&quad[i]), 0.25));
    Vertex vertex = quad[0];
    vec_to_floats(centre, vertex.position);
    quake_add_sprite(primitive, vertex, vec_distance(position_of(quad), centre) * sqrt(0.5));
}

// Moves a quad's corners onto the line between the middles of its two short edges.
static void collapse_to_axis(Vertex quad[4]) {
    int partner = 1; // of the first corner, on a short edge
    for (int i = 2; i < 4; i++) {
        if (vec_distance(position_of(&quad[i]), position_of(quad)) <
            vec_distance(position_of(&quad[partner]), position_of(quad)))
            partner = i;
    }
    Vec3 ends[2] = {0};
    for (int i = 0; i < 4; i++) {
        Vec3 *end = &ends[i == 0 || i == partner ? 0 : 1];
        *end = vec_add(*end, vec_scale(position_of(&quad[i]), 0.5));
    }
    const Vec3 side = vec_normalize(vec_sub(position_of(&quad[partner]), position_of(quad)));
    for (int i = 0; i < 4; i++) {
        const Vec3 end = ends[i == 0 || i == partner ? 0 : 1];
        quad[i].second_uv[0] = (float)vec_dot(vec_sub(position_of(&quad[i]), end), side);
        quad[i].second_uv[1] = 0;
        vec_to_floats(end, quad[i].position);
        vec_to_floats(vec_normalize(vec_sub(ends[1], ends[0])), quad[i].normal);
    }
}

void quake_builder_append_surface(const QuakeModelBuilder *builder, QuakeMaterial material,
                                  Primitive *surface, Primitive *primitive) {
    const SpriteFacing facing = builder->model.materials.items[material.index].staged->facing;
    for (size_t i = 0; facing != SPRITE_FACING_FIXED && i + 4 <= surface->vertices.count; i += 4) {
        if (facing == SPRITE_FACING_CAMERA)
            add_sprite_for_quad(primitive, &surface->vertices.items[i]);
        else
            collapse_to_axis(&surface->vertices.items[i]);
    }
    if (facing == SPRITE_FACING_CAMERA)
        return;
    const uint32_t first = (uint32_t)primitive->vertices.count;
    EACH (vertex, surface->vertices) {
        if (material.is_decal)
            vec_to_floats(vec_add(position_of(vertex),
                                  vec_scale(vec_from_floats(vertex->normal), DECAL_LIFT)),
                          vertex->position);
        PUSH(primitive->vertices, *vertex);
    }
    const size_t second = material.shows_back_side ? 1 : 2;
    for (size_t i = 0; i + 3 <= surface->indices.count; i += 3) {
        const uint32_t *corners = &surface->indices.items[i];
        primitive_add_triangle(primitive, first + corners[0], first + corners[second],
                               first + corners[3 - second]);
    }
}

// ---- MD3 models

// A skin's lines are `surface,shader`. Returns the shader for free(), or NULL.
static char *find_in_skin(const char *skin, const char *surface_name) {
    gchar **words = g_strsplit_set(rt_skip_bom(skin), ", \t\r\n\"", -1);
    char *shader = NULL;
    bool follows_name = false;
    for (gchar **word = words; *word && !shader; word++) {
        if (follows_name && **word)
            shader = rt_copy_text(*word);
        follows_name |= **word && g_ascii_strcasecmp(*word, surface_name) == 0;
    }
    g_strfreev(words);
    return shader;
}

static void add_morph_targets(Primitive *primitive, const Md3 *md3, const Md3Surface *surface,
                              Md3Style style) {
    const size_t vertex_count = primitive->vertices.count;
    primitive->morph_target_count = style.morph_count;
    primitive->morph_deltas = rt_alloc(style.morph_count * vertex_count, sizeof(MorphDelta));
    if (vertex_count != surface->vertex_count) // its sprites have been made afresh
        return;
    for (size_t i = 0; i < vertex_count; i++) {
        const Vertex rest = md3_vertex(md3, surface, style.frame, i);
        for (size_t target = 0; target < style.morph_count; target++) {
            const Vertex posed = md3_vertex(md3, surface, style.morph_frames[target], i);
            MorphDelta *delta = &primitive->morph_deltas[target * vertex_count + i];
            for (int axis = 0; axis < 3; axis++) {
                // With few digits, the normals take much less room in a take.
                const float normal_steps = 128;
                delta->position[axis] = posed.position[axis] - rest.position[axis];
                delta->normal[axis] =
                    rintf((posed.normal[axis] - rest.normal[axis]) * normal_steps) / normal_steps;
            }
        }
    }
}

static void add_md3_surface(QuakeModelBuilder *builder, const Md3 *md3, const Md3Surface *surface,
                            const char *shader, Md3Style style) {
    const QuakeMaterial material = quake_builder_material(builder, shader, LIT_BY_LIGHT_GRID);
    if (material.index < 0)
        return;
    Primitive source = {0}, primitive = {.material = material.index};
    for (size_t i = 0; i < surface->vertex_count; i++)
        PUSH(source.vertices, md3_vertex(md3, surface, style.frame, i));
    for (size_t i = 0; i < 3 * surface->triangle_count; i++)
        PUSH(source.indices, md3_index(surface, i));
    quake_builder_append_surface(builder, material, &source, &primitive);
    primitive_free(&source);
    if (style.morph_count)
        add_morph_targets(&primitive, md3, surface, style);
    model_adopt_primitive(&builder->model, primitive);
}

void quake_builder_add_md3(QuakeModelBuilder *builder, const Md3 *md3, Md3Style style) {
    if (!md3)
        return;
    EACH (surface, md3->surfaces) {
        char *skin_shader = style.skin ? find_in_skin(style.skin, surface->name) : NULL;
        const char *own_shader = skin_shader ? skin_shader : surface->shader;
        const char *shader = style.shader ? style.shader : own_shader;
        if (*shader && surface->triangle_count)
            add_md3_surface(builder, md3, surface, shader, style);
        if (style.shell)
            add_md3_surface(builder, md3, surface, style.shell, style);
        free(skin_shader);
    }
}
