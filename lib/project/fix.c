#include "project/fix.h"

#include "diag/limits.h"

/* Each round fixes up to a file's limit of findings, or halves the search for a harmful fix. */
enum { MOST_ROUNDS = 250 };

typedef struct {
    psk_fixed_file file;
    psk_arena *arenas[2]; /* one holds the accepted text, and the other the trial */
    size_t accepted;
    uint64_t digest; /* of the accepted text */
    psk_content trial;
    size_t trial_count;
    bool is_futile; /* a mistake outlived its fix in the trial */
    const char *first_tried;
    size_t window; /* the most fixes to try at once */
    psk_map refused;
} subject;

typedef struct {
    psk_batch *batch;
    psk_safety least;
    psk_fix_bounds bounds;
    bool is_sure; /* this round has only fixes that need no judging */
    psk_arena *round;
    psk_map by_path;
    psk_map tried; /* to its subject, from each mark_of() that this round should do away with */
    PSK_LIST(subject *) subjects;
} fixer;

static subject *subject_of(fixer *f, const psk_diagnostic *finding)
{
    psk_arena *arena = f->batch->arena;
    subject *s = psk_map_get(&f->by_path, finding->file);

    if (s)
        return s;

    const psk_content *given = psk_map_get(&f->batch->project->overlay, finding->file);
    bool is_allowed = !f->bounds.allows || f->bounds.allows(f->bounds.context, finding->file);

    s = PSK_NEW(arena, subject);
    *s = (subject){ .file.path = psk_strdup(arena, finding->file),
                    .file.shown = psk_strdup(arena, finding->path),
                    .arenas = { psk_subarena(arena), psk_subarena(arena) },
                    .window = SIZE_MAX };
    if (given && given->bytes)
        s->file.before = *given;
    else if (f->batch->project->reads_stdin || !is_allowed)
        s->window = 0;
    else
        s->file.is_stale = psk_read_file(arena, &f->batch->project->fs, finding->file,
                                         PSK_MAX_FILE_SIZE + 1, &s->file.before) != 0;
    s->file.after = s->file.before;
    s->digest = psk_digest(&s->file.after);
    psk_map_set(arena, &f->by_path, s->file.path, s);
    PSK_PUSH(arena, f->subjects, s);
    return s;
}

/* Fixes never move a line, so this names one from round to round. */
static const char *identity_of(psk_arena *arena, const psk_diagnostic *finding)
{
    return psk_sprintf(arena, "%zu %d %s", finding->start.line, (int)finding->rule,
                       finding->message);
}

/* Names a mistake by where it starts in one version of its file. */
static const char *mark_of(psk_arena *arena, const psk_diagnostic *finding, size_t offset)
{
    return psk_sprintf(arena, "%zu %d %s %s", offset, (int)finding->rule, finding->message,
                       finding->file);
}

/* Where a finding would start in the trial, whose first `size` bytes end with its fix. */
static size_t start_in_trial(const psk_diagnostic *finding, size_t size)
{
    const psk_fix *fix = &finding->fix;

    if (finding->start.offset >= fix->end.offset)
        return size + (finding->start.offset - fix->end.offset);
    return size - strlen(fix->text) + finding->start.offset - fix->start.offset;
}

/* A safe fix of what the engine refuses can break nothing: an error that shows after it was hidden
 * behind it, as a comma is behind missing quotes. A path's case is the exception, since it may be
 * right for another file that refers to it. */
static bool is_sure(const psk_diagnostic *finding)
{
    return finding->fix.safety == PSK_SAFE_FIX && finding->rule != PSK_RULE_WRONG_CASE &&
           (finding->severity == PSK_ERROR || psk_rules[finding->rule].severity == PSK_ERROR);
}

/* The first analysis read the file for itself, so its offsets may be those of an older text. */
static subject *current_subject(fixer *f, psk_diagnostic *const *findings, size_t count)
{
    subject *s = NULL;

    for (size_t i = 0; i < count; i++) {
        if (findings[i]->fix.safety < f->least)
            continue;
        s = subject_of(f, findings[i]);
        if (s->window > 0 && findings[i]->fix.basis != s->digest)
            s->file.is_stale = true;
    }
    return s && !s->file.is_stale ? s : NULL;
}

