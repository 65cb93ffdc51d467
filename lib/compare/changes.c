/* Finds the parameters in which two effects differ, children included. */
#include "compare/diff.h"

#include "assets/g3d.h"
#include "assets/model_file.h"
#include "base/number.h"
#include "compare/likeness.h"
#include "fs/path.h"
#include "model/images.h"
#include "shared/format.h"

typedef struct {
    const psk_effect *stated, *played;
} emitter;

typedef struct {
    const psk_diff_sides *sides;
    psk_arena *arena;
    bool only_whether; /* one change is enough */
    psk_diff_changes changes;
} comparison;

static void compare(comparison *c, const char *child, emitter old, emitter new);

const char *psk_unit_of(const psk_effect *played, psk_param param)
{
    bool is_size = param == PSK_SIZE || param == PSK_SIZE_END;

    return is_size && psk_choice(played, PSK_PRIMITIVE) == PSK_LINE ? "pixels"
                                                                    : psk_params[param].unit;
}

const char *psk_child_label(psk_arena *arena, const char *parent, const char *name)
{
    return psk_concat(arena, parent, *parent ? " > " : "", name);
}

static const psk_value *text_value(psk_arena *arena, const char *text)
{
    psk_value value = { .type = PSK_TYPE_TEXT, .text = text };

    return text ? psk_copy(arena, &value, sizeof value) : NULL;
}

static void note_words(comparison *c, const char *child, const char *name, const char *old,
                       const char *new)
{
    PSK_PUSH(c->arena, c->changes,
             (psk_diff_change){ .child = child,
                                .name = name,
                                .old = text_value(c->arena, old),
                                .new = text_value(c->arena, new) });
}

static const char *file_of(psk_arena *arena, const psk_effect *effect, psk_param param,
                           const char *path)
{
    if (param == PSK_TEXTURE && effect->texture_file && path == psk_path(effect, param))
        return effect->texture_file;
    if (param == PSK_MODEL && effect->model_file)
        return effect->model_file;
    return psk_normalize(arena, psk_join(arena, effect->base ? effect->base : "/",
                                         psk_replace(arena, path, "\\", "/")));
}

/* "" for a file that cannot be read. Pairing asks for each many times. */
static const char *fingerprint_of(const psk_diff_sides *sides, const psk_fs *fs, const char *file)
{
    char *known = psk_map_get(&sides->notes->fingerprints, file);

    if (!known) {
        const char *read = psk_fingerprint_of_file(sides->arena, fs, file);

        known = psk_strdup(sides->arena, read ? read : "");
        psk_map_set(sides->arena, &sides->notes->fingerprints, psk_strdup(sides->arena, file),
                    known);
    }
    return known;
}

static bool is_unread(const psk_diff_sides *sides, const psk_fs *fs, const char *file)
{
    return !*fingerprint_of(sides, fs, file) && psk_exists(fs, file);
}

static void note_if_unread(const psk_diff_sides *sides, const char *file, bool is_old)
{
    psk_diff_notes *notes = sides->notes;

    if (psk_map_get(&notes->unknown_files, file) ||
        !is_unread(sides, is_old ? sides->old.fs : sides->new.fs, file))
        return;
    file = psk_strdup(sides->arena, file);
    psk_map_add(sides->arena, &notes->unknown_files, file);
    PSK_PUSH(sides->arena, notes->unknowns, (psk_diff_unknown){ file, is_old });
}

/* Whether both are there, but one cannot be read. That is noted, unless they are one file. */
static bool cannot_compare(const comparison *c, const char *old, const char *new)
{
    const psk_fs *old_fs = c->sides->old.fs;
    const psk_fs *new_fs = c->sides->new.fs;

    if (!old || !new || (!is_unread(c->sides, old_fs, old) && !is_unread(c->sides, new_fs, new)) ||
        !psk_exists(old_fs, old) || !psk_exists(new_fs, new))
        return false;
    if (!psk_equal(psk_real_path(c->arena, old_fs, old), psk_real_path(c->arena, new_fs, new))) {
        note_if_unread(c->sides, old, true);
        note_if_unread(c->sides, new, false);
    }
    return true;
}

