// glTF and the built-in shapes.
#include "support.h"

#include <sys/stat.h>

#include "model/glb.h"
#include "model/gltf.h"
#include "model/shape.h"

static bool load(const char *path, Model *model) {
    Bytes packed = {0};
    *model = (Model){0};
    bool loaded = gltf_pack(path, NULL, &packed, &test_report) &&
                  gltf_read(rt_bytes_cursor(&packed), model, &test_report);
    rt_bytes_free(&packed);
    return loaded;
}

// `json` has the accessor's keys; the buffer is `data`.
static void check_accessor(const char *json, const void *data, size_t size, const double *expected,
                           size_t count) {
    write_text("a.json",
               "{'bufferViews':[{'byteLength':%zu},{'byteLength':%zu,'byteStride':4}],"
               "'accessors':[{%s}],'first':0}",
               size, size, json);
    Glb glb = {json_load_file("a.json", 0, NULL), {data, size}, &(size_t){glb_memory_budget(size)}};
    GltfAccessor accessor;
    CHECK(glb_read_accessor(&glb, json_object_get(glb.json, "first"), &accessor, &test_report));
    CHECK(accessor.element_count * accessor.component_count == count);
    for (size_t i = 0; i < count; i++)
        CHECK_NEAR(accessor.values[i], expected[i], 0);
    free(accessor.values);
    json_decref(glb.json);
}

#define CHECK_ACCESSOR(json, ...)                                                                  \
    check_accessor(json, data, sizeof data, (double[]){__VA_ARGS__},                               \
                   COUNT_OF(((double[]){__VA_ARGS__})))

TEST(every_accessor_type_reads_as_the_specification_says) {
    static const uint8_t data[] = {0x80, 0x7f, 0xff, 0xff, 0x00, 0x80,
                                   0x01, 0x00, 0,    0,    0xc0, 0x3f};
#define FIRST "'bufferView':0,'count':1,"
    CHECK_ACCESSOR(FIRST "'type':'VEC3','componentType':5120", -128, 127, -1);
    CHECK_ACCESSOR(FIRST "'type':'VEC2','componentType':5120,'normalized':true", -1, 1);
    CHECK_ACCESSOR(FIRST "'type':'VEC3','componentType':5121,'normalized':true", 128 / 255.0,
                   127 / 255.0, 1);
    CHECK_ACCESSOR(FIRST "'type':'VEC4','componentType':5122", 0x7f80, -1, -32768, 1);
    CHECK_ACCESSOR(FIRST "'type':'VEC2','componentType':5122,'normalized':true,'byteOffset':4", -1,
                   1 / 32767.0);
    CHECK_ACCESSOR(FIRST "'type':'VEC2','componentType':5123,'normalized':true", 0x7f80 / 65535.0,
                   1);
    CHECK_ACCESSOR(FIRST "'type':'SCALAR','componentType':5125", 0xffff7f80);
    CHECK_ACCESSOR(FIRST "'type':'SCALAR','componentType':5126,'byteOffset':8", 1.5);
    CHECK_ACCESSOR(FIRST "'type':'MAT2','componentType':5121", 128, 127, 0, 128); // padded columns
    CHECK_ACCESSOR("'bufferView':1,'count':3,'type':'VEC2','componentType':5121", 128, 127, 0, 128,
                   0, 0);
    CHECK_ACCESSOR("'count':3,'type':'SCALAR','componentType':5126,'sparse':{'count':1,"
                   "'indices':{'bufferView':0,'byteOffset':6,'componentType':5121},"
                   "'values':{'bufferView':0,'byteOffset':8}}",
                   0, 1.5, 0);
}

