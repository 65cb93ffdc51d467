#include "project/traces.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "project/baseline_file.h"
#include "project/name_search.h"

/* A file with no NUL in this many bytes is taken for text. */
enum { SNIFF_SIZE = 512, MOST_WARNINGS = 20 };

typedef struct {
    psk_editor *e;
    psk_arena *scratch;
    const char *old, *new; /* NULL if files are removed */
    psk_name_set names;
    psk_map seen; /* the configurations' folders and the baselines' paths */
    size_t warnings;
} tracer;

static void warn(tracer *t, const char *file, size_t line, const char *name)
{
    if (++t->warnings <= MOST_WARNINGS)
        psk_tell(t->e->run, PSK_OK,
                 "warning: %s:%zu: this names %s, and is left as it is; change it if it means the "
                 "file that is %s",
                 psk_edit_shown(t->e, file), line, name, t->new ? "moved" : "removed");
}

static size_t line_at(const char *start, const char *at)
{
    size_t line = 1;

    for (; start < at; start++)
        line += psk_ends_line(start);
    return line;
}

static bool is_text(const tracer *t, const char *file)
{
    psk_content start;

    return psk_read_file(t->scratch, &t->e->project->fs, file, SNIFF_SIZE, &start) == 0 &&
           strlen(start.bytes) == start.size;
}

/* `source` is NULL unless the file is one. */
static void search_bytes(tracer *t, const char *file, const psk_source *source)
{
    psk_content content;
    psk_map told = { 0 };

    if (!is_text(t, file) ||
        psk_read_file(t->scratch, &t->e->project->fs, file, PSK_MAX_FILE_SIZE, &content) != 0)
        return;

    psk_found_names names = psk_find_names(t->scratch, &t->names, content, true);

    if (source)
        PSK_EACH (mention, source->mentions)
            psk_map_add(t->scratch, &told, psk_name_of((*mention)->text));
    PSK_EACH (found, names) {
        if (!psk_map_add(t->scratch, &told, found->name))
            continue;
        /* Lines are counted only for the warnings that are shown. */
        if (t->warnings < MOST_WARNINGS)
            warn(t, file, line_at(content.bytes, content.bytes + found->offset), found->name);
        else
            t->warnings++;
    }
}

static const char *key_of(const tracer *t, psk_span span)
{
    return psk_sprintf(t->scratch, "%zu", (size_t)span.start);
}

/* An image's name that leads to no file, as where the image is embedded, may come to find one. */
static void check_idle_name(const tracer *t, const psk_source *source, const psk_node *node)
{
    bool is_moved = psk_equal(source->path, t->old);
    const char *folder = psk_folder_of(t->scratch, is_moved ? t->new : source->path);
    const char *file = psk_normalize(t->scratch, psk_join(t->scratch, folder, node->text));

    if (psk_equal(file, t->new) ||
        (is_moved && !psk_equal(folder, psk_folder_of(t->scratch, t->old)) &&
         psk_exists(&t->e->project->fs, file)))
        psk_tell(t->e->run, PSK_OK, "warning: %s:%zu: %s led to no file, and will lead to %s",
                 psk_edit_shown(t->e, source->path), psk_line_of(node), node->text,
                 psk_edit_shown(t->e, file));
}

/* `followed` has the place of each of the file's mentions. Comments are no nodes, and so pass. */
static void search_nodes(tracer *t, const psk_source *source, const psk_map *followed,
                         const psk_node *node)
{
    psk_content text = psk_content_of(node->text, strlen(node->text));

    if (text.size > 0 && node->kind != PSK_NODE_DISABLED && node->kind != PSK_NODE_TEXT &&
        !psk_map_get(followed, key_of(t, node->value_span))) {
        psk_found_names names = psk_find_names(t->scratch, &t->names, text, true);

        if (names.count > 0 && !psk_is_taken_away(&t->e->changes, source->path))
            warn(t, source->path, psk_line_of(node), names.items->name);
        if (t->new &&psk_image_type_of_name(node->text))
            check_idle_name(t, source, node);
    }
    PSK_EACH_CHILD (child, node)
        search_nodes(t, source, followed, child);
}

