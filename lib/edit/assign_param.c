/* Assignments by psdump's names and units. They change a copy of the effect, and the format's slots
 * tell what that changes in the file. */
#include "edit/draft.h"

#include "base/number.h"

/* Of a value: less than psdump's six digits show. */
#define ROUNDING 2e-6

enum { WHOLE = -1 };

typedef struct {
    psk_param param;
    int part; /* of a vector or a colour, or WHOLE */
} target;

typedef struct {
    psk_arena *arena;
    target target;
    const psk_effect *played;
    psk_effect *before, *after; /* stated, with the defaults that the change starts from */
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

/* What psdump shows, or NULL. */
static const psk_value *shown_value(const psk_effect *stated, const psk_effect *played,
                                    psk_param param)
{
    return stated->values[param] ? stated->values[param] : played->values[param];
}

static psk_value present_value(const change *c, psk_param param)
{
    const psk_value *value = shown_value(c->before, c->played, param);
    double plain = param == PSK_RATE ? psk_rate_of(c->played) : psk_params[param].plain;

    return value ? *value : (psk_value){ .n = { plain, plain, plain, plain }, .text = "" };
}

/* An end value that is left out is no 0, and what a unit supplies is not known here. */
static bool has_present_value(const change *c)
{
    const psk_field *field = &psk_params[c->target.param];

    if (shown_value(c->before, c->played, c->target.param))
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

static const char *assign_curve(psk_arena *arena, const psk_assignment *a, psk_value *value)
{
    psk_curve *curve = psk_scaled_curve(arena, value->curve, 1);
    psk_type type = value->type == PSK_TYPE_CURVE ? PSK_TYPE_NUMBER : PSK_TYPE_COLOR;
    const char *fault = NULL;

    PSK_EACH (point, curve->points)
        if (!fault)
            fault = psk_assign_numbers(arena, a, type, NULL, point->value, psk_width_of(type));
    value->curve = curve;
    return fault;
}

static const char *compute(const change *c, psk_param param, const psk_assignment *a,
                           psk_value *value)
{
    const psk_field *field = &psk_params[param];

    if (psk_is_word_type(field->type))
        return psk_assign_word(c->arena, a, field->type, field->choices, value);
    if (field->type > PSK_TYPE_COLOR)
        return value->curve && a->op != '='
                   ? assign_curve(c->arena, a, value)
                   : "it is a list, which only a text editor can replace; a curve takes *= and +=";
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

static const char *assign_value(const change *c, psk_param param, const psk_assignment *a)
{
    psk_value value = present_value(c, param);

    /* So that arithmetic that changes nothing adds nothing. */
    if (a->op != '=')
        psk_set(c->before, param, value);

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

/* For a format whose sizes are multiples of its texture's, a size is the width at birth. */
static const char *assign_size_by_scale(const change *c, const psk_assignment *a)
{
    const psk_value *curve = c->played->values[PSK_SCALE_CURVE];
    double share = curve ? curve->curve->points.items->value[0] : 1;
    double old = psk_number(c->played, PSK_SIZE) * psk_number(c->played, PSK_SCALE) *
                 (share != 0 ? share : 1);
    double size = old;
    const char *fault =
        psk_assign_numbers(c->arena, a, PSK_TYPE_NUMBER, psk_params[PSK_SIZE].unit, &size, 1);

    if (old != 0)
        psk_enlarge(c->after, size / old);
    else
        psk_set_number(c->after, PSK_SCALE, size / psk_number(c->played, PSK_SIZE));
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

static const char *why_no_place(const change *c, const psk_slotting *slots)
{
    const char *title = slots->document->format->title;
    psk_param stand_in = stand_in_for(c->target.param, slots);
    const psk_value *played = c->played->values[c->target.param];
    const psk_value *cause = played ? played->from[0] : NULL;

    if (cause && cause->name)
        return psk_sprintf(c->arena, "the engine works it out from %s, so set that", cause->name);
    if (played)
        return "the engine decides it, and a file cannot";
    if (c->target.param == PSK_OPACITY && slots->holds[PSK_COLOR])
        return psk_sprintf(c->arena, "%s has color.alpha in its place", title);
    if (stand_in)
        return psk_sprintf(c->arena, "%s has %s in its place", title, psk_params[stand_in].name);
    return psk_sprintf(c->arena, "%s has no place for it in this effect", title);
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
        return (psk_assign_result){ PSK_NO_PLACE, why_no_place(c, &slots) };
    if (a->op != '=' && !has_present_value(c))
        return PSK_NOTHING_TO_START_FROM;
    c->after = psk_shallow_copy(r->arena, stated);

    const char *fault = is_by_scale ? assign_size_by_scale(c, a) : assign_with_spread(c, a);

    if (fault)
        return (psk_assign_result){ PSK_BAD_VALUE, fault };
    if (is_by_scale)
        psk_note_of_draft(r->draft, "its size is its texture's, so its scale is changed instead");
    psk_patch_effect(
        r, c->before,
        (psk_slotting){ .effect = c->after, .assigned = param, .is_replaced = a->op == '=' });
    return (psk_assign_result){ PSK_ASSIGNED };
}

/* What was stored */

static bool is_as_wanted(const psk_value *stored, const psk_value *wanted)
{
    if (psk_is_text_type(wanted->type))
        return psk_equal(stored->text, wanted->text);
    for (size_t i = 0; i < psk_width_of(wanted->type) && !wanted->curve; i++)
        if (stored->n[i] != wanted->n[i] &&
            !(fabs(stored->n[i] - wanted->n[i]) <= ROUNDING * fabs(stored->n[i])))
            return false;
    return true;
}

static void note_stored(psk_draft *d, const change *done, psk_param param, const psk_value *stored)
{
    const psk_field *field = &psk_params[param];
    const psk_value *wanted = done->after->values[param];
    const char *shown =
        psk_concat(done->arena, psk_show_value(done->arena, stored, PSK_DIGITS_DERIVED),
                   field->unit ? " " : "", field->unit ? field->unit : "");

    if (wanted == done->before->values[param])
        psk_note_of_draft(d, "%s is narrowed to %s, to fit the new %s", field->name, shown,
                          psk_params[done->target.param].name);
    else
        psk_note_of_draft(d, "%s is stored as %s, since the format cannot hold %s", field->name,
                          shown, psk_show_value(done->arena, wanted, PSK_DIGITS_DERIVED));
}

/* `now` is a change that starts from the new text. False if the file could not take a word. */
static bool check_stored(psk_draft *d, const change *done, const change *now, psk_param param)
{
    const psk_field *field = &psk_params[param];
    const psk_value *wanted = done->after->values[param];
    psk_value stored = present_value(now, param);
    const char *ignored = psk_why_ignored(now->played, now->before->values[param]);

    if (!wanted)
        return true;
    if (ignored && param == done->target.param)
        psk_note_of_draft(d, "%s makes no difference here: %s", field->name, ignored);
    stored.type = field->type;
    if (field->type == PSK_TYPE_CHOICE && !*stored.text)
        stored.text = field->choices[0];
    if (is_as_wanted(&stored, wanted))
        return true;
    if (field->curve && now->before->values[field->curve]) {
        psk_note_of_draft(d, "its %s changes over life, so the change is made to %s", field->name,
                          psk_params[field->curve].name);
        return true;
    }
    if (psk_is_word_type(field->type))
        return false;
    /* A value that the format refuses is gone, and a finding tells of that. */
    if (shown_value(now->before, now->played, param) || !done->before->values[param] ||
        param != done->target.param)
        note_stored(d, done, param, &stored);
    return true;
}

static bool check_effect(psk_draft *d, const change *done, psk_effect *stated)
{
    change now = { .arena = done->arena, .played = psk_play_in_draft(d, stated), .before = stated };
    const psk_field *field = &psk_params[done->target.param];

    if (!check_stored(d, done, &now, done->target.param))
        return false;
    /* A curve that takes in a value takes in its spread too. */
    return stated->values[field->curve] || check_stored(d, done, &now, field->spread);
}

psk_assign_result psk_assign_param(psk_draft *d, const psk_assignment *a)
{
    psk_revision r = psk_start_revision(d);
    psk_assign_result result = { PSK_NO_SUCH_NAME };
    psk_draft untouched = *d;
    target named = target_named(r.arena, a->name);
    change *changes = PSK_ARRAY(r.arena, change, d->effects.count);

    for (; named.param && r.index < d->effects.count; r.index++) {
        changes[r.index] = (change){ .arena = r.arena, .target = named };
        result = psk_weightier(result, assign_effect(&r, a, &changes[r.index]));
    }
    if (result.status != PSK_ASSIGNED)
        return result;
    psk_finish_revision(&r);
    for (size_t i = 0; i < r.index && i < d->effects.count; i++) {
        if (changes[i].after && !check_effect(d, &changes[i], d->effects.items[i])) {
            *d = untouched;
            return (psk_assign_result){ PSK_NO_PLACE,
                                        psk_sprintf(r.arena, "%s cannot hold %s there",
                                                    d->use.document->format->title, a->text) };
        }
    }
    return result;
}