/* Whether they are one file, have the same place in each side, or have the same bytes. */
static bool is_same_asset(const comparison *c, const char *old, const char *new)
{
    const psk_diff_sides *sides = c->sides;

    if (psk_equal(old, new) || psk_equal(psk_relative(c->arena, sides->old.root, old),
                                         psk_relative(c->arena, sides->new.root, new)))
        return true;

    /* An edit of a mod may have moved it, so another path alone is no sign of a change. */
    if (psk_are_two_versions(sides) && !sides->skips_assets && cannot_compare(c, old, new))
        return true;

    const char *fingerprint = fingerprint_of(sides, sides->old.fs, old);

    return *fingerprint && psk_equal(fingerprint, fingerprint_of(sides, sides->new.fs, new));
}

static const char *file_of_frame(psk_arena *arena, const psk_effect *effect, const psk_frame *frame)
{
    const psk_texture *texture = psk_texture_of(effect, frame);

    return texture && texture->file ? texture->file
                                    : file_of(arena, effect, PSK_TEXTURES, frame->path);
}

static bool is_same_flipbook(const comparison *c, const psk_flipbook *before,
                             const psk_flipbook *after, emitter old, emitter new)
{
    bool same = before->frames.count == after->frames.count && before->loops == after->loops &&
                psk_nearly_equal(before->rate, after->rate);

    for (size_t i = 0; same && i < before->frames.count; i++) {
        const psk_frame *a = &before->frames.items[i];
        const psk_frame *b = &after->frames.items[i];

        same = a->count == b->count && (psk_equal(a->path, b->path) ||
                                        is_same_asset(c, file_of_frame(c->arena, old.played, a),
                                                      file_of_frame(c->arena, new.played, b)));
    }
    return same;
}

static bool are_same_textures(const comparison *c, const psk_diff_change *change, emitter old,
                              emitter new)
{
    const psk_flipbooks *before = psk_flipbooks_in(change->old);
    const psk_flipbooks *after = psk_flipbooks_in(change->new);
    bool same = before->count == after->count;

    for (size_t i = 0; same && i < before->count; i++)
        same = is_same_flipbook(c, &before->items[i], &after->items[i], old, new);
    return same;
}

static bool is_same_value(const comparison *c, const psk_diff_change *change, psk_param param,
                          emitter old, emitter new)
{
    const psk_value *only = change->old ? change->old : change->new;

    if (!only)
        return true;
    if (!change->old || !change->new)
        return param ? psk_is_plain(&psk_params[param], only) : only->idle;
    if (psk_same_value(change->old, change->new))
        return true;
    if (param == PSK_TEXTURES)
        return are_same_textures(c, change, old, new);
    if (change->old->type != PSK_TYPE_PATH || change->new->type != PSK_TYPE_PATH ||
        !*change->old->text || !*change->new->text)
        return false;
    return is_same_asset(c, file_of(c->arena, old.played, param, change->old->text),
                         file_of(c->arena, new.played, param, change->new->text));
}

/* What a reader is told of a file's bytes. */
static const char *contents_of(const comparison *c, const psk_fs *fs, const char *file)
{
    const char *fingerprint = file ? fingerprint_of(c->sides, fs, file) : "";

    if (*fingerprint)
        return psk_replace(c->arena, fingerprint, " ", " bytes, checksum ");
    return file && psk_exists(fs, file) ? "unreadable" : "missing";
}

/* False if they differ, or may. A lone file may have been copied away from its images, as git does,
 * so there a missing one is no change. */
static bool compare_contents(comparison *c, const psk_diff_change *change, const char *name,
                             const char *old, const char *new)
{
    if (cannot_compare(c, old, new))
        return false;

    const char *before = contents_of(c, c->sides->old.fs, old);
    const char *after = contents_of(c, c->sides->new.fs, new);
    bool are_read = psk_is_digit(*before) && psk_is_digit(*after);

    if (psk_equal(before, after) || (!are_read && !psk_are_two_versions(c->sides)))
        return true;
    note_words(c, change->child, psk_sprintf(c->arena, "%s (%s)", change->name, name), before,
               after);
    c->changes.items[c->changes.count - 1].is_of_asset = true;
    return false;
}

