// Reads which part of a film a video is, and counts its packets to see that it is complete.
#include "media/part_file.h"

#include <inttypes.h>
#include <string.h>

AVFormatContext *part_file_open_demuxer(const char *path, Report *report) {
    return libav_open_input(path, "mov,matroska", "a part of a film", report);
}

int64_t part_file_packet_frame(const AVFormatContext *demuxer, const AVPacket *packet,
                               FrameRate fps) {
    const AVRational frame_duration = {fps.denominator, fps.numerator};
    return av_rescale_q(packet->pts, demuxer->streams[VIDEO_STREAM_INDEX]->time_base,
                        frame_duration);
}

static bool read_description(PartFile *file, const AVFormatContext *demuxer, Report *report) {
    const AVDictionaryEntry *comment = av_dict_get(demuxer->metadata, "comment", NULL, 0);
    if (!comment || !film_part_from_text(comment->value, &file->part) || !demuxer->nb_streams)
        return rt_fail(report, "%s: it was not exported with --part", file->path);
    const AVStream *video = demuxer->streams[VIDEO_STREAM_INDEX];
    file->codec_name = avcodec_get_name(video->codecpar->codec_id);
    file->has_audio = demuxer->nb_streams > 1;
    file->has_alpha_plane = av_dict_get(video->metadata, "alpha_mode", NULL, 0) != NULL;
    return true;
}

// Also measures the file's reorder delay.
static bool check_frame_count(PartFile *file, AVFormatContext *demuxer, Report *report) {
    const FilmPart *part = &file->part;
    const int64_t expected_count = film_part_frame_count(part);
    int64_t count = 0;
    bool are_in_range = true;
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    while (are_in_range && av_read_frame(demuxer, packet) >= 0) {
        if (packet->stream_index == VIDEO_STREAM_INDEX && !(packet->flags & AV_PKT_FLAG_CORRUPT)) {
            const int64_t frame = part_file_packet_frame(demuxer, packet, part->fps);
            are_in_range = frame >= 0 && frame < expected_count;
            if (are_in_range) {
                file->reorder_delay_frames = FFMAX(file->reorder_delay_frames, count - frame);
                count++;
            }
        }
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (!are_in_range || count != expected_count)
        return rt_fail(report,
                       "%s: it has %" PRId64 " of its %" PRId64 " frames; export part %d/%d again",
                       file->path, count, expected_count, part->part_number, part->part_count);
    return true;
}

bool part_file_inspect(PartFile *file, const char *path, Report *report) {
    *file = (PartFile){.path = path};
    AVFormatContext *demuxer = part_file_open_demuxer(path, report);
    if (!demuxer)
        return false;
    const bool ok =
        read_description(file, demuxer, report) && check_frame_count(file, demuxer, report);
    avformat_close_input(&demuxer);
    return ok;
}

bool part_file_matches(const FilmPart *part, const char *path) {
    PartFile file;
    if (!part_file_inspect(&file, path, &(Report){0}))
        return false;
    char *expected_text = film_part_to_text(part);
    char *stored_text = film_part_to_text(&file.part);
    const bool matches = strcmp(stored_text, expected_text) == 0;
    free(expected_text);
    free(stored_text);
    return matches;
}
