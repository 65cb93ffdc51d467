/* Assignments by psdump's names and units. They change a copy of the effect, and the format's slots
 * tell what that changes in the file. */
#include "edit/draft.h"

enum { WHOLE = -1, ALPHA = 3 };

typedef struct {
    psk_param param;
    int part; /* of a vector or a colour, or WHOLE */
} target;

typedef struct {
    psk_arena *arena;
    target target;
    const psk_effect *played;
    psk_effect *before, *after; /* stated, with the defaults that the change starts from */
    const psk_goal *goals;
    const psk_value *width; /* the size that is asked for, if the file holds it as a scale */
} change;

/* A part is named as in `color.red`, or as psdump's CSV has it, `color_r`. */
static target target_named(psk_arena *arena, const char *name)
{
    const char *end = strchr(name, '.') ? strchr(name, '.') : strrchr(name, '_');
    target whole = { psk_param_named(name), WHOLE };

    if (whole.param || !end)
        return whole;

    psk_param param = psk_param_named(psk_strndup(arena, name, (size_t)(end - name)));
    int part = WHOLE;

    if (psk_params[param].type == PSK_TYPE_VECTOR)
        part = psk_index_of(PSK_WORDS("x", "y", "z"), end + 1);
    if (psk_params[param].type == PSK_TYPE_COLOR)
        part = psk_index_of(strlen(end + 1) == 1 ? PSK_WORDS("r", "g", "b", "a")
                                                 : PSK_WORDS("red", "green", "blue", "alpha"),
                            end + 1);
    return part == WHOLE ? whole : (target){ param, part };
}

psk_param psk_param_in_name(psk_arena *arena, const char *name)
{
    return target_named(arena, name).param;
}

/* An end value that is left out is no 0, and what a unit supplies is not known here. */
static bool has_present_value(const change *c)
{
    const psk_field *field = &psk_params[c->target.param];

    if (psk_shown_value(c->before, c->played, c->target.param))
        return true;
    return !c->before->partial && !((field->flags & PSK_ALWAYS_MATTERS) && field->plain == 0) &&
           field->type <= PSK_TYPE_COLOR;
}

static void spell_out(const change *c, psk_param param)
{
    if (!c->before->values[param] && c->played->values[param])
        c->before->values[param] = c->after->values[param] = c->played->values[param];
}

/* A file may hold a value and its spread together, so the other's default must be there too. */
static void spell_out_range(const change *c)
{
    PSK_EACH_PARAM (middle) {
        psk_param spread = psk_params[middle].spread;

        if (spread && (c->target.param == middle || c->target.param == spread))
            spell_out(c, c->target.param == middle ? spread : middle);
    }
}

static const char *compute(const change *c, psk_param param, const psk_assignment *a,
                           psk_value *value)
{
    const psk_field *field = &psk_params[param];

    if (psk_is_word_type(field->type))
        return psk_assign_word(c->arena, a, field->type, field->choices, value);
    if (psk_is_curve_type(field->type))
        return psk_assign_curve(c->arena, a, field->type, value);
    if (field->type > PSK_TYPE_COLOR)
        return "it is a list, so change its items by the format's own names, or in a text editor";
    if (a->op == '=' && isinf(field->plain) && psk_equal(a->text, "unlimited")) {
        value->n[0] = INFINITY;
        return NULL;
    }
    if (c->target.part != WHOLE)
        return psk_assign_numbers(c->arena, a, PSK_TYPE_NUMBER, field->unit,
                                  &value->n[c->target.part], 1);
    return psk_assign_numbers(c->arena, a, field->type, field->unit, value->n,
                              psk_width_of(field->type));
}

/* Arithmetic does not start from a side effect of an earlier assignment, so their order is free. */
static psk_value starting_value(const change *c, psk_param param, psk_value present)
{
    psk_version then = c->goals[param].set_in;
    bool had_value = param == PSK_RATE || psk_shown_value(then.stated, then.played, param);

    if (!had_value || psk_is_curve_type(present.type) ||
        c->before->values[psk_params[c->target.param].curve])
        return present;
    return psk_present_value(then.stated, then.played, param);
}

static const char *assign_value(const change *c, psk_param param, const psk_assignment *a)
{
    psk_value value = psk_present_value(c->before, c->played, param);

    /* So that arithmetic that changes nothing adds nothing. */
    if (a->op != '=') {
        psk_set(c->before, param, value);
        value = starting_value(c, param, value);
    }

    const char *fault = compute(c, param, a, &value);

    if (!fault)
        psk_set(c->after, param, value);
    return fault;
}

