#include "import/import.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "import/dress.h"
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

static const struct {
    Recogniser *recognise;
    Importer *import;
} formats[] = {
    {take_recognise, take_import}, {gltf_recognise, gltf_import},
    {log_recognise, log_import},   {stk_recognise, stk_import},
    {acmi_recognise, acmi_import}, {table_recognise, table_import}, // any other text
};

#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1
#define UTF16 "it is UTF-16 text; save it as UTF-8"

// What people will try, and what to do in its place.
static const struct {
    const char *start;
    size_t size;
    const char *advice;
} refusals[] = {
    {SIGNATURE("\xff\xfe"), UTF16},
    {SIGNATURE("\xfe\xff"), UTF16},
    {SIGNATURE("7z\xbc\xaf"),
     "it is a 7z archive; unpack it, or save the flight from Tacview as a zip"},
    {SIGNATURE("\xe5\xac\x00\x10"),
     "War Thunder's own replays (.wrpl) are in a closed format; record an ACMI file as you fly, "
     "with a Tacview logger such as Thunder Viewer, and open that"},
};

// Goes by content, since people name files as they please.
static Importer *importer_for(const char *path, Report *report) {
    char start[1024];
    size_t size = rt_peek_file(path, start, sizeof start, report);
    if (size && camera_recognise(path, start))
        return camera_import;
    for (size_t i = 0; size && i < COUNT_OF(formats); i++) {
        if (formats[i].recognise(start, size))
            return formats[i].import;
    }
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (size >= refusals[i].size && memcmp(start, refusals[i].start, refusals[i].size) == 0) {
            rt_fail(report, "%s: %s", path, refusals[i].advice);
            return NULL;
        }
    }
    if (size)
        rt_fail(report, "%s: " NOT_A_REPLAY, path);
    return NULL;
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

bool import_write(const char *const *paths, size_t count, const ImportOptions *options, FILE *take,
                  Report *report) {
    Draft draft = draft_create();
    Source camera = {NULL, options};
    ImportOptions others = *options; // beside a camera file, the rate is that file's
    for (size_t i = 0; i < count; i++)
        others.mapping.rate = rt_has_extension(paths[i], ".chan") ? 0 : others.mapping.rate;
    bool ok = true, is_first = true;
    for (size_t i = 0; ok && i < count; i++) {
        Source source = {paths[i], &others};
        Importer *import = importer_for(paths[i], report);
        if (import == camera_import) {
            ok = !camera.path ||
                 rt_fail(report, "%s and %s are both cameras; give one", camera.path, paths[i]);
            camera.path = paths[i];
        } else {
            ok = import && (is_first ? import(&source, &draft, report)
                                     : add_ghost(import, source, &draft, report));
            is_first = false;
        }
    }
    ok = ok && (!camera.path || camera_import(&camera, &draft, report));
    ok = ok && dress_by_mapping(&draft, &options->mapping, report) &&
         (draft_write(&draft, take, report) || rt_fail_in(report, "%s", paths[0]));
    draft_free(&draft);
    return ok;
}

Take *import_open(const char *const *paths, size_t count, const ImportOptions *options,
                  Report *report) {
    if (count == 1 && !mapping_dresses(&options->mapping) &&
        importer_for(paths[0], report) == take_import)
        return open_take(paths[0], report);
    FILE *stream = tmpfile();
    if (!stream) {
        rt_fail(report, "cannot create a temporary file: %s", strerror(errno));
        return NULL;
    }
    if (import_write(paths, count, options, stream, report))
        return rt_take_open(stream, paths[0], report);
    fclose(stream);
    return NULL;
}
