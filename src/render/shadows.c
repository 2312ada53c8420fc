// Sun shadows: three nested maps around the camera. What stands still is drawn once a frame, and
// what moves is drawn over it for each sub-frame, so shadows blur as their casters do.
#include "render/passes.h"

static const double RADII[CASCADES] = {9, 36, 180}; // metres
static const double DEPTH_RANGE = 4000;             // casters beyond it are flattened onto its ends

static int side_of(const Shadows *shadows) {
    return shadows->map.size.height;
}

static double texel_of(const Shadows *shadows, int cascade) {
    return 2 * RADII[cascade] / side_of(shadows);
}

// From the world to -1..1 across a cascade.
static Affine cascade_transform(const Renderer *renderer, int cascade) {
    Vec3 scale = {1 / RADII[cascade], 1 / RADII[cascade], -2 / DEPTH_RANGE};
    Vec3 shift = vec_times(renderer->shadows.centres[cascade], (Vec3){-scale.x, -scale.y, 0});
    Affine fit = rt_affine(shift, QUAT_IDENTITY, scale);
    return affine_mul(&fit, &renderer->to_sun);
}

// The part of a cascade that the one before it answers for. What lies wholly there is not drawn.
static Box inner_reach(const Shadows *shadows, int cascade) {
    Vec3 centre = vec_sub(shadows->centres[cascade - 1], shadows->centres[cascade]);
    Vec3 half = vec_scale(UNIT_SCALE, 0.9 * RADII[cascade - 1]);
    return (Box){vec_scale(vec_sub(centre, half), 1 / RADII[cascade]),
                 vec_scale(vec_add(centre, half), 1 / RADII[cascade])};
}

static bool is_within(Box box, Box outer) {
    return box.low.x > outer.low.x && box.low.y > outer.low.y && box.high.x < outer.high.x &&
           box.high.y < outer.high.y;
}

// Visits the parts that move, or those that do not, and that fall in a cascade. Draws them unless
// `only_measure`, and returns their bounds.
static Box visit_casters(Renderer *renderer, const Instant *instant, int cascade, bool moving,
                         bool only_measure) {
    Affine to_cascade = cascade_transform(renderer, cascade);
    Box covered = BOX_EMPTY,
        inner = cascade > 0 ? inner_reach(&renderer->shadows, cascade) : covered;
    Program *program = NULL;
    EACH (part, renderer->scene->parts) {
        const Material *material = &part->material;
        const Placement *placement = &instant->placements[part->body];
        if (renderer->frame.roles[part->body].moves != moving || !placement->exists ||
            part->shadowless || material->alpha >= ALPHA_BLEND)
            continue;
        Affine world = affine_mul(&placement->world, &part->local);
        Affine to_clip = affine_mul(&to_cascade, &world);
        Box box = rt_box_transform(meshes_bounds(&renderer->meshes, part), &to_clip);
        if (box.low.x > 1 || box.low.y > 1 || box.high.x < -1 || box.high.y < -1)
            continue;
        if (cascade > 0 && is_within(box, inner))
            continue;
        covered = rt_box_union(covered, box);
        if (only_measure)
            continue;
        unsigned options =
            material->alpha == ALPHA_CUTOUT && material->image >= 0 ? OPTION_CUTOUT : 0;
        if (!program || program->options != options)
            program = program_use(&renderer->programs, "shadow.vert", "shadow.frag", options);
        if (options) {
            stock_bind_picture(&renderer->stock, program, material, READ_JITTERED);
            uniform_1(program, "cutoff", material->cutoff);
        }
        uniform_affine(program, "to_clip", &to_clip);
        meshes_draw(&renderer->meshes, part, &world);
    }
    return covered;
}

static void draw_casters(Renderer *renderer, const Instant *instant, bool moving) {
    int side = side_of(&renderer->shadows);
    target_use(&renderer->shadows.map, 0);
    depth_convention(false);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    if (!moving)
        glClear(GL_DEPTH_BUFFER_BIT);
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        glViewport(cascade * side, 0, side, side);
        visit_casters(renderer, instant, cascade, moving, false);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
}

static bool anything_is_lit(const Scene *scene) {
    EACH (part, scene->parts) {
        if (!part->material.unlit)
            return true;
    }
    return false;
}

void shadows_begin(Renderer *renderer) {
    Shadows *shadows = &renderer->shadows;
    shadows->enabled = renderer->frame.look->shadows && renderer->scene->environment.shadows &&
                       anything_is_lit(renderer->scene);
    if (!shadows->enabled)
        return;
    if (!shadows->map.framebuffer) {
        int side = renderer->size.height > 540 && renderer->size.width > 540 ? 2048 : 1024;
        Target *targets[] = {&shadows->map, &shadows->saved};
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            *targets[i] = target_create((Size){CASCADES * side, side}, 0, 0);
            target_add_depth(targets[i], 0);
        }
    }
    const Affine *to_sun = &renderer->to_sun;
    Vec3 ahead = vec_scale(affine_vector(to_sun, renderer->frame.centre->lens.to_world.z), -1);
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        // Texels keep to a grid that is fixed in the world, so that edges do not crawl.
        double texel = texel_of(shadows, cascade);
        Vec3 centre = vec_scale(ahead, 0.75 * RADII[cascade]);
        centre.x -= remainder(centre.x - to_sun->origin.x, texel);
        centre.y -= remainder(centre.y - to_sun->origin.y, texel);
        shadows->centres[cascade] = centre;
        shadows->covered[cascade] = (Rectangle){0};
    }
    draw_casters(renderer, renderer->frame.centre, false);
}

static void copy_depth(const Target *from, const Target *to, Rectangle r) {
    if (r.x == r.right)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(r.x, r.y, r.right, r.top, r.x, r.y, r.right, r.top, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

static int texel_at(double place, int margin, int side) {
    return (int)clamp((place + 1) / 2 * side + margin, 0, side);
}

void shadows_update(Renderer *renderer, const Instant *instant) {
    Shadows *shadows = &renderer->shadows;
    int side = side_of(shadows);
    bool any = false;
    for (int cascade = 0; shadows->enabled && cascade < CASCADES; cascade++) {
        Rectangle *covered = &shadows->covered[cascade];
        copy_depth(&shadows->saved, &shadows->map, *covered);
        Box box = visit_casters(renderer, instant, cascade, true, true);
        *covered = (Rectangle){0};
        if (box_is_empty(box))
            continue;
        *covered = (Rectangle){
            cascade * side + texel_at(box.low.x, -1, side), texel_at(box.low.y, -1, side),
            cascade * side + texel_at(box.high.x, 2, side), texel_at(box.high.y, 2, side)};
        copy_depth(&shadows->map, &shadows->saved, *covered);
        any = true;
    }
    if (any)
        draw_casters(renderer, instant, true);
}

void shadows_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    static const char *const names[CASCADES] = {"cascades[0]", "cascades[1]", "cascades[2]"};
    const Shadows *shadows = &renderer->shadows;
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        Vec3 centre = shadows->centres[cascade];
        uniform_4(program, names[cascade], (Vec3){centre.x, centre.y, 1 / RADII[cascade]},
                  texel_of(shadows, cascade));
    }
    // The sub-frames' jitter softens the edges too.
    uniform_3(program, "shadow_lookup",
              (Vec3){1.5 * sub_frame->jitter[0], 1.5 * sub_frame->jitter[1], 1 / DEPTH_RANGE});
    uniform_texture(program, "shadow_map", 1, GL_TEXTURE_2D, shadows->map.depth, 0);
}
