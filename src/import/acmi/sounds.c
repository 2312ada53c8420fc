// Gives a flight its sounds, which are synthesised: engines that follow the speed, rocket motors,
// launches, guns and explosions.
#include <string.h>

#include "dsp/synthesizer.h"
#include "import/acmi/flight.h"

// Each sound is silent beyond this many times the distance within which it has its full gain.
static const double AUDIBLE_DISTANCES = 150;

typedef struct {
    const char *asset_name;
    double gain, distance;
    SynthPatch patch;
} FlightSound;

static const FlightSound jet_engine = {
    "jet-engine.wav",
    0.6,
    30,
    {.seconds = 3,
     .is_loop = true,
     .drive = 1.5,
     .layers = {{WAVEFORM_LOW_NOISE, 1, 170, .tremolo_hertz = 7, .tremolo_depth = 0.2},
                {WAVEFORM_BAND_NOISE, 0.7, 650, .resonance = 0.6},
                {WAVEFORM_BAND_NOISE, 0.22, 2900, .resonance = 1.2},
                {WAVEFORM_BAND_NOISE, 0.1, 4100, .resonance = 60}}}};
static const FlightSound propeller = {
    "propeller.wav",
    0.5,
    22,
    {.seconds = 2,
     .is_loop = true,
     .drive = 2,
     .layers = {
         {WAVEFORM_SAW, 1, 84, .cutoff_hertz = 750, .tremolo_hertz = 21, .tremolo_depth = 0.35},
         {WAVEFORM_SAW, 0.45, 126.5, .cutoff_hertz = 1300},
         {WAVEFORM_BAND_NOISE, 0.4, 900, .tremolo_hertz = 84, .tremolo_depth = 0.7}}}};
static const FlightSound rotor = {
    "rotor.wav",
    0.6,
    25,
    {.seconds = 2,
     .is_loop = true,
     .drive = 1.5,
     .layers = {{WAVEFORM_LOW_NOISE, 1, 480, .tremolo_hertz = 17, .tremolo_depth = 1},
                {WAVEFORM_SAW, 0.6, 17, .cutoff_hertz = 240, .resonance = 2},
                {WAVEFORM_BAND_NOISE, 0.1, 3300, .resonance = 40}}}};
static const FlightSound diesel = {
    "diesel.wav",
    0.35,
    12,
    {.seconds = 2,
     .is_loop = true,
     .drive = 2,
     .layers = {
         {WAVEFORM_SAW, 1, 38, .cutoff_hertz = 330, .tremolo_hertz = 9.5, .tremolo_depth = 0.4},
         {WAVEFORM_LOW_NOISE, 0.6, 520, .tremolo_hertz = 38, .tremolo_depth = 0.6}}}};
static const FlightSound rocket_motor = {
    "rocket-motor.wav",
    0.55,
    20,
    {.seconds = 2,
     .is_loop = true,
     .drive = 3,
     .layers = {{WAVEFORM_BAND_NOISE, 1, 1500, .resonance = 0.6, .tremolo_hertz = 31,
                 .tremolo_depth = 0.25},
                {WAVEFORM_LOW_NOISE, 0.7, 300}}}};
static const FlightSound launch = {
    "launch.wav",
    0.9,
    40,
    {.seconds = 1.6,
     .drive = 2,
     .layers = {
         {WAVEFORM_BAND_NOISE, 1, 500, 2200, 0.3, .attack_seconds = 0.04, .decay_seconds = 0.35},
         {WAVEFORM_SINE, 0.6, 120, 50, 0.06, .attack_seconds = 0.002, .decay_seconds = 0.09}}}};
static const FlightSound gunshot = {
    "gunshot.wav",
    0.6,
    35,
    {.seconds = 0.25,
     .drive = 4,
     .layers = {{WAVEFORM_LOW_NOISE, 1, 4000, 500, 0.02, .decay_seconds = 0.04},
                {WAVEFORM_SINE, 0.7, 190, 70, 0.02, .decay_seconds = 0.04}}}};
static const FlightSound pop = {
    "pop.wav",
    0.45,
    25,
    {.seconds = 0.5,
     .drive = 1,
     .layers = {{WAVEFORM_SINE, 1, 260, 90, 0.02, .decay_seconds = 0.04},
                {WAVEFORM_BAND_NOISE, 0.5, 2600, .attack_seconds = 0.01, .decay_seconds = 0.12}}}};
// Its distance is for each metre of the explosion's size.
static const FlightSound blast = {
    "explosion.wav",
    1.1,
    9,
    {.seconds = 3.5,
     .drive = 4,
     .layers = {
         {WAVEFORM_LOW_NOISE, 1, 3200, 130, 0.16, .attack_seconds = 0.002, .decay_seconds = 0.5},
         {WAVEFORM_SINE, 0.55, 95, 34, 0.12, .attack_seconds = 0.002, .decay_seconds = 0.4},
         {WAVEFORM_LOW_NOISE, 0.25, 110, .attack_seconds = 0.3, .decay_seconds = 0.7,
          .tremolo_hertz = 6, .tremolo_depth = 0.4}}}};

