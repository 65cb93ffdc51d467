#include "fs/file.h"

#include "base/text.h"
#include "fs/barred.h"
#include "fs/boundary.h"
#include "fs/links.h"
#include "fs/path.h"

#include <errno.h>
#include <stdio.h>

const psk_fs psk_disk = { 0 };

typedef struct {
    char text[PSK_PATH_SIZE + 2];
} path_room;

static const psk_files *table_of(const psk_fs *fs)
{
    return fs->files ? fs->files : psk_disk_files();
}

/* The path as the table takes it. One that resolves no links is spared the work on paths. */
static const char *spell(const psk_files *files, const char *path, path_room *room)
{
    if (files->resolve)
        return path;

    char whole[PSK_PATH_SIZE];
    int size = snprintf(whole, sizeof whole, "%s%s", psk_is_absolute(path) ? "" : "/", path);

    /* As on a disk, nothing has a name that is empty or too long. */
    return *path && size >= 0 && size < PSK_PATH_SIZE ? psk_normalize_into(room->text, whole)
                                                      : NULL;
}

int psk_status_of(const psk_fs *fs, const char *path, psk_status *status)
{
    const psk_files *files = table_of(fs);
    path_room room;
    const char *spelt = spell(files, path, &room);

    *status = (psk_status){ .type = PSK_ENTRY_NONE };

    int error = spelt ? files->status(files->context, spelt, status) : ENOENT;

    if (status->type == PSK_ENTRY_FILE && psk_ends_with(path, "/"))
        error = ENOTDIR;
    if (error)
        *status = (psk_status){ .type = PSK_ENTRY_NONE };
    return error;
}

psk_entry_type psk_type_at(const psk_fs *fs, const char *path)
{
    psk_status status;

    psk_status_of(fs, path, &status);
    return status.type;
}

bool psk_is_folder(const psk_fs *fs, const char *path)
{
    return psk_type_at(fs, path) == PSK_ENTRY_FOLDER;
}

bool psk_exists(const psk_fs *fs, const char *path)
{
    return psk_type_at(fs, path) != PSK_ENTRY_NONE;
}

bool psk_resolve_path(const psk_fs *fs, const char *path, char resolved[PSK_PATH_SIZE])
{
    const psk_files *files = table_of(fs);
    path_room room;

    if (fs->folders && !fs->files && psk_resolve_link(fs->folders, path, resolved))
        return true;
    if (files->resolve)
        return files->resolve(files->context, path, resolved, PSK_PATH_SIZE) == 0;

    const char *spelt = spell(files, path, &room);

    if (!spelt || strlen(spelt) >= PSK_PATH_SIZE || !psk_exists(fs, path))
        return false;
    memcpy(resolved, spelt, strlen(spelt) + 1);
    return true;
}

static int read_within(const psk_fs *fs, const char *path, psk_reading *reading)
{
    const psk_files *files = table_of(fs);
    path_room room;
    const char *spelt = spell(files, path, &room);

    if (!psk_may_read(fs, path))
        return PSK_OUTSIDE;
    return spelt ? files->read(files->context, spelt, reading) : ENOENT;
}

/* Nothing may unwind through a caller's callback, so a lack of memory is noted for afterwards. */
typedef struct {
    psk_reading reading;
    psk_arena *arena;
    size_t most;
    psk_status status;
    bool lacks_memory;
} head_reading;

static bool prepare_head(psk_reading *reading, const psk_status *status)
{
    head_reading *head = (head_reading *)reading;

    head->status = *status;
    reading->size = status->size < head->most ? (size_t)status->size : head->most;
    reading->bytes = psk_alloc_or_null(head->arena, reading->size + 1);
    head->lacks_memory = !reading->bytes;
    return !head->lacks_memory;
}