/* `findings` are those of one file, in order. */
static void prepare_trial(fixer *f, psk_diagnostic *const *findings, size_t count)
{
    subject *s = current_subject(f, findings, count);
    psk_text text = { 0 };
    size_t copied = 0;

    if (!s)
        return;
    for (size_t i = 0; i < count; i++) {
        const psk_fix *fix = &findings[i]->fix;

        if (fix->safety < f->least || is_sure(findings[i]) != f->is_sure)
            continue;
        if (s->trial_count >= s->window || (s->trial_count > 0 && fix->start.offset <= copied) ||
            fix->end.offset > s->file.after.size ||
            psk_map_get(&s->refused, identity_of(f->round, findings[i])))
            continue;
        if (s->trial_count++ == 0) {
            text.arena = s->arenas[!s->accepted];
            psk_arena_reset(text.arena);
            s->first_tried = identity_of(f->batch->arena, findings[i]);
        }
        psk_put_bytes(&text, s->file.after.bytes + copied, fix->start.offset - copied);
        psk_put(&text, fix->text);
        copied = fix->end.offset;
        psk_map_set(f->round, &f->tried,
                    mark_of(f->round, findings[i], start_in_trial(findings[i], text.size)), s);
    }
    if (!text.arena)
        return;
    psk_put_bytes(&text, s->file.after.bytes + copied, s->file.after.size - copied);
    s->trial = s->file.before;
    s->trial.bytes = psk_string(&text);
    s->trial.whole_size = s->trial.size = text.size;
}

static void lay_over(const fixer *f, const char *path, const psk_content *content)
{
    psk_project *project = f->batch->project;
    psk_content *slot = psk_map_get(&project->overlay, path);

    if (slot)
        *slot = *content;
    else
        psk_map_set(project->arena, &project->overlay, psk_strdup(project->arena, path),
                    psk_copy(project->arena, content, sizeof *content));
}

static bool prepare_trials(fixer *f, bool sure)
{
    bool any = false;

    f->is_sure = sure;
    for (size_t g = 0; g < f->batch->count; g++) {
        const psk_diagnostics *findings = &f->batch->groups[g]->findings;

        for (size_t first = 0, count; first < findings->count; first += count) {
            count = psk_count_in_same_file(*findings, first);
            prepare_trial(f, findings->items + first, count);
        }
    }
    PSK_EACH (s, f->subjects) {
        if ((*s)->trial_count > 0)
            lay_over(f, (*s)->file.path, &(*s)->trial);
        any = any || (*s)->trial_count > 0;
    }
    return any;
}

/* The sure fixes go first and alone, so that what they bring to light is blamed on no other. */
static bool prepare_round(fixer *f)
{
    return prepare_trials(f, true) || prepare_trials(f, false);
}

static void count_for(const fixer *f, psk_map *counts, const char *path, psk_rule_id rule,
                      long change)
{
    long *by_rule = psk_map_get(counts, path);

    if (!by_rule) {
        by_rule = PSK_ARRAY(f->round, long, PSK_RULE_COUNT);
        psk_map_set(f->round, counts, psk_strdup(f->round, path), by_rule);
    }
    by_rule[rule] += change;
}

/* An error counts against the file that it is in, the effect that it breaks, and its referrer.
 */
static void count_errors(const fixer *f, psk_map *counts, long change)
{
    for (size_t g = 0; g < f->batch->count; g++) {
        PSK_EACH (item, f->batch->groups[g]->findings) {
            const psk_diagnostic *finding = *item;
            const char *colon = finding->used_by ? strrchr(finding->used_by, ':') : NULL;

            if (finding->severity != PSK_ERROR)
                continue;
            count_for(f, counts, finding->file, finding->rule, change);
            if (finding->effect && !psk_equal(finding->effect, finding->file))
                count_for(f, counts, finding->effect, finding->rule, change);
            if (colon)
                count_for(f, counts,
                          psk_sprintf(f->round, "referrer %.*s", (int)(colon - finding->used_by),
                                      finding->used_by),
                          finding->rule, change);
        }
    }
}

