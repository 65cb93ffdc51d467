#include "project/baseline.h"

#include "fs/path.h"

/* The findings of one file that only their surroundings tell apart, and the known ones like them.
 */
typedef struct {
    PSK_LIST(psk_diagnostic *) found;
    PSK_LIST(psk_known *) known; /* NULL once it is paired */
} lookalikes;

psk_baseline *psk_baseline_for(psk_baselines *set, const psk_project *project,
                               const psk_config *config)
{
    if (set->given || !config || !config->baseline)
        return set->given;
    PSK_EACH (named, set->named)
        if (psk_equal((*named)->path, config->baseline))
            return *named;

    psk_baseline *baseline =
        psk_read_baseline(set->arena, config->baseline_fs, config->baseline,
                          psk_relative(set->arena, project->working_folder, config->baseline));

    PSK_PUSH(set->arena, set->named, baseline);
    if (baseline->error)
        PSK_PUSH(set->arena, set->errors, baseline->error);
    return baseline;
}

/* A link to a folder within the project gives a file two names. One that leads out of it may lead
 * elsewhere on another machine, so it is not followed. */
static const char *name_in(psk_arena *arena, const psk_baseline *baseline, const char *path)
{
    const char *folder = psk_real_path(arena, &baseline->fs, psk_folder_of(arena, path));

    if (psk_below(baseline->folder, folder))
        path = psk_join(arena, folder, psk_name_of(path));

    const char *name = psk_relative(arena, baseline->folder, path);

    return psk_valid_utf8(arena, name, strlen(name));
}

/* What is over a budget is known by its cost, since to lower that changes the code. */
static const char *key_of(psk_arena *arena, const char *rule, const char *message, const char *code)
{
    if (psk_equal(rule, psk_rules[PSK_RULE_OVER_BUDGET].name))
        code = "";
    return psk_sprintf(arena, "%s\n%s\n%s", rule, psk_valid_utf8(arena, message, strlen(message)),
                       psk_replace(arena, code, " ", ""));
}

static psk_known known_from(psk_arena *arena, const psk_diagnostic *finding)
{
    return (psk_known){
        .rule = psk_rules[finding->rule].name,
        .message = psk_valid_utf8(arena, finding->gist, strlen(finding->gist)),
        .fingerprint = { .code = psk_strdup(arena, finding->fingerprint.code),
                         .near = finding->fingerprint.near },
        .cost = finding->cost,
        .severity = finding->severity,
        .is_never_loaded = finding->dormant != NULL,
        .is_found = true,
    };
}

/* A mistake that did no harm while nothing loaded it now stops the game, which is news. */
static bool has_woken(const psk_known *known, const psk_diagnostic *finding)
{
    return known->is_never_loaded && finding->severity == PSK_ERROR && finding->used_by;
}

/* Only the last round lets a cost have fallen, and then the cheapest record that covers it goes. */
static psk_known *take_known(const lookalikes *alike, const psk_diagnostic *finding, int likeness)
{
    psk_known **best = NULL;

    PSK_EACH (item, alike->known) {
        const psk_known *known = *item;

        if (!known || has_woken(known, finding) || known->cost < finding->cost ||
            psk_likeness(&known->fingerprint.near, &finding->fingerprint.near) < likeness)
            continue;
        if (known->cost == finding->cost) {
            best = item;
            break;
        }
        if (likeness < 0 && (!best || known->cost < (*best)->cost))
            best = item;
    }

    psk_known *taken = best ? *best : NULL;

    if (best)
        *best = NULL;
    return taken;
}

/* Surroundings that are still good enough are kept, so that an edit nearby adds nothing to the
 * baseline's diff. */
static void renew(psk_arena *arena, psk_known *known, const psk_diagnostic *finding, bool keep_near)
{
    psk_surroundings near = known->fingerprint.near;

    *known = known_from(arena, finding);
    if (keep_near)
        known->fingerprint.near = near;
}

