#include "project/traces.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "project/baseline_file.h"

/* A file with no NUL in this many bytes is taken for text. */
enum { SNIFF_SIZE = 512, MOST_WARNINGS = 20 };

typedef struct {
    psk_editor *e;
    psk_arena *scratch;
    const char *old, *new;
    const char *name;
    psk_map seen; /* the configurations' folders and the baselines' paths */
    size_t warnings;
} tracer;

static void warn(tracer *t, const char *file, size_t line)
{
    if (++t->warnings <= MOST_WARNINGS)
        psk_tell(t->e->run, PSK_OK,
                 "warning: %s:%zu: this names %s, and is left as it is; change it if it means the "
                 "file that is moved",
                 psk_edit_shown(t->e, file), line, t->name);
}

static bool is_in_name(char c)
{
    return psk_is_word(c) || c == '-';
}

/* The first place where the name is not a part of a longer one, or NULL. */
static const char *find_name(const psk_content *content, const char *name)
{
    const char *end = content->bytes + content->size;
    size_t size = strlen(name);

    for (const char *at = content->bytes; (at = psk_find_in(at, (size_t)(end - at), name)); at++)
        if ((at == content->bytes || !is_in_name(at[-1])) && !is_in_name(at[size]))
            return at;
    return NULL;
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

static void search_bytes(tracer *t, const char *file, bool is_broken)
{
    psk_content content;

    if ((!is_broken && !is_text(t, file)) ||
        psk_read_file(t->scratch, &t->e->project->fs, file, PSK_MAX_FILE_SIZE, &content) != 0)
        return;

    const char *at = find_name(&content, t->name);

    if (at && is_broken)
        psk_tell(t->e->run, PSK_HAS_ERRORS,
                 "%s names %s, and cannot be updated, since it cannot be read; pslint says why",
                 psk_edit_shown(t->e, file), t->name);
    else if (at)
        warn(t, file, line_at(content.bytes, at));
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
        if (!psk_equal(source->path, t->old) && find_name(&text, t->name))
            warn(t, source->path, psk_line_of(node));
        if (psk_image_type_of_name(node->text))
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
    else if (source && source->document)
        search_bytes(t, file, !source->document->root);
    else if (!psk_image_type_of_name(file) && !psk_is_model_name(file) &&
             psk_equal(psk_real_path(t->scratch, &all->project->fs, file), file))
        search_bytes(t, file, false);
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

void psk_tell_of_traces(psk_editor *e, const psk_mentions *all, const char *old, const char *new)
{
    tracer t = {
        .e = e, .scratch = psk_subarena(e->arena), .old = old, .new = new, .name = psk_name_of(old)
    };

    PSK_EACH (input, e->inputs)
        search_configs(&t, (*input)->config);
    PSK_EACH (file, all->files)
        if (!psk_map_get(&t.seen, *file))
            search_file(&t, all, *file);
    if (t.warnings > MOST_WARNINGS)
        psk_tell(e->run, PSK_OK, "warning: %zu more places name %s", t.warnings - MOST_WARNINGS,
                 t.name);
    psk_arena_free(t.scratch);
}
