#include "scene/sheet.h"

static double wrapped(double value, double period) {
    return value - period * floor(value / period);
}

Crop sheet_crop(const Scene *scene, const Part *part, Moment moment) {
    const Sheet *sheet = &part->sheet;
    const double *scroll = part->material.scroll;
    double step = part->material.scroll_step;
    double time = step > 0 ? step * floor(moment.anchor / step + 1e-6) : moment.time;
    if (sheet->columns * sheet->rows <= 1) // a mirrored picture repeats after two
        return (Crop){{1, 1}, {wrapped(scroll[0] * time, 2), wrapped(scroll[1] * time, 2)}};
    const double *row = rt_sample_latest(scene->take, sheet->track, moment.anchor);
    const double *play = row ? row + ANIMATION_PLAY : NULL;
    const Definition *word = row ? rt_take_referent(scene->take, KIND_WORD, play[PLAY_CLIP]) : NULL;
    double line = 0, column = 0;
    if (word) {
        line = clamp((double)strtol(word->name, NULL, 10), 0, sheet->rows - 1);
        column = floor((play[PLAY_TIME] + moment.anchor - row[ROW_TIME]) * sheet->fps + 1e-6);
        column = play[PLAY_ONCE] != 0 ? clamp(column, 0, sheet->columns - 1)
                                      : wrapped(column, sheet->columns);
    }
    return (Crop){{1.0 / sheet->columns, 1.0 / sheet->rows},
                  {column / sheet->columns, line / sheet->rows}};
}