/* A finding that has got worse is news, but its record has not been fixed. */
static void pair_worsened(const psk_baselines *set, const lookalikes *alike)
{
    size_t next = 0;

    PSK_EACH (item, alike->known) {
        while (next < alike->found.count && alike->found.items[next]->hidden)
            next++;
        if (!*item || next == alike->found.count)
            continue;

        psk_diagnostic *finding = alike->found.items[next++];

        (*item)->is_found = true;
        finding->hidden = set->is_recording;
        if (set->is_recording)
            renew(set->arena, *item, finding, false);
    }
}

/* The best matches are made first, so the finding that is left over is the one in a new place. */
static void pair_up(const psk_baselines *set, const lookalikes *alike)
{
    for (int likeness = 2 * PSK_RINGS; likeness >= -1; likeness--) {
        PSK_EACH (finding, alike->found) {
            psk_known *known = (*finding)->hidden ? NULL : take_known(alike, *finding, likeness);

            if (!known)
                continue;
            (*finding)->hidden = known->is_found = true;
            if (set->is_recording)
                renew(set->arena, known, *finding, alike->found.count == 1 && likeness >= 2);
        }
    }
}

/* Findings past the limit are not seen, so to hide the one that says so would hide new ones. */
static bool can_be_known(const psk_diagnostic *finding)
{
    return finding->rule != PSK_RULE_TOO_MANY_FINDINGS;
}

/* Once a reference loads a file, the same mistake in it may get another message. */
static bool is_reworded(psk_arena *arena, const psk_known *known, psk_diagnostics findings)
{
    const char *key = key_of(arena, known->rule, "", known->fingerprint.code);

    PSK_EACH (item, findings) {
        const psk_diagnostic *finding = *item;

        if (!finding->hidden && has_woken(known, finding) &&
            psk_equal(known->rule, psk_rules[finding->rule].name) &&
            psk_equal(key, key_of(arena, known->rule, "", finding->fingerprint.code)))
            return true;
    }
    return false;
}

static void match(const psk_baselines *set, psk_arena *arena, const psk_known_file *file,
                  psk_diagnostics findings)
{
    PSK_LIST(lookalikes *) all = { 0 };
    psk_map by_key = { 0 };

    PSK_EACH (item, findings) {
        psk_diagnostic *finding = *item;

        if (!can_be_known(finding))
            continue;

        const char *key =
            key_of(arena, psk_rules[finding->rule].name, finding->gist, finding->fingerprint.code);
        lookalikes *alike = psk_map_get(&by_key, key);

        if (!alike) {
            alike = PSK_NEW(arena, lookalikes);
            psk_map_set(arena, &by_key, key, alike);
            PSK_PUSH(arena, all, alike);
        }
        PSK_PUSH(arena, alike->found, finding);
    }
    PSK_EACH (known, file->findings) {
        lookalikes *alike = psk_map_get(
            &by_key, key_of(arena, known->rule, known->message, known->fingerprint.code));

        if (alike)
            PSK_PUSH(arena, alike->known, known);
    }
    PSK_EACH (alike, all) {
        pair_up(set, *alike);
        pair_worsened(set, *alike);
    }
    PSK_EACH (known, file->findings)
        if (!set->is_recording && !known->is_found && known->is_never_loaded)
            known->is_found = is_reworded(arena, known, findings);
}

typedef PSK_LIST(psk_known_file *) known_files;

static const char *path_of(psk_arena *arena, const psk_baseline *baseline,
                           const psk_known_file *file)
{
    return psk_normalize(arena, psk_join(arena, baseline->folder, file->name));
}

