/* A team's colour in an emitter's ramp. It is written as red, with a curve of how much of each
 * colour is the team's, by which the script puts another in its place. */
#include "formats/godot/godot.h"

#include "base/number.h"

static const double red[3] = { 1, 0, 0 };

bool godot_has_team_color(const psk_effect *effect)
{
    return psk_flag(effect, PSK_TEAM_COLOR) || psk_flag(effect, PSK_TEAM_COLOR_END);
}

double godot_apply_team_color(const psk_effect *effect, double faded, double color[4])
{
    psk_param end = psk_end_of(effect, PSK_COLOR);
    bool starts = psk_flag(effect, PSK_TEAM_COLOR);
    bool ends = psk_flag(effect, PSK_TEAM_COLOR_END) || (starts && end == PSK_COLOR);
    double first = starts ? 1 - faded : 0;
    double last = ends ? faded : 0;

    if (!starts && !ends)
        return 0;
    for (size_t i = 0; i < PSK_COUNT(red); i++) {
        double own = psk_part(effect, PSK_COLOR, i) * first + psk_part(effect, end, i) * last;

        color[i] = psk_clamp(color[i] - own + red[i] * (first + last), 0, 1);
    }
    return first + last;
}

void godot_set_team_share(const godot_part *part, godot_object *emitter, const godot_stop *shares,
                          size_t count)
{
    if (godot_has_team_color(part->played))
        godot_set_resource(emitter, "metadata/team_share",
                           godot_add_curve(part->scene, shares, count));
}

static void mark_unless_red(const godot_part *part, psk_param color)
{
    const char *how = "only its alpha stays, since the scene always has a team's colour";

    for (size_t i = 0; i < PSK_COUNT(red); i++)
        if (psk_part(part->played, color, i) != red[i])
            psk_mark_even_if_idle(part->conversion->ledger, part->played->values[color],
                                  PSK_APPROXIMATED, how);
}

void godot_mark_team_color(const godot_part *part)
{
    if (psk_flag(part->played, PSK_TEAM_COLOR))
        mark_unless_red(part, PSK_COLOR);
    if (psk_flag(part->played, PSK_TEAM_COLOR_END))
        mark_unless_red(part, PSK_COLOR_END);
}
