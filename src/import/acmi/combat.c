// What happened in a fight. Most loggers write no events for it, so it is read off the paths.
#include <string.h>

#include "import/acmi/acmi.h"

static const double GRAVITY = 9.80665;

// By what leaves a craft: how far away it may first be seen, and how near it must end to hit.
static const struct Arm {
    const char *event;
    double reach, trauma;
    double hit_reach, hit_trauma, blast;
} arms[CAST_BLAST + 1] = {
    [CAST_MISSILE] = {"launch", 200, 0.3, 50, 0.9, 14},
    [CAST_BOMB] = {"release", 100, 0.15, 60, 0.9, 22},
    [CAST_SHELL] = {"guns", 300, 0.04, 15, 0.3, 0},
    [CAST_FLARE] = {"flare", 100, 0},
    [CAST_PARACHUTE] = {"ejection", 400, 0.5},
};

typedef struct {
    double last_use[COUNT_OF(arms)], last_hit, last_heavy_hit; // times, or -INFINITY
    double lost;                                               // when the file says so, or NAN
    bool has_left;
} Record;

typedef struct {
    AcmiFlight *flight;
    ARRAY(int) crewed;
    Record *records; // by craft
} Fight;

// A burst is one event, with the trauma of each of its rounds.
static void add(AcmiFlight *flight, double time, const char *name, int craft, double trauma,
                double *last) {
    static const double BURST = 1;
    PUSH(flight->happenings, (AcmiEvent){fmin(time, flight->end), rt_copy_text(name), craft, trauma,
                                         last && fabs(time - *last) < BURST});
    if (last)
        *last = time;
}

// A pilot may first be seen some seconds after the aircraft was last.
static bool place_for(const AcmiObject *craft, const AcmiObject *arm, Vec3 *place) {
    static const double LONGEST_EJECTION = 5;
    const double time = arm->path.items[PATH_TIME], late = time - craft->removed;
    if (arm->cast != CAST_PARACHUTE || !(late > 0 && late < LONGEST_EJECTION))
        return craft_place_at(craft, time, place);
    *place = vec_add(vec_load(craft_last(craft) + PATH_PLACE),
                     vec_scale(craft_velocity_at(craft, craft->path.count - PATH_WIDTH), late));
    return true;
}

static int find_shooter(const Fight *fight, const AcmiObject *arm) {
    const AcmiObject *crafts = fight->flight->crafts.items;
    if (arm->owner >= 0 && craft_is_crewed(&crafts[arm->owner]))
        return arm->owner;
    int shooter = -1;
    double least = arms[arm->cast].reach;
    EACH (number, fight->crewed) {
        Vec3 place;
        if (!place_for(&crafts[*number], arm, &place))
            continue;
        double distance = vec_distance(place, vec_load(arm->path.items + PATH_PLACE));
        shooter = distance < least ? *number : shooter;
        least = fmin(least, distance);
    }
    return shooter;
}

typedef struct {
    int craft;
    double time, distance;
    Vec3 place;
} Pass;

// The closest that it comes to anyone else between its last fix and its removal.
static Pass closest_pass(const Fight *fight, const AcmiObject *arm, int shooter) {
    Pass best = {-1, craft_last(arm)[PATH_TIME], arms[arm->cast].hit_reach,
                 vec_load(craft_last(arm) + PATH_PLACE)};
    const double from = best.time, to = clamp(arm->removed, from + 0.05, from + 1);
    const Vec3 start = best.place;
    Vec3 end = start, first, last;
    craft_place_at(arm, to, &end);
    EACH (number, fight->crewed) {
        const AcmiObject *other = &fight->flight->crafts.items[*number];
        if (*number == shooter || !craft_place_at(other, from, &first) ||
            !craft_place_at(other, to, &last))
            continue;
        Vec3 gap = vec_sub(start, first), closing = vec_sub(vec_sub(end, last), gap);
        double share = clamp(-vec_dot(gap, closing) / fmax(vec_dot(closing, closing), 1e-9), 0, 1);
        double distance = vec_length(vec_add(gap, vec_scale(closing, share))) /
                          (other->cast == CAST_SHIP ? 3 : 1);
        if (distance < best.distance)
            best =
                (Pass){*number, from + share * (to - from), distance, vec_lerp(start, end, share)};
    }
    return best;
}

