// Imports a Tacview flight: runs the stages of flight.h, and adds the subject, cameras, events and
// inputs.
#include <string.h>

#include "import/acmi/flight.h"
#include "import/ascii.h"
#include "import/wildcard.h"
#include "io/read.h"

bool acmi_recognise(const char *start, size_t size) {
    (void)size;
    const char *text = rt_skip_bom(start);
    return starts_with_ignoring_case(text + strspn(text, " \t\r\n"), "FileType=");
}

// Either name may be NULL, which matches nothing.
static bool names_match(const char *a, const char *b) {
    return a && b && equals_ignoring_case(a, b);
}

// ---- The subject and the cameras

// How much an event adds to its object's claim to be the subject.
static double event_score(const AcmiEvent *event) {
    if (names_match(event->name, "launch"))
        return 5;
    return names_match(event->name, "flare") || names_match(event->name, "lock") ? 0.05 : 1;
}

// Each term outweighs all those after it.
static double subject_score(const AcmiFlight *flight, const AcmiObject *object,
                            double events_score) {
    const bool is_aircraft = object->category == CATEGORY_AIRCRAFT;
    const bool is_player = object->importance >= 1 || names_match(object->pilot, flight->author) ||
                           names_match(object->group, "Player");
    const bool has_controls = object->control_samples.count > 0;
    return 1e8 * is_aircraft + 1e7 * category_is_crewed(object->category) + 1e6 * is_player +
           1e5 * has_controls + events_score + object->distance_travelled * 1e-7;
}

// An aircraft: the recording player's if that can be told, or else the one that fights most.
static AcmiObject *choose_subject(const AcmiFlight *flight) {
    double *event_scores = rt_alloc(flight->objects.count, sizeof *event_scores);
    EACH (event, flight->events) {
        if (event->object >= 0 && !event->is_trauma_only)
            event_scores[event->object] += event_score(event);
    }
    AcmiObject *subject = NULL;
    double best_score = -1;
    for (size_t i = 0; i < flight->objects.count; i++) {
        AcmiObject *object = &flight->objects.items[i];
        const double score = subject_score(flight, object, event_scores[i]);
        if (object->entity >= 0 && score > best_score) {
            best_score = score;
            subject = object;
        }
    }
    free(event_scores);
    return subject;
}

// Each crewed object and each missile gets a camera to hold its own trauma, so that a film of one
// does not shake for another. A KIND_FOCUS item declares a camera.
static void add_cameras(AcmiFlight *flight, AcmiObject *subject, TakeBuilder *builder) {
    subject->camera = MAIN_CAMERA_NAME;
    take_builder_find_or_add(builder, KIND_FOCUS, MAIN_CAMERA_NAME);
    EACH (object, flight->objects) {
        const bool can_be_filmed =
            category_is_crewed(object->category) || object->category == CATEGORY_MISSILE;
        if (object == subject || !can_be_filmed)
            continue;
        const char *entity_name = take_builder_item_name(builder, object->entity);
        const int camera = take_builder_add_unique(builder, KIND_FOCUS, entity_name);
        object->camera = take_builder_item_name(builder, camera);
        rt_properties_put_text(take_builder_props(builder, object->entity), "camera",
                               object->camera);
    }
}

// ---- Events and inputs

static void add_events(const AcmiFlight *flight, TakeBuilder *builder) {
    EACH (event, flight->events) {
        const AcmiObject *object = event->object < 0 ? NULL : &flight->objects.items[event->object];
        if (!event->is_trauma_only)
            take_builder_add_event(builder, event->time, event->name, object ? object->entity : -1);
        if (object && object->camera)
            take_builder_add_trauma(builder, object->camera, event->time, event->trauma);
    }
}

// What a radar has locked becomes the target of its object's camera.
static void add_locks(const AcmiFlight *flight, const AcmiObject *object, TakeBuilder *builder) {
    EACH (lock, object->locks) {
        const int target = lock->target < 0 ? -1 : flight->objects.items[lock->target].entity;
        const int camera = take_builder_find_or_add(builder, KIND_FOCUS, object->camera);
        row_set_number(take_builder_open_row(builder, camera, lock->time, 0), FOCUS_TARGET, target);
    }
}

// `recorded_controls` has a bit for each control that has samples.
static bool is_control_imported(unsigned recorded_controls, int control) {
    if (!(recorded_controls & 1U << control))
        return false;
    const bool has_preferred_control =
        control > 0 && (recorded_controls & 1U << (control - 1)) &&
        names_match(acmi_control_input_name(control), acmi_control_input_name(control - 1));
    return !has_preferred_control;
}

// The subject's inputs have plain names, and any other object's carry that object's name.
static void add_inputs(const AcmiObject *object, bool is_subject, TakeBuilder *builder) {
    unsigned recorded_controls = 0;
    EACH (sample, object->control_samples)
        recorded_controls |= 1U << sample->control;
    for (int control = 0; acmi_control_input_name(control); control++) {
        if (!is_control_imported(recorded_controls, control))
            continue;
        const char *plain_name = acmi_control_input_name(control);
        char *name = is_subject ? rt_copy_text(plain_name)
                                : rt_format("%s (%s)", plain_name,
                                            take_builder_item_name(builder, object->entity));
        EACH (sample, object->control_samples) {
            if (sample->control == control)
                take_builder_set_input(builder, name, sample->time, sample->value);
        }
        free(name);
    }
}

// ---- Warnings

// How often one kind of warning applies, and the first entity that it applies to.
typedef struct {
    size_t count;
    const BuilderItem *first_entity;
} WarningTally;

