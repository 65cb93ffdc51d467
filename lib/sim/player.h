/* The one simulator. It steps a played effect's pools, as pskit-psjson(5) describes, and knows no
 * format. pskit.h has the same functions for programs, and says what each does. */
#pragma once

#include "model/effect.h"

#include <pskit-types.h>

/* It lives in `arena`, and has room for about `most` particles. */
psk_player *sim_player_new(psk_arena *arena, const psk_effect *played, uint64_t seed, size_t most);

/* How much dearer a particle of this effect is to play than one that coasts. */
size_t sim_particle_cost(const psk_effect *played);
psk_arena *sim_arena_of(const psk_player *player);

void sim_place(psk_player *player, psk_vector position);
void sim_turn(psk_player *player, double degrees);
void sim_aim(psk_player *player, psk_vector target);
void sim_set_night(psk_player *player, bool is_night);
void sim_set_team_color(psk_player *player, const double color[3]);
/* For figures that speak of a file, whose colours a team's would hide. It cannot be undone. */
void sim_keep_own_colors(psk_player *player);
void sim_set_interpolation(psk_player *player, bool is_on);
void sim_restart(psk_player *player);
void sim_stop(psk_player *player);
void sim_step(psk_player *player, double seconds);

const psk_emitter *sim_emitter(const psk_player *player, size_t index);
size_t sim_draw_order(const psk_player *player, size_t place);
size_t sim_ages(const psk_player *player, size_t index, double *seconds, size_t room);
size_t sim_frames(const psk_player *player, size_t index, size_t *images, size_t room);
bool sim_has_arrived(const psk_player *player);
bool sim_is_done(const psk_player *player);
/* The same, but for what is hidden at this time of day. */
bool sim_shows_no_more(const psk_player *player);
/* How far from the centre of births a particle has died, in a player that stands at the origin. */
double sim_farthest_death(const psk_player *player);
bool sim_is_capped(const psk_player *player);
