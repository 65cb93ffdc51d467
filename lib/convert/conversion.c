#include "convert/conversion.h"

#include "convert/comments.h"
#include "convert/ledger.h"
#include "convert/load.h"
#include "convert/resolve.h"
#include "convert/scaling.h"
#include "fs/exact.h"
#include "fs/path.h"
#include "shared/copies.h"
#include "shared/outputs.h"
#include "shared/state.h"
#include "shared/textures.h"

/* Outputs are read back from here. Nothing can exist below it, so the disk plays no part. */
#define NOWHERE "/dev/null"

static void lay_over(psk_arena *arena, psk_map *overlay, const char *path, const char *text)
{
    psk_content content = psk_content_of(text, strlen(text));

    psk_map_set(arena, overlay, psk_normalize(arena, path),
                psk_copy(arena, &content, sizeof content));
}

/* An output that has kept a suppression gets its lesser findings listed too. */
static bool is_fault(const psk_conversion *conversion, const psk_diagnostic *finding)
{
    return finding->severity == PSK_ERROR &&
           !(conversion->source->partial && finding->rule == PSK_RULE_MISSING_FIELD);
}

/* Returns the first error in the outputs, or NULL. */
static const char *reread(const psk_conversion *conversion, psk_effect **effect)
{
    psk_arena *arena = conversion->arena;
    const psk_format *target = conversion->target;
    const char *in_root = target->paths_from_root ? conversion->destination.folder_in_root : NULL;
    const char *folder = psk_join(arena, NOWHERE, in_root ? in_root : "");
    const char *path = psk_join(arena, folder, target->extension);
    psk_map overlay = { 0 };
    psk_checker c = psk_checker_new(
        arena, (psk_host){ .formats = psk_formats,
                           .fs = { .files = psk_no_files(), .overlay = &overlay } });
    psk_use use = { .base = NOWHERE, .engine = psk_engine_in(target, conversion->engine) };
    psk_content content;

    PSK_EACH (output, conversion->outputs)
        if (output->file.is_effect)
            lay_over(arena, &overlay, output->name ? psk_join(arena, folder, output->name) : path,
                     output->file.payload.bytes);
    c.out.least = PSK_ERROR;
    c.skip_assets = true;
    c.scale = conversion->scale;
    psk_fetch_content(&c, path, &content);
    use.document = psk_read_document(&c, path, content, target);
    if (conversion->source->dialect == target && !conversion->kind)
        use.kind = conversion->source->kind;
    psk_check_use(&c, &use);
    PSK_EACH (finding, c.out.findings)
        if (is_fault(conversion, *finding))
            return (*finding)->message;
    if (effect) {
        psk_effects effects = psk_load_effects(&c, &use);

        *effect = effects.count > 0 ? effects.items[0] : NULL;
    }
    return NULL;
}

/* The first error in the outputs, or NULL. */
static const char *find_fault(const psk_conversion *conversion)
{
    const psk_format *target = conversion->target;
    const char *fault = NULL;

    if (psk_can_read(target))
        return reread(conversion, NULL);
    PSK_EACH (output, conversion->outputs)
        if (!fault && output->file.is_effect)
            fault = target->verify(conversion->arena, output->file.payload.bytes);
    return fault;
}

/* Reading back loads no image. A texture that the source lacks is the white stand-in. */
static void give_texture_sizes(psk_effect *result, const psk_effect *source)
{
    bool is_white = psk_path(result, PSK_TEXTURE) && source->textures.count == 0;

    result->texture_width = is_white ? PSK_WHITE_PIXELS : source->texture_width;
    result->texture_height = is_white ? PSK_WHITE_PIXELS : source->texture_height;
    for (size_t i = 0; i < result->children.count && i < source->children.count; i++) {
        psk_child *child = &result->children.items[i];
        const psk_child *original = &source->children.items[i];

        /* A child that is kept by reference is still the same file. */
        if (!child->merged && original->merged && child->path && original->path &&
            psk_equal(child->path, original->path))
            child->merged = original->merged;
        else if (child->merged && original->merged)
            give_texture_sizes(child->merged, original->merged);
    }
    if (result->on_arrival && source->on_arrival)
        give_texture_sizes(result->on_arrival, source->on_arrival);
}

static psk_effect *play_source(const psk_conversion *conversion)
{
    psk_effect *played = psk_play(conversion->arena, conversion->source, conversion->scale);

    return psk_scaled(conversion->arena, played, conversion->length_factor);
}

static const psk_effect *without_splash(psk_arena *arena, const psk_effect *effect)
{
    psk_effect *alone = psk_shallow_copy(arena, effect);

    alone->on_arrival = NULL;
    return alone;
}

