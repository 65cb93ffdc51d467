/* Follows a few particles through their lives, and says what they do on average. */
#include "compare/appearance.h"

#include "base/number.h"
#include "model/particle.h"

#include <math.h>

enum { PARTICLES = 32 };

#define LONGEST_LIFE 20.0 /* seconds; no more of one is followed */
#define LONGEST_BURST 0.5 /* seconds of emission */
#define LEAST_TRAVEL 0.1  /* units; less looks like standing still */
#define CLEAR_CHANGE 1.4  /* the ratio of two sizes that the eye notices */
#define FAINT 0.35        /* of a particle's greatest strength */
#define GREY 0.2          /* the saturation below which a colour has no hue to name */
#define MOTLEY 0.3        /* the spread of a channel above which no one colour stands for all */

typedef enum { YOUNG, HALF_WAY, OLD, DYING, STAGE_COUNT } stage;

static const double shares_of_life[] = {
    [YOUNG] = 0.02, [HALF_WAY] = 0.4, [OLD] = 0.8, [DYING] = 0.99
};

/* The means over the particles at one stage of their lives. */
typedef struct {
    psk_vector moved;
    double travelled, from_centre; /* both in a straight line */
    double color[4], size;
} average;

static average average_at(const psk_effect *effect, stage when)
{
    average mean = { 0 };

    for (uint64_t seed = 1; seed <= PARTICLES; seed++) {
        psk_birth birth = psk_draw_birth(effect, seed);
        double age = psk_clamp(birth.life, 0, LONGEST_LIFE) * shares_of_life[when];
        psk_vector place = psk_motion_at(effect, &birth, age).position;
        psk_vector moved = psk_minus(place, birth.position);
        psk_look look =
            psk_look_from(effect, NULL, birth.look_seed, psk_age_of(effect, birth.life, age));

        mean.moved = psk_plus(mean.moved, psk_divided(moved, PARTICLES));
        mean.travelled += psk_length(moved) / PARTICLES;
        mean.from_centre += psk_length(psk_minus(place, birth.centre)) / PARTICLES;
        mean.size += fabs(look.width) / PARTICLES;
        for (size_t i = 0; i < 4; i++)
            mean.color[i] += look.color[i] / PARTICLES;
    }
    return mean;
}

static bool glows(const psk_effect *effect)
{
    return psk_choice(effect, PSK_BLEND) != PSK_ALPHA &&
           psk_choice(effect, PSK_BLEND) != PSK_MULTIPLY;
}

static double brightness_of(const double color[4])
{
    return fmax(color[0], fmax(color[1], color[2]));
}

/* How much of a particle there is to see. Dark light is no light. */
static double strength_of(const psk_effect *effect, const average *mean)
{
    double alpha = psk_flag(effect, PSK_IGNORES_ALPHA) ? 1 : mean->color[3];

    return glows(effect) ? alpha * brightness_of(mean->color) : alpha;
}

static const char *color_name(const double color[4], bool is_light)
{
    static const struct {
        double up_to; /* degrees of hue */
        const char *name, *if_dark;
    } hues[] = {
        { 18, "red", "dark red" },      { 45, "orange", "brown" }, { 70, "yellow", "olive" },
        { 165, "green", "dark green" }, { 195, "cyan", "teal" },   { 255, "blue", "dark blue" },
        { 295, "purple", "purple" },    { 340, "pink", "purple" }, { INFINITY, "red", "dark red" },
    };
    double most = brightness_of(color);
    double least = fmin(color[0], fmin(color[1], color[2]));
    double hue = atan2(sqrt(3) * (color[1] - color[2]), 2 * color[0] - color[1] - color[2]) *
                 PSK_DEGREES_PER_RADIAN;
    size_t row = 0;

    if (most < 0.15 && !is_light)
        return "black";
    if (most - least <= GREY * most)
        return most > 0.8 ? "white" : "grey";
    while (fmod(hue + 360, 360) > hues[row].up_to)
        row++;
    return most < 0.6 && !is_light ? hues[row].if_dark : hues[row].name;
}

/* NULL where the effect's numbers do not settle the colour. */
static const char *color_word(const psk_effect *effect, const average *mean, psk_param of_team)
{
    const char *name = color_name(mean->color, glows(effect));
    bool has_image = psk_any_acts(
        effect, PSK_PARAMS(PSK_TEXTURE, PSK_TEXTURES, PSK_TEXTURE_DATA, PSK_ANIMATION));

    if (psk_flag(effect, of_team))
        return "team-coloured";
    if (effect->is_child && psk_flag(effect, PSK_INHERIT_COLOR))
        return NULL;
    for (size_t i = 0; i < 3; i++)
        if (psk_part(effect, PSK_COLOR_SPREAD, i) > MOTLEY)
            return "many-coloured";
    /* Such a tint leaves an image its own colours. */
    if (has_image && !psk_flag(effect, PSK_LUMINANCE) && psk_is_one_of(name, "white grey"))
        return NULL;
    return name;
}

static const char *motion_verb(const psk_effect *effect, const average *at)
{
    const average *end = &at[DYING];
    bool is_drawn_in = end->from_centre * CLEAR_CHANGE < at[YOUNG].from_centre;
    double climb = at[HALF_WAY].moved.y;

    if (psk_choice(effect, PSK_SHAPE) == PSK_ORBIT && psk_acts(effect, PSK_ORBIT_SPEED))
        return is_drawn_in ? "spiral inwards" : "circle the centre";
    if (fmax(end->travelled, at[HALF_WAY].travelled) < LEAST_TRAVEL)
        return "stay in place";
    if (is_drawn_in)
        return "move inwards";
    if (climb > at[HALF_WAY].travelled / 3 && end->moved.y < climb)
        return "fly in arcs";
    if (psk_length(end->moved) < end->travelled * 0.6)
        return "spread out";
    if (fabs(end->moved.y) < psk_length(end->moved) / 2)
        return "move sideways";
    return end->moved.y > 0 ? "rise" : "fall";
}

