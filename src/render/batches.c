// Draws a sorted list, with one call for each run of the same triangles.
#include "render/passes.h"
#include "scene/uv_transform.h"

enum { INSTANCE_FLOATS = 4 * INSTANCE_ATTRIBUTES };

static void put_rows(float *out, const Affine *m) {
    const Vec3 columns[4] = {m->x, m->y, m->z, m->origin};
    for (int i = 0; i < 4; i++) {
        out[i] = (float)columns[i].x;
        out[4 + i] = (float)columns[i].y;
        out[8 + i] = (float)columns[i].z;
    }
}

static Affine change_of(const Sweep *sweep, const MeshPart *part, const SubFrame *sub_frame) {
    Affine a = part_placing(sweep, part, sub_frame->before);
    Affine b = part_placing(sweep, part, sub_frame->after);
    double rate = 2 / (sub_frame->after->place - sub_frame->before->place);
    return (Affine){vec_scale(vec_sub(b.x, a.x), rate), vec_scale(vec_sub(b.y, a.y), rate),
                    vec_scale(vec_sub(b.z, a.z), rate),
                    vec_scale(vec_sub(b.origin, a.origin), rate)};
}

// As surface.vert has it.
static void add_instance(Renderer *renderer, const Draw *draw, const Batching *batching) {
    const Sweep *sweep = renderer->frame.sweep;
    const SubFrame *sub_frame = batching->sub_frame;
    const Material *material = &draw->part->material;
    RESERVE(renderer->instances, renderer->instances.count + INSTANCE_FLOATS);
    float *out = renderer->instances.items + renderer->instances.count;
    renderer->instances.count += INSTANCE_FLOATS;
    vec_to_floats(material->base_color, out);
    out[3] = (float)material->opacity;
    Affine placing = part_placing(sweep, draw->part, sub_frame->instant), change = {0};
    placing.origin = vec_sub(placing.origin, batching->origin);
    if (draw->part->is_halo) // it would fill the picture as the camera passes through
        out[3] *= (float)smooth_ramp(
            vec_length(placing.origin) /
                vec_length(affine_transform_vector(
                    &placing,
                    box_size(
                        renderer->scene->assets.primitives.items[draw->part->primitive].bounds))),
            0.2, 1);
    if (draw->options & OPTION_MOVING && sub_frame->before)
        change = change_of(sweep, draw->part, sub_frame);
    put_rows(out + 4, &placing);
    put_rows(out + 16, &change);
}

static bool same_settings(const Draw *a, const Draw *b) {
    return a->options == b->options && a->finish == b->finish && a->held == b->held &&
           a->mirrored == b->mirrored && a->costume == b->costume;
}

static bool same_triangles(const Draw *a, const Draw *b) {
    return same_settings(a, b) && a->part->primitive == b->part->primitive && a->first == b->first;
}

// The pieces of one part that follow each other share its instance.
static bool shares_instance(const Draw *draws, size_t i) {
    return i > 0 && draws[i].part == draws[i - 1].part;
}

static void point_at_instance(const Renderer *renderer, size_t instance) {
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribPointer(
            FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, GL_FALSE, INSTANCE_FLOATS * sizeof(float),
            (void *)((instance * INSTANCE_FLOATS + 4 * (size_t)i) * sizeof(float)));
}

void batches_draw(Renderer *renderer, const Draw *draws, size_t count, const Batching *batching) {
    renderer->instances.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!shares_instance(draws, i))
            add_instance(renderer, &draws[i], batching);
    }
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->instances.count * sizeof(float)),
                 renderer->instances.items, GL_STREAM_DRAW);
    Program *program = NULL;
    for (size_t i = 0, next_instance = 0, pointed = SIZE_MAX, run; i < count; i += run) {
        const Draw *draw = &draws[i];
        for (run = 1; i + run < count && same_triangles(draw, draw + run);)
            run++;
        if (i == 0 || !same_settings(draw, draw - 1)) {
            program = batching->prepare(renderer, batching, draw, i ? draw - 1 : NULL);
            // So a ceiling that cannot be seen from above casts no shadow, as games' levels expect.
            (draw->part->material.is_double_sided ? glDisable : glEnable)(GL_CULL_FACE);
            glFrontFace(draw->mirrored ? GL_CW : GL_CCW);
        }
        size_t instances = run, indices = draw->count;
        while (instances == 1 && i + run < count && draw[run].part == draw->part &&
               draw[run].first == draw->first + indices)
            indices += draw[run++].count;
        size_t instance = next_instance - shares_instance(draws, i);
        if (instance != pointed) {
            meshes_bind(&renderer->meshes, program, draw->part,
                        batching->sub_frame->instant->place);
            point_at_instance(renderer, instance);
        }
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_INT,
                                (void *)(draw->first * sizeof(uint32_t)), (GLsizei)instances);
        pointed = instance;
        next_instance = instance + instances;
    }
    glDisable(GL_CULL_FACE);
}

void batches_set_crop(const Renderer *renderer, Program *program, const MeshPart *part,
                      SampleTime moment) {
    UvTransform crop = uv_transform_at(renderer->scene, part, moment);
    uniform_4(program, "crop", (Vec3){crop.scale[0], crop.scale[1], crop.offset[0]},
              crop.offset[1]);
}
