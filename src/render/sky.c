// What lies behind and under everything: the sky, and the stage's ground.
#include "render/passes.h"

static void set_colors(const Renderer *renderer, Program *program) {
    const Environment *environment = &renderer->scene->environment;
    Vec3 background = environment->background_color;
    if (environment->has_background ||
        !(environment->has_gradient || renderer->frame.look->has_stage)) {
        uniform_columns(program, "gradient", background, background, background);
        uniform_3(program, "sun_shine", (Vec3){0});
        return;
    }
    uniform_columns(program, "gradient", environment->zenith_color, environment->horizon_color,
                    vec_scale(environment->horizon_color, renderer->staged ? 1 : 0.5));
    uniform_3(program, "sun_shine", environment->sun_color);
}

static unsigned ground_options(const Renderer *renderer) {
    GroundType ground = renderer->staged ? renderer->scene->environment.ground : GROUND_GRID;
    return (ground != GROUND_GRID ? OPTION_OUTDOORS : 0) | (ground == GROUND_SEA ? OPTION_SEA : 0);
}

void sky_draw(Renderer *renderer, const SubFrame *sub_frame) {
    GLuint picture = renderer->stock.sky;
    // Even fog would hide all of it.
    bool is_foggy = renderer->air.most > 0 && renderer->air.height > 0;
    Program *program = region_program(&renderer->region, &renderer->programs, "sky.frag",
                                      (picture ? OPTION_TEXTURED : 0) |
                                          (ground_options(renderer) & OPTION_OUTDOORS) |
                                          (is_foggy ? OPTION_FOG : 0));
    project_bind_sky(renderer, program, sub_frame);
    lighting_bind(renderer, program, sub_frame);
    static const double values[] = {[PLATE_MATTE] = 1, [PLATE_DEPTH] = 1e10};
    uniform_2(program, "plate", renderer->frame.plate != PLATE_LIGHT,
              values[renderer->frame.plate]);
    if (picture)
        uniform_texture(program, "picture", 0, GL_TEXTURE_CUBE_MAP, picture, 0);
    else
        set_colors(renderer, program);
    region_draw(&renderer->region, &renderer->programs, program);
}

void stage_draw(Renderer *renderer, const SubFrame *sub_frame) {
    // Cells, after which the grids that show, or the fields and waves, all repeat.
    const double period = ground_options(renderer) ? 16384 : 1e4;
    const DefaultStage *stage = &renderer->stage;
    Vec3 origin = renderer->origin;
    Program *program = region_program(&renderer->region, &renderer->programs, "stage.frag",
                                      ground_options(renderer));
    project_bind(renderer, program, sub_frame, renderer->frame.sweep->roles[LEVEL_BODY].held);
    project_limit_motion(renderer, program, sub_frame);
    uniform_4(program, "ground",
              (Vec3){remainder(origin.x / stage->cell_size, period),
                     remainder(origin.z / stage->cell_size, period),
                     stage->ground_height - origin.y},
              1 / stage->cell_size);
    uniform_1(program, "depth_scale", GLAD_GL_ARB_clip_control ? 1 : 0.5);
    region_draw(&renderer->region, &renderer->programs, program);
}
