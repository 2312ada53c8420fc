// Lists and extracts a zip's entries with libzip, and chooses the one that is the replay.
#include "import/zip_archive.h"

#include <glib.h>
#include <limits.h>
#include <string.h>
#include <zip.h>

#include "base/names.h"
#include "import/decompress.h"
#include "io/read.h"

#define FIRST_ENTRY_MAGIC "PK\3\4"
#define EMPTY_ARCHIVE_MAGIC "PK\5\6"
enum { MAGIC_SIZE = 4, BLOCK_SIZE = 1 << 16 };

struct ZipArchive {
    zip_t *zip;
    ARRAY(char *) names; // of each entry; NULL for a folder or a hidden file
    NameMap entries_by_name;
};

bool zip_recognise(const char *start, size_t size) {
    return size > MAGIC_SIZE && (memcmp(start, FIRST_ENTRY_MAGIC, MAGIC_SIZE) == 0 ||
                                 memcmp(start, EMPTY_ARCHIVE_MAGIC, MAGIC_SIZE) == 0);
}

// The unpacked bytes that the zip claims for an entry, or 0 if that cannot be read.
static uint64_t declared_size(const ZipArchive *archive, size_t entry) {
    zip_stat_t status;
    return zip_stat_index(archive->zip, entry, 0, &status) == 0 ? status.size : 0;
}

char *zip_normalise_path(const char *path) {
    char *name = rt_alloc(strlen(path) + sizeof "/", 1);
    size_t length = 0;
    const char *part = path + strspn(path, "/");
    while (*part) {
        const size_t part_length = strcspn(part, "/");
        if (part_length == 2 && part[0] == '.' && part[1] == '.') {
            const char *last_slash = strrchr(name, '/');
            length = last_slash ? (size_t)(last_slash - name) : 0;
        } else if (part_length > 1 || part[0] != '.') {
            name[length] = '/';
            memcpy(name + length + 1, part, part_length);
            length += 1 + part_length;
        }
        name[length] = '\0';
        part += part_length;
        part += strspn(part, "/");
    }
    if (length == 0)
        memcpy(name, "/", sizeof "/");
    return name;
}

// NULL for a folder or a hidden file, such as macOS adds beside each real one. Some archivers on
// Windows write backslashes.
static char *visible_file_name(const char *stored_name) {
    char *path = g_strdelimit(rt_format("/%s", stored_name ? stored_name : ""), "\\", '/');
    const char *base_name = strrchr(path, '/') + 1;
    const bool is_visible_file = *base_name && *base_name != '.';
    char *name = is_visible_file ? zip_normalise_path(path) : NULL;
    free(path);
    return name;
}

static bool list_entries(ZipArchive *archive, uint64_t packed_size, Report *report) {
    uint64_t allowed_size = unpacked_size_limit(packed_size);
    for (size_t entry = 0; entry < (size_t)zip_get_num_entries(archive->zip, 0); entry++) {
        char *name = visible_file_name(zip_get_name(archive->zip, entry, 0));
        PUSH(archive->names, name);
        if (name)
            rt_name_map_set(&archive->entries_by_name, name, (int)entry);
        const uint64_t size = declared_size(archive, entry);
        if (size > allowed_size)
            return fail_unpacks_too_large(packed_size, report);
        allowed_size -= size;
    }
    return true;
}

ZipArchive *zip_archive_adopt_stream(FILE *stream, uint64_t size, Report *report) {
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
    zip_archive_destroy(archive);
    return NULL;
}

void zip_archive_destroy(ZipArchive *archive) {
    if (!archive)
        return;
    if (archive->zip)
        zip_discard(archive->zip);
    EACH (name, archive->names)
        free(*name);
    free(archive->names.items);
    rt_name_map_free(&archive->entries_by_name);
    free(archive);
}

// ---- Choosing the replay

// The entry with the lowest rank is the replay. A recorder's logs have ranks below all of these.
enum { RANK_RECORDING, RANK_TABLE, RANK_MODEL, RANK_OTHER = INT_MAX };

// A recorder keeps its earlier recordings in folders below its log, so the shallowest log wins.
static int recorder_log_rank(const char *name) {
    enum { MAX_DEPTH = 1 << 16 }; // no name in a zip is as long
    int depth = 0;
    for (const char *at = name + 1; *at; at++)
        depth += *at == '/';
    return depth - MAX_DEPTH;
}

