// Writes malformed PNGs and takes byte by byte, and runs Retake under a limit on memory.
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
#if defined(HAS_ASAN) || defined(_WIN32)
#define LIMIT_MEMORY "" // ASan and Wine reserve more addresses than that
#else
#define LIMIT_MEMORY "ulimit -v 1000000; "
#endif

enum { ZSTD_LEVEL = 1 };

void check_fails_in_limited_memory(const char *arguments, const char *cause) {
    int status = run_shell(
        LIMIT_MEMORY "$RETAKE %s >stdout 2>all; [ $? = 1 ] && tail -n 1 all >stderr", arguments);
    if (status != 0 || !strstr(read_text("stderr"), cause))
        fail_msg("%s: wanted status 1 and \"%s\" in: %s", arguments, cause, read_text("all"));
}

void write_and_free_bytes(const char *path, Bytes *bytes) {
    CHECK(output_write_file(path, bytes->items, bytes->count, &test_report));
    rt_bytes_free(bytes);
}

static void put_big_endian_u32(Bytes *bytes, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        rt_bytes_put_uint(bytes, value >> shift, 1);
}

void write_png_with_false_size(const char *path, uint32_t width, uint32_t height) {
    // Offsets in the file of the fields of its first chunk, IHDR.
    enum { TYPE = 12, WIDTH = 16, AFTER_HEIGHT = 24, CHECKSUM = 29, NEXT_CHUNK = 33 };
    const Image pixel = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    Bytes valid = {0};
    CHECK(image_encode_png(&pixel, &valid, &test_report));
    Bytes png = {0};
    rt_bytes_put(&png, valid.items, WIDTH);
    put_big_endian_u32(&png, width);
    put_big_endian_u32(&png, height);
    rt_bytes_put(&png, valid.items + AFTER_HEIGHT, CHECKSUM - AFTER_HEIGHT);
    put_big_endian_u32(&png, rt_crc32(png.items + TYPE, CHECKSUM - TYPE));
    rt_bytes_put(&png, valid.items + NEXT_CHUNK, valid.count - NEXT_CHUNK);
    write_and_free_bytes(path, &png);
    rt_bytes_free(&valid);
}

void raw_take_define(RawTake *take, DefinitionKind kind, const char *name, const char *key,
                     const char *value) {
    Bytes properties = {0};
    if (key)
        rt_properties_put_text(&properties, key, value);
    CHECK(rt_catalog_define(&take->catalog, take->catalog.definitions.count, kind, name,
                            rt_bytes_cursor(&properties)));
    rt_bytes_free(&properties);
}

RawTake raw_take_start(void) {
    RawTake take = {0};
    raw_take_define(&take, KIND_HEADER, "", NULL, NULL);
    return take;
}

void raw_take_add_rows(RawTake *take, size_t track, size_t row_count) {
    enum { COLUMN_COUNT = 2 };
    // A constant column is a zero byte for its form, and then its one value.
    static const char columns[COLUMN_COUNT * (1 + sizeof(double))] = {0};
    rt_bytes_put_varint(&take->blocks, track);
    rt_bytes_put_varint(&take->blocks, 0); // carried rows
    rt_bytes_put_varint(&take->blocks, row_count);
    rt_bytes_put_varint(&take->blocks, COLUMN_COUNT);
    rt_bytes_put_sized(&take->blocks, columns, sizeof columns);
}

void raw_take_write(RawTake *take, const char *path) {
    Catalog *catalog = &take->catalog;
    Bytes file = {0};
    rt_preamble_put(&file);

    Bytes definitions = {0};
    rt_catalog_encode_definitions(catalog, 0, &definitions);
    rt_record_put(&file, (RecordHeader){.type = RECORD_DEFINITIONS}, rt_bytes_cursor(&definitions),
                  ZSTD_LEVEL);
    if (take->asset.remaining) {
        catalog->definitions.items[1].asset_offset = file.count;
        rt_record_put(&file, (RecordHeader){.type = RECORD_ASSET, .number = 1}, take->asset,
                      ZSTD_LEVEL);
    }

    const ChunkEntry entry = {.offset = file.count, .start = take->start, .end = take->end};
    const RecordHeader chunk = {.type = RECORD_CHUNK, .start = take->start, .end = take->end};
    CHECK(rt_catalog_add_chunk(catalog, entry, rt_bytes_cursor(&take->blocks)));
    rt_record_put(&file, chunk, rt_bytes_cursor(&take->blocks), ZSTD_LEVEL);

    Bytes index = {0};
    rt_catalog_encode_index(catalog, &index);
    rt_record_put(&file, (RecordHeader){.type = RECORD_INDEX}, rt_bytes_cursor(&index), ZSTD_LEVEL);
    write_and_free_bytes(path, &file);
    rt_bytes_free(&definitions);
    rt_bytes_free(&index);
    rt_bytes_free(&take->blocks);
    rt_catalog_free(catalog);
}
