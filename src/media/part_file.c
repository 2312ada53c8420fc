#include "media/part_file.h"

#include <inttypes.h>

AVFormatContext *part_open(const char *path, Report *report) {
    return libav_open(path, "mov,matroska", "a part of a film", report);
}

int64_t part_frame_of(const AVFormatContext *file, const AVPacket *packet, Rate fps) {
    return av_rescale_q(packet->pts, file->streams[0]->time_base,
                        (AVRational){fps.denominator, fps.numerator});
}

static bool count_frames(PartFile *found, AVFormatContext *file, Report *report) {
    const FilmPart *part = &found->part;
    AVPacket *packet = libav_must(av_packet_alloc());
    int64_t frames = 0, wanted = part->last + 1 - part->first;
    bool is_sane = true;
    for (; av_read_frame(file, packet) >= 0; av_packet_unref(packet)) {
        if (packet->stream_index != 0 || packet->flags & AV_PKT_FLAG_CORRUPT)
            continue;
        int64_t shown = part_frame_of(file, packet, part->fps);
        is_sane &= shown >= 0 && shown < wanted;
        found->delay = is_sane ? FFMAX(found->delay, frames - shown) : 0;
        frames += is_sane;
    }
    av_packet_free(&packet);
    return (is_sane && frames == wanted) ||
           rt_fail(report,
                   "%s: it has %" PRId64 " of its %" PRId64 " frames; export part %d/%d again",
                   found->path, frames, wanted, part->number, part->count);
}

bool part_inspect(PartFile *found, const char *path, Report *report) {
    AVFormatContext *file = part_open(path, report);
    if (!file)
        return false;
    *found = (PartFile){path, .has_sound = file->nb_streams > 1};
    const AVDictionaryEntry *comment = av_dict_get(file->metadata, "comment", NULL, 0);
    bool valid = (comment && part_parse(comment->value, &found->part) && file->nb_streams) ||
                 rt_fail(report, "%s: it was not exported with --part", path);
    if (valid) {
        found->codec = avcodec_get_name(file->streams[0]->codecpar->codec_id);
        found->has_alpha = av_dict_get(file->streams[0]->metadata, "alpha_mode", NULL, 0);
        valid = count_frames(found, file, report);
    }
    avformat_close_input(&file);
    return valid;
}

bool part_is_at(const FilmPart *part, const char *path) {
    PartFile found;
    if (!part_inspect(&found, path, &(Report){0}))
        return false;
    char *wanted = part_describe(part), *said = part_describe(&found.part);
    bool is_there = strcmp(said, wanted) == 0;
    free(wanted);
    free(said);
    return is_there;
}
