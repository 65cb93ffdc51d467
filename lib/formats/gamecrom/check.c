/* Checks each particle system of a GameCrom file. */
#include "formats/gamecrom/gamecrom.h"

#include "base/number.h"
#include "diag/limits.h"
#include "shared/paths.h"
#include "shared/values.h"
#include "syntax/css_color.h"

#include <math.h>
#include <stdlib.h>

/* Keys of any game object that are close to a particle system's. */
#define OBJECT_KEYS                                                                                \
    "name scale scaleX scaleY layer visible active id tag z width height opacity size children "   \
    "gravity angle"

static void check_color(psk_checker *c, const psk_node *node)
{
    double color[4];

    if (!psk_expect_json(c, "color", node, PSK_NODE_STRING) ||
        psk_parse_css_color(node->text, color) != PSK_CSS_INVALID)
        return;

    psk_diagnostic *finding = psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(node),
                                         "\"%.60s\" is not a CSS colour", node->text);
    const char *hashed = psk_sprintf(c->arena, "#%s", node->text);

    psk_help(finding, "write it as #ffaa00, rgb(255, 170, 0) or orange");
    psk_did_you_mean(finding, psk_parse_css_color(hashed, color) == PSK_CSS_COLOR
                                  ? hashed
                                  : psk_closest_css_color(node->text));
}

static void check_value(psk_checker *c, const psk_field *field, const psk_node *node)
{
    if (field->type == PSK_TYPE_COLOR)
        check_color(c, node);
    else if (field->type == PSK_TYPE_GROUP)
        psk_expect_json(c, field->name, node, PSK_NODE_OBJECT);
    else if (field->type != PSK_TYPE_PATH || node->kind != PSK_NODE_NULL)
        psk_check_json_scalar(c, field, field->name, node);
}

/* Whether a key beside the system's own is there for the object, and not for its particles. */
static bool belongs_to_object(const psk_node *node)
{
    const psk_node *object = node->parent;
    bool is_from_editor = psk_member(object, "w") || psk_member(object, "components");

    if (psk_is_one_of(node->name, "color texture"))
        return is_from_editor || psk_member(gamecrom_data_of(object), node->name);
    if (psk_equal(node->name, "particles"))
        return node->kind != PSK_NODE_OBJECT;
    return psk_is_one_of(node->name, OBJECT_KEYS);
}

static void report_unknown(psk_checker *c, const psk_node *node, bool in_data)
{
    psk_fields own = in_data ? gamecrom_data_fields : psk_gamecrom.fields;
    psk_fields other = in_data ? psk_gamecrom.fields : gamecrom_data_fields;
    const psk_field *misplaced = psk_field_named(other, node->name);

    if (psk_is_full_of_warnings(node->document))
        return;

    const psk_field *meant = misplaced ? NULL : psk_meant_field(own, node->name);

    if (!in_data && ((!misplaced && !meant) || belongs_to_object(node)))
        return;

    psk_diagnostic *finding = psk_report(&c->out, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                                         "a particle system does not read %.60s %s " GAMECROM_DATA,
                                         node->name, in_data ? "in" : "outside");
    const psk_field *outside = meant ? NULL : psk_meant_field(other, node->name);

    if (misplaced)
        psk_help(finding, "move it %s " GAMECROM_DATA, in_data ? "out of" : "into");
    else if (meant && psk_member(node->parent, meant->name))
        psk_help(finding, "remove it, since %s is given too", meant->name);
    else if (meant)
        psk_did_you_mean(finding, meant->name);
    else if (outside && outside->type != PSK_TYPE_GROUP)
        psk_help(finding, "did you mean %s, outside " GAMECROM_DATA "?", outside->name);
}

/* Of a repeated key only the last is checked, since that one counts. */
static void check_members(psk_checker *c, const psk_node *object, bool is_data)
{
    psk_fields fields = is_data ? gamecrom_data_fields : psk_gamecrom.fields;

    psk_check_json_duplicates(c, object, PSK_WARNING);
    PSK_EACH_CHILD (node, object)
        if (!psk_field_named(fields, node->name))
            report_unknown(c, node, is_data);
    PSK_EACH_FIELD (field, fields) {
        const psk_node *node = psk_member(object, field->name);

        if (node)
            check_value(c, field, node);
        else if (field->flags & PSK_REQUIRED)
            psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(object),
                                "the object has no type, so it is not a particle system"),
                     "add \"type\": \"" GAMECROM_TYPE "\"");
    }
}

/* nan if it is absent or wrong, so that no comparison holds. */
static double number_of(const psk_node *data, const char *key)
{
    const psk_node *node = psk_member(data, key);

    return node && node->kind == PSK_NODE_NUMBER && !node->broken &&
                   psk_in_range(psk_field_named(gamecrom_data_fields, key), node->number)
               ? node->number
               : NAN;
}

