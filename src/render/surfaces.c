// Culls, sorts and draws the scene's parts.
#include "render/passes.h"

// Whether a box lies wholly outside one side of the view.
static bool is_out_of_view(Box box, mat4 to_clip) {
    vec4 planes[6];
    vec3 corners[2];
    glm_frustum_planes(to_clip, planes);
    // With no far plane, cglm's last two come out as the near plane and one just behind the lens.
    vec_to_floats(box.low, corners[0]);
    vec_to_floats(box.high, corners[1]);
    return !glm_aabb_frustum(corners, planes);
}

static unsigned options_for(const Renderer *renderer, const Material *material) {
    unsigned lighting = OPTION_LIT | (renderer->shadows.enabled ? OPTION_SHADOWED : 0);
    return (material->image >= 0 ? OPTION_TEXTURED : 0) | (material->unlit ? 0 : lighting) |
           (material->alpha == ALPHA_CUTOUT ? OPTION_CUTOUT : 0) |
           (material->alpha >= ALPHA_BLEND ? OPTION_BLENDED : 0);
}

static int nearest_first(const void *first, const void *second) {
    const Draw *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->part < b->part) - (a->part > b->part);
}

static int farthest_first(const void *first, const void *second) {
    return -nearest_first(first, second);
}

// Near things first hide more, and each change of program costs.
static int cheapest_first(const void *first, const void *second) {
    const Draw *a = first, *b = second;
    return a->options != b->options ? (a->options < b->options ? -1 : 1) : nearest_first(a, b);
}

void surfaces_gather(Renderer *renderer, const SubFrame *sub_frame) {
    const Instant *instant = sub_frame->instant;
    renderer->solids.count = renderer->glasses.count = 0;
    EACH (part, renderer->scene->parts) {
        const Placement *placement = &instant->placements[part->body];
        if (!placement->exists || renderer->frame.roles[part->body].unseen)
            continue;
        Draw draw = {part, options_for(renderer, &part->material)};
        Box box = meshes_bounds(&renderer->meshes, part);
        project_body(renderer, instant, part->body, &part->local, sub_frame->jitter, draw.to_clip);
        if (is_out_of_view(box, draw.to_clip))
            continue;
        draw.world = affine_mul(&placement->world, &part->local);
        // Along the view axis, so that panes which face the camera sort by their true order.
        draw.distance = lens_project(&instant->lens, affine_point(&draw.world, box_centre(box))).z;
        if (draw.options & OPTION_BLENDED)
            PUSH(renderer->glasses, draw);
        else
            PUSH(renderer->solids, draw);
    }
    if (renderer->solids.count)
        qsort(renderer->solids.items, renderer->solids.count, sizeof(Draw), cheapest_first);
    if (renderer->glasses.count)
        qsort(renderer->glasses.items, renderer->glasses.count, sizeof(Draw), farthest_first);
}

static Program *use_program(Renderer *renderer, unsigned options, const SubFrame *sub_frame,
                            Size size) {
    const Environment *environment = &renderer->scene->environment;
    Program *program = program_use(&renderer->programs, "surface.vert", "surface.frag", options);
    uniform_2(program, "size", size.width, size.height);
    uniform_3(program, "sun_color", environment->sun);
    uniform_3(program, "ambient", environment->ambient);
    uniform_3(program, "up", renderer->to_sun.y);
    uniform_3(program, "fog_color", environment->fog);
    uniform_3(program, "fog_range",
              (Vec3){environment->fog_start,
                     1 / fmax(environment->fog_end - environment->fog_start, 1e-3),
                     renderer->frame.look->fog ? environment->fog_max : 0});
    if (options & OPTION_SHADOWED)
        shadows_bind(renderer, program, sub_frame);
    return program;
}

static void draw_part(Renderer *renderer, Program *program, Draw *draw, const Smear *smear) {
    const Part *part = draw->part;
    const Material *material = &part->material;
    Affine to_sun = affine_mul(&renderer->to_sun, &draw->world);
    Affine normal = rt_affine_for_normals(&to_sun);
    mat4 change;
    project_change(renderer, smear, part->body, &part->local, change);
    uniform_matrix(program, "to_clip", draw->to_clip);
    uniform_matrix(program, "to_clip_change", change);
    uniform_affine(program, "to_sun", &to_sun);
    uniform_affine(program, "normal_to_sun", &normal);
    uniform_4(program, "tint", material->color, material->opacity);
    uniform_1(program, "body", part->body);
    uniform_1(program, "cutoff", material->cutoff);
    uniform_1(program, "coverage", material->alpha != ALPHA_ADD);
    if (material->image >= 0)
        stock_bind_picture(&renderer->stock, program, material,
                           renderer->frame.jittered ? READ_JITTERED : READ_ONCE);
    meshes_draw(&renderer->meshes, part, &draw->world);
}

static void draw_all(Renderer *renderer, Draw *draws, size_t count, const SubFrame *sub_frame,
                     Size size) {
    Program *program = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!program || program->options != draws[i].options)
            program = use_program(renderer, draws[i].options, sub_frame, size);
        draw_part(renderer, program, &draws[i], sub_frame->smear);
    }
    glDisable(GL_CULL_FACE);
}

void surfaces_draw_solid(Renderer *renderer, const SubFrame *sub_frame, Size size) {
    depth_convention(true);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_all(renderer, renderer->solids.items, renderer->solids.count, sub_frame, size);
    sky_draw(renderer, sub_frame, size);
    glDisable(GL_DEPTH_TEST);
}

void surfaces_draw_glass(Renderer *renderer, const SubFrame *sub_frame, Size size) {
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glEnablei(GL_BLEND, 0); // motion is not blended: the nearest glass, drawn last, sets it
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_all(renderer, renderer->glasses.items, renderer->glasses.count, sub_frame, size);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}