static int entry_rank(const char *name) {
    static const char *const extensions[][10] = {
        [RANK_RECORDING] = {".take", ".jsonl", ".acmi", ".replay", ".dm_66", ".dm_67", ".dm_68",
                            ".dm_70", ".dm_71"},
        [RANK_TABLE] = {".csv", ".tsv", ".chan", ".cam"},
        [RANK_MODEL] = {".glb", ".gltf", ".kml", ".gpx"},
    };
    if (strcmp(os_path_base_name(name), RECORDER_LOG_NAME) == 0)
        return recorder_log_rank(name);
    for (int rank = 0; rank < (int)COUNT_OF(extensions); rank++) {
        for (size_t i = 0; extensions[rank][i]; i++) {
            if (os_path_has_extension(name, extensions[rank][i]))
                return rank;
        }
    }
    return RANK_OTHER;
}

// Models are expected beside a replay, and so are a recorder's earlier logs.
static void warn_of_other_replay(const ZipArchive *archive, const char *chosen, Report *report) {
    EACH (name, archive->names) {
        if (!*name || *name == chosen)
            continue;
        const int rank = entry_rank(*name);
        if (rank == RANK_RECORDING || rank == RANK_TABLE) {
            // Users see the names without their leading "/".
            rt_warn(report, "%s is read from the zip, and %s is left out; unpack that to use it",
                    chosen + 1, *name + 1);
            return;
        }
    }
}

const char *zip_archive_find_replay(const ZipArchive *archive, Report *report) {
    const char *best = NULL;
    const char *tied = NULL; // another entry of the same rank
    EACH (name, archive->names) {
        if (!*name)
            continue;
        if (!best || entry_rank(*name) < entry_rank(best)) {
            best = *name;
            tied = NULL;
        } else if (entry_rank(*name) == entry_rank(best)) {
            tied = *name;
        }
    }
    if (best && !tied) {
        warn_of_other_replay(archive, best, report);
        return best;
    }
    if (best && entry_rank(best) != RANK_OTHER)
        rt_fail(report, "this zip holds both %.200s and %.200s; unpack the one that you want",
                best + 1, tied + 1);
    else
        rt_fail(report, "this zip holds no replay; if it is a spreadsheet, save it as CSV");
    return NULL;
}

// ---- Reading entries

size_t zip_archive_entry_size(const ZipArchive *archive, const char *name) {
    const int entry = rt_name_map_find(&archive->entries_by_name, name);
    return entry < 0 ? 0 : declared_size(archive, (size_t)entry);
}

// An entry is held to the size that it declares. The read that finds its end tests its checksum.
static bool copy_entry(zip_file_t *file, uint64_t size, FILE *output, Report *report) {
    char block[BLOCK_SIZE];
    int64_t remaining = (int64_t)size;
    while (remaining >= 0) {
        const int64_t block_size = zip_fread(file, block, sizeof block);
        if (block_size < 0)
            return rt_fail(report, "cannot unzip it: %s", zip_file_strerror(file));
        if (block_size == 0)
            break;
        fwrite(block, 1, (size_t)block_size, output);
        remaining -= block_size;
    }
    return remaining == 0 ||
           rt_fail(report, "cannot unzip it: it is not of the size that it declares");
}

bool zip_archive_extract(const ZipArchive *archive, const char *name, FILE *output,
                         Report *report) {
    const int entry = rt_name_map_find(&archive->entries_by_name, name);
    if (entry < 0)
        return rt_fail(report, "it is not in the zip");
    zip_file_t *file = zip_fopen_index(archive->zip, (size_t)entry, 0);
    if (!file)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(archive->zip));
    const bool is_copied = copy_entry(file, declared_size(archive, (size_t)entry), output, report);
    zip_fclose(file);
    return is_copied;
}

size_t zip_archive_entry_count(const ZipArchive *archive) {
    return archive->names.count;
}

const char *zip_archive_entry_name(const ZipArchive *archive, size_t entry) {
    return archive->names.items[entry];
}

bool zip_archive_read_entry(const ZipArchive *archive, size_t entry, size_t max_mib, Bytes *content,
                            Report *report) {
    const uint64_t size = declared_size(archive, entry);
    if (size > (uint64_t)max_mib << 20)
        return rt_fail(report, "it is over %zu MiB, which is the limit", max_mib);
    zip_file_t *file = zip_fopen_index(archive->zip, entry, 0);
    if (!file)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(archive->zip));
    if (!rt_bytes_extend(content, size))
        rt_out_of_memory();
    // Asking for one byte more finds the entry's end, which tests its checksum.
    const bool is_read = zip_fread(file, content->items, size) == (int64_t)size &&
                         zip_fread(file, content->items + size, 1) == 0;
    content->items[size] = 0;
    if (!is_read) {
        rt_fail(report, "cannot unzip it, as it is damaged");
        rt_bytes_free(content);
    }
    zip_fclose(file);
    return is_read;
}
