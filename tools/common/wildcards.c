/* Expands `*` and `?` as a Unix shell does, for the shells of Windows, which do not. */
#include "common/cli.h"

#include "fs/file.h"
#include "fs/path.h"
#include "fs/system_paths.h"

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Adds to `found` what one part of a pattern stands for in `folder`. */
static void add_matches(psk_arena *arena, const char *folder, const char *part, psk_strings *found)
{
    psk_entries entries;

    if (!psk_has_wildcards(part)) {
        const char *path = psk_join(arena, folder, part);

        if (psk_exists(&psk_disk, path))
            PSK_PUSH(arena, *found, path);
        return;
    }
    psk_list_folder(arena, &psk_disk, *folder ? folder : ".", &entries);
    PSK_EACH (entry, entries)
        if ((*entry->name != '.' || *part == '.') && psk_wildcards_match(part, entry->name))
            PSK_PUSH(arena, *found, psk_join(arena, folder, entry->name));
}

static psk_strings expand(psk_arena *arena, const char *pattern)
{
    psk_strings found = { 0 };

    PSK_PUSH(arena, found, psk_strndup(arena, pattern, psk_root_size(pattern)));
    for (const char *rest = psk_without_root(pattern); *rest; rest += strspn(rest, "/")) {
        const char *part = psk_strndup(arena, rest, strcspn(rest, "/"));
        psk_strings folders = found;

        found = (psk_strings){ 0 };
        PSK_EACH (folder, folders)
            add_matches(arena, *folder, part, &found);
        rest += strlen(part);
    }
    PSK_SORT(found, compare_paths);
    return found;
}

void cli_add_path(cli *c, const char *argument)
{
    const char *path = psk_given_path(c->arena, argument);
    psk_strings found = psk_has_wildcards(path) ? expand(c->arena, path) : (psk_strings){ 0 };
    size_t count = c->paths.count;

    PSK_EACH (match, found)
        if (!psk_ends_with(path, "/") || psk_is_folder(&psk_disk, *match))
            PSK_PUSH(c->arena, c->paths, *match);
    /* A pattern that matches nothing is then reported as a missing file. */
    if (c->paths.count == count)
        PSK_PUSH(c->arena, c->paths, path);
}
