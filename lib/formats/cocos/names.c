/* What each syntax calls a row and its parts. */
#include "formats/cocos/cocos.h"

#include "fs/threads.h"

#include <stdio.h>
#include <stdlib.h>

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

enum { LONGEST_KEY = 32 };

typedef struct {
    char name[LONGEST_KEY];
    cocos_key key;
} named_key;

/* A plist has some fifty keys to look up, so they are sorted once, and never change after that. */
static named_key sorted_keys[COCOS_ROW_COUNT * COCOS_MOST_PARTS];
static size_t key_count;

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const named_key *)a)->name, ((const named_key *)b)->name);
}

static int compare_name_to_key(const void *name, const void *key)
{
    return strcmp(name, ((const named_key *)key)->name);
}

static void sort_keys(void)
{
    COCOS_EACH_ROW (row) {
        COCOS_EACH_PART (key, row) {
            named_key *entry = &sorted_keys[key_count++];

            entry->key = key;
            (void)snprintf(entry->name, sizeof entry->name, "%s%s", cocos_rows[row].name,
                           suffix_of(key));
        }
    }
    qsort(sorted_keys, key_count, sizeof *sorted_keys, compare_keys);
}

cocos_key cocos_find_plist_key(const char *name)
{
    static psk_once sorted = PSK_NOT_YET;

    psk_run_once(&sorted, sort_keys);

    const named_key *found =
        bsearch(name, sorted_keys, key_count, sizeof *sorted_keys, compare_name_to_key);

    return found ? found->key : NO_KEY;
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
    COCOS_EACH_ROW (row) {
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
        COCOS_EACH_PART (key, row)
            if (psk_equal(name, cocos_pex_attribute(key)))
                return key;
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
