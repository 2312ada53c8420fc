// Solves a Voronoi split screen's distance, shifts and cells for one instant.
//
// The spread of two subjects is their separation on the screen, in half frames, with their
// difference in depth counted too.
#include "camera/voronoi_split.h"

#include <assert.h>

// Two subjects' views split beyond the first spread, and never show them further apart than the
// second. From the third on, the two are shown at the same depth.
static const double SPLIT_SPREAD = 0.9, MAX_SHOWN_SPREAD = 1.1, SAME_DEPTH_SPREAD = 1.8;
// A difference in depth of this fraction of the camera's distance is a spread of 1.
static const double DEPTH_PER_SPREAD = 0.8;

// By how many half heights two views must differ for their border to be at full strength, and for
// their subjects to be fully centred.
static const double FULL_BORDER_SHIFT = 0.15, FULL_CENTRING_SHIFT = 1;
// Views that differ by less than this fraction of FULL_BORDER_SHIFT have no border.
static const double MIN_BORDER_FRACTION = 1e-4;
// Centring leaves each subject at least this fraction of its distance from any border.
static const double MIN_BORDER_CLEARANCE = 0.4;

// The camera may need to be this many times as far off as planned before views split sooner.
static const double MAX_DISTANCE_OVERRUN = 1.1;
enum { TIGHTENING_ROUNDS = 5 };

// The 12-norm: a little over the larger value, with no corner where the two cross.
static double smooth_max(double a, double b) {
    const double larger = fmax(a, b);
    return larger * pow(1 + pow(fmax(fmin(a, b), 0) / larger, 12), 1.0 / 12);
}

// ---- Moving the subjects together

// Divide it by the camera's distance to get the spread.
static double spread_at_unit_distance(const VoronoiSplitParams *params, Vec3 separation) {
    return vec_length((Vec3){separation.x / params->tangents.x, separation.y / params->tangents.y,
                             separation.z / DEPTH_PER_SPREAD});
}

// The distance at which no views would split, within the limits.
static double unsplit_distance(const VoronoiSplitParams *params, const Vec3 *positions) {
    double distance = params->min_distance;
    for (int i = 0; i < params->subject_count; i++) {
        for (int j = 0; j < i; j++) {
            const double spread =
                spread_at_unit_distance(params, vec_sub(positions[i], positions[j]));
            distance = smooth_max(distance, spread / SPLIT_SPREAD);
        }
    }
    const double knee = (params->min_distance + 3 * params->max_distance) / 4 - 1e-9;
    return soft_limit(distance, knee, params->max_distance);
}

// The part of two subjects' separation that is not to be shown.
static Vec3 hidden_separation(const VoronoiSplitParams *params, Vec3 separation, double distance) {
    const double spread = spread_at_unit_distance(params, separation) / distance;
    if (spread <= SPLIT_SPREAD)
        return (Vec3){0};
    const double shown_spread = soft_limit(spread, SPLIT_SPREAD, MAX_SHOWN_SPREAD);
    const Vec3 flat = {separation.x, separation.y, 0};
    // The second term keeps this above zero when one subject is right behind the other.
    const double flat_spread =
        hypot(spread_at_unit_distance(params, flat) / distance, 0.05 * spread);
    const Vec3 shown = vec_lerp(vec_scale(separation, shown_spread / spread),
                                vec_scale(flat, shown_spread / flat_spread),
                                smooth_ramp(spread, SPLIT_SPREAD, SAME_DEPTH_SPREAD));
    return vec_sub(separation, shown);
}

