// Finds a shader's script, and translates its keywords. As in the game, what is not understood is
// skipped.
#include "import/quake3/shader_script.h"

#include <glib.h>
#include <string.h>

#include "import/quake3/axes.h"
#include "import/quake3/tokens.h"

char *quake_name_stem(const char *name) {
    char *stem = quake_normalise_name(name);
    char *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, '/'))
        *dot = '\0';
    return stem;
}

// ---- The library

// The tokenizer has just read the opening brace.
static void skip_block(Tokenizer *tokens) {
    for (size_t depth = 1; depth > 0 && tokenizer_next(tokens);)
        depth += (size_t)token_is(tokens, "{") - (size_t)token_is(tokens, "}");
}

void shader_library_adopt_text(ShaderLibrary *library, Bytes text) {
    PUSH(library->files, text);
    Tokenizer tokens = tokenizer_start((const char *)text.items);
    char *name = NULL;
    while (tokenizer_next(&tokens)) {
        const bool starts_body = token_is(&tokens, "{");
        if (starts_body && name && rt_name_map_find(&library->body_indices, name) < 0) {
            rt_name_map_set(&library->body_indices, name, (int)library->bodies.count);
            PUSH(library->bodies, tokens.rest);
        }
        free(name);
        name = starts_body ? NULL : quake_name_stem(tokens.token);
        if (starts_body)
            skip_block(&tokens);
    }
    free(name);
}

// Of two files that define a name, the game uses the one from the weaker archive.
void shader_library_init(ShaderLibrary *library, QuakeFiles *files, Report *report) {
    enum { MAX_TOTAL_MIB = 64 };
    *library = (ShaderLibrary){0};
    StringList names = quake_files_list(files, "scripts/", ".shader");
    size_t total_bytes = 0;
    for (size_t i = names.count; i > 0; i--) {
        Bytes text = {0};
        if (!quake_files_read(files, names.items[i - 1], &text))
            continue;
        total_bytes += text.count;
        if (total_bytes > (size_t)MAX_TOTAL_MIB << 20) {
            rt_warn(
                report,
                "%s and %zu more shader scripts are left out, since the limit is %d MiB of them",
                names.items[i - 1], i - 1, MAX_TOTAL_MIB);
            rt_bytes_free(&text);
            break;
        }
        shader_library_adopt_text(library, text);
    }
    string_list_free(&names);
}

void shader_library_free(ShaderLibrary *library) {
    EACH (file, library->files)
        rt_bytes_free(file);
    free(library->files.items);
    free((void *)library->bodies.items);
    rt_name_map_free(&library->body_indices);
    *library = (ShaderLibrary){0};
}

// ---- Values

typedef struct {
    const char *word;
    int value;
} Keyword;

// Reads a token. The list ends with a NULL word, whose value is for any other token.
static int read_keyword(Tokenizer *tokens, const Keyword *keywords) {
    tokenizer_next_in_line(tokens);
    while (keywords->word && !token_is(tokens, keywords->word))
        keywords++;
    return keywords->value;
}

static Vec3 read_vector(Tokenizer *tokens) {
    double values[3];
    for (int i = 0; i < 3; i++)
        values[i] = tokenizer_number(tokens);
    return vec_load(values);
}

static Wave read_wave_numbers(Tokenizer *tokens, WaveShape shape) {
    Wave wave = {.shape = shape};
    wave.base = tokenizer_number(tokens);
    wave.amplitude = tokenizer_number(tokens);
    wave.phase = tokenizer_number(tokens);
    wave.frequency = tokenizer_number(tokens);
    return wave;
}

static Wave read_wave(Tokenizer *tokens) {
    static const Keyword shapes[] = {
        {"triangle", WAVE_TRIANGLE}, {"square", WAVE_SQUARE},
        {"sawtooth", WAVE_SAWTOOTH}, {"inverseSawtooth", WAVE_INVERSE_SAWTOOTH},
        {"noise", WAVE_NOISE},       {NULL, WAVE_SINE}};
    return read_wave_numbers(tokens, (WaveShape)read_keyword(tokens, shapes));
}

// ---- A stage's keywords

static void read_images(Tokenizer *tokens, Stage *stage, ScriptStage *extra, int max_count) {
    stage->frame_count = 0;
    while (stage->frame_count < max_count && tokenizer_next_in_line(tokens) &&
           !token_is(tokens, "$whiteimage")) {
        if (token_is(tokens, LIGHTMAP_IMAGE_NAME) && stage->uv_source == STAGE_UV_FIRST)
            stage->uv_source = STAGE_UV_SECOND;
        g_strlcpy(extra->image_names[stage->frame_count++], tokens->token, QUAKE_NAME_SIZE);
    }
}

