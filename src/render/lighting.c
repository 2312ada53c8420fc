// The sun, the sky and the air as shaders see them, and the passes that light the solid layer.
#include "render/passes.h"

// As a share of the picture's shorter side. Few looks go beyond a band's margin.
static const double WIDEST_OCCLUSION = 0.18;

static const double FOLLOWED_RADIUS = 0.5; // of the subject's size

static Air air_for(const Renderer *renderer) {
    const Environment *environment = &renderer->scene->environment;
    const LookSettings *look = renderer->frame.look;
    Vec3 horizon = environment->has_background ? environment->background_color
                   : renderer->stock.sky       ? renderer->stock.skylight.horizon_reflection
                                               : environment->horizon_color;
    if (look->has_fog && look->mist.distance > 0)
        return (Air){isnan(look->mist.color.x) ? horizon : look->mist.color,
                     0,
                     look->mist.distance,
                     1,
                     true,
                     look->mist.height,
                     look->mist.base};
    if (look->has_fog && environment->fog_max > 0)
        return (Air){environment->fog_color,
                     environment->fog_start,
                     fmax(environment->fog_end - environment->fog_start, 1e-3),
                     environment->fog_max,
                     false,
                     environment->fog_height,
                     environment->fog_base};
    if (!renderer->staged)
        return (Air){0};
    if (environment->ground != GROUND_GRID) // a clear day's haze
        return (Air){horizon, 0, 14000, 1, true, 3500, renderer->stage.ground_height};
    // The stage fades into the horizon, well beyond the action.
    double height = renderer->origin.y - renderer->stage.ground_height,
           start = 2 * renderer->frame.distance;
    return (Air){horizon, start,
                 fmax(fmax(renderer->stage.extent, 25 * renderer->frame.scale), 12 * height), 1,
                 true};
}

void lighting_begin(Renderer *renderer) {
    bool is_lit = renderer->staged || renderer->scene->has_lit_parts;
    renderer->air = air_for(renderer);
    renderer->shadows.enabled = is_lit && renderer->frame.look->has_shadows &&
                                renderer->scene->environment.sun_casts_shadows &&
                                vec_length(renderer->scene->environment.sun_color) > 0;
    lamps_begin(renderer);
    gather_frame(renderer);
    shadows_begin(renderer);
    renderer->lighting = lighting_options(
        renderer, &(Material){.is_unlit = !renderer->staged,
                              .specular = renderer->scene->environment.ground == GROUND_SEA});
    bool held = renderer->frame.sweep->roles[LEVEL_BODY].held;
    EACH (draw, renderer->solids) {
        renderer->lighting |= lighting_options(renderer, &draw->part->material);
        held |= draw->held;
    }
    if (renderer->lighting & OPTION_LIT && renderer->frame.look->ambient_occlusion > 0)
        renderer->lighting |= OPTION_OCCLUDED;
    renderer->lighting |= held ? OPTION_HELD : 0;
}

unsigned lighting_options(const Renderer *renderer, const Material *material) {
    unsigned fog = renderer->air.most > 0 ? OPTION_FOG : 0;
    if (material->is_unlit)
        return fog;
    return fog | OPTION_LIT | (material->specular + material->metallic > 0 ? OPTION_GLOSSY : 0) |
           (renderer->shadows.enabled ? OPTION_SHADOWED : 0) |
           (renderer->lamps.seen.count ? OPTION_LAMPS : 0);
}

static void bind_air(const Renderer *renderer, Program *program) {
    const Air *air = &renderer->air;
    uniform_3(program, "fog_color", air->color);
    uniform_4(program, "fog_range", (Vec3){air->start, 1 / air->length, air->most}, air->is_mist);
    uniform_2(program, "fog_layers", air->height > 0 ? 1 / air->height : 0,
              renderer->origin.y - air->base);
}

void lighting_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    const SkyLighting *sky = &renderer->stock.skylight;
    Vec3 even[3], odd[3];
    for (int axis = 0; axis < 3; axis++) {
        even[axis] = vec_lerp(sky->ambient_cube[axis][0], sky->ambient_cube[axis][1], 0.5);
        odd[axis] = vec_sub(sky->ambient_cube[axis][0], even[axis]);
    }
    uniform_3(program, "to_sun", renderer->scene->environment.to_sun);
    uniform_3(program, "sun_color", renderer->scene->environment.sun_color);
    uniform_columns(program, "sky_even", even[0], even[1], even[2]);
    uniform_columns(program, "sky_odd", odd[0], odd[1], odd[2]);
    uniform_columns(program, "sky_bands", sky->zenith_reflection, sky->horizon_reflection,
                    sky->ground_reflection);
    if (program->options & OPTION_FOG)
        bind_air(renderer, program);
    if (program->options & OPTION_SHADOWED)
        shadows_bind(renderer, program, sub_frame);
    if (program->options & OPTION_LAMPS)
        lamps_bind(renderer, program);
}

