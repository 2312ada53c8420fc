// Packs a glTF: gathers its buffers and images, embedded or in other files, into one .glb.
#include <ctype.h>
#include <string.h>

#include "io/read.h"
#include "model/glb.h"
#include "model/gltf.h"
#include "model/image.h"
#include "take/asset_scrub.h"

typedef struct {
    const char *model_path;
    const PathSet *allowed_paths;
    Glb glb;           // the source; its JSON is edited into the packed file's
    Bytes binary;      // the packed file's one buffer
    size_t total_size; // bytes in the model's file and in those that it refers to
    Report *report;
} GltfPacker;

// GLib's decoder is of no use here, since it skips invalid characters in silence.
static bool decode_base64(const char *text, Bytes *data, Report *report) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, bit_count = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return rt_fail(report, "its embedded data is not base64");
        bits = bits << 6 | (unsigned)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            rt_bytes_put_uint(data, bits >> bit_count, 1);
        }
    }
    return true;
}

// The base64 text of a data URI, or NULL for any other URI.
static const char *find_embedded_data(const char *uri) {
    static const char scheme[] = "data:", marker[] = ";base64,";
    if (strncmp(uri, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *found = strstr(uri, marker);
    return found ? found + strlen(marker) : NULL;
}

// Decodes escapes such as %20. A percent sign that starts none stays, since many exporters do not
// escape file names. The caller frees the result.
static char *path_from_uri(const char *uri, const char *model_path) {
    char *decoded = rt_copy_text(uri);
    size_t length = 0;
    while (*uri) {
        if (uri[0] == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            const char hex[] = {uri[1], uri[2], '\0'};
            decoded[length++] = (char)strtol(hex, NULL, 16);
            uri += 3;
        } else {
            decoded[length++] = *uri;
            uri++;
        }
    }
    decoded[length] = '\0';
    os_path_convert_backslashes(model_path, decoded);
    char *path = os_path_beside(model_path, decoded);
    free(decoded);
    return path;
}

// Checks that the files of "buffers" or "images" may be read, and are not too large together. A
// file counts as often as it is named.
static bool check_external_files(GltfPacker *packer, const char *list_name) {
    Report *report = packer->report;
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(packer->glb.json, list_name), i, item) {
        const char *uri = json_string_value(json_object_get(item, "uri"));
        if (!uri || find_embedded_data(uri))
            continue;
        char *path = path_from_uri(uri, packer->model_path);
        bool is_allowed =
            allowed_paths_check_not_url(uri, report) &&
            allowed_paths_check(packer->allowed_paths, packer->model_path, path, report);
        if (is_allowed)
            packer->total_size += io_file_size(path);
        free(path);
        if (!is_allowed)
            return rt_fail_in(report, "%s[%zu]", list_name, i);
        if (packer->total_size > (size_t)FILE_MAX_MIB << 20)
            return rt_fail(report,
                           "it is too large with the files that it names; the limit is %d MiB",
                           FILE_MAX_MIB);
    }
    return true;
}

// Appends what the URI holds or names to `data`.
static bool read_uri(const GltfPacker *packer, const char *uri, Bytes *data) {
    const char *base64 = find_embedded_data(uri);
    if (base64)
        return decode_base64(base64, data, packer->report);
    char *path = path_from_uri(uri, packer->model_path);
    bool ok = io_read_file(path, data, packer->report);
    free(path);
    return ok;
}

// Where one of the source's buffers lies in the packed file's.
typedef struct {
    size_t offset, size;
} BufferRange;

static bool pack_buffer(GltfPacker *packer, const json_t *json, size_t index, BufferRange *range) {
    const char *uri = json_string_value(json_object_get(json, "uri"));
    Bytes content = {0};
    bool ok = !uri || read_uri(packer, uri, &content);
    if (ok) {
        // In a .glb, a first buffer with no URI is the binary chunk.
        ByteCursor data = !uri && index == 0 ? packer->glb.binary : rt_bytes_cursor(&content);
        *range =
            (BufferRange){.offset = glb_add_data(&packer->binary, data), .size = data.remaining};
    }
    rt_bytes_free(&content);
    return ok;
}

// Points a buffer view, or its meshopt extension, at the packed file's buffer.
static bool relocate_range(json_t *range, const BufferRange *buffers, size_t buffer_count) {
    size_t buffer = glb_unsigned(json_object_get(range, "buffer"), SIZE_MAX);
    size_t offset = glb_unsigned(json_object_get(range, "byteOffset"), 0);
    size_t size = glb_unsigned(json_object_get(range, "byteLength"), 0);
    if (buffer >= buffer_count || offset > buffers[buffer].size ||
        size > buffers[buffer].size - offset)
        return false;
    offset += buffers[buffer].offset;
    json_object_set_new(range, "buffer", json_integer(0));
    json_object_set_new(range, "byteOffset", json_integer((json_int_t)offset));
    return true;
}

static bool relocate_buffer_views(GltfPacker *packer, const BufferRange *buffers,
                                  size_t buffer_count) {
    size_t i;
    json_t *view;
    json_array_foreach (json_object_get(packer->glb.json, "bufferViews"), i, view) {
        json_t *compressed = glb_meshopt_extension(view);
        if (!relocate_range(compressed ? compressed : view, buffers, buffer_count))
            return rt_fail(packer->report, "bufferViews[%zu] runs past its buffer", i);
        if (compressed)
            json_object_set_new(view, "buffer", json_integer(1));
    }
    return true;
}

static bool pack_buffers(GltfPacker *packer) {
    const json_t *list = json_object_get(packer->glb.json, "buffers");
    size_t count = json_array_size(list);
    BufferRange *buffers = rt_alloc(count, sizeof *buffers);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (!pack_buffer(packer, json_array_get(list, i), i, &buffers[i]))
            ok = rt_fail_in(packer->report, "buffers[%zu]", i);
    }
    ok = ok && relocate_buffer_views(packer, buffers, count);
    free(buffers);
    return ok;
}

