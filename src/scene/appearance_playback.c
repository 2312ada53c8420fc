// Samples appearance tracks. A value holds until it changes. But changes that come a tick apart are
// a fade, and are interpolated, so that it stays smooth in slow motion.
#include "scene/appearance_playback.h"

#include "base/color.h"
#include "scene/effects.h"

static const double MAX_FADE_STEP_SECONDS = 0.06;

// The two rows that a time lies between.
typedef struct {
    const double *from, *to;
    double weight; // of `to`
} RowBlend;

static const double *declared_row(void) {
    return rt_track_layout(KIND_APPEARANCE)->initial_row;
}

static const double *unless_gone(const double *row) {
    return row && !(row_flags(row) & ROW_FLAG_GONE) ? row : declared_row();
}

// What cannot be interpolated is chosen at `time.anchor`, which all of one exposure shares.
static const double *anchor_row(const Scene *scene, int track, SampleTime time) {
    return unless_gone(rt_sample_latest_row(scene->take, track, time.anchor));
}

static RowBlend find_rows(const Scene *scene, int track, double time) {
    const RowSpan rows = rt_take_rows(scene->take, track, time, time + SAMPLE_TIME_TOLERANCE);
    const size_t past_count = rt_rows_count_until(rows, time + SAMPLE_TIME_TOLERANCE);
    const double *from = unless_gone(past_count ? rows_at(rows, past_count - 1) : NULL);
    const double *to = unless_gone(past_count < rows.count ? rows_at(rows, past_count) : NULL);
    const double step_seconds = to[ROW_TIME] - from[ROW_TIME];
    if (from == declared_row() || to == declared_row() || step_seconds > MAX_FADE_STEP_SECONDS)
        return (RowBlend){.from = from, .to = from};
    return (RowBlend){from, to, clamp((time - from[ROW_TIME]) / step_seconds, 0, 1)};
}

// An entity that is gone by `time` is still drawn if it exists at the anchor, and keeps its look.
static RowBlend sample_rows(const Scene *scene, int track, SampleTime time) {
    const RowBlend blend = find_rows(scene, track, time.time);
    return blend.from == declared_row() ? find_rows(scene, track, time.anchor) : blend;
}

static double blend_number(RowBlend blend, size_t column, double declared) {
    const double from = blend.from[column] < 0 ? declared : blend.from[column];
    const double to = blend.to[column] < 0 ? declared : blend.to[column];
    return from + (to - from) * blend.weight;
}

static Vec3 base_color_in(const double *row, const MeshPart *part) {
    if (row[APPEARANCE_COLOR] < 0)
        return part->material.base_color;
    const uint32_t rgb = (uint32_t)fmin(row[APPEARANCE_COLOR], 0xffffff);
    const Vec3 tint = {rt_linear_from_srgb((rgb >> 16) / 255.0),
                       rt_linear_from_srgb((rgb >> 8 & 0xff) / 255.0),
                       rt_linear_from_srgb((rgb & 0xff) / 255.0)};
    return vec_mul_components(part->appearance.untinted_color, tint);
}

bool appearance_is_shown(const Scene *scene, const AppearanceBinding *binding, SampleTime time) {
    if (!binding->track)
        return true;
    const double model = anchor_row(scene, binding->track, time)[APPEARANCE_MODEL];
    return model < 0 ? binding->is_declared_model : model == binding->model;
}

PartAppearance part_appearance_at(const Scene *scene, const MeshPart *part, SampleTime time) {
    const AppearanceBinding *binding = &part->appearance;
    if (!binding->track)
        return (PartAppearance){part->material.base_color, 1, part->material.glow};
    const RowBlend blend = sample_rows(scene, binding->track, time);
    return (PartAppearance){
        .base_color =
            vec_lerp(base_color_in(blend.from, part), base_color_in(blend.to, part), blend.weight),
        .opacity = fmin(blend_number(blend, APPEARANCE_OPACITY, binding->declared_opacity), 1),
        .glow = blend_number(blend, APPEARANCE_GLOW, part->material.glow),
    };
}

double part_sprite_frame_at(const Scene *scene, const MeshPart *part, SampleTime time) {
    const int track = part->appearance.track;
    return track ? anchor_row(scene, track, time)[APPEARANCE_FRAME] : AS_DECLARED;
}

double part_material_seconds_at(const Scene *scene, const MeshPart *part, SampleTime time) {
    const int track = part->appearance.track;
    const double start =
        track ? anchor_row(scene, track, time)[APPEARANCE_MATERIAL_START] : AS_DECLARED;
    return start < 0 ? time.time : fmax(time.time - start, 0);
}

double light_level_at(const Scene *scene, const SceneLight *light, bool body_exists,
                      SampleTime time) {
    if (light->level_source == LIGHT_LEVEL_EFFECT)
        return emitter_light_level(scene, &scene->emitters.items[light->emitter], time.time);
    if (!body_exists)
        return 0;
    if (light->level_source == LIGHT_LEVEL_RECORDED)
        return blend_number(sample_rows(scene, light->appearance.track, time), APPEARANCE_LIGHT,
                            light->declared_intensity);
    return appearance_is_shown(scene, &light->appearance, time) ? 1 : 0;
}
