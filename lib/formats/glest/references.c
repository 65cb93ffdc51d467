/* Follows the references to effects: from units, resources and tilesets, and to children. */
#include "formats/glest/glest.h"

#include "base/spelling.h"
#include "formats/glest/cues.h"
#include "fs/path.h"

#define SECOND_BLOCK "the engine reads only the first block of each name"

typedef struct {
    glest_context x;
    glest_place place;
    bool is_spell;          /* the skill is of a type that only GAE has */
    const psk_node *attack; /* the skill, while its projectiles and splash are read */
    psk_map boosts;         /* the unit's shared attack boosts, by name */
    glest_surroundings around;
} follower;

typedef void block_reader(follower *f, const psk_node *block);

static psk_reporter *out_of(const follower *f)
{
    return &f->x.checker->out;
}

static bool is_called(const psk_node *node, const char *name)
{
    return node->kind == PSK_NODE_ELEMENT && psk_equal(node->name, name);
}

static bool is_on(const follower *f, const psk_node *block)
{
    const char *value = glest_check_key(&f->x, &glest_switch, block);

    return value && psk_equal(value, "true");
}

static void note_engine(const follower *f, const psk_node *node, psk_engine engine)
{
    psk_checker *c = f->x.checker;

    PSK_PUSH(c->arena, c->signs[engine], node->document->path);
}

static bool holds_elements(const psk_node *reference)
{
    PSK_EACH_CHILD (node, reference)
        if (node->kind == PSK_NODE_ELEMENT)
            return true;
    return false;
}

/* NULL for a child, which plays as its parent says. */
static const psk_cue *cue_of(const follower *f, const psk_node *reference)
{
    psk_checker *c = f->x.checker;

    if (!c->wants_cues || f->place == GLEST_IN_CHILDREN)
        return NULL;

    psk_cue cue = glest_cue_of(&f->x, &f->around, reference, f->place);

    return psk_copy(c->arena, &cue, sizeof cue);
}

static void enter_skill(follower *f, const psk_node *skill)
{
    if (f->x.checker->wants_cues)
        f->around.skill = glest_skill_of(f->x.checker->arena, skill);
}

/* A projectile that is converted must be able to say that its splash is lost. */
static void note_missing(const follower *f, const psk_node *reference, const psk_node *path,
                         psk_kind kind)
{
    psk_checker *c = f->x.checker;
    psk_use use = { .kind = kind, .overrides = reference, .attack = f->attack };

    if (f->attack && path && *path->text)
        psk_link_projectiles(c, psk_join(c->arena, f->x.use->base, path->text), &use);
}

static void follow(const follower *f, const psk_node *reference, psk_kind kind)
{
    psk_checker *c = f->x.checker;
    const psk_node *path = glest_attribute(reference, "path");
    bool has_overrides = holds_elements(reference);

    if (reference->swallowed) {
        glest_report_swallowed(&c->out, reference, false);
        return;
    }
    glest_check_reference(&f->x, reference, f->place);
    if (has_overrides && !glest_engine_of(&f->x)->reads_overrides)
        psk_report(&c->out, PSK_RULE_IGNORED_FIELD, psk_at_name(reference),
                   "GAE ignores the elements inside <%s>", reference->name);
    if (has_overrides)
        note_engine(f, reference, PSK_MEGAGLEST);

    const char *file = path ? glest_check_path(&f->x, path, "effect") : NULL;

    if (!file) {
        note_missing(f, reference, path, kind);
        return;
    }
    if (f->is_spell)
        PSK_PUSH(c->arena, c->signs[PSK_GAE], file);

    psk_use use =
        f->place == GLEST_IN_CHILDREN ? psk_child_use(c->arena, f->x.use, file) : *f->x.use;

    use.kind = kind;
    use.engine = f->x.engine;
    use.overrides = reference;
    use.cue = cue_of(f, reference);
    use.is_overridden = has_overrides && glest_engine_of(&f->x)->reads_overrides;
    use.attack = f->attack;
    psk_follow(c, path, file, use);
}