/* A fix that is offered again in the same place would be piled up round after round. */
static void find_futile(const fixer *f)
{
    for (size_t g = 0; g < f->batch->count; g++) {
        PSK_EACH (item, f->batch->groups[g]->findings) {
            const psk_diagnostic *finding = *item;
            subject *s = psk_map_get(&f->tried, mark_of(f->round, finding, finding->start.offset));

            if (s && finding->fix.safety >= f->least)
                s->is_futile = true;
        }
    }
}

static bool has_more(const long *by_rule)
{
    for (size_t rule = 0; by_rule && rule < PSK_RULE_COUNT; rule++)
        if (by_rule[rule] > 0)
            return true;
    return false;
}

/* False if the trial was taken back. */
static bool judge(const fixer *f, subject *s, const psk_map *counts)
{
    bool adds_error =
        has_more(psk_map_get(counts, s->file.path)) ||
        has_more(psk_map_get(counts, psk_sprintf(f->round, "referrer %s", s->file.shown)));
    bool harmful = s->is_futile || s->trial.size > PSK_MAX_FILE_SIZE || (adds_error && !f->is_sure);
    bool idle = s->trial.size == s->file.after.size &&
                memcmp(s->trial.bytes, s->file.after.bytes, s->trial.size) == 0;

    if (!harmful && !idle) {
        s->file.after = s->trial;
        s->digest = psk_digest(&s->trial);
        s->file.count += s->trial_count;
        s->accepted = !s->accepted;
        s->window = s->window < SIZE_MAX / 2 ? s->window * 2 : SIZE_MAX;
    } else if (s->trial_count > 1) {
        s->window = s->trial_count / 2;
    } else {
        psk_map_add(f->batch->arena, &s->refused, s->first_tried);
    }
    s->trial_count = 0;
    s->is_futile = false;
    lay_over(f, s->file.path, &s->file.after);
    return !harmful;
}

static void stop_laying_over(void *context)
{
    const fixer *f = context;

    PSK_EACH (s, f->subjects) {
        psk_content *slot = psk_map_get(&f->batch->project->overlay, (*s)->file.path);

        if (slot)
            slot->bytes = NULL;
    }
}

psk_fixed_files psk_fix_within(psk_batch *batch, psk_safety least, psk_fix_bounds bounds)
{
    fixer *f = PSK_NEW(batch->arena, fixer);
    psk_fixed_files files = { 0 };

    *f = (fixer){ .batch = psk_copy(batch->arena, batch, sizeof *batch),
                  .least = least,
                  .bounds = bounds,
                  .round = psk_subarena(batch->arena) };
    if (!batch->project->reads_stdin)
        psk_defer(batch->arena, stop_laying_over)->resource = f;
    for (int round = 0; round < MOST_ROUNDS && prepare_round(f); round++) {
        psk_map counts = { 0 };
        bool all_kept = true;

        count_errors(f, &counts, -1);
        psk_analyse(batch);
        count_errors(f, &counts, 1);
        find_futile(f);
        PSK_EACH (s, f->subjects)
            all_kept = ((*s)->trial_count == 0 || judge(f, *s, &counts)) && all_kept;
        if (!all_kept)
            psk_analyse(batch);
        psk_arena_reset(f->round);
        f->tried = (psk_map){ 0 };
    }
    PSK_EACH (s, f->subjects)
        if ((*s)->file.count > 0 || (*s)->file.is_stale)
            PSK_PUSH(batch->arena, files, (*s)->file);
    return files;
}

void psk_reanalyse(psk_batch *batch, const psk_fixed_files *files)
{
    PSK_EACH (file, *files) {
        psk_content *slot = psk_map_get(&batch->project->overlay, file->path);

        if (slot)
            *slot = batch->project->reads_stdin ? file->before : (psk_content){ 0 };
    }
    psk_analyse(batch);
}
