// Reading and writing glTF, the built-in shapes, and levels of detail.
#include "support.h"

#include <glib.h>

#include "model/glb.h"
#include "model/gltf.h"
#include "model/lod.h"
#include "model/shape.h"

static bool load_model(const char *path, Model *model) {
    Bytes packed = {0};
    *model = (Model){0};
    bool ok = gltf_pack(path, NULL, &packed, &test_report) &&
              gltf_read(rt_bytes_cursor(&packed), model, &test_report);
    rt_bytes_free(&packed);
    return ok;
}

// ---- Accessors

static const uint8_t ACCESSOR_BUFFER[] = {0x80, 0x7f, 0xff, 0xff, 0x00, 0x80,
                                          0x01, 0x00, 0x00, 0x00, 0xc0, 0x3f};

// Reads an accessor that has these JSON keys. Buffer views 0 and 1 both cover ACCESSOR_BUFFER, and
// view 1 has a stride of four bytes.
static void check_accessor(const char *accessor_keys, const double *expected,
                           size_t expected_count) {
    const size_t size = sizeof ACCESSOR_BUFFER;
    write_text("a.json",
               "{'bufferViews':[{'byteLength':%zu},{'byteLength':%zu,'byteStride':4}],"
               "'accessors':[{%s}],'index':0}",
               size, size, accessor_keys);
    size_t memory_budget = glb_memory_budget(size);
    Glb glb = {.json = json_load_file("a.json", 0, NULL),
               .binary = {.data = ACCESSOR_BUFFER, .remaining = size},
               .memory_budget = &memory_budget};
    GltfAccessor accessor;
    CHECK(glb_read_accessor(&glb, json_object_get(glb.json, "index"), &accessor, &test_report));
    CHECK(accessor.element_count * accessor.component_count == expected_count);
    for (size_t i = 0; i < expected_count; i++)
        CHECK_NEAR(accessor.values[i], expected[i], 0);
    free(accessor.values);
    glb_free(&glb);
}

// The arguments after the keys are the expected values.
#define CHECK_ACCESSOR(accessor_keys, ...)                                                         \
    check_accessor(accessor_keys, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

#define ONE_ELEMENT "'bufferView':0,'count':1,"
#define INT8S "'componentType':5120"
#define UINT8S "'componentType':5121"
#define INT16S "'componentType':5122"
#define UINT16S "'componentType':5123"
#define UINT32S "'componentType':5125"
#define FLOATS "'componentType':5126"
#define NORMALISED ",'normalized':true"

TEST(every_accessor_type_reads_as_the_specification_says) {
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC3'," INT8S, -128, 127, -1);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC2'," INT8S NORMALISED, -1, 1);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC3'," UINT8S NORMALISED, 128 / 255.0, 127 / 255.0, 1);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC4'," INT16S, 0x7f80, -1, -32768, 1);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC2','byteOffset':4," INT16S NORMALISED, -1, 1 / 32767.0);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'VEC2'," UINT16S NORMALISED, 0x7f80 / 65535.0, 1);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'SCALAR'," UINT32S, 0xffff7f80);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'SCALAR','byteOffset':8," FLOATS, 1.5);
    CHECK_ACCESSOR(ONE_ELEMENT "'type':'MAT2'," UINT8S, 128, 127, 0, 128); // its columns are padded
    CHECK_ACCESSOR("'bufferView':1,'count':3,'type':'VEC2'," UINT8S, 128, 127, 0, 128, 0, 0);
    CHECK_ACCESSOR("'count':3,'type':'SCALAR'," FLOATS ",'sparse':{'count':1,"
                   "'indices':{'bufferView':0,'byteOffset':6," UINT8S "},"
                   "'values':{'bufferView':0,'byteOffset':8}}",
                   0, 1.5, 0);
}

// ---- Reading files

// A unit square's corners as bytes, in the order of a triangle strip.
static const uint8_t SQUARE_CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
#define SQUARE_BASE64 "AAAAAQAAAAEAAQEA"
#define SQUARE_DATA_URI "data:;base64," SQUARE_BASE64

// The keys of a primitive that is the square.
#define SQUARE_STRIP "'attributes':{'POSITION':0},'mode':5"

static void write_square_buffer(const char *path) {
    CHECK(output_write_file(path, SQUARE_CORNERS, sizeof SQUARE_CORNERS, &test_report));
}

