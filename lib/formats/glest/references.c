/* Follows the references to effects: from units, resources and tilesets, and to children. */
#include "formats/glest/glest.h"

#include "core/path.h"
#include "core/spelling.h"

#define SECOND_BLOCK "the engine reads only the first block of each name"

typedef struct {
    glest_context x;
    bool is_child;
    bool has_splash;
    const psk_node *attack; /* the skill, while its projectiles and splash are read */
    psk_map boosts;         /* the unit's shared attack boosts, by name */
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

static void follow(const follower *f, const psk_node *reference, psk_kind kind)
{
    psk_checker *c = f->x.checker;
    const psk_node *path = glest_attribute(reference, "path");
    bool has_overrides = holds_elements(reference);

    if (reference->swallowed) {
        glest_report_swallowed(&c->out, reference, false);
        return;
    }
    glest_check_attributes(&f->x, glest_reference_attributes, reference);
    if (has_overrides && f->x.engine == PSK_GAE)
        psk_report(&c->out, PSK_RULE_IGNORED_FIELD, psk_at_name(reference),
                   "GAE ignores the elements inside <%s>", reference->name);
    if (has_overrides)
        note_engine(f, reference, PSK_MEGAGLEST);

    const char *file = path ? glest_check_path(&f->x, path, "effect") : NULL;

    if (!file)
        return;

    psk_use use = f->is_child ? psk_child_use(c->arena, f->x.use, file) : *f->x.use;

    use.kind = kind;
    use.engine = f->x.engine;
    use.overrides = reference;
    use.is_overridden = has_overrides && f->x.engine != PSK_GAE;
    use.has_splash = f->has_splash;
    use.attack = f->attack;
    psk_follow(c, path, file, use);
}

static void follow_files(const follower *f, const psk_node *block)
{
    PSK_EACH_CHILD (node, block) {
        if (is_called(node, "particle-file")) {
            follow(f, node, PSK_UNIT);
        } else if (node->kind == PSK_NODE_ELEMENT && !node->swallowed) {
            psk_diagnostic *finding = psk_report_as(
                out_of(f), PSK_ERROR, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                "<%s> may hold only <particle-file>, so the engine refuses the file", block->name);

            psk_help(finding, psk_closest(node->name, PSK_WORDS("particle-file"))
                                  ? "did you mean particle-file?"
                                  : "to override a value, put it inside <particle-file>");
        } else if (node->kind == PSK_NODE_DISABLED) {
            psk_report(out_of(f), PSK_RULE_DISABLED_ELEMENT, psk_at_name(node),
                       "the engine skips this element, since it starts with <!");
        }
    }
}

void glest_follow_children(const glest_context *x, const psk_node *block)
{
    follow_files(&(follower){ *x, .is_child = true }, block);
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

static void read_particles(follower *f, const psk_node *block)
{
    if (!is_on(f, block))
        return;
    glest_check_attributes(&f->x, glest_block_attributes, block);
    follow_files(f, block);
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

static void read_projectile_or_splash(follower *f, const psk_node *block)
{
    if (is_on(f, block))
        read_blocks(f, block, "particle", read_switched_effect);
}

static void read_listed_projectile(follower *f, const psk_node *projectile)
{
    read_blocks(f, projectile, "particle", read_projectile_effect);
}

static void read_projectiles(follower *f, const psk_node *block)
{
    read_each(f, block, "projectile", read_listed_projectile);
}

static void read_boost_particles(follower *f, const psk_node *block)
{
    if (!is_on(f, block))
        return;
    read_blocks(f, block, "originator-particle-file", read_unit_effect);
    read_blocks(f, block, "affected-particle-file", read_unit_effect);
}

static void read_boost(follower *f, const psk_node *boost)
{
    const char *name = glest_text(boost, "name");
    const psk_node *shared = *name ? psk_map_get(&f->boosts, name) : NULL;

    read_blocks(f, shared ? shared : boost, "particles", read_boost_particles);
}

/* A block that only `engine` follows. It is evidence for that engine whichever we check for. */
static void read_for(follower *f, psk_engine engine, const psk_node *parent, const char *name,
                     block_reader *read)
{
    const psk_node *block = glest_element(parent, name);

    if (!block || !refers_to_effects(block))
        return;
    note_engine(f, block, engine);
    if (f->x.engine == engine)
        read_blocks(f, parent, name, read);
    else
        read_dormant(f, block, read,
                     engine == PSK_GAE ? "only GAE reads it" : "only MegaGlest reads it");
}

static void read_gae_systems(follower *f, const psk_node *block)
{
    read_each(f, block, "particle", read_unit_effect);
    read_each(f, block, "particle-file", read_unit_effect);
}

static void read_gae_repair(follower *f, const psk_node *reference)
{
    if (glest_attribute(reference, "path"))
        follow(f, reference, PSK_SPLASH);
}

/* GAE's effect types nest in skills and in emanations. */
static void find_gae_systems(follower *f, const psk_node *element)
{
    PSK_EACH_CHILD (child, element) {
        if (child->kind != PSK_NODE_ELEMENT || !child->last ||
            child->last->kind == PSK_NODE_ATTRIBUTE)
            continue;
        if (!psk_ends_with(child->name, "particle-systems"))
            find_gae_systems(f, child);
        else if (glest_element(element, child->name) == child)
            read_for(f, PSK_GAE, element, child->name, read_gae_systems);
    }
}

static void read_attack(follower *f, const psk_node *skill)
{
    const psk_node *projectiles = glest_element(skill, "projectiles");

    f->attack = skill;
    f->has_splash = psk_equal(glest_text(glest_element(skill, "splash"), "value"), "true");
    read_blocks(f, skill, "projectile", read_projectile_or_splash);
    if (projectiles && glest_element(skill, "projectile"))
        read_dormant(f, projectiles, read_projectiles,
                     "the engine skips it when the skill has a <projectile>");
    else
        read_for(f, PSK_MEGAGLEST, skill, "projectiles", read_projectiles);
    read_blocks(f, skill, "splash", read_projectile_or_splash);
    f->attack = NULL;
}

static void read_skill(follower *f, const psk_node *skill)
{
    const char *type = glest_text(glest_element(skill, "type"), "value");
    const psk_node *boost = glest_element(skill, "attack-boost");

    read_blocks(f, skill, "particles", read_particles);
    if (boost && f->x.engine == PSK_MEGAGLEST)
        read_blocks(f, skill, "attack-boost", read_boost);
    if (psk_equal(type, "repair"))
        read_for(f, PSK_GAE, skill, "particle", read_gae_repair);
    if (psk_equal(type, "attack") || !*type) {
        read_attack(f, skill);
        return;
    }
    PSK_EACH_CHILD (block, skill)
        if (is_called(block, "projectile") || is_called(block, "splash"))
            read_dormant(f, block, read_projectile_or_splash, "only an attack skill has one");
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
    read_for(f, PSK_MEGAGLEST, glest_element(unit, "parameters"), "damage-particles",
             read_particles);
    read_blocks(f, unit, "skills", read_skills);
    find_gae_systems(f, unit);
}

static void read_model(follower *f, const psk_node *model)
{
    read_blocks(f, model, "particles", read_particles);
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
    read_each(f, object, "model", read_model);
}

static void read_objects(follower *f, const psk_node *block)
{
    read_each(f, block, "object", read_object);
}

void glest_follow_references(psk_checker *c, const psk_use *owner)
{
    const psk_node *root = owner->document->root;
    follower f = { { c, owner, owner->engine ? owner->engine : PSK_MEGAGLEST, PSK_UNIT } };

    if (psk_equal(root->name, "resource"))
        read_blocks(&f, root, "type", read_resource_type);
    else if (psk_equal(root->name, "tileset"))
        read_blocks(&f, root, "objects", read_objects);
    else
        read_unit(&f, root);
}
