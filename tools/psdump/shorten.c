#include "psdump/shorten.h"

#include "psdump/width.h"

#define GAP PSDUMP_ELLIPSIS "/"

enum { NARROWEST_FOLDERS = 6 }; /* with less room than this before it, a file's name is cut too */

typedef struct {
    const char *name; /* with its slash */
    size_t users;     /* how many paths have a folder of this name */
    bool is_telling;  /* without it, the path would end as another does */
    bool is_left_out;
} folder;

typedef struct {
    PSK_LIST(folder) folders;
    const char *file;
} split_path;

/* The rest of a path after its first folder, or NULL if it has no folder. */
static const char *after_folder(const char *path)
{
    const char *slash = strchr(path, '/');

    return slash ? slash + 1 : NULL;
}

static size_t *count_for(psk_arena *arena, psk_map *counts, const char *key)
{
    if (!psk_map_get(counts, key))
        psk_map_set(arena, counts, key, PSK_NEW(arena, size_t));
    return psk_map_get(counts, key);
}

static size_t count_of(const psk_map *counts, const char *key)
{
    return *(const size_t *)psk_map_get(counts, key);
}

static void count_parts(psdump_shortener *s, const char *path)
{
    psk_map seen = { 0 };

    s->path_count++;
    ++*count_for(s->arena, &s->endings, path);
    for (const char *rest; (rest = after_folder(path)); path = rest) {
        const char *name = psk_strndup(s->arena, path, (size_t)(rest - path));

        ++*count_for(s->arena, &s->endings, rest);
        if (psk_map_add(s->arena, &seen, name))
            ++*count_for(s->arena, &s->folders, name);
    }
}

psdump_shortener psdump_shortener_for(psk_arena *arena, psk_strings paths)
{
    psdump_shortener s = { .arena = arena, .widespread = SIZE_MAX };
    psk_map seen = { 0 };

    PSK_EACH (path, paths)
        if (**path && psk_map_add(arena, &seen, *path))
            count_parts(&s, *path);
    return s;
}

/* A file's own folder says the most about it, so it stays unless every path has it. */
static split_path split(const psdump_shortener *s, const char *path, size_t widespread)
{
    split_path parts = { 0 };

    for (const char *rest; (rest = after_folder(path)); path = rest) {
        folder f = { .name = psk_strndup(s->arena, path, (size_t)(rest - path)),
                     .is_telling = count_of(&s->endings, path) < count_of(&s->endings, rest) };

        f.users = count_of(&s->folders, f.name);
        f.is_left_out = !f.is_telling && f.users >= widespread &&
                        (after_folder(rest) || f.users == s->path_count);
        PSK_PUSH(s->arena, parts.folders, f);
    }
    parts.file = path;
    return parts;
}

/* `gap` stands for folders that are left out after one that is not. */
static const char *join_folders(psk_arena *arena, const split_path *parts, const char *gap)
{
    psk_text text = { .arena = arena };

    PSK_EACH (f, parts->folders) {
        if (!f->is_left_out)
            psk_put(&text, f->name);
        else if (f > parts->folders.items && !f[-1].is_left_out)
            psk_put(&text, gap);
    }
    return psk_string(&text);
}

static const char *join(psk_arena *arena, const split_path *parts, const char *gap)
{
    return psk_concat(arena, join_folders(arena, parts, gap), parts->file, "");
}

const char *psdump_shortest_path(const psdump_shortener *s, const char *path)
{
    split_path parts = split(s, path, SIZE_MAX);

    PSK_EACH (f, parts.folders)
        f->is_left_out = !f->is_telling;
    return join(s->arena, &parts, "");
}

static bool all_fit(const psdump_shortener *s, psk_strings paths, size_t room)
{
    PSK_EACH (path, paths) {
        split_path parts = split(s, *path, s->widespread);

        if (psdump_width_of(join(s->arena, &parts, GAP)) > room)
            return false;
    }
    return true;
}

void psdump_choose_folders(psdump_shortener *s, psk_strings paths, size_t room)
{
    if (!all_fit(s, paths, room))
        s->widespread = s->path_count;
    if (!all_fit(s, paths, room))
        s->widespread = s->path_count / 2 + 1;
}

/* False if only telling ones are left. A file's own folder goes last. */
static bool leave_out_a_folder(split_path *parts)
{
    folder *chosen = NULL;

    PSK_EACH (f, parts->folders) {
        bool is_own = f == &parts->folders.items[parts->folders.count - 1];

        if (!f->is_left_out && !f->is_telling && (!chosen || (!is_own && f->users > chosen->users)))
            chosen = f;
    }
    if (chosen)
        chosen->is_left_out = true;
    return chosen != NULL;
}

static const char *cut(psk_arena *arena, const char *folders, const char *file, size_t room)
{
    size_t width = psdump_width_of(file);

    if (width + NARROWEST_FOLDERS > room)
        return psdump_cut_middle(arena, psk_concat(arena, folders, file, ""), room);
    return psk_concat(arena, psdump_cut_middle(arena, folders, room - width), file, "");
}

static bool is_taken(const psdump_shortener *s, const char *form, const char *whole)
{
    const char *owner = psk_map_get(&s->taken, form);

    return owner && !psk_equal(owner, whole);
}

/* Where a cut makes two alike, the later one is numbered. */
static const char *cut_distinctly(psdump_shortener *s, const char *whole, const char *folders,
                                  const char *file, size_t room)
{
    const char *form = cut(s->arena, folders, file, room);
    size_t *repeats = count_for(s->arena, &s->repeats, form);

    while (is_taken(s, form, whole)) {
        const char *number = psk_sprintf(s->arena, "~%zu", ++*repeats + 1);
        size_t left = room > strlen(number) ? room - strlen(number) : 1;

        form = psk_concat(s->arena, cut(s->arena, folders, file, left), number, "");
    }
    psk_map_set(s->arena, &s->taken, form, psk_strdup(s->arena, whole));
    return form;
}

const char *psdump_shorten_path(psdump_shortener *s, const char *path, size_t room)
{
    split_path parts = split(s, path, s->widespread);
    const char *gap = GAP;

    while (*gap && psdump_width_of(join(s->arena, &parts, gap)) > room)
        if (!leave_out_a_folder(&parts))
            gap = "";
    return cut_distinctly(s, path, join_folders(s->arena, &parts, gap), parts.file, room);
}

const char *psdump_shorten_text(psdump_shortener *s, const char *text, size_t room)
{
    return cut_distinctly(s, text, "", text, room);
}
