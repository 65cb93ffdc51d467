/* The nodes of a scene: one for the effect, and one inside it for each child. */
#include "formats/godot/godot.h"
#include "fs/path.h"
#include "model/particle.h"
#include "shared/outputs.h"

#include <math.h>

godot_object *godot_add_emitter(godot_part *part)
{
    const char *type = part->is_flat ? "CPUParticles2D" : "CPUParticles3D";
    godot_object *emitter = godot_add_node(part->scene, part->node, type, part->name);

    if (!part->is_flat)
        godot_give_mesh(part, emitter);
    PSK_PUSH(part->scene->arena, part->emitters, emitter);
    return emitter;
}

static const char *name_of(const psk_effect *played)
{
    const char *file = psk_name_of(played->document->path);
    const char *extension = played->document->format->extension;

    if (played->name)
        return played->name;
    if (psk_ends_with_any_case(file, extension))
        return psk_strndup(played->arena, file, strlen(file) - strlen(extension));
    return psk_stem_of(played->arena, file);
}

godot_object *godot_add_holder(const godot_part *part, godot_object *parent, const char *name)
{
    return godot_add_node(part->scene, parent, part->is_flat ? "Node2D" : "Node3D", name);
}

/* A model that does not fly points along its effect's direction, if that has a level part. */
static void point_model(godot_object *model, const psk_effect *played)
{
    double x = psk_part(played, PSK_DIRECTION, 0);
    double y = psk_part(played, PSK_DIRECTION, 1);
    double z = psk_part(played, PSK_DIRECTION, 2);

    if (x != 0 || z != 0)
        godot_set_vector3(model, "rotation", psk_vector_of(-atan2(y, hypot(x, z)), atan2(x, z), 0));
}

static void add_model(godot_part *part)
{
    if (part->is_flat)
        return;

    psk_exported_model exported = psk_export_model(part->conversion, part->played);

    if (!exported.path)
        return;

    godot_object *model = godot_add_node(part->scene, part->node, "Node3D", "model");

    model->source = godot_add_file(part->scene, "PackedScene", exported.path);
    godot_dress_model(part, model, &exported.mesh);
    if (!godot_flies(part))
        point_model(model, part->played);
    if (part->is_hidden)
        godot_set_bool(model, "visible", false);
    else
        godot_schedule_model(part, model);
}

/* A scene has no time of day, so it shows what goes with the top effect. */
static void settle_visibility(godot_part *part)
{
    psk_shown shown = (psk_shown)psk_choice(part->played, PSK_SHOWN);

    part->is_night = part->parent ? part->parent->is_night : shown == PSK_BY_NIGHT;
    part->is_hidden = shown != PSK_ALWAYS && shown != (part->is_night ? PSK_BY_NIGHT : PSK_BY_DAY);
    if (shown == PSK_BY_DAY || shown == PSK_BY_NIGHT)
        godot_approximate(part, PSK_PARAMS(PSK_SHOWN),
                          part->is_hidden ? "Godot has no time of day, so its emitters are hidden"
                                          : "Godot has no time of day, so it is always shown");
}

static bool is_sideways(const psk_effect *played, psk_param param)
{
    return psk_part(played, param, 0) != 0 || psk_part(played, param, 2) != 0;
}

/* In Godot, births always turn with their node. */
static void mark_turning(const godot_part *part)
{
    const psk_effect *played = part->played;
    const char *how = "it turns with the node, where the source's does not turn with its effect";

    if (!psk_flag(played, PSK_OFFSET_TURNS) && is_sideways(played, PSK_OFFSET))
        godot_approximate(part, PSK_PARAMS(PSK_OFFSET), how);
    if (psk_flag(played, PSK_VELOCITY_TURNS))
        return;
    if (is_sideways(played, PSK_VELOCITY))
        godot_approximate(part, PSK_PARAMS(PSK_VELOCITY), how);
    if (psk_choice(played, PSK_SHAPE) == PSK_COLUMN && is_sideways(played, PSK_DIRECTION))
        godot_approximate(part, PSK_PARAMS(PSK_DIRECTION), how);
}

