#include "project/unreadable.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "project/name_search.h"
#include "shared/encoding.h"

typedef struct {
    const psk_mentions *all;
    psk_arena *scratch;
    psk_name_set names;
    psk_map paths, referrers;
} search;

static void note_referrer(search *s, const psk_source *source, const char *folder, const char *way)
{
    const char *path =
        psk_map_get(&s->paths, psk_normalize(s->scratch, psk_join(s->scratch, folder, way)));

    if (path && !psk_map_get(&s->referrers, path))
        psk_map_set(s->all->arena, &s->referrers, path, (void *)source->path);
}

/* The whole path that ends with the name. */
static const char *path_around(psk_arena *arena, const char *text, psk_found_name found)
{
    size_t end = found.offset + strlen(found.name);
    size_t start = found.offset;

    while (start > 0 && end - start < PSK_PATH_SIZE && !strchr("\"'>= \t\n", text[start - 1]))
        start--;
    return psk_replace(arena, psk_strndup(arena, text + start, end - start), "\\", "/");
}

/* Where its paths start is not known, so each folder above it is tried. */
static void search_text(search *s, const psk_source *source, psk_content text)
{
    const psk_layout *layout = psk_layout_of(psk_formats, &(psk_mod){ 0 });
    psk_found_names names = psk_find_names(s->scratch, &s->names, text, false);

    PSK_EACH (found, names) {
        const char *path = path_around(s->scratch, text.bytes, *found);
        size_t variable = layout->variable_size(path);
        const char *folder = psk_folder_of(s->scratch, source->path);

        /* In a binary file, nothing marks the start of a path. */
        note_referrer(s, source, folder, found->name);
        for (; !psk_is_root(folder); folder = psk_folder_of(s->scratch, folder)) {
            note_referrer(s, source, folder, path + variable);
            if (variable > 0)
                note_referrer(s, source, psk_join(s->scratch, folder, layout->shared_folder),
                              path + variable);
        }
    }
}

static void search_file(search *s, const psk_source *source)
{
    psk_content content;

    if (psk_read_file(s->scratch, &s->all->project->fs, source->path, PSK_MAX_FILE_SIZE,
                      &content) != 0)
        return;
    if (psk_wide_encoding(&content)) {
        const char *text = psk_text_without_nuls(s->scratch, &content);

        content = psk_content_of(text, strlen(text));
    }
    search_text(s, source, content);
}

/* Such as a value whose closing quote is missing. */
static void search_broken_values(search *s, const psk_source *source, const psk_node *node)
{
    if (node->broken)
        search_text(s, source, psk_content_of(node->text, strlen(node->text)));
    PSK_EACH_CHILD (child, node)
        search_broken_values(s, source, child);
}

psk_map psk_find_unreadable_referrers(const psk_mentions *all, psk_strings paths)
{
    search s = { .all = all,
                 .scratch = psk_subarena(all->arena),
                 .names = psk_names_of(all->arena, paths) };

    PSK_EACH (path, paths)
        psk_map_set(all->arena, &s.paths, *path, (void *)*path);
    PSK_EACH (source, all->sources) {
        const psk_document *document = (*source)->document;

        if (document && !document->root)
            search_file(&s, *source);
        else if (document && document->recovered)
            search_broken_values(&s, *source, document->root);
        psk_arena_reset(s.scratch);
    }
    psk_arena_free(s.scratch);
    return s.referrers;
}
