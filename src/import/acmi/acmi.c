// A Tacview flight as a replay: its subject, events, trauma and inputs.
#include "import/acmi/acmi.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "io/read.h"

bool acmi_recognise(const char *start, size_t size) {
    (void)size;
    start = rt_skip_bom(start);
    return strncasecmp(start + strspn(start, " \t\r\n"), "FileType=", 9) == 0;
}

static bool is_same(const char *a, const char *b) {
    return a && b && strcasecmp(a, b) == 0;
}

// An aircraft: the recording player's if that can be told, or else the one with the best fight.
static AcmiObject *choose_subject(const AcmiFlight *flight) {
    double *scores = rt_alloc(flight->crafts.count, sizeof *scores), best = -1;
    EACH (happening, flight->happenings) {
        if (happening->craft >= 0 && !happening->is_silent)
            scores[happening->craft] += is_same(happening->name, "launch")  ? 5
                                        : is_same(happening->name, "flare") ? 0.05
                                                                            : 1;
    }
    AcmiObject *subject = NULL;
    EACH (craft, flight->crafts) {
        bool is_player = craft->importance >= 1 || is_same(craft->pilot, flight->author) ||
                         is_same(craft->group, "Player");
        double score = 1e8 * (craft->cast == CAST_AIRCRAFT) + 1e7 * craft_is_crewed(craft) +
                       1e6 * is_player + 1e5 * (craft->touches.count > 0) +
                       scores[craft - flight->crafts.items] + craft->distance * 1e-7;
        if (craft->entity >= 0 && score > best) {
            best = score;
            subject = craft;
        }
    }
    free(scores);
    return subject;
}

// Each crew feels its own trauma, so that a film of one does not shake for another.
static void give_cameras(AcmiFlight *flight, AcmiObject *subject, TakeBuilder *draft) {
    take_builder_find_or_add(draft, KIND_FOCUS, subject->camera = MAIN_CAMERA_NAME);
    EACH (craft, flight->crafts) {
        if (craft == subject || (!craft_is_crewed(craft) && craft->cast != CAST_MISSILE))
            continue;
        int camera =
            take_builder_add_unique(draft, KIND_FOCUS, draft->items.items[craft->entity].name);
        craft->camera = draft->items.items[camera].name;
        rt_properties_put_text(take_builder_props(draft, craft->entity), "camera", craft->camera);
    }
}

static void add_happenings(const AcmiFlight *flight, TakeBuilder *draft) {
    EACH (happening, flight->happenings) {
        const AcmiObject *craft =
            happening->craft < 0 ? NULL : &flight->crafts.items[happening->craft];
        if (!happening->is_silent)
            take_builder_add_event(draft, happening->time, happening->name,
                                   craft ? craft->entity : -1);
        if (craft && craft->camera)
            take_builder_add_trauma(draft, craft->camera, happening->time, happening->trauma);
    }
}

static void add_inputs(const AcmiObject *craft, bool is_subject, TakeBuilder *draft) {
    unsigned used = 0;
    EACH (touch, craft->touches)
        used |= 1U << touch->control;
    for (int control = 0; flight_control_name(control); control++) {
        const char *stem = flight_control_name(control);
        if (!(used >> control & 1) || (control && used >> (control - 1) & 1 &&
                                       is_same(stem, flight_control_name(control - 1))))
            continue;
        char *name = is_subject
                         ? rt_copy_text(stem)
                         : rt_format("%s (%s)", stem, draft->items.items[craft->entity].name);
        EACH (touch, craft->touches) {
            if (touch->control == control)
                take_builder_set_input(draft, name, touch->time, touch->value);
        }
        free(name);
    }
}

// How often one kind of guess was made, and for whom first.
typedef struct {
    size_t count;
    const BuilderItem *first;
} Guesses;

static void add_guesses(Guesses *guesses, const BuilderItem *entity, size_t count) {
    guesses->count += count;
    if (count && !guesses->first)
        guesses->first = entity;
}

static bool user_gives_model(json_t *models, const BuilderItem *entity) {
    const char *names[] = {entity->name, rt_properties_get_text(&entity->props, "type"),
                           rt_properties_get_text(&entity->props, "stand_in")};
    const char *pattern;
    json_t *model;
    json_object_foreach (models, pattern, model) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strcmp(pattern, names[i]) == 0 || fnmatch(pattern, names[i], 0) == 0)
                return true;
        }
    }
    return false;
}

