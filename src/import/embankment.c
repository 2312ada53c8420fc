#include "import/embankment.h"

enum { MOST_STATIONS = 4000, ACROSS = 6 };
static const double HALF_WIDTH = 3, LEAST_SPACING = 3, LEAST_RISE = 0.5; // metres
static const double SLOPE = 0.4, CLEARANCE = 0.03;

// A place along the road.
typedef struct {
    Vec3 place;
    bool starts_road;
} Station;

typedef ARRAY(Station) Stations;

static double level_distance(Vec3 a, Vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static Stations place_stations(RowSpan path) {
    double length = 0;
    for (size_t i = 1; i < path.count; i++) {
        const double *row = rows_at(path, i);
        length +=
            row[4] != 0 ? 0 : level_distance(vec_load(row + 1), vec_load(row - path.width + 1));
    }
    const double spacing = fmax(LEAST_SPACING, length / MOST_STATIONS);
    Stations stations = {0};
    for (size_t i = 0; i < path.count && stations.count < (size_t)2 * MOST_STATIONS; i++) {
        const Station station = {.place = vec_load(rows_at(path, i) + 1),
                                 .starts_road = i == 0 || rows_at(path, i)[4] != 0};
        Station *last = station.starts_road ? NULL : &stations.items[stations.count - 1];
        if (!last || level_distance(station.place, last->place) >= spacing)
            PUSH(stations, station);
        else // a receiver's height drifts at a standstill
            last->place.y = fmin(last->place.y, station.place.y);
    }
    return stations;
}

// A receiver gives another height on each lap, and no slope may bury a lower part of the path.
static double road_height(const Stations *stations, size_t index) {
    const Vec3 place = stations->items[index].place;
    double height = place.y;
    for (size_t i = 0; i < stations->count; i++) {
        const Vec3 other = stations->items[i].place;
        const double clear = i + 3 < index || i > index + 3 ? HALF_WIDTH : 0;
        if (other.y < height)
            height = fmin(height, other.y + SLOPE * fmax(level_distance(place, other) - clear, 0));
    }
    return height - CLEARANCE;
}

// From left to right: the foot of a slope, its top, the road's two edges, and the other slope.
static void add_cross_section(Primitive *primitive, Vec3 middle, Vec3 right, double land) {
    static const Vec3 GRASS = {0.1, 0.15, 0.045}, ROAD = {0.13, 0.13, 0.135};
    for (int i = 0; i < ACROSS; i++) {
        const bool is_foot = i == 0 || i == ACROSS - 1, is_road = i == 2 || i == 3;
        const double side = i < ACROSS / 2 ? -1 : 1, drop = is_foot ? middle.y - land + 1 : 0;
        Vertex vertex = {.color[3] = 1};
        const Vec3 place = vec_add(middle, vec_scale(right, side * (HALF_WIDTH + drop / SLOPE)));
        vec_to_floats((Vec3){place.x, place.y - drop, place.z}, vertex.position);
        vec_to_floats(
            vec_normalize(vec_add((Vec3){0, 1, 0}, vec_scale(right, is_road ? 0 : side * SLOPE))),
            vertex.normal);
        vec_to_floats(is_road ? ROAD : GRASS, vertex.color);
        PUSH(primitive->vertices, vertex);
    }
}

static void join_last_cross_sections(Primitive *primitive) {
    static const uint32_t corners[] = {0, 1, ACROSS, 1, ACROSS + 1, ACROSS};
    const uint32_t first = (uint32_t)primitive->vertices.count - 2 * ACROSS;
    for (uint32_t strip = 0; strip < ACROSS; strip += 2) {
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            PUSH(primitive->indices, first + strip + corners[i]);
    }
}

// The road runs on a little before its first station and after its last, for the camera.
static Primitive build_road(const Stations *stations, double land) {
    static const double RUN_ON = 30;
    Primitive primitive = {0};
    for (size_t i = 0; i < stations->count; i++) {
        const Station *own = &stations->items[i];
        const bool ends_road = i + 1 == stations->count || own[1].starts_road;
        Vec3 way =
            vec_sub((ends_road ? own : own + 1)->place, (own->starts_road ? own : own - 1)->place);
        way = vec_normalize((Vec3){way.x, 0, way.z});
        const Vec3 middle = {own->place.x, road_height(stations, i), own->place.z},
                   right = {-way.z, 0, way.x};
        if (own->starts_road)
            add_cross_section(&primitive, vec_add(middle, vec_scale(way, -RUN_ON)), right, land);
        for (int beyond = 0; beyond <= ends_road; beyond++) {
            add_cross_section(&primitive, vec_add(middle, vec_scale(way, beyond * RUN_ON)), right,
                              land);
            join_last_cross_sections(&primitive);
        }
    }
    return primitive;
}

void embankment_add(TakeBuilder *draft, RowSpan path) {
    Stations stations = place_stations(path);
    Box bounds = BOX_EMPTY;
    EACH (station, stations)
        bounds = rt_box_union(bounds, (Box){station->place, station->place});
    const double land = bounds.min.y - 2 * CLEARANCE;
    rt_properties_put_number(take_builder_props(draft, HEADER_ITEM), "ground_height",
                             round_to_decimals(land, 1e3));
    if (box_size(bounds).y > LEAST_RISE) {
        Model model = {0};
        Material material = MATERIAL_DEFAULT;
        material.is_double_sided = true;
        Primitive road = build_road(&stations, land);
        road.material = model_add_material(&model, material);
        const int mesh = model_add_mesh(&model);
        model_adopt_primitive(&model, road);
        model_adopt_node(&model,
                         (Node){.parent = -1, .mesh = mesh, .local_transform = AFFINE_IDENTITY});
        take_builder_add_model(draft, "embankment.glb", &model);
        model_free(&model);
        rt_properties_put_text(take_builder_props(draft, HEADER_ITEM), "level", "embankment.glb");
        rt_properties_put_boolean(take_builder_props(draft, HEADER_ITEM), "stage", true);
    }
    free(stations.items);
}