static void add_emitters(godot_part *part)
{
    if (part->is_flat) {
        godot_fit_flat(part);
    } else if (godot_is_fitted(part)) {
        godot_fit(part);
        godot_add_smooth_look(part);
    } else {
        godot_fit_smooth(part);
    }
    godot_mark_team_color(part);
    PSK_EACH (emitter, part->emitters) {
        godot_finish_look(part, *emitter);
        godot_end_with_parent(part, *emitter);
        godot_end_pulses(part, *emitter);
        if (part->is_hidden)
            godot_set_bool(*emitter, "visible", false);
    }
}

static void fill_part(godot_part *part);

static godot_part part_beside(const godot_part *other, const psk_effect *played)
{
    return (godot_part){ .conversion = other->conversion,
                         .scene = other->scene,
                         .played = played,
                         .name = name_of(played),
                         .is_flat = other->is_flat };
}

static void add_child(const godot_part *parent, const psk_child *child)
{
    godot_part part =
        part_beside(parent, psk_with_inherited_color(parent->scene->arena, child->merged,
                                                     parent->played, child->trigger));
    psk_start start = { .parent = &parent->steady,
                        .from = child->trigger,
                        .to = PSK_WITH_EMITTER,
                        .at = psk_place_of_children(parent->played) };

    part.parent = parent;
    part.trigger = child->trigger;
    if (!child->path)
        part.name = "child";
    part.node = godot_state_child(parent, child, part.name);
    if (!part.is_flat && child->trigger == PSK_WITH_EMITTER) {
        godot_state(parent, part.node, "position", PSK_CHILD_OFFSET);
        start.at = (psk_vector){ 0 };
    }
    part.steady = psk_steady(part.played, start);
    fill_part(&part);
    if (child->trigger != PSK_WITH_EMITTER)
        psk_approximate(
            parent->conversion->ledger, child->reference,
            "Godot cannot start it from a particle, so fixed emitters replace its copies");
}

static void fill_part(godot_part *part)
{
    settle_visibility(part);
    godot_work_out_ends(part);
    add_emitters(part);
    godot_settle_emitters(part);
    mark_turning(part);
    add_model(part);
    PSK_EACH (child, part->played->children) {
        if (child->merged)
            add_child(part, child);
        else
            psk_drop(part->conversion->ledger, child->reference, "its file cannot be found");
    }
}

/* The script finds the nodes "flight" and "splash" by their names. */
static void add_projectile(godot_part *top)
{
    godot_object *root = top->node;

    godot_add_flight(top, root);
    top->node = godot_add_holder(top, root, "flight");
    fill_part(top);
    if (!top->played->on_arrival)
        return;

    godot_part splash = part_beside(top, top->played->on_arrival);

    splash.steady = psk_steady(splash.played, (psk_start){ 0 });
    splash.node = godot_add_holder(&splash, root, "splash");
    fill_part(&splash);
}

static void compose(psk_text *out, psk_conversion *conversion, const psk_effect *played)
{
    godot_scene scene = { .arena = conversion->arena };
    godot_part top = { .conversion = conversion,
                       .scene = &scene,
                       .played = played,
                       .name = name_of(played),
                       .steady = psk_steady(played, (psk_start){ 0 }),
                       .is_top = true,
                       .is_flat = psk_flag(played, PSK_FLAT) };

    top.node = godot_add_holder(&top, NULL, top.name);
    godot_give_script(&top);
    if (godot_flies(&top))
        add_projectile(&top);
    else
        fill_part(&top);
    godot_order_drawing(&top);
    godot_write_scene(out, &scene);
}

const psk_format psk_godot = {
    .needs_utf8_names = true,
    .refuses_backslashes = true,
    .shares_assets = true,
    .adds_glow = true,
    .name = "godot",
    .alias = "tscn",
    .extension = ".tscn",
    .title = "Godot",
    .takes_image = godot_takes_image,
    .compose = compose,
    .verify = godot_verify,
};
