#include "import/stk/xml.h"

#include <expat.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "io/read.h"

enum { MAX_DEPTH = 64, MOST_MIB = 16 };

typedef struct {
    XML_Parser parser;
    XmlElement *open[MAX_DEPTH];
    size_t depth;
    bool is_too_deep, has_doctype;
} Builder;

static void start_element(void *user, const char *name, const char **attributes) {
    Builder *builder = user;
    if (builder->depth++ >= MAX_DEPTH) {
        builder->is_too_deep = true;
        XML_StopParser(builder->parser, XML_FALSE);
        return;
    }
    XmlElement *element = rt_alloc(1, sizeof *element);
    element->name = rt_copy_text(name);
    for (; *attributes; attributes++)
        PUSH(element->attributes, rt_copy_text(*attributes));
    builder->open[builder->depth - 1] = element;
    if (builder->depth > 1)
        PUSH(builder->open[builder->depth - 2]->children, element);
}

static void end_element(void *user, const char *name) {
    (void)name;
    ((Builder *)user)->depth--;
}

// Entities and default attributes are declared there, and either can multiply a small file.
static void start_doctype(void *user, const char *name, const char *system, const char *public,
                          int has_declarations) {
    (void)name, (void)system, (void)public;
    Builder *builder = user;
    builder->has_doctype = has_declarations;
    if (has_declarations)
        XML_StopParser(builder->parser, XML_FALSE);
}

static uint64_t line_number(XML_Parser parser) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return XML_GetCurrentLineNumber64(parser);
#else
    return XML_GetCurrentLineNumber(parser);
#endif
}

static void explain(const Builder *builder, Report *report) {
    if (builder->is_too_deep)
        rt_fail(report, "its elements are nested too deep; the limit is %d", MAX_DEPTH);
    else if (builder->has_doctype)
        rt_fail(report, "it declares entities or defaults in a DOCTYPE, which the game never does");
    else
        rt_fail(report, "%s", XML_ErrorString(XML_GetErrorCode(builder->parser)));
    rt_fail_in(report, "line %" PRIu64, line_number(builder->parser));
}

static XmlElement *parse(const char *text, size_t size, Report *report) {
    Builder builder = {.parser = XML_ParserCreate(NULL)};
    if (!builder.parser)
        rt_out_of_memory();
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    XmlElement *root = NULL;
    if (XML_Parse(builder.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK) {
        root = builder.open[0];
    } else {
        explain(&builder, report);
        xml_destroy(builder.open[0]);
    }
    XML_ParserFree(builder.parser);
    return root;
}

XmlElement *xml_load(const char *path, const PathSet *places, Report *report) {
    Bytes text = {0};
    XmlElement *root = NULL;
    if (allowed_paths_check(places, NULL, path, report) &&
        io_read_file_with_limit(path, MOST_MIB, &text, report)) {
        root = parse((const char *)text.items, text.count, report);
        if (!root)
            rt_fail_in(report, "%s", path);
    }
    rt_bytes_free(&text);
    return root;
}

void xml_destroy(XmlElement *element) {
    if (!element)
        return;
    EACH (child, element->children)
        xml_destroy(*child);
    EACH (text, element->attributes)
        free(*text);
    free(element->children.items);
    free(element->attributes.items);
    free(element->name);
    free(element);
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    for (size_t i = 0; element && i < element->children.count; i++) {
        if (strcmp(element->children.items[i]->name, name) == 0)
            return element->children.items[i];
    }
    return NULL;
}

const char *xml_text(const XmlElement *element, const char *attribute, const char *otherwise) {
    for (size_t i = 0; element && i < element->attributes.count; i += 2) {
        if (strcasecmp(element->attributes.items[i], attribute) == 0)
            return element->attributes.items[i + 1];
    }
    return otherwise;
}

bool xml_is(const XmlElement *element, const char *attribute, const char *value) {
    return strcasecmp(xml_text(element, attribute, ""), value) == 0;
}

bool xml_numbers(const XmlElement *element, const char *attribute, double *numbers, size_t count) {
    const char *text = xml_text(element, attribute, "");
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) < 1e9))
            return false;
        text = end;
    }
    return true;
}

double xml_number(const XmlElement *element, const char *attribute, double otherwise) {
    double number;
    return xml_numbers(element, attribute, &number, 1) ? number : otherwise;
}

Vec3 xml_vector(const XmlElement *element, const char *attribute, Vec3 otherwise) {
    double numbers[3];
    return xml_numbers(element, attribute, numbers, 3) ? vec_load(numbers) : otherwise;
}

char *xml_unescape(const char *text) {
    Report unheard = {0};
    char *document = rt_format("<a text=\"%s\"/>", text);
    XmlElement *root = parse(document, strlen(document), &unheard);
    char *plain = root ? rt_copy_text(xml_text(root, "text", "")) : NULL;
    xml_destroy(root);
    free(document);
    return plain;
}
