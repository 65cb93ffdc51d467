/* A node's particles: their births, their steps and their deaths. */
#include "sim/state.h"

#include "base/number.h"

#define LOWEST_COUNT (-0x1p31)
/* Of the growth in a stretch: below the least it is lost in rounding, and the most keeps it finite.
 */
#define LEAST_EXPONENT 1e-6
#define MOST_EXPONENT 30

enum { MOST_BOUNCES = 8, BLOCK = 16 /* slots of a full pool */ };

/* What a stretch of time does with no tick: it solves v' = push + growth * v. */
typedef struct {
    double seconds;
    double kept;  /* of the velocity */
    double once;  /* the way that a velocity of 1 covers */
    double twice; /* the way that a push of 1 adds */
} stretch;

static stretch stretch_of(const sim_rules *rules, double seconds)
{
    stretch s = { .seconds = seconds, .kept = 1, .once = seconds, .twice = seconds * seconds / 2 };

    if (!rules->is_ticked && fabs(rules->growth * seconds) > LEAST_EXPONENT) {
        s.once = expm1(fmin(rules->growth * seconds, MOST_EXPONENT)) / rules->growth;
        s.twice = (s.once - seconds) / rules->growth;
        s.kept = 1 + s.once * rules->growth;
    }
    return s;
}

static void glide(sim_particle *p, const stretch *s)
{
    psk_vector velocity = psk_in_double(p->velocity);
    psk_vector push = psk_in_double(p->push);
    psk_vector coasted = psk_plus(psk_in_double(p->position), psk_times(velocity, s->once));

    p->position = sim_floats(psk_plus(coasted, psk_times(push, s->twice)));
    p->velocity = sim_floats(psk_plus(psk_times(velocity, s->kept), psk_times(push, s->once)));
}

/* Infinite for one that is below the ground, or never comes down. */
static double time_to_ground(const sim_particle *p)
{
    double height = p->position.y;
    double rise = p->velocity.y;
    double pull = p->push.y;
    double discriminant = rise * rise - 2 * pull * height;

    if (height < 0 || discriminant < 0 || (pull >= 0 && rise >= 0))
        return INFINITY;
    return pull == 0 ? -height / rise : (-rise - sqrt(discriminant)) / pull;
}

static void glide_over_ground(sim_particle *p, const sim_rules *rules, double seconds)
{
    for (int bounces = 0; bounces < MOST_BOUNCES; bounces++) {
        double fall = time_to_ground(p);
        stretch s = stretch_of(rules, fmin(fall, seconds));

        glide(p, &s);
        if (!(fall <= seconds))
            return;
        seconds -= fall;
        p->position.y = 0;
        p->velocity.y = sim_float(-rules->bounce * p->velocity.y);
        if (!rules->bounces) {
            p->left = fmin(p->left, -seconds);
            return;
        }
    }

    /* It has come to rest on the ground, and slides. */
    stretch s = stretch_of(rules, seconds);

    glide(p, &s);
    p->position.y = p->velocity.y = 0;
}

static inline void count_time(sim_particle *p, const sim_rules *rules, double seconds)
{
    if (rules->fade != PSK_PULSE || p->source->is_halted)
        p->left -= seconds;
    p->age += sim_float(seconds);
}

static void play_smoothly(sim_particle *p, const sim_rules *rules, const stretch *s)
{
    count_time(p, rules, s->seconds);

    /* One that dies on the way stays where it died. */
    double lived = s->seconds + fmin(p->left, 0);

    if (rules->collides) {
        glide_over_ground(p, rules, fmax(lived, 0));
    } else if (lived < s->seconds) {
        stretch last = stretch_of(rules, fmax(lived, 0));

        glide(p, &last);
    } else {
        glide(p, s);
    }
}

/* What is left swings between 1 and the full life, unless that is too short to swing. */
static void pulse(sim_particle *p, const sim_rules *rules)
{
    if (rules->life <= 2)
        return;
    p->left += p->source->is_rising ? 1 : -1;
    if (p->left == 1 || p->left == rules->life)
        p->source->is_rising = p->left == 1;
}

