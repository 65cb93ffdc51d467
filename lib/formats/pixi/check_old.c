/* Checks the fields of the first two generations as version 4 reads them, and says where version
 * 5's upgradeConfig() makes something else of them. */
#include "formats/pixi/check.h"

#include <math.h>

#define UPGRADE_HELP "psconv --to pixi upgrades the file so that it plays as in version 4"

/* For a fault in one engine alone: an error if that was chosen, and a warning if none was. */
static psk_diagnostic *report_crash(pixi_checker *k, psk_engine engine, psk_place place,
                                    const char *message)
{
    if (k->engine && k->engine != engine)
        return NULL;
    return psk_report_as(k->out, k->engine ? PSK_ERROR : PSK_WARNING, PSK_RULE_UPGRADE_DIFFERS,
                         place, "%s", message);
}

static void report_change(pixi_checker *k, const psk_node *node, const char *in_4, const char *in_5)
{
    if (k->engine != PSK_PIXI_4)
        psk_help(psk_report_as(k->out, k->engine ? PSK_WARNING : PSK_NOTE, PSK_RULE_UPGRADE_DIFFERS,
                               psk_at_name(node), "version 4 %s, but after upgradeConfig() %s",
                               in_4, in_5),
                 UPGRADE_HELP);
}

/* The spawn types that read a key, or NULL if all do. */
static const char *readers_of(const char *key)
{
    static const struct {
        const char *keys, *types;
    } readers[] = { { "spawnRect", "rect" },
                    { "spawnCircle", "circle ring" },
                    { "spawnPolygon", "polygonalChain" },
                    { "particleSpacing angleStart", "burst" } };

    for (size_t i = 0; i < PSK_COUNT(readers); i++)
        if (psk_is_one_of(key, readers[i].keys))
            return readers[i].types;
    return NULL;
}

static void check_fields(pixi_checker *k, const psk_node *root)
{
    const char *type = pixi_text(root, "spawnType");

    PSK_EACH_FIELD (field, psk_pixi.fields) {
        const psk_node *node = psk_member(root, field->name);
        const char *readers = readers_of(field->name);

        if (field->engines != PSK_BIT(PSK_PIXI_4))
            continue;
        if (!readers || (*type && psk_is_one_of(type, readers)))
            pixi_check_field(k, field, root, node);
        else if (pixi_is_truthy(node))
            psk_report(k->out, PSK_RULE_UNUSED_FIELD, psk_at_name(node),
                       "%s has no effect with this spawnType", node->name);
    }
}

static void require(pixi_checker *k, const psk_node *type, const psk_node *object, const char *key,
                    psk_severity severity)
{
    if (object && !object->broken && !pixi_is_given(psk_member(object, key)))
        psk_help(psk_report_as(k->out, severity, PSK_RULE_MISSING_FIELD, psk_at_value(type),
                               "a %s needs %s, and without it %s", type->text, key,
                               severity == PSK_ERROR ? "the engine throws an exception on loading"
                                                     : "particles do not show in version 4"),
                 "add \"%s\"%s%s", key, object->parent ? " to " : "", object->name);
}

static void check_spawn(pixi_checker *k, const psk_node *root)
{
    const psk_node *type = psk_member(root, "spawnType");
    const char *name = pixi_text(root, "spawnType");
    const psk_node *aim = psk_member(root, "startRotation");

    if (psk_equal(name, "rect"))
        require(k, type, root, "spawnRect", PSK_ERROR);
    if (psk_equal(name, "circle") || psk_equal(name, "ring"))
        require(k, type, root, "spawnCircle", PSK_ERROR);
    if (psk_equal(name, "ring") && k->engine != PSK_PIXI_5)
        require(k, type, psk_member(root, "spawnCircle"), "minR", PSK_WARNING);
    if (psk_equal(name, "polygonalChain"))
        pixi_check_chain(k, psk_member(root, "spawnPolygon"));
    if (psk_equal(name, "burst") && k->engine != PSK_PIXI_5)
        require(k, type, root, "particleSpacing", PSK_WARNING);
    if (psk_equal(name, "burst") && pixi_has_either(aim, "min", "max"))
        report_change(k, aim, "ignores startRotation in a burst", "it turns the burst");
    if (!pixi_is_truthy(psk_member(root, "pos")) && !root->broken)
        psk_help(
            report_crash(
                k, PSK_PIXI_4, psk_at_value(root),
                "with no pos, version 4 throws an exception on loading, though version 5 does not"),
            "add \"pos\": {\"x\": 0, \"y\": 0}");
}

/* upgradeConfig() makes a static behaviour of one value, but not of two equal keys, nor on a path.
 */