static const char *assign_with_spread(const change *c, const psk_assignment *a)
{
    psk_param param = c->target.param;
    psk_param spread = psk_params[param].spread;
    psk_assignment of_middle = *a;
    psk_assignment of_spread = *a;
    bool is_range =
        spread && psk_split_range(c->arena, a, psk_params[param].unit, &of_middle, &of_spread);

    spell_out_range(c);

    const char *fault = assign_value(c, param, is_range ? &of_middle : a);

    if (fault || !(is_range || (spread && psk_multiplies(a) && c->before->values[spread])))
        return fault;
    fault = assign_value(c, spread, &of_spread);
    if (!fault && !is_range) {
        psk_value value = *c->after->values[spread];

        for (size_t i = 0; i < PSK_COUNT(value.n); i++)
            value.n[i] = copysign(value.n[i], c->before->values[spread]->n[i]);
        psk_set(c->after, spread, value);
    }
    return fault;
}

static void set_width(psk_effect *effect, const psk_effect *played, double width)
{
    double unscaled = psk_unscaled_size(played);
    double scale = psk_number(played, PSK_SCALE);

    if (unscaled * scale != 0)
        psk_enlarge(effect, width / (unscaled * scale));
    else
        psk_set_number(effect, PSK_SCALE, width / unscaled);
}

/* For a format whose sizes are multiples of its texture's, a size is the width at birth. */
static const char *assign_size_by_scale(change *c, const psk_assignment *a)
{
    const char *unit = psk_params[PSK_SIZE].unit;
    psk_value width =
        psk_value_for(&(psk_goal){ .is_by_scale = true }, PSK_SIZE, c->goals[PSK_SIZE].set_in);
    double spread = 0;
    psk_assignment of_middle = *a;
    psk_assignment of_spread = *a;
    bool is_range = psk_split_range(c->arena, a, unit, &of_middle, &of_spread);
    const char *fault =
        psk_assign_numbers(c->arena, is_range ? &of_middle : a, PSK_TYPE_NUMBER, unit, width.n, 1);

    c->width = psk_copy(c->arena, &width, sizeof width);
    set_width(c->after, c->played, width.n[0]);
    if (fault || !is_range)
        return fault;
    fault = psk_assign_numbers(c->arena, &of_spread, PSK_TYPE_NUMBER, unit, &spread, 1);
    psk_set_number(c->after, PSK_SCALE_SPREAD, spread / psk_unscaled_size(c->played));
    return fault;
}

/* What a format may have that does much the same as `param`, or PSK_NO_PARAM. */
static psk_param stand_in_for(psk_param param, const psk_slotting *slots)
{
    static const psk_param pairs[][2] = {
        { PSK_SPEED, PSK_VELOCITY },
        { PSK_VELOCITY, PSK_SPEED },
        { PSK_GRAVITY, PSK_ACCELERATION },
        { PSK_ACCELERATION, PSK_GRAVITY },
        { PSK_SPIN, PSK_ANGLE_END },

        { PSK_SCALE, PSK_SIZE },
        { PSK_SIZE_END, PSK_SCALE_CURVE },
        { PSK_COLOR_END, PSK_COLOR_CURVE },
    };

    for (size_t i = 0; i < PSK_COUNT(pairs); i++)
        if (pairs[i][0] == param && slots->holds[pairs[i][1]])
            return pairs[i][1];
    return PSK_NO_PARAM;
}

/* Names the fields that `value` is derived from, in words that can follow "from"; or NULL. */
static const char *causes_of(psk_arena *arena, const psk_value *value)
{
    const char *first = value && value->from[0] ? value->from[0]->name : NULL;
    const char *second = first && value->from[1] ? value->from[1]->name : NULL;

    if (!second || psk_equal(first, second))
        return first ? psk_concat(arena, first, ", so set that", "") : NULL;
    return psk_sprintf(arena, "%s and %s, so set those", first, second);
}

static const char *why_no_place(const psk_draft *d, const change *c, const psk_slotting *slots)
{
    const char *title = slots->document->format->title;
    psk_param stand_in = stand_in_for(c->target.param, slots);
    const psk_value *played = c->played->values[c->target.param];
    const psk_value *stated = c->before->values[c->target.param];
    const char *causes = causes_of(c->arena, played);
    const char *in_child =
        causes_of(c->arena, psk_play_as_child(d, c->before)->values[c->target.param]);

    if (causes)
        return psk_concat(c->arena, "the engine works it out from ", causes, "");
    if (in_child)
        return psk_concat(c->arena, "in a child, the engine works it out from ", in_child, "");
    if (stated && stated->name && !psk_equal(stated->name, psk_params[c->target.param].name))
        return psk_concat(c->arena, "it follows from ", stated->name, ", so change that");
    if (stated)
        return "it follows from other values, so set those by the names that psdump shows beside "
               "it";
    if (played)
        return "the engine decides it, and a file cannot";
    if (c->target.param == PSK_OPACITY && slots->holds[PSK_COLOR])
        return psk_sprintf(c->arena, "%s has color.alpha in its place", title);
    if (stand_in)
        return psk_sprintf(c->arena, "%s has %s in its place", title, psk_params[stand_in].name);
    return psk_sprintf(c->arena, "%s has no place for it in this effect", title);
}

