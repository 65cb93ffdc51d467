/* The nodes of a scene: one for the effect, and one inside it for each child. */
#include "core/path.h"
#include "formats/godot/godot.h"

#include <math.h>

godot_object *godot_add_emitter(godot_part *part)
{
    const char *type = part->is_flat ? "CPUParticles2D" : "CPUParticles3D";
    godot_object *emitter = godot_add_node(part->scene, part->node, type, "particles");

    if (!part->is_flat) {
        if (!part->mesh)
            part->mesh = godot_mesh_of(part);
        godot_set_resource(emitter, "mesh", part->mesh);
    }
    PSK_PUSH(part->scene->arena, part->emitters, emitter);
    return emitter;
}

void godot_schedule(godot_part *part, godot_object *emitter, double start, double stop)
{
    (void)part;
    if (start > 0) {
        godot_set_bool(emitter, "emitting", false);
        godot_set_number(emitter, "metadata/starts_at", start);
    }
    if (isfinite(stop))
        godot_set_number(emitter, "metadata/stops_at", stop);
}

static void add_part(godot_part *part, godot_object *parent, const char *name);

static void add_child(const godot_part *parent, const psk_child *child)
{
    godot_part part = { .conversion = parent->conversion,
                        .scene = parent->scene,
                        .played = child->merged,
                        .parent = parent,
                        .trigger = child->trigger,
                        .is_flat = parent->is_flat };

    if (!child->merged) {
        psk_mark(child->reference, PSK_DROPPED, "its file cannot be found");
        return;
    }
    part.profile =
        psk_profile_as_child(child->merged, &parent->profile, child->trigger, PSK_WITH_EMITTER);
    add_part(&part, parent->node,
             child->path ? psk_stem_of(parent->scene->arena, child->path) : "child");
    if (child->trigger == PSK_WITH_EMITTER)
        psk_mark(child->reference, PSK_KEPT, NULL);
    else
        psk_mark(child->reference, PSK_APPROXIMATED,
                 "Godot cannot start it from a particle, so one emitter stands for all its copies");
}

static void add_part(godot_part *part, godot_object *parent, const char *name)
{
    part->node = godot_add_node(part->scene, parent, part->is_flat ? "Node2D" : "Node3D", name);
    if (part->is_flat)
        godot_fit_flat(part);
    else
        godot_fit(part);
    PSK_EACH (child, part->played->children)
        add_child(part, child);
}

static void compose(psk_text *out, psk_conversion *conversion, const psk_effect *played)
{
    godot_scene scene = { .arena = conversion->arena };
    godot_part top = { .conversion = conversion,
                       .scene = &scene,
                       .played = played,
                       .profile = psk_profile_of(played),
                       .is_flat = played->dialect && played->dialect->is_flat };

    add_part(&top, NULL,
             played->name ? played->name : psk_stem_of(scene.arena, played->document->path));
    godot_write_scene(out, &scene);
}

const psk_format psk_godot = {
    .name = "godot",
    .alias = "tscn",
    .extension = ".tscn",
    .title = "Godot",
    .compose = compose,
    .verify = godot_verify,
};
