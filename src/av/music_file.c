// Decodes a file forwards into a ring of pages. To go back further than the ring reaches it starts
// again, since seeking is only approximate in some formats.
#include "av/music_file.h"

#include <string.h>

#include "av/audio_decoder.h"
#include "base/memory.h"

enum { PAGE_SAMPLES = AUDIO_SAMPLE_RATE, RING_PAGES = 600 };

struct MusicFile {
    char *path;
    AudioDecoder *decoder;         // NULL once the file has ended
    int64_t decoded_pages;         // page n is in slot n % RING_PAGES
    AudioSample *ring[RING_PAGES]; // each is allocated when it is first needed
};

MusicFile *music_file_open(const char *path, Report *report) {
    AudioDecoder *decoder = audio_decoder_open(path, report);
    if (!decoder)
        return NULL;
    MusicFile *file = rt_alloc(1, sizeof *file);
    file->path = rt_copy_text(path);
    file->decoder = decoder;
    return file;
}

void music_file_destroy(MusicFile *file) {
    if (!file)
        return;
    audio_decoder_destroy(file->decoder);
    for (size_t i = 0; i < RING_PAGES; i++)
        free(file->ring[i]);
    free(file->path);
    free(file);
}

static void decode_page(MusicFile *file) {
    AudioSample **page = &file->ring[file->decoded_pages % RING_PAGES];
    if (!*page)
        *page = rt_alloc(PAGE_SAMPLES, sizeof **page);
    const size_t count = audio_decoder_read(file->decoder, *page, PAGE_SAMPLES);
    memset(*page + count, 0, (PAGE_SAMPLES - count) * sizeof **page);
    file->decoded_pages++;
    if (count < PAGE_SAMPLES) {
        audio_decoder_destroy(file->decoder);
        file->decoder = NULL;
    }
}

// NULL after the file's end.
static const AudioSample *get_page(MusicFile *file, int64_t index) {
    if (index < file->decoded_pages - RING_PAGES) {
        audio_decoder_destroy(file->decoder);
        file->decoder = audio_decoder_open(file->path, &(Report){0});
        file->decoded_pages = 0;
    }
    while (file->decoder && file->decoded_pages <= index)
        decode_page(file);
    return index < file->decoded_pages ? file->ring[index % RING_PAGES] : NULL;
}

void music_file_read(MusicFile *file, int64_t first_sample, AudioSample *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int64_t index = first_sample + (int64_t)i;
        const AudioSample *page = index < 0 ? NULL : get_page(file, index / PAGE_SAMPLES);
        samples[i] = page ? page[index % PAGE_SAMPLES] : (AudioSample){0};
    }
}

bool music_file_reaches(MusicFile *file, int64_t sample) {
    return sample < 0 || get_page(file, sample / PAGE_SAMPLES);
}
