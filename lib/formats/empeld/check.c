/* Checks a script's variables, methods and use of particles. */
#include "formats/empeld/empeld.h"

#include "base/spelling.h"
#include "shared/paths.h"
#include "shared/values.h"

#include <math.h>

#define FRACTIONS "single double float Single Double"

enum { WORLD_PARTICLES = 500 };

typedef struct {
    psk_checker *checker;
    const psk_use *use;
    const boo_script *script;
    const boo_machine *machine;
    psk_map named;     /* every name that some code uses */
    psk_map particles; /* the present method's parameters of type Particle */
} script_check;

static psk_place place_of(const script_check *s, psk_span span)
{
    return (psk_place){ s->use->document, span };
}

static void check_member_name(const script_check *s, const boo_node *node)
{
    psk_reporter *out = &s->checker->out;
    psk_place place = place_of(s, node->token->span);

    if (psk_map_get(&s->particles, node->a->name) &&
        !psk_field_named(empeld_particle_fields, node->name) &&
        !psk_is_one_of(node->name, EMPELD_OBJECT_MEMBERS)) {
        psk_diagnostic *finding =
            psk_report(out, PSK_RULE_UNKNOWN_MEMBER, place,
                       "a Particle has no %.60s, so the script does not compile", node->name);
        const psk_field *closest = psk_closest_field(empeld_particle_fields, node->name);

        PSK_EACH_FIELD (field, empeld_particle_fields)
            closest = !closest && psk_starts_with(node->name, field->name) ? field : closest;
        psk_help(finding, "see pskit-psys(5) for its fields");
        psk_did_you_mean(finding, closest ? closest->name : NULL);
    } else if (psk_equal(node->a->name, "ParticleBlendMode") &&
               psk_index_of(empeld_blend_field->choices, node->name) < 0) {
        psk_diagnostic *finding = psk_report(
            out, PSK_RULE_UNKNOWN_MEMBER, place,
            "ParticleBlendMode has no %.60s, so the script does not compile", node->name);

        psk_help(finding, "write %s",
                 psk_list_words(s->checker->arena, empeld_blend_field->choices));
        psk_did_you_mean(finding, psk_closest(node->name, empeld_blend_field->choices));
    }
}

static void check_sound(const script_check *s, const boo_node *call)
{
    const char *const order = "file, gain, pitch, variance, least distance, greatest distance";
    size_t count = 0;

    for (const boo_node *argument = call->b; argument; argument = argument->next, count++)
        if (argument->kind == BOO_LITERAL && (argument->token->kind == BOO_QUOTED) != (count == 0))
            psk_help(psk_report(&s->checker->out, PSK_RULE_WRONG_TYPE, place_of(s, argument->span),
                                "this must be %s",
                                count == 0 ? "the sound's file, in quotes" : "a number"),
                     "the order is %s", order);
    if (count != 6)
        psk_help(psk_report(&s->checker->out, PSK_RULE_VALUE_COUNT, place_of(s, call->a->span),
                            "SoundDescriptor takes 6 values, but has %zu", count),
                 "the order is %s", order);
}

static void check_code(script_check *s, const boo_node *node)
{
    for (; node; node = node->next) {
        if (node->kind == BOO_NAME || node->kind == BOO_MEMBER)
            psk_map_add(s->checker->arena, &s->named, node->name);
        if (node->kind == BOO_MEMBER && node->a->kind == BOO_NAME)
            check_member_name(s, node);
        if (node->kind == BOO_CALL && node->a->kind == BOO_NAME &&
            psk_equal(node->a->name, "SoundDescriptor"))
            check_sound(s, node);
        check_code(s, node->a);
        check_code(s, node->b);
        check_code(s, node->c);
    }
}

static bool has_signature(const boo_member *method, const psk_field *row)
{
    const char *result = method->type ? method->type->text : NULL;

    if (method->parameters.count != (size_t)row->min)
        return false;
    for (size_t i = 0; i < method->parameters.count; i++) {
        const boo_token *type = method->parameters.items[i].type;

        if (type && !psk_is_one_of(type->text, i == 0 ? "Particle" : FRACTIONS))
            return false;
    }
    return !result || psk_is_one_of(result, psk_ends_with(row->unit, "int")      ? "int Int32"
                                            : psk_ends_with(row->unit, "single") ? FRACTIONS
                                                                                 : "void Void");
}