static void report_foreign(const follower *f, const psk_node *node, const char *name)
{
    psk_diagnostic *finding =
        psk_report_as(out_of(f), PSK_ERROR, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                      "this <%s> may hold only <%s>" GLEST_REFUSED, node->parent->name, name);

    if (glest_attribute(node, "path") || psk_closest(node->name, PSK_WORDS(name)))
        psk_help(finding, "did you mean %s?", name);
    else if (glest_engine_of(&f->x)->reads_overrides)
        psk_help(finding, "to override a value, put it inside <%s>", name);
    else
        psk_help(finding, "remove it");
}

/* The engine takes each element of such a block for one called `name`. */
static void follow_files(const follower *f, const psk_node *block, const char *name)
{
    PSK_EACH_CHILD (node, block) {
        if (is_called(node, name))
            follow(f, node, PSK_UNIT);
        else if (node->kind == PSK_NODE_ELEMENT && !node->swallowed)
            report_foreign(f, node, name);
        else if (node->kind == PSK_NODE_DISABLED)
            psk_report(out_of(f), PSK_RULE_DISABLED_ELEMENT, psk_at_name(node), GLEST_SKIPPED);
    }
}

void glest_follow_children(const glest_context *x, const psk_node *block)
{
    follow_files(&(follower){ *x, .place = GLEST_IN_CHILDREN }, block, "particle-file");
}

static bool refers_to_effects(const psk_node *block)
{
    if (psk_equal(glest_text(block, "value"), "false"))
        return false;
    if (strstr(block->name, "particle"))
        return true;
    PSK_EACH_CHILD (child, block)
        if (child->kind == PSK_NODE_ELEMENT && refers_to_effects(child))
            return true;
    return false;
}

/* What the engine never loads is still checked, but cannot give an error. */
static void read_dormant(follower *f, const psk_node *block, block_reader *read, const char *why)
{
    psk_reporter *out = out_of(f);
    const char *dormant = out->dormant;

    if (!refers_to_effects(block))
        return;
    if (!dormant)
        psk_help(psk_report(out, PSK_RULE_NEVER_LOADED, psk_at_name(block),
                            "this <%s> is never loaded: %s", block->name, why),
                 "move what it holds, or remove it");
    out->dormant = why;
    read(f, block);
    out->dormant = dormant;
}

/* Reads the first block called `name` as the engine does, and any others as dormant. */
static void read_blocks(follower *f, const psk_node *parent, const char *name, block_reader *read)
{
    bool seen = false;

    if (!parent)
        return;
    PSK_EACH_CHILD (block, parent) {
        if (!is_called(block, name))
            continue;
        if (block->swallowed && refers_to_effects(block))
            glest_report_swallowed(out_of(f), block, false);
        else if (seen)
            read_dormant(f, block, read, SECOND_BLOCK);
        else if (!block->swallowed)
            read(f, block);
        seen = seen || !block->swallowed;
    }
}

static void read_each(follower *f, const psk_node *parent, const char *name, block_reader *read)
{
    PSK_EACH_CHILD (block, parent)
        if (is_called(block, name) && !block->swallowed)
            read(f, block);
}

static bool loads(const follower *f, glest_place place)
{
    return glest_engine_of(&f->x)->attributes[place] != NULL;
}

/* A block that only one engine loads is evidence for that engine, whichever we check for. */
static void read_in(follower *f, glest_place place, const psk_node *parent, const char *name,
                    block_reader *read)
{
    const psk_node *block = glest_element(parent, name);
    psk_engine other = glest_other_engine(f->x.engine);

    if (!block)
        return;
    if (loads(f, place) != (glest_engines[other].attributes[place] != NULL) &&
        refers_to_effects(block))
        note_engine(f, block, loads(f, place) ? f->x.engine : other);
    f->place = place;
    if (loads(f, place))
        read_blocks(f, parent, name, read);
    else
        read_dormant(f, block, read,
                     other == PSK_GAE ? "only GAE reads it" : "only MegaGlest reads it");
}

