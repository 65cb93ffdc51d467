/* Finding the particle systems in a GameCrom file. */
#include "formats/gamecrom/gamecrom.h"

#include "base/spelling.h"
#include "syntax/json_reader.h"

#include <strings.h>

/* How many of particleData's keys make a bare object an effect. */
enum { KEYS_IF_NAMED = 2, KEYS_IF_FOUND = 5 };

static bool has_type_marker(const char *bytes)
{
    for (const char *value = bytes; (value = psk_json_find_key(bytes, value, "type"));) {
        const char *word = value + psk_quote_size(value);
        size_t size = strlen(GAMECROM_TYPE);

        if (strncasecmp(word, GAMECROM_TYPE, size) == 0 &&
            (psk_quote_size(word + size) || psk_is_among(word[size], ",}\r\n")))
            return true;
    }
    return false;
}

psk_claim gamecrom_sniff(const char *bytes, bool named, bool has_extension)
{
    size_t keys = 0;

    if ((!has_extension && !strchr("{[", bytes[strspn(bytes, PSK_SPACES)])) ||
        strstr(bytes, "json-schema.org"))
        return PSK_NO_CLAIM;
    if (has_type_marker(bytes))
        return psk_claim_by(PSK_BY_MARKER);
    PSK_EACH_FIELD (field, gamecrom_data_fields)
        keys += psk_json_has_key(bytes, field->name);
    /* A level may have a key of that name that only refers to an effect. */
    const char *data = psk_json_find_key(bytes, bytes, GAMECROM_DATA);

    if (data && *data == '{' && (keys > 0 || data[1 + strspn(data + 1, PSK_SPACES)] == '}'))
        return psk_claim_by(PSK_BY_MARKER);
    /* A bare particleData object. Other files have a speed or a color too. */
    if (psk_json_has_key(bytes, "rate") && keys >= (named ? KEYS_IF_NAMED : KEYS_IF_FOUND) &&
        !psk_json_has_key(bytes, "type"))
        return psk_claim_by(PSK_BY_KEYS);
    return PSK_NO_CLAIM;
}

bool gamecrom_is_system(const psk_node *node)
{
    const psk_node *type = node->kind == PSK_NODE_OBJECT ? psk_member(node, "type") : NULL;

    if (type &&
        (psk_equal(type->text, GAMECROM_TYPE) || psk_closest(type->text, PSK_WORDS(GAMECROM_TYPE))))
        return true;
    /* An editor may leave particleData on an object of another type. */
    return node->kind == PSK_NODE_OBJECT && psk_member(node, GAMECROM_DATA) &&
           (!type || !node->parent);
}

static void collect(psk_arena *arena, const psk_node *node, gamecrom_systems *systems)
{
    if (gamecrom_is_system(node))
        PSK_PUSH(arena, *systems, node);
    PSK_EACH_CHILD (child, node)
        collect(arena, child, systems);
}

gamecrom_systems gamecrom_find_systems(psk_arena *arena, const psk_node *root)
{
    gamecrom_systems systems = { 0 };

    collect(arena, root, &systems);
    if (systems.count == 0 && root->kind == PSK_NODE_OBJECT && psk_member(root, "rate"))
        PSK_PUSH(arena, systems, root);
    return systems;
}

const psk_node *gamecrom_data_of(const psk_node *system)
{
    const psk_node *data = gamecrom_is_system(system) ? psk_member(system, GAMECROM_DATA) : system;

    return data && data->kind == PSK_NODE_OBJECT ? data : NULL;
}