// Replaces the image's URI, if it has one, with a buffer view.
static bool pack_image(GltfPacker *packer, json_t *image) {
    const char *uri = json_string_value(json_object_get(image, "uri"));
    if (!uri)
        return true;
    Bytes content = {0};
    bool ok = read_uri(packer, uri, &content);
    if (ok) {
        ByteCursor data = rt_bytes_cursor(&content);
        int view = glb_add_buffer_view(packer->glb.json, &packer->binary, data);
        json_object_set_new(image, "bufferView", json_integer(view));
        const char *mime_type = image_mime_type(data);
        if (mime_type)
            json_object_set_new(image, "mimeType", json_string(mime_type));
        json_object_del(image, "uri");
    }
    rt_bytes_free(&content);
    return ok;
}

static bool pack_images(GltfPacker *packer) {
    size_t i;
    json_t *image;
    json_array_foreach (json_object_get(packer->glb.json, "images"), i, image) {
        if (!pack_image(packer, image))
            return rt_fail_in(packer->report, "images[%zu]", i);
    }
    return true;
}

// Whether a file that requires this extension can be read. One that only refines the look of a
// material or a light is safe to ignore, and one for a format of picture is left to the check of
// the pictures. A file that requires any other that Retake lacks would load wrongly.
static bool is_accepted_as_required(const char *extension_name) {
    static const char *const prefixes[] = {"KHR_mesh_quantization",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "MSFT_texture_dds",
                                           "KHR_materials_",
                                           "KHR_lights_",
                                           "KHR_node_visibility",
                                           "EXT_meshopt_compression",
                                           "KHR_meshopt_compression",
                                           GLTF_DRACO_EXTENSION,
                                           GLTF_INSTANCING_EXTENSION};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(extension_name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static bool check_required_extensions(const json_t *json, Report *report) {
    size_t i;
    const json_t *required;
    json_array_foreach (json_object_get(json, "extensionsRequired"), i, required) {
        const char *name = json_is_string(required) ? json_string_value(required) : "?";
        if (!is_accepted_as_required(name))
            return rt_fail(report, "needs the extension %s; export the model again without it",
                           name);
    }
    return true;
}

// Cuts each path that could reveal the user's folders to its last part. The take's writer would do
// this too, but importers read names from the model before then.
static void remove_folders_from_paths(Bytes *packed) {
    Bytes scrubbed = {0};
    rt_scrub_asset(rt_bytes_cursor(packed), &scrubbed);
    if (scrubbed.has_failed)
        rt_out_of_memory();
    if (scrubbed.count) {
        rt_bytes_free(packed);
        *packed = scrubbed;
    }
}

bool gltf_pack(const char *path, const PathSet *allowed_paths, Bytes *packed, Report *report) {
    Bytes file = {0};
    if (!io_read_file(path, &file, report)) {
        rt_bytes_free(&file);
        return false;
    }
    GltfPacker packer = {.model_path = path,
                         .allowed_paths = allowed_paths,
                         .total_size = file.count,
                         .report = report};
    bool ok = glb_parse(rt_bytes_cursor(&file), &packer.glb, report) &&
              check_required_extensions(packer.glb.json, report) &&
              check_external_files(&packer, "buffers") && check_external_files(&packer, "images") &&
              pack_buffers(&packer) && pack_images(&packer);
    // Each large copy is freed before the next is made.
    rt_bytes_free(&file);
    if (ok)
        glb_assemble(packer.glb.json, &packer.binary, packed);
    glb_free(&packer.glb);
    rt_bytes_free(&packer.binary);
    if (!ok)
        return rt_fail_in(report, "%s", path);
    remove_folders_from_paths(packed);
    return true;
}

bool gltf_pack_and_read_metadata(const char *path, const PathSet *allowed_paths, Bytes *packed,
                                 Model *model, Report *report) {
    *model = (Model){0};
    if (!gltf_pack(path, allowed_paths, packed, report))
        return false;
    if (!gltf_read_metadata(rt_bytes_cursor(packed), model, report)) {
        rt_bytes_free(packed);
        return rt_fail_in(report, "%s", path);
    }
    if (!model->primitives.count)
        rt_warn(report, "%s has nothing to draw", path);
    return true;
}