bool psk_compare_outputs(const psk_conversion *conversion, psk_comparison *difference)
{
    psk_arena *arena = conversion->arena;
    const psk_effect *source = conversion->source;
    psk_effect *result = NULL;

    if (psk_can_read(conversion->target))
        reread(conversion, &result);
    if (!result)
        return false;
    give_texture_sizes(result, source);

    const psk_effect *played = play_source(conversion);

    if (conversion->splash_output)
        played = without_splash(arena, played);
    *difference = psk_compare(arena, played, psk_play(arena, result, conversion->scale),
                              psk_is_flat(conversion->target) || psk_flag(played, PSK_FLAT));
    return true;
}

/* The path to a file beside the output, as `referrer` needs it. */
static const char *path_for(const psk_conversion *conversion, const psk_effect *referrer,
                            bool is_override, const char *name)
{
    psk_arena *arena = conversion->arena;

    if (!is_override)
        return psk_path_beside_output(conversion, referrer, name);
    return psk_relative(arena, referrer->base,
                        psk_normalize(arena, psk_join(arena, psk_source_folder(conversion), name)));
}

/* The file that `value` names, if that is an image; or NULL. */
static const char *extra_image(psk_arena *arena, const psk_fs *fs, const psk_effect *loaded,
                               const psk_value *value)
{
    if (value->type != PSK_TYPE_PATH || psk_image_type_of_name(value->text) == PSK_IMAGE_UNKNOWN)
        return NULL;
    /* The one that is drawn has been found already, however its path starts. */
    if (loaded->texture_file && !psk_exists_exactly(fs, loaded->base, value->text) &&
        psk_equal(psk_name_of(value->text), psk_name_of(loaded->texture_file)))
        return loaded->texture_file;
    return psk_normalize(arena,
                         psk_join(arena, loaded->base, psk_replace(arena, value->text, "\\", "/")));
}

static const psk_value *with_text(psk_arena *arena, const psk_value *value, const char *text)
{
    psk_value *copy = psk_copy(arena, value, sizeof *value);

    copy->text = text;
    return copy;
}

/* An embedded image stays where it is. */
static void repoint_textures(psk_conversion *conversion, psk_effect *effect,
                             const psk_effect *loaded, const psk_effect *referrer, bool is_override)
{
    psk_arena *arena = conversion->arena;
    const char **paths = PSK_ARRAY(arena, const char *, loaded->textures.count + 1);
    bool has_list = loaded->textures_by_path.count > 0;

    if (has_list ? !effect->values[PSK_TEXTURES] : !psk_path(effect, PSK_TEXTURE))
        return;
    for (size_t i = 0; i < loaded->textures.count; i++) {
        const psk_texture *texture = &loaded->textures.items[i];
        const char *name =
            texture->data ? NULL : psk_copy_texture(conversion, loaded, texture, PSK_UNCHANGED);

        paths[i] = name ? path_for(conversion, referrer, is_override, name) : NULL;
    }
    if (has_list)
        effect->values[PSK_TEXTURES] =
            psk_renamed_textures(arena, loaded, effect->values[PSK_TEXTURES], paths);
    else if (paths[0])
        effect->values[PSK_TEXTURE] = with_text(arena, effect->values[PSK_TEXTURE], paths[0]);
}

/* Points `effect` at copies of the assets that were found for it as `loaded`. The paths start
 * from `referrer`: the effect whose file it is, or the merged child whose overrides `effect` holds.
 */
static void repoint(psk_conversion *conversion, psk_effect *effect, const psk_effect *loaded,
                    const psk_effect *referrer, bool is_override)
{
    repoint_textures(conversion, effect, loaded, referrer, is_override);

    const char *model =
        psk_path(effect, PSK_MODEL) ? psk_copy_asset(conversion, loaded, PSK_MODEL, false) : NULL;

    if (model)
        effect->values[PSK_MODEL] = with_text(conversion->arena, effect->values[PSK_MODEL],
                                              path_for(conversion, referrer, is_override, model));
    PSK_EACH (extra, effect->extras) {
        const char *file = extra_image(conversion->arena, conversion->fs, loaded, extra->value);
        psk_copying how = { .reading = psk_image_reading_of(loaded) };
        const char *name = file ? psk_copy_file(conversion, file, how) : NULL;

        if (name)
            extra->value = with_text(conversion->arena, extra->value,
                                     path_for(conversion, referrer, is_override, name));
    }
}

static const char *stated_text(psk_conversion *conversion, psk_effect *stated, bool *is_checked);

