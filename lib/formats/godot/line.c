/* Lines in 3D. The shader stretches a quad from the particle to its tail, and turns it to the
 * camera. */
#include "formats/godot/look.h"
#include "sim/rules.h"

#define SLIGHT_STRETCH 1.1
#define MOST_STRETCH 8

typedef struct {
    psk_box tail;          /* from the particle, in its own axes */
    bool follows_velocity; /* its Y axis does */
    double stretch; /* it stands for this many of the source's lengths, and is as much fainter */
    const char *loss;
} line;

static double moment_of(const psk_effect *played)
{
    return psk_acts(played, PSK_TICK) ? psk_number(played, PSK_TICK) : SIM_SLICE;
}

/* Where the source's lines join up into a trail, each emitter's must too, though it has only a
 * share of them. */
static line line_in_flight(const psk_effect *played, const godot_object *emitter)
{
    double tick = psk_number(played, PSK_TICK);
    double gap = godot_number_of(emitter, "lifetime", 1) / godot_number_of(emitter, "amount", 1);
    bool is_joined = psk_number(played, PSK_RATE) * tick > 1 - SIM_INSTANT;
    double stretch = is_joined && gap > tick && gap < MOST_STRETCH * tick ? gap / tick : 1;
    double length = fabs(psk_number(played, PSK_FLIGHT_SPEED)) * moment_of(played);

    return (line){ .tail.middle.z = -length * stretch,
                   .stretch = stretch,
                   .loss = "each line gets the mean length, and runs back along the flight" };
}

static line line_along_velocity(double length)
{
    return (line){
        .tail.middle.y = -length,
        .follows_velocity = true,
        .stretch = 1,
        .loss = "each line gets the mean length, and points back along its particle's motion"
    };
}

/* The source's line is the way from its place of birth to the emitter. The shader does not know
 * that place, but a particle that flies outwards shows it by its velocity. */
static line line_to_emitter(const psk_effect *played)
{
    psk_box offset = psk_box_at(played, PSK_OFFSET);
    psk_box shape = psk_launch_of(played).place;
    psk_box birth = psk_add_boxes(offset, shape);
    psk_shape kind = (psk_shape)psk_choice(played, PSK_SHAPE);
    bool flies_outwards =
        (kind == PSK_SPHERE || kind == PSK_CONE) && psk_number(played, PSK_SPEED) > 0;

    if (flies_outwards && psk_mean_square(shape) > psk_mean_square(offset))
        return line_along_velocity(sqrt(psk_mean_square(birth)));
    return (line){
        .tail = { psk_times(birth.middle, -1), birth.spread },
        .stretch = 1,
        .loss =
            "each line's tail gets a random offset, and not the one that its particle was born at"
    };
}

static line line_of(const godot_part *part, const godot_object *emitter)
{
    const psk_effect *played = part->played;
    psk_box velocity = psk_box_at(part->steady.effect, PSK_VELOCITY);

    if (godot_flies(part))
        return line_in_flight(played, emitter);
    if (psk_choice(played, PSK_TAIL) == PSK_TAIL_AT_EMITTER)
        return line_to_emitter(played);
    return line_along_velocity(sqrt(psk_mean_square(velocity)) * moment_of(played));
}

static void mark_losses(const godot_part *part, const line *drawn)
{
    godot_approximate(part, PSK_PARAMS(PSK_PRIMITIVE, PSK_TAIL), drawn->loss);
    godot_approximate(part, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_SIZE_SPREAD),
                      "a line keeps its first width, in units as --pixels-per-unit says");
}

void godot_draw_as_lines(const godot_part *part, godot_object *emitter)
{
    line drawn = line_of(part, emitter);
    godot_object *material = godot_material_of(emitter);
    double pixels = fmax(round(fabs(psk_number(part->played, PSK_SIZE))), 1);
    double reach = psk_length(drawn.tail.middle) + psk_length(drawn.tail.spread);

    godot_set_number(material, "shader_parameter/line_width",
                     pixels * part->conversion->length_factor /
                         part->conversion->scale.pixels_per_unit);
    godot_set_vector3(material, "shader_parameter/tail", drawn.tail.middle);
    godot_set_vector3(material, "shader_parameter/tail_spread", drawn.tail.spread);
    if (drawn.stretch > SLIGHT_STRETCH)
        godot_set_number(material, "shader_parameter/opacity", 1 / drawn.stretch);
    /* A scale would change the length too. */
    godot_unset(emitter, "scale_amount_min");
    godot_unset(emitter, "scale_amount_max");
    godot_unset(emitter, "scale_amount_curve");
    godot_set_number(emitter, "extra_cull_margin", reach);
    if (drawn.follows_velocity)
        godot_set_bool(emitter, "particle_flag_align_y", true);
    if (godot_flies(part))
        godot_set_bool(emitter, "metadata/pitches", true);
    mark_losses(part, &drawn);
}