static void search_document(tracer *t, const psk_source *source)
{
    psk_map followed = { 0 };

    PSK_EACH (mention, source->mentions)
        psk_map_add(t->scratch, &followed, key_of(t, (*mention)->span));
    search_nodes(t, source, &followed, source->document->root);
}

static void search_file(tracer *t, const psk_mentions *all, const char *file)
{
    const psk_source *source = psk_map_get(&all->by_path, file);

    if (source && source->document && source->document->root && !source->is_fixed)
        search_document(t, source);
    else if (!psk_image_type_of_name(file) && !psk_is_model_name(file) &&
             psk_equal(psk_real_file(all, file), file))
        search_bytes(t, file, source);
    psk_arena_reset(t->scratch);
}

static void compare_globs(const tracer *t, const psk_config *config, psk_strings globs)
{
    PSK_EACH (glob, globs) {
        psk_strings one = { .items = glob, .count = 1 };
        bool matched = psk_globs_match(&one, config->folder, t->old);

        if (matched != psk_globs_match(&one, config->folder, t->new))
            psk_tell(t->e->run, PSK_OK, "note: %s: the pattern \"%s\" %s the file at its new place",
                     psk_edit_shown(t->e, psk_join(t->scratch, config->folder, PSK_CONFIG_NAME)),
                     *glob, matched ? "does not match" : "also matches");
    }
}

static void search_baseline(const tracer *t, const psk_config *config)
{
    const char *shown = psk_edit_shown(t->e, config->baseline);
    const psk_baseline *baseline =
        psk_read_baseline(t->scratch, config->baseline_fs, config->baseline, shown);

    if (psk_map_get(&baseline->by_name, psk_relative(t->scratch, baseline->folder, t->old)))
        psk_tell(
            t->e->run, PSK_OK,
            "note: %s has findings under the file's old name; pslint --write-baseline renews it",
            shown);
}

static void search_configs(tracer *t, const psk_config *config)
{
    psk_arena *arena = t->e->arena;

    for (; config && psk_map_add(arena, &t->seen, config->folder); config = config->outer) {
        compare_globs(t, config, config->excluded);
        PSK_EACH (override, config->overrides)
            compare_globs(t, config, override->files);
        if (config->baseline && psk_map_add(arena, &t->seen, config->baseline))
            search_baseline(t, config);
    }
}

/* A bare name beyond a file's own mod is more likely that of another file. */
static void search_files(tracer *t, const psk_mentions *all, psk_strings paths)
{
    psk_arena *arena = t->e->arena;
    psk_map homes = { 0 };

    PSK_EACH (path, paths)
        psk_map_add(arena, &homes, psk_home_of(t->e->project, psk_folder_of(arena, *path)));
    t->names = psk_names_of(arena, paths);
    PSK_EACH (file, all->files)
        if (!psk_map_get(&t->seen, *file) && psk_nearest(arena, &homes, *file))
            search_file(t, all, *file);
    if (t->warnings > MOST_WARNINGS)
        psk_tell(t->e->run, PSK_OK, "warning: and likewise in %zu more place%s",
                 t->warnings - MOST_WARNINGS, psk_plural(t->warnings - MOST_WARNINGS));
}

void psk_tell_traces_of_move(psk_editor *e, const psk_mentions *all, const char *old,
                             const char *new)
{
    tracer t = { .e = e, .scratch = psk_subarena(e->arena), .old = old, .new = new };

    PSK_EACH (input, e->inputs)
        search_configs(&t, (*input)->config);
    search_files(&t, all, (psk_strings){ .items = &old, .count = 1 });
    psk_arena_free(t.scratch);
}

void psk_tell_traces_of_removals(psk_editor *e, const psk_mentions *all)
{
    tracer t = { .e = e, .scratch = psk_subarena(e->arena) };
    psk_strings removed = { 0 };

    PSK_EACH (change, e->changes.files)
        if (!(*change)->new_path)
            PSK_PUSH(e->arena, removed, (*change)->old_path);
    if (removed.count > 0)
        search_files(&t, all, removed);
    psk_arena_free(t.scratch);
}
