#include "camera/voronoi_split.h"

// In half frames: two subjects part beyond the knee, are never shown further apart than the limit,
// and are shown at one depth from the last on.
static const double KNEE = 0.9, LIMIT = 1.1, LEVELLED = 1.8;
// A difference in depth of this share of the camera's distance counts as half a frame.
static const double DEPTH = 0.8;
// Half heights by which two views must differ for their border to be at full strength, and for
// their subjects to be centred.
static const double FULL_BORDER = 0.15, FULLY_CENTRED = 1;
// The share of a subject's room from a border that centring must leave it.
static const double LEAST_ROOM = 0.4;

enum { TIGHTENINGS = 5 };

// A little over the larger, with no corner where they cross.
static double smooth_max(double a, double b) {
    double most = fmax(a, b);
    return most * pow(1 + pow(fmax(fmin(a, b), 0) / most, 12), 1.0 / 12);
}

// In half frames, from one metre away.
static double spread_of(const VoronoiSplitParams *plan, Vec3 gap) {
    return vec_length((Vec3){gap.x / plan->gate.x, gap.y / plan->gate.y, gap.z / DEPTH});
}

static double shared_distance(const VoronoiSplitParams *plan, const Vec3 *places) {
    double distance = plan->nearest;
    for (int i = 0; i < plan->count; i++) {
        for (int j = 0; j < i; j++)
            distance = smooth_max(distance, spread_of(plan, vec_sub(places[i], places[j])) / KNEE);
    }
    return soft_limit(distance, (plan->nearest + 3 * plan->farthest) / 4 - 1e-9, plan->farthest);
}

// The part of the gap between two subjects that is not to be shown.
static Vec3 excess_of(const VoronoiSplitParams *plan, Vec3 gap, double distance) {
    double spread = spread_of(plan, gap) / distance;
    if (spread <= KNEE)
        return (Vec3){0};
    Vec3 across = {gap.x, gap.y, 0};
    double shown = soft_limit(spread, KNEE, LIMIT),
           sideways = hypot(spread_of(plan, across) / distance, 0.05 * spread);
    return vec_sub(gap,
                   vec_lerp(vec_scale(gap, shown / spread), vec_scale(across, shown / sideways),
                            smooth_ramp(spread, KNEE, LEVELLED)));
}