/* Arithmetic on a value that is below 0 already is no new mistake. */
static bool goes_below_zero(const change *c, const psk_assignment *a)
{
    psk_param param = c->target.param;
    psk_param stored = param == PSK_SIZE && !c->after->values[PSK_SIZE] ? PSK_SCALE : param;

    return psk_is_amount(param) && psk_number(c->after, stored) < 0 &&
           (a->op == '=' || psk_number(c->before, stored) >= 0);
}

static psk_assign_result assign_effect(psk_revision *r, const psk_assignment *a, change *c)
{
    const psk_effect *stated = psk_revised_effect(r);
    psk_slotting slots = psk_list_slots(r, (psk_slotting){ .effect = stated });
    psk_param param = c->target.param;
    bool is_by_scale = param == PSK_SIZE && !slots.holds[PSK_SIZE] && slots.holds[PSK_SCALE];

    c->played = psk_play_in_draft(r->draft, stated);
    c->before = psk_shallow_copy(r->arena, stated);
    if (!slots.holds[param] && !is_by_scale)
        return (psk_assign_result){ PSK_NO_PLACE, why_no_place(r->draft, c, &slots) };
    if (c->target.part == ALPHA && slots.lacks_alpha)
        return (psk_assign_result){ PSK_NO_PLACE, "its colours have no alpha, so set opacity" };
    if (a->op != '=' && !has_present_value(c))
        return PSK_NOTHING_TO_START_FROM;
    c->after = psk_shallow_copy(r->arena, stated);

    const char *fault = is_by_scale ? assign_size_by_scale(c, a) : assign_with_spread(c, a);

    if (fault)
        return (psk_assign_result){ PSK_BAD_VALUE, fault };
    if (goes_below_zero(c, a))
        return (psk_assign_result){ PSK_BELOW_ZERO, psk_concat(r->arena, psk_params[param].name,
                                                               " cannot be below 0", "") };
    if (is_by_scale)
        psk_note_of_draft(r->draft, "its size is its texture's, so its scale is changed instead");
    psk_patch_effect(
        r, c->before,
        (psk_slotting){ .effect = c->after,
                        .assigned = param,
                        .is_replaced = a->op == '=',
                        .kept_parts = c->target.part == WHOLE ? 0 : ~PSK_BIT(c->target.part) });
    return (psk_assign_result){ PSK_ASSIGNED };
}

static void record(psk_draft *d, size_t index, const psk_assignment *a, const change *c)
{
    psk_param spread = psk_params[c->target.param].spread;
    bool with_spread = c->after->values[spread] != c->before->values[spread];
    psk_goal goal = { .name = a->name,
                      .asked = c->width,
                      .set_in = psk_version_of(d, index),
                      .is_by_scale = c->width != NULL };

    psk_record_goal(&d->goals[index], c->target.param, goal, c->after, with_spread);
    if (with_spread)
        d->goals[index].of[spread].is_implied = psk_multiplies(a);
}

psk_assign_result psk_assign_param(psk_draft *d, const psk_assignment *a)
{
    psk_revision r = psk_start_revision(d);
    psk_assign_result result = { PSK_NO_SUCH_NAME };
    psk_draft untouched = *d;
    target named = target_named(r.arena, a->name);
    change *changes = PSK_ARRAY(r.arena, change, d->effects.count);

    for (; named.param && r.index < d->effects.count; r.index++) {
        changes[r.index] =
            (change){ .arena = r.arena, .target = named, .goals = d->goals[r.index].of };
        result = psk_weightier(result, assign_effect(&r, a, &changes[r.index]));
    }
    if (result.status != PSK_ASSIGNED)
        return result;
    psk_finish_revision(&r);
    for (size_t i = 0; i < r.index && i < d->effects.count; i++) {
        if (changes[i].after && !psk_is_held(named.param, changes[i].after, psk_version_of(d, i))) {
            *d = untouched;
            return (psk_assign_result){ PSK_NO_PLACE,
                                        psk_sprintf(r.arena, "%s cannot hold %s there",
                                                    d->use.document->format->title, a->text) };
        }
    }
    for (size_t i = 0; i < r.index && i < d->effects.count; i++)
        if (changes[i].after)
            record(d, i, a, &changes[i]);
    return result;
}

bool psk_patch_goal(psk_revision *r, const psk_goal *goal, psk_param param)
{
    psk_version now = psk_version_of(r->draft, r->index);
    psk_value value = goal->asked ? *goal->asked : psk_value_for(goal, param, goal->set_in);
    change c = { .arena = r->arena,
                 .target = { param, WHOLE },
                 .played = now.played,
                 .before = psk_shallow_copy(r->arena, now.stated),
                 .after = psk_shallow_copy(r->arena, now.stated) };

    if (goal->is_by_scale) {
        set_width(c.after, c.played, value.n[0]);
    } else if (psk_list_slots(r, (psk_slotting){ .effect = now.stated }).holds[param]) {
        spell_out_range(&c);
        psk_set(c.after, param, value);
    } else {
        return false;
    }
    psk_patch_effect(r, c.before,
                     (psk_slotting){ .effect = c.after, .assigned = param, .is_replaced = true });
    return true;
}
