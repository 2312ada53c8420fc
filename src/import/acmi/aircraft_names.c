// Chooses a stand-in by the name of an aircraft or a weapon. Simulators spell one aircraft in many
// ways: "F-16C_50", "f16", "f_16a_block_10" and "Lockheed F 16".
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "import/acmi/flight.h"
#include "import/wildcard.h"

enum { MAX_NAME_LENGTH = 48, NORMALISED_NAME_SIZE = 2 * MAX_NAME_LENGTH + 2 };

typedef struct {
    int choice;           // a StandIn, or a JetForm
    const char *patterns; // wildcards for the start of a normalised name, separated by spaces
} AircraftFamily;

// The US Navy's old names differ from later jets' only in having no hyphen: F4F, but F-4F.
static const AircraftFamily families_without_hyphen[] = {
    {STAND_IN_PLANE, "f2a-[0-9] f2g f3f f4f f4u f6f f7f f8f a6m a7m b5n b6n b7a j2m"},
};

// The first pattern that matches decides.
static const AircraftFamily families[] = {
    {STAND_IN_MISSILE, "aim-[0-9] agm-[0-9] rim-[0-9] kh-[0-9] r-[0-9][0-9] sidewinder amraam"},
    {STAND_IN_BOMB, "gbu-[0-9] cbu-[0-9] mk-8[1-4] fab-[0-9] kab-[0-9]"},
    {STAND_IN_HELICOPTER, "[acmosu]h-[0-9] mi-[0-9] ka-[0-9] sa-3[1-4] bo-105 gazelle apache huey"},
    {STAND_IN_PLANE,
     "p-[3-6][0-9] tf-51 f-82 bf-1 fw-1 ta-152 ju-8[78] he-1[01] i-1[56] la-[579][!0-9] "
     "lagg-[0-9] yak-[1379][!0-9] yak-5[0-9] mig-3[!0-9] il-2[!0-9] ki-[0-9] an-2[!0-9] "
     "c-1[578]2 pa-[0-9] cessna piper spitfire seafire hurricane tempest typhoon-mk "
     "mosquito mustang extra christen"},
    {STAND_IN_JET, "c-101"},
    {STAND_IN_TRANSPORT,
     "[bce]-[0-9] kc*[0-9] tu-[129] il-[67][0-9] an-[0-9][0-9] yak-40 a-3[0-9][0-9] "
     "a-400 a-50 boeing airbus"},
    {STAND_IN_JET,
     "f-[0-9] f-a-18 fa-18 ea-18 ef-[0-9] cf-[0-9] su-[79][!0-9] su-[1-5][0-9] mig-9 "
     "mig-[1-3][0-9] yak-38 yak-1[34][01] a-[467][!0-9] a-10 av-8 [ms]-[23] j-[5-8][!0-9] "
     "j-[1-3][0-9] jf-17 jh-7 q-5 l-39 mb-339 t-38 t-45 me-262 g-91 ajs-37 ja-37 jas-39 "
     "mirage rafale eurofighter typhoon tornado harrier jaguar gripen viggen draken kfir "
     "hornet tomcat phantom hawk[!a-z]"},
};

// Any other jet has twin tails.
static const AircraftFamily jet_families[] = {
    {JET_DELTA, "mirage rafale eurofighter typhoon ef-2000 gripen viggen draken kfir m-2000 ajs-37 "
                "ja-37 jas-39 j-10 mig-21 f-10[26]"},
    {JET_STRAIGHT_WING, "a-10 a-6 su-25 su-39 l-39 c-101 mb-339 s-3 me-262"},
    {JET_SINGLE_ENGINE,
     "f-16 f-[1-58][!0-9] f-86 f-104 jf-17 j-7 mig-1[579] mig-2[37] su-[79][!0-9] su-17 su-22 "
     "a-[47][!0-9] av-8 t-38 t-45 harrier jaguar hawk"},
};

static int find_family(const AircraftFamily *candidates, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        const char *at = candidates[i].patterns;
        while (*at) {
            const size_t length = strcspn(at, " ");
            char pattern[32];
            snprintf(pattern, sizeof pattern, "%.*s*", (int)length, at);
            if (wildcard_matches(pattern, name))
                return candidates[i].choice;
            at += length;
            at += strspn(at, " ");
        }
    }
    return NO_CHOICE;
}

// Writes the name in lower case, with a hyphen for each run of other characters and one at the end.
// With `hyphenates_numbers`, one also comes between a letter and a digit: "F/A18C" is "f-a-18c-".
static void normalise_name(const char *name, bool hyphenates_numbers,
                           char normalised[NORMALISED_NAME_SIZE]) {
    size_t length = 0;
    for (size_t i = 0; name[i] && i < MAX_NAME_LENGTH; i++) {
        const bool is_alphanumeric = g_ascii_isalnum(name[i]);
        const bool starts_number =
            i > 0 && g_ascii_isdigit(name[i]) && g_ascii_isalpha(name[i - 1]);
        const bool needs_hyphen = !is_alphanumeric || (hyphenates_numbers && starts_number);
        if (needs_hyphen && length && normalised[length - 1] != '-')
            normalised[length++] = '-';
        if (is_alphanumeric)
            normalised[length++] = g_ascii_tolower(name[i]);
    }
    normalised[length++] = '-';
    normalised[length] = '\0';
}

static int stand_in_for_start_of(const char *name) {
    char normalised[NORMALISED_NAME_SIZE];
    normalise_name(name, false, normalised); // "F4F" is "f4f-"
    const int stand_in =
        find_family(families_without_hyphen, COUNT_OF(families_without_hyphen), normalised);
    if (stand_in != NO_CHOICE)
        return stand_in;
    normalise_name(name, true, normalised); // "F4F" is "f-4f-"
    return find_family(families, COUNT_OF(families), normalised);
}

static int jet_form_for_start_of(const char *name) {
    char normalised[NORMALISED_NAME_SIZE];
    normalise_name(name, true, normalised);
    return find_family(jet_families, COUNT_OF(jet_families), normalised);
}

// A maker's name may come first, so each word is tried as the start.
static int find_for_any_word(const char *name, int (*find_for_start)(const char *name)) {
    size_t word_start = 0;
    while (name[word_start] && word_start < MAX_NAME_LENGTH) {
        const int choice = find_for_start(name + word_start);
        if (choice != NO_CHOICE)
            return choice;
        word_start += strcspn(name + word_start, " _");
        word_start += strspn(name + word_start, " _");
    }
    return NO_CHOICE;
}

int stand_in_for_name(const char *name) {
    return find_for_any_word(name, stand_in_for_start_of);
}

JetForm jet_form_for_name(const char *name) {
    const int form = find_for_any_word(name, jet_form_for_start_of);
    return form == NO_CHOICE ? JET_TWIN_TAIL : (JetForm)form;
}
