#include "fs/file.h"

#include "base/text.h"
#include "fs/boundary.h"
#include "fs/path.h"

const psk_fs psk_disk = { 0 };

static int open_within(const psk_fs *fs, const char *path, int *file, psk_status *status)
{
    return psk_may_read(fs, path) ? psk_open_to_read(path, file, status) : PSK_OUTSIDE;
}

int psk_read_file(psk_arena *arena, const psk_fs *fs, const char *path, size_t most,
                  psk_content *content)
{
    const psk_content *laid_over = fs->overlay ? psk_map_get(fs->overlay, path) : NULL;
    psk_status status;
    int file;

    if (laid_over && laid_over->bytes) {
        *content = *laid_over;
        return 0;
    }

    int error = open_within(fs, path, &file, &status);

    *content = (psk_content){ .bytes = "" };
    if (error)
        return error;

    size_t wanted = status.size < most ? (size_t)status.size : most;
    char *bytes = psk_alloc_or_null(arena, wanted + 1);

    if (!bytes) {
        psk_close_file(file);
        psk_out_of_memory(arena);
    }
    *content = (psk_content){
        .bytes = bytes, .whole_size = status.size, .device = status.device, .inode = status.inode
    };
    error = psk_read_bytes(file, bytes, wanted, &content->size);
    bytes[content->size] = '\0';
    psk_close_file(file);
    return error;
}

bool psk_file_ends_with(const psk_fs *fs, const char *path, const char *bytes, size_t size)
{
    char end[16];
    psk_status status;
    size_t got = 0;
    int file;

    if (size > sizeof end || open_within(fs, path, &file, &status) != 0)
        return false;

    bool is_read = status.size >= size && psk_seek(file, status.size - size) == 0 &&
                   psk_read_bytes(file, end, size, &got) == 0 && got == size;

    psk_close_file(file);
    return is_read && memcmp(end, bytes, size) == 0;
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

int psk_list_folder(psk_arena *arena, const char *path, psk_entries *entries)
{
    psk_cleanup *cleanup = psk_defer(arena, psk_close_listing);
    psk_open_folder *folder;
    psk_entry_type type;
    int error = psk_open_listing(path, &folder);

    *entries = (psk_entries){ 0 };
    if (error)
        return error;
    cleanup->resource = folder;
    for (const char *name; (name = psk_next_entry(folder, &type, &error));)
        if (!psk_equal(name, ".") && !psk_equal(name, ".."))
            PSK_PUSH(arena, *entries, (psk_entry){ psk_strdup(arena, name), type });
    psk_release(cleanup);
    return error;
}

const char *psk_real_path(psk_arena *arena, const char *path)
{
    char resolved[PSK_PATH_SIZE];
    path = psk_given_path(arena, path);

    const char *head = path;

    while (!psk_resolve_path(head, resolved)) {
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
    return psk_normalize(arena, psk_join(arena, psk_real_path(arena, psk_folder_of(arena, path)),
                                         psk_name_of(path)));
}
