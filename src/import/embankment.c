// Builds the mesh of a road on an embankment, from cross-sections along a path.
#include "import/embankment.h"

#define ASSET_NAME "embankment.glb"

enum { TARGET_STATION_COUNT = 4000, MAX_STATION_COUNT = 2 * TARGET_STATION_COUNT };
// From left to right: the foot of a slope, its top, the road's two edges, and the other slope.
enum { SECTION_VERTICES = 6 };

// Lengths are in metres.
static const double ROAD_HALF_WIDTH = 3;
static const double MIN_STATION_SPACING = 3;
static const double MIN_HEIGHT_RANGE = 0.5; // a flatter path needs no embankment
static const double CLEARANCE = 0.03;       // of the road below the path
static const double ROAD_EXTENSION = 30;    // beyond each end, where the camera may be
static const double SLOPE_GRADIENT = 0.4;   // rise over run

// A point of the path at which the road has a cross-section.
typedef struct {
    Vec3 position;
    bool starts_road; // it is the first, or follows a teleport
} RoadStation;

typedef ARRAY(RoadStation) RoadStations;

static double horizontal_distance(Vec3 a, Vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static bool starts_road(RowSpan path, size_t index) {
    return index == 0 || rows_at(path, index)[EMBANKMENT_PATH_TELEPORTS] != 0;
}

static double horizontal_length(RowSpan path) {
    double length = 0;
    for (size_t i = 1; i < path.count; i++) {
        if (!starts_road(path, i))
            length += horizontal_distance(path_row_position(rows_at(path, i)),
                                          path_row_position(rows_at(path, i - 1)));
    }
    return length;
}

static RoadStations choose_stations(RowSpan path) {
    const double spacing =
        fmax(MIN_STATION_SPACING, horizontal_length(path) / TARGET_STATION_COUNT);
    RoadStations stations = {0};
    for (size_t i = 0; i < path.count && stations.count < MAX_STATION_COUNT; i++) {
        const RoadStation station = {.position = path_row_position(rows_at(path, i)),
                                     .starts_road = starts_road(path, i)};
        RoadStation *previous = station.starts_road ? NULL : &stations.items[stations.count - 1];
        if (!previous || horizontal_distance(station.position, previous->position) >= spacing)
            PUSH(stations, station);
        else // a GPS receiver's height drifts at a standstill
            previous->position.y = fmin(previous->position.y, station.position.y);
    }
    return stations;
}

// A GPS receiver gives another height on each lap, and no slope may bury a lower part of the path.
static double road_height(const RoadStations *stations, size_t index) {
    enum { NEIGHBOUR_COUNT = 3 }; // on each side; these are on the same stretch of road
    const Vec3 position = stations->items[index].position;
    double height = position.y;
    for (size_t i = 0; i < stations->count; i++) {
        const Vec3 other = stations->items[i].position;
        if (!(other.y < height))
            continue;
        const bool is_neighbour = i + NEIGHBOUR_COUNT >= index && i <= index + NEIGHBOUR_COUNT;
        const double flat_width = is_neighbour ? 0 : ROAD_HALF_WIDTH;
        const double slope_width = fmax(horizontal_distance(position, other) - flat_width, 0);
        height = fmin(height, other.y + SLOPE_GRADIENT * slope_width);
    }
    return height - CLEARANCE;
}

static void add_cross_section(Primitive *primitive, Vec3 centre, Vec3 right, double ground_height) {
    static const Vec3 GRASS_COLOR = {0.1, 0.15, 0.045};
    static const Vec3 ROAD_COLOR = {0.13, 0.13, 0.135};
    static const double FOOT_DEPTH = 1; // below the ground
    for (int i = 0; i < SECTION_VERTICES; i++) {
        const bool is_foot = i == 0 || i == SECTION_VERTICES - 1;
        const bool is_road = i == 2 || i == 3;
        const double side = i < SECTION_VERTICES / 2 ? -1 : 1;
        const double drop = is_foot ? centre.y - ground_height + FOOT_DEPTH : 0;
        Vec3 position =
            vec_add(centre, vec_scale(right, side * (ROAD_HALF_WIDTH + drop / SLOPE_GRADIENT)));
        position.y -= drop;
        const Vec3 tilt = vec_scale(right, is_road ? 0 : side * SLOPE_GRADIENT);
        Vertex vertex = {.color[3] = 1};
        vec_to_floats(position, vertex.position);
        vec_to_floats(vec_normalize(vec_add((Vec3){0, 1, 0}, tilt)), vertex.normal);
        vec_to_floats(is_road ? ROAD_COLOR : GRASS_COLOR, vertex.color);
        PUSH(primitive->vertices, vertex);
    }
}

// Adds three quads between the last two cross-sections: the left slope, the road and the right
// slope. They share no vertices, since their colours and normals differ.
static void join_last_cross_sections(Primitive *primitive) {
    static const uint32_t quad[] = {
        0, 1, SECTION_VERTICES, 1, SECTION_VERTICES + 1, SECTION_VERTICES};
    const uint32_t first = (uint32_t)primitive->vertices.count - 2 * SECTION_VERTICES;
    for (uint32_t strip = 0; strip < SECTION_VERTICES; strip += 2) {
        for (size_t i = 0; i < COUNT_OF(quad); i++)
            PUSH(primitive->indices, first + strip + quad[i]);
    }
}

static Primitive build_road(const RoadStations *stations, double ground_height) {
    Primitive primitive = {0};
    for (size_t i = 0; i < stations->count; i++) {
        const RoadStation *station = &stations->items[i];
        const bool ends_road = i + 1 == stations->count || station[1].starts_road;
        const RoadStation *previous = station->starts_road ? station : station - 1;
        const RoadStation *next = ends_road ? station : station + 1;
        const Vec3 chord = vec_sub(next->position, previous->position);
        const Vec3 forward = vec_normalize((Vec3){chord.x, 0, chord.z});
        const Vec3 right = {-forward.z, 0, forward.x};
        const Vec3 centre = {station->position.x, road_height(stations, i), station->position.z};
        // Distances along the road. The first and the last are the extensions beyond its ends.
        const double offsets[] = {-ROAD_EXTENSION, 0, ROAD_EXTENSION};
        for (size_t k = station->starts_road ? 0 : 1; k < (ends_road ? 3 : 2); k++) {
            add_cross_section(&primitive, vec_add(centre, vec_scale(forward, offsets[k])), right,
                              ground_height);
            if (k > 0)
                join_last_cross_sections(&primitive);
        }
    }
    return primitive;
}

static void add_level(TakeBuilder *builder, const RoadStations *stations, double ground_height) {
    Model model = {0};
    Material material = MATERIAL_DEFAULT;
    material.is_double_sided = true;
    Primitive road = build_road(stations, ground_height);
    road.material = model_add_material(&model, material);
    const int mesh = model_add_mesh(&model);
    model_adopt_primitive(&model, road);
    model_adopt_node(&model,
                     (Node){.parent = -1, .mesh = mesh, .local_transform = AFFINE_IDENTITY});
    take_builder_add_model(builder, ASSET_NAME, &model);
    model_free(&model);
    Bytes *header = take_builder_props(builder, HEADER_ITEM);
    rt_properties_put_text(header, "level", ASSET_NAME);
    rt_properties_put_boolean(header, "stage", true);
}

void embankment_add(TakeBuilder *builder, RowSpan path) {
    RoadStations stations = choose_stations(path);
    Box bounds = BOX_EMPTY;
    EACH (station, stations)
        bounds = rt_box_union(bounds, (Box){station->position, station->position});
    const double ground_height = bounds.min.y - 2 * CLEARANCE;
    rt_properties_put_number(take_builder_props(builder, HEADER_ITEM), "ground_height",
                             round_to_decimals(ground_height, 1e3)); // to a millimetre
    if (box_size(bounds).y > MIN_HEIGHT_RANGE)
        add_level(builder, &stations, ground_height);
    free(stations.items);
}