static void compare_skins(comparison *c, const psk_diff_change *change, const char *old,
                          const char *new)
{
    const psk_fs *old_fs = c->sides->old.fs;
    const psk_fs *new_fs = c->sides->new.fs;
    psk_strings names = psk_list_model_textures(c->arena, new_fs, new);
    psk_map seen = { 0 };

    PSK_EACH (name, names)
        if (psk_map_add(c->arena, &seen, *name))
            compare_contents(c, change, *name, psk_find_g3d_texture(c->arena, old_fs, old, *name),
                             psk_find_g3d_texture(c->arena, new_fs, new, *name));
}

static void compare_frames(comparison *c, const psk_diff_change *change, const psk_effect *old,
                           const psk_effect *new)
{
    PSK_EACH (texture, new->textures) {
        const psk_texture *before =
            texture->path ? psk_map_get(&old->textures_by_path, texture->path) : NULL;

        if (before && !before->data && !texture->data)
            compare_contents(c, change, texture->path, before->file, texture->file);
    }
}

/* A value that is the same on both sides may name files that have been painted over. */
static void compare_files(comparison *c, const psk_diff_change *change, psk_param param,
                          emitter old, emitter new)
{
    if (!change->old || !change->new || c->sides->skips_assets)
        return;
    if (param == PSK_TEXTURES)
        compare_frames(c, change, old.played, new.played);
    if (change->new->type != PSK_TYPE_PATH || !*change->new->text)
        return;

    const char *before = file_of(c->arena, old.played, param, change->old->text);
    const char *after = file_of(c->arena, new.played, param, change->new->text);

    if (compare_contents(c, change, change->new->text, before, after) && param == PSK_MODEL)
        compare_skins(c, change, before, after);
}

/* One engine makes the same of the same values, so what it works out from them is no news. */
static bool is_one_engine(const psk_effect *old, const psk_effect *new)
{
    return old->dialect == new->dialect && old->kind == new->kind &&
           (old->engine == new->engine || !old->engine || !new->engine);
}

static const psk_value *value_of(emitter e, psk_param param, bool as_stated)
{
    return as_stated && e.stated->values[param] ? e.stated->values[param] : e.played->values[param];
}

static bool names_assets(const psk_value *value)
{
    return value && (value->type == PSK_TYPE_PATH || value->type == PSK_TYPE_FLIPBOOKS);
}

static void note_change(comparison *c, psk_diff_change change)
{
    change.is_of_asset = names_assets(change.old) || names_assets(change.new);
    PSK_PUSH(c->arena, c->changes, change);
}

static void compare_parameters(comparison *c, const char *child, emitter old, emitter new)
{
    bool as_stated = is_one_engine(old.stated, new.stated);

    PSK_EACH_PARAM (param) {
        psk_diff_change change = { .child = child,
                                   .name = psk_params[param].name,
                                   .unit = psk_unit_of(new.played, param),
                                   .old = value_of(old, param, as_stated),
                                   .new = value_of(new, param, as_stated) };

        if (as_stated && !old.stated->values[param] && !new.stated->values[param])
            continue;
        if (is_same_value(c, &change, param, old, new))
            compare_files(c, &change, param, old, new);
        else
            note_change(c, change);
    }
}

static psk_strings statements_of(psk_arena *arena, const psk_format *format, const psk_value *code)
{
    return code ? format->plain_code(arena, code->text) : (psk_strings){ 0 };
}

static const psk_value *code_between(psk_arena *arena, psk_strings code, size_t first, size_t end)
{
    psk_text text = { .arena = arena };

    for (size_t i = first; i < end; i++)
        psk_putf(&text, "%s%s", i > first ? "; " : "", code.items[i]);
    return text_value(arena, first < end ? psk_string(&text) : NULL);
}

