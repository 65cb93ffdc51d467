#include "unit/closed_forms.h"

#include "diag/limits.h"
#include "unit/suites.h"

#include <math.h>

const psk_effect *played(const char *effect)
{
    const char *text = psk_sprintf(test_arena, "{'psjson': 3, %s}", effect);

    return psk_play(test_arena, effect_of("psjson", psk_replace(test_arena, text, "'", "\"")),
                    PSK_DEFAULT_SCALE);
}

psk_player *player_after(const char *effect, double time, int steps, uint64_t seed)
{
    psk_player *player = sim_player_new(test_arena, played(effect), seed, PSK_MAX_PARTICLES);

    for (int i = 0; i < steps; i++)
        sim_step(player, time / steps);
    return player;
}

psk_moment moment_of(const psk_player *player)
{
    psk_tally tally = { 0 };

    for (size_t i = 0; sim_emitter(player, i); i++)
        psk_add_to_tally(&tally, sim_emitter(player, i));
    return psk_moment_of(&tally, 1);
}

void assert_closed_form(const closed_form *form, int steps)
{
    const psk_player *player = player_after(form->effect, form->time, steps, 1);
    const psk_emitter *first = sim_emitter(player, 0);
    psk_moment m = moment_of(player);
    const double found[] = {
        [ALIVE] = m.alive,    [X] = m.centre[0],
        [Y] = m.centre[1],    [Z] = m.centre[2],
        [SPREAD] = m.spread,  [SIZE] = m.size,
        [ALPHA] = m.color[3], [ANGLE] = first->count > 0 ? first->particles[0].angle : NAN,
    };

    ck_assert_msg(form->what == ALIVE || m.alive > 0, "nothing is alive in %s", form->effect);
    ck_assert_msg(fabs(found[form->what] - form->expected) <= form->tolerance,
                  "%.9g, not %g, in %d steps of %s", found[form->what], form->expected, steps,
                  form->effect);
}