// Writes "a.gltf", with a byte order mark and one mesh. Accessor 0 is the square's corners, and
// accessor 1 runs past their end.
static void write_gltf(const char *buffer_uri, const char *primitive_keys, const char *file_keys) {
    write_text("a.gltf",
               "\xef\xbb\xbf{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':12}],"
               "'bufferViews':[{'buffer':0,'byteLength':12}],"
               "'accessors':[{'bufferView':0,'count':4,'type':'VEC3'," UINT8S "},"
               "{'bufferView':0,'count':5,'type':'VEC3'," UINT8S "}],"
               "'meshes':[{'primitives':[{%s}]}],%s}",
               buffer_uri, primitive_keys, file_keys);
}

static Box entity_bounds(const Scene *scene, const char *entity_name) {
    int body = scene_find_body(scene, entity_name, &test_report);
    CHECK(body >= 0);
    return scene_body_bounds(scene, body);
}

TEST(embedded_and_external_buffers_give_the_same_mesh) {
    enum { INDEX_COUNT = 6 };
    CHECK(g_mkdir_with_parents("my data", 0777) == 0);
    write_square_buffer("my data/a.bin");
    static const char *const uris[] = {"my%20data/a.bin",
                                       ("data:application/octet-stream;base64," SQUARE_BASE64)};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        write_gltf(uris[i], SQUARE_STRIP,
                   "'nodes':[{'mesh':0,'scale':[2,2,2]},{'children':[0],'translation':[5,0,0]}]");
        write_text("a.jsonl", "{'retake_log':1}\n"
                              "{'entity':'a','model':'a.gltf'}\n"
                              "{'t':0,'entity':'a'}\n");
        ShotFixture fixture;
        fixture_open(&fixture, "a.jsonl", "{'duration':1}");
        Box bounds = entity_bounds(fixture.scene, "a");
        CHECK_VEC(bounds.min, 5, 0, 0, 0);
        CHECK_VEC(bounds.max, 7, 2, 0, 0);
        const Primitive *square = &fixture.scene->assets.primitives.items[0];
        CHECK(square->indices.count == INDEX_COUNT);
        Vertex draw_vertices[INDEX_COUNT];
        primitive_copy_draw_vertices(square, 0, INDEX_COUNT, draw_vertices);
        for (size_t vertex = 0; vertex < INDEX_COUNT; vertex++) // both triangles face the same way
            CHECK_VEC(vec_from_floats(draw_vertices[vertex].normal), 0, 0, 1, 0);
        fixture_free(&fixture);
    }
}

TEST(a_bad_model_is_refused_with_its_cause) {
    static const struct {
        const char *buffer_uri, *primitive_keys, *file_keys, *cause;
    } cases[] = {
        {"none.bin", SQUARE_STRIP, "'nodes':[]", "none.bin: No such file"},
        {"https://example.invalid/a.bin", SQUARE_STRIP, "'nodes':[]", "is a URL"},
        {"data:;base64,AAAA", SQUARE_STRIP, "'nodes':[]", "runs past its buffer"},
        {"a.bin", "'attributes':{'POSITION':1}", "'nodes':[]", "accessors[1]: runs past"},
        {"a.bin", "'attributes':{'POSITION':7}", "'nodes':[]", "accessors[7] does not exist"},
        {"a.bin", SQUARE_STRIP ",'material':0", "'nodes':[]", "materials[0] does not exist"},
        {"a.bin", SQUARE_STRIP, "'scenes':[{'nodes':[0]}],'nodes':[{'children':[0]}]",
         "its own ancestor"},
        {"a.bin", SQUARE_STRIP, "'extensionsRequired':['ACME_fur']", "ACME_fur"},
    };
    write_square_buffer("a.bin");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_gltf(cases[i].buffer_uri, cases[i].primitive_keys, cases[i].file_keys);
        Model model;
        CHECK(!load_model("a.gltf", &model));
        CHECK_CONTAINS(test_report.message, cases[i].cause);
    }
}

TEST(metadata_has_the_bounds_and_counts_of_the_model) {
    // Three of the square's corners, of which a sparse accessor moves (1, 0, 0) to (0, 1, 0).
    write_text("a.gltf", "{'asset':{'version':'2.0'},'buffers':[{'uri':'" SQUARE_DATA_URI "'}],"
                         "'bufferViews':[{'buffer':0,'byteLength':12}],"
                         "'accessors':[{'bufferView':0,'count':3,'type':'VEC3'," UINT8S ","
                         "'sparse':{'count':1,'indices':{'bufferView':0,'byteOffset':3," UINT8S "},"
                         "'values':{'bufferView':0,'byteOffset':6}}}],"
                         "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                         "'nodes':[{'mesh':0}]}");
    Bytes packed = {0};
    Model model;
    CHECK(gltf_pack_and_read_metadata("a.gltf", NULL, &packed, &model, &test_report));
    const Primitive *triangle = &model.primitives.items[0];
    CHECK(triangle->indices.count == 3);
    CHECK(!triangle->indices.items && !triangle->vertices.items);
    CHECK_VEC(triangle->bounds.max, 0, 1, 0, 0);
    model_free(&model);
    rt_bytes_free(&packed);
}

