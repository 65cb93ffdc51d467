/* Checks each statement of a txt effect, and then how they fit together. */
#include "formats/txt/txt.h"

#include "base/number.h"
#include "shared/paths.h"
#include "shared/values.h"

#include <math.h>
#include <strings.h>

enum { MOST_KEYS = 40 };

/* The last statement of each key, which is the one that counts. */
typedef struct {
    psk_checker *checker;
    const psk_node *statement[MOST_KEYS];
    psk_value value[MOST_KEYS]; /* with no node if it is wrong */
} settings;

static size_t index_of(const char *key)
{
    return (size_t)(txt_field(key) - psk_txt.fields.rows);
}

static const psk_node *statement_of(const settings *s, const char *key)
{
    return s->statement[index_of(key)];
}

/* nan if it is absent or wrong, so that no comparison holds. */
static double number_of(const settings *s, const char *key)
{
    const psk_value *value = &s->value[index_of(key)];

    return value->node ? value->n[0] : NAN;
}

static void report_unknown(psk_checker *c, const psk_node *statement)
{
    if (strncasecmp(statement->name, "rndRange", strlen("rndRange")) == 0) {
        psk_help(psk_report(&c->out, PSK_RULE_WRONG_RANGE, psk_at_name(statement),
                            "this range belongs to no key"),
                 "remove the semicolon before it");
        return;
    }

    psk_diagnostic *finding = psk_report(&c->out, PSK_RULE_UNKNOWN_FIELD, psk_at_name(statement),
                                         "%.60s is not a key, so it does nothing", statement->name);
    const psk_field *closest = finding ? psk_meant_field(psk_txt.fields, statement->name) : NULL;

    psk_help(finding, "remove it, or see pskit-txt(5) for the keys");
    psk_did_you_mean(finding, closest ? closest->name : NULL);
}

static void report_repeat(psk_checker *c, const psk_field *field, const psk_node *statement)
{
    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_DUPLICATE_FIELD, psk_at_name(statement),
                   "%s is given again, and only the last one counts", field->name);
    const char *vertical = psk_replace(c->arena, field->name, "X", "Y");

    psk_help(finding, "remove one of them");
    if (vertical != field->name && txt_field(vertical))
        psk_did_you_mean(finding, vertical);
}

static void check_statement(settings *s, const psk_node *statement)
{
    psk_checker *c = s->checker;
    const psk_field *field = txt_field(statement->name);
    psk_value range;

    if (!field) {
        report_unknown(c, statement);
        return;
    }

    size_t index = (size_t)(field - psk_txt.fields.rows);

    if (!psk_equal(field->name, statement->name))
        psk_offer_text(psk_report(&c->out, PSK_RULE_KEY_CASE, psk_at_name(statement),
                                  "the engine may know this key only as %s", field->name),
                       PSK_UNSAFE_FIX, field->name);
    if (s->statement[index])
        report_repeat(c, field, statement);
    s->statement[index] = statement;
    if (!txt_parse_statement(c, field, statement, &s->value[index], &range))
        s->value[index].node = NULL;
}

static const psk_node *path_of(const settings *s, const char *key)
{
    const psk_node *statement = s->value[index_of(key)].node;

    return statement ? statement->first : NULL;
}

static void check_drawing(const settings *s, const psk_use *use)
{
    psk_checker *c = s->checker;
    const psk_node *image = path_of(s, "imageFileName");
    const psk_node *animation = path_of(s, "animFileName");
    const psk_node *pivot = statement_of(s, "pivot");
    uint32_t size[2];

    if (!statement_of(s, "imageFileName") && !statement_of(s, "animFileName") &&
        !statement_of(s, "particleFileName"))
        psk_help(psk_report(&c->out, PSK_RULE_INVISIBLE, psk_at_span(use->document, 0, 0),
                            "there is nothing to draw"),
                 "add imageFileName, animFileName or particleFileName");
    if (image)
        psk_check_image(c, use, image, size);
    if (!animation)
        return;
    if (image)
        psk_help(psk_report(&c->out, PSK_RULE_ANIMATION, psk_at_name(animation->parent),
                            "there is both an image and an animation, and only one can be drawn"),
                 "remove one of them");
    if (pivot)
        psk_report(&c->out, PSK_RULE_ANIMATION, psk_at_name(pivot),
                   "pivot acts only on an image, not on an animation");
    if (!psk_ends_with_any_case(animation->text, ".xml") &&
        !psk_ends_with_any_case(animation->text, ".scml"))
        psk_report(&c->out, PSK_RULE_ANIMATION, psk_at_value(animation),
                   "an animation is a Filmstrip .xml or a Spriter .scml file");
    if (!c->skip_assets)
        psk_check_path(c, use, animation, "animation");
}

static void check_timing(const settings *s)
{
    static const char *const needed[] = { "emitSpeed", "maxParticles", "particleLifeMs" };
    psk_reporter *out = &s->checker->out;
    double life = number_of(s, "particleLifeMs") * TXT_MILLISECOND;
    double alive = number_of(s, "emitSpeed") * life;

    for (size_t i = 0; i < PSK_COUNT(needed); i++)
        if (number_of(s, needed[i]) == 0)
            psk_help(psk_report(out, PSK_RULE_INVISIBLE,
                                psk_at_value(statement_of(s, needed[i])->first),
                                "with %s at 0 no particle is ever seen", needed[i]),
                     "write more than 0");
    if (alive > number_of(s, "maxParticles") && number_of(s, "maxParticles") > 0)
        psk_report(out, PSK_RULE_POOL_FULL, psk_at_value(statement_of(s, "maxParticles")->first),
                   "%g particles would be alive, so emission pauses at %g", alive,
                   number_of(s, "maxParticles"));
    for (size_t i = 0; i < psk_txt.fields.count; i++) {
        double length =
            s->value[i].node && s->value[i].curve ? psk_curve_length(s->value[i].curve) : 0;

        if (length > life && !psk_nearly_equal(length, life))
            psk_report(out, PSK_RULE_LONG_GRAPH, psk_at_name(s->statement[i]),
                       "the graph takes %g ms, but a particle lives only %g ms",
                       length / TXT_MILLISECOND, life / TXT_MILLISECOND);
    }
}

static void report_stray_text(psk_checker *c, const psk_node *node)
{
    psk_diagnostic *finding = psk_report(&c->out, PSK_RULE_STRAY_TEXT, psk_at_name(node),
                                         "this line is neither a statement nor a comment");

    psk_offer_fix(finding, PSK_UNSAFE_FIX, psk_span_of(node->span.start, node->span.start), "/// ");
    psk_help(finding, "start it with /// to make it a comment");
}

void txt_check(psk_checker *c, const psk_use *use)
{
    settings *s = PSK_NEW(c->arena, settings);

    s->checker = c;
    PSK_EACH_CHILD (node, use->document->root) {
        if (node->kind == PSK_NODE_TEXT)
            report_stray_text(c, node);
        else
            check_statement(s, node);
    }
    check_drawing(s, use);
    check_timing(s);

    const psk_node *attached = path_of(s, "particleFileName");
    const char *file = attached ? psk_check_path(c, use, attached, "effect") : NULL;

    if (file)
        psk_follow(c, attached, file, psk_child_use(c->arena, use, file));
}
