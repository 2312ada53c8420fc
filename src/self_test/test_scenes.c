// Writes the self-test's logs, images and LUT, and makes its shots.
#include "self_test/test_scenes.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

#include "base/color.h"
#include "io/output.h"
#include "model/image.h"
#include "os/file.h"
#include "os/path.h"
#include "self_test/known_frames.h"

// At 30 frames a second, with a shutter of 180 degrees.
static const double SHUTTERS_PER_SECOND = 60;
// A known frame's entities exist for this long before and after it.
static const double HALF_LIFETIME_SECONDS = 0.25;

enum { STRIPE_COUNT = 16, STRIPE_TEXELS = 8 };
enum { PILLAR_ROWS = 40, PILLARS_PER_ROW = 6 };

// ---- Files

static bool write_file(const TestScenes *scenes, const char *name, const void *data, size_t size,
                       Report *report) {
    char *path = os_path_join(scenes->folder, name);
    const bool is_written = output_write_file(path, data, size, report);
    free(path);
    return is_written;
}

static bool write_image(const TestScenes *scenes, const char *name, const Image *image,
                        Report *report) {
    Bytes png = {0};
    const bool is_written = image_encode_png(image, &png, report) &&
                            write_file(scenes, name, png.items, png.count, report);
    rt_bytes_free(&png);
    return is_written;
}

static bool write_quarters_image(const TestScenes *scenes, Report *report) {
    uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 255};
    const Image image = {.width = 2, .height = 2, .pixels = pixels};
    return write_image(scenes, QUARTERS_IMAGE, &image, report);
}

static bool write_stripes_image(const TestScenes *scenes, Report *report) {
    const int side = STRIPE_COUNT * STRIPE_TEXELS;
    Image image = image_allocate(side, side);
    image_fill_black(&image);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x += 2 * STRIPE_TEXELS)
            memset(image_pixel(&image, x, y), UINT8_MAX, (size_t)4 * STRIPE_TEXELS);
    }
    const bool is_written = write_image(scenes, STRIPES_IMAGE, &image, report);
    image_free(&image);
    return is_written;
}

static bool write_lut(const TestScenes *scenes, Report *report) {
    static const char text[] = "LUT_3D_SIZE 2\n"
                               "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n";
    return write_file(scenes, ROTATING_LUT, text, strlen(text), report);
}

// The log has ' for ".
static bool adopt_and_write_log(GString *log, const char *path, Report *report) {
    g_strdelimit(log->str, "'", '"');
    const bool is_written = output_write_file(path, log->str, log->len, report);
    g_string_free(log, TRUE);
    return is_written;
}

// ---- The known frames

// The known frame of this index is at world time index + 0.5.
static void append_known_entity(GString *log, int frame_index, int entity_index) {
    const KnownEntity *entity = &known_frames[frame_index].entities[entity_index];
    char *name =
        entity->name ? rt_copy_text(entity->name) : rt_format("%d-%d", frame_index, entity_index);
    g_string_append_printf(log, "{'entity':'%s',%s}\n", name, entity->declaration);
    for (int side = -1; side <= 1; side += 2) {
        const double seconds = side * HALF_LIFETIME_SECONDS;
        const double x = entity->position.x + entity->streak_metres * SHUTTERS_PER_SECOND * seconds;
        g_string_append_printf(log, "{'t':%g,'entity':'%s','pos':[%.9g,%.9g,%.9g]}\n",
                               frame_index + 0.5 + seconds, name, x, entity->position.y,
                               entity->position.z);
    }
    g_string_append_printf(log, "{'t':%d,'entity':'%s','gone':true}\n", frame_index + 1, name);
    free(name);
}

static GString *create_known_frames_log(void) {
    // The field of view is twice the angle whose tangent is 0.9.
    GString *log =
        g_string_new("{'retake_log':1,'background':'#000000','ambient':'#000000',"
                     "'sun':{'direction':[1,0,1],'color':'#ffffff'},'subject':'origin'}\n"
                     "{'entity':'origin','size':0}\n"
                     "{'t':0,'entity':'origin'}\n"
                     "{'t':0,'camera':'game','pos':[0,0,10],'fov':83.97442499163333}\n");
    for (int frame = 0; frame < known_frame_count; frame++) {
        for (int i = 0; i < MAX_KNOWN_ENTITIES && known_frames[frame].entities[i].declaration; i++)
            append_known_entity(log, frame, i);
    }
    return log;
}

static bool adopt_and_set(Shot *shot, const char *key, char *value, Report *report) {
    const bool is_set = shot_set(shot, key, value, report);
    free(value);
    return is_set;
}

