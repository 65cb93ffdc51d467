#include "formats/glest/cues.h"

#include "fs/path.h"

#include <math.h>

#define FLAT_POSITIONS "flat-particle-positions"
/* An animation with this anim-speed takes a second. */
#define ONE_CYCLE_A_SECOND 100.0
/* With no limits of its own, a damage effect plays below this percentage of health. */
#define DAMAGED_PERCENT 50.0

/* A block may have very many elements, and they all come after its attributes. */
static const psk_node *leading_attribute(const psk_node *element, const char *name)
{
    for (const psk_node *node = element->first; node && node->kind == PSK_NODE_ATTRIBUTE;
         node = node->next)
        if (psk_equal(node->name, name))
            return node;
    return NULL;
}

static double number_in(const psk_node *attribute, psk_type type, double fallback)
{
    double value;

    return attribute && glest_parse_number(type, attribute->text, &value) ? value : fallback;
}

static const psk_node *value_of(const psk_node *parent, const char *name)
{
    return glest_attribute(glest_element(parent, name), "value");
}

static double integer_of(const psk_node *parent, const char *name)
{
    return number_in(value_of(parent, name), PSK_TYPE_INTEGER, NAN);
}

static bool is_true(const psk_node *attribute)
{
    return attribute && psk_equal(attribute->text, "true");
}

/* Every cue of a skill has a copy of its texts, so an absurdly long one is cut. */
static const char *text_of(psk_arena *arena, const psk_node *parent, const char *name)
{
    const psk_node *value = value_of(parent, name);

    return value ? psk_sprintf(arena, "%.500s", value->text) : NULL;
}

/* The folder of the unit's faction, or NULL. */
static const char *faction_of(psk_arena *arena, const char *unit)
{
    const char *units = psk_folder_of(arena, psk_folder_of(arena, unit));

    return psk_equal(psk_name_of(units), "units") ? psk_folder_of(arena, units) : NULL;
}

static bool has_flat_positions(const glest_context *x, const char *faction)
{
    psk_checker *c = x->checker;
    const char *path =
        psk_join(c->arena, faction, psk_concat(c->arena, psk_name_of(faction), ".xml", ""));
    bool muted = c->out.muted;
    psk_content content;

    if (!glest_engine_of(x)->has_flat_positions || psk_fetch_content(c, path, &content) != 0 ||
        !strstr(content.bytes, FLAT_POSITIONS))
        return false;
    /* The faction's mistakes are not this unit's. */
    c->out.muted = true;

    const psk_document *document = psk_read_document(c, path, content, &psk_glest);

    c->out.muted = muted;
    return is_true(value_of(document->root, FLAT_POSITIONS));
}

static bool is_burnable(const psk_node *parameters)
{
    const psk_node *properties = glest_element(parameters, "properties");

    if (properties)
        PSK_EACH_CHILD (property, properties)
            if (psk_equal(glest_text(property, "value"), "burnable"))
                return true;
    return false;
}

static void describe_unit(const glest_context *x, psk_owner *unit)
{
    const psk_document *document = x->use->document;
    const psk_node *parameters = glest_element(document->root, "parameters");
    const char *faction = faction_of(x->checker->arena, document->path);
    /* The engine reads <burn-height> only beside <target-height>. */
    bool has_own_heights = glest_element(parameters, "target-height") != NULL;

    unit->group_type = "faction";
    unit->group = faction ? psk_name_of(faction) : NULL;
    unit->max_health = integer_of(parameters, "max-hp");
    unit->effect_height =
        faction && has_flat_positions(x, faction) ? 0 : integer_of(parameters, "height") / 2;
    unit->target_height = integer_of(parameters, has_own_heights ? "target-height" : "height") / 2;
    if (is_burnable(parameters))
        unit->fire_height = integer_of(parameters, has_own_heights ? "burn-height" : "height") / 2;
}

psk_cue glest_common_cue(const glest_context *x, glest_referrer referrer)
{
    const psk_document *document = x->use->document;
    psk_cue cue = psk_blank_cue("unit", psk_stem_of(x->checker->arena, document->path));

    cue.referrer = document->shown_path;
    cue.owner.mod = x->use->mod.root ? x->use->mod.root : x->use->base;
    if (referrer == GLEST_RESOURCE_FILE)
        cue.owner.type = "resource";
    else if (referrer == GLEST_TILESET_FILE)
        cue.owner.type = "tileset";
    else
        describe_unit(x, &cue.owner);
    return cue;
}

static bool has_projectile(const psk_node *skill)
{
    const psk_node *lone = glest_element(skill, "projectile");

    if (lone)
        return is_true(glest_attribute(lone, "value")) && is_true(value_of(lone, "particle"));
    return glest_element(glest_element(skill, "projectiles"), "projectile") != NULL;
}

glest_skill glest_skill_of(psk_arena *arena, const psk_node *skill)
{
    double speed = integer_of(skill, "anim-speed");
    bool is_steady = speed > 0 && !is_true(value_of(skill, "anim-progress-bound"));

    return (glest_skill){
        .element = skill,
        .name = text_of(arena, skill, "name"),
        .type = text_of(arena, skill, "type"),
        .cycle_seconds = is_steady ? ONE_CYCLE_A_SECOND / speed : NAN,
        .attack_time = number_in(value_of(skill, "attack-start-time"), PSK_TYPE_NUMBER, NAN),
        .has_projectile = has_projectile(skill),
    };
}

