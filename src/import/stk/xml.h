// An XML file as a tree of elements and their attributes, which is all that SuperTuxKart uses.
#pragma once

#include "base/vector.h"
#include "io/allowed_paths.h"

typedef struct {
    char *name, *value;
} XmlAttribute;

typedef struct XmlElement XmlElement;
struct XmlElement {
    char *name;
    ARRAY(XmlAttribute) attributes;
    ARRAY(XmlElement *) children;
};

// Returns the root element. The file must be in `allowed_paths`, or in a generally allowed path.
XmlElement *xml_load(const char *path, const PathSet *allowed_paths, Report *report);
void xml_destroy(XmlElement *element);

bool xml_has_name(const XmlElement *element, const char *name);

// The rest accept a NULL element, and give `fallback` for an attribute that is absent or malformed.
// The letter case of an attribute's name is ignored.
const XmlElement *xml_child(const XmlElement *element, const char *name); // the first, or NULL
const char *xml_text(const XmlElement *element, const char *attribute, const char *fallback);
// The letter case of the value is ignored too.
bool xml_text_equals(const XmlElement *element, const char *attribute, const char *value);
double xml_number(const XmlElement *element, const char *attribute, double fallback);
Vec3 xml_vector(const XmlElement *element, const char *attribute, Vec3 fallback);
// Reads `count` numbers that are separated by spaces.
bool xml_read_numbers(const XmlElement *element, const char *attribute, double *numbers,
                      size_t count);

// Replaces references such as &#x2606; with their characters. For free(); NULL if it is malformed.
char *xml_unescape(const char *text);
