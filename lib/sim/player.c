#include "sim/state.h"

#include "base/number.h"
#include "diag/limits.h"

enum {
    MOST_SMOOTH_SLICES = 2000,
    SMOOTH_WORK = 2000000, /* slices times particles, past which a long step's slices grow */
};

/* A caller's 1/40 may fall short of the tick by its rounding. */
#define TICK_SLACK 1e-6
/* In seconds. A longer slice makes what is played an estimate. */
#define LONGEST_EXACT_SLICE (4 * SIM_SLICE)

/* Not a number counts as 0. */
static double within_world(double number)
{
    return isnan(number) ? 0 : psk_clamp(number, -SIM_FARTHEST, SIM_FARTHEST);
}

static psk_vector point_within_world(psk_vector point)
{
    return psk_vector_of(within_world(point.x), within_world(point.y), within_world(point.z));
}

static sim_source *top_source(const psk_player *player)
{
    return player->nodes.items[0]->running;
}

/* A projectile that has set off is no longer where it was put. */
static void move_top(const psk_player *player)
{
    sim_source *source = top_source(player);

    if (!source || (source->has_begun && source->node->rules.flies))
        return;
    source->anchor = player->place;
    source->turn = player->turn;
}

psk_arena *sim_arena_of(const psk_player *player)
{
    return player->arena;
}

void sim_place(psk_player *player, psk_vector position)
{
    player->place = point_within_world(position);
    move_top(player);
}

void sim_turn(psk_player *player, double degrees)
{
    player->turn = within_world(degrees) / PSK_DEGREES_PER_RADIAN;
    move_top(player);
}

void sim_aim(psk_player *player, psk_vector target)
{
    player->target = point_within_world(target);
    player->is_aimed = true;
}

void sim_set_night(psk_player *player, bool is_night)
{
    player->is_night = is_night;
}

void sim_set_team_color(psk_player *player, const double color[3])
{
    for (size_t i = 0; i < 3; i++)
        player->team_color[i] = (float)psk_clamp(within_world(color[i]), 0, 1);
}

void sim_keep_own_colors(psk_player *player)
{
    PSK_EACH (node, player->nodes)
        (*node)->rules.takes_team[0] = (*node)->rules.takes_team[1] = false;
}

void sim_set_interpolation(psk_player *player, bool is_on)
{
    if (is_on && !player->interpolates)
        PSK_EACH (node, player->nodes)
            sim_note_positions(*node);
    player->interpolates = is_on;
}

static void reset_node(sim_node *node)
{
    while (node->running) {
        sim_source *source = node->running;

        node->running = source->next;
        source->next = node->spare;
        node->spare = source;
    }
    node->count = node->hosts = 0;
    node->courses_used = node->spare_course = 0;
    node->has_heap = false;
    node->random = node->first_random;
    node->farthest_death = 0;
    node->saved = 0;
    node->view = (psk_emitter){ .effect = node->effect,
                                .particles = node->shown,
                                .weight = node->view.weight,
                                .heading = { 0, 0, 1 } };
}

void sim_restart(psk_player *player)
{
    PSK_EACH (node, player->nodes)
        reset_node(*node);
    player->time = 0;
    player->has_begun = player->has_arrived = player->is_capped = false;
    sim_start_source(player->nodes.items[0], player->place, 0, INFINITY);
    move_top(player);
}

void sim_stop(psk_player *player)
{
    PSK_EACH (node, player->nodes) {
        bool is_top = node == player->nodes.items || *node == player->nodes.items[0]->on_arrival;
        sim_source *source = is_top ? (*node)->running : NULL;

        if (source) {
            source->is_flying = false;
            /* Just before now, so that a burst that is due at the very start is not born. */
            sim_stop_source(source, -2 * SIM_INSTANT);
        }
    }
}

static void play_slice(psk_player *player, double seconds)
{
    player->time += seconds;
    PSK_EACH (item, player->nodes) {
        sim_node *node = *item;
        double step = node->rules.step;

        if (step == 0) {
            sim_step_node(node, seconds);
            continue;
        }
        node->saved += seconds;
        if (node->saved >= step * (1 - TICK_SLACK)) {
            node->saved -= step;
            sim_step_node(node, node->rules.is_ticked ? 1 : step);
        }
    }
}

static double slice_for(psk_player *player, double seconds)
{
    double slices = psk_clamp(SMOOTH_WORK / ((double)player->capacity + 1), 1, MOST_SMOOTH_SLICES);
    double slice = fmax(SIM_SLICE, seconds / slices);

    if (player->shortest_tick > 0)
        return player->needs_slices ? fmin(player->shortest_tick, SIM_SLICE)
                                    : player->shortest_tick;
    if (!player->needs_slices)
        return seconds;
    player->is_capped = player->is_capped || slice > LONGEST_EXACT_SLICE;
    return slice;
}

static bool is_over(const psk_player *player)
{
    PSK_EACH (node, player->nodes)
        if ((*node)->running)
            return false;
    return true;
}

static void play(psk_player *player, double seconds)
{
    double slice = slice_for(player, seconds);

    player->work = 0;
    for (size_t slices = 0; !is_over(player); slices++) {
        double length = seconds < slice + SIM_INSTANT ? seconds : slice;

        if (slices >= PSK_MAX_TICKS || player->work > PSK_MAX_UPDATES) {
            player->is_capped = player->is_capped || !sim_is_done(player);
            return;
        }
        play_slice(player, length);
        seconds -= length;
        if (seconds <= 0)
            return;
    }
}

void sim_advance(psk_player *player, double seconds)
{
    double prerun = psk_number(player->nodes.items[0]->effect, PSK_PRERUN);

    if (!player->has_begun && prerun > 0)
        play(player, within_world(prerun));
    player->has_begun = true;
    play(player, fmax(within_world(seconds), 0));
}

void sim_step(psk_player *player, double seconds)
{
    sim_advance(player, seconds);
    PSK_EACH (node, player->nodes)
        sim_show(*node);
}

const psk_emitter *sim_emitter(const psk_player *player, size_t index)
{
    return index < player->nodes.count ? &player->nodes.items[index]->view : NULL;
}

size_t sim_draw_order(const psk_player *player, size_t place)
{
    return place < player->draw_order.count ? player->draw_order.items[place] : player->nodes.count;
}

bool sim_has_arrived(const psk_player *player)
{
    return player->has_arrived;
}

static bool is_at_rest(const sim_node *node)
{
    for (const sim_source *source = node->running; source; source = source->next)
        if (!sim_is_spent(source))
            return false;
    return node->count == 0 && !node->view.shows_model;
}

bool sim_is_done(const psk_player *player)
{
    PSK_EACH (node, player->nodes)
        if (!is_at_rest(*node))
            return false;
    return true;
}

bool sim_shows_no_more(const psk_player *player)
{
    PSK_EACH (item, player->nodes) {
        const sim_node *node = *item;
        bool counts = sim_is_shown(node) || node->is_host || node->on_arrival;

        if (counts && !is_at_rest(node))
            return false;
    }
    return true;
}

double sim_farthest_death(const psk_player *player)
{
    double square = 0;

    PSK_EACH (node, player->nodes)
        if (sim_is_shown(*node))
            square = fmax(square, (*node)->farthest_death);
    return sqrt(square);
}

bool sim_is_capped(const psk_player *player)
{
    return player->is_thinned || player->is_capped;
}
