// Chooses an importer for each source, and combines the sources into one take.
#include "import/import.h"

#include <string.h>

#include "base/encoding.h"
#include "import/appearance.h"
#include "import/importer.h"
#include "import/unsupported_formats.h"
#include "io/read.h"
#include "take/framing.h"

enum { RECOGNITION_BYTES = 1024 };

// ---- A take as a source

static bool take_recognise(const char *start, size_t size) {
    return rt_looks_like_take(start, size);
}

static Take *open_take(const char *path, Report *report) {
    FILE *stream = io_open_input(path, report);
    return stream ? rt_take_adopt_stream(stream, path, report) : NULL;
}

static bool take_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    Take *take = open_take(source->path, report);
    if (!take)
        return false;
    take_builder_load_take(builder, take);
    size_t unknown_count = 0;
    EACH (item, builder->items)
        unknown_count += item->kind == KIND_UNKNOWN;
    if (unknown_count)
        rt_warn(report,
                "%s: %zu of its tracks are from a newer Retake, or damaged, and are left out",
                source->path, unknown_count);
    rt_take_destroy(take);
    return true;
}

// ---- Recognising formats

typedef struct {
    FormatRecogniser *recognise;
    Importer *import;
} ImportFormat;

// These are recognised beyond doubt.
static const ImportFormat exact_formats[] = {
    {take_recognise, take_import},     {gltf_recognise, gltf_import}, {stk_recognise, stk_import},
    {quake3_recognise, quake3_import}, {acmi_recognise, acmi_import},
};
// These accept any JSON and any text, so they are tried after the unsupported formats.
static const ImportFormat fallback_formats[] = {
    {log_recognise, log_import},
    {table_recognise, table_import},
};

static Importer *find_importer(const ImportFormat *formats, size_t count, const char *start,
                               size_t size) {
    for (size_t i = 0; i < count; i++) {
        if (formats[i].recognise(start, size))
            return formats[i].import;
    }
    return NULL;
}

static Importer *importer_for_content(const UnpackedFile *file, const char *start, size_t size,
                                      Report *report) {
    const char *path = unpacked_file_replay_path(file);
    if ((unpacked_name_has_extension(path, ".chan") || camera_file_recognise(path, start)) &&
        !rt_is_wide_text(start, size))
        return camera_file_import;
    Importer *import = find_importer(exact_formats, COUNT_OF(exact_formats), start, size);
    if (import)
        return import;
    if (quake3_has_extension(path))
        return quake3_import;
    if (!check_for_unsupported_format(file, start, size, report))
        return NULL;
    import = find_importer(fallback_formats, COUNT_OF(fallback_formats), start, size);
    if (!import)
        rt_fail(report, NOT_A_REPLAY_MESSAGE);
    return import;
}

// Goes by content, since people name files as they please. NULL on failure.
static Importer *importer_for(const UnpackedFile *file, Report *report) {
    const char *path = unpacked_file_replay_path(file);
    char start[RECOGNITION_BYTES];
    const size_t size = io_peek_file(path, start, sizeof start, report);
    if (!size)
        return NULL;
    Importer *import = importer_for_content(file, start, size, report);
    if (!import)
        rt_fail_in(report, "%s", path);
    return import;
}

// ---- Combining sources

// What has been imported so far.
typedef struct {
    TakeBuilder builder;
    bool has_recording;
    const char *camera_path; // of a camera file, which is imported last; or NULL
} CombinedSources;

static bool add_ghost(Importer *import, ImportSource source, TakeBuilder *builder, Report *report) {
    source.loaded_level = rt_properties_get_text(take_builder_props(builder, HEADER_ITEM), "level");
    TakeBuilder ghost;
    take_builder_init(&ghost);
    const bool is_added =
        import(&source, &ghost, report) && take_builder_load_streams(builder, report) &&
        take_builder_load_streams(&ghost, report) &&
        (take_builder_add_ghost(builder, &ghost, report) || rt_fail_in(report, "%s", source.path));
    take_builder_free(&ghost);
    return is_added;
}

static bool add_source(CombinedSources *combined, const char *given_path, const UnpackedFile *file,
                       const ImportOptions *options, Report *report) {
    Importer *import = importer_for(file, report);
    if (!import)
        return false;
    if (import == camera_file_import) {
        if (combined->camera_path)
            return rt_fail(report, "%s and %s are both cameras; give one", combined->camera_path,
                           given_path);
        combined->camera_path = given_path;
        return true;
    }
    const ImportSource source = {.path = unpacked_file_replay_path(file), .options = options};
    if (combined->has_recording)
        return add_ghost(import, source, &combined->builder, report);
    combined->has_recording = true;
    return import(&source, &combined->builder, report);
}

static bool add_camera_file(CombinedSources *combined, const ImportOptions *options,
                            Report *report) {
    if (!combined->camera_path)
        return true;
    UnpackedFile *file = unpacked_file_open(combined->camera_path, report);
    if (!file)
        return false;
    const ImportSource source = {.path = unpacked_file_replay_path(file), .options = options};
    const bool is_added = camera_file_import(&source, &combined->builder, report);
    unpacked_file_destroy(file);
    return is_added;
}

// If one of the paths is a .chan, the rate is that file's, and does not apply to the recordings.
static ImportOptions options_for_recordings(const char *const *paths, size_t count,
                                            ImportOptions options) {
    for (size_t i = 0; i < count; i++) {
        if (unpacked_name_has_extension(paths[i], ".chan"))
            options.mapping.rate = 0;
    }
    return options;
}

// `first_file` is the first path, already unpacked, and is destroyed here; or it is NULL.
static bool adopt_and_write_sources(UnpackedFile *first_file, const char *const *paths,
                                    size_t count, const ImportOptions *options, FILE *take,
                                    Report *report) {
    CombinedSources combined = {0};
    take_builder_init(&combined.builder);
    const ImportOptions recording_options = options_for_recordings(paths, count, *options);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < count; i++) {
        UnpackedFile *file =
            i == 0 && first_file ? first_file : unpacked_file_open(paths[i], report);
        is_valid = file && add_source(&combined, paths[i], file, &recording_options, report);
        unpacked_file_destroy(file);
    }
    is_valid =
        is_valid && add_camera_file(&combined, options, report) &&
        appearance_apply_mapping(&combined.builder, &options->mapping, report) &&
        (take_builder_write(&combined.builder, take, report) || rt_fail_in(report, "%s", paths[0]));
    take_builder_free(&combined.builder);
    return is_valid;
}

bool import_write_take(const char *const *paths, size_t count, const ImportOptions *options,
                       FILE *take, Report *report) {
    return adopt_and_write_sources(NULL, paths, count, options, take, report);
}

Take *import_open_take(const char *const *paths, size_t count, const ImportOptions *options,
                       Report *report) {
    UnpackedFile *first_file = unpacked_file_open(paths[0], report);
    if (!first_file)
        return NULL;
    if (count == 1 && !appearance_is_changed_by(&options->mapping) &&
        importer_for(first_file, report) == take_import) {
        Take *take = open_take(unpacked_file_replay_path(first_file), report);
        unpacked_file_destroy(first_file);
        return take;
    }
    FILE *stream = io_open_scratch_file(report);
    if (!stream) {
        unpacked_file_destroy(first_file);
        return NULL;
    }
    if (adopt_and_write_sources(first_file, paths, count, options, stream, report))
        return rt_take_adopt_stream(stream, paths[0], report);
    fclose(stream);
    return NULL;
}