static void add_to_tally(WarningTally *tally, const BuilderItem *entity, size_t count) {
    tally->count += count;
    if (count && !tally->first_entity)
        tally->first_entity = entity;
}

// The entity must have a stand-in, so that none of its three names is NULL.
static bool user_gives_model(json_t *models, const BuilderItem *entity) {
    const char *names[] = {entity->name, rt_properties_get_text(&entity->props, "type"),
                           rt_properties_get_text(&entity->props, "stand_in")};
    const char *selector;
    json_t *model;
    json_object_foreach (models, selector, model) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strcmp(selector, names[i]) == 0 || wildcard_matches(selector, names[i]))
                return true;
        }
    }
    return false;
}

static void warn_of_guesses(const AcmiFlight *flight, const TakeBuilder *builder,
                            const ImportSource *source, Report *report) {
    static const double ORBITAL_SPEED = 9000; // metres a second
    WarningTally guessed_models = {0};
    WarningTally teleports = {0};
    WarningTally too_fast = {0};
    WarningTally stale_positions = {0};
    EACH (object, flight->objects) {
        if (object->entity < 0)
            continue;
        const BuilderItem *entity = &builder->items.items[object->entity];
        add_to_tally(&guessed_models, entity,
                     object_stand_in_is_guessed(object) &&
                         !user_gives_model(source->options->mapping.models, entity));
        add_to_tally(&teleports, entity, object->guessed_teleport_count);
        add_to_tally(&too_fast, entity,
                     category_is_crewed(object->category) && object->top_speed > ORBITAL_SPEED);
        add_to_tally(&stale_positions, entity, object->stale_position_count);
    }
    if (guessed_models.count)
        rt_warn(report,
                "%s: \"%s\" is no aircraft that Retake knows, and is drawn as a %s by its speed%s; "
                "--model NAME=jet, plane, helicopter or a file chooses another",
                source->path, guessed_models.first_entity->name,
                rt_properties_get_text(&guessed_models.first_entity->props, "stand_in"),
                guessed_models.count > 1 ? ", as others are by theirs" : "");
    if (teleports.count)
        rt_warn(report,
                "%s: \"%s\" jumps further than it could fly, which is taken for a teleport (%zu in "
                "the file)",
                source->path, teleports.first_entity->name, teleports.count);
    if (too_fast.count)
        rt_warn(report,
                "%s: \"%s\" flies faster than an orbit, so the logger's times or positions are "
                "wrong; they must be seconds and degrees",
                source->path, too_fast.first_entity->name);
    if (stale_positions.count)
        rt_warn(report,
                "%s: \"%s\" repeats a position in mid flight, which is taken for a stale one and "
                "smoothed over (%zu in the file)",
                source->path, stale_positions.first_entity->name, stale_positions.count);
}

// ---- The whole flight

static bool check_objects(const AcmiFlight *flight, const char *path, Report *report) {
    bool has_entity = false;
    EACH (object, flight->objects) {
        has_entity |= object->category != CATEGORY_NONE && object->category != CATEGORY_EXPLOSION;
        EACH (sample, object->samples) {
            if (!sample->has_map_position && fabs(sample->location.latitude) > 90)
                return rt_fail(report, "%s: at %g s a latitude is %g, which is not degrees", path,
                               sample->time, sample->location.latitude);
        }
    }
    return has_entity ||
           rt_fail(report, "%s: this flight has no object with a position (T=)", path);
}

static void declare_header(const AcmiObject *subject, TakeBuilder *builder) {
    static const double SHAKE_FREQUENCY_HZ = 12;
    static const Vec3 SHAKE_MAX_DEGREES = {1.5, 2, 3};
    Bytes *header = take_builder_props(builder, HEADER_ITEM);
    rt_properties_put_text(header, "subject", take_builder_item_name(builder, subject->entity));
    rt_properties_put_number(header, "shake.frequency", SHAKE_FREQUENCY_HZ);
    rt_properties_put_vector(header, "shake.max_angle", SHAKE_MAX_DEGREES);
}

static bool build_recording(AcmiFlight *flight, TakeBuilder *builder, const ImportSource *source,
                            Report *report) {
    EACH (object, flight->objects)
        object->category = object_category(object);
    if (!check_objects(flight, source->path, report))
        return false;
    flight_build_paths(flight);
    flight_find_ground_height(flight);
    flight_infer_combat(flight);
    flight_add_entities(flight, builder);
    flight_add_wrecks(flight, builder);
    flight_add_sounds(flight, builder);
    warn_of_guesses(flight, builder, source, report);
    flight_add_terrain(flight, builder);

    AcmiObject *subject = choose_subject(flight);
    add_cameras(flight, subject, builder);
    add_events(flight, builder);
    EACH (object, flight->objects) {
        if (object == subject || category_is_crewed(object->category))
            add_inputs(object, object == subject, builder);
        if (object->camera)
            add_locks(flight, object, builder);
    }
    // An empty row makes the recording last to its last frame, even if nothing moves in that.
    const int main_camera = take_builder_find_or_add(builder, KIND_FOCUS, MAIN_CAMERA_NAME);
    take_builder_open_row(builder, main_camera, flight->end_time, 0);
    declare_header(subject, builder);
    return true;
}

bool acmi_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    Bytes text = {0};
    if (!io_read_file(source->path, &text, report))
        return false;
    AcmiFlight flight;
    const bool is_read = flight_init(&flight, (char *)text.items, text.count, source->path, report);
    rt_bytes_free(&text);
    if (!is_read)
        return false;
    const bool is_imported = build_recording(&flight, builder, source, report);
    flight_free(&flight);
    return is_imported;
}
