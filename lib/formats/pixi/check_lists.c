/* Checks the lists of values over life, and fixes those that would crash. */
#include "formats/pixi/check.h"

#include "diag/limits.h"
#include "syntax/json_copy.h"

#include <math.h>

#define THROWS "so the engine throws an exception in play"

static psk_span span_at(size_t offset)
{
    return psk_span_of(offset, offset);
}

static const char *key_text(const pixi_checker *k, double time, const psk_node *value)
{
    return psk_sprintf(k->c->arena, "{\"time\": %g, \"value\": %s}", time,
                       psk_json_text_of(k->c->arena, value));
}

/* A stepped list of one value is the same value for life. */
void pixi_offer_steps(pixi_checker *k, psk_diagnostic *finding, const psk_node *node,
                      const pixi_list *list)
{
    const psk_node *keys = psk_member(node, "list");
    const psk_node *stepped = psk_member(node, "isStepped");

    psk_help(finding, "%s\"isStepped\": true, or use a static behaviour",
             keys ? "add " : "write it as a list of one key with ");
    if (keys && stepped && stepped->kind != PSK_NODE_STRING) {
        psk_offer_fix(finding, PSK_SAFE_FIX, stepped->value_span, "true");
    } else if (keys && !stepped) {
        psk_offer_fix(finding, PSK_SAFE_FIX, span_at(keys->span.end), ", \"isStepped\": true");
    } else if (!keys && psk_child_count(node) == 2) {
        const char *between =
            psk_slice(node->document, psk_span_of(node->first->span.end, node->last->span.start));

        psk_offer_fix(finding, PSK_SAFE_FIX,
                      psk_span_of(node->first->span.start, node->last->span.end),
                      psk_sprintf(k->c->arena, "\"list\": [%s]%s\"isStepped\": true",
                                  key_text(k, 0, list->keys.items->value_node), between));
    }
}

/* The latest time that the list is asked for. */
static double reach_of(const pixi_checker *k, const pixi_list *list)
{
    enum { SAMPLES = 600 };
    pixi_ease own = pixi_read_ease(k->c->arena, list->ease);
    double reach = own.count + k->ease.count > 0 ? 0 : 1;

    for (size_t i = 0; i <= SAMPLES && own.count + k->ease.count > 0; i++)
        reach = fmax(reach, pixi_ease_at(own, pixi_ease_at(k->ease, (double)i / SAMPLES)));
    return reach;
}

static void check_end(pixi_checker *k, const pixi_list *list)
{
    const double rounding = 1e-9;
    const pixi_key *last = &list->keys.items[list->keys.count - 1];
    double reach = reach_of(k, list);
    bool overshoots = reach > 1 + rounding;
    psk_diagnostic *finding;

    /* The engine's search also stops at a time that is no number. */
    PSK_EACH (key, list->keys)
        if (key > list->keys.items && (key->time + rounding >= reach || isnan(key->time)))
            return;
    if (overshoots)
        finding =
            psk_report(k->out, PSK_RULE_LIST_CRASH, psk_at_value(last->time_node),
                       "the ease runs on to %.3g, past this list's last time, " THROWS, reach);
    else
        finding =
            psk_report(k->out, PSK_RULE_LIST_CRASH, psk_at_value(last->time_node),
                       "this list ends at %g and not at 1, " THROWS " once a particle is that old",
                       last->time);

    if (!last->value_node)
        return;

    const char *key = key_text(k, overshoots ? floor(reach) + 1 : 1, last->value_node);

    psk_help(finding, "to hold the last value, add the key %.100s", key);
    psk_offer_fix(finding, PSK_SAFE_FIX, span_at(last->node->span.end),
                  psk_concat(k->c->arena, ", ", key, ""));
}

static void check_simple(pixi_checker *k, const psk_node *node, const pixi_list *list)
{
    const char *why =
        "a list whose second time is 1 or more goes straight from its first value to its second";
    const pixi_key *keys = list->keys.items;

    if (list->is_stepped)
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD,
                            psk_at_name(psk_member(node, "isStepped")),
                            "isStepped is ignored, since %s", why),
                 "give the second key a time below 1");
    if (list->keys.count > 2)
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD, psk_at_value(keys[2].node),
                            "the keys from here on are ignored, since %s", why),
                 "times are shares of the life, from 0 to 1");
    else if (keys[0].time != 0 || keys[1].time != 1)
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD,
                            psk_at_value(keys[keys[0].time == 0].time_node),
                            "this time is ignored, since %s over the whole life", why),
                 "times are shares of the life: start at 0, end at 1, and put other keys between");
}

static void check_times(pixi_checker *k, const pixi_list *list)
{
    PSK_EACH (key, list->keys)
        if (key > list->keys.items && key->time < key[-1].time)
            psk_help(psk_report_as(
                         k->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE, psk_at_value(key->time_node),
                         "the time %g comes after %g, so the value jumps", key->time, key[-1].time),
                     "put the keys in order of time");
}