// A unit square's corners as bytes, in the order of a strip. The same in base64 is
// AAAAAQAAAAEAAQEA.
static const uint8_t SQUARE[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

static void write_square(const char *uri, const char *primitive, const char *more) {
    write_text("a.gltf",
               "\xef\xbb\xbf{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':12}],"
               "'bufferViews':[{'buffer':0,'byteLength':12}],"
               "'accessors':[{'bufferView':0,'count':4,'type':'VEC3','componentType':5121},"
               "{'bufferView':0,'count':5,'type':'VEC3','componentType':5121}],"
               "'meshes':[{'primitives':[{%s}]}],%s}",
               uri, primitive, more);
}

#define STRIP "'attributes':{'POSITION':0},'mode':5"

TEST(embedded_and_side_files_give_the_same_mesh) {
    CHECK(mkdir("my data", 0777) == 0 &&
          output_write_file("my data/a.bin", SQUARE, 12, &test_report));
    static const char *const uris[] = {"my%20data/a.bin",
                                       "data:application/octet-stream;base64,AAAAAQAAAAEAAQEA"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        write_square(uris[i], STRIP,
                     "'nodes':[{'mesh':0,'scale':[2,2,2]},{'children':[0],'translation':[5,0,0]}]");
        write_text("a.jsonl",
                   "{'retake_log':1}\n{'entity':'a','model':'a.gltf'}\n{'t':0,'entity':'a'}\n");
        ShotFixture set;
        fixture_open(&set, "a.jsonl", "{'duration':1}");
        Box bounds = scene_body_bounds(set.scene, 1);
        CHECK_VEC(bounds.min, 5, 0, 0, 0);
        CHECK_VEC(bounds.max, 7, 2, 0, 0);
        const Primitive *square = &set.scene->assets.primitives.items[0];
        CHECK(square->indices.count == 6);
        Vertex drawn[6];
        primitive_copy_draw_vertices(square, 0, 6, drawn);
        for (size_t corner = 0; corner < 6; corner++) // both triangles face the same way
            CHECK_VEC(vec_from_floats(drawn[corner].normal), 0, 0, 1, 0);
        fixture_free(&set);
    }
}

TEST(a_bad_model_is_refused_with_its_cause) {
    static const char *const cases[][4] = {
        {"none.bin", STRIP, "'nodes':[]", "none.bin: No such file"},
        {"https://example.invalid/a.bin", STRIP, "'nodes':[]", "is a URL"},
        {"data:;base64,AAAA", STRIP, "'nodes':[]", "runs past its buffer"},
        {"a.bin", "'attributes':{'POSITION':1}", "'nodes':[]", "accessors[1]: runs past"},
        {"a.bin", "'attributes':{'POSITION':7}", "'nodes':[]", "accessors[7] does not exist"},
        {"a.bin", STRIP ",'material':0", "'nodes':[]", "materials[0] does not exist"},
        {"a.bin", STRIP, "'scenes':[{'nodes':[0]}],'nodes':[{'children':[0]}]", "its own ancestor"},
        {"a.bin", STRIP, "'extensionsRequired':['KHR_draco_mesh_compression']", "KHR_draco"},
    };
    CHECK(output_write_file("a.bin", SQUARE, 12, &test_report));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Model model;
        write_square(cases[i][0], cases[i][1], cases[i][2]);
        CHECK(!load("a.gltf", &model));
        CHECK_CONTAINS(test_report.message, cases[i][3]);
    }
}

#define INLINE_SQUARE "data:;base64,AAAAAQAAAAEAAQEA"

TEST(an_outline_has_the_bounds_and_counts_of_the_model) {
    // Three of the square's corners, of which a sparse accessor moves (1, 0, 0) to (0, 1, 0).
    write_text(
        "a.gltf",
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'" INLINE_SQUARE "'}],"
        "'bufferViews':[{'buffer':0,'byteLength':12}],'accessors':[{'bufferView':0,'count':3,"
        "'type':'VEC3','componentType':5121,'sparse':{'count':1,'indices':{'bufferView':0,"
        "'byteOffset':3,'componentType':5121},'values':{'bufferView':0,'byteOffset':6}}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0}]}");
    Bytes packed = {0};
    Model model;
    CHECK(gltf_pack_and_read_metadata("a.gltf", NULL, &packed, &model, &test_report));
    const Primitive *triangle = model.primitives.items;
    CHECK(triangle->indices.count == 3 && !triangle->indices.items && !triangle->vertices.items);
    CHECK_VEC(triangle->bounds.max, 0, 1, 0, 0);
    model_free(&model);
    rt_bytes_free(&packed);
}