static void read_particles(follower *f, const psk_node *block)
{
    if (!is_on(f, block))
        return;
    glest_check_block(&f->x, block, f->place);
    follow_files(f, block, "particle-file");
}

static void read_systems(follower *f, const psk_node *block)
{
    glest_report_idle_switch(&f->x, block);
    follow_files(f, block, f->place == GLEST_IN_SKILL_SYSTEMS ? "particle" : "particle-file");
}

static void read_unit_effect(follower *f, const psk_node *reference)
{
    follow(f, reference, PSK_UNIT);
}

static void read_projectile_effect(follower *f, const psk_node *reference)
{
    follow(f, reference, PSK_PROJECTILE);
}

static void read_switched_effect(follower *f, const psk_node *reference)
{
    if (is_on(f, reference))
        follow(f, reference,
               is_called(reference->parent, "projectile") ? PSK_PROJECTILE : PSK_SPLASH);
}

/* MegaGlest 3.13 loads a lone projectile that has at least its sound. */
static bool needs_particle(const follower *f, const psk_node *block)
{
    return f->place == GLEST_IN_PROJECTILE_LIST || is_called(block, "splash") ||
           !glest_element(block, "sound");
}

static void report_no_particle(const follower *f, const psk_node *block)
{
    bool is_listed = f->place == GLEST_IN_PROJECTILE_LIST;
    bool is_lone_projectile = !is_listed && is_called(block, "projectile");
    psk_diagnostic *finding;

    if (!needs_particle(f, block))
        finding = psk_report_as(out_of(f), PSK_WARNING, PSK_RULE_MISSING_FIELD, psk_at_name(block),
                                "<projectile> is on but has no <particle>, so nothing flies");
    else
        finding = psk_report(out_of(f), PSK_RULE_MISSING_FIELD, psk_at_name(block),
                             "<%s> has no <particle>%s" GLEST_REFUSED, block->name,
                             is_lone_projectile ? " and no <sound>" : "");
    psk_help(finding, "add <particle %spath=\"...\"/>", is_listed ? "" : "value=\"true\" ");
}

static void read_required_particle(follower *f, const psk_node *block, block_reader *read)
{
    const psk_node *swallowed = NULL;

    PSK_EACH_CHILD (node, block) {
        if (is_called(node, "particle") && !node->swallowed) {
            read_blocks(f, block, "particle", read);
            return;
        }
        swallowed = is_called(node, "particle") ? node : swallowed;
    }
    if (swallowed)
        glest_report_swallowed(out_of(f), swallowed, needs_particle(f, block));
    else if (!block->broken)
        report_no_particle(f, block);
}

static void read_projectile_or_splash(follower *f, const psk_node *block)
{
    if (!is_on(f, block))
        return;
    if (glest_engine_of(&f->x)->expects_particle)
        read_required_particle(f, block, read_switched_effect);
    else
        read_blocks(f, block, "particle", read_switched_effect);
}

static void read_listed_projectile(follower *f, const psk_node *projectile)
{
    glest_report_idle_switch(&f->x, projectile);
    read_required_particle(f, projectile, read_projectile_effect);
}

static void read_projectiles(follower *f, const psk_node *block)
{
    glest_report_idle_switch(&f->x, block);
    read_each(f, block, "projectile", read_listed_projectile);
}