// The game's frame has no alpha, so that of the destination is 1.
static void read_blend(Tokenizer *tokens, Stage *stage) {
    enum { ADD = -1, FILTER = -2, BLEND = -3 };
    static const Keyword sources[] = {
        {"add", ADD},
        {"filter", FILTER},
        {"blend", BLEND},
        {"GL_ZERO", FACTOR_ZERO},
        {"GL_ONE_MINUS_DST_ALPHA", FACTOR_ZERO},
        {"GL_SRC_ALPHA", FACTOR_SOURCE_ALPHA},
        {"GL_ONE_MINUS_SRC_ALPHA", FACTOR_ONE_MINUS_SOURCE_ALPHA},
        {"GL_DST_COLOR", FACTOR_DESTINATION_COLOR},
        {"GL_ONE_MINUS_DST_COLOR", FACTOR_ONE_MINUS_DESTINATION_COLOR},
        {NULL, FACTOR_ONE}};
    static const Keyword destinations[] = {
        {"GL_ZERO", FACTOR_ZERO},
        {"GL_ONE_MINUS_DST_ALPHA", FACTOR_ZERO},
        {"GL_SRC_ALPHA", FACTOR_SOURCE_ALPHA},
        {"GL_ONE_MINUS_SRC_ALPHA", FACTOR_ONE_MINUS_SOURCE_ALPHA},
        {"GL_SRC_COLOR", FACTOR_SOURCE_COLOR},
        {"GL_ONE_MINUS_SRC_COLOR", FACTOR_ONE_MINUS_SOURCE_COLOR},
        {NULL, FACTOR_ONE}};
    static const BlendFactor shorthands[][2] = {
        [-ADD] = {FACTOR_ONE, FACTOR_ONE},
        [-FILTER] = {FACTOR_DESTINATION_COLOR, FACTOR_ZERO},
        [-BLEND] = {FACTOR_SOURCE_ALPHA, FACTOR_ONE_MINUS_SOURCE_ALPHA}};
    const int source = read_keyword(tokens, sources);
    stage->source_factor = source < 0 ? shorthands[-source][0] : (BlendFactor)source;
    stage->destination_factor =
        source < 0 ? shorthands[-source][1] : (BlendFactor)read_keyword(tokens, destinations);
}

// Returns whether it is `vertex`, which also gives the alpha unless the stage says otherwise.
static bool read_color(Tokenizer *tokens, Stage *stage) {
    static const Keyword sources[] = {{"vertex", STAGE_COLOR_VERTEX},
                                      {"exactVertex", STAGE_COLOR_VERTEX},
                                      {"entity", STAGE_COLOR_VERTEX},
                                      {"oneMinusVertex", STAGE_COLOR_ONE_MINUS_VERTEX},
                                      {"oneMinusEntity", STAGE_COLOR_ONE_MINUS_VERTEX},
                                      {"lightingDiffuse", STAGE_COLOR_LIGHT},
                                      {NULL, STAGE_COLOR_WHITE}};
    stage->color_source = (StageColorSource)read_keyword(tokens, sources);
    const bool is_vertex = token_is(tokens, "vertex");
    if (token_is(tokens, "wave"))
        stage->color_wave = read_wave(tokens);
    else if (token_is(tokens, "const"))
        vec_store(read_vector(tokens), stage->color);
    return is_vertex;
}

static void read_alpha(Tokenizer *tokens, Stage *stage) {
    const double default_portal_range = 256;
    static const Keyword sources[] = {{"vertex", STAGE_ALPHA_VERTEX},
                                      {"oneMinusVertex", STAGE_ALPHA_ONE_MINUS_VERTEX},
                                      {"lightingSpecular", STAGE_ALPHA_SPECULAR},
                                      {"portal", STAGE_ALPHA_DISTANCE},
                                      {NULL, STAGE_ALPHA_ONE}};
    stage->alpha_source = (StageAlphaSource)read_keyword(tokens, sources);
    if (token_is(tokens, "wave")) {
        stage->alpha_wave = read_wave(tokens);
    } else if (token_is(tokens, "const")) {
        stage->color[3] = tokenizer_number(tokens);
    } else if (stage->alpha_source == STAGE_ALPHA_DISTANCE) {
        const double range = tokenizer_number(tokens);
        stage->color[3] = QUAKE_UNITS_PER_METRE / (range >= 1 ? range : default_portal_range);
    }
}

