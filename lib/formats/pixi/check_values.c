/* Checks colours, blend modes, textures, chains and paths. */
#include "formats/pixi/check.h"

#include "base/number.h"
#include "base/spelling.h"
#include "diag/limits.h"
#include "shared/locate.h"
#include "shared/paths.h"
#include "shared/values.h"
#include "syntax/css_color.h"
#include "syntax/json_reader.h"

#include <math.h>

static const char *hex_of(psk_arena *arena, const double color[4])
{
    return psk_sprintf(arena, "%02x%02x%02x", psk_to_byte(color[0]), psk_to_byte(color[1]),
                       psk_to_byte(color[2]));
}

static void check_color_kind(pixi_checker *k, const psk_node *node, bool is_static)
{
    bool throws = is_static || node->kind == PSK_NODE_NULL;
    psk_diagnostic *finding = psk_report_as(
        k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_WRONG_TYPE, psk_at_value(node),
        "a colour must be a string, not %s, so %s", psk_json_kind_name(node),
        throws ? "the engine throws an exception" : "particles are black");

    psk_help(finding, "write six hex digits in quotes, such as \"ffaa00\"");
    if (node->kind == PSK_NODE_NUMBER && node->number >= 0 && node->number <= 0xffffff &&
        node->number == floor(node->number))
        psk_offer_text(finding, PSK_UNSAFE_FIX,
                       psk_sprintf(k->c->arena, "\"%06x\"", (unsigned)node->number));
}

void pixi_check_color(pixi_checker *k, const psk_node *node, bool is_static)
{
    enum { RGB_DIGITS = 6, ARGB_DIGITS = 8 };
    psk_arena *arena = k->c->arena;
    const char *digits = pixi_hex_digits(node->text);
    size_t count = strspn(digits, PSK_HEX_DIGITS);
    bool is_hex = digits[count] == '\0';
    double color[4];

    if (node->kind != PSK_NODE_STRING) {
        check_color_kind(k, node, is_static);
        return;
    }
    if (is_hex && count == RGB_DIGITS)
        return;

    bool throws = is_static && !pixi_static_color(node->text, color);
    bool is_argb = is_hex && count == ARGB_DIGITS;
    const char *consequence =
        is_argb ? "its first two digits are ignored" : "particles get another colour";
    psk_diagnostic *finding =
        psk_report_as(k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_INVALID_VALUE,
                      psk_at_value(node), "the colour \"%.60s\" is not six hex digits, so %s",
                      node->text, throws ? "the engine throws an exception in play" : consequence);

    psk_help(finding, "write it as ffaa00 or #ffaa00");
    if (is_argb)
        psk_offer_text(finding, PSK_UNSAFE_FIX, digits + 2);
    else if (psk_parse_css_color(is_hex ? psk_concat(arena, "#", digits, "") : node->text, color) ==
             PSK_CSS_COLOR)
        psk_offer_text(finding, PSK_UNSAFE_FIX, hex_of(arena, color));
}

void pixi_check_blend(pixi_checker *k, const psk_field *field, const psk_node *node)
{
    psk_arena *arena = k->c->arena;

    if (!pixi_is_truthy(node) || !psk_expect_json(k->c, field->name, node, PSK_NODE_STRING) ||
        pixi_blend_name(arena, node->text))
        return;

    const char *word = psk_strndup(arena, node->text, strcspn(node->text, " "));
    psk_diagnostic *finding = psk_report_as(
        k->out, PSK_WARNING, PSK_RULE_INVALID_VALUE, psk_at_value(node),
        "\"%.60s\" is not a blend mode, so particles are blended normally", node->text);

    psk_help(finding, "the usual ones are normal, add, multiply and screen");
    psk_did_you_mean(finding,
                     psk_are_synonyms(word, "add") ? "add" : psk_closest(word, field->choices));
}

