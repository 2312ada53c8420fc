#include "film/rounds.h"

#include "film/motion.h"

enum {
    MOST_IN_A_ROUND = 128,
    MOST_FOR_ERROR = 64,
    THIN_PASSES = 8,
    MOST_PASSES = 8,
    FEWEST_SLICES = 8,
    CHEAP_ROUND = 8
};

// Of one whole sub-frame's work, in a round of up to CHEAP_ROUND.
static const double CHEAP_SHARE = 0.35;

// A round halves the error, or nearly, so this share of its difference from the sum is left. Where
// things move, two rounds partly make the same mistake, and more is.
static const double STILL_ERROR_LEFT = 0.35, MOVING_ERROR_LEFT = 0.55;
// Less than this share of the error before is taken for luck.
static const double FASTEST_FALL = 0.45;
// A blank tile makes up for only this share of another's error, so a lone subject stays clean.
static const double BLANK_CREDIT = 0.3;
// However good the rest of the picture is, no tile may err by more than this many tolerances.
// A jagged edge shows more than grain in a streak does.
static const double STILL_WORST_TILE = 1.2, MOVING_WORST_TILE = 2.5;
// Pixels of streak from which a tile counts as wholly moving.
static const double MOVING_PIXELS = 6;
// Each round costs twice the last. So from 16 sub-frames on, a tile and the whole picture must be
// further out to get one, by these powers of its size.
static const double TILE_DEARNESS = 0.6, PICTURE_DEARNESS = 0.05;
// A tile this many times over the tolerance takes its neighbours with it.
static const double SPILL = 3;
// Two rounds can agree by chance, as on a wheel's spokes. So a moving body gets this share of the
// slices that would follow it closely, whatever they say.
static const double LEAST_SHARE = 0.25, USUAL_TOLERANCE = 2;
// Motion at the frame's centre is taken to hold for the whole shutter, give or take this factor.
static const double DRIFT_SLACK = 1.3;

#define EACH_WANTED(tile, rounds)                                                                  \
    for (int tile = 0; tile < (int)tile_count((rounds)->tiling); tile++)                           \
        if ((rounds)->wanted[tile])

static Rectangle around(Tiling tiling, int tile, double across, double up) {
    int column = tile % tiling.columns, row = tile / tiling.columns;
    across = ceil(across / tiling.side);
    up = ceil(up / tiling.side);
    return (Rectangle){(int)fmax(column - across, 0), (int)fmax(row - up, 0),
                       (int)fmin(column + across + 1, tiling.columns),
                       (int)fmin(row + up + 1, tiling.rows)};
}

static void take_in(TileSight *sight, TileSight other) {
    sight->drift[0] = fmaxf(sight->drift[0], other.drift[0]);
    sight->drift[1] = fmaxf(sight->drift[1], other.drift[1]);
    sight->defocus = fmaxf(sight->defocus, other.defocus);
    sight->farthest = fmaxf(sight->farthest, 1.1F * other.farthest);
}

static Rectangle reach_from(Tiling tiling, int tile, TileSight sight) {
    double pixels[2];
    for (int i = 0; i < 2; i++) {
        pixels[i] = DRIFT_SLACK * sight.drift[i] / 2 + sight.defocus;
        pixels[i] = pixels[i] < 0.25 ? 0 : pixels[i];
    }
    return around(tiling, tile, pixels[0], pixels[1]);
}

// A gap moves as its rim does, so what is behind all that can reach a tile stays hidden there.
// Nothing is known of what comes in over the picture's edge.
static void spread_sights(Rounds *rounds, const TileSight *sights) {
    Tiling tiling = rounds->tiling;
    for (int tile = 0; tile < (int)tile_count(tiling); tile++) {
        Rectangle reach = reach_from(tiling, tile, sights[tile]);
        int column = tile % tiling.columns, row = tile / tiling.columns;
        TileSight sight = sights[tile];
        if ((reach.right - reach.x > 1 && (column == 0 || column == tiling.columns - 1)) ||
            (reach.top - reach.y > 1 && (row == 0 || row == tiling.rows - 1)))
            sight.farthest = INFINITY;
        EACH_TILE (other, tiling, reach)
            take_in(&rounds->states[other].sight, sight);
    }
}