TEST(an_image_in_another_format_is_refused_by_index_and_format) {
    static const struct {
        const char *image_base64, *texture_keys, *cause;
    } cases[] = {
        {"q0tUWCAyMLsNChoK", "'source':1", "images[1]: it is a KTX2 picture"},
        {"UklGRgAAAABXRUJQ", "'extensions':{'EXT_texture_webp':{'source':1}}", "images[1]: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *file_keys =
            rt_format("'nodes':[{'mesh':0}],'materials':[{'emissiveTexture':{'index':0}}],"
                      "'images':[{},{'uri':'data:;base64,%s'}],'textures':[{%s}]",
                      cases[i].image_base64, cases[i].texture_keys);
        write_gltf(SQUARE_DATA_URI, SQUARE_STRIP ",'material':0", file_keys);
        check_refused("info a.gltf", 1, cases[i].cause);
        free(file_keys);
    }
}

#define ONE_NODE "'nodes':[{'mesh':0}]"
#define NODE_WITH_EXTENSION(json) "'nodes':[{'mesh':0,'extensions':{" json "}}]"
#define MATERIAL_WITH_EXTENSION(name, keys)                                                        \
    ONE_NODE ",'materials':[{'extensions':{'KHR_materials_" name "':{" keys "}}}]"

TEST(features_that_are_not_drawn_are_named_in_a_warning) {
    static const struct {
        const char *primitive_keys, *file_keys;
        const char *feature; // NULL if there must be no warning
    } cases[] = {
        {SQUARE_STRIP "},{'attributes':{'POSITION':0},'mode':3", ONE_NODE, NULL},
        {SQUARE_STRIP "},{'attributes':{'POSITION':0},'mode':0", ONE_NODE, NULL},
        {SQUARE_STRIP, NODE_WITH_EXTENSION("'ACME_fur':{'length':2}"), "ACME_fur"},
        {SQUARE_STRIP, MATERIAL_WITH_EXTENSION("iridescence", "'iridescenceFactor':0.8"),
         "KHR_materials_iridescence"},
        {SQUARE_STRIP, MATERIAL_WITH_EXTENSION("iridescence", "'iridescenceFactor':0"), NULL},
        {SQUARE_STRIP, MATERIAL_WITH_EXTENSION("transmission", "'transmissionFactor':0.8"), NULL},
        {SQUARE_STRIP, MATERIAL_WITH_EXTENSION("specular", "'specularFactor':0.3"), NULL},
        {SQUARE_STRIP, MATERIAL_WITH_EXTENSION("ior", "'ior':1.5"), NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_gltf(SQUARE_DATA_URI, cases[i].primitive_keys, cases[i].file_keys);
        test_warnings[0] = '\0';
        ShotFixture fixture;
        fixture_open(&fixture, "a.gltf", "{}");
        if (cases[i].feature)
            CHECK_CONTAINS(test_warnings, cases[i].feature);
        else
            assert_string_equal(test_warnings, "");
        fixture_free(&fixture);
    }
}

// The counts are sums over each file's own JSON.
TEST(public_models_load_whole) {
    static const struct {
        const char *name;
        size_t triangle_count, image_count;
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
        CHECK(load_model(shared_file(files[i].name), &model));
        size_t index_count = 0;
        EACH (primitive, model.primitives)
            index_count += primitive->indices.count;
        assert_int_equal(index_count, 3 * files[i].triangle_count);
        assert_int_equal(model.images.count, files[i].image_count);
        EACH (image, model.images)
            CHECK(image_check_decodes(rt_bytes_cursor(image), &test_report));
        model_free(&model);
    }
}

TEST(a_take_and_a_dumped_log_carry_their_models) {
    write_square_buffer("a.bin");
    write_gltf("a.bin", SQUARE_STRIP, ONE_NODE);
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','model':'.\\\\a.gltf'}\n"
                          "{'t':0,'entity':'a'}\n");
    CHECK(run_retake("import a.jsonl -o a.take") == 0);
    CHECK(remove("a.gltf") == 0);
    CHECK(remove("a.bin") == 0);
    CHECK(run_retake("dump a.take -o again.jsonl") == 0);
    ShotFixture fixture;
    fixture_open(&fixture, "again.jsonl", "{'duration':1}");
    CHECK_VEC(box_size(entity_bounds(fixture.scene, "a")), 1, 1, 0, 0);
    fixture_free(&fixture);
}

// ---- Writing files

// A box with an emissive, additive and textured material, under a node that is moved and rotated.
static Model build_model_to_write(void) {
    Model model = {0};
    Image image = image_allocate(2, 1);
    Bytes png = {0};
    CHECK(image_encode_png(&image, &png, &test_report));
    MaterialTexture texture = {.is_present = true,
                               .image = model_add_image(&model, rt_bytes_cursor(&png)),
                               .wrap = {WRAP_CLAMP, WRAP_MIRROR},
                               .is_pixelated = true};
    rt_bytes_free(&png);
    image_free(&image);
    Material material = {.base_color = {0.5, 0.25, 1},
                         .emissive = {6, 3, 0},
                         .opacity = 0.75,
                         .metallic = 0.5,
                         .roughness = 0.25,
                         .textures[TEXTURE_BASE_COLOR] = texture,
                         .uv_scroll_per_second = {2, -1},
                         .alpha_mode = ALPHA_ADDITIVE,
                         .is_double_sided = true,
                         .is_unlit = true};
    int mesh = shape_add_mesh(&model, SHAPE_BOX, UNIT_SCALE, model_add_material(&model, material));
    Affine root_transform =
        rt_affine_compose((Vec3){1, 2, 3}, rotation_from_degrees(0, 30, 0), UNIT_SCALE);
    int root = model_adopt_node(
        &model, (Node){.parent = -1, .mesh = -1, .local_transform = root_transform});
    model_adopt_node(&model, (Node){.parent = root,
                                    .mesh = mesh,
                                    .local_transform = AFFINE_IDENTITY,
                                    .casts_no_shadow = true});
    return model;
}

TEST(a_written_model_reads_back_the_same) {
    enum { BOX_VERTEX_COUNT = 24 };
    Model original = build_model_to_write();
    Bytes packed = {0};
    gltf_write(&original, &packed);
    Model copy;
    CHECK(gltf_read(rt_bytes_cursor(&packed), &copy, &test_report));

    const Material *material = &copy.materials.items[0];
    CHECK(material->base_color.y == 0.25 && material->opacity == 0.75);
    CHECK(material->alpha_mode == ALPHA_ADDITIVE);
    CHECK(material->is_unlit && material->is_double_sided);
    CHECK(material->emissive.x == 6 && material->emissive.y == 3);
    CHECK(material->metallic == 0.5 && material->roughness == 0.25);
    CHECK(material->uv_scroll_per_second[1] == -1);

    const MaterialTexture *texture = &material->textures[TEXTURE_BASE_COLOR];
    CHECK(texture->is_pixelated);
    CHECK(texture->wrap[0] == WRAP_CLAMP && texture->wrap[1] == WRAP_MIRROR);
    const Bytes *png = &original.images.items[0];
    assert_memory_equal(copy.images.items[texture->image].items, png->items, png->count);

    assert_memory_equal(copy.primitives.items[0].vertices.items,
                        original.primitives.items[0].vertices.items,
                        BOX_VERTEX_COUNT * sizeof(Vertex));
    Vec3 point = affine_transform_point(&copy.nodes.items[0].local_transform, (Vec3){0, 0, 2});
    CHECK_VEC(point, 2, 2, 3 + sqrt(3), 1e-12);
    CHECK(copy.nodes.items[1].parent == 0);
    CHECK(copy.nodes.items[1].casts_no_shadow);
    model_free(&original);
    model_free(&copy);
    rt_bytes_free(&packed);
}

// ---- Shapes and levels of detail

// `indices` are those of one triangle.
static void get_triangle(const Primitive *primitive, const uint32_t *indices, Vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++)
        corners[i] = vec_from_floats(primitive->vertices.items[indices[i]].position);
}

