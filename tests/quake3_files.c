// Encodes the game's formats. Only the Huffman codes come from Retake's reader, and real demos
// test those.
#include "quake3_files.h"

#include <zip.h>

#include "import/quake3/bit_reader.h"

static void put_words(Bytes *bytes, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_uint(bytes, words[i], 4);
}

static uint32_t float_bits(double value) {
    const float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

static void put_floats(Bytes *bytes, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_uint(bytes, float_bits(values[i]), 4);
}

#define PUT_WORDS(bytes, ...)                                                                      \
    put_words(bytes, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define PUT_FLOATS(bytes, ...)                                                                     \
    put_floats(bytes, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / 8)

static void put_repeated(Bytes *bytes, uint8_t value, size_t count) {
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_uint(bytes, value, 1);
}

static void put_name(Bytes *bytes, const char *name) {
    rt_bytes_put(bytes, name, strlen(name));
    put_repeated(bytes, 0, 64 - strlen(name));
}

// ---- Demos

enum { GAME_STATE = 2, CONFIG_STRING, COMMAND = 5, SNAPSHOT = 7, END };

static struct {
    char path[256];
    uint32_t block_number;
    uint8_t block[4096];
    size_t bit_count;
} demo;

static void write_raw_bits(uint32_t value, int count) {
    for (int i = 0; i < count; i++, demo.bit_count++)
        demo.block[demo.bit_count / 8] |= (uint8_t)((value >> i & 1) << demo.bit_count % 8);
}

static void write_bits(uint32_t value, int count) {
    static HuffmanTable table;
    if (!table.entries[0].length)
        huffman_table_init(&table);
    write_raw_bits(value, count % 8);
    for (int shift = count % 8; shift < count; shift += 8) {
        uint32_t code = 0;
        while (!table.entries[code].length || table.entries[code].byte != (value >> shift & 255))
            code++;
        write_raw_bits(code, table.entries[code].length);
    }
}

static void write_string(const char *text) {
    for (size_t i = 0; i <= strlen(text); i++)
        write_bits((uint8_t)text[i], 8);
}

static void start_block(uint32_t operation) {
    memset(demo.block, 0, sizeof demo.block);
    demo.bit_count = 0;
    demo.block_number++;
    write_bits(0, 32);
    write_bits(operation, 8);
}

static void end_block(void) {
    write_bits(END, 8);
    Bytes bytes = {0};
    const uint32_t size = (uint32_t)(demo.bit_count / 8 + 1);
    PUT_WORDS(&bytes, demo.block_number, size);
    rt_bytes_put(&bytes, demo.block, size);
    FILE *file = fopen(demo.path, "ab");
    CHECK(file && fwrite(bytes.items, 1, bytes.count, file) == bytes.count && fclose(file) == 0);
    rt_bytes_free(&bytes);
}

void add_game_state(const char *server_info) {
    const struct {
        uint32_t index;
        const char *text;
    } strings[] = {{0, server_info},
                   {544, "n\\^1A^7da\\t\\0\\model\\sarge\\hmodel\\sarge"},
                   {545, "n\\Bo\\t\\0\\model\\sarge\\hmodel\\sarge"}};
    start_block(GAME_STATE);
    write_bits(demo.block_number, 32);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        write_bits(CONFIG_STRING, 8);
        write_bits(strings[i].index, 16);
        write_string(strings[i].text);
    }
    write_bits(END, 8);
    write_bits(0, 32);
    write_bits(0, 32);
    end_block();
}

void start_demo(const char *path, const char *map) {
    snprintf(demo.path, sizeof demo.path, "%s", path);
    remove(path);
    char *info = rt_format("\\mapname\\%s\\protocol\\68", map);
    add_game_state(info);
    free(info);
}

void add_server_command(const char *command) {
    start_block(COMMAND);
    write_bits(demo.block_number, 32);
    write_string(command);
    end_block();
}

// A width of 0 is a float's.
static void write_fields(const double *values, const int *widths, int count, bool is_entity) {
    write_bits((uint32_t)count, 8);
    for (int i = 0; i < count; i++) {
        write_bits(values[i] != 0, 1);
        if (values[i] == 0)
            continue;
        write_bits(1, is_entity);  // it is not zero
        write_bits(1, !widths[i]); // it is not a whole number
        write_bits(widths[i] ? (uint32_t)(int32_t)values[i] : float_bits(values[i]),
                   widths[i] ? widths[i] : 32);
    }
}

void add_snapshot(const TestSnapshot *snapshot) {
    static const int entity_widths[ENTITY_FIELD_COUNT] = {
        [E_START_TIME] = 32,  [E_TYPE] = 8,      [E_EVENT_PARAMETER] = 8, [E_GROUND] = 10,
        [E_TRAJECTORY] = 8,   [E_FLAGS] = 19,    [E_OTHER] = 10,          [E_WEAPON] = 8,
        [E_CLIENT] = 8,       [E_DURATION] = 32, [E_SOLID] = 24,          [E_MODEL] = 8,
        [E_SECOND_OTHER] = 10};
    static const int player_widths[PLAYER_FIELD_COUNT] = {
        [P_BOB_CYCLE] = 8, [P_VIEW_HEIGHT] = 8, [P_MOVE_TYPE] = 8, [P_CLIENT] = 8, [P_WEAPON] = 5};
    start_block(SNAPSHOT);
    write_bits((uint32_t)snapshot->server_time, 32);
    write_bits(0, 24); // it is no delta, and has no flags and no area mask
    write_fields(snapshot->player, player_widths, PLAYER_FIELD_COUNT, false);
    write_bits(3, 2);  // it has arrays, and the first of them
    write_bits(1, 16); // of which it has the first item
    write_bits(100, 16);
    write_bits(0, 3);
    for (size_t i = 0; i < COUNT_OF(snapshot->entities) && snapshot->entities[i].number; i++) {
        write_bits((uint32_t)snapshot->entities[i].number, 10);
        write_bits(2, 2); // it is not removed, and has changes
        write_fields(snapshot->entities[i].fields, entity_widths, ENTITY_FIELD_COUNT, true);
    }
    write_bits(1023, 10);
    end_block();
}

void add_still_snapshots(int first_time, int last_time) {
    for (int time = first_time; time <= last_time; time += 50)
        add_snapshot(&(TestSnapshot){time, {[P_Z] = -26, [P_VIEW_HEIGHT] = 26}});
}

// ---- Archives

void add_to_pk3(const char *archive, const char *name, ByteCursor content) {
    zip_t *zip = zip_open(archive, ZIP_CREATE, NULL);
    CHECK(zip);
    zip_source_t *source = zip_source_buffer(zip, content.data, content.remaining, 0);
    CHECK(source && zip_file_add(zip, name, source, ZIP_FL_OVERWRITE) >= 0 && zip_close(zip) == 0);
}

void add_text_to_pk3(const char *archive, const char *name, const char *text) {
    add_to_pk3(archive, name,
               (ByteCursor){.data = (const uint8_t *)text, .remaining = strlen(text)});
}

static void add_and_free(const char *archive, const char *name, Bytes *content) {
    add_to_pk3(archive, name, rt_bytes_cursor(content));
    rt_bytes_free(content);
}

void add_texture_to_pk3(const char *archive, const char *name, uint32_t left, uint32_t right) {
    enum { SIDE = 16 };
    Bytes file = {0};
    rt_bytes_put(&file, (uint8_t[18]){[2] = 2, [12] = SIDE, [14] = SIDE, [16] = 24}, 18);
    for (int i = 0; i < SIDE * SIDE; i++)
        rt_bytes_put_uint(&file, i % SIDE < SIDE / 2 ? left : right, 3);
    add_and_free(archive, name, &file);
}

// ---- Maps

enum {
    SHADERS = 1,
    PLANES,
    MODELS = 7,
    BRUSHES,
    BRUSH_SIDES,
    VERTICES,
    INDICES,
    FOGS,
    SURFACES,
    LIGHTMAPS,
    LIGHT_GRID,
    LUMP_COUNT = 17
};

// Its nine vertices are in rows from the top, each from the left as seen from the origin.
static void put_wall(Bytes *lumps, TestWall wall) {
    const double d = wall.distance;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            PUT_FLOATS(&lumps[VERTICES], d - (column == 1) * wall.bulge, d * (1 - column),
                       d * (1 - row), column / 2.0, row / 2.0, 0.5, 0.5, -1, 0, 0);
            PUT_WORDS(&lumps[VERTICES], UINT32_MAX);
        }
    }
    PUT_WORDS(&lumps[INDICES], 0, 2, 8, 0, 8, 6);
    put_name(&lumps[SHADERS], wall.shader);
    PUT_WORDS(&lumps[SHADERS], 0, 1);
    for (int model = 0; model < 2; model++) {
        PUT_WORDS(&lumps[SURFACES], 0, UINT32_MAX, wall.bulge != 0 ? 2 : 1, 0, 9, 0, 6,
                  wall.light ? 0 : UINT32_MAX);
        put_repeated(&lumps[SURFACES], 0, 64);
        PUT_WORDS(&lumps[SURFACES], 3, 3);
    }
    put_repeated(&lumps[LIGHTMAPS], wall.light, wall.light ? 3 * 128 * 128 : 0);
}

