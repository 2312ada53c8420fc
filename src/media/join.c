#include "media/join.h"

#include <inttypes.h>

#include "media/libav.h"
#include "media/muxer.h"
#include "media/part_file.h"

static int earlier_first(const void *first, const void *second) {
    const PartFile *a = first, *b = second;
    return a->part.first != b->part.first ? (a->part.first < b->part.first ? -1 : 1)
                                          : strcmp(a->path, b->path);
}

static bool fail_for_gap(const FilmPart *beside, int number, int64_t first, int64_t last,
                         Report *report) {
    return rt_fail(report, "part %d/%d is missing: no file has frames %" PRId64 " to %" PRId64,
                   number, beside->count, first, last);
}

static bool check_run(const PartFile *pieces, size_t count, Report *report) {
    const FilmPart *film = &pieces->part;
    for (const PartFile *piece = pieces; piece < pieces + count; piece++) {
        const FilmPart *own = &piece->part;
        if (strcmp(own->film, film->film) != 0 || own->film_first != film->film_first ||
            own->film_last != film->film_last || piece->has_sound != pieces->has_sound)
            return rt_fail(report,
                           "%s is from another shot than %s: a setting, Retake's version, the "
                           "replay or one of its models or pictures differs",
                           piece->path, pieces->path);
    }
    int64_t next = film->film_first;
    for (const PartFile *piece = pieces; piece < pieces + count; piece++) {
        if (piece->part.first < next)
            return rt_fail(report, "%s and %s both have frame %" PRId64,
                           piece[-(piece > pieces)].path, piece->path, piece->part.first);
        if (piece->part.first > next)
            return fail_for_gap(&piece->part, piece > pieces ? piece[-1].part.number + 1 : 1, next,
                                piece->part.first - 1, report);
        next = piece->part.last + 1;
    }
    return next > film->film_last ||
           fail_for_gap(film, pieces[count - 1].part.number + 1, next, film->film_last, report);
}

static bool copy_sound(Muxer *muxer, SoundFile *sound, const PartFile *piece, int64_t frame,
                       Report *report) {
    const size_t count = (size_t)(sample_of_frame(frame + 1, piece->part.fps) -
                                  sample_of_frame(frame, piece->part.fps));
    Sound *samples = rt_alloc(count, sizeof *samples);
    bool copied = (sound_read(sound, samples, count) == count ||
                   rt_fail(report, "%s: its sound is cut short; export it again", piece->path)) &&
                  muxer_write_sound(muxer, samples, count, report);
    free(samples);
    return copied;
}

static bool copy_piece(Muxer *muxer, const PartFile *piece, bool is_first, int64_t delay,
                       const Joining *joining, Report *report) {
    AVFormatContext *file = part_open(piece->path, report);
    SoundFile *sound = file && piece->has_sound ? sound_open(piece->path, report) : NULL;
    bool copied = file && (sound || !piece->has_sound) &&
                  (!is_first || muxer_start(muxer, file->streams[0]->codecpar,
                                            file->streams[0]->metadata, piece->has_sound, report));
    AVPacket *packet = libav_must(av_packet_alloc());
    const int64_t start = piece->part.first - piece->part.film_first;
    for (int64_t stored = 0; copied && av_read_frame(file, packet) >= 0; av_packet_unref(packet)) {
        if (packet->stream_index != 0)
            continue;
        packet->pts = start + part_frame_of(file, packet, piece->part.fps);
        packet->dts = start + stored - delay;
        copied = muxer_write_picture(muxer, packet, report) &&
                 (!sound || copy_sound(muxer, sound, piece, piece->part.first + stored, report)) &&
                 (!joining->should_stop || !joining->should_stop(NULL) ||
                  rt_fail(report, "interrupted"));
        stored++;
    }
    av_packet_free(&packet);
    sound_close(sound);
    avformat_close_input(&file);
    return copied;
}

static bool check_part(const PartFile *piece, const Joining *joining, Report *report) {
    return (piece->part.count ||
            rt_fail(report, "%s: it was not exported with --part", piece->path)) &&
           format_check_holds(joining->output, piece->codec, piece->has_alpha, report);
}

bool join_parts(const Joining *joining, Report *report) {
    PartFile *pieces = rt_alloc(joining->count, sizeof *pieces);
    int64_t delay = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < joining->count; i++) {
        valid = part_inspect(&pieces[i], joining->paths[i], report) &&
                check_part(&pieces[i], joining, report);
        delay = FFMAX(delay, pieces[i].delay);
    }
    qsort(pieces, valid ? joining->count : 0, sizeof *pieces, earlier_first);
    FilmPart whole = pieces->part;
    whole.first = whole.film_first;
    whole.last = whole.film_last;
    whole.number = whole.count = 0;
    Muxer *muxer = valid && check_run(pieces, joining->count, report)
                       ? muxer_open(joining->output, joining->as ? joining->as : &whole, report)
                       : NULL;
    valid = muxer != NULL;
    for (size_t i = 0; valid && i < joining->count; i++)
        valid = copy_piece(muxer, &pieces[i], i == 0, delay, joining, report);
    free(pieces);
    return muxer_close(muxer, valid, report);
}