static void follow_arm(Fight *fight, const AcmiObject *craft) {
    AcmiFlight *flight = fight->flight;
    const struct Arm *arm = &arms[craft->cast];
    int shooter = find_shooter(fight, craft);
    if (shooter >= 0)
        add(flight, fmin(craft->path.items[PATH_TIME], flight->crafts.items[shooter].removed),
            arm->event, shooter, arm->trauma, &fight->records[shooter].last_use[craft->cast]);
    if (arm->hit_reach == 0 || craft->removed == INFINITY || craft->outlasts_run)
        return;
    Pass pass = closest_pass(fight, craft, shooter);
    if (pass.craft >= 0) {
        Record *record = &fight->records[pass.craft];
        pass.time = fmin(pass.time, flight->crafts.items[pass.craft].removed);
        add(flight, pass.time, "hit", pass.craft, arm->hit_trauma, &record->last_hit);
        record->last_heavy_hit = arm->blast > 0 ? pass.time : record->last_heavy_hit;
    }
    if (pass.craft >= 0 || (craft->cast == CAST_BOMB && craft->removed < flight->end))
        PUSH(flight->blasts, (AcmiExplosion){pass.time, fmax(arm->blast, 2), pass.place});
}

// Whether it is removed in flight, together with another that is right beside it.
static bool collides(const Fight *fight, const AcmiObject *craft) {
    static const double TOGETHER = 0.2, NEAR = 30, LEAST_CLOSING = 30; // s, m, m/s
    const Vec3 velocity = craft_velocity_at(craft, craft->path.count - PATH_WIDTH);
    EACH (number, fight->crewed) {
        const AcmiObject *other = &fight->flight->crafts.items[*number];
        Vec3 own, its;
        if (fabs(other->removed - craft->removed) < TOGETHER &&
            craft_place_at(craft, craft->removed, &own) &&
            craft_place_at(other, craft->removed, &its) && vec_distance(own, its) < NEAR &&
            vec_distance(velocity, craft_velocity_at(other, other->path.count - PATH_WIDTH)) >
                LEAST_CLOSING)
            return true;
    }
    return false;
}

// Removal alone may be a player who quits, so it takes a hit, an ejection, a collision or a dive
// into the ground.
static void find_loss(Fight *fight, int number) {
    static const double LONGEST_FALL = 120, LOW = 300, DIVE = 25;
    AcmiFlight *flight = fight->flight;
    const AcmiObject *craft = &flight->crafts.items[number];
    const Record *record = &fight->records[number];
    double time = record->lost, struck = fmax(record->last_hit, record->last_use[CAST_PARACHUTE]);
    Vec3 place = vec_load(craft_last(craft) + PATH_PLACE);
    if (isnan(time)) {
        bool dives = place.y < flight->lowest + LOW &&
                     craft_velocity_at(craft, craft->path.count - PATH_WIDTH).y < -DIVE;
        if (record->has_left || craft->outlasts_run || craft->removed >= flight->end ||
            !(dives || craft->removed - struck < LONGEST_FALL || collides(fight, craft)))
            return;
        add(flight, time = craft->removed, "destroyed", number, 1, NULL);
    } else {
        craft_place_at(craft, time, &place);
    }
    PUSH(flight->blasts, (AcmiExplosion){time, craft->cast == CAST_SHIP ? 50 : 24, place});
    double from = fmin(time, time - record->last_heavy_hit < LONGEST_FALL ? record->last_heavy_hit
                             : time - struck < LONGEST_FALL               ? struck
                                                                          : time);
    if (from < fmin(craft->removed, flight->end))
        PUSH(flight->fires, (AcmiFire){number, from});
}

