// Unpacks a replay to a temporary file, and serves it and the rest of its zip as virtual files.
#include "import/unpack.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "import/decompress.h"
#include "import/zip_archive.h"
#include "io/allowed_paths.h"
#include "io/read.h"

struct UnpackedFile {
    char *given_path;
    char *replay_path;
    FILE *replay; // its unpacked content, in a temporary file; or NULL if it is on the disk
    size_t replay_size;
    ZipArchive *zip; // or NULL
    VirtualFiles virtual_files;
};

static bool flush_temporary(FILE *stream, Report *report) {
    return (fflush(stream) == 0 && !ferror(stream)) ||
           rt_fail(report, "cannot unpack it to a temporary file: %s", strerror(errno));
}

// Returns a temporary file with the entry's content, or NULL.
static FILE *extract_entry(const ZipArchive *zip, const char *name, Report *report) {
    FILE *stream = io_open_scratch_file(report);
    if (!stream)
        return NULL;
    if (zip_archive_extract(zip, name, stream, report) && flush_temporary(stream, report))
        return stream;
    fclose(stream);
    return NULL;
}

// ---- Virtual files

// The entry that a path such as "x.zip/models/../a.png" names, for free(). NULL if the path is not
// inside the zip.
static char *entry_name(const UnpackedFile *unpacked, const char *path) {
    const size_t length = strlen(unpacked->given_path);
    if (!unpacked->zip || strncmp(path, unpacked->given_path, length) != 0 ||
        !os_path_is_separator(path[length]))
        return NULL;
    return zip_normalise_path(path + length);
}

static bool covers_path(void *user, const char *path, size_t *size) {
    const UnpackedFile *unpacked = user;
    if (strcmp(path, unpacked->replay_path) == 0) {
        *size = unpacked->replay_size;
        return true;
    }
    char *name = entry_name(unpacked, path);
    *size = name ? zip_archive_entry_size(unpacked->zip, name) : 0;
    const bool is_inside = name != NULL;
    free(name);
    return is_inside;
}

// The replay is opened several times, one after another, and unpacked once.
static FILE *open_virtual_file(void *user, const char *path, Report *report) {
    const UnpackedFile *unpacked = user;
    FILE *stream;
    if (strcmp(path, unpacked->replay_path) == 0) {
        stream = os_stream_duplicate(unpacked->replay);
        if (!stream)
            rt_fail(report, "%s", strerror(errno));
    } else {
        char *name = entry_name(unpacked, path);
        stream = extract_entry(unpacked->zip, name, report);
        free(name);
    }
    if (stream && os_stream_seek(stream, 0, SEEK_SET))
        return stream;
    if (stream)
        fclose(stream);
    rt_fail_in(report, "%s", path);
    return NULL;
}

// ---- Opening

// The folder's log may be a link that came with the folder, so its target must be an allowed path.
static bool open_folder(UnpackedFile *unpacked, Report *report) {
    const char *folder = unpacked->given_path;
    unpacked->replay_path = os_path_join(folder, RECORDER_LOG_NAME);
    if (!os_is_file(unpacked->replay_path))
        return rt_fail(report, "%s: is a folder, and holds no recording (" RECORDER_LOG_NAME ")",
                       folder);
    return allowed_paths_check(NULL, unpacked->replay_path, unpacked->replay_path, report);
}

static bool adopt_zip(UnpackedFile *unpacked, FILE *packed, Report *report) {
    unpacked->zip = zip_archive_adopt_stream(packed, io_file_size(unpacked->given_path), report);
    const char *name = unpacked->zip ? zip_archive_find_replay(unpacked->zip, report) : NULL;
    if (!name)
        return false;
    unpacked->replay_path = rt_format("%s%s", unpacked->given_path, name);
    unpacked->replay = extract_entry(unpacked->zip, name, report);
    return unpacked->replay != NULL;
}

static bool adopt_compressed(UnpackedFile *unpacked, Decompressor *decompress, FILE *packed,
                             Report *report) {
    const char *path = unpacked->given_path;
    unpacked->replay_path = rt_copy_text(path);
    unpacked->replay = io_open_scratch_file(report);
    bool is_truncated = false;
    const bool is_read =
        unpacked->replay &&
        decompress(packed, io_file_size(path), unpacked->replay, &is_truncated, report) &&
        flush_temporary(unpacked->replay, report);
    fclose(packed);
    if (!is_read || !is_truncated)
        return is_read;
    const int64_t size = os_stream_tell(unpacked->replay);
    if (size == 0)
        return rt_fail(report, "it is cut short, and nothing of it can be unpacked");
    rt_warn(report, "%s is cut short; only its first %" PRId64 " bytes could be unpacked", path,
            size);
    return true;
}

static bool open_file(UnpackedFile *unpacked, Report *report) {
    const char *path = unpacked->given_path;
    char start[8];
    const size_t size = io_peek_file(path, start, sizeof start, report);
    Decompressor *decompress = decompressor_for(start, size);
    if (!decompress && !zip_recognise(start, size)) {
        unpacked->replay_path = rt_copy_text(path);
        return size > 0; // otherwise io_peek_file has reported why
    }
    FILE *packed = io_open_input(path, report);
    if (!packed)
        return false;
    const bool is_unpacked = decompress ? adopt_compressed(unpacked, decompress, packed, report)
                                        : adopt_zip(unpacked, packed, report);
    if (!is_unpacked)
        return rt_fail_in(report, "%s", path);
    unpacked->replay_size = (size_t)os_stream_tell(unpacked->replay);
    unpacked->virtual_files =
        (VirtualFiles){.covers_path = covers_path, .open = open_virtual_file, .user = unpacked};
    io_mount_virtual_files(&unpacked->virtual_files);
    return true;
}

UnpackedFile *unpacked_file_open(const char *path, Report *report) {
    UnpackedFile *unpacked = rt_alloc(1, sizeof *unpacked);
    unpacked->given_path = rt_copy_text(path);
    const bool is_open =
        os_is_folder(path) ? open_folder(unpacked, report) : open_file(unpacked, report);
    if (is_open)
        return unpacked;
    unpacked_file_destroy(unpacked);
    return NULL;
}

void unpacked_file_destroy(UnpackedFile *unpacked) {
    if (!unpacked)
        return;
    io_mount_virtual_files(NULL);
    if (unpacked->replay)
        fclose(unpacked->replay);
    zip_archive_destroy(unpacked->zip);
    free(unpacked->given_path);
    free(unpacked->replay_path);
    free(unpacked);
}

const char *unpacked_file_replay_path(const UnpackedFile *unpacked) {
    return unpacked->replay_path;
}

bool unpacked_file_is_on_disk(const UnpackedFile *unpacked) {
    return !unpacked->replay;
}

bool unpacked_name_has_extension(const char *path, const char *extension) {
    char *name = rt_copy_text(path);
    if (os_path_has_extension(name, ".gz") || os_path_has_extension(name, ".zst"))
        *strrchr(name, '.') = '\0';
    const bool has_extension = os_path_has_extension(name, extension);
    free(name);
    return has_extension;
}