static int power_of_two(double least) {
    int power = 1;
    while (power < least && power < MOST_IN_A_ROUND)
        power *= 2;
    return power;
}

// The first sub-frame misses what is small, or out of sight at the frame's centre.
static void heed_body(Rounds *rounds, const Sweep *sweep, int body) {
    Box boxes[SWEEP_STEPS + 1];
    for (int step = 0; step <= sweep->steps; step++)
        boxes[step] = rt_box_transform(sweep->scene->bodies.items[body].bounds,
                                       &sweep->instants[step].placements[body].world);
    Reach reach = sweep_reach(sweep, rounds->tiling, sweep->roles[body].held, boxes, true);
    if (isinf(reach.nearest))
        return;
    Motion motion = sweep_motion(sweep, body);
    double haste = fmin(1, USUAL_TOLERANCE / rounds->tolerance);
    double fewest = haste * (motion.is_thin ? THIN_PASSES * power_of_two(motion.slices)
                                            : LEAST_SHARE * motion.slices);
    EACH_TILE (tile, rounds->tiling, reach.tiles) {
        TileState *state = &rounds->states[tile];
        if (reach.nearest > state->sight.farthest)
            continue;
        state->fewest = fmaxf(state->fewest, (float)fewest);
        state->slices = fmaxf(state->slices, (float)motion.slices);
        state->passing = fmaxf(state->passing, (float)motion.longest);
    }
}

Rounds rounds_create(const Sweep *sweep, Tiling tiling, const bool *wanted, const TileSight *sights,
                     double tolerance) {
    size_t count = tile_count(tiling);
    Rounds rounds = {tiling,
                     wanted,
                     tolerance,
                     rt_alloc(count, sizeof(TileState)),
                     rt_alloc(count, sizeof(TileOrder)),
                     sweep->steps > 0};
    spread_sights(&rounds, sights);
    for (size_t i = 1; sweep->steps && i < sweep->active.bodies.count; i++) {
        int body = sweep->active.bodies.items[i];
        if (sweep->roles[body].moves && !sweep->roles[body].unseen &&
            sweep->centre->placements[body].exists &&
            !box_is_empty(sweep->scene->bodies.items[body].bounds))
            heed_body(&rounds, sweep, body);
    }
    EACH_WANTED (tile, &rounds) {
        TileState *state = &rounds.states[tile];
        state->streak = fmaxf(state->passing, fmaxf(state->sight.drift[0], state->sight.drift[1]));
        state->slices = fmaxf(state->slices, (float)slices_for_streak(sweep, state->streak));
        state->error = INFINITY;
    }
    return rounds;
}

void rounds_free(Rounds *rounds) {
    free(rounds->states);
    free(rounds->orders);
}

static double by_motion(const TileState *state, double still, double moving) {
    return still +
           (moving - still) * fmin((state->streak + 2 * state->sight.defocus) / MOVING_PIXELS, 1);
}

static double dearer(const Rounds *rounds, int count, double power) {
    return rounds->tolerance * pow(fmax(count / 8.0, 1), power);
}

// The worst tiles are the cheapest to improve. This is the error down to which they must be brought
// for the whole to be within the tolerance.
static double allowed_error(const Rounds *rounds, int count) {
    const double overshoot = 0.8; // a tile that is brought down ends about this far under the bar
    double tolerance = dearer(rounds, count, PICTURE_DEARNESS);
    double low = 0, high = MOVING_WORST_TILE * dearer(rounds, count, TILE_DEARNESS);
    for (int halving = 0; halving < 12; halving++) {
        double bar = halving ? (low + high) / 2 : high, excess = 0;
        EACH_WANTED (tile, rounds) {
            double error = rounds->states[tile].error;
            error = error > bar ? overshoot * bar : error;
            excess += error * error - tolerance * tolerance * (error < 0.1 ? BLANK_CREDIT : 1);
        }
        *(excess > 0 ? &high : &low) = bar;
    }
    return low;
}

