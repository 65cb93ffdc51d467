/* Named files in memory, as a table of callbacks. */
#include "base/text.h"
#include "fs/file.h"
#include "fs/path.h"

#include <errno.h>
#include <stdlib.h>

typedef struct node {
    const char *name;
    psk_status status;
    const char *bytes;
    PSK_LIST(const struct node *) children;
} node;

typedef struct {
    psk_files table; /* first, since it stands for the whole */
    psk_arena arena;
    psk_map nodes; /* by path */
    const psk_output *given;
    size_t count;
} store;

static node *node_at(store *s, const char *path)
{
    node *found = psk_map_get(&s->nodes, path);

    if (found)
        return found;
    found = PSK_NEW(&s->arena, node);
    found->name = psk_name_of(path);
    found->status.type = PSK_ENTRY_FOLDER;
    psk_map_set(&s->arena, &s->nodes, path, found);
    if (!psk_is_root(path)) {
        node *parent = node_at(s, psk_folder_of(&s->arena, path));

        PSK_PUSH(&s->arena, parent->children, found);
    }
    return found;
}

static void take_files(void *context)
{
    store *s = context;
    psk_arena *arena = &s->arena;

    node_at(s, "/");
    for (size_t i = 0; i < s->count; i++) {
        const psk_output *file = &s->given[i];
        const char *name = psk_given_path(arena, file->name);
        const char *path = psk_is_absolute(name) ? name : psk_join(arena, "/", name);
        node *added = node_at(s, psk_normalize(arena, path));

        added->status = (psk_status){ .type = PSK_ENTRY_FILE, .size = file->size };
        added->bytes = psk_strndup(arena, file->bytes ? file->bytes : "", file->size);
    }
}

static int status_in_memory(void *context, const char *path, psk_status *status)
{
    const node *found = psk_map_get(&((const store *)context)->nodes, path);

    if (!found)
        return ENOENT;
    *status = found->status;
    return 0;
}

static int read_from_memory(void *context, const char *path, psk_reading *reading)
{
    const node *found = psk_map_get(&((const store *)context)->nodes, path);

    if (!found || found->status.type != PSK_ENTRY_FILE)
        return found ? EISDIR : ENOENT;
    if (!reading->prepare(reading, &found->status))
        return ENOMEM;
    memcpy(reading->bytes, found->bytes + reading->offset, reading->size);
    return 0;
}

static int list_in_memory(void *context, const char *folder, psk_entry_taker *take, void *taker)
{
    const node *found = psk_map_get(&((const store *)context)->nodes, folder);

    if (!found || found->status.type != PSK_ENTRY_FOLDER)
        return found ? ENOTDIR : ENOENT;
    PSK_EACH (child, found->children)
        if (!take(taker, (*child)->name, (*child)->status.type))
            break;
    return 0;
}

static const store no_files = {
    .table = { status_in_memory, read_from_memory, list_in_memory, .context = (void *)&no_files },
};

const psk_files *psk_no_files(void)
{
    return &no_files.table;
}

static bool are_sound(const psk_output *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!files || !files[i].name || (!files[i].bytes && files[i].size > 0))
            return false;
        if (!*files[i].name || strlen(files[i].name) >= PSK_PATH_SIZE)
            return false;
    }
    return true;
}

psk_files *psk_memory_files_new(const psk_output *files, size_t count)
{
    store *s = are_sound(files, count) ? malloc(sizeof *s) : NULL;

    if (!s)
        return NULL;
    *s = (store){ .table = no_files.table, .given = files, .count = count };
    s->table.context = s;
    if (psk_try(&s->arena, take_files, s))
        return &s->table;
    psk_memory_files_free(&s->table);
    return NULL;
}

void psk_memory_files_free(psk_files *files)
{
    if (files)
        psk_arena_free(&((store *)files)->arena);
    free(files);
}
