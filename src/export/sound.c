// Exports a film's sound without its pictures: the whole mix, or its stems.
#include <string.h>

#include "audio/mix.h"
#include "export/export.h"
#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/wav_writer.h"
#include "os/path.h"

static bool write_stem(const ExportJob *job, Stem stem, const char *path, Report *report) {
    const FrameRate fps = job->shot->timeline.output.fps;
    const int64_t first = audio_first_sample_of_frame(job->first_frame, fps);
    const int64_t end = audio_first_sample_of_frame(job->last_frame + 1, fps);
    AudioMix *mix = audio_mix_create(job->shot, stem, report);
    OutputFile output = {0};
    bool ok =
        mix && output_open(&output, path, report) &&
        (wav_write_header(output.stream, end - first, report) || rt_fail_in(report, "%s", path));
    AudioSample *samples = rt_alloc(AUDIO_SAMPLE_RATE, sizeof *samples);
    for (int64_t at = first; ok && at < end; at += AUDIO_SAMPLE_RATE) {
        const size_t count = (size_t)MIN(end - at, AUDIO_SAMPLE_RATE);
        audio_mix_read(mix, at, samples, count);
        wav_write_samples(output.stream, samples, count);
        ok = !export_job_should_stop(job) || rt_fail(report, "interrupted");
    }
    free(samples);
    audio_mix_destroy(mix);
    if (!output_close(&output, ok, report))
        return false;
    rt_note(report, "wrote %s", path);
    return true;
}

bool export_sound(const ExportJob *job, Report *report) {
    if (!audio_mix_has_sources(&job->shot->timeline))
        rt_warn(report, "the film has no sound, so %s is silent", job->path);
    return write_stem(job, STEM_BOTH, job->path, report);
}

char *export_stem_path(const char *output_path, Stem stem) {
    return rt_format("%.*s.%s.wav", (int)(strrchr(output_path, '.') - output_path), output_path,
                     stem == STEM_GAME ? "game" : "music");
}

// Numbered pictures lend the name of their first.
static char *stem_path(const ExportJob *job, Stem stem) {
    const Container *container = container_for_path(job->path);
    char *output_path = container && !container->muxer
                            ? frame_pattern_expand(job->path, job->first_frame)
                            : rt_copy_text(job->path);
    char *path = export_stem_path(output_path, stem);
    free(output_path);
    return path;
}

typedef bool StemAction(const ExportJob *job, Stem stem, const char *path, Report *report);

// Stops at the first failure.
static bool for_each_stem(const ExportJob *job, StemAction *action, Report *report) {
    static const Stem stems[] = {STEM_GAME, STEM_MUSIC};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(stems); i++) {
        char *path = stem_path(job, stems[i]);
        ok = action(job, stems[i], path, report);
        free(path);
    }
    return ok;
}

static bool check_stem_path(const ExportJob *job, Stem stem, const char *path, Report *report) {
    (void)job;
    (void)stem;
    return output_check_path(path, report);
}

bool export_stems_check_paths(const ExportJob *job, Report *report) {
    return for_each_stem(job, check_stem_path, report);
}

bool export_stems(const ExportJob *job, Report *report) {
    return for_each_stem(job, write_stem, report);
}