static void read_boost_particles(follower *f, const psk_node *block)
{
    if (!is_on(f, block))
        return;
    glest_check_block(&f->x, block, f->place);
    read_blocks(f, block, GLEST_ORIGINATOR, read_unit_effect);
    read_blocks(f, block, GLEST_AFFECTED, read_unit_effect);
    PSK_EACH_CHILD (node, block)
        if (node->kind == PSK_NODE_ELEMENT &&
            !psk_is_one_of(node->name, GLEST_ORIGINATOR " " GLEST_AFFECTED))
            read_dormant(f, node, read_unit_effect,
                         "an attack boost plays only <" GLEST_ORIGINATOR "> and <" GLEST_AFFECTED
                         ">");
}

static void read_boost(follower *f, const psk_node *boost)
{
    read_blocks(f, boost, "particles", read_boost_particles);
}

static void read_skill_boost(follower *f, const psk_node *boost)
{
    const char *name = glest_text(boost, "name");
    const psk_node *shared = *name ? psk_map_get(&f->boosts, name) : NULL;

    read_boost(f, shared ? shared : boost);
}

static void read_misplaced_systems(follower *f, const psk_node *block)
{
    read_each(f, block, "particle", read_unit_effect);
    read_each(f, block, "particle-file", read_unit_effect);
}

static void read_effect_type_block(follower *f, const psk_node *block)
{
    const psk_node *owner = block->parent;
    bool is_source = is_called(block, "source-particle-systems");

    f->place = GLEST_IN_EFFECT_TYPE;
    if (is_called(owner, "emanation") || (is_called(owner, "effect") && !is_source))
        read_in(f, GLEST_IN_EFFECT_TYPE, owner, block->name, read_systems);
    else if (is_source)
        read_dormant(f, block, read_misplaced_systems, "only an emanation has one");
    else if (!is_called(owner, "skill"))
        read_dormant(f, block, read_misplaced_systems,
                     "only a skill, an effect or an emanation has one");
}

/* GAE's effect types nest in skills, in emanations and in each other. */
static void find_effect_types(follower *f, const psk_node *element)
{
    glest_skill outer = f->around.skill;

    if (is_called(element, "skill"))
        enter_skill(f, element);
    PSK_EACH_CHILD (child, element) {
        if (child->kind != PSK_NODE_ELEMENT || !child->last ||
            child->last->kind == PSK_NODE_ATTRIBUTE)
            continue;
        if (!psk_is_one_of(child->name, "particle-systems source-particle-systems"))
            find_effect_types(f, child);
        else if (glest_element(element, child->name) == child)
            read_effect_type_block(f, child);
    }
    f->around.skill = outer;
}

static void read_projectile_list(follower *f, const psk_node *skill)
{
    const psk_node *list = glest_element(skill, "projectiles");

    f->place = GLEST_IN_PROJECTILE_LIST;
    if (list && glest_element(skill, "projectile"))
        read_dormant(f, list, read_projectiles,
                     "the engine skips it when the skill has a <projectile>");
    else
        read_in(f, GLEST_IN_PROJECTILE_LIST, skill, "projectiles", read_projectiles);
}

static void read_shots(follower *f, const psk_node *skill)
{
    f->attack = skill;
    read_in(f, GLEST_IN_PROJECTILE_OR_SPLASH, skill, "projectile", read_projectile_or_splash);
    read_projectile_list(f, skill);
    read_in(f, GLEST_IN_PROJECTILE_OR_SPLASH, skill, "splash", read_projectile_or_splash);
    f->attack = NULL;
}

static void read_idle_shots(follower *f, const psk_node *skill)
{
    PSK_EACH_CHILD (block, skill) {
        bool is_list = is_called(block, "projectiles");

        f->place = is_list ? GLEST_IN_PROJECTILE_LIST : GLEST_IN_PROJECTILE_OR_SPLASH;
        if (is_list || is_called(block, "projectile") || is_called(block, "splash"))
            read_dormant(f, block, is_list ? read_projectiles : read_projectile_or_splash,
                         "in MegaGlest, only an attack skill has one");
    }
}