static void read_uv_source(Tokenizer *tokens, Stage *stage) {
    static const Keyword sources[] = {{"lightmap", STAGE_UV_SECOND},
                                      {"environment", STAGE_UV_ENVIRONMENT},
                                      {"vector", STAGE_UV_POSITION},
                                      {NULL, STAGE_UV_FIRST}};
    stage->uv_source = (StageUvSource)read_keyword(tokens, sources);
    for (size_t axis = 0; stage->uv_source == STAGE_UV_POSITION && axis < 2; axis++)
        vec_store(vec_scale(quake_convert_direction(read_vector(tokens)), QUAKE_UNITS_PER_METRE),
                  stage->uv_planes + 3 * axis);
}

static void read_uv_transform(Tokenizer *tokens, Stage *stage) {
    enum { SCALE = -1, UNKNOWN = -2 };
    static const Keyword kinds[] = {{"scale", SCALE},        {"transform", UV_MATRIX},
                                    {"scroll", UV_SCROLL},   {"rotate", UV_ROTATE},
                                    {"stretch", UV_STRETCH}, {"turb", UV_TURBULENCE},
                                    {NULL, UNKNOWN}};
    static const int matrix_order[] = {0, 3, 1, 4, 2, 5}; // the script has it by columns
    const int kind = read_keyword(tokens, kinds);
    if (kind == UNKNOWN || stage->uv_transform_count == MAX_STAGE_UV_TRANSFORMS)
        return;
    StageUvTransform *transform = &stage->uv_transforms[stage->uv_transform_count++];
    transform->kind = kind == SCALE ? UV_MATRIX : (StageUvTransformKind)kind;
    if (kind == SCALE) {
        transform->numbers[0] = tokenizer_number(tokens);
        transform->numbers[4] = tokenizer_number(tokens);
    } else if (kind == UV_STRETCH) {
        transform->wave = read_wave(tokens);
    } else if (kind == UV_TURBULENCE) {
        transform->wave = read_wave_numbers(tokens, WAVE_SINE);
    } else {
        for (int i = 0; i < (int)stage_uv_transform_number_count(transform->kind); i++)
            transform->numbers[kind == UV_MATRIX ? matrix_order[i] : i] = tokenizer_number(tokens);
    }
}

static void read_stage(Tokenizer *tokens, Stage *stage, ScriptStage *extra) {
    static const Keyword alpha_tests[] = {{"GT0", ALPHA_TEST_ABOVE_ZERO},
                                          {"LT128", ALPHA_TEST_BELOW_HALF},
                                          {"GE128", ALPHA_TEST_FROM_HALF},
                                          {NULL, ALPHA_TEST_NONE}};
    *stage = STAGE_DEFAULT;
    bool has_own_alpha = false;
    while (tokenizer_next(tokens) && !token_is(tokens, "}")) {
        if (token_is(tokens, "map") || token_is(tokens, "clampMap")) {
            extra->is_clamped = token_is(tokens, "clampMap");
            read_images(tokens, stage, extra, 1);
        } else if (token_is(tokens, "animMap")) {
            stage->frames_per_second = tokenizer_number(tokens);
            read_images(tokens, stage, extra, MAX_STAGE_FRAMES);
        } else if (token_is(tokens, "videoMap")) {
            read_images(tokens, stage, extra, 1); // it is then named as an image that is missing
        } else if (token_is(tokens, "blendFunc")) {
            read_blend(tokens, stage);
        } else if (token_is(tokens, "alphaFunc")) {
            stage->alpha_test = (StageAlphaTest)read_keyword(tokens, alpha_tests);
        } else if (token_is(tokens, "depthFunc")) {
            extra->needs_equal_depth = tokenizer_next_in_line(tokens) && token_is(tokens, "equal");
        } else if (token_is(tokens, "depthWrite")) {
            extra->writes_depth = true;
        } else if (token_is(tokens, "rgbGen")) {
            if (read_color(tokens, stage) && !has_own_alpha)
                stage->alpha_source = STAGE_ALPHA_VERTEX;
        } else if (token_is(tokens, "alphaGen")) {
            has_own_alpha = true;
            read_alpha(tokens, stage);
        } else if (token_is(tokens, "tcGen") || token_is(tokens, "texGen")) {
            read_uv_source(tokens, stage);
        } else if (token_is(tokens, "tcMod")) {
            read_uv_transform(tokens, stage);
            tokenizer_skip_line(tokens);
        }
    }
}

