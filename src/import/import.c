#include "import/import.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "import/dress.h"
#include "import/foreign.h"
#include "import/importer.h"
#include "take/record.h"

static bool take_recognise(const char *start, size_t size) {
    return rt_looks_like_take(start, size);
}

static Take *open_take(const char *path, Report *report) {
    FILE *stream = rt_open_input(path, report);
    return stream ? rt_take_open(stream, path, report) : NULL;
}

static bool take_import(const Source *source, Draft *draft, Report *report) {
    Take *take = open_take(source->path, report);
    if (!take)
        return false;
    draft_load_take(draft, take);
    size_t unknown = 0;
    EACH (item, draft->items)
        unknown += item->kind == KIND_UNKNOWN;
    if (unknown)
        rt_warn(report,
                "%s: %zu of its tracks are from a newer Retake, or damaged, and are left out",
                source->path, unknown);
    rt_take_close(take);
    return true;
}

typedef struct {
    Recogniser *recognise;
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
static Importer *importer_for(const Unpacked *file, Report *report) {
    const char *path = unpacked_path(file);
    char start[1024];
    size_t size = rt_peek_file(path, start, sizeof start, report);
    if (!size)
        return NULL;
    const bool is_camera =
        (has_unpacked_extension(path, ".chan") || camera_recognise(path, start)) &&
        !rt_is_wide_text(start, size);
    Importer *import =
        is_camera ? camera_import : recognise(exact_formats, COUNT_OF(exact_formats), start, size);
    if (!import && check_not_foreign(file, start, size, report) &&
        !(import = recognise(loose_formats, COUNT_OF(loose_formats), start, size)))
        rt_fail(report, NOT_A_REPLAY);
    if (!import)
        rt_fail_in(report, "%s", path);
    return import;
}

static bool add_ghost(Importer *import, Source source, Draft *draft, Report *report) {
    source.loaded_level = rt_props_text(draft_props(draft, DRAFT_HEADER), "level");
    Draft ghost = draft_create();
    bool ok = import(&source, &ghost, report) && draft_drain(draft, report) &&
              draft_drain(&ghost, report) &&
              (draft_add_ghost(draft, &ghost, report) || rt_fail_in(report, "%s", source.path));
    draft_free(&ghost);
    return ok;
}

// The draft's recordings so far.
typedef struct {
    Draft draft;
    bool has_recording;
    const char *camera_path; // as it was given; or NULL
} Merging;

static bool add_source(Merging *merging, const char *path, const Unpacked *file,
                       const ImportOptions *options, Report *report) {
    Importer *import = importer_for(file, report);
    if (import == camera_import) {
        if (merging->camera_path)
            return rt_fail(report, "%s and %s are both cameras; give one", merging->camera_path,
                           path);
        merging->camera_path = path;
        return true;
    }
    const Source source = {.path = unpacked_path(file), .options = options};
    const bool is_ghost = merging->has_recording;
    merging->has_recording = true;
    return import && (is_ghost ? add_ghost(import, source, &merging->draft, report)
                               : import(&source, &merging->draft, report));
}

static bool add_camera(Merging *merging, const ImportOptions *options, Report *report) {
    Unpacked *file = unpack_open(merging->camera_path, report);
    const bool added =
        file && camera_import(&(Source){unpacked_path(file), options}, &merging->draft, report);
    unpack_close(file);
    return added;
}

// `first` is the first path, if that is unpacked already; it is then closed here.
static bool write_sources(const char *const *paths, size_t count, Unpacked *first,
                          const ImportOptions *options, FILE *take, Report *report) {
    Merging merging = {.draft = draft_create()};
    ImportOptions others = *options; // beside a camera file, the rate is that file's
    for (size_t i = 0; i < count; i++)
        others.mapping.rate = has_unpacked_extension(paths[i], ".chan") ? 0 : others.mapping.rate;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Unpacked *file = i == 0 && first ? first : unpack_open(paths[i], report);
        ok = file && add_source(&merging, paths[i], file, &others, report);
        unpack_close(file);
    }
    ok = ok && (!merging.camera_path || add_camera(&merging, options, report)) &&
         dress_by_mapping(&merging.draft, &options->mapping, report) &&
         (draft_write(&merging.draft, take, report) || rt_fail_in(report, "%s", paths[0]));
    draft_free(&merging.draft);
    return ok;
}

bool import_write(const char *const *paths, size_t count, const ImportOptions *options, FILE *take,
                  Report *report) {
    return write_sources(paths, count, NULL, options, take, report);
}

Take *import_open(const char *const *paths, size_t count, const ImportOptions *options,
                  Report *report) {
    Unpacked *first = unpack_open(paths[0], report);
    if (!first)
        return NULL;
    if (count == 1 && !mapping_dresses(&options->mapping) &&
        importer_for(first, report) == take_import) {
        Take *take = open_take(unpacked_path(first), report);
        unpack_close(first);
        return take;
    }
    FILE *stream = rt_open_scratch_file(report);
    if (!stream) {
        unpack_close(first);
        return NULL;
    }
    if (write_sources(paths, count, first, options, stream, report))
        return rt_take_open(stream, paths[0], report);
    fclose(stream);
    return NULL;
}