// An early round costs little if it is small, so the worst few tiles get one even in a good
// picture.
static double cheap_error(const Rounds *rounds, int count) {
    double tiles = 0, bar = rounds->tolerance / 2;
    EACH_WANTED (tile, rounds)
        tiles++;
    for (; count <= CHEAP_ROUND && bar > 0 && bar < MOVING_WORST_TILE * rounds->tolerance;) {
        int over = 0;
        EACH_WANTED (tile, rounds)
            over += rounds->states[tile].error > bar;
        if (over * count <= CHEAP_SHARE * tiles)
            return bar;
        bar *= 1.1;
    }
    return INFINITY;
}

static bool wants_more(const Rounds *rounds, int tile, int count, double allowed) {
    const TileState *state = &rounds->states[tile];
    if (count < 2 * state->fewest)
        return true;
    if (count > MOST_FOR_ERROR)
        return false;
    Rectangle neighbours = around(rounds->tiling, tile, 1, 1);
    allowed = fmin(allowed, dearer(rounds, count, TILE_DEARNESS) *
                                by_motion(state, STILL_WORST_TILE, MOVING_WORST_TILE));
    bool wants = state->error > allowed;
    EACH_TILE (other, rounds->tiling, neighbours)
        wants |= state->streak > 1 && rounds->states[other].error > SPILL * allowed;
    return wants;
}

// Where nothing moves, all sub-frames are worth the same. Elsewhere those of a later round are
// worth more, as less of them is guessed.
static double worth(const TileState *state, Round round) {
    return pow(state->sight.defocus > 0.5 ? round.count : round.slices, by_motion(state, 0, 0.75));
}

// Once a round has the slices that its tiles need, it passes over them several times. Jitter that
// varied with time would fall into step with some speed of motion, and leave it aliased.
static Round choose_tiles(Rounds *rounds, int count) {
    double allowed = count > 2 ? fmin(allowed_error(rounds, count), cheap_error(rounds, count)) : 0;
    double slices = 0;
    for (size_t tile = 0; tile < tile_count(rounds->tiling); tile++)
        rounds->orders[tile] = (TileOrder){.farthest = rounds->states[tile].sight.farthest};
    EACH_WANTED (tile, rounds) {
        if (count > MOST_IN_A_ROUND || !wants_more(rounds, tile, count, allowed))
            continue;
        rounds->orders[tile].weight = 1;
        // A shadow may move where nothing else does.
        slices = fmax(slices, fmax(rounds->states[tile].slices,
                                   fmax(FEWEST_SLICES, (double)count / MOST_PASSES)));
    }
    if (count == MOST_IN_A_ROUND)
        slices = fmin(slices, (double)count / THIN_PASSES);
    return (Round){slices > 0 ? count : 0, rounds->changes ? power_of_two(fmin(slices, count)) : 1,
                   fmin(1.1 / sqrt(count), 1)};
}

Round rounds_plan(Rounds *rounds, int count) {
    Round round = choose_tiles(rounds, count);
    EACH_WANTED (tile, rounds) {
        const TileState *state = &rounds->states[tile];
        TileOrder *order = &rounds->orders[tile];
        if (order->weight == 0)
            continue;
        order->weight = (float)(count * worth(state, round));
        double passing = fmin((double)state->passing / round.slices, rounds->tiling.side);
        for (int i = 0; i < 2; i++) {
            double margin = fmax((double)state->sight.drift[i] / round.slices, passing) +
                            state->sight.defocus * round.patch;
            // The outer half of a smear counts for little, and may read what an earlier sub-frame
            // left.
            order->margin[i] = (float)fmax(margin / 2 - 0.4, 0);
            round.reach = fmax(round.reach, fmax(margin, state->streak / round.slices / 2));
        }
    }
    round.reach *= round.reach > 0.2;
    return round;
}

void rounds_learn(Rounds *rounds, const float *differences) {
    EACH_WANTED (tile, rounds) {
        TileState *state = &rounds->states[tile];
        double left = by_motion(state, STILL_ERROR_LEFT, MOVING_ERROR_LEFT);
        if (rounds->orders[tile].weight > 0)
            state->error = (float)fmax(left * differences[tile],
                                       isinf(state->error) ? 0 : FASTEST_FALL * state->error);
    }
}
