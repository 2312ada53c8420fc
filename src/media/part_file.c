#include "media/part_file.h"

#include <inttypes.h>

AVFormatContext *part_file_open_demuxer(const char *path, Report *report) {
    return libav_open_input(path, "mov,matroska", "a part of a film", report);
}

int64_t part_file_packet_frame(const AVFormatContext *file, const AVPacket *packet, FrameRate fps) {
    return av_rescale_q(packet->pts, file->streams[0]->time_base,
                        (AVRational){fps.denominator, fps.numerator});
}

static bool count_frames(PartFile *found, AVFormatContext *file, Report *report) {
    const FilmPart *part = &found->part;
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    int64_t frames = 0, wanted = part->last_frame + 1 - part->first_frame;
    bool is_sane = true;
    for (; av_read_frame(file, packet) >= 0; av_packet_unref(packet)) {
        if (packet->stream_index != 0 || packet->flags & AV_PKT_FLAG_CORRUPT)
            continue;
        int64_t shown = part_file_packet_frame(file, packet, part->fps);
        is_sane &= shown >= 0 && shown < wanted;
        found->reorder_delay_frames =
            is_sane ? FFMAX(found->reorder_delay_frames, frames - shown) : 0;
        frames += is_sane;
    }
    av_packet_free(&packet);
    return (is_sane && frames == wanted) ||
           rt_fail(report,
                   "%s: it has %" PRId64 " of its %" PRId64 " frames; export part %d/%d again",
                   found->path, frames, wanted, part->part_number, part->part_count);
}

bool part_file_inspect(PartFile *found, const char *path, Report *report) {
    AVFormatContext *file = part_file_open_demuxer(path, report);
    if (!file)
        return false;
    *found = (PartFile){path, .has_audio = file->nb_streams > 1};
    const AVDictionaryEntry *comment = av_dict_get(file->metadata, "comment", NULL, 0);
    bool valid =
        (comment && film_part_from_text(comment->value, &found->part) && file->nb_streams) ||
        rt_fail(report, "%s: it was not exported with --part", path);
    if (valid) {
        found->codec = avcodec_get_name(file->streams[0]->codecpar->codec_id);
        found->has_alpha = av_dict_get(file->streams[0]->metadata, "alpha_mode", NULL, 0);
        valid = count_frames(found, file, report);
    }
    avformat_close_input(&file);
    return valid;
}

bool part_file_matches(const FilmPart *part, const char *path) {
    PartFile found;
    if (!part_file_inspect(&found, path, &(Report){0}))
        return false;
    char *wanted = film_part_to_text(part), *said = film_part_to_text(&found.part);
    bool is_there = strcmp(said, wanted) == 0;
    free(wanted);
    free(said);
    return is_there;
}
