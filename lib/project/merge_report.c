#include "project/merge_report.h"

#include "fs/boundary.h"
#include "project/traces.h"
#include "shared/suppress.h"

typedef struct {
    size_t effects, textures;
} merge_count;

static const char *shown(const psk_duplicates *all, const psk_duplicate *file)
{
    return psk_edit_shown(all->editor, file->path);
}

/* On one line, with one space between its words. */
static const char *comment_text(const psk_document *document, psk_span span)
{
    psk_text text = { .arena = document->arena };

    for (const char *c = psk_slice(document, span); *c; c++) {
        if (!psk_is_space(*c))
            psk_put_char(&text, *c);
        else if (c[1] && !psk_is_space(c[1]))
            psk_put_char(&text, ' ');
    }
    return psk_string(&text);
}

static void tell_lost_comments(const psk_duplicates *all, const psk_duplicate *file,
                               const psk_document *kept)
{
    psk_arena *arena = all->editor->arena;
    psk_document *lost = file->source->document;
    psk_map known = { 0 };

    if (lost->comments.count == 0)
        return;
    PSK_EACH (span, kept->comments)
        psk_map_add(arena, &known, comment_text(kept, *span));
    PSK_EACH (span, lost->comments) {
        const char *text = comment_text(lost, *span);

        if (psk_map_add(arena, &known, text))
            psk_tell(all->editor->run, PSK_OK, "note: %s:%zu: this %s is lost: %s",
                     shown(all, file), psk_position_of(lost, span->start).line,
                     strstr(text, PSK_SUPPRESSION_MARK) ? "suppression" : "comment",
                     psk_printable(arena, text));
    }
}

/* A later round may replace the file that took its place. */
static const psk_duplicate *last_replacement(psk_merge_rounds rounds, const psk_duplicate *file)
{
    PSK_EACH (round, rounds) {
        const psk_duplicate *same = psk_map_get(&(*round)->by_path, file->path);

        if (same && same->replacement)
            file = same->replacement;
    }
    return file;
}

static void tell_replacements(psk_merge_rounds rounds, const psk_duplicates *all,
                              merge_count *count)
{
    PSK_EACH (item, all->files) {
        const psk_duplicate *file = *item;

        if (!file->replacement)
            continue;

        const psk_duplicate *kept = last_replacement(rounds, file);

        psk_tell(all->editor->run, PSK_OK, "%s is replaced by %s", shown(all, file),
                 shown(all, kept));
        if (file->input)
            tell_lost_comments(all, file, kept->source->document);
        count->effects += file->input != NULL;
        count->textures += file->input == NULL;
    }
}

/* The name that the first line which differs starts with. */
static const char *first_difference(psk_arena *arena, const char *key, const char *other)
{
    size_t line = 0;

    for (size_t i = 0; key[i] == other[i]; i++)
        line = key[i] == '\n' ? i + 1 : line;

    const char *name = psk_is_letter(key[line]) ? key + line : other + line;

    return psk_is_letter(*name) ? psk_strndup(arena, name, strcspn(name, "=:#{\n")) : "a value";
}

static const char *why_both_stay(psk_arena *arena, const psk_duplicate *file,
                                 const psk_duplicate *first)
{
    if (file->key && first->key && !psk_equal(file->key, first->key))
        return psk_sprintf(arena, "they differ in %s, which psdump does not count",
                           first_difference(arena, file->key, first->key));
    return file->why_kept;
}

static void tell_those_left(const psk_duplicates *all)
{
    psk_arena *arena = all->editor->arena;
    psk_map firsts = { 0 };

    PSK_EACH (item, all->files) {
        psk_duplicate *file = *item;
        const char *likeness = file->input ? file->likeness : file->key;

        if (file->replacement || file->is_link || !likeness)
            continue;

        const psk_duplicate *first = psk_map_get(&firsts, likeness);

        if (!first) {
            psk_map_set(arena, &firsts, likeness, file);
            continue;
        }

        bool is_own = why_both_stay(arena, file, first) != NULL;
        const psk_duplicate *held = is_own ? file : first;
        const psk_duplicate *other = is_own ? first : file;
        const char *why = why_both_stay(arena, held, other);

        psk_tell(all->editor->run, PSK_OK, "note: %s stays beside its equal %s%s%s",
                 shown(all, held), shown(all, other), why ? ", since " : "", why ? why : "");
    }
}

static void tell_uncompared(const psk_editor *e, psk_strings textures, const char *why)
{
    if (textures.count > 0)
        psk_tell(e->run, PSK_OK, "note: the texture %s is not compared, since %s%s",
                 psk_edit_shown(e, textures.items[0]), why, psk_likewise(e->arena, textures.count));
}

/* The textures that the effects name, each once. */
static psk_strings named_textures(const psk_duplicates *all)
{
    psk_arena *arena = all->editor->arena;
    psk_strings textures = { 0 };
    psk_map seen = { 0 };

    PSK_EACH (file, all->files) {
        if (!(*file)->input)
            continue;
        PSK_EACH (mention, (*file)->source->mentions)
            PSK_EACH (route, (*mention)->routes)
                if ((*mention)->kind == PSK_PATH_TO_TEXTURE && route->file &&
                    psk_map_add(arena, &seen, route->file))
                    PSK_PUSH(arena, textures, route->file);
    }
    return textures;
}

/* Otherwise a count of 0 would seem to say that no two textures are equal. */
static void tell_uncompared_textures(const psk_duplicates *all)
{
    const psk_editor *e = all->editor;
    psk_strings textures = named_textures(all);
    psk_strings outside = { 0 };
    psk_strings links = { 0 };

    PSK_EACH (path, textures) {
        const psk_duplicate *file = psk_map_get(&all->by_path, *path);

        if (!psk_may_read(&e->project->fs, *path))
            PSK_PUSH(e->arena, outside, *path);
        else if (file && file->is_link)
            PSK_PUSH(e->arena, links, *path);
    }
    tell_uncompared(e, outside, "it leads outside the folders that this run may read");
    tell_uncompared(e, links, "it is a link");
}

/* Longer paths may take more than small files give. */
static long long bytes_saved(const psk_changes *changes)
{
    long long saved = 0;

    PSK_EACH (change, changes->files)
        saved += (long long)(*change)->before.size - (long long)(*change)->after.size;
    return saved;
}

static void tell_savings(const psk_editor *e, merge_count count)
{
    if (count.effects + count.textures > 0)
        psk_tell(e->run, PSK_OK, "merging %zu effect%s and %zu texture%s saves %lld bytes",
                 count.effects, psk_plural(count.effects), count.textures,
                 psk_plural(count.textures), bytes_saved(&e->changes));
}

void psk_tell_of_merge(psk_editor *e, psk_merge_rounds rounds)
{
    merge_count count = { 0 };

    PSK_EACH (round, rounds)
        tell_replacements(rounds, *round, &count);
    tell_those_left(rounds.items[rounds.count - 1]);
    tell_uncompared_textures(rounds.items[0]);
    psk_tell_traces_of_removals(e, rounds.items[0]->mentions);
    tell_savings(e, count);
}