static psk_event event_of(const psk_node *reference, glest_place place)
{
    static const psk_event events[GLEST_PLACE_COUNT] = {
        [GLEST_IN_SKILL] = PSK_SKILL_EVENT,
        [GLEST_IN_SKILL_SYSTEMS] = PSK_SKILL_EVENT,
        [GLEST_IN_DAMAGE] = PSK_DAMAGE_EVENT,
        [GLEST_IN_BOOST] = PSK_BOOST_SOURCE_EVENT,
        [GLEST_IN_PROJECTILE_OR_SPLASH] = PSK_PROJECTILE_EVENT,
        [GLEST_IN_PROJECTILE_LIST] = PSK_PROJECTILE_EVENT,
        [GLEST_IN_REPAIR] = PSK_REPAIR_EVENT,
        [GLEST_IN_EFFECT_TYPE] = PSK_STATUS_EVENT,
        [GLEST_IN_MODEL] = PSK_MODEL_EVENT,
    };

    if (psk_equal(reference->name, GLEST_AFFECTED))
        return PSK_BOOST_TARGET_EVENT;
    return psk_equal(reference->parent->name, "splash") ? PSK_SPLASH_EVENT : events[place];
}

static void set_start(psk_cue *cue, const glest_skill *skill, double time)
{
    cue->start_time = time;
    cue->cycle_seconds = isnan(time) ? NAN : skill->cycle_seconds;
}

/* A reference's own time wins over its block's. */
static double time_of(const psk_node *reference, const char *name, double fallback)
{
    return number_in(
        leading_attribute(reference, name), PSK_TYPE_NUMBER,
        number_in(leading_attribute(reference->parent, name), PSK_TYPE_NUMBER, fallback));
}

static void read_times(psk_cue *cue, const glest_skill *skill, const psk_node *reference)
{
    cue->start_time = time_of(reference, "start-time", 0);
    cue->end_time = time_of(reference, "end-time", 1);
    if (cue->start_time != 0 || cue->end_time != 1)
        cue->cycle_seconds = skill->cycle_seconds;
}

static void read_health_limits(psk_cue *cue, const psk_node *reference)
{
    double least = number_in(glest_attribute(reference, "minHp"), PSK_TYPE_INTEGER, NAN);
    double most = number_in(glest_attribute(reference, "maxHp"), PSK_TYPE_INTEGER, NAN);

    if (isnan(least) || isnan(most))
        return;
    cue->min_health = least;
    cue->max_health = most;
    cue->health_unit = is_true(glest_attribute(reference, "ispercentbased")) ? "percent" : "points";
}

static void describe_skill_effect(psk_cue *cue, const glest_skill *skill, const psk_node *reference)
{
    read_times(cue, skill, reference);
    read_health_limits(cue, reference);
    if (cue->health_unit && cue->start_time != 0)
        cue->ignored = "the engine never starts an effect with both health limits and a start time";
}

static void describe_damage(psk_cue *cue, const psk_node *reference)
{
    cue->min_health = 0;
    cue->max_health = DAMAGED_PERCENT;
    cue->health_unit = "percent";
    read_health_limits(cue, reference);
}

static double launch_time(const glest_skill *skill, const psk_node *reference, glest_place place)
{
    if (place != GLEST_IN_PROJECTILE_LIST)
        return skill->attack_time;
    return number_in(leading_attribute(reference->parent, "attack-start-time"), PSK_TYPE_NUMBER, 0);
}

/* nan for an effect that stands on another unit, whose height counts. */
static double height_of(const psk_cue *cue)
{
    switch (cue->event) {
    case PSK_SKILL_EVENT:
    case PSK_PROJECTILE_EVENT:
    case PSK_DAMAGE_EVENT:
    case PSK_BOOST_SOURCE_EVENT:
        return cue->owner.effect_height;
    case PSK_MODEL_EVENT:
        return 0;
    default:
        return NAN;
    }
}

psk_cue glest_cue_of(const glest_context *x, const glest_surroundings *around,
                     const psk_node *reference, glest_place place)
{
    const glest_skill *skill = &around->skill;
    const char *read = glest_engine_of(x)->attributes[place];
    psk_cue cue = around->common;

    cue.offset = reference->span.start;
    cue.holder = (skill->element ? skill->element : reference->parent)->name_span;
    cue.event = event_of(reference, place);
    cue.skill = skill->name;
    cue.skill_type = skill->type;
    cue.height = height_of(&cue);
    if (around->object > 0) {
        cue.object = (double)around->object;
        cue.model = (double)around->model;
    }
    if (read && psk_is_one_of("start-time", read))
        describe_skill_effect(&cue, skill, reference);
    else if (cue.event == PSK_DAMAGE_EVENT)
        describe_damage(&cue, reference);
    else if (cue.event == PSK_PROJECTILE_EVENT)
        set_start(&cue, skill, launch_time(skill, reference, place));
    else if (cue.event == PSK_SPLASH_EVENT && !skill->has_projectile)
        set_start(&cue, skill, skill->attack_time);
    else if (place == GLEST_IN_BOOST)
        cue.radius = integer_of(reference->parent->parent, "radius");
    return cue;
}

/* The engine adds the mesh's place to the offset, and only where that turns with a unit. */
const char *glest_followed_mesh(const psk_effect *effect, const psk_cue *cue)
{
    const psk_value *mesh = psk_extra_of(effect, "meshName");
    bool is_linear = !effect->values[PSK_SHAPE] || psk_choice(effect, PSK_SHAPE) == PSK_COLUMN;

    if (!mesh || !*mesh->text || effect->engine == PSK_GAE || cue->event == PSK_MODEL_EVENT)
        return NULL;
    return is_linear && psk_extra_number(effect, "relative", 0) != 0 ? mesh->text : NULL;
}
