/* Telling an emitter from other JSON, and reading its values as the engine does. */
#include "formats/pixi/pixi.h"

#include "base/number.h"
#include "diag/limits.h"
#include "syntax/json_reader.h"

#include <math.h>
#include <stdlib.h>

static size_t count_keys(const char *bytes, const char *const *keys)
{
    size_t count = 0;

    for (; *keys; keys++)
        count += psk_json_has_key(bytes, *keys);
    return count;
}

/* Whether `key` belongs to the outermost object. Effects inside a game's own data are not ours. */
static bool has_top_key(const char *bytes, const char *key)
{
    const char *at = bytes;
    long depth = 0;

    for (const char *value = bytes; (value = psk_json_find_key(bytes, value, key));) {
        for (; at < value; at++)
            depth += psk_is_among(*at, "{[") - psk_is_among(*at, "}]");
        if (depth <= 1)
            return true;
    }
    return false;
}

static bool has_known_behavior(const char *bytes)
{
    for (const char *value = bytes; (value = psk_json_find_key(bytes, value, "type"));) {
        char type[32] = "";
        const char *word = value + psk_quote_size(value);

        for (size_t i = 0; i + 1 < sizeof type && psk_is_word(word[i]); i++)
            type[i] = word[i];
        if (pixi_role_of(type) || psk_equal(type, "spawnPoint"))
            return true;
    }
    return false;
}

/* The editor writes its lists first, so a file that is cut short may have nothing else. */
static bool starts_as_editors(const char *bytes)
{
    return has_top_key(bytes, "alpha") && has_top_key(bytes, "scale") &&
           (count_keys(bytes, PSK_WORDS("start", "end")) == 2 ||
            count_keys(bytes, PSK_WORDS("list", "time", "value")) == 3) &&
           (psk_json_has_key(bytes, "minimumScaleMultiplier") ||
            (has_top_key(bytes, "color") && has_top_key(bytes, "speed")));
}

psk_claim pixi_sniff(const char *bytes, bool named, bool has_extension)
{
    const char *const *own_keys =
        PSK_WORDS("emitterLifetime", "particlesPerWave", "spawnChance", "addAtBack", "spawnType",
                  "startRotation", "maxParticles", "pos");
    const char *start = bytes + psk_bom_size(bytes, strnlen(bytes, 3));

    start += strspn(start, PSK_SPACES);
    if (!has_extension && !psk_is_among(*start, "{/"))
        return PSK_NO_CLAIM;

    bool has_life = has_top_key(bytes, "lifetime");
    bool has_frequency = has_top_key(bytes, "frequency");
    bool has_behaviors = has_top_key(bytes, "behaviors");
    bool has_range = has_life && psk_json_has_key(bytes, "min");

    if (has_behaviors &&
        (has_range || (psk_json_has_key(bytes, "config") && has_known_behavior(bytes)) ||
         (has_life && has_frequency)))
        return psk_claim_by(PSK_BY_MARKER);
    if ((has_range && has_frequency) || starts_as_editors(bytes) ||
        ((has_life || has_frequency) && count_keys(bytes, own_keys) >= 2 &&
         (has_top_key(bytes, "emitterLifetime") || has_top_key(bytes, "spawnType"))) ||
        (named && has_life && (has_frequency || has_behaviors)))
        return psk_claim_by(PSK_BY_KEYS);
    return psk_claim_by(has_extension ? PSK_BY_NAME : PSK_UNCLAIMED);
}

bool pixi_is(const psk_node *node, psk_node_kind kind)
{
    return node && node->kind == kind;
}

bool pixi_is_given(const psk_node *node)
{
    return node && (node->kind != PSK_NODE_NULL || node->broken);
}

bool pixi_is_truthy(const psk_node *node)
{
    if (pixi_is(node, PSK_NODE_STRING))
        return *node->text != '\0';
    return pixi_is(node, PSK_NODE_OBJECT) || pixi_is(node, PSK_NODE_ARRAY) ||
           (node && node->number != 0);
}