static bool set_known_frame(Shot *shot, const TestScenes *scenes, int index, Report *report) {
    const KnownFrame *known = &known_frames[index];
    char *size = rt_format("%dx%d", KNOWN_FRAME_WIDTH, KNOWN_FRAME_HEIGHT);
    bool ok = adopt_and_set(shot, "output.size", size, report) &&
              shot_set(shot, "output.fps", "30", report) &&
              shot_set(shot, "blur.shutter", "180", report) &&
              shot_set(shot, "blur.quality", "fast", report) &&
              adopt_and_set(shot, "from", rt_format("%d", index), report) &&
              adopt_and_set(shot, "to", rt_format("%d", index + 1), report);
    if (ok && known->uses_lut)
        ok = adopt_and_set(shot, "look.lut", os_path_join(scenes->folder, ROTATING_LUT), report);
    for (int i = 0; ok && i < MAX_KNOWN_SETTINGS && known->settings[i]; i++)
        ok = shot_add_variation(shot, known->settings[i], report);
    return ok;
}

Shot *test_scenes_create_known_shot(const TestScenes *scenes, int index, Report *report) {
    Shot *shot = shot_create();
    if (shot_add_preset(shot, "plain", report) && set_known_frame(shot, scenes, index, report))
        return shot;
    shot_destroy(shot);
    return NULL;
}

// ---- The scene that is timed

// The camera chases a shiny ball between rows of textured pillars, over the default stage.
static GString *create_speed_log(void) {
    GString *log = g_string_new(
        "{'retake_log':1,'subject':'ball','ground_height':0}\n"
        "{'entity':'ball','shape':'sphere','size':1.5,'color':'#ff4010','roughness':0.3,"
        "'effect':{'kind':'sparks'},'light':{'color':'#ffc080','range':8}}\n"
        "{'t':0,'entity':'ball','pos':[0,0.75,-5]}\n"
        "{'t':1,'entity':'ball','pos':[0,0.75,-35]}\n"
        "{'t':0,'camera':'game','pos':[0.5,2,0]}\n"
        "{'t':1,'camera':'game','pos':[-0.5,2,-30]}\n");
    for (int i = 0; i < PILLAR_ROWS * PILLARS_PER_ROW; i++) {
        const int row = i / PILLARS_PER_ROW;
        const int column = i % PILLARS_PER_ROW;
        char color[COLOR_TEXT_SIZE];
        rt_color_format(rt_color_from_palette((size_t)row), color);
        g_string_append_printf(log,
                               "{'entity':'%d','shape':'cylinder','size':[1,4,1],'color':'%s',"
                               "'image':'" STRIPES_IMAGE "'}\n"
                               "{'t':0,'entity':'%d','pos':[%g,2,%d]}\n",
                               i, color, i, 7 * (column - (PILLARS_PER_ROW - 1) / 2.0), -5 * row);
    }
    return log;
}

Shot *test_scenes_create_speed_shot(const char *size, Report *report) {
    Shot *shot = shot_create();
    if (shot_set(shot, "output.size", size, report))
        return shot;
    shot_destroy(shot);
    return NULL;
}

// ---- The folder

bool test_scenes_init(TestScenes *scenes, Report *report) {
    *scenes = (TestScenes){.folder = os_folder_create_temporary()};
    if (!scenes->folder)
        return rt_fail(report, "cannot create a temporary folder for the test's scenes: %s",
                       strerror(errno));
    scenes->known_frames_replay = os_path_join(scenes->folder, "known.jsonl");
    scenes->speed_replay = os_path_join(scenes->folder, "speed.jsonl");
    if (write_quarters_image(scenes, report) && write_stripes_image(scenes, report) &&
        write_lut(scenes, report) &&
        adopt_and_write_log(create_known_frames_log(), scenes->known_frames_replay, report) &&
        adopt_and_write_log(create_speed_log(), scenes->speed_replay, report))
        return true;
    test_scenes_free(scenes);
    return false;
}

void test_scenes_free(TestScenes *scenes) {
    if (!scenes->folder)
        return;
    StringList names = os_folder_list(scenes->folder);
    EACH (name, names) {
        char *path = os_path_join(scenes->folder, *name);
        os_remove(path);
        free(path);
    }
    string_list_free(&names);
    os_folder_remove_if_empty(scenes->folder);
    free(scenes->folder);
    free(scenes->known_frames_replay);
    free(scenes->speed_replay);
    *scenes = (TestScenes){0};
}
