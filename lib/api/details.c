#include "api/details.h"

#include "base/number.h"
#include "compare/appearance.h"
#include "compare/diff.h"
#include "model/quirks.h"
#include "shared/format.h"
#include "sim/flight.h"

static void add_points(psk_arena *arena, psk_datum *datum, const psk_curve *curve)
{
    psk_curve_point *points = PSK_ARRAY(arena, psk_curve_point, curve->points.count);

    for (size_t i = 0; i < curve->points.count; i++) {
        points[i].time = curve->points.items[i].reached;
        memcpy(points[i].numbers, curve->points.items[i].value, sizeof points[i].numbers);
    }
    datum->points = points;
    datum->point_count = curve->points.count;
    datum->curve_style = (psk_curve_style){ curve->is_over_life, curve->is_stepped };
}

typedef PSK_LIST(const psk_datum *) data;

/* An engine may take a name in either case, and a search needs the one that the file has. */
static const char *name_in_file(const psk_value *value)
{
    const char *spelled = value->node ? value->node->name : NULL;
    bool is_same = spelled && value->name && strlen(spelled) == strlen(value->name) &&
                   psk_ends_with_any_case(spelled, value->name);

    return is_same ? spelled : value->name;
}

static void add_causes(psk_arena *arena, data *causes, const psk_value *value)
{
    for (size_t i = 0; i < PSK_COUNT(value->from); i++) {
        const psk_value *cause = value->from[i];

        if (cause && cause->origin == PSK_FROM_ENGINE)
            add_causes(arena, causes, cause);
        else if (cause)
            PSK_PUSH(arena, *causes, psk_datum_of(arena, cause));
    }
}

const psk_datum *psk_datum_of(psk_arena *arena, const psk_value *value)
{
    if (!value)
        return NULL;

    psk_datum datum = { .form = psk_form_of(value->type, value->is_embedded),
                        .width = psk_width_of(value->type),
                        .shown = psk_show_value(arena, value, PSK_DIGITS_DERIVED),
                        .exact = psk_show_value(arena, value, PSK_DIGITS_STORED),
                        .origin = psk_origin_names[value->origin],
                        .source_name = name_in_file(value),
                        .is_written = psk_is_written(value),
                        .is_idle = value->idle,
                        .written = psk_show_written(arena, value) };
    data causes = { 0 };

    memcpy(datum.numbers, value->n, sizeof datum.numbers);
    if (datum.form == PSK_AS_CHOICE || datum.form == PSK_AS_PATH || value->type == PSK_TYPE_TEXT)
        datum.text = value->text;
    if (value->curve)
        add_points(arena, &datum, value->curve);
    if (value->origin == PSK_FROM_ENGINE)
        add_causes(arena, &causes, value);
    datum.causes = causes.items;
    datum.cause_count = causes.count;
    return psk_copy(arena, &datum, sizeof datum);
}

const char *psk_group_name(size_t index)
{
    return index < psk_param_groups.count ? psk_param_groups.rows[index].name : NULL;
}

bool psk_property_at(size_t index, psk_property *property)
{
    if (index >= PSK_PARAM_COUNT - 1)
        return false;

    const psk_field *field = &psk_params[index + 1];

    if (property)
        *property =
            (psk_property){ .name = field->name,
                            .group = psk_group_name(field->group),
                            .unit = field->unit,
                            .form = psk_form_of(field->type, field->flags & PSK_IS_EMBEDDED),
                            .width = psk_width_of(field->type),
                            .since = field->since ? field->since : 1 };
    return true;
}

static const psk_datum *datum_of_param(psk_arena *arena, psk_param param, const psk_value *value)
{
    if (!value || value->origin != PSK_FROM_ENGINE)
        return psk_datum_of(arena, value);

    psk_datum datum = *psk_datum_of(arena, value);

    datum.is_quirk = psk_is_quirk(param);
    datum.is_fine_point = psk_is_fine_point(param);
    return psk_copy(arena, &datum, sizeof datum);
}

static void add_parameters(psk_arena *arena, psk_detailed *d)
{
    psk_property *all = PSK_ARRAY(arena, psk_property, PSK_PARAM_COUNT);

    PSK_EACH_PARAM (param) {
        psk_property *p = &all[param];
        const psk_value *stated = d->stated->values[param];
        const psk_value *played = d->played->values[param];

        psk_property_at(param - 1, p);
        p->unit = psk_unit_of(d->played, param);
        p->stated = datum_of_param(arena, param, stated);
        p->played = played == stated ? p->stated : datum_of_param(arena, param, played);
        p->ignored = played == stated ? NULL : psk_why_ignored(d->played, stated);
    }
    PSK_EACH_PARAM (param) {
        psk_param spread = psk_params[param].spread;

        if (spread) {
            all[param].spread = &all[spread];
            all[spread].middle = &all[param];
        }
    }
    d->shown.parameters = all + 1;
    d->shown.parameter_count = PSK_PARAM_COUNT - 1;
}

/* What is ignored has no row of its own, so a reader can know it only by the file's name for it. */
static void mark_ignored(psk_arena *arena, psk_property *extra, const psk_format *format,
                         const char *why)
{
    extra->ignored = why;
    if (!format || !format->name_of_extra)
        return;

    psk_datum *renamed = psk_copy(arena, extra->stated, sizeof *extra->stated);
    const char *name = format->name_of_extra(extra->name);

    if (name != extra->name)
        renamed->source_name = name;
    extra->stated = renamed;
}

