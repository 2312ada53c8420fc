#include "malformed.h"

#include "take/framing.h"
#include "take/properties.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN
#endif
#ifdef HAS_ASAN
#define CAP "" // it reserves terabytes of addresses
#else
#define CAP "ulimit -v 1000000; "
#endif

void check_fails_in_limited_memory(const char *arguments, const char *cause) {
    int status =
        run_shell(CAP "$RETAKE %s >stdout 2>all; [ $? = 1 ] && tail -n 1 all >stderr", arguments);
    if (status != 0 || !strstr(read_text("stderr"), cause))
        fail_msg("%s: wanted status 1 and \"%s\" in: %s", arguments, cause, read_text("all"));
}

void write_and_free_bytes(const char *path, Bytes *bytes) {
    CHECK(output_write_file(path, bytes->items, bytes->count, &test_report));
    rt_bytes_free(bytes);
}

static void put_big_endian(Bytes *bytes, uint32_t value, int size) {
    while (size-- > 0)
        rt_bytes_put_uint(bytes, value >> 8 * size, 1);
}

void write_png_with_false_size(const char *path, uint32_t width, uint32_t height) {
    Bytes small = {0}, png = {0};
    CHECK(image_encode_png(&(Image){1, 1, (uint8_t[4]){0}}, &small, &test_report));
    rt_bytes_put(&png, small.items, 16);
    put_big_endian(&png, width, 4);
    put_big_endian(&png, height, 4);
    rt_bytes_put(&png, small.items + 24, 5);
    put_big_endian(&png, rt_crc32(png.items + 12, 17), 4);
    rt_bytes_put(&png, small.items + 33, small.count - 33);
    write_and_free_bytes(path, &png);
    rt_bytes_free(&small);
}

void raw_take_define(RawTake *forgery, DefinitionKind kind, const char *name, const char *key,
                     const char *value) {
    Bytes props = {0};
    if (key)
        rt_properties_put_text(&props, key, value);
    CHECK(rt_catalog_define(&forgery->catalog, forgery->catalog.definitions.count, kind, name,
                            rt_bytes_cursor(&props)));
    rt_bytes_free(&props);
}

RawTake raw_take_start(void) {
    RawTake forgery = {0};
    raw_take_define(&forgery, KIND_HEADER, "", NULL, NULL);
    return forgery;
}

void raw_take_add_rows(RawTake *forgery, size_t track, size_t rows) {
    const size_t header[] = {track, 0, rows, 2};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        rt_bytes_put_varint(&forgery->blocks, header[i]);
    rt_bytes_put_sized(&forgery->blocks, (char[18]){0}, 18);
}

void raw_take_write(RawTake *forgery, const char *path) {
    Bytes take = {0}, definitions = {0}, index = {0};
    Catalog *catalog = &forgery->catalog;
    rt_preamble_put(&take);
    rt_catalog_put_definitions(catalog, 0, &definitions);
    rt_record_put(&take, (RecordHeader){RECORD_DEFINITIONS}, rt_bytes_cursor(&definitions), 1);
    if (forgery->asset.remaining) {
        catalog->definitions.items[1].asset_offset = take.count;
        rt_record_put(&take, (RecordHeader){RECORD_ASSET, 1}, forgery->asset, 1);
    }
    CHECK(rt_catalog_add_chunk(catalog, (ChunkEntry){take.count, forgery->start, forgery->end},
                               rt_bytes_cursor(&forgery->blocks)));
    rt_record_put(&take, (RecordHeader){RECORD_CHUNK, 0, forgery->start, forgery->end},
                  rt_bytes_cursor(&forgery->blocks), 1);
    rt_catalog_put_index(catalog, &index);
    rt_record_put(&take, (RecordHeader){RECORD_INDEX}, rt_bytes_cursor(&index), 1);
    write_and_free_bytes(path, &take);
    rt_bytes_free(&definitions);
    rt_bytes_free(&index);
    rt_bytes_free(&forgery->blocks);
    rt_catalog_free(catalog);
}
