// Trails, marks and particles. They are sent to the GPU once a frame, and move themselves there.
#include "render/passes.h"

static void gather_emitter(Renderer *renderer, const Emitter *emitter, const ParticleView *view) {
    const Sweep *sweep = renderer->frame.sweep;
    Role role = sweep->roles[emitter->body];
    bool is_ribbon = emitter->kind <= EFFECT_SKID;
    if (renderer->frame.dressing->material_overrides[emitter->body].transparency >= 1)
        return;
    size_t first = renderer->wisps.count;
    Box box = emitter_add_vertices(renderer->scene, emitter, view, &renderer->wisps);
    box = (Box){vec_add(box.min, view->camera_position), vec_add(box.max, view->camera_position)};
    Draw draw = {.first = (uint32_t)first,
                 .count = (uint32_t)(renderer->wisps.count - first),
                 .held = is_ribbon ? sweep->roles[LEVEL_BODY].held : role.held,
                 .is_ribbon = is_ribbon};
    if (draw.count)
        draw.reach = sweep_reach(sweep, renderer->tiling, draw.held, &box, false);
    // Marks lie on the ground, under all else.
    draw.distance = emitter->kind == EFFECT_SKID
                        ? INFINITY
                        : lens_project(&sweep->centre->lens, box_centre(box)).z;
    if (draw.count && !isinf(draw.reach.nearest))
        PUSH(renderer->glasses, draw);
    else
        renderer->wisps.count = first;
}

static void send(Renderer *renderer) {
    static const size_t starts[] = {
        offsetof(ParticleVertex, position), offsetof(ParticleVertex, velocity),
        offsetof(ParticleVertex, corner), offsetof(ParticleVertex, color),
        offsetof(ParticleVertex, upward_acceleration)};
    if (!renderer->wisp_array) {
        glGenVertexArrays(1, &renderer->wisp_array);
        glGenBuffers(1, &renderer->wisp_buffer);
    }
    glBindVertexArray(renderer->wisp_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->wisp_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->wisps.count * sizeof(ParticleVertex)),
                 renderer->wisps.items, GL_STREAM_DRAW);
    for (GLuint i = 0; i < COUNT_OF(starts); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i + 1 < COUNT_OF(starts) ? 4 : 1, GL_FLOAT, GL_FALSE,
                              sizeof(ParticleVertex), (void *)starts[i]);
    }
}

void wisps_gather(Renderer *renderer) {
    const Sweep *sweep = renderer->frame.sweep;
    const Lens *lens = &sweep->centre->lens;
    double pixel = 2 / (lens->scale_y * sweep->size.height), time = sweep->centre->moment.time;
    ParticleView view = {renderer->origin,
                         time,
                         time,
                         time,
                         lens->w_per_depth * pixel,
                         lens->w_offset * pixel,
                         vec_add(renderer->stock.skylight.ambient_cube[1][0],
                                 vec_scale(renderer->scene->environment.sun_color, 0.5))};
    for (int step = 0; step <= sweep->steps; step++) {
        view.shutter_start_time = fmin(view.shutter_start_time, sweep->instants[step].moment.time);
        view.shutter_end_time = fmax(view.shutter_end_time, sweep->instants[step].moment.time);
    }
    renderer->wisps.count = 0;
    EACH (number, sweep->active.emitters) {
        const Emitter *emitter = &renderer->scene->emitters.items[*number];
        if (renderer->frame.look->has_effects && (renderer->staged || !emitter->is_stand_in))
            gather_emitter(renderer, emitter, &view);
    }
    EACH (trail, renderer->frame.dressing->trails)
        gather_emitter(renderer, trail, &view);
    if (renderer->wisps.count)
        send(renderer);
}

void wisps_draw(Renderer *renderer, const SubFrame *sub_frame, const Draw *draw) {
    const Sweep *sweep = renderer->frame.sweep;
    const Lens *lens = sweep_lens(sweep, sub_frame->instant, draw->held);
    const Instant *before = sub_frame->before, *after = sub_frame->after;
    Program *program = program_use(&renderer->programs, "wisp.vert", "wisp.frag",
                                   renderer->air.most > 0 ? OPTION_FOG : 0);
    project_bind(renderer, program, sub_frame, draw->held);
    lighting_bind(renderer, program, sub_frame);
    uniform_columns(program, "eye_axes", lens->to_world.x, lens->to_world.y, lens->to_world.z);
    uniform_3(program, "clock",
              (Vec3){sub_frame->instant->moment.time - sweep->centre->moment.time,
                     before ? 2 * (after->moment.time - before->moment.time) /
                                  (after->place - before->place)
                            : 0,
                     2 / (lens->scale_y * sweep->size.height)});
    uniform_1(program, "is_ribbon", draw->is_ribbon);
    glBindVertexArray(renderer->wisp_array);
    glDrawArrays(GL_TRIANGLES, (GLint)draw->first, (GLsizei)draw->count);
}
