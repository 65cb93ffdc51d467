/* What each syntax calls a row and its parts. */
#include "formats/cocos/cocos.h"

#include "fs/threads.h"

#include <stdio.h>

#define NO_KEY ((cocos_key){ .row = COCOS_ROW_COUNT })

/* Where pex departs from the table. Of two spellings, Starling looks for `element` first. */
static const struct pex_name {
    const char *element, *other_spelling, *attribute;
} pex_names[COCOS_ROW_COUNT] = {
    [COCOS_LIFE] = { "particleLifeSpan", "particleLifespan" },
    [COCOS_LIFE_VARIANCE] = { "particleLifespanVariance", "particleLifeSpanVariance" },
    [COCOS_FINISH_SIZE_VARIANCE] = { "FinishParticleSizeVariance", "finishParticleSizeVariance" },
    [COCOS_TEXTURE_NAME] = { "texture", .attribute = "name" },
    [COCOS_TEXTURE_DATA] = { "texture", .attribute = "data" },
};

/* What follows the row's name in a plist's key. */
static const char *suffix_of(cocos_key key)
{
    static const char *const channels[] = { "Red", "Green", "Blue", "Alpha" };
    const psk_field *field = &cocos_rows[key.row];

    if (field->type == PSK_TYPE_COLOR)
        return channels[key.part];
    return field->type == PSK_TYPE_VECTOR ? field->members.rows[key.part].name : "";
}

const char *cocos_plist_key(psk_arena *arena, cocos_key key)
{
    return psk_concat(arena, cocos_rows[key.row].name, suffix_of(key), "");
}

/* A plist has some fifty keys, in another order than the table's, so they are found through an
 * index. It is filled once, and never changes after that. */
enum { INDEX_SIZE = 256, LONGEST_KEY = 32 };

static struct indexed_key {
    char name[LONGEST_KEY]; /* "" for a free place */
    cocos_key key;
} key_index[INDEX_SIZE];

/* The place that has the name, or else the free one for it. */
static struct indexed_key *place_in_index(const char *name)
{
    size_t size = strlen(name);
    size_t at =
        size * 31 + (unsigned char)name[0] * (size_t)7 + (unsigned char)name[size - (size > 0)];

    while (*key_index[at % INDEX_SIZE].name && !psk_equal(key_index[at % INDEX_SIZE].name, name))
        at++;
    return &key_index[at % INDEX_SIZE];
}

static void fill_index(void)
{
    COCOS_EACH_ROW(row)
    {
        for (cocos_key key = { row, 0 }; key.part < cocos_part_count(row); key.part++) {
            struct indexed_key entry = { .key = key };

            (void)snprintf(entry.name, sizeof entry.name, "%s%s", cocos_rows[row].name,
                           suffix_of(key));
            *place_in_index(entry.name) = entry;
        }
    }
}

cocos_key cocos_find_plist_key(const char *name)
{
    static psk_once filled = PSK_NOT_YET;

    psk_run_once(&filled, fill_index);

    const struct indexed_key *found = place_in_index(name);

    return *found->name ? found->key : NO_KEY;
}

const char *cocos_pex_element(cocos_row row)
{
    return pex_names[row].element ? pex_names[row].element : cocos_rows[row].name;
}

const char *cocos_pex_attribute(cocos_key key)
{
    if (cocos_rows[key.row].members.count > 0)
        return cocos_rows[key.row].members.rows[key.part].name;
    return pex_names[key.row].attribute ? pex_names[key.row].attribute : "value";
}

cocos_row cocos_find_pex_element(const char *name)
{
    COCOS_EACH_ROW(row)
    {
        const char *other = pex_names[row].other_spelling;

        if (psk_equal(name, cocos_pex_element(row)) || (other && psk_equal(name, other)))
            return row;
    }
    return COCOS_ROW_COUNT;
}

cocos_row cocos_last_pex_row(cocos_row first)
{
    return first == COCOS_TEXTURE_NAME ? COCOS_TEXTURE_DATA : first;
}

cocos_key cocos_find_pex_attribute(cocos_row first, const char *name)
{

    for (cocos_row row = first; row <= cocos_last_pex_row(first); row++)
        for (size_t part = 0; part < cocos_part_count(row); part++)
            if (psk_equal(name, cocos_pex_attribute((cocos_key){ row, part })))
                return (cocos_key){ row, part };
    return NO_KEY;
}

const char *cocos_name_of(psk_arena *arena, const psk_format *format, cocos_key key)
{
    if (format != &psk_pex)
        return cocos_plist_key(arena, key);
    if (psk_equal(cocos_pex_attribute(key), "value"))
        return cocos_pex_element(key.row);
    return psk_concat(arena, cocos_pex_element(key.row), "'s ", cocos_pex_attribute(key));
}