static void add_extras(psk_arena *arena, psk_detailed *d)
{
    psk_property *extras = PSK_ARRAY(arena, psk_property, d->stated->extras.count);

    d->shown.extras = extras;
    PSK_EACH (extra, d->stated->extras) {
        const psk_datum *datum = psk_datum_of(arena, extra->value);

        extras[d->shown.extra_count++] = (psk_property){ .name = extra->key,
                                                         .group = d->shown.format,
                                                         .form = datum->form,
                                                         .width = datum->width,
                                                         .stated = datum };
    }
    PSK_EACH (note, d->played->ignored) {
        const size_t *index =
            note->value->name ? psk_map_get(&d->stated->extras_by_key, note->value->name) : NULL;

        if (index && d->stated->extras.items[*index].value == note->value &&
            !extras[*index].ignored)
            mark_ignored(arena, &extras[*index], d->stated->dialect, note->why);
    }
}

static psk_details *describe(psk_arena *arena, const char *label, const psk_effect *stated,
                             const psk_effect *played);

static psk_details *describe_child(psk_arena *arena, const psk_detailed *parent, size_t index)
{
    const psk_child *child = &parent->stated->children.items[index];
    const char *label = psk_child_label(arena, parent->shown.child,
                                        child->path ? child->path : "children at death");

    if ((!child->merged && !child->overrides) || index >= parent->played->children.count)
        return NULL;
    if (child->merged)
        return describe(arena, label, child->merged, parent->played->children.items[index].merged);

    psk_effect *overrides = psk_effect_new(arena, child->overrides->dialect);

    psk_merge(overrides, child->overrides);

    psk_details *unloaded = describe(arena, label, overrides, overrides);

    unloaded->played = NULL;
    unloaded->appearance = NULL;
    return unloaded;
}

static psk_child_details describe_splash(psk_arena *arena, const psk_detailed *d)
{
    const char *label = psk_child_label(arena, d->shown.child, "on arrival");

    return (psk_child_details){ .trigger = psk_trigger_names[PSK_ON_ARRIVAL],
                                .is_loaded = true,
                                .details = describe(arena, label, d->stated->on_arrival,
                                                    d->played->on_arrival) };
}

static void add_children(psk_arena *arena, psk_detailed *d)
{
    psk_child_details *children =
        PSK_ARRAY(arena, psk_child_details, d->stated->children.count + 1);

    d->shown.children = children;
    PSK_EACH (child, d->stated->children) {
        size_t index = d->shown.child_count++;
        psk_details *details = describe_child(arena, d, index);
        const psk_node *node = child->reference ? child->reference->node : NULL;

        if (details && node && *node->name)
            details->reference_name = node->name;

        children[index] = (psk_child_details){ .trigger = psk_trigger_names[child->trigger],
                                               .path = child->path,
                                               .is_loaded = child->merged != NULL,
                                               .details = details };
    }
    if (psk_holds_splash(d->stated))
        children[d->shown.child_count++] = describe_splash(arena, d);
}

static psk_details *describe(psk_arena *arena, const char *label, const psk_effect *stated,
                             const psk_effect *played)
{
    psk_detailed *d = PSK_NEW(arena, psk_detailed);

    d->stated = stated;
    d->played = played;
    d->shown = (psk_details){
        .child = label,
        .format = stated->dialect ? stated->dialect->name : NULL,
        .format_title = stated->dialect ? stated->dialect->title : NULL,
        .kind = stated->kind ? psk_kind_names[stated->kind] : NULL,
        .engine_title = stated->engine ? psk_engine_titles[stated->engine] : NULL,
        .played = played,
        .appearance = psk_appearance_of(arena, played),
        .rate = psk_rate_of(played),
        .flight = psk_acts(played, PSK_TRAJECTORY) ? PSK_FLIGHT_DISTANCE : 0,
    };
    add_parameters(arena, d);
    add_extras(arena, d);
    add_children(arena, d);
    return &d->shown;
}

const psk_details *psk_details_of(psk_arena *arena, const psk_effect *stated,
                                  const psk_effect *played)
{
    return describe(arena, "", stated, played);
}

static psk_event_details details_of_cue(psk_arena *arena, const psk_cue *cue)
{
    psk_facts facts = psk_facts_of_cue(arena, cue);
    PSK_LIST(psk_property) properties = { 0 };

    PSK_EACH (fact, facts)
        if (!fact->is_label)
            PSK_PUSH(arena, properties,
                     (psk_property){ .name = fact->name,
                                     .unit = fact->unit,
                                     .stated = psk_datum_of(arena, &fact->value) });
    return (psk_event_details){ .used_by = cue->referrer,
                                .label = psk_cue_label(arena, cue),
                                .facts = properties.items,
                                .fact_count = properties.count };
}

const psk_event_details *psk_details_of_cues(psk_arena *arena, psk_cues cues)
{
    psk_event_details *details = PSK_ARRAY(arena, psk_event_details, cues.count);

    for (size_t i = 0; i < cues.count; i++)
        details[i] = details_of_cue(arena, &cues.items[i]);
    return details;
}
