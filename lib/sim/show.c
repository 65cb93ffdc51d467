/* From a node's state to the particles that are drawn. */
#include "sim/state.h"

bool sim_is_shown(const sim_node *node)
{
    psk_shown shown = (psk_shown)psk_choice(node->effect, PSK_SHOWN);

    return shown == PSK_ALWAYS || shown == (node->player->is_night ? PSK_BY_NIGHT : PSK_BY_DAY);
}

/* Not a number counts as 0. */
static inline float from_0_to_1(float share)
{
    if (share >= 1)
        return 1;
    return share > 0 ? share : 0;
}

static inline float faded_by_ticks(const sim_rules *rules, const sim_particle *p)
{
    if (p->age == 0)
        return 0;
    if (rules->swing > 0) {
        float swing = sim_float(rules->swing);
        float part = fmodf(p->seen, swing) / swing;

        return from_0_to_1(part < 0.5F ? part : 1 - part);
    }
    return 1 -
           from_0_to_1(p->seen / (rules->fade == PSK_OWN_LIFE ? p->life : sim_float(rules->life)));
}

/* How far colour and size are towards their end values. */
static inline float faded(const sim_node *node, const sim_particle *p)
{
    if (node->rules.is_ticked)
        return faded_by_ticks(&node->rules, p);
    return (float)psk_faded(node->effect, p->life, p->age);
}

float sim_faded(const sim_node *node, const sim_particle *particle)
{
    return faded(node, particle);
}

static psk_age age_of(const sim_node *node, const sim_particle *p, float share)
{
    return (psk_age){ .seconds = p->age * node->rules.beat,
                      .lived = p->life > 0 ? from_0_to_1(p->age / p->life) : 0,
                      .faded = share };
}

static inline void store_look(psk_look look, psk_particle *shown)
{
    shown->color[0] = (float)look.color[0];
    shown->color[1] = (float)look.color[1];
    shown->color[2] = (float)look.color[2];
    shown->color[3] = (float)look.color[3];
    shown->width = sim_float(look.width);
    shown->height = sim_float(look.height);
    shown->angle = sim_float(look.angle);
}

static bool inherits_color(const sim_node *node)
{
    return psk_flag(node->effect, PSK_INHERIT_COLOR) && node->trigger != PSK_WITH_EMITTER;
}

static void give_own_look(const sim_node *node, const sim_particle *p, float share,
                          psk_particle *shown)
{
    const float *inherited = inherits_color(node) ? p->source->inherited : NULL;

    store_look(psk_look_from(node->effect, inherited, p->look_seed, age_of(node, p, share)), shown);
}

static void give_team_color(const sim_node *node, float share, psk_particle *shown)
{
    const float *team = node->player->team_color;
    float first = node->rules.takes_team[0] ? 1 - share : 0;
    float last = node->rules.takes_team[1] ? share : 0;

    for (size_t i = 0; i < 3; i++)
        shown->color[i] =
            from_0_to_1(shown->color[i] + (team[i] - node->rules.color[0][i]) * first +
                        (team[i] - node->rules.color[1][i]) * last);
}

static void sway(const sim_node *node, const sim_particle *p, psk_particle *shown)
{
    psk_vectorf by = sim_floats(psk_sway_of(node->effect, p->look_seed, age_of(node, p, 0)));

    psk_storef(shown->position, psk_plusf(psk_vectorf_from(shown->position), by));
    psk_storef(shown->tail, psk_plusf(psk_vectorf_from(shown->tail), by));
}

static inline void show_place(const sim_rules *rules, const sim_particle *p,
                              psk_particle *restrict shown)
{
    float moment = rules->is_ticked ? 1 : (float)SIM_SLICE;
    float behind = p->age < moment ? p->age : moment;

    if (rules->tail_at_emitter)
        behind = 0;
    psk_storef(shown->position, p->position);
    psk_storef(shown->tail,
               psk_minusf(psk_plusf(p->position, p->tail), psk_timesf(p->velocity, behind)));
}