static void hit_ground(sim_particle *p, const sim_rules *rules)
{
    p->position.y = 0;
    p->velocity.y = sim_float(-rules->bounce * p->velocity.y);
    if (!rules->bounces)
        p->left = 0;
}

static inline void count_tick(sim_particle *p, const sim_rules *rules)
{
    p->seen = (float)p->left;
    p->age++;
    if (rules->fade == PSK_PULSE && !p->source->is_halted)
        pulse(p, rules);
    else
        p->left--;
    if (rules->life_wraps && p->left < LOWEST_COUNT)
        p->left -= 2 * LOWEST_COUNT;
}

static inline void play_tick(sim_particle *p, const sim_rules *rules, float growth)
{
    bool was_above = p->position.y >= 0;

    p->position = psk_plusf(p->position, p->velocity);
    p->velocity = psk_timesf(psk_plusf(p->velocity, p->push), growth);
    p->velocity.y += rules->late_pull;
    if (rules->decimals > 0)
        p->velocity = psk_vectorf_of(sim_cut_float(p->velocity.x, rules->decimals),
                                     sim_cut_float(p->velocity.y, rules->decimals),
                                     sim_cut_float(p->velocity.z, rules->decimals));
    count_tick(p, rules);
    if (rules->collides && was_above && p->position.y < 0)
        hit_ground(p, rules);
}

/* False if it is then gone. */
static bool play_steered(const sim_node *node, sim_particle *p, double beats)
{
    const sim_rules *rules = &node->rules;

    if (rules->stepping != PSK_SMOOTH)
        return sim_play_frame(node, p, beats);
    if (rules->is_ticked) {
        count_tick(p, rules);
    } else {
        count_time(p, rules, beats);
        beats = fmax(beats + fmin(p->left, 0), 0);
    }
    if (!sim_steer(node, p, beats * rules->beat))
        p->left = fmin(p->left, 0);
    return p->left > SIM_INSTANT;
}

/* Where it is drawn, and in which colour. */
static psk_vector position_of(const sim_node *node, const sim_particle *p, float color[4])
{
    psk_particle shown = sim_show_particle(node, p);

    memcpy(color, shown.color, sizeof shown.color);
    return psk_in_double(psk_vectorf_from(shown.position));
}

static void lead_followers(const sim_node *node, const sim_particle *p)
{
    for (sim_source *follower = p->followers; follower; follower = follower->next_follower)
        follower->anchor = position_of(node, p, follower->inherited);
}

static void start_hosted(const sim_node *node, sim_particle *p, psk_trigger trigger, double after)
{
    for (sim_node *child = node->first_child; child; child = child->next_sibling) {
        float color[4];

        if (child->trigger != trigger || child->hosts++ % child->stride != 0)
            continue;

        psk_vector at = position_of(node, p, color);
        sim_source *source = sim_start_source(child, at, after, sim_founded(node, p));

        if (source)
            memcpy(source->inherited, color, sizeof color);
        if (source && trigger == PSK_WITH_PARTICLE) {
            source->next_follower = p->followers;
            source->holders++;
            p->followers = source;
        }
    }
}

/* `step` is the length of the present step. */
static void bury(sim_node *node, sim_particle *p, double step)
{
    double after = node->rules.is_ticked ? 0 : psk_clamp(step + p->left, 0, step);
    psk_vectorf out = psk_minusf(p->position, node->player->centre);
    float square = psk_dotf(out, out);

    if (square > node->farthest_death && square < SIM_FARTHEST * SIM_FARTHEST)
        node->farthest_death = square;
    p->source->alive--;
    for (sim_source *follower = p->followers; follower; follower = follower->next_follower) {
        sim_stop_source(follower, after);
        follower->holders--;
    }
    if (node->is_host)
        start_hosted(node, p, PSK_AT_DEATH, after);
    if (node->courses)
        sim_end_course(node, p);
}

/* The last particle takes its place. Returns whether that one misses this step. */
static bool take_out(sim_node *node, sim_particle *p, double step)
{
    bury(node, p, step);
    *p = node->particles[--node->count];
    return node->rules.skips;
}