/* The copy has the overrides merged into it, so the reference needs none. */
static void bring_child(psk_conversion *conversion, psk_effect *parent, psk_child *child,
                        psk_effect *merged)
{
    const char *name =
        psk_add_child_output(conversion, child, stated_text(conversion, merged, &(bool){ false }));

    child->path = psk_path_beside_output(conversion, parent, name);
    child->reference = with_text(conversion->arena, child->reference, child->path);
    /* The ledger sees only the parent, so what the copy leaves behind is named there. */
    PSK_EACH (leftover, merged->leftovers)
        PSK_PUSH(conversion->arena, parent->leftovers, *leftover);
    if (child->overrides)
        PSK_EACH (leftover, child->overrides->leftovers)
            PSK_PUSH(conversion->arena, parent->leftovers, *leftover);
    child->overrides = NULL;
}

/* Whether the child's own conversion will be just where the reference leads. */
static bool is_mirrored(const psk_conversion *conversion, const psk_effect *parent,
                        const psk_child *child, const psk_effect *merged)
{
    psk_arena *arena = conversion->arena;
    const char *folder = conversion->destination.mirrored;
    const char *file = merged->document->path;
    const char *base = folder ? psk_below(folder, parent->base) : NULL;

    if (!base || parent->is_child || (child->overrides && child->overrides->children.count > 0))
        return false;
    if (!psk_equal(psk_output_base(conversion, parent), parent->base))
        return false;
    /* A psjson child of an effect in another format gets another extension. */
    if (!conversion->target->is_neutral && merged->document->format != conversion->target)
        return false;
    return psk_below(folder, file) &&
           psk_map_get(&conversion->destination.mirrored_children, file) &&
           psk_equal(psk_below(folder, file),
                     psk_normalize(arena, psk_join(arena, base, child->path)));
}

/* Gathers what goes with `effect`, which is `owner` or a child that is written inside it. `loaded`
 * is the same effect with its assets and children found. */
static void gather(psk_conversion *conversion, psk_effect *owner, psk_effect *effect,
                   const psk_effect *loaded)
{
    repoint(conversion, effect, loaded, owner, false);
    for (size_t i = 0; i < effect->children.count && i < loaded->children.count; i++) {
        psk_child *child = &effect->children.items[i];
        psk_effect *merged = loaded->children.items[i].merged;

        if (!merged)
            continue;
        if (!child->path)
            gather(conversion, owner, child->overrides, merged);
        else if (!is_mirrored(conversion, owner, child, merged))
            bring_child(conversion, owner, child, merged);
        else if (child->overrides)
            repoint(conversion, child->overrides, merged, merged, true);
    }
    if (effect->on_arrival)
        gather(conversion, owner, effect->on_arrival, loaded->on_arrival);
}

/* Sets `is_checked` if the writer vouches for the text, which spares reading it back. */
static const char *text_of(const psk_conversion *conversion, const psk_effect *effect,
                           bool *is_checked)
{
    psk_text text = { .arena = conversion->arena };

    if (!conversion->target->write_checked)
        return psk_written_text(conversion, effect);
    *is_checked = conversion->target->write_checked(&text, effect, conversion->scale);
    return psk_string(&text);
}

/* Points `stated` at the copies of whatever goes with it, and writes it. */
static const char *stated_text(psk_conversion *conversion, psk_effect *stated, bool *is_checked)
{
    const psk_format *target = conversion->target;
    bool retargets = target->retarget && conversion->engine != stated->engine;

    if (psk_copies_assets(conversion))
        gather(conversion, stated, stated, stated);
    /* A child's copy has its assets beside it, wherever the original's paths started. */
    if (stated->is_child)
        stated->base = psk_folder_of(conversion->arena, stated->document->path);
    else
        stated->base = psk_output_base(conversion, stated);
    return psk_restore_comments(
        conversion, stated,
        text_of(conversion, retargets ? target->retarget(conversion, stated) : stated, is_checked));
}

static void add_main(psk_conversion *conversion, const char *text)
{
    PSK_PUSH(conversion->arena, conversion->outputs,
             (psk_named_file){ .file = { .payload = psk_text_payload(text), .is_effect = true } });
}

/* False if what it wrote cannot be loaded. */
static bool write_stated(psk_conversion *conversion)
{
    psk_arena *arena = conversion->arena;
    psk_effect *stated = psk_copy_with_children(
        arena, psk_scaled(arena, conversion->source, conversion->length_factor));
    psk_effect *written = NULL;
    bool is_checked = false;

    add_main(conversion, stated_text(conversion, stated, &is_checked));
    /* An engine's own format may round a value, which only reading it back shows. */
    if (is_checked && conversion->target->is_neutral)
        written = stated;
    else
        conversion->refusal = reread(conversion, &written);
    if (!written)
        return false;
    if (conversion->engine != stated->engine || conversion->target->upgrades)
        psk_mark_by_playing(conversion, stated, written);
    psk_mark_by_comparing(conversion, stated, written);
    psk_mark_unscaled(conversion, stated, true);
    psk_write_ledger(conversion, stated, NULL);
    return true;
}