static void check_keyless(pixi_checker *k, const psk_node *node, pixi_role role)
{
    static const char *const plain[] = {
        [PIXI_ALPHA] = "1", [PIXI_SCALE] = "1", [PIXI_COLOR] = "\"ffffff\"", [PIXI_MOVE] = "0"
    };
    const psk_node *keys = psk_member(node, "list");
    bool has_start = pixi_is_given(psk_member(node, "start"));
    bool has_end = pixi_is_given(psk_member(node, "end"));

    if (keys && keys->kind == PSK_NODE_ARRAY && !keys->first) {
        psk_diagnostic *finding =
            psk_report(k->out, PSK_RULE_LIST_CRASH, psk_at_value(keys),
                       "this list is empty, so the engine throws an exception on loading");

        psk_help(finding, "give it keys, or remove %s", node->name);
        psk_offer_fix(finding, PSK_SAFE_FIX, span_at(keys->span.end - 1),
                      psk_sprintf(k->c->arena, "{\"time\": 0, \"value\": %s}", plain[role]));
    } else if (keys && psk_child_count(keys) > PSK_MAX_GRAPH_POINTS) {
        psk_report_limit(k->out, psk_at_value(keys), "the number of keys", PSK_MAX_GRAPH_POINTS);
    } else if (keys ? keys->kind == PSK_NODE_NULL && !keys->broken : !has_start || !has_end) {
        bool throws = keys || role == PIXI_COLOR ||
                      (!psk_member(node, "start") &&
                       (k->is_old ? k->engine == PSK_PIXI_5 : !psk_member(node, "end")));

        psk_help(
            psk_report_as(k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_MISSING_FIELD,
                          psk_at_name(node),
                          "%s has neither a list nor both a start and an end, so %s", node->name,
                          throws ? "the engine throws an exception" : "particles may not show"),
            "add \"list\", or \"start\" and \"end\"");
    }
}

static void check_shows(pixi_checker *k, const psk_node *node, const pixi_list *list)
{
    bool shows = false;

    PSK_EACH (key, list->keys)
        shows = shows || key->value[0] != 0;
    if (!shows)
        psk_report(k->out, PSK_RULE_INVISIBLE, psk_at_name(node),
                   "%s is 0 for the whole life, so nothing shows", node->name);
}

void pixi_check_list(pixi_checker *k, const psk_node *node, pixi_role role)
{
    if (!node || node->broken || (node->kind != PSK_NODE_OBJECT && node->kind != PSK_NODE_ARRAY))
        return;

    pixi_list list = pixi_read_any_list(k->c->arena, node, role == PIXI_COLOR);

    if (list.keys.count == 0) {
        check_keyless(k, node, role);
        return;
    }
    if (list.has_nan && node->document->root->broken)
        return;
    if (role == PIXI_ALPHA || role == PIXI_SCALE)
        check_shows(k, node, &list);
    if (list.is_simple) {
        check_simple(k, node, &list);
    } else if (!list.is_constant) {
        check_times(k, &list);
        if (!list.is_stepped)
            check_end(k, &list);
    } else if (!list.is_stepped && !k->is_old) {
        pixi_offer_steps(k,
                         psk_report(k->out, PSK_RULE_LIST_CRASH, psk_at_name(node),
                                    "%s has %s, " THROWS, node->name,
                                    list.keys.count == 1 ? "only one key" : "two equal values"),
                         node, &list);
    }
}

static void report_lost(pixi_checker *k, const pixi_key *key, bool is_first)
{
    const char *fate = is_first ? "particles never move" : "particles never move again";
    psk_diagnostic *finding =
        psk_report(k->out, PSK_RULE_LOST_DIRECTION, psk_at_value(key->value_node),
                   "a speed that %s at 0 loses its direction, so %s", is_first ? "starts" : "rests",
                   k->is_old && k->engine != PSK_PIXI_5
                       ? "particles vanish in version 4, and stand still in version 5"
                       : fate);

    psk_help(finding, "write a small speed such as 0.01");
    if (key->value_node->kind == PSK_NODE_NUMBER)
        psk_offer_text(finding, PSK_UNSAFE_FIX, "0.01");
}

void pixi_check_direction(pixi_checker *k, const psk_node *speed)
{
    pixi_list list = pixi_read_list(k->c->arena, speed, false);
    const pixi_key *resting = NULL;

    if (list.is_constant && k->is_old)
        return;
    PSK_EACH (key, list.keys) {
        if (key->value[0] < 0) {
            psk_help(psk_report(k->out, PSK_RULE_LOST_DIRECTION, psk_at_value(key->value_node),
                                "a speed below 0 turns a particle round in every frame, so it "
                                "shakes on the spot"),
                     "to fly the other way, add 180 to its rotation");
            return;
        }
        if (key->value[0] > 0 && resting) {
            report_lost(k, resting, resting == list.keys.items);
            return;
        }
        if (key->value[0] == 0 && !resting &&
            (key == list.keys.items || list.is_stepped || key[-1].value[0] == 0))
            resting = key;
    }
}