static void update_steered(sim_node *node, double beats)
{
    const sim_rules *rules = &node->rules;

    for (size_t i = 0; i < node->count;) {
        sim_particle *p = &node->particles[i];
        bool lives = play_steered(node, p, beats);

        if (rules->is_local) {
            p->position = psk_plusf(p->position, p->source->moved);
            sim_shift_course(node, p, p->source->moved);
        }
        lead_followers(node, p);
        if (lives && !(rules->cuts_off && p->source->is_stopped))
            i++;
        else
            i += take_out(node, p, beats);
    }
}

static void update_coasting(sim_node *node, double beats)
{
    /* A copy, so that the compiler need not read it again after each store to a particle. */
    const sim_rules rules = node->rules;
    stretch s = stretch_of(&rules, beats);
    float growth = sim_float(rules.growth);

    for (size_t i = 0; i < node->count;) {
        sim_particle *p = &node->particles[i];

        if (rules.is_ticked)
            play_tick(p, &rules, growth);
        else
            play_smoothly(p, &rules, &s);
        if (rules.is_local)
            p->position = psk_plusf(p->position, p->source->moved);
        if (p->followers)
            lead_followers(node, p);
        if (p->left > SIM_INSTANT && !(rules.cuts_off && p->source->is_stopped))
            i++;
        else
            i += take_out(node, p, beats);
    }
}

void sim_update_pool(sim_node *node, double beats)
{
    node->player->work += node->count;
    node->has_heap = false;
    if (node->rules.is_steered)
        update_steered(node, beats);
    else
        update_coasting(node, beats);
}

static bool goes_first(const sim_candidate *a, const sim_candidate *b)
{
    return a->left < b->left || (a->left == b->left && a->index < b->index);
}

static void sink(sim_candidate *heap, size_t count, size_t place)
{
    sim_candidate sinking = heap[place];

    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && goes_first(&heap[child + 1], &heap[child]);
        if (!goes_first(&heap[child], &sinking))
            break;
        heap[place] = heap[child];
    }
    heap[place] = sinking;
}

/* The first with the least life left, in the block of slots that has this one. */
static sim_candidate least_in_block(const sim_node *node, size_t slot)
{
    size_t first = slot - slot % BLOCK;
    size_t end = first + BLOCK < node->count ? first + BLOCK : node->count;
    sim_candidate least = { .left = node->particles[first].left, .index = first };

    for (size_t i = first + 1; i < end; i++)
        if (node->particles[i].left < least.left)
            least = (sim_candidate){ .left = node->particles[i].left, .index = i };
    return least;
}

/* Puts a newborn in place of the particle with the least life left. The heap is built anew in each
 * step, often for a few births, so it has only one candidate from each block of slots. */
static void recycle(sim_node *node, const sim_particle *newborn, double step)
{
    size_t blocks = (node->count + BLOCK - 1) / BLOCK;

    if (!node->has_heap) {
        for (size_t i = 0; i < blocks; i++)
            node->heap[i] = least_in_block(node, i * BLOCK);
        for (size_t i = blocks / 2; i-- > 0;)
            sink(node->heap, blocks, i);
        node->has_heap = true;
    }

    size_t slot = node->heap[0].index;

    bury(node, &node->particles[slot], step);
    node->particles[slot] = *newborn;
    node->heap[0] = least_in_block(node, slot);
    sink(node->heap, blocks, 0);
}

/* About Y. */
static psk_vector turned(psk_vector a, double radians)
{
    if (radians == 0)
        return a;
    return psk_vector_of(a.x * cos(radians) + a.z * sin(radians), a.y,
                         a.z * cos(radians) - a.x * sin(radians));
}

static void put_in_the_world(psk_birth *birth, const sim_source *source, psk_vector origin)
{
    const sim_rules *rules = &source->node->rules;
    double turn = rules->offset_turns ? source->turn : 0;

    birth->position = psk_plus(origin, turned(birth->position, turn));
    birth->centre = psk_plus(origin, turned(birth->centre, turn));
    birth->velocity = turned(birth->velocity, rules->velocity_turns ? source->turn : 0);
}

