/* Which parameters each of an emitter's properties states. A value is kept only if one of its
 * properties is in the scene, so a property that is forgotten shows as a loss. */
#include "formats/godot/godot.h"

enum { MOST_PARAMS = 20 };

/* Some parameters act only through what the fit saw in playing the effect, and it misses others. */
typedef enum { ANY, FITTED, SMOOTH } emitter_kind;

typedef struct {
    const char *properties; /* any one of these */
    psk_param params[MOST_PARAMS];
    emitter_kind only;
} row;

/* clang-format off */
static const row rows[] = {
    { "amount", { PSK_RATE, PSK_GAP, PSK_BURST, PSK_DELAY, PSK_WAIT, PSK_DURATION, PSK_LOOPING, PSK_POOL,
                  PSK_WHEN_FULL, PSK_ENDS_WITH_PARENT } },
    { "amount", { PSK_WAVE, PSK_CHANCE, PSK_STARTS_LATE }, SMOOTH },
    { "amount", { PSK_RATE_FADE, PSK_STATIC_COUNT, PSK_TICK, PSK_DECIMALS, PSK_FADE_LATE, PSK_LINGERS }, FITTED },
    { "lifetime", { PSK_LIFE, PSK_LIFE_SPREAD } },
    { "lifetime", { PSK_LIFE_FALLOFF, PSK_SKIPS, PSK_LIFE_WRAPS }, FITTED },
    { "preprocess", { PSK_PRERUN } },
    { "metadata/cuts_off", { PSK_CUT_OFF } },
    { "position", { PSK_OFFSET } },
    { "emission_shape", { PSK_OFFSET, PSK_OFFSET_SPREAD } },
    { "direction", { PSK_SHAPE, PSK_RADIUS, PSK_MIN_RADIUS, PSK_SPEED, PSK_DIRECTION, PSK_VELOCITY,
                     PSK_VELOCITY_SPREAD, PSK_CONE_ANGLE, PSK_ARC, PSK_HEADING, PSK_VERTICAL_SPREAD,
                     PSK_VERTICAL_BIAS, PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS } },
    { "direction", { PSK_OFFSET_TURNS, PSK_VELOCITY_TURNS }, FITTED },
    { "direction", { PSK_SPEED_SPREAD, PSK_BEARING, PSK_BEARING_STEP, PSK_OUTWARD, PSK_ORBIT_RADIUS,
                     PSK_ORBIT_RADIUS_SPREAD, PSK_ORBIT_RADIUS_END, PSK_ORBIT_RADIUS_END_SPREAD }, SMOOTH },
    { "emission_points", { PSK_LINES }, SMOOTH },
    { "damping_min linear_accel_min", { PSK_SPEED_CURVE }, SMOOTH },
    { "radial_accel_min", { PSK_RADIAL, PSK_RADIAL_SPREAD } },
    { "tangential_accel_min", { PSK_TANGENTIAL, PSK_TANGENTIAL_SPREAD } },
    { "orbit_velocity_min", { PSK_ORBIT_SPEED, PSK_ORBIT_SPEED_SPREAD } },
    { "gravity", { PSK_GRAVITY, PSK_ACCELERATION } },
    { "gravity", { PSK_GRAVITY_LATE }, FITTED },
    { "local_coords", { PSK_LOCAL } },
    { "scale_amount_min", { PSK_SIZE, PSK_SIZE_SPREAD, PSK_SIZE_END, PSK_ASPECT, PSK_SCALE, PSK_SCALE_SPREAD,
                            PSK_SCALE_RATE, PSK_SCALE_CURVE, PSK_SCALE_X, PSK_SCALE_X_RATE, PSK_SCALE_X_CURVE,
                            PSK_SCALE_Y, PSK_SCALE_Y_RATE, PSK_SCALE_Y_CURVE } },
    { "angle_min", { PSK_ANGLE, PSK_ANGLE_SPREAD } },
    { "angular_velocity_min", { PSK_SPIN, PSK_SPIN_SPREAD } },
    { "angle_curve angular_velocity_curve angle_min", { PSK_ANGLE_CURVE } },
    { "color color_ramp", { PSK_COLOR, PSK_COLOR_END, PSK_COLOR_CURVE, PSK_OPACITY, PSK_INHERIT_COLOR, PSK_FADE,
                            PSK_SWINGS } },
    { "color color_ramp", { PSK_OPACITY_CURVE, PSK_CLAMPS_ENDS, PSK_COLOR_END_SPREAD }, SMOOTH },
    { "scale_amount_min", { PSK_SIZE_END_SPREAD, PSK_ANGLE_END, PSK_ANGLE_END_SPREAD, PSK_FACING }, SMOOTH },
    { "angle_curve angular_velocity_curve", { PSK_SPIN_ACCELERATION } },
    { "metadata/team_share", { PSK_TEAM_COLOR, PSK_TEAM_COLOR_END } },
    { "color_initial_ramp", { PSK_OPACITY_SPREAD } },
    { "mesh material draw_order", { PSK_PRIMITIVE, PSK_BLEND, PSK_LUMINANCE, PSK_UNTEXTURED } },
    { "texture shader_parameter/albedo_texture", { PSK_TEXTURE, PSK_TEXTURE_DATA, PSK_TEXTURES, PSK_TEXTURE_ORDER } },
    { "shader", { PSK_IGNORES_ALPHA } },
    { "amount", { PSK_STEPPING }, SMOOTH },
    { "visible", { PSK_SHOWN } },
};
/* clang-format on */

static void keep_row(const godot_part *part, const row *stated)
{
    if (stated->only == ANY || (stated->only == FITTED) == godot_is_fitted(part))
        psk_mark_each(part->conversion->ledger, part->played, stated->params, PSK_KEPT, NULL);
}

static void keep_properties(const godot_part *part, const godot_object *object)
{
    PSK_EACH (property, object->properties) {
        if (property->resource)
            keep_properties(part, property->resource);
        for (size_t i = 0; i < PSK_COUNT(rows); i++)
            if ((property->text || property->resource) &&
                psk_is_one_of(property->name, rows[i].properties))
                keep_row(part, &rows[i]);
    }
}

void godot_settle_emitters(const godot_part *part)
{
    PSK_EACH (emitter, part->emitters)
        keep_properties(part, *emitter);
    /* A smooth effect gets no emitter only if it shows nothing, and that is exact. */
    for (size_t i = 0; i < PSK_COUNT(rows) && part->emitters.count == 0; i++) {
        if (godot_is_fitted(part))
            godot_drop(part, rows[i].params, "no particle is ever born");
        else
            keep_row(part, &rows[i]);
    }
}

void godot_state(const godot_part *part, godot_object *object, const char *name, psk_param param)
{
    const psk_value *value = part->played->values[param];

    if (!psk_acts(part->played, param))
        return;
    if (value->type == PSK_TYPE_VECTOR)
        godot_set_vector3(object, name, psk_vector_from(value->n));
    else if (value->type == PSK_TYPE_CHOICE)
        godot_set_integer(object, name, psk_choice(part->played, param));
    else
        godot_set_number(object, name, value->n[0]);
    psk_keep(part->conversion->ledger, value);
}

godot_object *godot_state_child(const godot_part *parent, const psk_child *child, const char *name)
{
    psk_keep(parent->conversion->ledger, child->reference);
    return godot_add_holder(parent, parent->node, name);
}
