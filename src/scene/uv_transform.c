// Works out how far a texture has scrolled, or which cell of a sprite sheet is showing.
#include "scene/uv_transform.h"

#include "scene/appearance_playback.h"

// A count of steps that falls this short of a whole number, by rounding, has reached it.
static const double STEP_TOLERANCE = 1e-6;
static const double SCROLL_PERIOD = 2; // a mirrored texture repeats after two widths

// From 0 up to `period`, for a negative value too.
static double wrap(double value, double period) {
    return value - period * floor(value / period);
}

static UvTransform scrolling_transform(const Material *material, SampleTime time) {
    double step = material->uv_scroll_step_seconds;
    double seconds = step > 0 ? step * floor(time.anchor / step + STEP_TOLERANCE) : time.time;
    const double *speed = material->uv_scroll_per_second;
    return (UvTransform){.scale = {1, 1},
                         .offset = {wrap(speed[0] * seconds, SCROLL_PERIOD),
                                    wrap(speed[1] * seconds, SCROLL_PERIOD)}};
}

typedef struct {
    double column, row;
} SpriteCell;

// Frames count along each row, and start again after the last.
static SpriteCell numbered_cell(double frame, double columns, double rows) {
    return (SpriteCell){.column = wrap(frame, columns), .row = wrap(floor(frame / columns), rows)};
}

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
    const double frame = floor(part_sprite_frame_at(scene, part, time));
    const SpriteCell cell = frame < 0 ? find_sprite_cell(scene->take, sheet, time.anchor)
                                      : numbered_cell(frame, sheet->columns, sheet->rows);
    return (UvTransform){.scale = {1.0 / sheet->columns, 1.0 / sheet->rows},
                         .offset = {cell.column / sheet->columns, cell.row / sheet->rows}};
}

LayerTransform layer_transform_at(const TextureLayer *layer, SampleTime time) {
    const double *speed = layer->uv_scroll_per_second;
    const double frame = floor(time.anchor * layer->frames_per_second + STEP_TOLERANCE);
    const SpriteCell cell = numbered_cell(frame, layer->columns, layer->rows);
    return (LayerTransform){
        .scroll = {wrap(speed[0] * time.time, SCROLL_PERIOD),
                   wrap(speed[1] * time.time, SCROLL_PERIOD)},
        .frame = {.scale = {1 / layer->columns, 1 / layer->rows},
                  .offset = {cell.column / layer->columns, cell.row / layer->rows}}};
}
