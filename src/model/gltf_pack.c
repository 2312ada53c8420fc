// Gathers a glTF's buffers and pictures, wherever they are, into one file.
#include <ctype.h>
#include <string.h>

#include "io/read.h"
#include "model/glb.h"
#include "model/gltf.h"
#include "model/image.h"
#include "take/asset_scrub.h"

static bool decode_base64(const char *text, Bytes *data, Report *report) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, count = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return rt_fail(report, "its embedded data is not base64");
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            rt_bytes_put_uint(data, bits >> count, 1);
        }
    }
    return true;
}

static bool is_embedded(const char *uri) {
    return strncmp(uri, "data:", 5) == 0 && strstr(uri, ";base64,");
}

static char *path_from_uri(const char *uri, const char *model_path) {
    char *decoded = rt_copy_text(uri), *out = decoded;
    for (; *uri; uri++) {
        if (uri[0] == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            *out++ = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        } else {
            *out++ = *uri;
        }
    }
    *out = 0;
    char *path = os_path_beside(model_path, decoded);
    free(decoded);
    return path;
}

// Adds their sizes to `total`, each as often as it is named.
static bool check_side_files(const json_t *json, const char *list, const char *model_path,
                             const PathSet *places, size_t *total, Report *report) {
    size_t number;
    const json_t *item;
    json_array_foreach (json_object_get(json, list), number, item) {
        const char *uri = json_string_value(json_object_get(item, "uri"));
        if (!uri || is_embedded(uri))
            continue;
        char *path = path_from_uri(uri, model_path);
        bool allowed = allowed_paths_check_not_url(uri, report) &&
                       allowed_paths_check(places, model_path, path, report);
        *total += io_file_size(path);
        free(path);
        if (!allowed)
            return rt_fail_in(report, "%s[%zu]", list, number);
        if (*total > (size_t)FILE_MAX_MIB << 20)
            return rt_fail(report,
                           "it is too large with the files that it names; the limit is %d MiB",
                           FILE_MAX_MIB);
    }
    return true;
}

static bool load_uri(const char *uri, const char *model_path, Bytes *data, Report *report) {
    if (is_embedded(uri))
        return decode_base64(strstr(uri, ";base64,") + 8, data, report);
    char *path = path_from_uri(uri, model_path);
    bool loaded = io_read_file(path, data, report);
    free(path);
    return loaded;
}

static bool move_views(json_t *json, const ByteCursor *buffers, size_t count, Bytes *binary,
                       Report *report) {
    size_t *offsets = rt_alloc(count, sizeof *offsets), number;
    for (size_t i = 0; i < count; i++)
        offsets[i] = glb_add_data(binary, buffers[i]);
    bool valid = true;
    json_t *view;
    json_array_foreach (json_object_get(json, "bufferViews"), number, view) {
        size_t buffer = glb_unsigned(json_object_get(view, "buffer"), SIZE_MAX);
        size_t offset = glb_unsigned(json_object_get(view, "byteOffset"), 0);
        if (buffer >= count || offset > buffers[buffer].remaining ||
            glb_unsigned(json_object_get(view, "byteLength"), 0) >
                buffers[buffer].remaining - offset) {
            valid = rt_fail(report, "bufferViews[%zu] runs past its buffer", number);
            break;
        }
        offset += offsets[buffer];
        json_object_set_new(view, "buffer", json_integer(0));
        json_object_set_new(view, "byteOffset", json_integer((json_int_t)offset));
    }
    free(offsets);
    return valid;
}