static void check_pair(psk_checker *c, const psk_node *data, const psk_field *low)
{
    const psk_field *high = low + 1;
    const psk_node *low_node = psk_member(data, low->name);
    const psk_node *high_node = psk_member(data, high->name);
    double least = low_node ? number_of(data, low->name) : strtod(low->fallback, NULL);
    double most = high_node ? number_of(data, high->name) : strtod(high->fallback, NULL);

    if (least > most && low_node && high_node)
        psk_help(psk_report(&c->out, PSK_RULE_MIN_ABOVE_MAX, psk_at_value(low_node),
                            "%s is %g, which is above %s (%g)", low->name, least, high->name, most),
                 "swap them");
    else if (least > most && (low_node || high_node))
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_MIN_ABOVE_MAX,
                               psk_at_value(low_node ? low_node : high_node),
                               "%s (%g) is above %s (%g), if the one that is left out has the "
                               "documentation's value",
                               low->name, least, high->name, most),
                 "give both");
}

static void check_data(psk_checker *c, const psk_use *use, const psk_node *data)
{
    enum { MOBILE_RATE = 30, SMALL_TEXTURE = 32 };
    const double rounding_allowance = 1.1; /* a full turn may be written as 6.3 or 6.5 */
    const psk_node *texture = psk_member(data, "texture");
    double spread = number_of(data, "spread");
    uint32_t size[2];

    check_members(c, data, true);
    PSK_EACH_FIELD (field, gamecrom_data_fields)
        if (gamecrom_starts_pair(field))
            check_pair(c, data, field);
    if (fabs(spread) > 2 * PSK_PI * rounding_allowance) {
        psk_diagnostic *finding = psk_report(
            &c->out, PSK_RULE_SPREAD_IN_DEGREES, psk_at_value(psk_member(data, "spread")),
            "spread is in radians, and %g is more than a full circle", spread);
        const char *radians = psk_strdup(
            c->arena, psk_digits(spread / PSK_DEGREES_PER_RADIAN, PSK_DIGITS_SHOWN).text);

        psk_offer_text(finding, PSK_UNSAFE_FIX, radians);
        psk_help(finding, "for %g degrees, write %s", spread, radians);
    }
    if (number_of(data, "rate") > MOBILE_RATE)
        psk_report(&c->out, PSK_RULE_PERFORMANCE, psk_at_value(psk_member(data, "rate")),
                   "a rate above %d may be slow on mobile devices", MOBILE_RATE);
    if (texture && texture->kind == PSK_NODE_STRING && !texture->broken &&
        psk_check_image(c, use, texture, size) &&
        (size[0] > SMALL_TEXTURE || size[1] > SMALL_TEXTURE))
        psk_report(&c->out, PSK_RULE_PERFORMANCE, psk_at_value(texture),
                   "the texture is %u x %u, and the advice is at most %d x %d", size[0], size[1],
                   SMALL_TEXTURE, SMALL_TEXTURE);
}

static void check_system(psk_checker *c, const psk_use *use, const psk_node *system)
{
    const psk_node *data = gamecrom_data_of(system);
    const psk_node *destroy = psk_member(system, "destroyWhenDone");
    const psk_node *looping = psk_member(system, "looping");

    if (data == system)
        psk_help(psk_report(&c->out, PSK_RULE_BARE_PARTICLE_DATA, psk_at_value(system),
                            "this is " GAMECROM_DATA " with no particle system around it"),
                 "write {\"type\": \"" GAMECROM_TYPE "\", \"" GAMECROM_DATA "\": {...}}");
    else
        check_members(c, system, false);
    if (data)
        check_data(c, use, data);
    if (destroy && psk_equal(destroy->text, "true") &&
        (!looping || psk_equal(looping->text, "true")))
        psk_help(psk_report(&c->out, PSK_RULE_IGNORED_FIELD, psk_at_name(destroy),
                            "destroyWhenDone is ignored while the system is looping"),
                 "set \"looping\": false");
}

void gamecrom_check(psk_checker *c, const psk_use *use)
{
    const psk_node *root = use->document->root;
    gamecrom_systems systems = gamecrom_find_systems(c->arena, root);

    if (systems.count == 0)
        psk_report_as(&c->out, PSK_WARNING, PSK_RULE_NOT_AN_EFFECT, psk_at_value(root),
                      "there is no object of type " GAMECROM_TYPE " in the file");
    if (systems.count > PSK_MAX_SYSTEMS) {
        psk_report_limit(&c->out, psk_at_value(root), "the number of systems in the scene",
                         PSK_MAX_SYSTEMS);
        return;
    }
    PSK_EACH (system, systems)
        check_system(c, use, *system);
}