static void check_method(script_check *s, const boo_member *method, const empeld_reading *reading)
{
    psk_reporter *out = &s->checker->out;
    const psk_field *row = method->outside ? NULL : empeld_method_row(method->name->text);
    const boo_member *chosen = row ? reading->methods[row - empeld_methods.rows] : NULL;

    PSK_EACH (parameter, method->parameters) {
        const char *name = parameter->name->text;
        const char *wanted = !row                                    ? "..."
                             : parameter == method->parameters.items ? "Particle"
                                                                     : "single";

        if (!parameter->type)
            psk_help(psk_report(out, PSK_RULE_UNTYPED_PARAMETER, place_of(s, parameter->name->span),
                                "%.60s has no type, and particle scripts need explicit types",
                                name),
                     "write %.60s as %s", name, wanted);
        else if (psk_equal(parameter->type->text, "Particle"))
            psk_map_add(s->checker->arena, &s->particles, name);
    }
    if (row && (!chosen || chosen == method) && !has_signature(method, row))
        psk_help(psk_report(out, PSK_RULE_METHOD_SIGNATURE, psk_at_name(method->node),
                            "the engine cannot call %s with these types", method->name->text),
                 "write def %s%s:", method->name->text, row->unit);
    else if (chosen && chosen != method && has_signature(method, row))
        psk_report_as(
            out, psk_equal(chosen->name->text, method->name->text) ? PSK_ERROR : PSK_WARNING,
            PSK_RULE_DUPLICATE_FIELD, psk_at_name(method->node), "%s is defined twice", row->name);
    if (psk_equal(method->name->text, "constructor") && method->parameters.count > 0 &&
        psk_map_get(&s->script->by_name, "constructor") == method)
        psk_report(out, PSK_RULE_METHOD_SIGNATURE, psk_at_name(method->node),
                   "the engine calls the constructor with no parameters");
}

static void check_variable(const script_check *s, const psk_field *row, const boo_member *member)
{
    psk_checker *c = s->checker;
    const boo_value *value = psk_map_get(&s->machine->fields, row->name);
    boo_type wanted = empeld_type_of(row);
    boo_type declared = boo_declared_type(member->type);
    boo_type found = declared != BOO_MYSTERY && declared != wanted ? declared : value->type;
    psk_node node = { .document = s->use->document,
                      .value_span = member->body ? member->body->span : member->name->span,
                      .text = "" };
    bool may_be_null = wanted == BOO_SOUND;
    uint32_t size[2];

    if (found != wanted) {
        if (found != BOO_MYSTERY && (found != BOO_NOTHING || !may_be_null))
            psk_report(&c->out, PSK_RULE_WRONG_TYPE, psk_at_value(&node), "%s must be %s, not %s",
                       row->name, boo_type_title(wanted), boo_type_title(found));
        return;
    }
    node.text = wanted == BOO_STRING ? value->text : psk_sprintf(c->arena, "%g", value->n[0].at0);
    if (wanted == BOO_STRING && !*node.text)
        psk_report(&c->out, PSK_RULE_INVALID_PATH, psk_at_value(&node),
                   "Texture is empty, and the engine needs one");
    else if (row->param == PSK_RATE && fmax(value->n[0].at0, value->n[0].at1) <= 0)
        psk_help(psk_report(&c->out, PSK_RULE_OUT_OF_RANGE, psk_at_value(&node),
                            "SpawnRate is the delay between particles, so it must be above 0"),
                 "for 20 a second, write 0.05f");
    else if (wanted == BOO_NUMBER)
        psk_check_range(c, row, row->name, &node, fmax(value->n[0].at0, value->n[0].at1));
    if (wanted != BOO_STRING)
        return;

    /* A fix replaces what is between the quotes, so there must be nothing else. */
    bool is_literal =
        member->body && member->body->kind == BOO_LITERAL &&
        psk_equal(member->body->token->text, node.text) &&
        !psk_starts_with(node.document->content.bytes + node.value_span.start, "\"\"\"");
    size_t before = c->out.findings.count;

    if (is_literal)
        node.value_span = (psk_span){ node.value_span.start + 1, node.value_span.end - 1 };
    psk_check_image(c, s->use, &node, size);
    for (size_t i = before; i < c->out.findings.count && !is_literal; i++)
        c->out.findings.items[i]->fix.safety = PSK_NO_FIX;
}

/* A script may have members of its own, so only an unused one that is close to the engine's is
 * taken for a slip. Returns what it was meant to be. */
static const psk_field *check_near_miss(const script_check *s, const boo_member *member)
{
    const char *name = member->name->text;
    bool is_method = member->kind == BOO_METHOD;
    psk_fields fields = is_method ? empeld_methods : psk_empeld.fields;

    if (*name == '_' || psk_map_get(&s->named, name) ||
        (is_method ? empeld_method_row(name) : psk_field_named(fields, name)) ||
        psk_is_full_of_warnings(member->node->document))
        return NULL;

    const psk_field *meant = psk_closest_field(fields, name);

    if (!meant || psk_map_get(&s->script->by_name, meant->name))
        return NULL;
    if (meant->flags & PSK_REQUIRED)
        psk_did_you_mean(
            psk_report(&s->checker->out, PSK_RULE_MISSING_FIELD, psk_at_name(member->node),
                       "the engine needs %s, and does not know %.60s", meant->name, name),
            meant->name);
    else
        psk_did_you_mean(psk_report(&s->checker->out, PSK_RULE_UNKNOWN_FIELD,
                                    psk_at_name(member->node),
                                    "the engine does not know %.60s, and nothing uses it", name),
                         meant->name);
    return meant;
}

