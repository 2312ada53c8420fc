// Works out how far a texture has scrolled, or which cell of a sprite sheet is showing.
#include "scene/uv_transform.h"

// A count of steps that falls this short of a whole number, by rounding, has reached it.
static const double STEP_TOLERANCE = 1e-6;

// From 0 up to `period`, for a negative value too.
static double wrap(double value, double period) {
    return value - period * floor(value / period);
}

static UvTransform scrolling_transform(const Material *material, SampleTime time) {
    const double period = 2; // a mirrored texture repeats after two widths
    double step = material->uv_scroll_step_seconds;
    double seconds = step > 0 ? step * floor(time.anchor / step + STEP_TOLERANCE) : time.time;
    const double *speed = material->uv_scroll_per_second;
    return (UvTransform){
        .scale = {1, 1},
        .offset = {wrap(speed[0] * seconds, period), wrap(speed[1] * seconds, period)}};
}

typedef struct {
    double column, row;
} SpriteCell;

// The name of the entity's animation is the number of a row of the sheet, and its time chooses the
// column. In the take's functions and ROW_TIME, a row is instead one recorded sample.
static SpriteCell find_sprite_cell(Take *take, const SpriteSheet *sheet, double world_time) {
    const double *sample = rt_sample_latest_row(take, sheet->animation_track, world_time);
    if (!sample)
        return (SpriteCell){0};
    const double *playback = sample + ANIMATION_CURRENT;
    const Definition *word = rt_take_definition(take, KIND_INTERNED_NAME, playback[PLAYBACK_CLIP]);
    if (!word)
        return (SpriteCell){0};
    double seconds = playback[PLAYBACK_TIME] + world_time - sample[ROW_TIME];
    double frame = floor(seconds * sheet->fps + STEP_TOLERANCE);
    bool loops = playback[PLAYBACK_ONCE] == 0;
    return (SpriteCell){.column = loops ? wrap(frame, sheet->columns)
                                        : clamp(frame, 0, sheet->columns - 1),
                        .row = clamp((double)strtol(word->name, NULL, 10), 0, sheet->rows - 1)};
}

UvTransform uv_transform_at(const Scene *scene, const MeshPart *part, SampleTime time) {
    const SpriteSheet *sheet = &part->sprite_sheet;
    if (sheet->columns * sheet->rows <= 1)
        return scrolling_transform(&part->material, time);
    SpriteCell cell = find_sprite_cell(scene->take, sheet, time.anchor);
    return (UvTransform){.scale = {1.0 / sheet->columns, 1.0 / sheet->rows},
                         .offset = {cell.column / sheet->columns, cell.row / sheet->rows}};
}
