// glTF's compression, pictures, instances and visibility, and what real exporters write.
#include "drawing.h"

#include <glib.h>
#include <meshoptimizer.h>

#include "model/gltf.h"

static bool load_model(Model *model) {
    Bytes packed = {0};
    *model = (Model){0};
    const bool ok = gltf_pack("a.gltf", NULL, &packed, &test_report) &&
                    gltf_read(rt_bytes_cursor(&packed), model, &test_report);
    rt_bytes_free(&packed);
    return ok;
}

// A rectangle from the origin to (3, 2, 0), with u along x and v down y, from draco_encoder.
#define DRACO_RECTANGLE                                                                            \
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgEDCQIAAQIBAQEADAMBIAEQHwEQAwAUkAhAVQEg" \
    "AAAAAAD/BwAAAAAAAAAAAAAAAAAAAABAQAsFAQEACgMBEAEQFwEgAwBQkSaA6gCwAwIAAAABASAAAAAA/wMAAAAAAAAA" \
    "AAAAAACAPwo="

static void write_draco_gltf(int byte_length) {
    write_text("a.gltf",
               "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_draco_mesh_compression'],"
               "'buffers':[{'uri':'data:;base64," DRACO_RECTANGLE "'}],"
               "'bufferViews':[{'buffer':0,'byteLength':%d}],'nodes':[{'mesh':0}],"
               "'accessors':[{'count':4,'type':'VEC3','componentType':5126},"
               "{'count':4,'type':'VEC2','componentType':5126},{'count':6,'type':'SCALAR','"
               "componentType':5123}],"
               "'images':[{'uri':'a.png'}],'textures':[{'source':0}],'materials':[{'"
               "emissiveTexture':{'index':0}}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'"
               "material':0,"
               "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
               "'attributes':{'POSITION':0,'TEXCOORD_0':1}}}}]}]}",
               byte_length);
}

TEST(a_draco_mesh_is_decoded_and_a_damaged_one_is_refused) {
    Model model;
    write_test_png("a.png", 1, 1, "\xff\xff\xff\xff");
    write_draco_gltf(146);
    CHECK(load_model(&model));
    const Primitive *rectangle = &model.primitives.items[0];
    CHECK(rectangle->indices.count == 6);
    CHECK_VEC(rectangle->bounds.max, 3, 2, 0, 0.002);
    EACH (vertex, rectangle->vertices) {
        CHECK_NEAR(vertex->uv[0], vertex->position[0] / 3, 0.002);
        CHECK_NEAR(vertex->uv[1], 1 - vertex->position[1] / 2, 0.002);
    }
    model_free(&model);
    write_draco_gltf(60);
    CHECK(!load_model(&model));
    CHECK_CONTAINS(test_report.message, "Draco");
}

static void write_meshopt_gltf(size_t byte_length) {
    write_text("a.gltf",
               "{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression'],"
               "'buffers':[{'uri':'a.bin'},{'byteLength':36,'extensions':{'EXT_meshopt_compression'"
               ":{'fallback':true}}}],"
               "'bufferViews':[{'buffer':1,'byteLength':36,'byteStride':12,'extensions':{'EXT_"
               "meshopt_compression':"
               "{'buffer':0,'byteLength':%zu,'byteStride':12,'count':3,'mode':'ATTRIBUTES'}}}],"
               "'accessors':[{'bufferView':0,'count':3,'type':'VEC3','componentType':5126}],"
               "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]}",
               byte_length);
}

TEST(a_meshopt_buffer_is_decoded_and_a_damaged_one_is_refused) {
    static const float positions[3][3] = {{0, 0, 0}, {5, 0, 0}, {0, 7, -1}};
    unsigned char encoded[1024];
    const size_t size =
        meshopt_encodeVertexBuffer(encoded, sizeof encoded, positions, 3, sizeof *positions);
    CHECK(size && output_write_file("a.bin", encoded, size, &test_report));
    Model model;
    write_meshopt_gltf(size);
    CHECK(load_model(&model));
    CHECK_VEC(model.primitives.items[0].bounds.min, 0, 0, -1, 0);
    CHECK_VEC(model.primitives.items[0].bounds.max, 5, 7, 0, 0);
    model_free(&model);
    write_meshopt_gltf(size / 2);
    CHECK(!load_model(&model));
    CHECK_CONTAINS(test_report.message, "its meshopt data is damaged");
}