// Gauss-Jordan elimination, with no pivoting. It replaces the right-hand sides with the solution.
static void solve_linear_system(double matrix[MAX_SPLIT_VIEWS][MAX_SPLIT_VIEWS], int count,
                                Vec3 *values) {
    for (int pivot = 0; pivot < count; pivot++) {
        for (int row = 0; row < count; row++) {
            const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (int column = 0; column < count; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
            values[row] = vec_sub(values[row], vec_scale(values[pivot], factor));
        }
    }
    for (int i = 0; i < count; i++)
        values[i] = vec_scale(values[i], 1 / matrix[i][i]);
}

// Fits the shifts to each pair's hidden separation, by weighted least squares. A pair with nothing
// to hide has a huge weight, and so keeps one view whatever the others do.
static void solve_shifts(const VoronoiSplitParams *params, const Vec3 *positions, double distance,
                         Vec3 *shifts) {
    const int count = params->subject_count;
    double matrix[MAX_SPLIT_VIEWS][MAX_SPLIT_VIEWS] = {0};
    for (int i = 0; i < count; i++) {
        shifts[i] = (Vec3){0};
        for (int j = 0; j < count; j++) {
            const Vec3 hidden =
                hidden_separation(params, vec_sub(positions[i], positions[j]), distance);
            const double hidden_spread = spread_at_unit_distance(params, hidden) / distance;
            const double weight = i == j ? 0 : 1 + 0.6 / (hidden_spread + 1e-8);
            matrix[i][j] += 1 - weight; // the ones keep the shifts' mean at zero
            matrix[i][i] += weight;
            shifts[i] = vec_add(shifts[i], vec_scale(hidden, weight));
        }
    }
    solve_linear_system(matrix, count, shifts);
}

// How much nearer to the camera a shown position is than the plane that is framed.
static double depth_offset(const VoronoiSplitParams *params, Vec3 shown) {
    return params->is_orthographic ? 0 : shown.z;
}

// The distance at which all subjects fit in the frame once shifted. It is at least the split's own.
static double distance_to_fit(const VoronoiSplitParams *params, const Vec3 *positions,
                              const VoronoiSplit *split) {
    double distance = split->distance;
    for (int i = 0; i < params->subject_count; i++) {
        const Vec3 shown = vec_sub(positions[i], split->shifts[i]);
        const double needed =
            smooth_max((fabs(shown.x) + params->subject_radius) / params->tangents.x,
                       (fabs(shown.y) + params->subject_radius) / params->tangents.y);
        distance = smooth_max(distance, needed / params->fill + depth_offset(params, shown));
    }
    return distance;
}

// ---- Centring each subject in its cell

typedef struct {
    Vec3 offset;          // on the screen, in half heights; z is 0
    double distance_bias; // that moves the borders between merged cells along with their subjects
} CellCentring;

// A subject and those that share its view move together, from their mean to their cells' centroid.
static CellCentring centre_cell(const VoronoiSplitParams *params, const VoronoiSplit *split,
                                int cell) {
    const ScreenPartition *partition = &split->partition;
    // These are weighted sums, with the total weight as z.
    Vec3 site_sum = {0};
    Vec3 centroid_sum = {0};
    double split_weight = 0; // how far the view has split from the one that differs most
    for (int other = 0; other < partition->cell_count; other++) {
        const Vec3 difference = vec_sub(split->shifts[cell], split->shifts[other]);
        const double half_heights = vec_length(difference) / (split->distance * params->tangents.y);
        const double merge_weight = 1 - smooth_ramp(half_heights, 0, FULL_CENTRING_SHIFT);
        const NdcPoint site = partition->cells[other].site;
        const CellPolygon polygon = partition_cell_polygon(partition, other);
        NdcPoint centroid;
        const double area = cell_polygon_area(&polygon, &centroid);
        site_sum = vec_add(site_sum, vec_scale((Vec3){site.x, site.y, 1}, merge_weight));
        centroid_sum = vec_add(centroid_sum,
                               vec_scale((Vec3){centroid.x, centroid.y, 1}, merge_weight * area));
        split_weight = fmax(split_weight, 1 - merge_weight);
    }
    const Vec3 mean_site = vec_scale(site_sum, 1 / site_sum.z);
    Vec3 offset = {0};
    if (centroid_sum.z > 0) {
        const Vec3 mean_centroid = vec_scale(centroid_sum, 1 / centroid_sum.z);
        offset = vec_scale(vec_sub(mean_centroid, mean_site), split_weight);
    }
    const NdcPoint site = partition->cells[cell].site;
    return (CellCentring){.offset = offset,
                          .distance_bias = 2 * (offset.x * (site.x - mean_site.x) +
                                                offset.y * (site.y - mean_site.y))};
}

// The fraction of the centring that keeps every subject clear of its borders.
static double allowed_centring(const ScreenPartition *partition, const CellCentring *centrings) {
    double fraction = 1;
    for (int i = 0; i < partition->cell_count; i++) {
        for (int j = 0; j < partition->cell_count; j++) {
            const NdcPoint site = partition->cells[i].site;
            const NdcPoint other_site = partition->cells[j].site;
            const Vec3 separation = {site.x - other_site.x, site.y - other_site.y, 0};
            // The clearance and its loss are both differences of biased squared distances.
            const double loss = centrings[i].distance_bias - centrings[j].distance_bias -
                                2 * vec_dot(centrings[i].offset, separation);
            const double clearance = vec_dot(separation, separation);
            if (loss > 1e-6)
                fraction = fmin(fraction, (1 - MIN_BORDER_CLEARANCE) * clearance / loss);
        }
    }
    return fraction;
}

static void centre_subjects(const VoronoiSplitParams *params, VoronoiSplit *split) {
    const int count = split->partition.cell_count;
    CellCentring centrings[MAX_SPLIT_VIEWS];
    for (int i = 0; i < count; i++)
        centrings[i] = centre_cell(params, split, i);
    const double fraction = allowed_centring(&split->partition, centrings);
    const double metres_per_offset = fraction * split->distance * params->tangents.y;
    for (int i = 0; i < count; i++) {
        split->partition.cells[i].distance_bias = fraction * centrings[i].distance_bias;
        split->shifts[i] =
            vec_sub(split->shifts[i], vec_scale(centrings[i].offset, metres_per_offset));
    }
}

// ---- The whole split

static double border_strength(const VoronoiSplitParams *params, const VoronoiSplit *split, int cell,
                              int other_cell) {
    const double fraction = vec_distance(split->shifts[cell], split->shifts[other_cell]) /
                            (FULL_BORDER_SHIFT * split->distance * params->tangents.y);
    return fraction < MIN_BORDER_FRACTION ? 0 : 1 - pow(fmax(1 - fraction, 0), 2);
}

VoronoiSplit voronoi_split_solve(const VoronoiSplitParams *params, const Vec3 *positions) {
    assert(params->subject_count <= MAX_SPLIT_VIEWS);
    VoronoiSplit split = {.distance = params->min_distance,
                          .partition = {.aspect = params->tangents.x / params->tangents.y,
                                        .cell_count = params->subject_count}};
    if (isfinite(params->max_distance)) {
        split.distance = unsplit_distance(params, positions);
        // A row of subjects, each near enough to the next, may still be too long for the frame.
        // Their views then split sooner, as if the camera were nearer.
        double distance_scale = 1;
        for (int i = 0; i < TIGHTENING_ROUNDS; i++) {
            solve_shifts(params, positions, distance_scale * split.distance, split.shifts);
            distance_scale *= fmin(1, MAX_DISTANCE_OVERRUN * split.distance /
                                          distance_to_fit(params, positions, &split));
        }
    }
    split.distance = distance_to_fit(params, positions, &split);
    for (int i = 0; i < params->subject_count; i++) {
        const Vec3 shown = vec_sub(positions[i], split.shifts[i]);
        const double half_height =
            (split.distance - depth_offset(params, shown)) * params->tangents.y;
        split.partition.cells[i] = (PartitionCell){
            .site = {shown.x / half_height, shown.y / half_height}, .view_index = i};
        for (int j = 0; j < params->subject_count; j++)
            split.partition.border_strengths[i][j] = border_strength(params, &split, i, j);
    }
    if (params->centres_subjects)
        centre_subjects(params, &split);
    return split;
}
