#include "project/name_search.h"

#include "base/text.h"
#include "fs/path.h"

psk_name_set psk_names_of(psk_arena *arena, psk_strings paths)
{
    psk_name_set set = { 0 };
    psk_map extensions = { 0 };

    PSK_EACH (path, paths) {
        const char *name = psk_name_of(*path);
        /* Any ending will do to find the places that are worth a closer look. */
        const char *extension = *psk_extension_of(name) ? psk_extension_of(name) : name;

        psk_map_set(arena, &set.names, name, (void *)name);
        if (psk_map_add(arena, &extensions, extension))
            PSK_PUSH(arena, set.extensions, extension);
        if (strlen(name) > set.longest)
            set.longest = strlen(name);
    }
    return set;
}

static bool is_in_name(char c)
{
    return psk_is_word(c) || c == '-';
}

/* The longest name of the set that ends at `end`, or NULL. `room` can hold any of them. */
static const char *name_before(const psk_name_set *set, const char *text, size_t end,
                               bool whole_only, char *room)
{
    size_t first = end > set->longest ? end - set->longest : 0;

    memcpy(room, text + first, end - first);
    room[end - first] = '\0';
    for (size_t start = first; start < end; start++) {
        const char *rest = room + start - first;
        bool may_start = !whole_only || start == 0 || !is_in_name(text[start - 1]);
        const char *name = may_start ? psk_map_get(&set->names, rest) : NULL;

        if (name && strlen(name) == end - start)
            return name;
    }
    return NULL;
}

psk_found_names psk_find_names(psk_arena *arena, const psk_name_set *set, psk_content text,
                               bool whole_only)
{
    psk_found_names found = { 0 };
    char *room = psk_alloc(arena, set->longest + 1);

    PSK_EACH (extension, set->extensions) {
        const char *at = text.bytes;

        while ((at = psk_find_in(at, text.size - (size_t)(at - text.bytes), *extension))) {
            size_t end = (size_t)(at++ - text.bytes) + strlen(*extension);
            bool may_end = !whole_only || !is_in_name(text.bytes[end]);
            const char *name = may_end ? name_before(set, text.bytes, end, whole_only, room) : NULL;

            if (name)
                PSK_PUSH(arena, found, (psk_found_name){ name, end - strlen(name) });
        }
    }
    return found;
}