static void index_gone_files(psk_baseline *baseline)
{
    psk_arena *arena = baseline->arena;

    baseline->is_indexed = true;
    PSK_EACH (file, baseline->files) {
        if (psk_exists(&baseline->fs, path_of(arena, baseline, *file)))
            continue;
        PSK_EACH (known, (*file)->findings) {
            const char *key = key_of(arena, known->rule, known->message, known->fingerprint.code);
            known_files *list = psk_map_get(&baseline->gone, key);

            if (!list) {
                list = PSK_NEW(arena, known_files);
                psk_map_set(arena, &baseline->gone, key, list);
            }
            if (list->count == 0 || list->items[list->count - 1] != *file)
                PSK_PUSH(arena, *list, *file);
        }
    }
}

/* How sure it is that `file` is where the finding used to be. 0 unless half of the text around it
 * is the same. */
static int resemblance(const psk_known_file *file, const psk_diagnostic *finding)
{
    int most = 0;

    PSK_EACH (known, file->findings) {
        int likeness = psk_likeness(&known->fingerprint.near, &finding->fingerprint.near);

        if (likeness >= PSK_RINGS && likeness > most)
            most = likeness;
    }
    return most > 0 ? 2 * most + psk_equal(psk_name_of(file->name), psk_name_of(finding->file)) : 0;
}

/* Gives `name` to the known file that is gone and had these findings, if there is one. */
static void follow_rename(psk_arena *scratch, psk_baseline *baseline, const char *name,
                          psk_diagnostics findings)
{
    psk_known_file *best = NULL;
    int most = 0;

    if (!baseline->is_indexed)
        index_gone_files(baseline);
    PSK_EACH (item, findings) {
        const psk_diagnostic *finding = *item;
        const known_files *list =
            psk_map_get(&baseline->gone, key_of(scratch, psk_rules[finding->rule].name,
                                                finding->gist, finding->fingerprint.code));

        for (size_t i = 0; list && i < list->count; i++) {
            int sureness = list->items[i]->is_renamed ? 0 : resemblance(list->items[i], finding);

            if (sureness > most) {
                most = sureness;
                best = list->items[i];
            }
        }
    }
    if (!best)
        return;
    best->is_renamed = true;
    best->name = psk_strdup(baseline->arena, name);
    psk_map_set(baseline->arena, &baseline->by_name, best->name, best);
}

static void hide_in_file(const psk_baselines *set, psk_arena *scratch, psk_baseline *baseline,
                         psk_diagnostics findings)
{
    const char *name = name_in(scratch, baseline, findings.items[0]->file);

    if (!psk_map_get(&baseline->by_name, name))
        follow_rename(scratch, baseline, name, findings);

    psk_known_file *file = set->is_recording ? psk_known_file_named(baseline, name)
                                             : psk_map_get(&baseline->by_name, name);

    if (!file)
        return;
    match(set, scratch, file, findings);
    PSK_EACH (finding, findings) {
        if (set->is_recording && !(*finding)->hidden && can_be_known(*finding)) {
            PSK_PUSH(baseline->arena, file->findings, known_from(baseline->arena, *finding));
            (*finding)->hidden = true;
        }
    }
}

/* Whether these options, and the levels that they come to, would report it. */
static bool would_report(const psk_options *options, const psk_level *levels,
                         const psk_known *known)
{
    psk_rule_id rule = psk_rule_named(known->rule);

    if (rule == PSK_RULE_COUNT)
        return false;

    psk_level level = levels ? levels[rule] : PSK_LEVEL_DEFAULT;
    int set_to = level ? psk_index_of(psk_severity_names, psk_level_names[level]) : -1;

    if (level == PSK_LEVEL_OFF || (options->skip_assets && psk_rule_traits[rule].needs_files))
        return false;
    return known->severity >= options->least && (set_to < 0 || set_to >= (int)options->least);
}

static void note_looked_for(const psk_known_file *file, const psk_options *options,
                            const psk_level *levels)
{
    PSK_EACH (known, file->findings)
        known->was_looked_for = known->was_looked_for || would_report(options, levels, known);
}

