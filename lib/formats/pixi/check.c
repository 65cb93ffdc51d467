/* Checks an emitter's own keys, and chooses the generation that the rest is judged as. */
#include "formats/pixi/check.h"

#include "shared/values.h"

#include <math.h>

static void check_life(pixi_checker *k, const psk_node *life)
{
    const psk_node *least = psk_member(life, "min");
    double most = pixi_number_or(life, "max", NAN);

    if (pixi_number(least) <= 0 && most <= 0)
        psk_help(psk_report(k->out, PSK_RULE_INVISIBLE, psk_at_value(least),
                            "with a lifetime of %g, no particle is born", most),
                 "give it in seconds, above 0");
}

static void check_frequency(pixi_checker *k, const psk_node *root)
{
    const psk_node *node = psk_member(root, "frequency");
    const psk_node *duration = psk_member(root, "emitterLifetime");
    double gap = node && node->kind == PSK_NODE_NUMBER && node->number > 0 ? node->number : 1;

    if (!node && !root->broken)
        psk_help(
            psk_report_as(k->out, PSK_NOTE, PSK_RULE_MISSING_FIELD, psk_at_value(root),
                          "with no frequency there is one wave a second, unless the game sets it"),
            "add \"frequency\", the seconds between waves");
    else if (node && node->kind == PSK_NODE_NUMBER && node->number <= 0)
        psk_help(psk_report(k->out, PSK_RULE_ODD_NUMBER, psk_at_value(node),
                            "a frequency of %g gives one wave a second", node->number),
                 "it is the seconds between waves, so for many particles write a small number such "
                 "as 0.001");
    if (pixi_number(duration) > 0 && pixi_number(duration) <= gap)
        psk_help(psk_report(k->out, PSK_RULE_INVISIBLE, psk_at_value(duration),
                            "emitterLifetime (%g) is not above frequency (%g), so the emitter "
                            "stops before its first wave",
                            pixi_number(duration), gap),
                 "for one wave, write %g", 1.5 * gap);
}

/* An emitterLifetime of 0 is not among these: it is how the makers' own samples say "for ever". */
static void check_zeros(pixi_checker *k, const psk_node *root)
{
    for (const char *const *key = PSK_WORDS("spawnChance", "maxParticles", "particlesPerWave");
         *key; key++) {
        const psk_node *node = psk_member(root, *key);

        if (pixi_number(node) <= 0)
            psk_help(psk_report(k->out, PSK_RULE_ODD_NUMBER, psk_at_value(node),
                                "%s is %g, which the engine takes for %s", *key, pixi_number(node),
                                psk_field_named(psk_pixi.fields, *key)->fallback),
                     "to stop births, write \"emit\": false");
    }
}

static void check_emission(pixi_checker *k, const psk_node *root)
{
    const psk_node *emit = psk_member(root, "emit");
    const psk_node *chance = psk_member(root, "spawnChance");

    check_life(k, psk_member(root, "lifetime"));
    check_frequency(k, root);
    check_zeros(k, root);
    if (pixi_number(chance) > 1)
        psk_help(psk_report_as(k->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE, psk_at_value(chance),
                               "spawnChance is %g, so every particle is born", pixi_number(chance)),
                 "it runs from 0 to 1");
    if (emit && !pixi_is_truthy(emit))
        psk_report_as(k->out, PSK_NOTE, PSK_RULE_INVISIBLE, psk_at_value(emit),
                      "nothing is born until the game starts the emitter");
}

static void check_generation(pixi_checker *k, const psk_node *root)
{
    const psk_node *behaviors = psk_member(root, "behaviors");

    if (behaviors && k->is_old)
        psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD, psk_at_name(behaviors),
                            "pixi-particles 4 ignores behaviors"),
                 "they need @pixi/particle-emitter 5");
    else if (k->is_old && k->engine != PSK_PIXI_4 && !root->broken)
        psk_help(psk_report_as(k->out, k->engine ? PSK_WARNING : PSK_NOTE, PSK_RULE_OLD_CONFIG,
                               psk_at_value(root),
                               "this is the older format, on which particle-emitter 5 throws "
                               "unless the game calls upgradeConfig()"),
                 "psconv --to pixi --texture IMAGE upgrades it");
    PSK_EACH_FIELD (field, psk_pixi.fields) {
        const psk_node *node = psk_member(root, field->name);

        if (node && !k->is_old && field->engines == PSK_BIT(PSK_PIXI_4))
            psk_help(psk_report(k->out, PSK_RULE_IGNORED_FIELD, psk_at_name(node),
                                "%s belongs to the older format, and particle-emitter 5 ignores it "
                                "beside behaviors",
                                node->name),
                     "say it with a behaviour, or remove it");
    }
}

void pixi_check(psk_checker *c, const psk_use *use)
{
    const psk_node *root = use->document->root;
    pixi_checker k = { .c = c, .out = &c->out, .use = use, .engine = psk_engine_for(c, &psk_pixi) };

    if (root->kind != PSK_NODE_OBJECT) {
        psk_expect_json(c, "an emitter", root, PSK_NODE_OBJECT);
        return;
    }
    k.is_old = !psk_member(root, "behaviors") || k.engine == PSK_PIXI_4;
    k.ease = pixi_read_ease(c->arena, psk_member(root, "ease"));
    pixi_check_keys(&k, psk_pixi.fields, root);
    PSK_EACH_FIELD (field, psk_pixi.fields)
        if (!field->engines)
            pixi_check_field(&k, field, root, psk_member(root, field->name));
    check_emission(&k, root);
    check_generation(&k, root);
    if (k.is_old)
        pixi_check_old(&k, root);
    else
        pixi_check_behaviors(&k, psk_member(root, "behaviors"));
}
