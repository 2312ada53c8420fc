#include "import/unpack.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "import/decompress.h"
#include "import/zip_archive.h"
#include "io/allowed_paths.h"
#include "io/read.h"

struct UnpackedFile {
    char *given_path, *replay_path;
    FILE *replay; // its plain content, in a temporary file; or NULL if it is on the disk
    size_t replay_size;
    ZipArchive *zip; // or NULL
    VirtualFiles files;
};

static bool flush_temporary(FILE *stream, Report *report) {
    return (fflush(stream) == 0 && !ferror(stream)) ||
           rt_fail(report, "cannot unpack it to a temporary file: %s", strerror(errno));
}

static FILE *extract(const ZipArchive *zip, const char *name, Report *report) {
    FILE *stream = io_open_scratch_file(report);
    if (stream && zip_archive_extract(zip, name, stream, report) && flush_temporary(stream, report))
        return stream;
    if (stream)
        fclose(stream);
    return NULL;
}

// The entry that a path such as "x.zip/models/../a.png" names, for g_free; or NULL.
static char *entry_name(const UnpackedFile *unpacked, const char *path) {
    const size_t length = strlen(unpacked->given_path);
    if (!unpacked->zip || strncmp(path, unpacked->given_path, length) != 0 || path[length] != '/')
        return NULL;
    return g_canonicalize_filename(path + length + strspn(path + length, "/"), "/");
}

static bool covers_path(void *user, const char *path, size_t *size) {
    const UnpackedFile *unpacked = user;
    if (strcmp(path, unpacked->replay_path) == 0) {
        *size = unpacked->replay_size;
        return true;
    }
    char *name = entry_name(unpacked, path);
    *size = name ? zip_archive_size(unpacked->zip, name) : 0;
    const bool is_inside = name != NULL;
    g_free(name);
    return is_inside;
}

// The replay is opened several times, one after another, and unpacked once.
static FILE *open_file(void *user, const char *path, Report *report) {
    const UnpackedFile *unpacked = user;
    FILE *stream;
    if (strcmp(path, unpacked->replay_path) == 0) {
        if (!(stream = fdopen(dup(fileno(unpacked->replay)), "rb")))
            rt_fail(report, "%s", strerror(errno));
    } else {
        char *name = entry_name(unpacked, path);
        stream = extract(unpacked->zip, name, report);
        g_free(name);
    }
    if (stream && fseek(stream, 0, SEEK_SET) == 0)
        return stream;
    if (stream)
        fclose(stream);
    rt_fail_in(report, "%s", path);
    return NULL;
}

// Its log may be a link, which may have come with the folder.
static bool open_folder(UnpackedFile *unpacked, Report *report) {
    const char *folder = unpacked->given_path;
    unpacked->replay_path =
        rt_format("%s%s" RECORDER_LOG, folder, g_str_has_suffix(folder, "/") ? "" : "/");
    if (!os_is_file(unpacked->replay_path))
        return rt_fail(report, "%s: is a folder, and holds no recording (" RECORDER_LOG ")",
                       folder);
    return allowed_paths_check(NULL, unpacked->replay_path, unpacked->replay_path, report);
}

static bool open_zip(UnpackedFile *unpacked, FILE *packed, Report *report) {
    unpacked->zip = zip_archive_open(packed, io_file_size(unpacked->given_path), report);
    const char *name = unpacked->zip ? zip_archive_replay(unpacked->zip, report) : NULL;
    if (!name)
        return false;
    unpacked->replay_path = rt_format("%s%s", unpacked->given_path, name);
    return (unpacked->replay = extract(unpacked->zip, name, report)) != NULL;
}

static bool open_compressed(UnpackedFile *unpacked, Decompressor *decompress, FILE *packed,
                            Report *report) {
    const char *path = unpacked->replay_path = rt_copy_text(unpacked->given_path);
    bool is_cut_short = false;
    const bool is_read =
        (unpacked->replay = io_open_scratch_file(report)) &&
        decompress(packed, io_file_size(path), unpacked->replay, &is_cut_short, report) &&
        flush_temporary(unpacked->replay, report);
    fclose(packed);
    if (is_read && is_cut_short && !ftello(unpacked->replay))
        return rt_fail(report, "it is cut short, and nothing of it can be unpacked");
    if (is_read && is_cut_short)
        rt_warn(report, "%s is cut short; only its first %lld bytes could be unpacked", path,
                (long long)ftello(unpacked->replay));
    return is_read;
}

static bool open_any_file(UnpackedFile *unpacked, Report *report) {
    const char *path = unpacked->given_path;
    char start[8];
    const size_t size = io_peek_file(path, start, sizeof start, report);
    Decompressor *decompress = decompressor_for(start, size);
    if (!decompress && !zip_recognise(start, size)) {
        unpacked->replay_path = rt_copy_text(path);
        return size > 0;
    }
    FILE *packed = io_open_input(path, report);
    if (!packed)
        return false;
    if (!(decompress ? open_compressed(unpacked, decompress, packed, report)
                     : open_zip(unpacked, packed, report)))
        return rt_fail_in(report, "%s", path);
    unpacked->replay_size = (size_t)ftello(unpacked->replay);
    unpacked->files =
        (VirtualFiles){.covers_path = covers_path, .open = open_file, .user = unpacked};
    io_mount_virtual_files(&unpacked->files);
    return true;
}

UnpackedFile *unpacked_file_open(const char *path, Report *report) {
    UnpackedFile *unpacked = rt_alloc(1, sizeof *unpacked);
    unpacked->given_path = rt_copy_text(path);
    if ((os_is_folder(path) ? open_folder : open_any_file)(unpacked, report))
        return unpacked;
    unpacked_file_destroy(unpacked);
    return NULL;
}

const char *unpacked_file_replay_path(const UnpackedFile *unpacked) {
    return unpacked->replay_path;
}

bool unpacked_name_has_extension(const char *path, const char *extension) {
    char *name = rt_copy_text(path);
    if (os_path_has_extension(name, ".gz") || os_path_has_extension(name, ".zst"))
        *strrchr(name, '.') = '\0';
    const bool has = os_path_has_extension(name, extension);
    free(name);
    return has;
}

bool unpacked_file_is_on_disk(const UnpackedFile *unpacked) {
    return !unpacked->replay;
}

void unpacked_file_destroy(UnpackedFile *unpacked) {
    if (!unpacked)
        return;
    io_mount_virtual_files(NULL);
    if (unpacked->replay)
        fclose(unpacked->replay);
    zip_archive_close(unpacked->zip);
    free(unpacked->given_path);
    free(unpacked->replay_path);
    free(unpacked);
}
