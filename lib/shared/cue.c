#include "shared/cue.h"

#include "base/number.h"

#include <math.h>

static const char *const event_names[] = {
    [PSK_SKILL_EVENT] = "skill",
    [PSK_PROJECTILE_EVENT] = "projectile",
    [PSK_SPLASH_EVENT] = "splash",
    [PSK_DAMAGE_EVENT] = "damage",
    [PSK_BOOST_SOURCE_EVENT] = "boost-source",
    [PSK_BOOST_TARGET_EVENT] = "boost-target",
    [PSK_REPAIR_EVENT] = "repair",
    [PSK_STATUS_EVENT] = "status",
    [PSK_MODEL_EVENT] = "model",
};

const char *psk_event_name(psk_event event)
{
    return event_names[event];
}

psk_cue psk_blank_cue(const char *type, const char *name)
{
    psk_owner owner = { .type = type,
                        .name = name,
                        .max_health = NAN,
                        .effect_height = NAN,
                        .target_height = NAN,
                        .fire_height = NAN };

    return (psk_cue){ .owner = owner,
                      .object = NAN,
                      .model = NAN,
                      .start_time = NAN,
                      .end_time = NAN,
                      .cycle_seconds = NAN,
                      .min_health = NAN,
                      .max_health = NAN,
                      .height = NAN,
                      .radius = NAN };
}

/* The texts that are not copied are constants. */
psk_cue psk_copy_cue(psk_arena *arena, const psk_cue *cue)
{
    psk_cue copy = *cue;

    copy.referrer = psk_strdup(arena, cue->referrer);
    copy.owner.name = psk_strdup(arena, cue->owner.name);
    copy.owner.group = psk_strdup(arena, cue->owner.group);
    copy.owner.mod = psk_strdup(arena, cue->owner.mod);
    copy.skill = psk_strdup(arena, cue->skill);
    copy.mesh = psk_strdup(arena, cue->mesh);
    copy.skill_type = psk_strdup(arena, cue->skill_type);
    return copy;
}

#define TEXT(string) .value = { .type = PSK_TYPE_TEXT, .text = (string) }
#define NUMBER(number) .value = { .type = PSK_TYPE_NUMBER, .n = { (number) } }
#define LENGTH(number) .unit = "units", .is_length = true, NUMBER(number)

static psk_facts those_that_apply(psk_arena *arena, const psk_fact *all, size_t count)
{
    psk_facts facts = { 0 };

    for (const psk_fact *fact = all; fact < all + count; fact++)
        if (fact->value.type == PSK_TYPE_TEXT ? fact->value.text != NULL
                                              : isfinite(fact->value.n[0]))
            PSK_PUSH(arena, facts, *fact);
    return facts;
}

psk_facts psk_facts_of_owner(psk_arena *arena, const psk_owner *owner)
{
    const psk_fact all[] = {
        { "name", TEXT(owner->name) },
        { "type", TEXT(owner->type) },
        { owner->group_type, TEXT(owner->group) },
        { "max_health", NUMBER(owner->max_health) },
        { "effect_height", LENGTH(owner->effect_height) },
        { "target_height", LENGTH(owner->target_height) },
        { "fire_height", LENGTH(owner->fire_height) },
    };

    return those_that_apply(arena, all, PSK_COUNT(all));
}

psk_facts psk_facts_of_cue(psk_arena *arena, const psk_cue *cue)
{
    const psk_fact all[] = {
        { "event", .is_label = true, TEXT(event_names[cue->event]) },
        { "skill", .is_label = true, TEXT(cue->skill) },
        { "object", .is_label = true, NUMBER(cue->object) },
        { "model", .is_label = true, NUMBER(cue->model) },
        { "skill_type", TEXT(cue->skill_type) },
        { "start_time", .unit = "of the cycle", NUMBER(cue->start_time) },
        { "end_time", .unit = "of the cycle", NUMBER(cue->end_time) },
        { "cycle_seconds", .unit = "s", NUMBER(cue->cycle_seconds) },
        { "min_health", NUMBER(cue->min_health) },
        { "max_health", NUMBER(cue->max_health) },
        { "health_unit", TEXT(cue->health_unit) },
        { "height", LENGTH(cue->height) },
        { "mesh", TEXT(cue->mesh) },
        { "radius", LENGTH(cue->radius) },
        { "ignored", TEXT(cue->ignored) },
    };

    return those_that_apply(arena, all, PSK_COUNT(all));
}

const char *psk_cue_label(psk_arena *arena, const psk_cue *cue)
{
    const char *event = event_names[cue->event];

    if (!isnan(cue->object))
        return psk_sprintf(arena, "%s %.0f of object %.0f", event, cue->model, cue->object);
    return cue->skill ? psk_concat(arena, event, " ", cue->skill) : event;
}

void psk_put_facts(psk_json_tree object, psk_facts facts, double length_factor)
{
    object.digits = PSK_DIGITS_WRITTEN;
    PSK_EACH (fact, facts) {
        if (fact->value.type == PSK_TYPE_TEXT)
            psk_json_string(object, fact->name, fact->value.text);
        else
            psk_json_number(object, fact->name,
                            fact->value.n[0] * (fact->is_length ? length_factor : 1));
    }
}