static void warn_of_guesses(const AcmiFlight *flight, const TakeBuilder *draft,
                            const ImportSource *source, Report *report) {
    Guesses models = {0}, teleports = {0}, stale = {0}, too_fast = {0};
    enum { ORBITAL_SPEED = 9000 }; // metres a second
    EACH (craft, flight->crafts) {
        if (craft->entity < 0)
            continue;
        const BuilderItem *entity = &draft->items.items[craft->entity];
        add_guesses(&models, entity,
                    craft_model_is_guessed(craft) &&
                        !user_gives_model(source->options->mapping.models, entity));
        add_guesses(&teleports, entity, craft->guessed_teleports);
        add_guesses(&stale, entity, craft->stale_fixes);
        add_guesses(&too_fast, entity, craft_is_crewed(craft) && craft->top_speed > ORBITAL_SPEED);
    }
    if (models.count)
        rt_warn(report,
                "%s: \"%s\" is no aircraft that Retake knows, and is drawn as a %s by its speed%s; "
                "--model NAME=jet, plane, helicopter or a file chooses another",
                source->path, models.first->name,
                rt_properties_get_text(&models.first->props, "stand_in"),
                models.count > 1 ? ", as others are by theirs" : "");
    if (teleports.count)
        rt_warn(report,
                "%s: \"%s\" jumps further than it could fly, which is taken for a teleport (%zu in "
                "the file)",
                source->path, teleports.first->name, teleports.count);
    if (too_fast.count)
        rt_warn(report,
                "%s: \"%s\" flies faster than an orbit, so the logger's times or positions are "
                "wrong; they must be seconds and degrees",
                source->path, too_fast.first->name);
    if (stale.count)
        rt_warn(report,
                "%s: \"%s\" repeats a position in mid flight, which is taken for a stale one and "
                "smoothed over (%zu in the file)",
                source->path, stale.first->name, stale.count);
}

static bool fill_draft(AcmiFlight *flight, TakeBuilder *draft, const ImportSource *source,
                       Report *report) {
    const char *path = source->path;
    size_t shown = 0;
    EACH (craft, flight->crafts) {
        craft->cast = cast_of(craft);
        shown += craft->cast && craft->cast != CAST_BLAST;
        EACH (fix, craft->fixes) {
            if (!fix->is_flat && fabs(fix->site.latitude) > 90)
                return rt_fail(report, "%s: at %g s a latitude is %g, which is not degrees", path,
                               fix->time, fix->site.latitude);
        }
    }
    if (!shown)
        return rt_fail(report, "%s: this flight has no object with a position (T=)", path);
    flight_lay_paths(flight);
    flight_find_ground(flight);
    flight_find_combat(flight);
    flight_add_cast(flight, draft);
    warn_of_guesses(flight, draft, source, report);
    flight_add_ground(flight, draft);
    AcmiObject *subject = choose_subject(flight);
    give_cameras(flight, subject, draft);
    add_happenings(flight, draft);
    EACH (craft, flight->crafts) {
        if (craft == subject || craft_is_crewed(craft))
            add_inputs(craft, craft == subject, draft);
    }
    // The recording lasts to its last frame, even if nothing moves in it.
    take_builder_open_row(draft, take_builder_find_or_add(draft, KIND_FOCUS, MAIN_CAMERA_NAME),
                          flight->end, 0);
    Bytes *header = take_builder_props(draft, HEADER_ITEM);
    rt_properties_put_text(header, "subject", draft->items.items[subject->entity].name);
    rt_properties_put_number(header, "shake.frequency", 12);
    rt_properties_put_vector(header, "shake.max_angle", (Vec3){1.5, 2, 3});
    return true;
}

bool acmi_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    Bytes text = {0};
    AcmiFlight flight = {0};
    bool valid = io_read_file(source->path, &text, report) &&
                 flight_read(&flight, (char *)text.items, text.count, source->path, report);
    rt_bytes_free(&text);
    valid = valid && fill_draft(&flight, draft, source, report);
    flight_free(&flight);
    return valid;
}
