/* Describes a sprite sheet in TexturePacker's JSON hash form. */
#include "render/parts.h"

#include "base/json_writer.h"
#include "fs/path.h"

enum { DIGITS = 6 };

/* Without the folders that all the labels start with, which are of no use in a game. */
static const char *short_label(const render_job *job, const char *label)
{
    size_t shared = strlen(label);

    PSK_EACH (other, job->subjects)
        while (shared > 0 &&
               (label[shared - 1] != '/' || strncmp(label, other->label, shared) != 0))
            shared--;
    return label + shared;
}

/* Engines keep the frames of all their sheets in one table, so a lone effect takes the sheet's own
 * name. */
static const char *name_animation(psk_arena *arena, const render_job *job,
                                  const render_subject *subject, psk_map *taken)
{
    const char *wanted =
        psk_json_text(arena, job->subjects.count == 1 ? psk_stem_of(arena, job->name)
                                                      : short_label(job, subject->label));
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

static void describe_frame(psk_json_tree frame, const render_stage *stage,
                           const render_animation *animation, render_panel cell)
{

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
    render_locate(&animation->subject->camera, stage, psk_vectorf_of(0, 0, 0), &x, &y);
    add_point(frame, "pivot", x / width, y / height);
    add_point(frame, "anchor", x / width, y / height);
    psk_json_count(frame, "duration", (size_t)animation->milliseconds);
}

static void describe_playback(psk_json_tree playback, const render_animation *animation)
{
    playback.digits = DIGITS;
    psk_json_number(playback, "frameRate", 1000.0 / animation->milliseconds);
    psk_json_bool(playback, "loop", animation->loops);
    psk_json_number(playback, "pixelsPerUnit", animation->subject->camera.scale);
    psk_json_number(playback, "camera", animation->subject->camera.degrees);
}

psk_content render_atlas(const render_job *job, const render_sprites *sprites)
{
    psk_arena *arena = job->arena;
    psk_json_tree root = psk_json_new(arena, "{}");
    psk_json_tree frames = psk_json_object(root, "frames");
    psk_json_tree animations = psk_json_object(root, "animations");
    psk_json_tree meta = psk_json_pack(
        root, "meta", "{s:s,s:s,s:s,s:s,s:{s:i,s:i},s:s}", "app", "psview", "version", job->version,
        "image", psk_json_text(arena, job->name), "format", "RGBA8888", "size", "w",
        (int)sprites->picture.width, "h", (int)sprites->picture.height, "scale", "1");
    psk_json_tree playbacks = psk_json_object(meta, "playback");
    psk_map taken = { 0 };
    psk_text text = { .arena = arena };

    for (size_t i = 0; i < job->subjects.count; i++) {
        const render_animation *animation = &sprites->animations[i];
        const char *name = name_animation(arena, job, animation->subject, &taken);
        psk_json_tree list = psk_json_array(animations, name);

        describe_playback(psk_json_object(playbacks, name), animation);
        for (size_t n = 0; n < animation->count; n++) {
            const char *key = psk_sprintf(arena, "%s_%02zu", name, n);

            psk_json_string(list, NULL, key);
            describe_frame(psk_json_object(frames, key), job->stage, animation,
                           render_cell(sprites, job->stage, animation->first_cell + n));
        }
    }
    psk_put_json(&(psk_json){ .out = &text }, root);
    return psk_content_of(psk_string(&text), text.size);
}
