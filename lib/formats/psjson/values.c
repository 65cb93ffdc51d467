/* Reading and checking the values of psjson, by the types of their rows. */
#include "formats/psjson/values.h"

#include "formats/psjson/psjson.h"

#include "diag/limits.h"
#include "shared/psjson_version.h"
#include "shared/values.h"

#include <math.h>

psk_diagnostic *psjson_report_unknown(psk_checker *c, const psk_node *node, psk_fields fields)
{
    psk_diagnostic *finding =
        psk_report_as(&c->out, PSK_ERROR, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                      "psjson has no key %.60s here, so its value would be lost", node->name);
    const psk_field *closest = finding ? psk_meant_field(fields, node->name) : NULL;
    psk_param param = psk_param_named(node->name);

    psk_did_you_mean(finding, closest ? closest->name : NULL);
    if (param)
        psk_help(finding, "it belongs in \"%s\"", psk_group_of(param)->name);
    return finding;
}

bool psjson_open_object(psk_checker *c, const psk_node *node)
{
    if (!psk_expect_json(c, *node->name ? node->name : "this", node, PSK_NODE_OBJECT))
        return false;
    psk_check_json_duplicates(c, node, PSK_WARNING);
    return true;
}

bool psjson_check_object(psk_checker *c, const psk_node *object, psk_fields fields)
{
    bool right = psjson_open_object(c, object);

    for (const psk_node *node = right ? object->first : NULL; node; node = node->next) {
        const psk_field *field = psk_field_named(fields, node->name);

        if (!field)
            psjson_report_unknown(c, node, fields);
        else if (field->type != PSK_TYPE_JSON)
            right = psk_check_json_scalar(c, field, field->name, node) && right;
    }
    return right;
}

static bool read_numbers(psk_checker *c, const psk_field *field, const psk_node *node,
                         double *numbers)
{
    psk_field part = { field->name, PSK_TYPE_NUMBER, field->flags,
                       field->min,  field->max,      .unit = field->unit };
    size_t width = field->type == PSK_TYPE_LINES ? 2 : psk_width_of(field->type);
    bool right = true;

    if (width == 1) {
        numbers[0] = node->number;
        return psk_check_json_scalar(c, &part, field->name, node);
    }
    if (!psk_expect_json(c, field->name, node, PSK_NODE_ARRAY))
        return false;
    if (psk_child_count(node) != width) {
        psk_report(&c->out, PSK_RULE_VALUE_COUNT, psk_at_value(node), "%s takes %zu numbers",
                   field->name, width);
        return false;
    }
    PSK_EACH_CHILD (item, node) {
        right = psk_check_json_scalar(c, &part, field->name, item) && right;
        *numbers++ = item->number;
    }
    return right;
}

static bool read_step(psk_checker *c, const psk_field *field, const psk_node *step,
                      psk_curve *curve)
{
    static const psk_field time = { "a step's time", PSK_TYPE_NUMBER, PSK_HAS_MIN };
    double value[4] = { 0 };

    if (step->broken)
        return false;
    if (step->kind != PSK_NODE_ARRAY || psk_child_count(step) != 2) {
        psk_report(&c->out, PSK_RULE_VALUE_COUNT, psk_at_value(step),
                   "a step is a pair: [value, seconds]");
        return false;
    }
    if (!read_numbers(c, field, step->first, value) ||
        !psk_check_json_scalar(c, &time, time.name, step->last))
        return false;
    psk_add_point(c->arena, curve, value, 4, step->last->number);
    return true;
}

double psjson_number_or_zero(const psk_node *object, const char *key)
{
    const psk_node *node = psk_member(object, key);

    return node ? node->number : 0;
}

void psjson_note_version(psk_document *document)
{
    double version = psjson_number_or_zero(document->root, "psjson");

    document->syntax = psk_copy(document->arena, &version, sizeof version);
}

void psjson_check_age(psk_checker *c, psk_place place, const char *what, int since)
{
    double version = *(const double *)place.document->syntax;

    if (since > version)
        psk_help(
            psk_report(&c->out, PSK_RULE_FORMAT_VERSION, place,
                       "%s is new in psjson version %d, and this file says that it is version %g",
                       what, since, version),
            "write \"psjson\": %d, or remove the key", since);
}

static void read_curve_options(psk_checker *c, const psk_node *node, psk_curve *curve)
{
    const psk_node *over = psk_member(node, "over");

    PSK_EACH_FIELD (row, psjson_curve_fields)
        if (psk_member(node, row->name))
            psjson_check_age(c, psk_at_name(psk_member(node, row->name)), row->name, row->since);
    curve->value_jitter = psjson_number_or_zero(node, "value_jitter");
    curve->time_jitter = psjson_number_or_zero(node, "time_jitter");
    curve->is_over_life = over && psk_equal(over->text, "life");
    curve->is_stepped = psjson_number_or_zero(node, "stepped") != 0;
}

static bool read_curve(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value)
{
    psk_curve *curve = PSK_NEW(c->arena, psk_curve);
    const psk_node *start = psk_member(node, "start");
    const psk_node *steps = psk_member(node, "steps");

    if (!psjson_check_object(c, node, psjson_curve_fields) ||
        (steps && !psk_expect_json(c, "steps", steps, PSK_NODE_ARRAY)))
        return false;
    if (!start) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node), "a curve needs a start");
        return false;
    }
    if (steps && psk_child_count(steps) >= PSK_MAX_GRAPH_POINTS) {
        psk_report_limit(&c->out, psk_at_name(steps), "the number of points in this graph",
                         PSK_MAX_GRAPH_POINTS);
        return false;
    }

    bool right = read_numbers(c, field, start, value->n);

    psk_add_point(c->arena, curve, value->n, 4, 0);
    for (const psk_node *step = steps ? steps->first : NULL; step; step = step->next)
        right = read_step(c, field, step, curve) && right;
    read_curve_options(c, node, curve);
    value->curve = curve;
    return right;
}

