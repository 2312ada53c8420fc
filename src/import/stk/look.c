// Stores how the game lights and finishes a track's picture, in the take's header.
#include "base/color.h"
#include "import/stk/stk.h"

void stk_put_color(Bytes *properties, const char *key, Vec3 linear) {
    char text[COLOR_TEXT_SIZE];
    rt_color_format(linear, text);
    rt_properties_put_text(properties, key, text);
}

// The game's light colours run to 255, and are linear already.
Vec3 stk_read_light_color(const XmlElement *element, const char *attribute, Vec3 fallback) {
    return vec_scale(xml_vector(element, attribute, fallback), 1.0 / 255);
}

Light stk_lamp(Vec3 color, double energy, double range) {
    const double brightness_per_energy = 20;
    return (Light){.kind = LIGHT_POINT,
                   .color = vec_scale(color, brightness_per_energy * energy),
                   .range = range,
                   .radius = 1,
                   .fades_linearly = true};
}

// A track with no shadows has no sun at all.
static void put_sun(Bytes *header, const XmlElement *sun, const XmlElement *track_xml) {
    const Vec3 direction =
        vec_normalize(stk_convert_vector(xml_vector(sun, "xyz", (Vec3){0, 1, 0})));
    rt_properties_put_vector(header, "sun.direction", direction);
    stk_put_color(header, "sun.color",
                  stk_read_light_color(sun, "sun-diffuse", (Vec3){255, 255, 255}));
    rt_properties_put_number(header, "sun.intensity",
                             xml_text_equals(track_xml, "shadows", "N") ? 0 : 1);
    rt_properties_put_boolean(header, "lamp_shadows", false);
}

// Its density is 1 / (40 start) in each metre. Lamps light it with no phase function.
static void put_fog(Bytes *header, const XmlElement *sun) {
    const double start = fmax(xml_number(sun, "fog-start", 0), 0);
    if (!xml_text_equals(sun, "fog", "true"))
        return;
    rt_properties_put_text(header, "fog.kind", "additive");
    stk_put_color(header, "fog.color",
                  stk_read_light_color(sun, "fog-color", (Vec3){77, 179, 230}));
    rt_properties_put_number(header, "fog.distance", log(2) * 40 * (start + 0.001));
    rt_properties_put_number(header, "fog.lamp_haze", 4);
    rt_properties_put_number(header, "fog.start", start);
    rt_properties_put_number(header, "fog.end", fmax(xml_number(sun, "fog-end", 1000), 0));
    rt_properties_put_number(header, "fog.max", clamp(xml_number(sun, "fog-max", 1), 1e-3, 1));
}

static void put_finish(Bytes *header) {
    double table[RETAKE_TONE_TABLE_SIZE];
    for (int i = 0; i < RETAKE_TONE_TABLE_SIZE; i++) {
        const double light = exp2(i / 2.0 - 12);
        table[i] = round_to_decimals(
            light * (6.9 * light + 0.5) / (light * (5.2 * light + 1.7) + 0.06), 1e5);
    }
    rt_properties_put_numbers(header, "look.tone_table", table, RETAKE_TONE_TABLE_SIZE);
    rt_properties_put_number(header, "look.vignette",
                             0.705); // a corner of the screen keeps 0.57 of its value
    rt_properties_put_number(header, "look.bloom_threshold", 1);
    rt_properties_put_number(header, "look.occlusion", 0);
}

static void put_weather(Bytes *header, const XmlElement *weather) {
    const double mean_lightning_seconds = 52;
    if (xml_text_equals(weather, "particles", "rain.xml")) {
        rt_properties_put_text(header, "weather.kind", "rain");
    } else if (xml_text_equals(weather, "particles", "snow.xml")) {
        rt_properties_put_text(header, "weather.kind", "snow");
        rt_properties_put_vector(header, "weather.velocity",
                                 stk_convert_vector((Vec3){-5, -10, -5}));
    }
    if (xml_text_equals(weather, "lightning", "true"))
        rt_properties_put_number(header, "weather.lightning", mean_lightning_seconds);
}

void stk_add_look(TakeBuilder *take, StkModelBuilder *builder, const XmlElement *scene_xml) {
    XmlElement *track_xml =
        stk_builder_load_optional_xml(builder, builder->own_folder, "track.xml");
    Bytes *header = take_builder_props(take, HEADER_ITEM);
    put_sun(header, xml_child(scene_xml, "sun"), track_xml);
    put_fog(header, xml_child(scene_xml, "sun"));
    put_finish(header);
    put_weather(header, xml_child(scene_xml, "weather"));
    stk_add_ambient_light(header, builder, scene_xml);
    stk_add_sky(take, builder, scene_xml);
    xml_destroy(track_xml);
}