static bool pack_buffers(const Glb *glb, const char *path, Bytes *binary, Report *report) {
    const json_t *list = json_object_get(glb->json, "buffers");
    size_t count = json_array_size(list);
    Bytes *loaded = rt_alloc(count, sizeof *loaded);
    ByteCursor *buffers = rt_alloc(count, sizeof *buffers);
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(list, i), "uri"));
        valid = !uri || load_uri(uri, path, &loaded[i], report) ||
                rt_fail_in(report, "buffers[%zu]", i);
        buffers[i] = uri || i > 0 ? rt_bytes_cursor(&loaded[i]) : glb->binary;
    }
    valid = valid && move_views(glb->json, buffers, count, binary, report);
    for (size_t i = 0; i < count; i++)
        rt_bytes_free(&loaded[i]);
    free(loaded);
    free(buffers);
    return valid;
}

static bool pack_images(json_t *json, const char *path, Bytes *binary, Report *report) {
    size_t number;
    json_t *image;
    json_array_foreach (json_object_get(json, "images"), number, image) {
        const char *uri = json_string_value(json_object_get(image, "uri"));
        if (!uri)
            continue;
        Bytes data = {0};
        bool loaded = load_uri(uri, path, &data, report);
        if (loaded) {
            const char *type = image_mime_type(rt_bytes_cursor(&data));
            int view = glb_add_buffer_view(json, binary, rt_bytes_cursor(&data));
            json_object_set_new(image, "bufferView", json_integer(view));
            if (type)
                json_object_set_new(image, "mimeType", json_string(type));
            json_object_del(image, "uri");
        }
        rt_bytes_free(&data);
        if (!loaded)
            return rt_fail_in(report, "images[%zu]", number);
    }
    return true;
}

// A file that asks for more than these would load wrongly, so it is refused. Extensions that only
// refine a material's or light's look are safe to pass over.
static bool check_extensions(const json_t *json, Report *report) {
    static const char *const understood[] = {"KHR_mesh_quantization", "KHR_texture_transform",
                                             "KHR_materials_", "KHR_lights_"};
    size_t number;
    const json_t *required;
    json_array_foreach (json_object_get(json, "extensionsRequired"), number, required) {
        const char *name = json_is_string(required) ? json_string_value(required) : "?";
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(understood); i++)
            known |= strncmp(name, understood[i], strlen(understood[i])) == 0;
        if (!known)
            return rt_fail(report, "needs the extension %s; export the model again without it",
                           name);
    }
    return true;
}

// The take's writer would do this, but importers take names from the model before then.
static void scrub(Bytes *packed) {
    Bytes scrubbed = {0};
    rt_scrub_asset(rt_bytes_cursor(packed), &scrubbed);
    if (scrubbed.has_failed)
        rt_out_of_memory();
    if (scrubbed.count) {
        rt_bytes_free(packed);
        *packed = scrubbed;
    }
}

bool gltf_pack(const char *path, const PathSet *places, Bytes *packed, Report *report) {
    Bytes file = {0}, binary = {0};
    Glb glb = {0};
    bool valid = io_read_file(path, &file, report);
    size_t total = file.count;
    if (valid &&
        !(glb_parse(rt_bytes_cursor(&file), &glb, report) && check_extensions(glb.json, report) &&
          check_side_files(glb.json, "buffers", path, places, &total, report) &&
          check_side_files(glb.json, "images", path, places, &total, report) &&
          pack_buffers(&glb, path, &binary, report) &&
          pack_images(glb.json, path, &binary, report)))
        valid = rt_fail_in(report, "%s", path);
    rt_bytes_free(&file);
    if (valid)
        glb_assemble(glb.json, &binary, packed);
    json_decref(glb.json);
    rt_bytes_free(&binary);
    if (valid)
        scrub(packed);
    return valid;
}

bool gltf_pack_and_read_metadata(const char *path, const PathSet *places, Bytes *packed,
                                 Model *model, Report *report) {
    *model = (Model){0};
    if (!gltf_pack(path, places, packed, report))
        return false;
    bool valid = gltf_read_metadata(rt_bytes_cursor(packed), model, report);
    if (valid && !model->primitives.count)
        rt_warn(report, "%s has no triangles to draw", path);
    return valid || rt_fail_in(report, "%s", path);
}
