// An XML file as a tree of elements and their attributes, which is all SuperTuxKart uses.
#pragma once

#include "base/places.h"
#include "base/vector.h"

typedef struct Xml Xml;
struct Xml {
    char *name;
    ARRAY(char *) attributes; // name, value, name, value
    ARRAY(Xml *) children;
};

Xml *xml_load(const char *path, const Places *places, Report *report); // the root element
void xml_free(Xml *element);

// These accept a NULL element, and give `otherwise` for what is absent or malformed.
const Xml *xml_child(const Xml *element, const char *name);
const char *xml_text(const Xml *element, const char *attribute, const char *otherwise);
bool xml_is(const Xml *element, const char *attribute, const char *value); // in any letter case
double xml_number(const Xml *element, const char *attribute, double otherwise);
Vec3 xml_vector(const Xml *element, const char *attribute, Vec3 otherwise);
bool xml_numbers(const Xml *element, const char *attribute, double *numbers, size_t count);

// Replaces references such as &#x2606; with their characters. For free(); NULL if malformed.
char *xml_unescape(const char *text);