static void bind_surfaces(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    project_bind(renderer, program, sub_frame, false);
    uniform_texture(program, "surfaces", 0, GL_TEXTURE_2D, renderer->surfaces.colors[0], 0);
    uniform_texture(program, "motion", 1, GL_TEXTURE_2D, renderer->surfaces.colors[1], 0);
}

// Pixels to a side of a texel of occlusion.
static int occlusion_step(const Renderer *renderer) {
    return renderer->tiling.side > 16 ? 4 : 2;
}

// It is found once, at the frame's centre. Sub-frames look it up where their surfaces were then.
void lighting_occlude(Renderer *renderer, const SubFrame *sub_frame) {
    const double radius = 0.4, strength = 7;
    int step = occlusion_step(renderer);
    ImageSize picture = renderer->picture_size, size = renderer->size;
    if (!renderer->occlusion.framebuffer) {
        ImageSize small = {(size.width + step - 1) / step, (size.height + step - 1) / step};
        renderer->rough_occlusion = target_create(small, GL_RGBA32F, 1);
        renderer->occlusion = target_create(small, GL_RGBA8, 1);
    }
    for (int smoothing = 0; smoothing <= 1; smoothing++) {
        Program *program = program_use(&renderer->programs, "screen.vert", "occlusion.frag",
                                       smoothing ? OPTION_SMOOTHING : 0);
        target_use(smoothing ? &renderer->occlusion : &renderer->rough_occlusion, 1);
        bind_surfaces(renderer, program, sub_frame);
        uniform_texture(program, "rough", 2, GL_TEXTURE_2D,
                        smoothing ? renderer->rough_occlusion.colors[0] : 0, 0);
        uniform_4(program, "reach",
                  (Vec3){radius * renderer->frame.scale,
                         sub_frame->instant->lens.scale_y * size.height / 2,
                         strength * renderer->frame.look->ambient_occlusion},
                  step);
        uniform_1(program, "widest", WIDEST_OCCLUSION * fmin(picture.width, picture.height));
        programs_draw(&renderer->programs, 3);
    }
}

void lighting_bind_hue(const Renderer *renderer, Program *program) {
    Vec3 grey = vec_scale(UNIT_SCALE, 0.05),
         sun = vec_add(renderer->scene->environment.sun_color, grey);
    Vec3 sky = vec_add(renderer->stock.skylight.ambient_cube[1][0], grey);
    Vec3 hue = {sun.x / sky.x, sun.y / sky.y, sun.z / sky.z};
    uniform_3(program, "shade_hue", vec_scale(hue, 1 / hue.y));
}

void lighting_shade(Renderer *renderer, const SubFrame *sub_frame) {
    Program *program =
        region_program(&renderer->region, &renderer->programs, "light.frag", renderer->lighting);
    bind_surfaces(renderer, program, sub_frame);
    project_bind_held_rays(renderer, program, sub_frame);
    lighting_bind(renderer, program, sub_frame);
    lighting_bind_hue(renderer, program);
    double radius = FOLLOWED_RADIUS * renderer->frame.scale;
    // The subject keeps up with the camera, near enough.
    Vec3 followed = vec_add(vec_sub(renderer->frame.focus, renderer->origin),
                            vec_sub(sub_frame->instant->lens.to_world.origin, renderer->origin));
    uniform_4(program, "followed", followed, 1 / (radius * radius));
    uniform_1(program, "keeps_shade", sub_frame->smear != NULL);
    uniform_2(program, "plate", renderer->frame.plate >= PLATE_MATTE,
              renderer->frame.plate == PLATE_DEPTH);
    if (renderer->lighting & OPTION_OCCLUDED) {
        double step = occlusion_step(renderer);
        ImageSize size = renderer->occlusion.size;
        uniform_texture(program, "occlusion", 2, GL_TEXTURE_2D, renderer->occlusion.colors[0], 0);
        uniform_2(program, "occlusion_scale", 1 / (step * size.width), 1 / (step * size.height));
        uniform_4(program, "from_centre",
                  (Vec3){sub_frame->instant->place / 2, sub_frame->lens_point[0],
                         sub_frame->lens_point[1]},
                  (sub_frame->sun_point[2] - 0.5) * step * 1.5);
    }
    region_draw(&renderer->region, &renderer->programs, program);
}