/* Leaves the statements from the first that differs to the last. False if there are none. */
static bool narrow_code(psk_arena *arena, const psk_format *format, psk_diff_change *change)
{
    psk_strings old = statements_of(arena, format, change->old);
    psk_strings new = statements_of(arena, format, change->new);
    size_t first = 0;

    while (first < old.count && first < new.count &&psk_equal(old.items[first], new.items[first]))
        first++;
    while (first < old.count &&
           first < new.count &&psk_equal(old.items[old.count - 1], new.items[new.count - 1])) {
        old.count--;
        new.count--;
    }
    change->old = code_between(arena, old, first, old.count);
    change->new = code_between(arena, new, first, new.count);
    return change->old || change->new;
}

static bool is_code(const psk_effect *owner, const psk_diff_change *change)
{
    return owner->dialect && owner->dialect->plain_code &&
           (!change->old || change->old->type == PSK_TYPE_TEXT) &&
           (!change->new || change->new->type == PSK_TYPE_TEXT);
}

static void compare_extra(comparison *c, psk_diff_change change, const psk_effect *owner,
                          emitter old, emitter new)
{
    if (owner->dialect)
        change.name = psk_concat(c->arena, owner->dialect->name, ".", change.name);
    if (is_code(owner, &change)) {
        if (narrow_code(c->arena, owner->dialect, &change))
            PSK_PUSH(c->arena, c->changes, change);
    } else if (is_same_value(c, &change, PSK_NO_PARAM, old, new)) {
        compare_files(c, &change, PSK_NO_PARAM, old, new);
    } else {
        note_change(c, change);
    }
}

/* Beside another format, a value that plays no part is no difference. */
static bool plays_a_part(const psk_effect *played, const psk_value *extra)
{
    return psk_is_written(extra) ? !psk_why_ignored(played, extra) : extra->type == PSK_TYPE_TEXT;
}

static void compare_extras(comparison *c, const char *child, emitter old, emitter new)
{
    bool is_one_format = old.stated->dialect == new.stated->dialect;
    psk_extras olds = psk_sorted_extras(c->arena, old.stated);
    psk_extras news = psk_sorted_extras(c->arena, new.stated);

    PSK_EACH (extra, olds) {
        psk_diff_change change = { .child = child, .name = extra->key, .old = extra->value };

        change.new = is_one_format ? psk_extra_of(new.stated, extra->key) : NULL;
        if (is_one_format || plays_a_part(old.played, extra->value))
            compare_extra(c, change, old.stated, old, new);
    }
    PSK_EACH (extra, news) {
        psk_diff_change change = { .child = child, .name = extra->key, .new = extra->value };

        if (is_one_format ? !psk_extra_of(old.stated, extra->key)
                          : plays_a_part(new.played, extra->value))
            compare_extra(c, change, new.stated, old, new);
    }
}

/* A child that cannot be loaded is its overrides alone. */
static emitter child_of(psk_arena *arena, emitter parent, size_t index)
{
    const psk_child *child = &parent.stated->children.items[index];
    const psk_effect *stated = child->merged ? child->merged : child->overrides;

    if (!stated)
        stated = psk_effect_new(arena, parent.stated->dialect);
    if (child->merged && index < parent.played->children.count &&
        parent.played->children.items[index].merged)
        return (emitter){ .stated = stated, .played = parent.played->children.items[index].merged };
    return (emitter){ .stated = stated, .played = stated };
}

static const char *name_of(const psk_child *child)
{
    if (child->path)
        return child->path;
    return child->trigger == PSK_AT_DEATH ? "children at death" : "child in this file";
}

/* Without its folder and extensions, which a conversion changes. */
static bool is_namesake(const psk_child *old, const psk_child *new)
{
    const char *first = psk_name_of(name_of(old));
    const char *second = psk_name_of(name_of(new));
    size_t size = strcspn(first, ".");

    if (!old->path || !new->path)
        return old->trigger == new->trigger;
    return size == strcspn(second, ".") && strncmp(first, second, size) == 0;
}

static bool is_same(const psk_diff_sides *sides, emitter old, emitter new, psk_arena *arena)
{
    comparison c = { .sides = sides, .arena = arena, .only_whether = true };

    compare(&c, "", old, new);
    return c.changes.count == 0;
}