static void check_last_pixel(const char *base64, Vec3 color, int alpha, double margin) {
    size_t size;
    uint8_t *encoded = g_base64_decode(base64, &size);
    Image image;
    CHECK(image_decode((ByteCursor){.data = encoded, .remaining = size}, &image, &test_report));
    CHECK_PIXEL(&image, image.width - 1, image.height - 1, color.x, color.y, color.z, margin);
    CHECK(image_pixel(&image, image.width - 1, image.height - 1)[3] == alpha);
    image_free(&image);
    g_free(encoded);
}

// Both are from cwebp.
TEST(lossless_and_lossy_webp_keep_their_colour_and_alpha) {
    check_last_pixel("UklGRiAAAABXRUJQVlA4TBMAAAAvAQAAEA8w//sfD/wPBxWI6H8AAA==", (Vec3){0, 255, 0},
                     128, 0);
    check_last_pixel(
        "UklGRmIAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSAoAAAABB1DAiAhERP8DVlA4IDIAAAAwAg"
        "CdASoQABAAAIAIJaACdLoB+AH6AAYeAACb/+48UUjSZ/3Hl//LD8f1J5/8rEAAAA==",
        (Vec3){40, 160, 220}, 128, 4);
}

TEST(a_png_s_gamma_chunk_is_ignored) {
    check_last_pixel("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAABGdBTUEAAYagMeiW"
                     "XwAAAAxJREFUeJxjaGhoAAADBAGBS9PSEAAAAABJRU5ErkJggg==",
                     (Vec3){128, 128, 128}, 255, 0);
}

TEST(ktx2_is_refused_with_a_way_to_convert_it) {
    CHECK(output_write_file("a.png", "\xabKTX 20\xbb\r\n\x1a\n", 12, &test_report));
    write_square_gltf("'emissiveTexture':{'index':0},", "", "");
    check_refused("info a.gltf", 1, "images[0]: it is a KTX2 picture");
    CHECK_CONTAINS(read_text("stderr"), "gltf-transform ktxdecompress");
    CHECK(remove("a.png") == 0);
}

// The square's own four corners serve as the instances' places.
TEST(each_instance_places_the_mesh) {
    write_square_gltf("",
                      "'translation':[100,0,0],'extensions':{'EXT_mesh_gpu_instancing':{'"
                      "attributes':{'TRANSLATION':0}}},",
                      "");
    Model model;
    CHECK(load_model(&model));
    Affine *transforms = model_compute_rest_transforms(&model);
    Box places = BOX_EMPTY;
    int count = 0;
    for (size_t i = 0; i < model.nodes.count; i++) {
        if (model.nodes.items[i].mesh < 0)
            continue;
        places = rt_box_union(places, (Box){transforms[i].origin, transforms[i].origin});
        count++;
    }
    CHECK(count == 4);
    CHECK_VEC(places.min, 96, -4, 0, 0);
    CHECK_VEC(places.max, 104, 4, 0, 0);
    free(transforms);
    model_free(&model);
}

TEST(a_hidden_node_has_no_mesh_and_a_huge_integer_does_no_harm) {
    write_square_gltf("",
                      "'extras':{'id':18446744073709551615},'extensions':{'KHR_node_visibility':{'"
                      "visible':false}},",
                      "");
    Model model;
    CHECK(load_model(&model));
    CHECK(model.nodes.count == 1 && model.nodes.items[0].mesh < 0);
    model_free(&model);
}

RUN_TESTS(CASE(a_draco_mesh_is_decoded_and_a_damaged_one_is_refused),
          CASE(a_meshopt_buffer_is_decoded_and_a_damaged_one_is_refused),
          CASE(lossless_and_lossy_webp_keep_their_colour_and_alpha),
          CASE(a_png_s_gamma_chunk_is_ignored), CASE(ktx2_is_refused_with_a_way_to_convert_it),
          CASE(each_instance_places_the_mesh),
          CASE(a_hidden_node_has_no_mesh_and_a_huge_integer_does_no_harm))