const char *pixi_text(const psk_node *object, const char *key)
{
    const psk_node *node = psk_member(object, key);

    return pixi_is(node, PSK_NODE_STRING) ? node->text : "";
}

double pixi_number(const psk_node *node)
{
    double number = NAN;

    if (pixi_is(node, PSK_NODE_NUMBER))
        number = node->number;
    else if (!pixi_is(node, PSK_NODE_STRING) || !*node->text ||
             !psk_parse_number(node->text, &number))
        return NAN;
    return fabs(number) <= PIXI_MAX_NUMBER ? number : NAN;
}

double pixi_number_or(const psk_node *object, const char *key, double otherwise)
{
    double number = pixi_number(psk_member(object, key));

    return isnan(number) ? otherwise : number;
}

double pixi_operand(const psk_node *node)
{
    if (!node || node->broken)
        return NAN;
    if (node->kind == PSK_NODE_OBJECT || (node->kind == PSK_NODE_ARRAY && node->first))
        return NAN;
    if (node->kind == PSK_NODE_NUMBER || (node->kind == PSK_NODE_STRING && *node->text))
        return pixi_number(node);
    /* What is left is null, true, false, "" and []. */
    return node->kind != PSK_NODE_ARRAY && pixi_is_truthy(node);
}

bool pixi_has_either(const psk_node *object, const char *first, const char *second)
{
    return pixi_number_or(object, first, 0) != 0 || pixi_number_or(object, second, 0) != 0;
}

const char *pixi_hex_digits(const char *color)
{
    if (*color == '#')
        return color + 1;
    return psk_starts_with(color, "0x") ? color + 2 : color;
}

/* Of the hex digits that `text` starts with, up to `most`. */
static unsigned long long parse_hex(const char *text, size_t most)
{
    char digits[16] = "";

    for (size_t i = 0; i < most && i + 1 < sizeof digits && psk_is_among(text[i], PSK_HEX_DIGITS);
         i++)
        digits[i] = text[i];
    return strtoull(digits, NULL, 16);
}

bool pixi_static_color(const char *text, double color[4])
{
    const char *digits = pixi_hex_digits(text);
    unsigned long long tint = parse_hex(digits, strlen(digits));

    for (size_t i = 0; i < 3; i++)
        color[i] = (double)(tint >> (16 - 8 * i) & 0xff) / 255;
    color[3] = 1;
    return psk_is_among(*digits, PSK_HEX_DIGITS) && tint <= 0xffffff;
}

/* A list cuts the text into pairs of digits, and a channel that it cannot read is 0. */
static void read_list_color(const psk_node *node, double color[4])
{
    const char *digits = pixi_is(node, PSK_NODE_STRING) ? pixi_hex_digits(node->text) : "";

    if (strlen(digits) == 8)
        digits += 2;
    for (size_t i = 0; i < 3 && 2 * i < strlen(digits); i++)
        color[i] = (double)parse_hex(digits + 2 * i, 2) / 255;
    color[3] = 1;
}

static void add_key(psk_arena *arena, pixi_list *list, pixi_key key, bool is_color)
{
    if (is_color)
        read_list_color(key.value_node, key.value);
    else
        key.value[0] = pixi_operand(key.value_node);
    PSK_PUSH(arena, list->keys, key);
    if (isnan(key.value[0]) || isnan(key.time) || (is_color && !pixi_is_given(key.value_node)))
        list->has_nan = true;
}

static void read_keys(psk_arena *arena, pixi_list *list, const psk_node *array, bool is_color)
{
    if (array->kind != PSK_NODE_ARRAY || psk_child_count(array) > PSK_MAX_GRAPH_POINTS)
        return;
    PSK_EACH_CHILD (item, array) {
        pixi_key key = { .node = item,
                         .time_node = psk_member(item, "time"),
                         .value_node = psk_member(item, "value") };

        key.time = pixi_operand(key.time_node);
        if (item == array->first && isnan(key.time))
            key.time = 0;
        add_key(arena, list, key, is_color);
    }
}