/* A file that only a reference led to was not checked in all its uses, so it is not among these. */
static void note_checked(psk_baselines *set, psk_arena *scratch, const psk_project *project,
                         const psk_group *group, const psk_map *cut_short)
{
    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;

        if (!input->in_scope || input->error || psk_map_get(cut_short, input->path))
            continue;

        const psk_baseline *baseline = psk_baseline_for(set, project, input->config);
        const psk_known_file *file =
            baseline ? psk_map_get(&baseline->by_name, name_in(scratch, baseline, input->path))
                     : NULL;

        if (file)
            note_looked_for(file, project->options,
                            psk_levels_for(scratch, input->config, project->options, input->path));
        psk_arena_reset(scratch);
    }
}

/* A file that is no input goes by the configuration of the input that led to it. */
static const psk_config *config_of(const psk_group *group, const psk_diagnostic *finding)
{
    const psk_input *input = psk_map_get(&group->by_path, finding->file);

    if (!input && finding->found_from)
        input = psk_map_get(&group->by_path, finding->found_from);
    return input ? input->config : NULL;
}

static void hide_in_group(psk_baselines *set, const psk_batch *batch, psk_arena *scratch,
                          psk_group *group)
{
    psk_diagnostics all = group->findings;
    psk_map cut_short = { 0 };

    for (size_t first = 0, count; first < all.count; first += count) {
        psk_baseline *baseline =
            psk_baseline_for(set, batch->project, config_of(group, all.items[first]));

        count = psk_count_in_same_file(all, first);
        if (baseline)
            hide_in_file(set, scratch, baseline,
                         (psk_diagnostics){ .items = all.items + first, .count = count });
        psk_arena_reset(scratch);
    }
    group->findings.count = 0;
    PSK_EACH (finding, all) {
        if (!can_be_known(*finding))
            psk_map_add(batch->analysis, &cut_short, (*finding)->file);
        if ((*finding)->hidden)
            set->hidden++;
        else
            group->findings.items[group->findings.count++] = *finding;
    }
    note_checked(set, scratch, batch->project, group, &cut_short);
}

void psk_hide_known(psk_baselines *set, const psk_batch *batch)
{
    psk_arena *scratch = psk_subarena(batch->analysis);

    for (size_t i = 0; i < batch->count; i++)
        hide_in_group(set, batch, scratch, batch->groups[i]);
    psk_arena_free(scratch);
}

static bool is_gone_from(const psk_baseline *baseline, const psk_strings *folders, const char *path)
{
    PSK_EACH (folder, *folders)
        if (psk_below(*folder, path))
            return !psk_exists(&baseline->fs, path);
    return false;
}

static size_t count_fixed(const psk_baseline *baseline, const psk_options *options,
                          const psk_strings *folders)
{
    psk_arena *arena = baseline->arena;
    const psk_level *levels = psk_levels_for(arena, NULL, options, baseline->path);
    size_t count = 0;

    PSK_EACH (file, baseline->files) {
        const char *path = path_of(arena, baseline, *file);

        /* A name that is not UTF-8 is recorded inexactly, and cannot be looked up. */
        if (!strstr((*file)->name, PSK_REPLACEMENT) && is_gone_from(baseline, folders, path))
            note_looked_for(*file, options, levels);
        PSK_EACH (known, (*file)->findings)
            count += psk_is_fixed(known);
    }
    return count;
}

size_t psk_count_fixed(psk_baselines *set, const psk_options *options, psk_strings paths)
{
    const psk_fs fs = psk_fs_of(options);
    psk_strings folders = { 0 };

    PSK_EACH (path, paths)
        if (psk_is_folder(&fs, *path))
            PSK_PUSH(set->arena, folders, psk_real_path(set->arena, &fs, *path));

    size_t count = set->given ? count_fixed(set->given, options, &folders) : 0;

    PSK_EACH (baseline, set->named)
        count += count_fixed(*baseline, options, &folders);
    return count;
}