/* A splash that the source holds goes to a file of its own. It comes first, since the main output
 * is the last. */
static void write_splash_apart(psk_conversion *conversion, const psk_effect *splash)
{
    psk_kind asked = conversion->kind;
    bool is_checked = false;

    conversion->kind = conversion->target->has_kinds ? PSK_SPLASH : PSK_NO_KIND;

    const char *text = text_of(conversion, psk_lower_for(conversion, splash), &is_checked);

    conversion->kind = asked;
    conversion->splash_output =
        psk_add_child_output(conversion, &(psk_child){ .path = "splash" }, text);
}

static const char *lowered_text(psk_conversion *conversion, const psk_effect *played,
                                bool *is_checked)
{
    if (played->on_arrival) {
        write_splash_apart(conversion, played->on_arrival);
        played = without_splash(conversion->arena, played);
    }
    return text_of(conversion, psk_lower_for(conversion, played), is_checked);
}

static const char *played_text(psk_conversion *conversion, psk_effect *played, bool *is_checked)
{
    psk_text text = { .arena = conversion->arena };

    if (conversion->resolves)
        return text_of(conversion, psk_resolve(conversion, played), is_checked);
    if (!conversion->target->compose)
        return lowered_text(conversion, played, is_checked);
    conversion->target->compose(&text, conversion, played);
    return psk_string(&text);
}

static void write_played(psk_conversion *conversion)
{
    psk_effect *played = play_source(conversion);
    bool is_checked = false;

    add_main(conversion, played_text(conversion, played, &is_checked));
    if (!conversion->refusal && !is_checked)
        conversion->refusal = find_fault(conversion);
    psk_mark_unscaled(conversion, played, false);
    psk_write_ledger(conversion, conversion->source, played);
}

static bool is_all_in_dialect(const psk_effect *effect, const psk_format *dialect)
{
    PSK_EACH (child, effect->children)
        if (child->path && child->merged && !is_all_in_dialect(child->merged, dialect))
            return false;
    return effect->dialect == dialect;
}

static bool can_stay_stated(const psk_conversion *conversion)
{
    const psk_format *target = conversion->target;
    const psk_effect *stated = conversion->source;

    if (target->is_neutral)
        return !conversion->resolves;
    if (stated->on_arrival)
        return false;
    if (target->has_kinds && conversion->kind && conversion->kind != stated->kind)
        return false;
    /* Children that come along must be in the target's format too. */
    return psk_copies_assets(conversion) ? is_all_in_dialect(stated, target)
                                         : stated->dialect == target;
}

/* A format with no engines of its own only carries the source's along. */
static psk_engine output_engine(const psk_conversion *conversion, const psk_effect *stated)
{
    const psk_format *target = conversion->target;
    psk_engine asked = psk_engine_in(target, conversion->engine);

    if (!target->engines)
        return stated->engine;
    return asked ? asked : psk_engine_in(target, stated->engine);
}

/* Takes out a splash that the output cannot hold, which the ledger then tells of. */
static const psk_effect *what_travels(const psk_conversion *conversion, const psk_effect *stated)
{
    bool has_place = conversion->target->is_neutral || conversion->destination.stem;

    if (!stated->on_arrival || psk_writes_attacks(conversion) ||
        (psk_holds_splash(stated) && has_place))
        return stated;
    return without_splash(conversion->arena, stated);
}

void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated)
{
    conversion->source = what_travels(conversion, stated);
    conversion->ledger = psk_ledger_new(conversion->arena);
    conversion->engine = output_engine(conversion, stated);

    if (conversion->log && psk_awaits_texture(stated))
        psk_remark(conversion->log, PSK_OK, "%s: " PSK_NAMES_NO_TEXTURE, conversion->shown);

    bool is_scalable = psk_scales_as_stated(conversion);

    if (!is_scalable && conversion->target->is_neutral)
        conversion->resolves = true;
    if (is_scalable && can_stay_stated(conversion)) {
        if (write_stated(conversion) || conversion->target->is_neutral)
            return;
        /* An edited psjson may say what its own format cannot. It is then lowered like any other.
         */
        conversion->outputs.count = conversion->assumed.count = 0;
        conversion->ledger = psk_ledger_new(conversion->arena);
        conversion->refusal = NULL;
    }
    write_played(conversion);
}
