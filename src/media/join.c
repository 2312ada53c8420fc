// Checks that parts make up one film, and then copies their video packets and encodes their sound.
#include "media/join.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "av/audio_decoder.h"
#include "base/sort.h"
#include "media/muxer.h"
#include "media/part_file.h"
#include "media/spherical.h"

typedef struct {
    const JoinOptions *options;
    PartFile *files; // options->part_count of them, in the order of their frames
    // How far decoding time stamps run behind, to allow for B-frames: the largest of the parts'
    // delays. One delay for the whole film keeps those time stamps increasing from part to part.
    int64_t reorder_delay_frames;
    Muxer *muxer;
} PartJoiner;

// ---- Checking

static int compare_first_frames(const void *first, const void *second) {
    const PartFile *a = first;
    const PartFile *b = second;
    if (a->part.first_frame != b->part.first_frame)
        return a->part.first_frame < b->part.first_frame ? -1 : 1;
    return strcmp(a->path, b->path);
}

static bool inspect_parts(PartJoiner *joiner, Report *report) {
    const JoinOptions *options = joiner->options;
    for (size_t i = 0; i < options->part_count; i++) {
        PartFile *file = &joiner->files[i];
        if (!part_file_inspect(file, options->part_paths[i], report))
            return false;
        if (!file->part.part_count)
            return rt_fail(report, "%s: it was not exported with --part", file->path);
        if (!container_check_codec(options->output_path, file->codec_name, file->has_alpha_plane,
                                   report))
            return false;
        joiner->reorder_delay_frames =
            FFMAX(joiner->reorder_delay_frames, file->reorder_delay_frames);
    }
    stable_sort(joiner->files, options->part_count, sizeof *joiner->files, compare_first_frames);
    return true;
}

static bool are_of_same_film(const PartFile *a, const PartFile *b) {
    return strcmp(a->part.fingerprint, b->part.fingerprint) == 0 &&
           a->part.film_first_frame == b->part.film_first_frame &&
           a->part.film_last_frame == b->part.film_last_frame && a->has_audio == b->has_audio;
}

static bool check_same_film(const PartFile *files, size_t count, Report *report) {
    for (size_t i = 1; i < count; i++) {
        if (!are_of_same_film(&files[i], &files[0]))
            return rt_fail(report,
                           "%s is from another shot than %s: a setting, Retake's version, the "
                           "replay or one of its models or pictures differs",
                           files[i].path, files[0].path);
    }
    return true;
}

static bool fail_for_missing_part(int number, int count, int64_t first_frame, int64_t last_frame,
                                  Report *report) {
    return rt_fail(report, "part %d/%d is missing: no file has frames %" PRId64 " to %" PRId64,
                   number, count, first_frame, last_frame);
}

// Each frame of the film must be in exactly one file.
static bool check_frames_are_covered(const PartFile *files, size_t count, Report *report) {
    const FilmPart *first_part = &files[0].part;
    int64_t next_frame = first_part->film_first_frame;
    int next_number = 1;
    const char *previous_path = files[0].path;
    for (size_t i = 0; i < count; i++) {
        const FilmPart *part = &files[i].part;
        if (part->first_frame < next_frame)
            return rt_fail(report, "%s and %s both have frame %" PRId64, previous_path,
                           files[i].path, part->first_frame);
        if (part->first_frame > next_frame)
            return fail_for_missing_part(next_number, part->part_count, next_frame,
                                         part->first_frame - 1, report);
        next_frame = part->last_frame + 1;
        next_number = part->part_number + 1;
        previous_path = files[i].path;
    }
    if (next_frame <= first_part->film_last_frame)
        return fail_for_missing_part(next_number, first_part->part_count, next_frame,
                                     first_part->film_last_frame, report);
    return true;
}

// ---- Copying

// One part, while it is copied.
typedef struct {
    const PartFile *file;
    AVFormatContext *demuxer;
    AudioDecoder *audio; // or NULL
    int64_t copied_frames;
} PartReader;