TEST(a_picture_in_another_format_is_refused_by_number_and_format) {
    static const char *const cases[][3] = {
        {"q0tUWCAyMLsNChoK", "'source':1", "images[1]: not a PNG or JPEG picture, but KTX2"},
        {"UklGRgAAAABXRUJQ", "'extensions':{'EXT_texture_webp':{'source':1}}",
         "images[1]: not a PNG or JPEG picture, but WebP"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *more = rt_format("'nodes':[{'mesh':0}],'materials':[{'emissiveTexture':{'index':0}}],"
                               "'images':[{},{'uri':'data:;base64,%s'}],'textures':[{%s}]",
                               cases[i][0], cases[i][1]);
        write_square(INLINE_SQUARE, STRIP ",'material':0", more);
        check_refused("info a.gltf", 1, cases[i][2]);
        free(more);
    }
}

TEST(what_is_not_drawn_is_named_in_a_warning) {
#define MATERIAL(extension)                                                                        \
    "'nodes':[{'mesh':0}],'materials':[{'extensions':{'KHR_materials_" extension "}}]"
    static const char *const cases[][3] = {
        {STRIP "},{'attributes':{'POSITION':0},'mode':3", "'nodes':[{'mesh':0}]", "lines"},
        {STRIP "},{'attributes':{'POSITION':0},'mode':0", "'nodes':[{'mesh':0}]", "points"},
        {STRIP, "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{}}}}]",
         "EXT_mesh_gpu_instancing"},
        {STRIP, "'nodes':[{'mesh':0,'extensions':{'ACME_fur':{'length':2}}}]", "ACME_fur"},
        {STRIP, MATERIAL("transmission':{'transmissionFactor':0.8}"), "KHR_materials_transmission"},
        {STRIP, MATERIAL("pbrSpecularGlossiness':{'glossinessFactor':0.5}"),
         "pbrSpecularGlossiness"},
        {STRIP, MATERIAL("transmission':{'transmissionFactor':0}"), NULL},
        {STRIP, MATERIAL("specular':{'specularFactor':0.3}"), NULL},
        {STRIP, MATERIAL("ior':{'ior':1.5}"), NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_square(INLINE_SQUARE, cases[i][0], cases[i][1]);
        test_warnings[0] = 0;
        ShotFixture set;
        fixture_open(&set, "a.gltf", "{}");
        if (cases[i][2])
            CHECK_CONTAINS(test_warnings, cases[i][2]);
        else
            CHECK(!test_warnings[0]);
        fixture_free(&set);
    }
}

// "pose" holds both nodes at the origin for a second, and "rise" lifts the second for two.
TEST(a_clip_that_moves_nothing_gives_way_to_one_that_does) {
    static const float data[] = {0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 0, 0};
    CHECK(output_write_file("a.bin", data, sizeof data, &test_report));
#define FLOATS(offset, type, count)                                                                \
    "{'bufferView':0,'componentType':5126,'byteOffset':" #offset ",'type':'" type                  \
    "','count':" #count "}"
#define MOVES(node) "{'sampler':0,'target':{'node':" #node ",'path':'translation'}}"
    write_text(
        "a.gltf",
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'a.bin'}],'bufferViews':[{'buffer':0,'"
        "byteLength':64}],"
        "'accessors':[" FLOATS(0, "SCALAR", 2) "," FLOATS(8, "SCALAR", 2) "," FLOATS(
            16, "VEC3",
            2) "," FLOATS(28, "VEC3",
                          2) "," FLOATS(28, "VEC3",
                                        3) "],"
                                           "'meshes':[{'primitives':[{'attributes':{'POSITION':4}}]"
                                           "}],'nodes':[{'name':'post','mesh':0},{'name':'lift','"
                                           "mesh':0}],"
                                           "'animations':[{'name':'pose','samplers':[{'input':0,'"
                                           "output':2}],'channels':[" MOVES(0) "," MOVES(
                                               1) "]},"
                                                  "{'name':'rise','samplers':[{'input':1,'output':"
                                                  "3}],'channels':[" MOVES(1) "]}]}");
    ShotFixture set;
    fixture_open(&set, "a.gltf", "{}");
    CHECK_CONTAINS(test_warnings, "the clip \"pose\" moves nothing");
    CHECK(rt_take_end(set.take) == 2);
    CHECK_VEC(scene_place_body(set.scene, scene_find_body(set.scene, "lift", &test_report),
                               sample_time_at(1))
                  .world.origin,
              0, 4, 0, 1e-9);
    fixture_free(&set);
}

static double volume_of(const Primitive *primitive) {
    double volume = 0;
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        Vec3 at[3];
        for (size_t c = 0; c < 3; c++)
            at[c] = vec_from_floats(
                primitive->vertices.items[primitive->indices.items[i + c]].position);
        volume += vec_dot(at[0], vec_cross(at[1], at[2])) / 6;
        Vec3 normal =
            vec_from_floats(primitive->vertices.items[primitive->indices.items[i]].normal);
        CHECK(vec_dot(normal, vec_normalize(
                                  vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])))) > 0.9);
    }
    return volume;
}

