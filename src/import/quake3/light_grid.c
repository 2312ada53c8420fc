// Converts a map's light grid, whose points have an ambient and a directed light, to a grid of
// ambient cubes.
#include <glib.h>

#include "base/color.h"
#include "import/quake3/tracks.h"
#include "model/image.h"

// A larger grid keeps only every second point, or third, and so on.
enum { MAX_GRID_SIDE = 128, MAX_GRID_POINTS = 1 << 18 };

typedef struct {
    Vec3 faces[CUBE_FACE_COUNT]; // sRGB
    bool is_lit;                 // a point inside a wall is not
} GridPoint;

// The game's X runs fastest.
typedef struct {
    int counts[3];
    GridPoint *points;
} CubeGrid;

static GridPoint *grid_point(const CubeGrid *grid, const int cell[3]) {
    return &grid->points[cell[0] +
                         (size_t)grid->counts[0] * (size_t)(cell[1] + grid->counts[1] * cell[2])];
}

static void cell_of(const CubeGrid *grid, size_t index, int cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)(index % (size_t)grid->counts[axis]);
        index /= (size_t)grid->counts[axis];
    }
}

static size_t point_count(const CubeGrid *grid) {
    return (size_t)grid->counts[0] * (size_t)grid->counts[1] * (size_t)grid->counts[2];
}

// The game gives a model 0.6 of the ambient light, and an eighth of white besides.
static GridPoint convert_point(const uint8_t *stored) {
    static const Vec3 face_normals[CUBE_FACE_COUNT] = {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                                       {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const Vec3 ambient =
        vec_add(vec_scale(bsp_light_color(stored), 0.6), vec_scale(UNIT_SCALE, 0.125));
    const Vec3 to_light =
        quake_convert_direction(quake_direction_from_angles(stored[6], stored[7]));
    GridPoint point = {.is_lit = stored[0] || stored[1] || stored[2]};
    for (int face = 0; face < CUBE_FACE_COUNT; face++)
        point.faces[face] =
            vec_add(ambient, vec_scale(bsp_light_color(stored + 3),
                                       fmax(vec_dot(face_normals[face], to_light), 0)));
    return point;
}

// The game leaves points in walls out of its blend. Giving each the mean of its lit neighbours does
// nearly the same.
static GridPoint blend_neighbours(const CubeGrid *grid, const int centre[3]) {
    GridPoint mean = *grid_point(grid, centre);
    double total_weight = 0;
    for (int i = 0; i < 27; i++) {
        const int offset[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        int cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = CLAMP(centre[axis] + offset[axis], 0, grid->counts[axis] - 1);
        const GridPoint *other = grid_point(grid, cell);
        if (!other->is_lit)
            continue;
        const double weight = exp2(-3 * (abs(offset[0]) + abs(offset[1]) + abs(offset[2])));
        total_weight += weight;
        for (int face = 0; face < CUBE_FACE_COUNT; face++)
            mean.faces[face] =
                vec_lerp(mean.faces[face], other->faces[face], weight / total_weight);
    }
    return mean;
}

// Retake's x, y and z are the game's Y, Z and X.
static Image draw_grid(const CubeGrid *grid) {
    Image image =
        image_allocate(CUBE_FACE_COUNT * grid->counts[1], grid->counts[2] * grid->counts[0]);
    image_fill_black(&image);
    for (size_t i = 0; i < point_count(grid); i++) {
        int cell[3];
        cell_of(grid, i, cell);
        const GridPoint point =
            grid->points[i].is_lit ? grid->points[i] : blend_neighbours(grid, cell);
        for (int face = 0; face < CUBE_FACE_COUNT; face++) {
            double color[3];
            vec_store(point.faces[face], color);
            uint8_t *pixel = image_pixel(&image, face * grid->counts[1] + cell[1],
                                         cell[2] + cell[0] * grid->counts[2]);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)(fmin(color[channel], 1) * UINT8_MAX + 0.5);
        }
    }
    return image;
}

static int choose_stride(const BspLightGrid *source, CubeGrid *grid) {
    for (int stride = 1;; stride++) {
        for (int axis = 0; axis < 3; axis++)
            grid->counts[axis] = (source->counts[axis] + stride - 1) / stride;
        if (MAX(grid->counts[0], MAX(grid->counts[1], grid->counts[2])) <= MAX_GRID_SIDE &&
            point_count(grid) <= MAX_GRID_POINTS)
            return stride;
    }
}

static int add_grid_asset(QuakeImport *import, const char *name, const BspLightGrid *source,
                          CubeGrid grid, int stride) {
    grid.points = rt_alloc(point_count(&grid), sizeof *grid.points);
    for (size_t i = 0; i < point_count(&grid); i++) {
        int cell[3];
        cell_of(&grid, i, cell);
        const size_t index =
            (size_t)stride *
            (size_t)(cell[0] + source->counts[0] * (cell[1] + source->counts[1] * cell[2]));
        grid.points[i] = convert_point(source->points + LIGHT_GRID_POINT_BYTES * index);
    }
    Image image = draw_grid(&grid);
    const int asset = quake_add_image_asset(import, name, &image);
    image_free(&image);
    free(grid.points);
    return asset;
}

void quake_add_light_grid(QuakeImport *import, const char *asset_name, int owner) {
    const BspLightGrid source = bsp_light_grid(&import->segment.bsp);
    if (!source.points)
        return;
    CubeGrid grid = {0};
    const int stride = choose_stride(&source, &grid);
    int asset;
    if (!quake_find_asset(import, asset_name, &asset))
        asset = add_grid_asset(import, asset_name, &source, grid, stride);
    quake_put_name(import, owner, "light_grid.image", asset);
    Bytes *properties = take_builder_props(import->take, owner);
    rt_properties_put_vector(properties, "light_grid.origin",
                             quake_convert_position(source.origin));
    rt_properties_put_vector(properties, "light_grid.spacing",
                             quake_convert_position(vec_scale(source.spacing, stride)));
    rt_properties_put_vector(
        properties, "light_grid.counts",
        quake_convert_direction((Vec3){grid.counts[0], grid.counts[1], grid.counts[2]}));
}
