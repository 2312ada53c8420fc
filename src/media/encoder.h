// Writes frames to a video file or to numbered pictures, through FFmpeg's libraries.
#pragma once

#include "av/audio_sample.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct Encoder Encoder;

// Is told of each picture once its file is whole, in order. All zeroes is none.
typedef struct {
    void (*on_picture_written)(void *user, int64_t frame);
    void *user;
} PictureListener;

// What its pointers refer to must outlive the encoder.
typedef struct {
    const char *path;
    OutputFormat format;
    const OutputSettings *output;
    const char *const *codec_options; // as video_codec_open takes them
    FilmPart part;                    // the frames that will be written
    int picture_thread_count;         // how many pictures are encoded at once; 0 means 1
    PictureListener listener;
    bool has_audio;
} EncoderOptions;

// Reports every problem that can be found before the first frame.
Encoder *encoder_open(const EncoderOptions *options, Report *report);
// Write the part's frames in order. `pixels` is in the format's `input_pixels`, top row first, and
// is followed by INPUT_PADDING_PIXELS more. `samples` are the frame's own, if the file has sound.
bool encoder_write_frame(Encoder *encoder, const uint8_t *pixels, const AudioSample *samples,
                         int64_t frame, Report *report);
// Destroys the encoder, which may be NULL. A video gets its name only if `should_keep`. Returns
// whether the output is complete and was kept.
bool encoder_close(Encoder *encoder, bool should_keep, Report *report);