static bool copy_audio_of_frame(Muxer *muxer, PartReader *reader, Report *report) {
    const FilmPart *part = &reader->file->part;
    const size_t count =
        audio_sample_count_of_frame(part->first_frame + reader->copied_frames, part->fps);
    AudioSample *samples = rt_alloc(count, sizeof *samples);
    const bool ok =
        audio_decoder_read(reader->audio, samples, count) == count
            ? muxer_write_audio(muxer, samples, count, report)
            : rt_fail(report, "%s: its sound is cut short; export it again", reader->file->path);
    free(samples);
    return ok;
}

// Copies a video packet, and one frame's worth of sound.
static bool copy_frame(PartJoiner *joiner, PartReader *reader, AVPacket *packet, Report *report) {
    const FilmPart *part = &reader->file->part;
    const int64_t frames_before_part = part->first_frame - part->film_first_frame;
    packet->pts = frames_before_part + part_file_packet_frame(reader->demuxer, packet, part->fps);
    packet->dts = frames_before_part + reader->copied_frames - joiner->reorder_delay_frames;
    if (!muxer_write_video(joiner->muxer, packet, report))
        return false;
    if (reader->audio && !copy_audio_of_frame(joiner->muxer, reader, report))
        return false;
    reader->copied_frames++;
    if (joiner->options->should_stop && joiner->options->should_stop(NULL))
        return rt_fail(report, "interrupted");
    return true;
}

static bool copy_frames(PartJoiner *joiner, PartReader *reader, Report *report) {
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    bool ok = true;
    while (ok && av_read_frame(reader->demuxer, packet) >= 0) {
        if (packet->stream_index == VIDEO_STREAM_INDEX)
            ok = copy_frame(joiner, reader, packet, report);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    return ok;
}

// The first part also gives the output its header.
static bool copy_part(PartJoiner *joiner, size_t index, Report *report) {
    const PartFile *file = &joiner->files[index];
    PartReader reader = {.file = file, .demuxer = part_file_open_demuxer(file->path, report)};
    if (!reader.demuxer)
        return false;
    bool ok = true;
    if (file->has_audio) {
        reader.audio = audio_decoder_open(file->path, report);
        ok = reader.audio != NULL;
    }
    if (ok && index == 0) {
        const AVStream *video = reader.demuxer->streams[VIDEO_STREAM_INDEX];
        const MuxerStreams streams = {.video = video->codecpar,
                                      .source_tags = video->metadata,
                                      .is_spherical = stream_is_spherical(video),
                                      .has_audio = file->has_audio};
        ok = muxer_write_header(joiner->muxer, &streams, report);
    }
    ok = ok && copy_frames(joiner, &reader, report);
    audio_decoder_destroy(reader.audio);
    avformat_close_input(&reader.demuxer);
    return ok;
}

static FilmPart whole_film_of(FilmPart part) {
    part.first_frame = part.film_first_frame;
    part.last_frame = part.film_last_frame;
    part.part_number = 0;
    part.part_count = 0;
    return part;
}

static bool write_output(PartJoiner *joiner, Report *report) {
    const JoinOptions *options = joiner->options;
    const FilmPart output_part =
        options->output_part ? *options->output_part : whole_film_of(joiner->files[0].part);
    joiner->muxer = muxer_open(options->output_path, &output_part, report);
    if (!joiner->muxer)
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < options->part_count; i++)
        ok = copy_part(joiner, i, report);
    return muxer_close(joiner->muxer, ok, report);
}

bool join_parts(const JoinOptions *options, Report *report) {
    const size_t count = options->part_count;
    assert(count > 0);
    PartJoiner joiner = {.options = options, .files = rt_alloc(count, sizeof(PartFile))};
    const bool ok =
        inspect_parts(&joiner, report) && check_same_film(joiner.files, count, report) &&
        check_frames_are_covered(joiner.files, count, report) && write_output(&joiner, report);
    free(joiner.files);
    return ok;
}
