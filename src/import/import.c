#include "import/import.h"

#include <string.h>

#include "base/encoding.h"
#include "import/appearance.h"
#include "import/importer.h"
#include "import/unsupported_formats.h"
#include "io/read.h"
#include "take/framing.h"

static bool take_recognise(const char *start, size_t size) {
    return rt_looks_like_take(start, size);
}

static Take *open_take(const char *path, Report *report) {
    FILE *stream = io_open_input(path, report);
    return stream ? rt_take_adopt_stream(stream, path, report) : NULL;
}

static bool take_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    Take *take = open_take(source->path, report);
    if (!take)
        return false;
    take_builder_load_take(draft, take);
    size_t unknown = 0;
    EACH (item, draft->items)
        unknown += item->kind == KIND_UNKNOWN;
    if (unknown)
        rt_warn(report,
                "%s: %zu of its tracks are from a newer Retake, or damaged, and are left out",
                source->path, unknown);
    rt_take_destroy(take);
    return true;
}

typedef struct {
    FormatRecogniser *recognise;
    Importer *import;
} Format;

// The first are sure of their files. The others take any JSON and any text.
static const Format exact_formats[] = {{take_recognise, take_import},
                                       {gltf_recognise, gltf_import},
                                       {stk_recognise, stk_import},
                                       {acmi_recognise, acmi_import}};
static const Format loose_formats[] = {{log_recognise, log_import},
                                       {table_recognise, table_import}};

static Importer *recognise(const Format *formats, size_t count, const char *start, size_t size) {
    for (size_t i = 0; i < count; i++) {
        if (formats[i].recognise(start, size))
            return formats[i].import;
    }
    return NULL;
}

// Goes by content, since people name files as they please.
static Importer *importer_for(const UnpackedFile *file, Report *report) {
    const char *path = unpacked_file_replay_path(file);
    char start[1024];
    size_t size = io_peek_file(path, start, sizeof start, report);
    if (!size)
        return NULL;
    const bool is_camera =
        (unpacked_name_has_extension(path, ".chan") || camera_file_recognise(path, start)) &&
        !rt_is_wide_text(start, size);
    Importer *import = is_camera ? camera_file_import
                                 : recognise(exact_formats, COUNT_OF(exact_formats), start, size);
    if (!import && reject_unsupported_format(file, start, size, report) &&
        !(import = recognise(loose_formats, COUNT_OF(loose_formats), start, size)))
        rt_fail(report, NOT_A_REPLAY_MESSAGE);
    if (!import)
        rt_fail_in(report, "%s", path);
    return import;
}

static bool add_ghost(Importer *import, ImportSource source, TakeBuilder *draft, Report *report) {
    source.loaded_level = rt_properties_get_text(take_builder_props(draft, HEADER_ITEM), "level");
    TakeBuilder ghost = take_builder_create();
    bool ok =
        import(&source, &ghost, report) && take_builder_load_streams(draft, report) &&
        take_builder_load_streams(&ghost, report) &&
        (take_builder_add_ghost(draft, &ghost, report) || rt_fail_in(report, "%s", source.path));
    take_builder_free(&ghost);
    return ok;
}

// The draft's recordings so far.
typedef struct {
    TakeBuilder draft;
    bool has_recording;
    const char *camera_path; // as it was given; or NULL
} Merging;

static bool add_source(Merging *merging, const char *path, const UnpackedFile *file,
                       const ImportOptions *options, Report *report) {
    Importer *import = importer_for(file, report);
    if (import == camera_file_import) {
        if (merging->camera_path)
            return rt_fail(report, "%s and %s are both cameras; give one", merging->camera_path,
                           path);
        merging->camera_path = path;
        return true;
    }
    const ImportSource source = {.path = unpacked_file_replay_path(file), .options = options};
    const bool is_ghost = merging->has_recording;
    merging->has_recording = true;
    return import && (is_ghost ? add_ghost(import, source, &merging->draft, report)
                               : import(&source, &merging->draft, report));
}

static bool add_camera(Merging *merging, const ImportOptions *options, Report *report) {
    UnpackedFile *file = unpacked_file_open(merging->camera_path, report);
    const bool added =
        file && camera_file_import(&(ImportSource){unpacked_file_replay_path(file), options},
                                   &merging->draft, report);
    unpacked_file_destroy(file);
    return added;
}

// `first` is the first path, if that is unpacked already; it is then closed here.
static bool write_sources(const char *const *paths, size_t count, UnpackedFile *first,
                          const ImportOptions *options, FILE *take, Report *report) {
    Merging merging = {.draft = take_builder_create()};
    ImportOptions others = *options; // beside a camera file, the rate is that file's
    for (size_t i = 0; i < count; i++)
        others.mapping.rate =
            unpacked_name_has_extension(paths[i], ".chan") ? 0 : others.mapping.rate;
    if (others.stk_folders)
        others.game_folders.by_game[GAME_SUPERTUXKART] = others.stk_folders;
    others.stk_folders = others.game_folders.by_game[GAME_SUPERTUXKART];
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        UnpackedFile *file = i == 0 && first ? first : unpacked_file_open(paths[i], report);
        ok = file && add_source(&merging, paths[i], file, &others, report);
        unpacked_file_destroy(file);
    }
    ok = ok && (!merging.camera_path || add_camera(&merging, options, report)) &&
         appearance_apply_mapping(&merging.draft, &options->mapping, report) &&
         (take_builder_write(&merging.draft, take, report) || rt_fail_in(report, "%s", paths[0]));
    take_builder_free(&merging.draft);
    return ok;
}

bool import_write_take(const char *const *paths, size_t count, const ImportOptions *options,
                       FILE *take, Report *report) {
    return write_sources(paths, count, NULL, options, take, report);
}

Take *import_open_take(const char *const *paths, size_t count, const ImportOptions *options,
                       Report *report) {
    UnpackedFile *first = unpacked_file_open(paths[0], report);
    if (!first)
        return NULL;
    if (count == 1 && !appearance_is_changed_by(&options->mapping) &&
        importer_for(first, report) == take_import) {
        Take *take = open_take(unpacked_file_replay_path(first), report);
        unpacked_file_destroy(first);
        return take;
    }
    FILE *stream = io_open_scratch_file(report);
    if (!stream) {
        unpacked_file_destroy(first);
        return NULL;
    }
    if (write_sources(paths, count, first, options, stream, report))
        return rt_take_adopt_stream(stream, paths[0], report);
    fclose(stream);
    return NULL;
}