TEST(shapes_fill_their_size_and_face_outwards) {
    const double volumes[] = {[SHAPE_BOX] = 24,
                              [SHAPE_SPHERE] = 4 * PI,
                              [SHAPE_CAPSULE] = 4 * PI + 4 * PI / 3,
                              [SHAPE_CYLINDER] = 6 * PI,
                              [SHAPE_PLANE] = 0};
    for (Shape shape = SHAPE_BOX; shape <= SHAPE_PLANE; shape++) {
        Model model = {0};
        Box bounds = model_mesh_bounds(&model, shape_add_mesh(&model, shape, (Vec3){2, 6, 2}, 0));
        CHECK_VEC(bounds.max, 1, shape == SHAPE_PLANE ? 0 : 3, 1, 1e-6);
        CHECK_VEC(box_centre(bounds), 0, 0, 0, 1e-6);
        CHECK_NEAR(volume_of(&model.primitives.items[0]), volumes[shape], 0.01 * volumes[shape]);
        model_free(&model);
    }
}

TEST(a_written_model_reads_back_the_same) {
    Model model = {0}, copy;
    Image picture = image_allocate(2, 1);
    Bytes encoded = {0}, packed = {0};
    CHECK(image_encode_png(&picture, &encoded, &test_report));
    Material glow = {.base_color = {0.5, 0.25, 1},
                     .emissive = {6, 3, 0},
                     .opacity = 0.75,
                     .metallic = 0.5,
                     .roughness = 0.25,
                     .textures = {{true,
                                   model_add_image(&model, rt_bytes_cursor(&encoded)),
                                   {WRAP_CLAMP, WRAP_MIRROR},
                                   true}},
                     .uv_scroll_per_second = {2, -1},
                     .alpha_mode = ALPHA_ADDITIVE,
                     .is_double_sided = true,
                     .is_unlit = true};
    int mesh = shape_add_mesh(&model, SHAPE_BOX, UNIT_SCALE, model_add_material(&model, glow));
    int root = model_adopt_node(
        &model,
        (Node){-1, -1,
               rt_affine_compose((Vec3){1, 2, 3}, rotation_from_degrees(0, 30, 0), UNIT_SCALE)});
    model_adopt_node(&model, (Node){root, mesh, AFFINE_IDENTITY, true});
    gltf_write(&model, &packed);
    CHECK(gltf_read(rt_bytes_cursor(&packed), &copy, &test_report));
    const Material *read = &copy.materials.items[0];
    CHECK(read->base_color.y == 0.25 && read->opacity == 0.75 &&
          read->alpha_mode == ALPHA_ADDITIVE && read->is_unlit && read->is_double_sided &&
          read->textures->is_pixelated && read->textures->wrap[0] == WRAP_CLAMP &&
          read->textures->wrap[1] == WRAP_MIRROR);
    CHECK(read->emissive.x == 6 && read->emissive.y == 3 && read->metallic == 0.5 &&
          read->roughness == 0.25 && read->uv_scroll_per_second[1] == -1);
    assert_memory_equal(copy.images.items[read->textures->image].items, encoded.items,
                        encoded.count);
    assert_memory_equal(copy.primitives.items[0].vertices.items,
                        model.primitives.items[0].vertices.items, 24 * sizeof(Vertex));
    CHECK_VEC(affine_transform_point(&copy.nodes.items[0].local_transform, (Vec3){0, 0, 2}), 2, 2,
              3 + sqrt(3), 1e-12);
    CHECK(copy.nodes.items[1].parent == 0 && copy.nodes.items[1].casts_no_shadow);
    model_free(&model);
    model_free(&copy);
    rt_bytes_free(&encoded);
    rt_bytes_free(&packed);
    free(picture.pixels);
}