/* One that is not on disk may be a URL, or a frame of a sprite sheet. */
void pixi_check_texture(pixi_checker *k, const psk_node *node)
{
    uint32_t size[2];

    if (!psk_expect_json(k->c, "a texture", node, PSK_NODE_STRING))
        return;
    if (++k->frames == PSK_MAX_FRAMES + 1)
        psk_report_limit(k->out, psk_at_value(node), "the number of textures", PSK_MAX_FRAMES);
    if (pixi_number_or(*node->name ? node->parent : NULL, "count", 0) > PSK_MAX_FRAMES)
        psk_report_limit(k->out, psk_at_value(psk_member(node->parent, "count")), "a frame's count",
                         PSK_MAX_FRAMES);
    if (k->frames > PSK_MAX_FRAMES || k->c->skip_assets || !*node->text ||
        psk_depends_on_machine(k->c, k->use, node->text))
        return;

    psk_location location = psk_locate(k->c, k->use, node->text);

    if (location.presence == PSK_FOUND &&
        psk_entry_at(k->c, location.file, "").type == PSK_ENTRY_FILE)
        psk_check_image(k->c, k->use, node, size);
}

typedef struct {
    size_t points, segments;
    double length;
} chain_size;

static void measure_line(const psk_node *line, chain_size *size)
{
    PSK_EACH_CHILD (point, line) {
        size->points++;
        if (!point->next)
            break;
        size->segments++;
        size->length += hypot(
            pixi_operand(psk_member(point->next, "x")) - pixi_operand(psk_member(point, "x")),
            pixi_operand(psk_member(point->next, "y")) - pixi_operand(psk_member(point, "y")));
    }
}

void pixi_check_chain(pixi_checker *k, const psk_node *points)
{
    chain_size size = { 0 };

    if (!pixi_is(points, PSK_NODE_ARRAY) || !points->first || points->broken)
        return;
    if (points->first->kind == PSK_NODE_ARRAY)
        PSK_EACH_CHILD (line, points)
            measure_line(line, &size);
    else
        measure_line(points, &size);
    if (size.points > PSK_MAX_LINE_POINTS)
        psk_report_limit(k->out, psk_at_value(points), "the number of points", PSK_MAX_LINE_POINTS);
    else if (size.segments != 1 && !(size.length > 0))
        psk_help(psk_report(k->out, PSK_RULE_VALUE_COUNT, psk_at_value(points),
                            "this chain has no line with a length, so the engine throws an "
                            "exception at the first birth"),
                 "give at least two different points, each with an x and a y");
}

/* The character's own place, if the string is written with no escapes. */
static psk_place place_in(const psk_node *node, const char *at)
{
    size_t start = node->value_span.start + (size_t)(at - node->text);
    uint32_t code;

    if (node->value_span.end - node->value_span.start != strlen(node->text))
        return psk_at_value(node);
    return psk_at_span(node->document, start, start + psk_utf8_decode(at, strnlen(at, 4), &code));
}

void pixi_check_path(pixi_checker *k, const psk_node *node)
{
    if (!pixi_is(node, PSK_NODE_STRING) || node->broken || !*node->text)
        return;

    bool is_for_4 = k->is_old && k->engine != PSK_PIXI_5;
    pixi_path path = pixi_read_path(k->c->arena, node->text, is_for_4 ? PSK_PIXI_4 : PSK_PIXI_5);
    bool throws =
        path.verdict == PIXI_PATH_THROWS || (path.verdict == PIXI_PATH_UNPARSED && !is_for_4);
    const char *consequence = path.verdict == PIXI_PATH_WORKS
                                  ? "which is another curve"
                                  : "which it cannot work out, so particles fly straight in "
                                    "version 4, and crash version 5";

    if (path.verdict == PIXI_PATH_WORKS && !path.dropped)
        return;

    psk_diagnostic *finding =
        psk_report_as(k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_PATH_EXPRESSION,
                      path.dropped ? place_in(node, path.dropped) : psk_at_value(node),
                      "the engine reads this path as \"%.80s\", %s", path.kept,
                      throws ? "on which it throws an exception in play" : consequence);

    if (strchr(node->text, '^'))
        psk_help(finding, "write a power as pow(x, 2)");
    else if (strstr(node->text, "Math."))
        psk_help(finding, "leave out \"Math.\"");
    else
        psk_help(
            finding,
            "a path is a sum made of numbers, x, + - * / ( ) and names such as sin, pow and PI");
}