static void read_ends(psk_arena *arena, pixi_list *list, const psk_node *node, bool is_color)
{
    const psk_node *start = psk_member(node, "start");
    const psk_node *end = psk_member(node, "end");

    add_key(arena, list, (pixi_key){ .node = start, .value_node = start }, is_color);
    add_key(arena, list, (pixi_key){ .time = 1, .node = end, .value_node = end }, is_color);
    if (list->has_nan)
        list->keys.count = 0;
}

/* As ===, so "ffffff" is not "#ffffff". */
static bool is_identical(const psk_node *a, const psk_node *b)
{
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->kind == PSK_NODE_OBJECT || a->kind == PSK_NODE_ARRAY)
        return false;
    return a->kind == PSK_NODE_STRING ? psk_equal(a->text, b->text) : a->number == b->number;
}

pixi_list pixi_read_any_list(psk_arena *arena, const psk_node *node, bool is_color)
{
    const psk_node *array = psk_member(node, "list");
    pixi_list list = { 0 };

    if (array)
        read_keys(arena, &list, array, is_color);
    else
        read_ends(arena, &list, node, is_color);
    if (list.keys.count == 0)
        return (pixi_list){ 0 };

    const pixi_key *keys = list.keys.items;

    list.ease = array && pixi_is_truthy(psk_member(node, "ease")) ? psk_member(node, "ease") : NULL;
    list.is_stepped = array && pixi_is_truthy(psk_member(node, "isStepped"));
    list.is_constant =
        list.keys.count == 1 ||
        (list.keys.count == 2 && is_identical(keys[0].value_node, keys[1].value_node));
    list.is_simple = !list.is_constant && keys[1].time >= 1;
    return list;
}

pixi_list pixi_read_list(psk_arena *arena, const psk_node *node, bool is_color)
{
    pixi_list list = pixi_read_any_list(arena, node, is_color);

    return list.has_nan ? (pixi_list){ 0 } : list;
}

bool pixi_burst_lacks_start(const psk_node *config)
{
    return pixi_number_or(config, "spacing", 0) != 0 &&
           isnan(pixi_operand(psk_member(config, "start")));
}

pixi_ease pixi_read_ease(psk_arena *arena, const psk_node *node)
{
    pixi_ease ease = { 0 };

    if (!pixi_is(node, PSK_NODE_ARRAY))
        return ease;
    PSK_EACH_CHILD (item, node) {
        pixi_segment part = { pixi_number_or(item, "s", NAN), pixi_number_or(item, "cp", NAN),
                              pixi_number_or(item, "e", NAN) };

        if (isnan(part.start + part.control + part.end))
            return (pixi_ease){ 0 };
        PSK_PUSH(arena, ease, part);
    }
    return ease;
}

double pixi_ease_at(pixi_ease ease, double time)
{
    if (ease.count == 0)
        return time;

    double place = psk_clamp(time, 0, 1) * (double)ease.count;
    size_t index = (size_t)fmin(place, (double)ease.count - 1);
    double t = place - (double)index;
    const pixi_segment *part = &ease.items[index];

    return part->start +
           t * (2 * (1 - t) * (part->control - part->start) + t * (part->end - part->start));
}

double pixi_count_waves(double lifetime, double frequency)
{
    enum { MOST_COUNTED = 10000 };
    size_t waves = 0;

    if (lifetime / frequency > MOST_COUNTED)
        return ceil(lifetime / frequency) - 1;
    /* By subtracting, as the engine does, since its rounding decides the last wave. */
    for (lifetime -= frequency; lifetime > 0; waves++)
        lifetime -= frequency;
    return (double)waves;
}
