#include "media/join.h"

#include <inttypes.h>

#include "media/libav.h"
#include "media/muxer.h"
#include "media/part_file.h"

static int earlier_first(const void *first, const void *second) {
    const PartFile *a = first, *b = second;
    return a->part.first_frame != b->part.first_frame
               ? (a->part.first_frame < b->part.first_frame ? -1 : 1)
               : strcmp(a->path, b->path);
}

static bool fail_for_gap(const FilmPart *beside, int number, int64_t first, int64_t last,
                         Report *report) {
    return rt_fail(report, "part %d/%d is missing: no file has frames %" PRId64 " to %" PRId64,
                   number, beside->part_count, first, last);
}

static bool check_run(const PartFile *pieces, size_t count, Report *report) {
    const FilmPart *film = &pieces->part;
    for (const PartFile *piece = pieces; piece < pieces + count; piece++) {
        const FilmPart *own = &piece->part;
        if (strcmp(own->fingerprint, film->fingerprint) != 0 ||
            own->film_first_frame != film->film_first_frame ||
            own->film_last_frame != film->film_last_frame || piece->has_audio != pieces->has_audio)
            return rt_fail(report,
                           "%s is from another shot than %s: a setting, Retake's version, the "
                           "replay or one of its models or pictures differs",
                           piece->path, pieces->path);
    }
    int64_t next = film->film_first_frame;
    for (const PartFile *piece = pieces; piece < pieces + count; piece++) {
        if (piece->part.first_frame < next)
            return rt_fail(report, "%s and %s both have frame %" PRId64,
                           piece[-(piece > pieces)].path, piece->path, piece->part.first_frame);
        if (piece->part.first_frame > next)
            return fail_for_gap(&piece->part, piece > pieces ? piece[-1].part.part_number + 1 : 1,
                                next, piece->part.first_frame - 1, report);
        next = piece->part.last_frame + 1;
    }
    return next > film->film_last_frame ||
           fail_for_gap(film, pieces[count - 1].part.part_number + 1, next, film->film_last_frame,
                        report);
}

static bool copy_sound(Muxer *muxer, AudioDecoder *sound, const PartFile *piece, int64_t frame,
                       Report *report) {
    const size_t count = (size_t)(audio_first_sample_of_frame(frame + 1, piece->part.fps) -
                                  audio_first_sample_of_frame(frame, piece->part.fps));
    AudioSample *samples = rt_alloc(count, sizeof *samples);
    bool copied = (audio_decoder_read(sound, samples, count) == count ||
                   rt_fail(report, "%s: its sound is cut short; export it again", piece->path)) &&
                  muxer_write_audio(muxer, samples, count, report);
    free(samples);
    return copied;
}

static bool copy_piece(Muxer *muxer, const PartFile *piece, bool is_first, int64_t delay,
                       const JoinOptions *joining, Report *report) {
    AVFormatContext *file = part_file_open_demuxer(piece->path, report);
    AudioDecoder *sound = file && piece->has_audio ? audio_decoder_open(piece->path, report) : NULL;
    bool copied =
        file && (sound || !piece->has_audio) &&
        (!is_first || muxer_write_header(muxer, file->streams[0]->codecpar,
                                         file->streams[0]->metadata, piece->has_audio, report));
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    const int64_t start = piece->part.first_frame - piece->part.film_first_frame;
    for (int64_t stored = 0; copied && av_read_frame(file, packet) >= 0; av_packet_unref(packet)) {
        if (packet->stream_index != 0)
            continue;
        packet->pts = start + part_file_packet_frame(file, packet, piece->part.fps);
        packet->dts = start + stored - delay;
        copied =
            muxer_write_video(muxer, packet, report) &&
            (!sound || copy_sound(muxer, sound, piece, piece->part.first_frame + stored, report)) &&
            (!joining->should_stop || !joining->should_stop(NULL) ||
             rt_fail(report, "interrupted"));
        stored++;
    }
    av_packet_free(&packet);
    audio_decoder_destroy(sound);
    avformat_close_input(&file);
    return copied;
}

static bool check_part(const PartFile *piece, const JoinOptions *joining, Report *report) {
    return (piece->part.part_count ||
            rt_fail(report, "%s: it was not exported with --part", piece->path)) &&
           container_check_codec(joining->output_path, piece->codec, piece->has_alpha, report);
}

bool join_parts(const JoinOptions *joining, Report *report) {
    PartFile *pieces = rt_alloc(joining->part_count, sizeof *pieces);
    int64_t delay = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < joining->part_count; i++) {
        valid = part_file_inspect(&pieces[i], joining->part_paths[i], report) &&
                check_part(&pieces[i], joining, report);
        delay = FFMAX(delay, pieces[i].reorder_delay_frames);
    }
    qsort(pieces, valid ? joining->part_count : 0, sizeof *pieces, earlier_first);
    FilmPart whole = pieces->part;
    whole.first_frame = whole.film_first_frame;
    whole.last_frame = whole.film_last_frame;
    whole.part_number = whole.part_count = 0;
    Muxer *muxer = valid && check_run(pieces, joining->part_count, report)
                       ? muxer_open(joining->output_path,
                                    joining->output_part ? joining->output_part : &whole, report)
                       : NULL;
    valid = muxer != NULL;
    for (size_t i = 0; valid && i < joining->part_count; i++)
        valid = copy_piece(muxer, &pieces[i], i == 0, delay, joining, report);
    free(pieces);
    return muxer_close(muxer, valid, report);
}