// Least squares over the pairs. One with no excess is all but rigid, and so stays merged whatever
// the others do.
static void draw_together(const VoronoiSplitParams *plan, const Vec3 *places, double distance,
                          Vec3 *shifts) {
    const int count = plan->count;
    double matrix[MAX_SPLIT_VIEWS][MAX_SPLIT_VIEWS] = {0};
    for (int i = 0; i < count; i++) {
        shifts[i] = (Vec3){0};
        for (int j = 0; j < count; j++) {
            Vec3 excess = excess_of(plan, vec_sub(places[i], places[j]), distance);
            double weight = i == j ? 0 : 1 + 0.6 / (spread_of(plan, excess) / distance + 1e-8);
            matrix[i][j] += 1 - weight; // the ones keep the shifts' mean at zero
            matrix[i][i] += weight;
            shifts[i] = vec_add(shifts[i], vec_scale(excess, weight));
        }
    }
    for (int pivot = 0; pivot < count; pivot++) {
        for (int row = 0; row < count; row++) {
            double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (int column = 0; column < count; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
            shifts[row] = vec_sub(shifts[row], vec_scale(shifts[pivot], factor));
        }
    }
    for (int i = 0; i < count; i++)
        shifts[i] = vec_scale(shifts[i], 1 / matrix[i][i]);
}

static double distance_to_hold(const VoronoiSplitParams *plan, const Vec3 *places,
                               const VoronoiSplit *parting) {
    double distance = parting->distance;
    for (int i = 0; i < plan->count; i++) {
        Vec3 shown = vec_sub(places[i], parting->shifts[i]);
        double needed = smooth_max((fabs(shown.x) + plan->radius) / plan->gate.x,
                                   (fabs(shown.y) + plan->radius) / plan->gate.y);
        distance = smooth_max(distance, needed / plan->fill + (plan->is_flat ? 0 : shown.z));
    }
    return distance;
}

// From the middle of a cell's subject, and those that it is merged with, to that of their cells.
// It also gives the handicap that takes their borders with each other along.
static Vec3 way_to_centre(const VoronoiSplitParams *plan, const VoronoiSplit *parting, int cell,
                          double *handicap) {
    const ScreenPartition *division = &parting->division;
    Vec3 sites = {0}, middles = {0}; // weighted sums, with the weight as z
    double apart = 0;
    for (int other = 0; other < division->cell_count; other++) {
        CellPolygon shape = partition_cell_polygon(division, other);
        NdcPoint middle, site = division->cells[other].site;
        Vec3 gap = vec_sub(parting->shifts[cell], parting->shifts[other]);
        double kinship = 1 - smooth_ramp(vec_length(gap) / (parting->distance * plan->gate.y), 0,
                                         FULLY_CENTRED),
               area = cell_polygon_area(&shape, &middle);
        sites = vec_add(sites, vec_scale((Vec3){site.x, site.y, 1}, kinship));
        middles = vec_add(middles, vec_scale((Vec3){middle.x, middle.y, 1}, kinship * area));
        apart = fmax(apart, 1 - kinship);
    }
    sites = vec_scale(sites, 1 / sites.z);
    Vec3 way = middles.z > 0 ? vec_scale(vec_sub(vec_scale(middles, 1 / middles.z), sites), apart)
                             : (Vec3){0};
    NdcPoint own = division->cells[cell].site;
    *handicap = 2 * (way.x * (own.x - sites.x) + way.y * (own.y - sites.y));
    return way;
}

static void centre_subjects(const VoronoiSplitParams *plan, VoronoiSplit *parting) {
    ScreenPartition *division = &parting->division;
    Vec3 ways[MAX_SPLIT_VIEWS];
    double handicaps[MAX_SPLIT_VIEWS], share = 1;
    for (int i = 0; i < plan->count; i++)
        ways[i] = way_to_centre(plan, parting, i, &handicaps[i]);
    for (int i = 0; i < plan->count; i++) {
        for (int j = 0; j < plan->count; j++) {
            NdcPoint own = division->cells[i].site, its = division->cells[j].site;
            Vec3 gap = {own.x - its.x, own.y - its.y, 0};
            double loss = handicaps[i] - handicaps[j] - 2 * vec_dot(ways[i], gap);
            share = loss > 1e-6 ? fmin(share, (1 - LEAST_ROOM) * vec_dot(gap, gap) / loss) : share;
        }
    }
    for (int i = 0; i < plan->count; i++) {
        division->cells[i].distance_bias = share * handicaps[i];
        parting->shifts[i] = vec_sub(parting->shifts[i],
                                     vec_scale(ways[i], share * parting->distance * plan->gate.y));
    }
}

VoronoiSplit parting_solve(const VoronoiSplitParams *plan, const Vec3 *places) {
    VoronoiSplit parting = {plan->nearest, .division = {plan->gate.x / plan->gate.y, plan->count}};
    if (isfinite(plan->farthest))
        parting.distance = shared_distance(plan, places);
    // A row of subjects, each near enough to the next, may still be too long. They then part
    // sooner.
    double tightness = 1;
    for (int round = 0; isfinite(plan->farthest) && round < TIGHTENINGS; round++) {
        draw_together(plan, places, tightness * parting.distance, parting.shifts);
        tightness *= fmin(1, 1.1 * parting.distance / distance_to_hold(plan, places, &parting));
    }
    parting.distance = distance_to_hold(plan, places, &parting);
    for (int i = 0; i < plan->count; i++) {
        Vec3 shown = vec_sub(places[i], parting.shifts[i]);
        double half_height = (parting.distance - (plan->is_flat ? 0 : shown.z)) * plan->gate.y;
        parting.division.cells[i] =
            (PartitionCell){{shown.x / half_height, shown.y / half_height}, 0, i};
        for (int j = 0; j < plan->count; j++) {
            double apart = vec_distance(parting.shifts[i], parting.shifts[j]) /
                           (FULL_BORDER * parting.distance * plan->gate.y);
            parting.division.border_strengths[i][j] =
                apart < 1e-4 ? 0 : 1 - pow(fmax(1 - apart, 0), 2);
        }
    }
    if (plan->is_centered)
        centre_subjects(plan, &parting);
    return parting;
}