// Adds the asset when it is first needed.
static BuilderSound use_sound(TakeBuilder *builder, const FlightSound *sound, int entity) {
    const int asset = take_builder_find_or_add(builder, KIND_ASSET, sound->asset_name);
    Bytes *content = &builder->items.items[asset].content;
    if (!content->count) {
        size_t size;
        uint8_t *file = synthesize_wav(&sound->patch, &size);
        if (!file)
            rt_out_of_memory();
        rt_bytes_put(content, file, size);
        free(file);
    }
    return (BuilderSound){.asset = asset,
                          .entity = entity,
                          .gain = sound->gain,
                          .distance = sound->distance,
                          .max_distance = AUDIBLE_DISTANCES * sound->distance};
}

typedef struct {
    const FlightSound *sound; // or NULL
    double full_speed;        // metres a second, from which it is at its loudest and highest
} FlightEngine;

static FlightEngine choose_engine(const AcmiObject *object) {
    if (object->category == CATEGORY_MISSILE)
        return (FlightEngine){&rocket_motor, 300};
    if (!category_is_crewed(object->category))
        return (FlightEngine){0};
    switch (object_stand_in(object)) {
    case STAND_IN_JET:
    case STAND_IN_TRANSPORT:
        return (FlightEngine){&jet_engine, 300};
    case STAND_IN_PLANE:
        return (FlightEngine){&propeller, 130};
    case STAND_IN_HELICOPTER:
        return (FlightEngine){&rotor, 1};
    case STAND_IN_SHIP:
    case STAND_IN_CARRIER:
    case STAND_IN_TANK:
    case STAND_IN_CAR:
        return (FlightEngine){&diesel, 15};
    default:
        return (FlightEngine){0};
    }
}

// A recording has no throttle, so the speed stands for it. What never moves has no engine running.
static void add_engine(TakeBuilder *builder, const AcmiObject *object, double end_time) {
    static const double THROTTLE_STEPS = 50, IDLE_PITCH = 0.7, IDLE_GAIN = 0.35;
    const FlightEngine engine = choose_engine(object);
    int track = -1;
    double last_throttle = 0;
    for (size_t i = 0; engine.sound && i < object_row_count(object); i++) {
        const double time = object_row(object, i)[PATH_TIME];
        const double speed = vec_length(object_velocity(object, i));
        const double throttle =
            round_to_decimals(fmin(speed / engine.full_speed, 1), THROTTLE_STEPS);
        if (throttle == last_throttle || time >= object->removal_time)
            continue;
        last_throttle = throttle;
        if (track < 0) {
            track = take_builder_add_unique(builder, KIND_SOUND_LOOP,
                                            take_builder_item_name(builder, object->entity));
            take_builder_start_loop(builder, track, time,
                                    use_sound(builder, engine.sound, object->entity));
        }
        double *row = take_builder_open_row(builder, track, time, 0);
        const double gain = engine.sound->gain * (IDLE_GAIN + (1 - IDLE_GAIN) * throttle);
        row_set_number(row, SOUND_GAIN, round_to_decimals(gain, 1e3));
        row_set_number(row, SOUND_PITCH,
                       round_to_decimals(IDLE_PITCH + (1 - IDLE_PITCH) * throttle, 1e3));
    }
    if (track >= 0 && object->removal_time < end_time)
        take_builder_open_row(builder, track, object->removal_time, ROW_FLAG_GONE);
}

// NULL for an event that makes no sound.
static const FlightSound *event_sound(const AcmiEvent *event) {
    static const struct {
        const char *name;
        const FlightSound *sound;
    } sounds[] = {{"launch", &launch},
                  {"ejection", &launch},
                  {"guns", &gunshot},
                  {"flare", &pop},
                  {"release", &pop}};
    for (size_t i = 0; event->name && event->object >= 0 && i < COUNT_OF(sounds); i++) {
        if (strcmp(event->name, sounds[i].name) == 0)
            return sounds[i].sound;
    }
    return NULL;
}

// A logger writes several rounds at one instant, which would only add up to one louder shot.
static void add_event_sounds(const AcmiFlight *flight, TakeBuilder *builder) {
    const AcmiEvent *previous = NULL;
    EACH (event, flight->events) {
        const FlightSound *sound = event_sound(event);
        if (!sound ||
            (previous && previous->time == event->time && previous->object == event->object))
            continue;
        previous = event;
        const int entity = flight->objects.items[event->object].entity;
        if (entity >= 0)
            take_builder_add_one_shot(builder, event->time, use_sound(builder, sound, entity));
    }
}

void flight_add_sounds(const AcmiFlight *flight, TakeBuilder *builder) {
    static const double USUAL_EXPLOSION_SIZE = 20; // a smaller one is higher
    EACH (object, flight->objects) {
        if (object->entity >= 0)
            add_engine(builder, object, flight->end_time);
    }
    add_event_sounds(flight, builder);
    EACH (explosion, flight->explosions) {
        if (!(explosion->time < flight->end_time))
            continue;
        BuilderSound sound = use_sound(builder, &blast, HEADER_ITEM);
        sound.position = &explosion->position;
        sound.pitch = sqrt(sqrt(USUAL_EXPLOSION_SIZE / explosion->size));
        sound.distance *= explosion->size;
        sound.max_distance *= explosion->size;
        take_builder_add_one_shot(builder, explosion->time, sound);
    }
}