int psk_read_file(psk_arena *arena, const psk_fs *fs, const char *path, size_t most,
                  psk_content *content)
{
    const psk_content *laid_over = fs->overlay ? psk_map_get(fs->overlay, path) : NULL;
    head_reading head = { .reading.prepare = prepare_head, .arena = arena, .most = most };

    if (laid_over && laid_over->bytes) {
        *content = *laid_over;
        return 0;
    }

    int error = read_within(fs, path, &head.reading);

    *content = (psk_content){ .bytes = "" };
    if (head.lacks_memory)
        psk_out_of_memory(arena);
    if (error == PSK_OUTSIDE && fs->barred)
        psk_note_in_barred(fs->barred, &fs->barred->files, arena, path);
    if (error || !head.reading.bytes)
        return error;
    head.reading.bytes[head.reading.size] = '\0';
    *content = (psk_content){ .bytes = head.reading.bytes,
                              .size = head.reading.size,
                              .whole_size = head.status.size,
                              .device = head.status.device,
                              .inode = head.status.inode };
    return 0;
}

/* `size` starts as what is wanted. */
static bool prepare_tail(psk_reading *reading, const psk_status *status)
{
    if (reading->size > status->size)
        reading->size = 0;
    reading->offset = status->size - reading->size;
    return true;
}

bool psk_file_ends_with(const psk_fs *fs, const char *path, const char *bytes, size_t size)
{
    char end[16] = "";
    psk_reading tail = { .prepare = prepare_tail, .bytes = end, .size = size };

    return size <= sizeof end && read_within(fs, path, &tail) == 0 && tail.size == size &&
           memcmp(end, bytes, size) == 0;
}

int psk_read_standard_input(psk_arena *arena, size_t most, psk_content *content)
{
    char *bytes = psk_alloc_unset(arena, most + 2);

    *content = (psk_content){ .bytes = bytes };

    int error = psk_read_bytes(PSK_STANDARD_INPUT, bytes, most + 1, &content->size);

    bytes[content->size] = '\0';
    content->whole_size = content->size;
    return error;
}

int psk_scan_folder(const psk_fs *fs, const char *path, psk_entry_taker *take, void *taker)
{
    const psk_files *files = table_of(fs);
    path_room room;
    const char *spelt = spell(files, path, &room);

    return spelt ? files->list(files->context, spelt, take, taker) : ENOENT;
}

typedef struct {
    psk_arena *arena;
    psk_entries *entries;
    psk_entry next;
    bool lacks_memory;
} collector;

static void add_entry(void *context)
{
    const collector *c = context;

    PSK_PUSH(c->arena, *c->entries,
             (psk_entry){ psk_strdup(c->arena, c->next.name), c->next.type });
}

static bool collect(void *context, const char *name, psk_entry_type type)
{
    collector *c = context;

    c->next = (psk_entry){ name, type };
    if (*name && !psk_equal(name, ".") && !psk_equal(name, "..") &&
        !psk_try(c->arena, add_entry, c))
        c->lacks_memory = true;
    return !c->lacks_memory;
}

int psk_list_folder(psk_arena *arena, const psk_fs *fs, const char *path, psk_entries *entries)
{
    collector c = { .arena = arena, .entries = entries };

    *entries = (psk_entries){ 0 };

    int error = psk_scan_folder(fs, path, collect, &c);

    if (c.lacks_memory)
        psk_out_of_memory(arena);
    return error;
}

const char *psk_real_path(psk_arena *arena, const psk_fs *fs, const char *path)
{
    char resolved[PSK_PATH_SIZE];
    path = psk_given_path(arena, path);

    const char *head = path;

    while (!psk_resolve_path(fs, head, resolved)) {
        if (psk_is_root(head))
            return psk_normalize(arena, path);
        if (psk_equal(head, "."))
            return psk_normalize(arena, psk_join(arena, "/", path));
        head = psk_folder_of(arena, head);
    }
    if (head == path)
        return psk_strdup(arena, resolved);

    const char *rest = psk_below(head, path);

    return psk_normalize(arena, psk_join(arena, resolved, rest ? rest : path));
}

const char *psk_output_path(psk_arena *arena, const char *path)
{
    path = psk_given_path(arena, path);
    return psk_normalize(
        arena, psk_join(arena, psk_real_path(arena, &psk_disk, psk_folder_of(arena, path)),
                        psk_name_of(path)));
}