// It is negative if the triangles face inwards.
static double signed_volume(const Primitive *primitive) {
    double volume = 0;
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        Vec3 corners[3];
        get_triangle(primitive, primitive->indices.items + i, corners);
        volume += vec_dot(corners[0], vec_cross(corners[1], corners[2])) / 6;
    }
    return volume;
}

static void check_normals_match_winding(const Primitive *primitive) {
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        Vec3 corners[3];
        get_triangle(primitive, primitive->indices.items + i, corners);
        Vec3 face_normal = vec_normalize(
            vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
        const Vertex *vertex = &primitive->vertices.items[primitive->indices.items[i]];
        CHECK(vec_dot(vec_from_floats(vertex->normal), face_normal) > 0.9);
    }
}

TEST(shapes_fill_their_size_and_face_outwards) {
    const Vec3 size = {2, 6, 2};
    const double volumes[] = {[SHAPE_BOX] = 24,
                              [SHAPE_SPHERE] = 4 * PI,
                              [SHAPE_CAPSULE] = 4 * PI + 4 * PI / 3,
                              [SHAPE_CYLINDER] = 6 * PI,
                              [SHAPE_PLANE] = 0};
    for (Shape shape = SHAPE_BOX; shape <= SHAPE_PLANE; shape++) {
        Model model = {0};
        int mesh = shape_add_mesh(&model, shape, size, 0);
        Box bounds = model_mesh_bounds(&model, mesh);
        CHECK_VEC(bounds.max, 1, shape == SHAPE_PLANE ? 0 : 3, 1, 1e-6);
        CHECK_VEC(box_centre(bounds), 0, 0, 0, 1e-6);
        const Primitive *primitive = &model.primitives.items[0];
        CHECK_NEAR(signed_volume(primitive), volumes[shape], 0.01 * volumes[shape]);
        check_normals_match_winding(primitive);
        model_free(&model);
    }
}

