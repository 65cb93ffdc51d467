/* What an Empeld script holds, and a lowered effect in its terms. */
#include "formats/empeld/empeld.h"

#include "base/number.h"
#include "model/images.h"
#include "shared/outputs.h"

/* A script states the time between births, so neither that nor the rate can be 0. */
#define LEAST_RATE 1e-6
#define LEAST_GAP 1e-9

/* What the methods of a written script do to each particle. */
#define OF_PARTICLES                                                                               \
    PSK_LIFE_SPREAD, PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD,             \
        PSK_ACCELERATION, PSK_ACCELERATION_SPREAD, PSK_SPEED_GROWTH, PSK_SIZE, PSK_SIZE_SPREAD,    \
        PSK_SIZE_END, PSK_COLOR, PSK_COLOR_SPREAD, PSK_COLOR_END, PSK_BLEND
#define ANY_GENERATION                                                                             \
    .shapes = PSK_BIT(PSK_BOX), .blends = ~0U, .overflows_colors = true,                           \
    .starts_children = PSK_AT_DEATH

static const psk_target child_target = {
    .also = PSK_PARAMS(OF_PARTICLES, PSK_BURST),
    .lacks = PSK_PARAMS(PSK_RATE, PSK_DURATION, PSK_COLLIDES, PSK_DIES_ON_COLLISION),
    ANY_GENERATION,
};

const psk_target empeld_target = {
    .also = PSK_PARAMS(OF_PARTICLES, PSK_GAP, PSK_GAP_SPREAD, PSK_BOUNCE),
    .child = &child_target,
    ANY_GENERATION,
};

static void state_system(psk_stating *s)
{
    const char *texture = psk_asset_path(s->conversion, s->played, PSK_TEXTURE);

    if (!texture)
        texture = psk_stand_in_texture(
            s->conversion, "a script needs an image, so it names particle.png, which you "
                           "must supply; a white one is written where assets are copied");
    psk_restate_path(s, PSK_TEXTURE, texture ? texture : "particle.png", NULL);
    if (psk_rate_of(s->lowered) < LEAST_RATE || psk_rate_of(s->lowered) > 1 / LEAST_GAP)
        psk_restate(
            s, PSK_RATE, psk_clamp(psk_rate_of(s->lowered), LEAST_RATE, 1 / LEAST_GAP),
            PSK_PARAMS(PSK_RATE, PSK_GAP, PSK_GAP_SPREAD),
            "a script waits from a billionth of a second to a million seconds between births");
    else if (!psk_acts(s->lowered, PSK_GAP))
        psk_state_each(s, PSK_PARAMS(PSK_RATE));
}

static bool is_same_image(const psk_texture *a, const psk_texture *b)
{
    if (a && b && a->file && b->file)
        return psk_equal(a->file, b->file);
    return a && b && a->data && b->data && psk_equal(a->data, b->data);
}

static void state_shared_texture(psk_stating *s)
{
    if (is_same_image(psk_first_texture(s->played), psk_first_texture(s->conversion->source))) {
        psk_restate_path(s, PSK_TEXTURE, NULL, NULL);
        psk_keep(s->conversion->ledger, s->played->values[PSK_TEXTURE_DATA]);
    } else {
        psk_omit(s, PSK_TEXTURE_PARAMS, "children share the system's texture");
    }
}

static size_t generation_of(const psk_lowering *l)
{
    return l->start.parent ? 1 + generation_of(l->start.parent) : 0;
}

void empeld_state(psk_stating *s)
{
    psk_ledger *ledger = s->conversion->ledger;
    size_t generation = generation_of(&s->lowering);
    psk_trigger trigger = empeld_target.starts_children;

    if (generation == 0)
        state_system(s);
    else
        state_shared_texture(s);
    psk_state_each(s, PSK_PARAMS(PSK_LIFE, PSK_BLEND));
    psk_state_rest(s);
    PSK_EACH (child, s->played->children) {
        if (!child->merged) {
            psk_drop(ledger, child->reference, "its file cannot be found");
        } else if (s->effect->children.count > 0 || generation + 1 == EMPELD_MOST_GENERATIONS) {
            psk_drop(ledger, child->reference,
                     "a script has only one kind of child in each generation");
        } else {
            psk_effect *inside = psk_state_child(s, child, trigger, (psk_vector){ 0 });

            psk_add_child(s->effect, NULL, trigger, NULL)->overrides = inside;
            if (child->trigger != trigger)
                psk_approximate(ledger, child->reference,
                                "becomes children that are born where each particle dies");
        }
    }
}
