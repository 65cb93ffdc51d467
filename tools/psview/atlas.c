/* Describes a sprite sheet in TexturePacker's JSON hash form, and saves the two together. */
#include "psview/psview.h"

#include "base/json_writer.h"
#include "fs/path.h"
#include "fs/save.h"
#include "syntax/json_reader.h"

enum { MOST_ATLAS_BYTES = 256 * 1024 * 1024, DIGITS = 6 };

static const char *image_name(const psview_order *order)
{
    return psk_name_of(order->settings->output);
}

static bool is_own_atlas(psk_arena *arena, const char *path)
{
    psk_content old;

    if (psk_read_file(arena, &psk_disk, path, MOST_ATLAS_BYTES, &old) != 0)
        return false;

    const char *app = psk_json_find_key(old.bytes, old.bytes, "app");

    return old.size == 0 || (app && psk_starts_with(app, "\"psview\""));
}

bool psview_may_write_atlas(cli *c, psk_plan *plan, const psview_order *order)
{
    psk_slot slot = psk_plan_look(plan, order->atlas);
    const char *fault = NULL;

    if (slot.read_as)
        fault = "is a file that this run reads";
    else if (psk_equal(slot.place, psk_plan_look(plan, order->output).place))
        fault = "is the picture itself";
    if (fault) {
        cli_fail(c,
                 "the atlas would go to %s, which %s, and will not be overwritten; give another -o",
                 order->atlas, fault);
    } else if (slot.exists && !order->settings->force && !is_own_atlas(c->arena, order->atlas)) {
        cli_fail(c, "the atlas would go to %s, which psview did not make; --force overwrites it",
                 order->atlas);
        return false;
    }
    return !fault;
}

/* Without the folders that all the labels start with, which are of no use in a game. */
static const char *short_label(const psview_order *order, const char *label)
{
    size_t shared = strlen(label);

    PSK_EACH (other, order->subjects)
        while (shared > 0 &&
               (label[shared - 1] != '/' || strncmp(label, other->label, shared) != 0))
            shared--;
    return label + shared;
}

/* Engines keep the frames of all their sheets in one table, so a lone effect takes the sheet's own
 * name. */
static const char *name_animation(psk_arena *arena, const psview_order *order,
                                  const psview_subject *subject, psk_map *taken)
{
    const char *wanted =
        psk_json_text(arena, order->subjects.count == 1 ? psk_stem_of(arena, image_name(order))
                                                        : short_label(order, subject->label));
    const char *name = wanted;

    for (size_t n = 2; psk_map_get(taken, name); n++)
        name = psk_sprintf(arena, "%s-%zu", wanted, n);
    psk_map_set(arena, taken, name, taken);
    return name;
}

static void add_point(psk_json_tree frame, const char *key, double x, double y)
{
    psk_json_tree point = psk_json_object(frame, key);

    point.digits = DIGITS;
    psk_json_number(point, "x", x);
    psk_json_number(point, "y", y);
}

static void describe_frame(psk_json_tree frame, const psview_stage *stage,
                           const psview_animation *animation, psview_panel cell)
{
    static const float origin[3] = { 0 };
    int width = (int)stage->width;
    int height = (int)stage->height;
    double x;
    double y;

    psk_json_pack(frame, "frame", "{s:i,s:i,s:i,s:i}", "x", (int)cell.x, "y", (int)cell.y, "w",
                  width, "h", height);
    psk_json_bool(frame, "rotated", false);
    psk_json_bool(frame, "trimmed", false);
    psk_json_pack(frame, "spriteSourceSize", "{s:i,s:i,s:i,s:i}", "x", 0, "y", 0, "w", width, "h",
                  height);
    psk_json_pack(frame, "sourceSize", "{s:i,s:i}", "w", width, "h", height);
    /* TexturePacker has one name for it, and PixiJS reads another. */
    psview_locate(&animation->subject->camera, stage, origin, &x, &y);
    add_point(frame, "pivot", x / width, y / height);
    add_point(frame, "anchor", x / width, y / height);
    psk_json_count(frame, "duration", (size_t)animation->milliseconds);
}

static void describe_playback(psk_json_tree playback, const psview_animation *animation)
{
    playback.digits = DIGITS;
    psk_json_number(playback, "frameRate", 1000.0 / animation->milliseconds);
    psk_json_bool(playback, "loop", animation->loops);
    psk_json_number(playback, "pixelsPerUnit", animation->subject->camera.scale);
    psk_json_number(playback, "camera", animation->subject->camera.degrees);
}

static psk_text describe(psk_arena *arena, const psview_order *order, const psview_sprites *sprites)
{
    psk_json_tree root = psk_json_new(arena, "{}");
    psk_json_tree frames = psk_json_object(root, "frames");
    psk_json_tree animations = psk_json_object(root, "animations");
    psk_json_tree meta = psk_json_pack(
        root, "meta", "{s:s,s:s,s:s,s:s,s:{s:i,s:i},s:s}", "app", "psview", "version",
        psk_version(), "image", psk_json_text(arena, image_name(order)), "format", "RGBA8888",
        "size", "w", (int)sprites->picture.width, "h", (int)sprites->picture.height, "scale", "1");
    psk_json_tree playbacks = psk_json_object(meta, "playback");
    psk_map taken = { 0 };
    psk_text text = { .arena = arena };

    for (size_t i = 0; i < order->subjects.count; i++) {
        const psview_animation *animation = &sprites->animations[i];
        const char *name = name_animation(arena, order, animation->subject, &taken);
        psk_json_tree list = psk_json_array(animations, name);

        describe_playback(psk_json_object(playbacks, name), animation);
        for (size_t n = 0; n < animation->count; n++) {
            const char *key = psk_sprintf(arena, "%s_%02zu", name, n);

            psk_json_string(list, NULL, key);
            describe_frame(psk_json_object(frames, key), order->stage, animation,
                           psview_cell(sprites, order->stage, animation->first_cell + n));
        }
    }
    psk_put_json(&(psk_json){ .out = &text }, root);
    return text;
}

/* The atlas goes first, since it is small enough to put back if the picture cannot be written. */
static void write_both(cli *c, const psview_order *order, psk_text atlas, psk_content picture)
{
    psk_content old;
    bool had_one = psk_read_file(c->arena, &psk_disk, order->atlas, MOST_ATLAS_BYTES, &old) == 0;
    int error = psk_write_file(order->atlas, atlas.bytes, atlas.size);

    if (error) {
        cli_fail(c, "cannot write %s: %s", order->atlas, psk_file_error(error));
        return;
    }
    error = psk_write_file(order->output, picture.bytes, picture.size);
    if (!error)
        return;
    cli_fail(c, "cannot write %s: %s", order->settings->output, psk_file_error(error));
    error =
        had_one ? psk_write_file(order->atlas, old.bytes, old.size) : psk_remove_file(order->atlas);
    if (error)
        cli_fail(c, "cannot take back %s, which does not fit its picture: %s", order->atlas,
                 psk_file_error(error));
}

void psview_save_sprites(cli *c, const psview_order *order, const psview_sprites *sprites)
{
    psk_png_options png = { .has_alpha = true, .is_marked = true };

    write_both(c, order, describe(c->arena, order, sprites),
               psk_encode_png(c->arena, &sprites->picture, png));
}
