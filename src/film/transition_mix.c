// Works on one line of pixels at a time, in the direction in which the transition moves.
#include "film/transition_mix.h"

#include "film/pixel_ops.h"

static const double WIPE_EDGE_WIDTH = 0.05; // of the line
static const double FLASH_EXPOSURE = 6;     // what a flash multiplies the picture by at its peak
// A whip is smeared over this many frames of its motion.
static const double WHIP_SHUTTER_FRAMES = 1.2;

// The outgoing picture's line, and then the incoming one's. Whatever moves, moves towards the
// start.
typedef struct {
    LinearPixel *both;
    size_t length; // of each
    LinearPixel *result;
} TransitionLine;

static LinearPixel mix_pixels(LinearPixel a, LinearPixel b, double weight) {
    LinearPixel mixed;
    for (int i = 0; i < 4; i++)
        mixed.channels[i] = a.channels[i] + (b.channels[i] - a.channels[i]) * (float)weight;
    return mixed;
}

static void mix_with_color(const TransitionLine *line, Vec3 color, double exposure, double weight) {
    const LinearPixel flat = {{(float)color.x, (float)color.y, (float)color.z, 1}};
    for (size_t i = 0; i < line->length; i++) {
        LinearPixel pixel = line->both[i];
        for (int channel = 0; channel < 3; channel++)
            pixel.channels[channel] *= (float)exposure;
        line->result[i] = mix_pixels(pixel, flat, weight);
    }
}

static void wipe(const TransitionLine *line, double progress) {
    const double edge = 1 - smooth_step(progress) * (1 + WIPE_EDGE_WIDTH);
    for (size_t i = 0; i < line->length; i++) {
        const double weight =
            smooth_ramp(((double)i + 0.5) / (double)line->length, edge, edge + WIPE_EDGE_WIDTH);
        line->result[i] = mix_pixels(line->both[i], line->both[line->length + i], weight);
    }
}

static double whip_offset(double progress) {
    return smooth_step(smooth_step(clamp(progress, 0, 1)));
}

// Each pixel is the mean of those that pass it, which a running sum gives.
static void whip(const TransitionLine *line, double progress, double progress_per_frame) {
    const double radius = WHIP_SHUTTER_FRAMES * progress_per_frame / 2;
    const size_t first = (size_t)lround(whip_offset(progress - radius) * (double)line->length);
    const size_t last = (size_t)lround(whip_offset(progress + radius) * (double)line->length);
    for (int channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (size_t i = first; i < last; i++)
            sum += line->both[i].channels[channel];
        for (size_t i = 0; i < line->length; i++) {
            sum += line->both[last + i].channels[channel];
            line->result[i].channels[channel] = (float)(sum / (double)(last - first + 1));
            sum -= line->both[first + i].channels[channel];
        }
    }
}

static void mix_line(const TransitionLine *line, const Transition *transition, double progress,
                     double frame_seconds) {
    const double nearness = 1 - fabs(2 * progress - 1); // to the cut
    switch (transition->type) {
    case TRANSITION_DIP:
        mix_with_color(line, transition->color, 1, smooth_step(nearness));
        break;
    case TRANSITION_FLASH:
        mix_with_color(line, transition->color, 1 + (FLASH_EXPOSURE - 1) * nearness * nearness,
                       pow(nearness, 3));
        break;
    case TRANSITION_WHIP:
        whip(line, progress, frame_seconds / transition->seconds);
        break;
    case TRANSITION_WIPE:
        wipe(line, progress);
        break;
    default:
        for (size_t i = 0; i < line->length; i++)
            line->result[i] = mix_pixels(line->both[i], line->both[line->length + i], progress);
    }
}

// Where the pixels of one of the picture's lines are in the frame.
static PixelRun locate_line(const OutputSettings *output, ScreenDirection direction, int index) {
    const ImageSize picture = output->picture_size;
    const bool is_column = direction == TOWARDS_TOP || direction == TOWARDS_BOTTOM;
    const ptrdiff_t width = output->size.width;
    const ptrdiff_t corner =
        (output->size.height - picture.height) / 2 * width + (width - picture.width) / 2;
    PixelRun run = {.encoding = output->pixel_encoding,
                    .first = corner + (is_column ? index : index * width),
                    .step = is_column ? width : 1,
                    .count = (size_t)(is_column ? picture.height : picture.width)};
    if (direction == TOWARDS_RIGHT || direction == TOWARDS_BOTTOM) {
        run.first += run.step * ((ptrdiff_t)run.count - 1);
        run.step = -run.step;
    }
    return run;
}

void transition_mix(const Timeline *timeline, TransitionState state, TransitionPictures pictures) {
    const OutputSettings *output = &timeline->output;
    const Transition *transition = &state.incoming->transition;
    const size_t length = locate_line(output, transition->direction, 0).count;
    const size_t line_count =
        (size_t)output->picture_size.width * (size_t)output->picture_size.height / length;
    LinearPixel *storage = rt_alloc(3 * length, sizeof *storage);
    const TransitionLine line = {.both = storage, .length = length, .result = storage + 2 * length};
    SrgbTables *tables = srgb_tables_create();
    for (size_t i = 0; i < line_count; i++) {
        const PixelRun run = locate_line(output, transition->direction, (int)i);
        pixels_load_linear(tables, pictures.outgoing, run, line.both);
        pixels_load_linear(tables, pictures.incoming, run, line.both + length);
        mix_line(&line, transition, state.progress, timeline_frame_seconds(timeline));
        pixels_store_linear(tables, line.result, run, pictures.result);
    }
    free(tables);
    free(storage);
}
