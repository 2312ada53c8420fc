// An XML file as a tree of elements and their attributes, which is all SuperTuxKart uses.
#pragma once

#include "base/vector.h"
#include "io/allowed_paths.h"

typedef struct XmlElement XmlElement;
struct XmlElement {
    char *name;
    ARRAY(char *) attributes; // name, value, name, value
    ARRAY(XmlElement *) children;
};

XmlElement *xml_load(const char *path, const PathSet *places, Report *report); // the root element
void xml_destroy(XmlElement *element);

// These accept a NULL element, and give `otherwise` for what is absent or malformed.
const XmlElement *xml_child(const XmlElement *element, const char *name);
const char *xml_text(const XmlElement *element, const char *attribute, const char *otherwise);
bool xml_is(const XmlElement *element, const char *attribute,
            const char *value); // in any letter case
double xml_number(const XmlElement *element, const char *attribute, double otherwise);
Vec3 xml_vector(const XmlElement *element, const char *attribute, Vec3 otherwise);
bool xml_numbers(const XmlElement *element, const char *attribute, double *numbers, size_t count);

// Replaces references such as &#x2606; with their characters. For free(); NULL if malformed.
char *xml_unescape(const char *text);