static void set_in_motion(sim_particle *p, const psk_birth *birth, psk_vector origin)
{
    const sim_source *source = p->source;
    const psk_effect *effect = source->node->effect;
    const sim_rules *rules = &source->node->rules;
    psk_vector velocity = birth->velocity;
    psk_vector pull = birth->acceleration;
    psk_vector position = birth->position;

    if (rules->late_pull != 0)
        pull.y += psk_number(effect, PSK_GRAVITY);
    velocity = sim_cut_vector(rules, psk_times(velocity, rules->beat));
    pull = sim_cut_vector(rules, psk_times(psk_times(pull, rules->beat), rules->beat));
    p->position = sim_floats(position);
    p->velocity = sim_floats(velocity);
    p->push = sim_floats(psk_plus(pull, psk_times(velocity, rules->boost)));
    if (rules->tail_at_emitter)
        p->tail = sim_floats(psk_minus(rules->flies ? source->before : origin, position));
    else if (source->is_flying)
        p->tail = sim_floats(psk_times(psk_times(source->heading, -SIM_SLICE),
                                       psk_number(effect, PSK_FLIGHT_SPEED)));
}

static sim_particle newborn_of(sim_source *source, psk_vector origin, size_t index)
{
    sim_node *node = source->node;
    const sim_rules *rules = &node->rules;
    psk_birth birth = psk_draw_birth_in_wave(node->effect, psk_next_seed(&node->random) | 1, index);
    sim_particle p = { .look_seed = birth.look_seed, .source = source };

    p.left = rules->is_ticked ? round(birth.life / rules->beat) : birth.life;
    p.left =
        psk_clamp(p.left, -SIM_GREATEST, SIM_GREATEST) + (rules->life_wraps ? LOWEST_COUNT : 0);
    if (rules->life_wraps && p.left < LOWEST_COUNT)
        p.left -= 2 * LOWEST_COUNT;
    p.life = sim_float(p.left);
    put_in_the_world(&birth, source, origin);
    set_in_motion(&p, &birth, origin);
    /* Between ticks it sets out from where its emitter was, so that it is never ahead of that. */
    p.before.position = psk_plusf(p.position, sim_floats(psk_minus(source->before, origin)));
    p.before.seen = p.life;
    if (node->courses)
        sim_start_course(node, &p, &birth);
    return p;
}

/* False if it does not last until it is drawn. With a tick, even one with no life does, and with
 * births first it holds its place until the update. */
static bool play_newborn(const sim_node *node, sim_particle *p, double beats)
{
    const sim_rules *rules = &node->rules;

    if (rules->stepping == PSK_BIRTHS_FIRST || (rules->is_ticked && beats == 0))
        return true;
    if (rules->is_steered)
        return (play_steered(node, p, beats) && p->life > 0) || rules->is_ticked;
    if (rules->is_ticked) {
        play_tick(p, rules, sim_float(rules->growth));
        return true;
    }

    stretch s = stretch_of(rules, beats);

    play_smoothly(p, rules, &s);
    return p->left > SIM_INSTANT;
}

bool sim_give_birth(sim_source *source, psk_vector origin, size_t index, double beats, double step)
{
    sim_node *node = source->node;
    const sim_rules *rules = &node->rules;
    bool is_full = (double)source->alive >= rules->pool;

    if (is_full && (!node->heap || node->count == 0))
        return false;
    if (!is_full && node->count == node->capacity) {
        node->player->is_capped = true;
        return false;
    }

    sim_particle p = newborn_of(source, origin, index);

    node->player->work += node->work_of_a_birth;
    source->alive++;
    source->born++;
    if (node->is_host)
        start_hosted(node, &p, PSK_WITH_PARTICLE, rules->is_ticked ? 0 : step - beats);

    bool lives = play_newborn(node, &p, beats);

    lead_followers(node, &p);
    if (!lives)
        bury(node, &p, step);
    else if (is_full)
        recycle(node, &p, step);
    else
        node->particles[node->count++] = p;
    return true;
}
