// Builds a tree of XML elements from Expat's events, and reads their attributes.
#include "import/stk/xml.h"

#include <expat.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "io/read.h"

enum { MAX_XML_DEPTH = 64, MAX_XML_MIB = 16 };

typedef struct {
    XML_Parser parser;
    XmlElement *open_elements[MAX_XML_DEPTH]; // from the root inwards
    size_t depth;
    bool is_too_deep, has_declarations;
} XmlTreeBuilder;

// `attributes` alternates names and values, and ends with NULL.
static void on_start_element(void *user, const char *name, const char **attributes) {
    XmlTreeBuilder *builder = user;
    size_t depth = builder->depth;
    builder->depth++;
    if (depth >= MAX_XML_DEPTH) {
        builder->is_too_deep = true;
        XML_StopParser(builder->parser, XML_FALSE);
        return;
    }
    XmlElement *element = rt_alloc(1, sizeof *element);
    element->name = rt_copy_text(name);
    for (size_t i = 0; attributes[i]; i += 2)
        PUSH(element->attributes, (XmlAttribute){.name = rt_copy_text(attributes[i]),
                                                 .value = rt_copy_text(attributes[i + 1])});
    builder->open_elements[depth] = element;
    if (depth > 0)
        PUSH(builder->open_elements[depth - 1]->children, element);
}

static void on_end_element(void *user, const char *name) {
    (void)name;
    XmlTreeBuilder *builder = user;
    builder->depth--;
}

// A DOCTYPE can declare entities and default attributes, and either can multiply a small file.
static void on_start_doctype(void *user, const char *name, const char *system_id,
                             const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    XmlTreeBuilder *builder = user;
    builder->has_declarations = has_declarations;
    if (has_declarations)
        XML_StopParser(builder->parser, XML_FALSE);
}

static uint64_t current_line_number(XML_Parser parser) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return XML_GetCurrentLineNumber64(parser);
#else
    return XML_GetCurrentLineNumber(parser);
#endif
}

static void report_parse_error(const XmlTreeBuilder *builder, Report *report) {
    if (builder->is_too_deep)
        rt_fail(report, "its elements are nested too deep; the limit is %d", MAX_XML_DEPTH);
    else if (builder->has_declarations)
        rt_fail(report, "it declares entities or defaults in a DOCTYPE, which the game never does");
    else
        rt_fail(report, "%s", XML_ErrorString(XML_GetErrorCode(builder->parser)));
    rt_fail_in(report, "line %" PRIu64, current_line_number(builder->parser));
}

// Returns the root element, or NULL.
static XmlElement *parse_document(const char *text, size_t size, Report *report) {
    XmlTreeBuilder builder = {.parser = XML_ParserCreate(NULL)};
    if (!builder.parser)
        rt_out_of_memory();
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start_element, on_end_element);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_start_doctype);
    XmlElement *root = NULL;
    if (XML_Parse(builder.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK) {
        root = builder.open_elements[0];
    } else {
        report_parse_error(&builder, report);
        xml_destroy(builder.open_elements[0]);
    }
    XML_ParserFree(builder.parser);
    return root;
}

XmlElement *xml_load(const char *path, const PathSet *allowed_paths, Report *report) {
    Bytes text = {0};
    if (!allowed_paths_check(allowed_paths, NULL, path, report) ||
        !io_read_file_with_limit(path, MAX_XML_MIB, &text, report))
        return NULL;
    XmlElement *root = parse_document((const char *)text.items, text.count, report);
    if (!root)
        rt_fail_in(report, "%s", path);
    rt_bytes_free(&text);
    return root;
}

void xml_destroy(XmlElement *element) {
    if (!element)
        return;
    EACH (child, element->children)
        xml_destroy(*child);
    EACH (attribute, element->attributes) {
        free(attribute->name);
        free(attribute->value);
    }
    free(element->children.items);
    free(element->attributes.items);
    free(element->name);
    free(element);
}

bool xml_has_name(const XmlElement *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    if (!element)
        return NULL;
    EACH (child, element->children) {
        if (xml_has_name(*child, name))
            return *child;
    }
    return NULL;
}

const char *xml_text(const XmlElement *element, const char *attribute, const char *fallback) {
    if (!element)
        return fallback;
    EACH (candidate, element->attributes) {
        if (g_ascii_strcasecmp(candidate->name, attribute) == 0)
            return candidate->value;
    }
    return fallback;
}

bool xml_text_equals(const XmlElement *element, const char *attribute, const char *value) {
    return g_ascii_strcasecmp(xml_text(element, attribute, ""), value) == 0;
}

bool xml_read_numbers(const XmlElement *element, const char *attribute, double *numbers,
                      size_t count) {
    const double max_magnitude = 1e9;
    const char *text = xml_text(element, attribute, "");
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) < max_magnitude))
            return false;
        text = end;
    }
    return true;
}

double xml_number(const XmlElement *element, const char *attribute, double fallback) {
    double number;
    return xml_read_numbers(element, attribute, &number, 1) ? number : fallback;
}

Vec3 xml_vector(const XmlElement *element, const char *attribute, Vec3 fallback) {
    double numbers[3];
    return xml_read_numbers(element, attribute, numbers, 3) ? vec_load(numbers) : fallback;
}

char *xml_unescape(const char *text) {
    Report ignored_report = {0};
    char *document = rt_format("<a text=\"%s\"/>", text);
    XmlElement *root = parse_document(document, strlen(document), &ignored_report);
    char *unescaped = root ? rt_copy_text(xml_text(root, "text", "")) : NULL;
    xml_destroy(root);
    free(document);
    return unescaped;
}