// The counts are sums over each file's own JSON.
TEST(public_models_load_whole) {
    static const struct {
        const char *name;
        size_t triangles, images;
    } files[] = {
        {"data/gltf/Fox.glb", 576, 1},
        {"data/gltf/CesiumMilkTruck.glb", 2856, 1},
        {"data/gltf/AlphaBlendModeTest.glb", 61, 4},
        {"data/gltf/NegativeScaleTest.glb", 3884, 2},
        {"data/gltf/kaykit/Knight.glb", 6952, 1},
        {"data/gltf/kenney-racing/track-corner.glb", 1136, 1},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Model model;
        CHECK(load(shared_file(files[i].name), &model));
        size_t indices = 0;
        EACH (primitive, model.primitives)
            indices += primitive->indices.count;
        assert_int_equal(indices, 3 * files[i].triangles);
        assert_int_equal(model.images.count, files[i].images);
        EACH (image, model.images)
            CHECK(image_check_decodes(rt_bytes_cursor(image), &test_report));
        model_free(&model);
    }
}

TEST(a_take_and_a_dumped_log_carry_their_models) {
    CHECK(output_write_file("a.bin", SQUARE, 12, &test_report));
    write_square("a.bin", STRIP, "'nodes':[{'mesh':0}]");
    write_text("a.jsonl",
               "{'retake_log':1}\n{'entity':'a','model':'.\\\\a.gltf'}\n{'t':0,'entity':'a'}\n");
    CHECK(run_retake("import a.jsonl -o a.take") == 0 && remove("a.gltf") == 0 &&
          remove("a.bin") == 0);
    CHECK(run_retake("dump a.take -o again.jsonl") == 0);
    ShotFixture set;
    fixture_open(&set, "again.jsonl", "{'duration':1}");
    CHECK_VEC(box_size(scene_body_bounds(set.scene, 1)), 1, 1, 0, 0);
    fixture_free(&set);
}

RUN_TESTS(CASE(an_outline_has_the_bounds_and_counts_of_the_model),
          CASE(a_picture_in_another_format_is_refused_by_number_and_format),
          CASE(what_is_not_drawn_is_named_in_a_warning),
          CASE(a_clip_that_moves_nothing_gives_way_to_one_that_does),
          CASE(every_accessor_type_reads_as_the_specification_says),
          CASE(embedded_and_side_files_give_the_same_mesh),
          CASE(a_bad_model_is_refused_with_its_cause),
          CASE(shapes_fill_their_size_and_face_outwards), CASE(a_written_model_reads_back_the_same),
          CASE(public_models_load_whole), CASE(a_take_and_a_dumped_log_carry_their_models))
