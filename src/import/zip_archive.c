#include "import/zip_archive.h"

#include <glib.h>
#include <string.h>
#include <zip.h>

#include "base/names.h"
#include "import/decompress.h"
#include "io/read.h"

struct ZipArchive {
    zip_t *zip;
    ARRAY(char *) names; // by entry; each is "/" and a plain path, or NULL if it is no file
    NameMap entries;
};

bool zip_recognise(const char *start, size_t size) {
    return size > 4 && (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "PK\5\6", 4) == 0);
}

static uint64_t declared_size(const ZipArchive *archive, size_t entry) {
    zip_stat_t status;
    return zip_stat_index(archive->zip, entry, 0, &status) == 0 ? status.size : 0;
}

// Some archivers on Windows write backslashes. macOS adds a hidden twin of each file.
static char *plain_name(const char *stored) {
    char *slashed = g_strdelimit(g_strconcat("./", stored, NULL), "\\", '/');
    const char *own = os_path_base_name(slashed);
    char *name = *own && *own != '.' ? g_canonicalize_filename(slashed, "/") : NULL;
    g_free(slashed);
    return name;
}

static bool list_entries(ZipArchive *archive, uint64_t packed_size, Report *report) {
    uint64_t room = unpacked_size_limit(packed_size);
    for (size_t entry = 0; entry < (size_t)zip_get_num_entries(archive->zip, 0); entry++) {
        char *name = plain_name(zip_get_name(archive->zip, entry, 0));
        PUSH(archive->names, name);
        if (name)
            rt_name_map_set(&archive->entries, name, (int)entry);
        if (declared_size(archive, entry) > room)
            return fail_unpacks_too_large(packed_size, report);
        room -= declared_size(archive, entry);
    }
    return true;
}

ZipArchive *zip_archive_open(FILE *stream, uint64_t size, Report *report) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_filep_create(stream, 0, -1, &error);
    ZipArchive *archive = rt_alloc(1, sizeof *archive);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!archive->zip) {
        rt_fail(report, "cannot unzip it, so it may be cut short: %s", zip_error_strerror(&error));
        if (source)
            zip_source_free(source);
        else
            fclose(stream);
    }
    zip_error_fini(&error);
    if (archive->zip && list_entries(archive, size, report))
        return archive;
    zip_archive_close(archive);
    return NULL;
}

void zip_archive_close(ZipArchive *archive) {
    if (!archive)
        return;
    if (archive->zip)
        zip_discard(archive->zip);
    EACH (name, archive->names)
        g_free(*name);
    free(archive->names.items);
    rt_name_map_free(&archive->entries);
    free(archive);
}

enum { RANK_OF_MODELS = 2 };

// The lower, the likelier that it is the replay. A recorder keeps earlier recordings in folders
// below its log.
static int rank_of(const char *name) {
    static const char *const kinds[][4] = {{".take", ".jsonl", ".acmi", ".replay"},
                                           {".csv", ".tsv", ".chan", ".cam"},
                                           [RANK_OF_MODELS] = {".glb", ".gltf", ".kml", ".gpx"}};
    enum { DEEPEST = 1 << 16 }; // no name in a zip is as long
    if (strcmp(os_path_base_name(name), RECORDER_LOG) == 0) {
        int depth = 0;
        for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
            depth++;
        return depth - DEEPEST;
    }
    for (int rank = 0; rank < (int)COUNT_OF(kinds); rank++) {
        for (size_t i = 0; i < COUNT_OF(kinds[rank]); i++) {
            if (os_path_has_extension(name, kinds[rank][i]))
                return rank;
        }
    }
    return INT_MAX;
}

// Models are expected beside a replay, and so are a recorder's earlier logs.
static void warn_of_other_replay(const ZipArchive *archive, const char *chosen, Report *report) {
    EACH (name, archive->names) {
        if (*name && *name != chosen && rank_of(*name) >= 0 && rank_of(*name) < RANK_OF_MODELS) {
            rt_warn(report, "%s is read from the zip, and %s is left out; unpack that to use it",
                    chosen + 1, *name + 1);
            return;
        }
    }
}

const char *zip_archive_replay(const ZipArchive *archive, Report *report) {
    const char *best = NULL, *rival = NULL;
    EACH (name, archive->names) {
        if (*name && (!best || rank_of(*name) < rank_of(best))) {
            best = *name;
            rival = NULL;
        } else if (*name && rank_of(*name) == rank_of(best)) {
            rival = *name;
        }
    }
    if (best && !rival) {
        warn_of_other_replay(archive, best, report);
        return best;
    }
    if (best && rank_of(best) != INT_MAX)
        rt_fail(report, "this zip holds both %.200s and %.200s; unpack the one that you want",
                best + 1, rival + 1);
    else
        rt_fail(report, "this zip holds no replay; if it is a spreadsheet, save it as CSV");
    return NULL;
}

size_t zip_archive_size(const ZipArchive *archive, const char *name) {
    const int entry = rt_name_map_find(&archive->entries, name);
    return entry < 0 ? 0 : declared_size(archive, (size_t)entry);
}

// An entry is held to the size that it declares. Its checksum is tested by the read that finds its
// end.
bool zip_archive_extract(const ZipArchive *archive, const char *name, FILE *plain, Report *report) {
    if (rt_name_map_find(&archive->entries, name) < 0)
        return rt_fail(report, "it is not in the zip");
    const size_t entry = (size_t)rt_name_map_find(&archive->entries, name);
    zip_file_t *file = zip_fopen_index(archive->zip, entry, 0);
    if (!file)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(archive->zip));
    char block[1 << 16];
    int64_t left = (int64_t)declared_size(archive, entry), size = 0;
    while (left >= 0 && (size = zip_fread(file, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)size, plain);
        left -= size;
    }
    const bool is_whole =
        (size >= 0 || rt_fail(report, "cannot unzip it: %s", zip_file_strerror(file))) &&
        (left == 0 || rt_fail(report, "cannot unzip it: it is not of the size that it declares"));
    zip_fclose(file);
    return is_whole;
}
