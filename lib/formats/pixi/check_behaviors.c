/* Checks the behaviours of the current generation, each alone and all together. */
#include "formats/pixi/check.h"

#include "base/spelling.h"
#include "shared/values.h"

#include <math.h>

/* The built-in shape that a name is a slip for, or NULL. */
static const char *meant_shape(const char *typed, const char *const *shapes)
{
    if (psk_is_one_of(typed, "ring disc"))
        return "torus";
    return psk_is_one_of(typed, "rectangle box") ? "rect" : psk_closest(typed, shapes);
}

static void check_shape(pixi_checker *k, const psk_field *field, const psk_node *config)
{
    const psk_node *type = psk_member(config, "type");
    const char *const *shapes = field->members.rows->choices;

    if (!type || type->broken || type->kind == PSK_NODE_NULL)
        return;
    if (psk_equal(type->text, "polygonalChain"))
        pixi_check_chain(k, psk_member(config, "data"));
    if (psk_index_of(shapes, type->text) >= 0)
        return;

    const char *meant = meant_shape(type->text, shapes);
    bool may_be_own = !meant && !k->engine && *pixi_text(config, "type") &&
                      !psk_is_one_of(type->text, "point burst");
    psk_diagnostic *finding = psk_report_as(k->out, may_be_own ? PSK_WARNING : PSK_ERROR,
                                            PSK_RULE_UNKNOWN_SHAPE, psk_at_value(type),
                                            "there is no shape \"%.60s\", so the engine throws an "
                                            "exception on loading, unless the game registers it",
                                            type->text);

    psk_help(finding, "write %s", psk_list_words(k->c->arena, shapes));
    psk_did_you_mean(finding, meant);
}

static void check_burst(pixi_checker *k, const psk_node *config)
{
    if (pixi_burst_lacks_start(config))
        psk_help(psk_report_as(k->out, PSK_WARNING, PSK_RULE_MISSING_FIELD, psk_at_name(config),
                               "spawnBurst has a spacing but no start, so particles get no "
                               "direction and do not show"),
                 "add \"start\": 0");
}

static void check_config(pixi_checker *k, const char *type, const psk_field *field,
                         const psk_node *config)
{
    pixi_role role = pixi_role_of(type);

    if (psk_is_one_of(type, "alpha scale color moveSpeed movePath"))
        pixi_check_list(k, psk_member(config, pixi_lists[role].name), role);
    if (psk_equal(type, "moveSpeed"))
        pixi_check_direction(k, psk_member(config, "speed"));
    else if (psk_equal(type, "movePath"))
        pixi_check_path(k, psk_member(config, "path"));
    else if (psk_equal(type, "spawnShape"))
        check_shape(k, field, config);
    else if (psk_equal(type, "spawnBurst"))
        check_burst(k, config);
}

static void report_unknown(pixi_checker *k, psk_fields fields, const psk_node *item)
{
    const psk_node *type = psk_member(item, "type");

    if (item->broken || psk_is_full_of_warnings(item->document))
        return;
    if (!pixi_is(type, PSK_NODE_STRING)) {
        psk_report_as(k->out, item->kind == PSK_NODE_NULL ? PSK_ERROR : PSK_WARNING,
                      PSK_RULE_UNKNOWN_BEHAVIOR, psk_at_value(item),
                      "this behaviour has no type, so the engine %s",
                      item->kind == PSK_NODE_NULL ? "throws an exception on loading" : "skips it");
        return;
    }
    psk_did_you_mean(
        psk_report(
            k->out, PSK_RULE_UNKNOWN_BEHAVIOR, psk_at_value(type),
            "there is no behaviour \"%.60s\", so the engine skips it, unless the game registers it",
            type->text),
        psk_closest(type->text, fields.rows->choices));
}

/* Rotations add up, and a burst may aim what a shape has placed. */
static void check_second(pixi_checker *k, const psk_node *type, const psk_node *earlier)
{
    pixi_role role = pixi_role_of(type->text);

    if (!role || role == PIXI_ROTATION ||
        (role == PIXI_SPAWN && !psk_equal(type->text, earlier->text)))
        return;
    psk_help(psk_report(k->out, PSK_RULE_DUPLICATE_FIELD, psk_at_value(type),
                        role == PIXI_MOVE ? "%s follows %s, and both move the particle, so neither "
                                            "gives the speed that it says"
                                          : "%s follows %s, and only one of them counts",
                        type->text, earlier->text),
             "remove one of them");
}

static void check_spin(pixi_checker *k, const psk_node *const types[PIXI_ROLE_COUNT])
{
    const psk_node *spin = types[PIXI_ROTATION] && psk_equal(types[PIXI_ROTATION]->text, "rotation")
                               ? psk_member(types[PIXI_ROTATION]->parent, "config")
                               : NULL;
    const psk_node *move = types[PIXI_MOVE] && psk_equal(types[PIXI_MOVE]->text, "moveAcceleration")
                               ? psk_member(types[PIXI_MOVE]->parent, "config")
                               : NULL;
    const psk_node *rotate = psk_member(move, "rotate");
    bool spins =
        pixi_has_either(spin, "minSpeed", "maxSpeed") || pixi_number_or(spin, "accel", 0) != 0;

    if (pixi_is_truthy(rotate) && (spins || types[PIXI_UPRIGHT]))
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD, psk_at_name(rotate),
                            "rotate turns the sprite along its flight, so %s is ignored",
                            spins ? "its spin" : "noRotation"),
                 "write \"rotate\": false to keep that");
}

void pixi_check_behaviors(pixi_checker *k, const psk_node *behaviors)
{
    psk_fields fields = psk_field_named(psk_pixi.fields, "behaviors")->members;
    const psk_node *types[PIXI_ROLE_COUNT] = { NULL };
    bool has_unknown = false;

    if (behaviors->kind != PSK_NODE_ARRAY) {
        psk_expect_json(k->c, "behaviors", behaviors, PSK_NODE_ARRAY);
        return;
    }
    PSK_EACH_CHILD (item, behaviors) {
        const psk_field *field = pixi_field(fields, item, "config");
        const psk_node *type = psk_member(item, "type");

        if (!field) {
            has_unknown = true;
            report_unknown(k, fields, item);
            continue;
        }
        pixi_check_keys(k, fields, item);
        pixi_check_field(k, field, item, psk_member(item, "config"));
        check_config(k, type->text, field, psk_member(item, "config"));
        if (types[pixi_role_of(type->text)])
            check_second(k, type, types[pixi_role_of(type->text)]);
        types[pixi_role_of(type->text)] = type;
    }
    check_spin(k, types);
    if (!types[PIXI_TEXTURE] && !has_unknown && !behaviors->broken)
        psk_help(psk_report(
                     k->out, PSK_RULE_INVISIBLE, psk_at_name(behaviors),
                     "no behaviour gives a texture, so nothing is drawn unless the game adds one"),
                 "add {\"type\": \"textureSingle\", \"config\": {\"texture\": \"spark.png\"}}");
}