static void check_field(const script_check *s, const boo_member *field)
{
    const psk_field *row = psk_field_named(psk_empeld.fields, field->name->text);

    if (psk_map_get(&s->script->by_name, field->name->text) != field)
        psk_help(psk_report_as(&s->checker->out, PSK_ERROR, PSK_RULE_DUPLICATE_FIELD,
                               psk_at_name(field->node),
                               "%.60s is declared twice, so the script does not compile",
                               field->name->text),
                 "remove one of them");
    else if (row)
        check_variable(s, row, field);
}

static void check_budget(const script_check *s, const psk_effect *effect)
{
    double gap = psk_number(effect, PSK_GAP);
    double rate = psk_rate_of(effect);
    double duration = psk_number(effect, PSK_DURATION);
    const psk_value *cause = effect->values[gap > 0 ? PSK_GAP : PSK_RATE];
    double alive = 0;

    for (; effect;
         effect = effect->children.count > 0 ? effect->children.items[0].overrides : NULL) {
        rate *= effect->values[PSK_BURST] ? psk_number(effect, PSK_BURST) : 1;
        alive += rate * fmin(psk_number(effect, PSK_LIFE), duration);
    }
    if (alive > WORLD_PARTICLES + 0.5)
        psk_help(
            psk_report(
                &s->checker->out, PSK_RULE_PARTICLE_BUDGET,
                psk_at_name(cause && cause->node ? cause->node : s->script->controller),
                "the system needs about %.0f particles, and the whole world shows %d by default",
                alive, WORLD_PARTICLES),
            "spawn less often, shorten the life, or have fewer children");
}

/* `x = 2,5f` is Boo for an array of two numbers. */
static void check_decimal_commas(const script_check *s)
{
    PSK_EACH (line, s->script->source.lines) {
        if (line->end - line->first < 5)
            continue;

        const boo_token *whole = &s->script->source.tokens.items[line->end - 3];
        psk_span span = { whole->span.start, whole[2].span.end };

        if (whole->kind != BOO_NUMERAL || !whole->is_whole || whole[2].kind != BOO_NUMERAL ||
            !psk_equal(whole[1].text, ",") || whole[2].span.start != whole->span.end + 1 ||
            !psk_is_one_of(whole[-1].text, "= += -= *= /= + - * / return"))
            continue;
        psk_offer_text(
            psk_report_as(&s->checker->out, PSK_WARNING, PSK_RULE_WRONG_TYPE, place_of(s, span),
                          "a decimal comma makes a list of two values of this"),
            PSK_UNSAFE_FIX, psk_concat(s->checker->arena, whole->text, ".", whole[2].text));
    }
}

/* For a colour that no one number gives away, such as Rgba(dice.Next(256), 0, 0, 1). */
static void check_worked_out_colour(const script_check *s, const boo_member *method)
{
    if (!method)
        return;
    PSK_EACH (finding, s->checker->out.findings)
        if ((*finding)->document == s->use->document && (*finding)->rule == PSK_RULE_OUT_OF_RANGE &&
            (*finding)->severity == PSK_WARNING)
            return;
    psk_help(psk_report_as(&s->checker->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE,
                           psk_at_name(method->node),
                           "this sets a colour far above 1, but colours run from 0 to 1"),
             "divide a value out of 255 by 255f");
}

void empeld_check(psk_checker *c, const psk_use *use)
{
    const boo_script *script = use->document->syntax;
    empeld_reading reading;
    script_check s = { c, use, script, &reading.machine };
    bool has_texture = script->inherits || (script->broken && script->members.count == 0) ||
                       psk_map_get(&script->by_name, "Texture");

    if (!script->controller && script->broken)
        return;
    if (!script->controller) {
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_span(use->document, 0, 0),
                            "the script has no class ParticleController"),
                 "start it with class ParticleController:");
        return;
    }

    const psk_effect *effect = empeld_read_effect(c, use->document, &reading);

    PSK_EACH (member, script->members) {
        s.particles = (psk_map){ 0 };
        if (member->kind == BOO_METHOD)
            check_method(&s, member, &reading);
        else if (member->kind == BOO_FIELD)
            check_field(&s, member);
        if (member->kind != BOO_OTHER)
            check_code(&s, member->body);
    }
    PSK_EACH (member, script->members)
        if (member->kind != BOO_OTHER && !member->outside &&
            check_near_miss(&s, member) == psk_empeld.fields.rows)
            has_texture = true;
    if (!has_texture)
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_name(script->controller),
                            "the script has no Texture, which the engine requires"),
                 "add Texture = \"particle.png\"");
    check_budget(&s, effect);
    check_decimal_commas(&s);
    empeld_check_names(c, use->document);
    empeld_check_types(c, use->document);
    check_worked_out_colour(&s, reading.too_bright);
}
