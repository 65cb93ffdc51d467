/* What the script that all scenes share is told: when emitters start and stop, and how a projectile
 * flies. The script itself is pskit_effect.gd. */
#include "formats/godot/godot.h"
#include "shared/outputs.h"
#include "sim/rules.h"

#define SCRIPT_STEM "pskit_effect"

/* With no folder to put it in, the script is inside the scene. */
static godot_object *add_script(const godot_part *top)
{
    psk_text text = { .arena = top->scene->arena };

    for (const char *const *line = godot_script_lines; *line; line++)
        psk_put(&text, *line);
    if (top->conversion->destination.has_common_files) {
        psk_side_file file = { SCRIPT_STEM, ".gd", psk_text_payload(psk_string(&text)),
                               .is_common = true };

        return godot_add_file(top->scene, "Script", psk_add_output(top->conversion, file));
    }

    godot_object *script = godot_add_resource(top->scene, "GDScript");

    godot_set_text(script, "script/source", psk_string(&text));
    return script;
}

void godot_give_script(const godot_part *top)
{
    godot_set_resource(top->node, "script", add_script(top));
}

void godot_schedule(godot_part *part, godot_object *emitter, double start, double stop)
{
    stop = fmin(stop, part->cut_short_at);
    if (start > 0)
        godot_set_number(emitter, "metadata/starts_at", start);
    if (isfinite(stop))
        godot_set_number(emitter, "metadata/stops_at", stop);
}

/* Seconds from its start until it stops by itself. */
static double own_end_of(const psk_effect *played)
{
    sim_rules rules = sim_rules_of(played, 1);

    return (rules.wait + sim_own_end(&rules)) * rules.beat;
}

void godot_work_out_ends(godot_part *part)
{
    const godot_part *parent = part->trigger == PSK_WITH_EMITTER ? part->parent : NULL;
    double own_end = own_end_of(part->played);
    double grace = 0;

    if (parent && isfinite(own_end))
        grace = psk_flag(part->played, PSK_ENDS_WITH_PARENT) ? psk_longest_life(parent->played)
                                                             : INFINITY;
    part->cut_short_at = parent ? parent->stops_at + grace : INFINITY;
    part->stops_at = fmin(own_end, part->cut_short_at);
    part->outlasts = parent ? parent->outlasts + grace : 0;
    if (part->cut_short_at >= own_end)
        part->cut_short_at = INFINITY;
}

void godot_end_with_parent(godot_part *part, godot_object *emitter)
{
    if (!godot_property_of(emitter, "metadata/stops_at"))
        godot_schedule(part, emitter, 0, INFINITY);
    if (part->outlasts > 0)
        godot_set_number(emitter, "metadata/outlasts", part->outlasts);
}

void godot_end_pulses(const godot_part *part, godot_object *emitter)
{
    if (godot_is_fitted(part) && psk_choice(part->played, PSK_FADE) == PSK_PULSE)
        godot_set_number(emitter, "metadata/dies_within", psk_longest_life(part->played));
}

void godot_schedule_model(godot_part *part, godot_object *model)
{
    godot_set_bool(model, "metadata/is_model", true);
    if (godot_flies(part))
        godot_set_bool(model, "metadata/pitches", true);
    else
        godot_schedule(part, model, 0, part->stops_at + psk_longest_life(part->played));
    if (part->outlasts > 0)
        godot_set_number(model, "metadata/outlasts", part->outlasts);
}

bool godot_flies(const godot_part *part)
{
    return part->is_top && psk_acts(part->played, PSK_TRAJECTORY);
}

/* A tick's first particle is born on the spiral, and any others on a straight line to it. */
static void set_spiral_steps(godot_object *root, const psk_effect *played)
{
    double tick = psk_number(played, PSK_TICK);

    if (tick > 0)
        godot_set_number(root, "tick", tick);
    if (psk_rate_of(played) * tick > 1 + SIM_INSTANT)
        godot_set_bool(root, "zigzags", true);
}

void godot_add_flight(const godot_part *top, godot_object *root)
{
    const psk_effect *played = top->played;
    double step = psk_number(played, PSK_FLIGHT_SPEED) * psk_number(played, PSK_TICK);
    double arrival = psk_number(played, PSK_ARRIVAL);

    /* The script lists the trajectories in the same order. */
    godot_state(top, root, "trajectory", PSK_TRAJECTORY);
    godot_set_number(root, "speed", 0); /* in place of the script's default */
    godot_state(top, root, "speed", PSK_FLIGHT_SPEED);
    godot_state(top, root, "curve_scale", PSK_FLIGHT_SCALE);
    godot_state(top, root, "frequency", PSK_FLIGHT_FREQUENCY);
    godot_state(top, root, "start_offset", PSK_FLIGHT_OFFSET);
    godot_state(top, root, "arrival_distance", PSK_ARRIVAL);
    if (top->is_flat)
        godot_set_number(root, "pixels_per_unit", top->conversion->scale.pixels_per_unit);
    if (psk_choice(played, PSK_TRAJECTORY) == PSK_SPIRAL)
        set_spiral_steps(root, played);
    if (psk_choice(played, PSK_TRAJECTORY) == PSK_RANDOM)
        godot_approximate(top, PSK_PARAMS(PSK_TRAJECTORY),
                          "the random flight takes the same path each time");
    if (arrival > 0 && step >= 2 * arrival)
        godot_approximate(top, PSK_PARAMS(PSK_FLIGHT_SPEED),
                          "it always arrives, where its own engine may let it fly past");
}