static void put_fog(Bytes *lumps, TestWall wall) {
    const double far = 2 * wall.distance;
    put_name(&lumps[FOGS], wall.fog_shader);
    PUT_WORDS(&lumps[FOGS], 0, 0);
    PUT_WORDS(&lumps[BRUSHES], 0, 6, 0);
    PUT_FLOATS(&lumps[PLANES], -1, 0, 0, -wall.distance / 2, 1, 0, 0, far, 0, -1, 0, far, 0, 1, 0,
               far, 0, 0, -1, far, 0, 0, 1, far);
    for (uint32_t side = 0; side < 6; side++)
        PUT_WORDS(&lumps[BRUSH_SIDES], side, 0);
}

void add_map_to_pk3(const char *archive, const char *map, TestWall wall) {
    static const char entities[] =
        "{\n\"classname\" \"worldspawn\"\n\"gridsize\" \"512 512 512\"\n}\n";
    Bytes lumps[LUMP_COUNT] = {0};
    rt_bytes_put(&lumps[0], entities, sizeof entities);
    put_wall(lumps, wall);
    if (wall.fog_shader)
        put_fog(lumps, wall);
    for (int model = 0; model < 2; model++) {
        PUT_FLOATS(&lumps[MODELS], -512, -512, -512, 512, 512, 512);
        PUT_WORDS(&lumps[MODELS], (uint32_t)model, 1, 0, 0);
    }
    for (int point = 0; point < 27; point++)
        rt_bytes_put(&lumps[LIGHT_GRID], (uint8_t[8]){255, 255, 255}, 8);

    Bytes file = {0};
    rt_bytes_put(&file, "IBSP\56\0\0", 8);
    uint32_t offset = 8 + 8 * LUMP_COUNT;
    for (int i = 0; i < LUMP_COUNT; i++) {
        PUT_WORDS(&file, offset, (uint32_t)lumps[i].count);
        offset += (uint32_t)lumps[i].count;
    }
    for (int i = 0; i < LUMP_COUNT; i++) {
        rt_bytes_put(&file, lumps[i].items, lumps[i].count);
        rt_bytes_free(&lumps[i]);
    }
    char *name = rt_format("maps/%s.bsp", map);
    add_and_free(archive, name, &file);
    free(name);
}

