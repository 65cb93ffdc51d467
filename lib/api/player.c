/* The public player. */
#include <pskit.h>

#include "diag/limits.h"
#include "sim/player.h"

#include <stdlib.h>

typedef struct {
    psk_arena *arena;
    const psk_effect *effect;
    uint64_t seed;
    size_t most;
    psk_player *player;
} request;

static void make_player(void *context)
{
    request *r = context;

    r->player = sim_player_new(r->arena, r->effect, r->seed, r->most);
}

static void free_arena(psk_arena *arena)
{
    psk_arena_free(arena);
    free(arena);
}

psk_player *psk_player_new_within(const psk_effect *effect, uint64_t seed, size_t most)
{
    request r = { .arena = effect ? calloc(1, sizeof(psk_arena)) : NULL,
                  .effect = effect,
                  .seed = seed,
                  .most = most };

    if (r.arena && !psk_try(r.arena, make_player, &r))
        free_arena(r.arena);
    return r.player;
}

psk_player *psk_player_new(const psk_effect *effect, uint64_t seed)
{
    return psk_player_new_within(effect, seed, PSK_MAX_PARTICLES);
}

void psk_player_place(psk_player *player, double x, double y, double z)
{
    if (player)
        sim_place(player, psk_vector_of(x, y, z));
}

void psk_player_turn(psk_player *player, double degrees)
{
    if (player)
        sim_turn(player, degrees);
}

void psk_player_aim(psk_player *player, double x, double y, double z)
{
    if (player)
        sim_aim(player, psk_vector_of(x, y, z));
}

void psk_player_set_night(psk_player *player, bool is_night)
{
    if (player)
        sim_set_night(player, is_night);
}

void psk_player_set_team_color(psk_player *player, double red, double green, double blue)
{
    if (player)
        sim_set_team_color(player, (const double[]){ red, green, blue });
}

void psk_player_set_interpolation(psk_player *player, bool is_on)
{
    if (player)
        sim_set_interpolation(player, is_on);
}

void psk_player_restart(psk_player *player)
{
    if (player)
        sim_restart(player);
}

void psk_player_stop(psk_player *player)
{
    if (player)
        sim_stop(player);
}

void psk_player_step(psk_player *player, double seconds)
{
    if (player)
        sim_step(player, seconds);
}

const psk_emitter *psk_player_emitter(const psk_player *player, size_t index)
{
    return player ? sim_emitter(player, index) : NULL;
}

size_t psk_player_draw_order(const psk_player *player, size_t place)
{
    return player ? sim_draw_order(player, place) : 0;
}

size_t psk_player_ages(const psk_player *player, size_t emitter, double *seconds, size_t room)
{
    return player && seconds ? sim_ages(player, emitter, seconds, room) : 0;
}

size_t psk_player_frames(const psk_player *player, size_t emitter, size_t *images, size_t room)
{
    return player && images ? sim_frames(player, emitter, images, room) : 0;
}

bool psk_player_has_arrived(const psk_player *player)
{
    return player && sim_has_arrived(player);
}

bool psk_player_is_done(const psk_player *player)
{
    return !player || sim_is_done(player);
}

bool psk_player_is_capped(const psk_player *player)
{
    return player && sim_is_capped(player);
}

void psk_player_free(psk_player *player)
{
    if (player)
        free_arena(sim_arena_of(player));
}