// ---- A shader's keywords

static void read_deform(Tokenizer *tokens, StagedShading *shading) {
    VertexDeform deform = {0};
    tokenizer_next_in_line(tokens);
    if (token_is(tokens, "autosprite") || token_is(tokens, "autosprite2")) {
        shading->facing =
            token_is(tokens, "autosprite") ? SPRITE_FACING_CAMERA : SPRITE_FACING_ABOUT_AXIS;
        return;
    }
    if (token_is(tokens, "move")) {
        vec_store(quake_convert_direction(read_vector(tokens)), deform.direction);
        deform.wave = read_wave(tokens);
        if (vec_length(vec_load(deform.direction)) == 0)
            return;
    } else if (token_is(tokens, "wave")) {
        const double wavelength = tokenizer_number(tokens);
        vec_store(
            vec_scale(UNIT_SCALE, fabs(wavelength) > 1e-3 ? QUAKE_UNITS_PER_METRE / wavelength : 0),
            deform.phase_gradient);
        deform.wave = read_wave(tokens);
        if (deform.wave.frequency == 0) // the game then moves all vertices alike
            vec_store((Vec3){0}, deform.phase_gradient);
    } else if (token_is(tokens, "bulge")) {
        deform.phase_gradient[3] = tokenizer_number(tokens) / (2 * PI);
        deform.wave.amplitude = tokenizer_number(tokens);
        deform.wave.frequency = tokenizer_number(tokens) / (2 * PI);
    } else {
        return;
    }
    deform.wave.base /= QUAKE_UNITS_PER_METRE;
    deform.wave.amplitude /= QUAKE_UNITS_PER_METRE;
    if (shading->deform_count < MAX_VERTEX_DEFORMS)
        shading->deforms[shading->deform_count++] = deform;
}

static void read_sky(Tokenizer *tokens, ShaderScript *script) {
    const double world_radius = 4096, default_height = 512;
    if (tokenizer_next_in_line(tokens) && !token_is(tokens, "-"))
        g_strlcpy(script->sky_box_name, tokens->token, sizeof script->sky_box_name);
    const double height = tokenizer_number(tokens);
    script->shading.cloud_height = (height > 0 ? height : default_height) / world_radius;
}

static void read_shader_keyword(Tokenizer *tokens, ShaderScript *script) {
    if (token_is(tokens, "cull") && tokenizer_next_in_line(tokens)) {
        script->is_double_sided =
            token_is(tokens, "none") || token_is(tokens, "disable") || token_is(tokens, "twosided");
        script->shows_back_side = g_ascii_strncasecmp(tokens->token, "back", strlen("back")) == 0;
    } else if (token_is(tokens, "deformVertexes")) {
        read_deform(tokens, &script->shading);
    } else if (token_is(tokens, "skyParms")) {
        read_sky(tokens, script);
    } else if (token_is(tokens, "fogParms")) {
        script->fog_color = read_vector(tokens);
        script->fog_distance = fmax(tokenizer_number(tokens), 1) / QUAKE_UNITS_PER_METRE;
    } else if (token_is(tokens, "polygonOffset")) {
        script->is_decal = true;
    } else if (token_is(tokens, "portal") ||
               (token_is(tokens, "sort") && tokenizer_next_in_line(tokens) &&
                token_is(tokens, "portal"))) {
        script->is_portal = true;
    }
    tokenizer_skip_line(tokens);
}

bool shader_library_parse(const ShaderLibrary *library, const char *name, ShaderScript *script) {
    memset(script, 0, sizeof *script);
    char *stem = quake_name_stem(name);
    const int index = rt_name_map_find(&library->body_indices, stem);
    free(stem);
    if (index < 0)
        return false;
    StagedShading *shading = &script->shading;
    Tokenizer tokens = {.rest = library->bodies.items[index]};
    while (tokenizer_next(&tokens) && !token_is(&tokens, "}")) {
        if (!token_is(&tokens, "{")) {
            read_shader_keyword(&tokens, script);
        } else if (shading->stage_count == MAX_STAGES) {
            skip_block(&tokens);
        } else {
            read_stage(&tokens, &shading->stages[shading->stage_count],
                       &script->stages[shading->stage_count]);
            shading->stage_count++;
        }
    }
    return true;
}
