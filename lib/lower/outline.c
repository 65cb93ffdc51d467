/* Passes over births on a ring or along a chain of lines. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"

#define FULL_TURN 360.0

bool psk_lacks_shape(const psk_lowering *l, psk_shape shape)
{
    return (psk_shape)psk_choice(l->effect, PSK_SHAPE) == shape &&
           (!(l->target->shapes & PSK_BIT(shape)) || l->start.from != l->start.to);
}

static void add_births(psk_lowering *l, psk_box births, const psk_param *from, const char *how)
{
    births = psk_add_boxes(psk_box_at(l->effect, PSK_OFFSET), births);
    psk_change_numbers(l, PSK_OFFSET, births.middle.n);
    psk_change_numbers(l, PSK_OFFSET_SPREAD, births.spread.n);
    if (psk_length(births.spread) > 0)
        psk_note_loss(l, PSK_PARAMS(PSK_SHAPE), how);
    psk_note_loss(l, from, how);
    psk_fold(l, from, PSK_OFFSET_SPREAD);
}

/* A fan of the bearings at which a ring bears particles. */
static psk_effect *bearings_of(const psk_effect *ring)
{
    psk_effect *fan = psk_effect_new(ring->arena, NULL);
    double step = psk_number(ring, PSK_BEARING_STEP);
    double count = fmax(psk_number(ring, PSK_WAVE), 1);
    double arc = step == 0 ? FULL_TURN : fabs(step) * sqrt(count * count - 1);

    psk_set_number(fan, PSK_SHAPE, PSK_FAN);
    psk_set_number(fan, PSK_ARC, fabs(step) * count >= FULL_TURN && count > 1 ? FULL_TURN : arc);
    psk_set_number(fan, PSK_HEADING, psk_number(ring, PSK_BEARING) + step * (count - 1) / 2);
    return fan;
}

/* A fan bears its particles out along their directions, just as an outward ring does. */
void psk_ring_to_fan(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (!psk_lacks_shape(l, PSK_RING))
        return;

    const psk_effect *bearings = bearings_of(e);
    bool is_outward = psk_flag(e, PSK_OUTWARD);
    bool is_still = !psk_any_acts(e, PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD));
    bool flies_straight_out = is_outward && psk_number(e, PSK_ARC) == 0 &&
                              remainder(psk_number(e, PSK_HEADING), FULL_TURN) == 0;

    if (!flies_straight_out && !is_still)
        add_births(l,
                   psk_birth_box(psk_launch_box(bearings), psk_number(e, PSK_MIN_RADIUS),
                                 psk_number(e, PSK_RADIUS)),
                   PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS),
                   "the ring of births becomes a box with the same spread");
    if (is_outward || is_still) {
        double turn = is_still ? 0 : psk_number(e, PSK_HEADING);
        double arc = hypot(is_still ? 0 : psk_number(e, PSK_ARC), psk_number(bearings, PSK_ARC));

        psk_change(l, PSK_HEADING, turn + psk_number(bearings, PSK_HEADING));
        psk_change(l, PSK_ARC, fmin(arc, FULL_TURN));
    }
    if (psk_acts(e, PSK_BEARING_STEP))
        psk_give_up(l, PSK_PARAMS(PSK_BEARING, PSK_BEARING_STEP),
                    "evenly spaced directions become random ones");
    psk_fold(l, PSK_PARAMS(PSK_BEARING, PSK_BEARING_STEP, PSK_OUTWARD), PSK_ARC);
    psk_change(l, PSK_SHAPE, PSK_FAN);
}

/* Each line is a uniform range, and counts by its length. */
static psk_box box_of_lines(const psk_polylines *lines)
{
    psk_vector sum = { 0 };
    psk_vector squares = { 0 };
    double total = 0;

    PSK_EACH (line, *lines) {
        for (size_t i = 1; i < line->count; i++) {
            psk_vector way = psk_minus(line->items[i], line->items[i - 1]);
            psk_vector middle = psk_plus(line->items[i - 1], psk_times(way, 0.5));
            psk_vector square =
                psk_plus(psk_times_each(middle, middle), psk_divided(psk_times_each(way, way), 12));

            sum = psk_plus(sum, psk_times(middle, psk_length(way)));
            squares = psk_plus(squares, psk_times(square, psk_length(way)));
            total += psk_length(way);
        }
    }
    if (total == 0)
        return (psk_box){ 0 };
    return psk_box_of_moments(psk_divided(sum, total), psk_divided(squares, total));
}

void psk_chain_to_fan(psk_lowering *l)
{
    const psk_value *lines = l->effect->values[PSK_LINES];

    if (!psk_lacks_shape(l, PSK_CHAIN))
        return;
    if (lines && lines->lines)
        add_births(l, box_of_lines(lines->lines), PSK_PARAMS(PSK_LINES),
                   "the lines of births become a box with the same centre and spread");
    psk_leave_out(l, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS),
                  "it has no effect with this emitter shape");
    psk_change(l, PSK_SHAPE, PSK_FAN);
}