/* All that most effects need. */
static inline void show_plainly(const sim_rules *rules, const sim_particle *p, float share,
                                psk_particle *restrict shown)
{
    show_place(rules, p, shown);
    for (size_t i = 0; i < 4; i++)
        shown->color[i] = rules->color[0][i] + (rules->color[1][i] - rules->color[0][i]) * share;
    shown->width = shown->height = rules->size[0] + (rules->size[1] - rules->size[0]) * share;
    shown->angle = 0;
}

static bool takes_team_color(const sim_rules *rules)
{
    return rules->takes_team[0] || rules->takes_team[1];
}

static void show_particle(const sim_node *node, const sim_particle *p, psk_particle *shown)
{
    const sim_rules *rules = &node->rules;
    float share = faded(node, p);

    show_plainly(rules, p, share, shown);
    if (!rules->has_plain_look)
        give_own_look(node, p, share, shown);
    if (takes_team_color(rules))
        give_team_color(node, share, shown);
    if (rules->sways)
        sway(node, p, shown);
}

static void show_on_course(const sim_node *node, const sim_particle *p, psk_particle *shown)
{
    sim_particle now = sim_caught_up(node, p);
    double heading = sim_course_of(node, p)->birth.heading;
    psk_facing facing = (psk_facing)psk_choice(node->effect, PSK_FACING);

    show_particle(node, &now, shown);
    shown->angle += sim_float(psk_facing_angle(facing, heading, psk_in_double(now.velocity)));
}

psk_particle sim_show_particle(const sim_node *node, const sim_particle *particle)
{
    psk_particle shown;

    if (node->courses)
        show_on_course(node, particle, &shown);
    else
        show_particle(node, particle, &shown);
    return shown;
}

static psk_particle show_between_ticks(const sim_node *node, const sim_particle *p, float lag)
{
    sim_particle drawn = sim_interpolated(node, p, lag);

    return sim_show_particle(node, &drawn);
}

/* A model that does not fly points along its effect's direction, if that has a level part. */
static void show_model(sim_node *node, const sim_source *source)
{
    const psk_value *direction = node->effect->values[PSK_DIRECTION];
    psk_vector heading = psk_vector_of(sin(source->turn), 0, cos(source->turn));

    if (node->rules.flies)
        heading =
            psk_plus(source->heading,
                     psk_times(psk_minus(source->heading_before, source->heading), sim_lag(node)));
    else if (direction && (direction->n[0] != 0 || direction->n[2] != 0))
        heading = psk_vector_from(direction->n);

    double length = psk_length(heading);

    heading = length > 0 ? psk_divided(heading, length) : psk_vector_of(0, 0, 1);
    psk_storef(node->view.position, sim_floats(source->drawn_at));
    psk_storef(node->view.heading, psk_in_single(heading));
    node->view.shows_model = psk_path(node->effect, PSK_MODEL) && sim_is_shown(node) &&
                             (node->rules.flies ? source->is_flying : !source->is_gone);
}

/* Whether a particle looks as it was drawn to at its birth, and nothing else has a say. */
static bool keeps_drawn_look(const sim_node *node)
{
    const sim_rules *rules = &node->rules;

    return node->courses && !rules->has_plain_look && !inherits_color(node) &&
           !takes_team_color(rules) && !rules->sways;
}

/* As show_on_course() does, for the effects of 2D engines, with all that is the same for each
 * particle left out of the loop. */