TEST(coarser_lods_have_fewer_triangles_and_keep_near_the_surface) {
    const double max_error = 0.03;
    Model model = {0};
    shape_add_mesh(&model, SHAPE_SPHERE, (Vec3){2, 2, 2}, 0);
    const Primitive *sphere = &model.primitives.items[0];
    LodSet set = lod_set_build(sphere, false, false);
    size_t full_index_count = 0, coarse_index_count = 0;
    EACH (chunk, set.chunks) {
        const Lod *lod = mesh_chunk_select_lod(chunk, max_error);
        full_index_count += mesh_chunk_select_lod(chunk, 0)->index_count;
        coarse_index_count += lod->index_count;
        for (size_t i = lod->first_index; i < lod->first_index + lod->index_count; i += 3) {
            Vec3 corners[3];
            get_triangle(sphere, set.indices.items + i, corners);
            Vec3 centroid =
                vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1 / 3.0);
            // A LOD's error is only meshoptimizer's estimate, so twice as much is allowed.
            CHECK_NEAR(vec_length(centroid), 1, 2 * max_error);
        }
    }
    CHECK(full_index_count == sphere->indices.count);
    CHECK(coarse_index_count <= full_index_count / 2);
    lod_set_free(&set);
    model_free(&model);
}

TEST(only_meshlets_on_the_far_side_of_a_sphere_are_back_facing) {
    const Vec3 camera_position = {0, 0, 100};
    Model model = {0};
    shape_add_mesh(&model, SHAPE_SPHERE, (Vec3){2, 2, 2}, 0);
    LodSet set = lod_set_build(&model.primitives.items[0], false, false);
    size_t back_facing_count = 0;
    EACH (meshlet, set.meshlets) {
        if (meshlet_is_back_facing(meshlet, camera_position)) {
            back_facing_count++;
            CHECK(meshlet->bounds.max.z < 0.15);
        }
    }
    CHECK(back_facing_count > 0);
    lod_set_free(&set);
    model_free(&model);
}

RUN_TESTS(CASE(every_accessor_type_reads_as_the_specification_says),
          CASE(embedded_and_external_buffers_give_the_same_mesh),
          CASE(a_bad_model_is_refused_with_its_cause),
          CASE(metadata_has_the_bounds_and_counts_of_the_model),
          CASE(an_image_in_another_format_is_refused_by_index_and_format),
          CASE(features_that_are_not_drawn_are_named_in_a_warning), CASE(public_models_load_whole),
          CASE(a_take_and_a_dumped_log_carry_their_models),
          CASE(a_written_model_reads_back_the_same), CASE(shapes_fill_their_size_and_face_outwards),
          CASE(coarser_lods_have_fewer_triangles_and_keep_near_the_surface),
          CASE(only_meshlets_on_the_far_side_of_a_sphere_are_back_facing))