// ---- Models

typedef struct {
    const char *name;
    Vec3 origin;
} TestTag;

// It has two frames, which are alike, and is drawn from both sides.
static void put_square_surface(Bytes *file, const char *texture) {
    rt_bytes_put(file, "IDP3", 4);
    put_name(file, "square");
    PUT_WORDS(file, 0, 2, 1, 4, 4, 108, 156, 224, 256, 320);
    PUT_WORDS(file, 0, 1, 2, 1, 3, 2, 0, 2, 1, 1, 2, 3);
    put_name(file, texture);
    PUT_WORDS(file, 0);
    PUT_FLOATS(file, 0, 0, 1, 0, 0, 1, 1, 1);
    for (int i = 0; i < 8; i++) {
        const int16_t vertex[4] = {0, i & 1 ? 512 : -512, i & 2 ? 512 : -512, 0};
        for (int j = 0; j < 4; j++)
            rt_bytes_put_uint(file, (uint16_t)vertex[j], 2);
    }
}

// `tags` ends with one that has no name.
static void add_model(const char *archive, const char *stem, uint32_t color, const TestTag *tags) {
    char *texture = rt_format("%s.tga", stem), *name = rt_format("%s.md3", stem);
    add_texture_to_pk3(archive, texture, color, color);
    uint32_t tag_count = 0;
    while (tags[tag_count].name)
        tag_count++;
    const uint32_t surface_offset = 108 + 2 * 112 * tag_count;
    Bytes file = {0};
    rt_bytes_put(&file, "IDP3\17\0\0", 8);
    put_name(&file, "");
    PUT_WORDS(&file, 0, 2, tag_count, 1, 0, 108, 108, surface_offset, surface_offset + 320);
    for (uint32_t i = 0; i < 2 * tag_count; i++) {
        const TestTag *tag = &tags[i % tag_count];
        put_name(&file, tag->name);
        PUT_FLOATS(&file, tag->origin.x, tag->origin.y, tag->origin.z, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    }
    put_square_surface(&file, texture);
    add_and_free(archive, name, &file);
    free(name);
    free(texture);
}

void add_player_to_pk3(const char *archive) {
    const struct {
        const char *name;
        uint32_t color;
        TestTag tags[3];
    } parts[] = {{"lower", 0xff0000, {{"tag_torso", {0, 0, 20}}}},
                 {"upper", 0x00ff00, {{"tag_head", {0, 0, 20}}, {"tag_weapon", {0, -20, 0}}}},
                 {"head", 0x0000ff, {{0}}}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *stem = rt_format("models/players/sarge/%s", parts[i].name);
        char *skin = rt_format("%s_default.skin", stem), *text = rt_format("square,%s.tga\n", stem);
        add_model(archive, stem, parts[i].color, parts[i].tags);
        add_text_to_pk3(archive, skin, text);
        free(text);
        free(skin);
        free(stem);
    }
    Bytes animations = {0};
    rt_bytes_put(&animations, "sex m\n", 6);
    for (int i = 0; i < 25; i++)
        rt_bytes_put(&animations, "0 2 2 20\n", 9);
    add_and_free(archive, "models/players/sarge/animation.cfg", &animations);
    add_model(archive, "models/weapons2/rocketl/rocketl", 0xffff00, (TestTag[]){{0}});
    add_model(archive, "models/weapons2/rocketl/rocketl_hand", 0,
              (TestTag[]){{"tag_weapon", {40, -20, 0}}, {0}});
}