static void show_drawn_looks(const sim_node *node, size_t count)
{
    const psk_effect *effect = node->effect;
    const sim_rules rules = node->rules;
    const psk_aging aging = psk_aging_of(effect);
    const psk_facing facing = (psk_facing)psk_choice(effect, PSK_FACING);
    bool fades = effect->values[PSK_COLOR_END] || effect->values[PSK_COLOR_END_SPREAD] ||
                 effect->values[PSK_SIZE_END] || effect->values[PSK_SIZE_END_SPREAD];
    bool is_between_frames = sim_is_between_frames(node);

    for (size_t i = 0; i < count; i++) {
        const sim_particle *p = &node->particles[i];
        const sim_course *course = sim_course_of(node, p);
        psk_particle *shown = &node->shown[i];
        sim_particle now;

        if (is_between_frames) {
            now = sim_caught_up(node, p);
            p = &now;
        }
        show_place(&rules, p, shown);
        store_look(
            psk_aged_look(&aging, &course->look, age_of(node, p, fades ? faded(node, p) : 0)),
            shown);
        shown->angle +=
            sim_float(psk_facing_angle(facing, course->birth.heading, psk_in_double(p->velocity)));
    }
}

static void show_particles(const sim_node *node, size_t count)
{
    /* A copy, so that the compiler need not read it again after each store to a particle. */
    const sim_rules rules = node->rules;
    const sim_particle *particles = node->particles;
    psk_particle *shown = node->shown;
    float lag = sim_lag(node);

    if (sim_interpolates(node)) {
        for (size_t i = 0; i < count; i++)
            shown[i] = show_between_ticks(node, &particles[i], lag);
    } else if (keeps_drawn_look(node)) {
        show_drawn_looks(node, count);
    } else if (node->courses) {
        for (size_t i = 0; i < count; i++)
            show_on_course(node, &particles[i], &shown[i]);
    } else if (!rules.is_ticked || !rules.has_plain_look || takes_team_color(&rules) ||
               rules.sways) {
        for (size_t i = 0; i < count; i++)
            show_particle(node, &particles[i], &shown[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            show_plainly(&rules, &particles[i], faded_by_ticks(&rules, &particles[i]), &shown[i]);
    }
}

/* Returns how many are left. Nearly always that is all of them, and then none is copied. */
static size_t drop_runaways(psk_particle *shown, size_t count)
{
    size_t kept = 0;

    while (kept < count && sim_is_in_the_world(shown[kept].position))
        kept++;
    for (size_t i = kept + 1; i < count; i++)
        if (sim_is_in_the_world(shown[i].position))
            shown[kept++] = shown[i];
    return kept;
}

void sim_show(sim_node *node)
{
    size_t live = sim_is_shown(node) ? node->count : 0;

    sim_interpolate_sources(node);
    show_particles(node, live);
    node->view.count = drop_runaways(node->shown, live);
    node->view.shows_model = false;
    if (node->running)
        show_model(node, node->running);
}

/* Whether it is among the particles of the node's view. */
static bool is_in_view(const sim_node *node, const sim_particle *p)
{
    if (node->view.count == node->count)
        return true;

    psk_particle shown = sim_interpolates(node) ? show_between_ticks(node, p, sim_lag(node))
                                                : sim_show_particle(node, p);

    return node->view.count > 0 && sim_is_in_the_world(shown.position);
}

size_t sim_ages(const psk_player *player, size_t index, double *seconds, size_t room)
{
    const sim_node *node = index < player->nodes.count ? player->nodes.items[index] : NULL;
    size_t count = 0;

    for (size_t i = 0; node && i < node->count && count < room; i++) {
        sim_particle now = sim_caught_up(node, &node->particles[i]);

        if (is_in_view(node, &node->particles[i]))
            seconds[count++] = player->time - sim_founded(node, &now);
    }
    return count;
}

size_t sim_frames(const psk_player *player, size_t index, size_t *images, size_t room)
{
    const sim_node *node = index < player->nodes.count ? player->nodes.items[index] : NULL;
    size_t count = 0;

    for (size_t i = 0; node && i < node->count && count < room; i++) {
        if (is_in_view(node, &node->particles[i]))
            images[count++] = sim_image_of(node, &node->particles[i]);
    }
    return count;
}