static bool read_line(psk_checker *c, const psk_field *field, const psk_node *node,
                      psk_polyline *line)
{
    psk_field part = { "a point", field->type, .unit = field->unit };
    bool right = true;

    if (!psk_expect_json(c, "a line", node, PSK_NODE_ARRAY))
        return false;
    PSK_EACH_CHILD (item, node) {
        psk_vector point = { 0 };

        right = read_numbers(c, &part, item, point.n) && right;
        PSK_PUSH(c->arena, *line, point);
    }
    return right;
}

static bool read_lines(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value)
{
    psk_polylines *lines = PSK_NEW(c->arena, psk_polylines);
    size_t points = 0;
    bool right = true;

    if (!psk_expect_json(c, field->name, node, PSK_NODE_ARRAY))
        return false;
    PSK_EACH_CHILD (item, node) {
        psk_polyline line = { 0 };

        right = read_line(c, field, item, &line) && right;
        points += line.count;
        PSK_PUSH(c->arena, *lines, line);
    }
    if (points > PSK_MAX_LINE_POINTS)
        psk_report_limit(&c->out, psk_at_name(node), "the number of points in these lines",
                         PSK_MAX_LINE_POINTS);
    value->lines = lines;
    return right && points <= PSK_MAX_LINE_POINTS;
}

static bool read_frame(psk_checker *c, const psk_node *node, psk_flipbook *flipbook)
{
    bool is_held = node->kind == PSK_NODE_OBJECT;
    const psk_node *path = is_held ? psk_member(node, "path") : node;
    const psk_node *count = is_held ? psk_member(node, "count") : NULL;

    if (is_held && !psjson_check_object(c, node, psjson_frame_fields))
        return false;
    if (!path) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node), "a frame needs a path");
        return false;
    }
    if (!psk_check_json_scalar(c, psjson_frame_fields.rows, "an image's path", path))
        return false;
    PSK_PUSH(c->arena, flipbook->frames,
             (psk_frame){ path->text, count ? (size_t)count->number : 1 });
    return true;
}

static bool read_flipbook(psk_checker *c, const psk_node *node, psk_flipbook *flipbook)
{
    if (node->kind != PSK_NODE_OBJECT)
        return read_frame(c, node, flipbook);
    const psk_node *frames = psk_member(node, "frames");
    bool right = psjson_check_object(c, node, psjson_flipbook_fields);

    if (frames && !psk_expect_json(c, "frames", frames, PSK_NODE_ARRAY))
        return false;
    if (!frames || !frames->first) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node),
                   "a flipbook needs one or more frames");
        return false;
    }
    PSK_EACH_CHILD (frame, frames)
        right = read_frame(c, frame, flipbook) && right;
    flipbook->rate = psjson_number_or_zero(node, "frame_rate");
    flipbook->loops = psjson_number_or_zero(node, "loops") != 0;
    return right;
}

static bool read_flipbooks(psk_checker *c, const psk_field *field, const psk_node *node,
                           psk_value *value)
{
    psk_flipbooks *flipbooks = PSK_NEW(c->arena, psk_flipbooks);
    size_t frames = 0;
    bool right = true;

    if (!psk_expect_json(c, field->name, node, PSK_NODE_ARRAY))
        return false;
    PSK_EACH_CHILD (item, node) {
        psk_flipbook flipbook = { 0 };

        right = read_flipbook(c, item, &flipbook) && right;
        frames += flipbook.frames.count;
        PSK_PUSH(c->arena, *flipbooks, flipbook);
    }
    if (frames > PSK_MAX_FRAMES)
        psk_report_limit(&c->out, psk_at_name(node), "the number of frames in these textures",
                         PSK_MAX_FRAMES);
    value->flipbooks = flipbooks;
    return right && frames <= PSK_MAX_FRAMES;
}

/* A number is jansson's, whose reading holds in any locale: libpskit-play sets none. */
static psk_value scalar_of(const psk_field *field, const psk_node *node)
{
    psk_value value = { .type = field->type, .text = node->text, .written = node->text };

    value.n[0] =
        field->type == PSK_TYPE_CHOICE ? psk_index_of(field->choices, node->text) : node->number;
    return value;
}

bool psjson_read_value(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value)
{
    bool right = true;

    *value = (psk_value){ .text = "" };
    if (field->type == PSK_TYPE_CURVE || field->type == PSK_TYPE_COLOR_CURVE)
        right = read_curve(c, field, node, value);
    else if (field->type == PSK_TYPE_LINES)
        right = read_lines(c, field, node, value);
    else if (field->type == PSK_TYPE_FLIPBOOKS)
        right = read_flipbooks(c, field, node, value);
    else if (psk_width_of(field->type) > 1)
        right = read_numbers(c, field, node, value->n);
    else if (node->kind == PSK_NODE_NULL && (field->type == PSK_TYPE_PATH || isinf(field->plain)))
        value->n[0] = field->plain;
    else if (psk_check_json_scalar(c, field, field->name, node))
        *value = scalar_of(field, node);
    else
        right = false;
    value->node = node;
    return right;
}
