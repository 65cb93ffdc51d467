/* The callbacks run on any thread and may not unwind, so they allocate nothing. */
#include "edit/overlay.h"

#include "fs/path.h"

#include <errno.h>
#include <stdio.h>

/* A file that is written, or a folder on the way to one. */
typedef struct entry {
    const char *name;
    const psk_content *content; /* NULL for a folder */
    bool is_new;                /* the base has nothing at its path */
    PSK_LIST(const struct entry *) children;
} entry;

typedef struct {
    psk_files table;
    psk_fs base;
    const psk_changes *changes;
    psk_map entries;    /* by path */
    psk_map link_names; /* of the links that are removed */
    bool has_new_names;
} overlay;

static entry *add_entry(overlay *o, const char *path, const psk_content *content)
{
    psk_arena *arena = o->changes->arena;
    entry *added = PSK_NEW(arena, entry);

    *added = (entry){ .name = psk_name_of(path),
                      .content = content,
                      .is_new = !psk_exists(&o->base, path) };
    psk_map_set(arena, &o->entries, path, added);
    o->has_new_names = o->has_new_names || added->is_new;
    if (content || (added->is_new && !psk_is_root(path))) {
        const char *folder = psk_folder_of(arena, path);
        entry *parent = psk_map_get(&o->entries, folder);

        if (!parent)
            parent = add_entry(o, folder, NULL);
        PSK_PUSH(arena, parent->children, added);
    }
    return added;
}

static bool append_name(char path[PSK_PATH_SIZE], const char *name, size_t size)
{
    char joined[PSK_PATH_SIZE];
    char plain[PSK_PATH_SIZE + 2];
    int written = snprintf(joined, sizeof joined, "%s%s%.*s", path,
                           psk_ends_with(path, "/") ? "" : "/", (int)size, name);

    if (written < 0 || written >= PSK_PATH_SIZE)
        return false;

    const char *normal = psk_normalize_into(plain, joined);

    memcpy(path, normal, strlen(normal) + 1);
    return true;
}

static bool is_folder(const overlay *o, const char *real)
{
    const entry *found = psk_map_get(&o->entries, real);

    return found ? !found->content : psk_is_folder(&o->base, real);
}

/* Moves `real` from a folder to what has that name in it. */
static bool step(const overlay *o, char real[PSK_PATH_SIZE], const char *name, size_t size)
{
    char named[PSK_PATH_SIZE];

    if ((*name == '.' && !is_folder(o, real)) || !append_name(real, name, size) ||
        psk_is_taken_away(o->changes, real))
        return false;
    if (psk_map_get(&o->entries, real))
        return true;
    memcpy(named, real, strlen(real) + 1);
    return psk_resolve_path(&o->base, named, real) && !psk_is_taken_away(o->changes, real);
}

/* Follows a path name by name, since it may lead through folders that the base does not have. */
static bool walk(const overlay *o, const char *path, char real[PSK_PATH_SIZE])
{
    const char *rest = psk_without_root(path);

    if (!*path || strlen(path) >= PSK_PATH_SIZE)
        return false;
    if (psk_is_absolute(path))
        (void)snprintf(real, PSK_PATH_SIZE, "%.*s", (int)(rest - path), path);
    else if (!psk_resolve_path(&o->base, ".", real))
        return false;
    for (size_t size; *rest; rest += size + (rest[size] == '/')) {
        size = strcspn(rest, "/");
        if (size > 0 && !step(o, real, rest, size))
            return false;
    }
    return true;
}

/* The base's own answer is quicker, and holds unless something on the way is made or removed. */
static bool locate(const overlay *o, const char *path, char real[PSK_PATH_SIZE])
{
    if (!psk_resolve_path(&o->base, path, real))
        return o->has_new_names && walk(o, path, real);
    if (psk_map_get(&o->link_names, psk_name_of(path)) || psk_is_taken_away(o->changes, real))
        return walk(o, path, real);
    return true;
}

static psk_entry_type type_of(const entry *e)
{
    return e->content ? PSK_ENTRY_FILE : PSK_ENTRY_FOLDER;
}

static psk_status status_of(const entry *e)
{
    return (psk_status){ .type = type_of(e), .size = e->content ? e->content->size : 0 };
}

static int status_after(void *context, const char *path, psk_status *status)
{
    const overlay *o = context;
    char real[PSK_PATH_SIZE];

    if (!locate(o, path, real))
        return ENOENT;

    const entry *found = psk_map_get(&o->entries, real);

    if (!found)
        return psk_status_of(&o->base, real, status);
    *status = status_of(found);
    return 0;
}

static int read_after(void *context, const char *path, psk_reading *reading)
{
    const overlay *o = context;
    char real[PSK_PATH_SIZE];

    if (!locate(o, path, real))
        return ENOENT;

    const entry *found = psk_map_get(&o->entries, real);

    if (!found)
        return o->base.files->read(o->base.files->context, real, reading);
    if (!found->content)
        return EISDIR;

    psk_status status = status_of(found);

    if (!reading->prepare(reading, &status))
        return ENOMEM;
    memcpy(reading->bytes, found->content->bytes + reading->offset, reading->size);
    return 0;
}

typedef struct {
    const overlay *o;
    char folder[PSK_PATH_SIZE];
    psk_entry_taker *take;
    void *taker;
} listing;

static bool take_if_untouched(void *context, const char *name, psk_entry_type type)
{
    const listing *l = context;
    char path[PSK_PATH_SIZE];

    memcpy(path, l->folder, strlen(l->folder) + 1);
    if (append_name(path, name, strlen(name)) && (psk_map_get(&l->o->changes->by_old_path, path) ||
                                                  psk_map_get(&l->o->changes->by_new_path, path)))
        return true;
    return l->take(l->taker, name, type);
}

static int list_after(void *context, const char *folder, psk_entry_taker *take, void *taker)
{
    listing l = { .o = context, .take = take, .taker = taker };

    if (!locate(l.o, folder, l.folder))
        return ENOENT;

    const entry *found = psk_map_get(&l.o->entries, l.folder);

    if (!found)
        return psk_scan_folder(&l.o->base, l.folder, take_if_untouched, &l);
    if (found->content)
        return ENOTDIR;
    PSK_EACH (child, found->children)
        if (!take(taker, (*child)->name, type_of(*child)))
            return 0;
    return found->is_new ? 0 : psk_scan_folder(&l.o->base, l.folder, take_if_untouched, &l);
}

static int resolve_after(void *context, const char *path, char *resolved, size_t room)
{
    if (room < PSK_PATH_SIZE)
        return ENAMETOOLONG;
    return locate(context, path, resolved) ? 0 : ENOENT;
}

const psk_files *psk_files_after(const psk_changes *changes, const psk_files *base)
{
    overlay *o = PSK_NEW(changes->arena, overlay);

    *o = (overlay){ .table = { status_after, read_after, list_after, resolve_after, o },
                    .base.files = base ? base : psk_disk_files(),
                    .changes = changes };
    PSK_EACH (item, changes->files) {
        const psk_change *change = *item;

        if (change->new_path)
            add_entry(o, change->new_path, &change->after);
        if (change->is_link)
            psk_map_add(changes->arena, &o->link_names, psk_name_of(change->old_path));
    }
    return &o->table;
}