static void check_constant(pixi_checker *k, const psk_node *node, pixi_role role, bool is_on_path)
{
    pixi_list list = pixi_read_list(k->c->arena, node, role == PIXI_COLOR);

    if (!list.is_constant || list.is_stepped ||
        !(is_on_path || (list.keys.count == 2 && psk_member(node, "list"))))
        return;

    psk_diagnostic *finding =
        report_crash(k, PSK_PIXI_5, psk_at_name(node),
                     is_on_path ? "a path at one speed plays in version 4, but throws an exception "
                                  "in play after upgradeConfig()"
                                : "a list of two equal values plays in version 4, but throws an "
                                  "exception in play after upgradeConfig()");

    pixi_offer_steps(k, finding, node, &list);
    psk_help(finding, UPGRADE_HELP);
}

static void check_multiplier(pixi_checker *k, const psk_node *root, pixi_role role, const char *key)
{
    const psk_node *node = psk_member(root, pixi_lists[role].name);
    const psk_node *top = psk_member(root, key);
    const psk_node *in_4 = top ? top : psk_member(node, key);
    const psk_node *in_5 = psk_member(node, "start") ? psk_member(node, key) : top;
    double upgraded = isnan(pixi_number(in_5)) ? 1 : pixi_number(in_5);

    if (!node || isnan(pixi_number(in_4)))
        return;

    bool is_ignored = pixi_number(in_4) == 0 ||
                      (role == PIXI_SCALE && pixi_read_list(k->c->arena, node, false).is_constant);

    if (is_ignored && upgraded != 1)
        report_change(k, in_4,
                      pixi_number(in_4) == 0
                          ? "takes a multiplier of 0 for 1"
                          : "ignores the multiplier of a scale that does not change",
                      "it counts");
    else if (!is_ignored && upgraded != pixi_number(in_4))
        report_change(k, in_4, "reads the multiplier here", "it is ignored");
}

static void check_acceleration(pixi_checker *k, const psk_node *root, const psk_node *speed)
{
    const psk_node *spin = psk_member(root, "rotationSpeed");
    pixi_list list = pixi_read_list(k->c->arena, speed, false);

    if (list.keys.count > 1 && !list.is_constant)
        psk_report(k->out, PSK_RULE_UNUSED_FIELD, psk_at_value(list.keys.items[1].value_node),
                   "with an acceleration, only the starting speed counts");
    if (list.keys.count == 0)
        pixi_check_list(k, speed, PIXI_MOVE);
    if (pixi_has_either(spin, "min", "max") && !pixi_is_truthy(psk_member(root, "noRotation")))
        report_change(k, spin, "spins a particle that accelerates", "it faces along its flight");
}

static void check_motion(pixi_checker *k, const psk_node *root)
{
    const psk_node *speed = psk_member(root, "speed");
    const psk_node *acceleration = psk_member(root, "acceleration");
    const psk_node *limit = psk_member(root, "maxSpeed");
    const psk_node *path = psk_member(psk_member(root, "extraData"), "path");
    bool accelerates = pixi_has_either(acceleration, "x", "y");
    bool has_path = pixi_is_truthy(path);

    pixi_check_path(k, path);
    if ((accelerates || has_path) && !pixi_is_truthy(speed))
        psk_help(
            report_crash(
                k, PSK_PIXI_5, psk_at_name(accelerates ? acceleration : path),
                "with no speed this plays in version 4, but upgradeConfig() throws an exception"),
            "add \"speed\": {\"start\": 0, \"end\": 0}");
    if (accelerates && has_path)
        report_change(k, path, "follows the path and ignores the acceleration",
                      "it is the other way round");
    if (accelerates) {
        check_acceleration(k, root, speed);
        return;
    }
    pixi_check_list(k, speed, PIXI_MOVE);
    check_constant(k, speed, PIXI_MOVE, has_path);
    if (!has_path)
        pixi_check_direction(k, speed);
    if (pixi_is_truthy(limit))
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD, psk_at_name(limit),
                            "maxSpeed is ignored without an acceleration"),
                 "lower the speed itself");
}

void pixi_check_old(pixi_checker *k, const psk_node *root)
{
    check_fields(k, root);
    for (pixi_role role = PIXI_ALPHA; role <= PIXI_COLOR; role++) {
        pixi_check_list(k, psk_member(root, pixi_lists[role].name), role);
        check_constant(k, psk_member(root, pixi_lists[role].name), role, false);
    }
    check_multiplier(k, root, PIXI_SCALE, "minimumScaleMultiplier");
    check_multiplier(k, root, PIXI_MOVE, "minimumSpeedMultiplier");
    check_motion(k, root);
    check_spawn(k, root);
}
