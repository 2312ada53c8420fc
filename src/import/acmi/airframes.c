// What a flight's object is, going by its name. Simulators spell one aircraft in many ways:
// "F-16C_50", "f16", "f_16a_block_10" and "Lockheed F 16".
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "import/acmi/acmi.h"

// Patterns for the start of a name, parted by spaces. The first that matches decides.
typedef struct {
    const char *stand_in, *patterns;
} Family;

// The US Navy's old names differ from later jets' only in having no hyphen: F4F, but F-4F.
static const Family as_written[] = {
    {"plane", "f2a-[0-9] f2g f3f f4f f4u f6f f7f f8f a6m a7m b5n b6n b7a j2m"},
};

static const Family families[] = {
    {"missile", "aim-[0-9] agm-[0-9] rim-[0-9] kh-[0-9] r-[0-9][0-9] sidewinder amraam"},
    {"bomb", "gbu-[0-9] cbu-[0-9] mk-8[1-4] fab-[0-9] kab-[0-9]"},
    {"helicopter", "[acmosu]h-[0-9] mi-[0-9] ka-[0-9] sa-3[1-4] bo-105 gazelle apache huey"},
    {"plane", "p-[3-6][0-9] tf-51 f-82 bf-1 fw-1 ta-152 ju-8[78] he-1[01] i-1[56] la-[579][!0-9] "
              "lagg-[0-9] yak-[1379][!0-9] yak-5[0-9] mig-3[!0-9] il-2[!0-9] ki-[0-9] an-2[!0-9] "
              "c-1[578]2 pa-[0-9] cessna piper spitfire seafire hurricane tempest typhoon-mk "
              "mosquito mustang extra christen"},
    {"jet", "c-101"},
    {"transport", "[bce]-[0-9] kc*[0-9] tu-[129] il-[67][0-9] an-[0-9][0-9] yak-40 a-3[0-9][0-9] "
                  "a-400 a-50 boeing airbus"},
    {"jet", "f-[0-9] f-a-18 fa-18 ea-18 ef-[0-9] cf-[0-9] su-[79][!0-9] su-[1-5][0-9] mig-9 "
            "mig-[1-3][0-9] yak-38 yak-1[34][01] a-[467][!0-9] a-10 av-8 [ms]-[23] j-[5-8][!0-9] "
            "j-[1-3][0-9] jf-17 jh-7 q-5 l-39 mb-339 t-38 t-45 me-262 g-91 ajs-37 ja-37 jas-39 "
            "mirage rafale eurofighter typhoon tornado harrier jaguar gripen viggen draken kfir "
            "hornet tomcat phantom hawk[!a-z]"},
};

static const char *match(const Family *list, size_t count, const char *name) {
    for (const Family *family = list; family < list + count; family++) {
        for (const char *at = family->patterns; *at; at += strspn(at, " ")) {
            char pattern[32];
            size_t length = strcspn(at, " ");
            snprintf(pattern, sizeof pattern, "%.*s*", (int)length, at);
            if (fnmatch(pattern, name, 0) == 0)
                return family->stand_in;
            at += length;
        }
    }
    return NULL;
}

enum { LONGEST_NAME = 48 };

// In lower case, with a hyphen for each run of other marks and one at the end. With
// `parts_digits`, also one between a letter and a digit: "F/A18C" becomes "f-a-18c-".
static void normalise(const char *name, bool parts_digits, char plain[2 * LONGEST_NAME + 2]) {
    size_t length = 0;
    for (size_t i = 0; name[i] && i < LONGEST_NAME; i++) {
        unsigned char own = (unsigned char)name[i];
        bool starts_number = i > 0 && isdigit(own) && isalpha((unsigned char)name[i - 1]);
        if (length && plain[length - 1] != '-' &&
            (!isalnum(own) || (parts_digits && starts_number)))
            plain[length++] = '-';
        if (isalnum(own))
            plain[length++] = (char)tolower(own);
    }
    plain[length++] = '-';
    plain[length] = 0;
}

const char *stand_in_for_name(const char *name) {
    char plain[2 * LONGEST_NAME + 2];
    // A maker's name may come first.
    for (size_t at = 0; name && name[at] && at < LONGEST_NAME; at += strspn(name + at, " _")) {
        normalise(name + at, false, plain);
        const char *stand_in = match(as_written, COUNT_OF(as_written), plain);
        normalise(name + at, true, plain);
        if (stand_in || (stand_in = match(families, COUNT_OF(families), plain)))
            return stand_in;
        at += strcspn(name + at, " _");
    }
    return NULL;
}