static void read_skill_particles(follower *f, const psk_node *skill)
{
    const psk_node *particles = glest_element(skill, "particles");

    read_in(f, GLEST_IN_SKILL_SYSTEMS, skill, "particle-systems", read_systems);
    f->place = GLEST_IN_SKILL;
    if (particles && loads(f, GLEST_IN_SKILL_SYSTEMS) && glest_element(skill, "particle-systems"))
        read_dormant(f, particles, read_particles,
                     "GAE skips it when the skill has <particle-systems>");
    else
        read_blocks(f, skill, "particles", read_particles);
}

static void read_skill(follower *f, const psk_node *skill)
{
    const char *type = glest_text(glest_element(skill, "type"), "value");

    enter_skill(f, skill);
    f->is_spell = psk_is_one_of(type, "cast-spell cast_spell");
    if (f->is_spell)
        note_engine(f, skill, PSK_GAE);
    read_skill_particles(f, skill);
    read_in(f, GLEST_IN_BOOST, skill, "attack-boost", read_skill_boost);
    if (psk_equal(type, "repair"))
        read_in(f, GLEST_IN_REPAIR, skill, "particle", read_switched_effect);
    if (psk_equal(type, "attack") || !*type || glest_engine_of(&f->x)->every_skill_shoots)
        read_shots(f, skill);
    else
        read_idle_shots(f, skill);
    f->is_spell = false;
    f->around.skill = (glest_skill){ 0 };
}

static void read_skills(follower *f, const psk_node *block)
{
    read_each(f, block, "skill", read_skill);
}

static void read_unit(follower *f, const psk_node *unit)
{
    const psk_node *boosts = glest_element(unit, "attack-boosts");

    if (boosts)
        PSK_EACH_CHILD (boost, boosts)
            if (is_called(boost, "attack-boost") &&
                !psk_map_get(&f->boosts, glest_text(boost, "name")))
                psk_map_set(f->x.checker->arena, &f->boosts, glest_text(boost, "name"),
                            (void *)boost);
    read_in(f, GLEST_IN_DAMAGE, glest_element(unit, "parameters"), "damage-particles",
            read_particles);
    read_blocks(f, unit, "skills", read_skills);
    find_effect_types(f, unit);
}

static void read_model(follower *f, const psk_node *model)
{
    f->around.model++;
    read_in(f, GLEST_IN_MODEL, model, "particles", read_particles);
}

static void read_resource_type(follower *f, const psk_node *type)
{
    const psk_node *model = glest_element(type, "model");

    if (psk_equal(glest_text(type, "value"), "tech"))
        read_blocks(f, type, "model", read_model);
    else if (model)
        read_dormant(f, model, read_model, "only a resource of type tech has a model");
}

static void read_object(follower *f, const psk_node *object)
{
    f->around.object++;
    f->around.model = 0;
    read_each(f, object, "model", read_model);
}

static void read_objects(follower *f, const psk_node *block)
{
    read_each(f, block, "object", read_object);
}

void glest_follow_references(psk_checker *c, const psk_use *owner)
{
    const psk_node *root = owner->document->root;
    glest_referrer referrer =
        glest_referrer_of(owner->document->path, owner->document->content.bytes);
    follower f = { { c, owner, owner->engine ? owner->engine : PSK_MEGAGLEST, PSK_UNIT } };

    /* Only MegaGlest has effects in a tileset, whatever they hold. */
    if (referrer == GLEST_TILESET_FILE && !glest_engine_is_asked(c))
        f.x.engine = PSK_MEGAGLEST;
    if (c->wants_cues)
        f.around.common = glest_common_cue(&f.x, referrer);
    if (referrer == GLEST_LINK_FILE)
        glest_follow_link(&f.x);
    else if (referrer == GLEST_RESOURCE_FILE)
        read_blocks(&f, root, "type", read_resource_type);
    else if (referrer == GLEST_TILESET_FILE)
        read_blocks(&f, root, "objects", read_objects);
    else
        read_unit(&f, root);
}