// In g, from the samples half a second or more to each side. 1 where that cannot be told.
static double load_at(const AcmiObject *craft, const double *own) {
    static const double SPAN = 0.5, MOST = 20;
    const double *before = own, *after = own;
    while (before > craft->path.items && own[PATH_TIME] - before[PATH_TIME] < SPAN)
        before -= PATH_WIDTH;
    while (after < craft_last(craft) && after[PATH_TIME] - own[PATH_TIME] < SPAN)
        after += PATH_WIDTH;
    double since = own[PATH_TIME] - before[PATH_TIME], until = after[PATH_TIME] - own[PATH_TIME];
    if (since < SPAN || until < SPAN)
        return 1;
    Vec3 place = vec_load(own + PATH_PLACE);
    Vec3 change = vec_sub(vec_scale(vec_sub(vec_load(after + PATH_PLACE), place), 1 / until),
                          vec_scale(vec_sub(place, vec_load(before + PATH_PLACE)), 1 / since));
    double load =
        vec_length(vec_add(vec_scale(change, 2 / (since + until) / GRAVITY), (Vec3){0, 1, 0}));
    return load > MOST ? 1 : load;
}

// Tops the trauma up, against its decay of 1 a second, to a level that grows with the load.
static void add_strain(AcmiFlight *flight, int number) {
    static const double LEAST_LOAD = 3, FULL_LOAD = 9, FULL_TRAUMA = 0.6, STEP = 0.1, LONGEST = 5;
    const AcmiObject *craft = &flight->crafts.items[number];
    double level = 0, then = -INFINITY;
    for (const double *own = craft->path.items; own < craft_last(craft); own += PATH_WIDTH) {
        double wanted =
            FULL_TRAUMA * fmin((load_at(craft, own) - LEAST_LOAD) / (FULL_LOAD - LEAST_LOAD), 1);
        double first = fmax(own[PATH_TIME], then + STEP),
               span = fmin(own[PATH_WIDTH + PATH_TIME] - first, LONGEST);
        for (int i = 0; wanted > 0 && i * STEP < span; i++) {
            level = fmax(level - (first + i * STEP - then), 0);
            then = first + i * STEP;
            if (wanted > level)
                PUSH(flight->happenings, (AcmiEvent){then, NULL, number, wanted - level, true});
            level = fmax(level, wanted);
        }
    }
}

void flight_find_combat(AcmiFlight *flight) {
    Fight fight = {flight, .records = rt_alloc(flight->crafts.count, sizeof *fight.records)};
    for (size_t i = 0; i < flight->crafts.count; i++) {
        Record *record = &fight.records[i];
        *record = (Record){.last_hit = -INFINITY, .last_heavy_hit = -INFINITY, .lost = NAN};
        for (size_t arm = 0; arm < COUNT_OF(arms); arm++)
            record->last_use[arm] = -INFINITY;
        if (craft_is_crewed(&flight->crafts.items[i]))
            PUSH(fight.crewed, (int)i);
    }
    EACH (happening, flight->happenings) {
        if (happening->craft < 0)
            continue;
        Record *record = &fight.records[happening->craft];
        record->has_left |= strcmp(happening->name, "left_area") == 0;
        if (strcmp(happening->name, "destroyed") == 0 && isnan(record->lost)) {
            record->lost = happening->time;
            happening->trauma = 1;
        }
        happening->trauma = strcmp(happening->name, "landed") == 0 ? 0.4 : happening->trauma;
    }
    EACH (craft, flight->crafts) {
        if (arms[craft->cast].event)
            follow_arm(&fight, craft);
        if (craft->cast == CAST_BLAST)
            PUSH(flight->blasts, (AcmiExplosion){craft->path.items[PATH_TIME], 18,
                                                 vec_load(craft->path.items + PATH_PLACE)});
    }
    EACH (number, fight.crewed) {
        find_loss(&fight, *number);
        if (flight->crafts.items[*number].cast == CAST_AIRCRAFT)
            add_strain(flight, *number);
    }
    free(fight.crewed.items);
    free(fight.records);
}