static void compare_child(comparison *c, const char *parent, emitter old, size_t i, emitter new,
                          size_t j)
{
    const psk_child *before = &old.stated->children.items[i];
    const psk_child *after = &new.stated->children.items[j];
    const char *label = psk_child_label(c->arena, parent, name_of(after));

    if (before->trigger != after->trigger)
        note_words(c, label, "trigger", psk_trigger_names[before->trigger],
                   psk_trigger_names[after->trigger]);
    /* Nothing is known of a child that only the other side could load. */
    if (!before->path || !after->path || !before->merged == !after->merged)
        compare(c, label, child_of(c->arena, old, i), child_of(c->arena, new, j));
}

/* Equal children pair off first, so that adding one does not seem to change the rest. */
static void compare_children(comparison *c, const char *label, emitter old, emitter new)
{
    const psk_child *olds = old.stated->children.items;
    const psk_child *news = new.stated->children.items;
    size_t old_count = old.stated->children.count;
    size_t new_count = new.stated->children.count;
    bool *old_done = PSK_ARRAY(c->arena, bool, old_count);
    bool *new_done = PSK_ARRAY(c->arena, bool, new_count);

    for (size_t i = 0; i < old_count; i++)
        for (size_t j = 0; j < new_count && !old_done[i]; j++)
            if (!new_done[j] && olds[i].trigger == news[j].trigger &&
                is_same(c->sides, child_of(c->arena, old, i), child_of(c->arena, new, j), c->arena))
                old_done[i] = new_done[j] = true;
    for (size_t i = 0; i < old_count; i++) {
        for (size_t j = 0; j < new_count && !old_done[i] && !c->only_whether; j++) {
            if (!new_done[j] && is_namesake(&olds[i], &news[j])) {
                old_done[i] = new_done[j] = true;
                compare_child(c, label, old, i, new, j);
            }
        }
        if (!old_done[i])
            note_words(c, label, "child", name_of(&olds[i]), NULL);
    }
    for (size_t j = 0; j < new_count; j++)
        if (!new_done[j])
            note_words(c, label, "child", NULL, name_of(&news[j]));
}

static void compare_arrivals(comparison *c, const char *label, emitter old, emitter new)
{
    emitter before = { .stated = old.stated->on_arrival, .played = old.played->on_arrival };
    emitter after = { .stated = new.stated->on_arrival, .played = new.played->on_arrival };

    if (before.played && after.played)
        compare(c, psk_child_label(c->arena, label, "on arrival"), before, after);
    else if (before.played || after.played)
        note_words(c, label, "on_arrival", before.played ? "a splash" : NULL,
                   after.played ? "a splash" : NULL);
}

static void compare(comparison *c, const char *child, emitter old, emitter new)
{
    const psk_effect *before = old.stated;
    const psk_effect *after = new.stated;

    if (before->kind && after->kind && before->kind != after->kind)
        note_words(c, child, "kind", psk_kind_names[before->kind], psk_kind_names[after->kind]);
    if (before->engine && after->engine && before->engine != after->engine)
        note_words(c, child, "engine", psk_engine_names[before->engine],
                   psk_engine_names[after->engine]);
    compare_parameters(c, child, old, new);
    if (c->only_whether && c->changes.count > 0)
        return;
    compare_extras(c, child, old, new);
    compare_children(c, child, old, new);
    compare_arrivals(c, child, old, new);
}

static emitter emitter_of(const psk_diff_effect *effect)
{
    return (emitter){ .stated = effect->stated, .played = effect->played };
}

psk_diff_changes psk_changes_of(const psk_diff_sides *sides, const psk_diff_effect *old,
                                const psk_diff_effect *new)
{
    comparison c = { .sides = sides, .arena = sides->arena };

    compare(&c, "", emitter_of(old), emitter_of(new));
    return c.changes;
}

bool psk_is_same_effect(const psk_diff_sides *sides, const psk_diff_effect *old,
                        const psk_diff_effect *new)
{
    psk_arena *scratch = psk_subarena(sides->arena);
    bool same = is_same(sides, emitter_of(old), emitter_of(new), scratch);

    psk_arena_free(scratch);
    return same;
}