static psk_strings verbs_of(psk_arena *arena, const psk_effect *effect, const average *at)
{
    const char *first = color_word(effect, &at[YOUNG], PSK_TEAM_COLOR);
    const char *last = color_word(effect, &at[OLD], PSK_TEAM_COLOR_END);
    double strongest = fmax(strength_of(effect, &at[YOUNG]), strength_of(effect, &at[HALF_WAY]));
    psk_strings verbs = { 0 };

    PSK_PUSH(arena, verbs, motion_verb(effect, at));
    if (psk_any_acts(effect, PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD)))
        PSK_PUSH(arena, verbs, "spin");
    if (psk_acts(effect, PSK_SWINGS)) {
        PSK_PUSH(arena, verbs, "pulse");
        return verbs;
    }
    if (at[DYING].size > at[YOUNG].size * CLEAR_CHANGE)
        PSK_PUSH(arena, verbs, "grow");
    if (at[DYING].size * CLEAR_CHANGE < at[YOUNG].size)
        PSK_PUSH(arena, verbs, "shrink");
    if (last && !(first && psk_equal(first, last)))
        PSK_PUSH(arena, verbs, psk_concat(arena, "turn ", last, ""));
    if (strength_of(effect, &at[DYING]) < strongest * FAINT)
        PSK_PUSH(arena, verbs, "fade out");
    return verbs;
}

static const char *emission_phrase(const psk_effect *effect)
{
    double rate = psk_rate_of(effect);
    double fade = psk_number(effect, PSK_RATE_FADE);
    double seconds = fmin(psk_number(effect, PSK_DURATION), fade > 0 ? rate / fade : INFINITY);
    bool loops = psk_flag(effect, PSK_LOOPING);

    if (psk_acts(effect, PSK_TRAJECTORY))
        return "a trail of";
    if (rate <= 0 || seconds <= LONGEST_BURST)
        return loops ? "repeated bursts of" : "a burst of";
    return isinf(seconds) || loops ? "an endless stream of" : "a stream of";
}

static void put_noun(psk_text *out, const psk_effect *effect, const average *young)
{
    const char *color = color_word(effect, young, PSK_TEAM_COLOR);

    psk_put(out, glows(effect) ? " glowing" : "");
    if (color)
        psk_putf(out, " %s", color);
    if (psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE)
        psk_put(out, " line");
    else
        psk_put(out, psk_choice(effect, PSK_UNTEXTURED) == PSK_SQUARE ? " square" : " sprite");
}

static void put_particles(psk_text *out, const psk_effect *effect)
{
    bool is_born = psk_acts(effect, PSK_BURST) ||
                   (psk_rate_of(effect) > 0 && psk_number(effect, PSK_DURATION) > 0);
    average at[STAGE_COUNT];
    double most_seen = 0;

    for (stage when = YOUNG; when < STAGE_COUNT; when++) {
        at[when] = average_at(effect, when);
        most_seen = fmax(most_seen, strength_of(effect, &at[when]) * at[when].size);
    }
    if (!is_born || psk_number(effect, PSK_POOL) < 1 ||
        psk_choice(effect, PSK_SHOWN) == PSK_NEVER ||
        (most_seen == 0 && !psk_any_acts(effect, PSK_PARAMS(PSK_TEAM_COLOR, PSK_TEAM_COLOR_END)))) {
        psk_put(out, "no visible particles");
        return;
    }
    if (psk_number(effect, PSK_STATIC_COUNT) > 0) {
        psk_put(out, "one lasting");
        put_noun(out, effect, &at[YOUNG]);
        return;
    }

    psk_strings verbs = verbs_of(out->arena, effect, at);

    psk_put(out, emission_phrase(effect));
    put_noun(out, effect, &at[YOUNG]);
    psk_putf(out, "s that %s", verbs.items[0]);
    for (size_t i = 1; i < verbs.count; i++)
        psk_putf(out, "%s%s", i + 1 < verbs.count ? ", " : " and ", verbs.items[i]);
}

const char *psk_appearance_of(psk_arena *arena, const psk_effect *played)
{
    static const char *const flights[] = { [PSK_LINEAR] = "straight",
                                           [PSK_PARABOLIC] = "in an arc",
                                           [PSK_SPIRAL] = "in a spiral",
                                           [PSK_RANDOM] = "on a random path" };
    static const char *const times[] = { [PSK_ALWAYS] = "",
                                         [PSK_BY_DAY] = ", by day only",
                                         [PSK_BY_NIGHT] = ", by night only",
                                         [PSK_NEVER] = "" };
    bool has_model = psk_path(played, PSK_MODEL) != NULL;
    psk_text out = { .arena = arena };

    if (psk_acts(played, PSK_TRAJECTORY))
        psk_putf(&out, "a %s that flies %s, with ", has_model ? "model" : "projectile",
                 flights[psk_choice(played, PSK_TRAJECTORY)]);
    else if (has_model)
        psk_put(&out, "a model, with ");
    put_particles(&out, played);
    psk_put(&out, times[psk_choice(played, PSK_SHOWN)]);
    return psk_string(&out);
}
