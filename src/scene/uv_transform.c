#include "scene/uv_transform.h"

static double wrapped(double value, double period) {
    return value - period * floor(value / period);
}

UvTransform uv_transform_at(const Scene *scene, const MeshPart *part, SampleTime moment) {
    const SpriteSheet *sheet = &part->sprite_sheet;
    const double *scroll = part->material.uv_scroll_per_second;
    double step = part->material.uv_scroll_step_seconds;
    double time = step > 0 ? step * floor(moment.anchor / step + 1e-6) : moment.time;
    if (sheet->columns * sheet->rows <= 1) // a mirrored picture repeats after two
        return (UvTransform){{1, 1}, {wrapped(scroll[0] * time, 2), wrapped(scroll[1] * time, 2)}};
    const double *row = rt_sample_latest_row(scene->take, sheet->animation_track, moment.anchor);
    const double *play = row ? row + ANIMATION_CURRENT : NULL;
    const Definition *word =
        row ? rt_take_definition(scene->take, KIND_WORD, play[PLAYBACK_CLIP]) : NULL;
    double line = 0, column = 0;
    if (word) {
        line = clamp((double)strtol(word->name, NULL, 10), 0, sheet->rows - 1);
        column = floor((play[PLAYBACK_TIME] + moment.anchor - row[ROW_TIME]) * sheet->fps + 1e-6);
        column = play[PLAYBACK_ONCE] != 0 ? clamp(column, 0, sheet->columns - 1)
                                          : wrapped(column, sheet->columns);
    }
    return (UvTransform){{1.0 / sheet->columns, 1.0 / sheet->rows},
                         {column / sheet->columns, line / sheet->rows}};
}
