/* From a script to a stated effect. If any of it cannot be read exactly, the effect also keeps
 * the text of all its methods, so that writing it back loses nothing. */
#include "formats/empeld/empeld.h"

/* The names that a written script gives its own members. */
#define OUR_NAMES "r _rSeed _random"

void empeld_settle(empeld_reading *r, const boo_member *member)
{
    boo_machine *m = &r->machine;
    const char *name = *member->node->name ? member->node->name : "code";

    if (m->doubt &&
        psk_map_add(m->arena, &r->doubted, psk_sprintf(m->arena, "%u", member->node->span.start))) {
        psk_place place = { m->document, m->doubt_span };

        if (!member->broken && !m->script->broken)
            psk_report(m->reporter, PSK_RULE_UNREAD_CODE, place, "%.60s is not fully read: %s",
                       name, m->doubt);
        PSK_PUSH(m->arena, r->effect->leftovers, (psk_leftover){ name, place, m->doubt, true });
    }
    m->doubt = NULL;
}

static void doubt(empeld_reading *r, const boo_member *member, const char *what)
{
    boo_doubt(&r->machine, member->node->name_span, what);
    empeld_settle(r, member);
}

static void lift_sound(psk_effect *effect, const psk_field *row, const boo_value *sound,
                       const psk_node *node)
{
    for (size_t i = 0; i < row->members.count; i++) {
        const psk_field *part = &row->members.rows[i];
        psk_value value = { .n = { i > 0 ? boo_middle(sound->n[i - 1]) : 0 },
                            .text = sound->text,
                            .node = node };

        psk_set_extra(effect, part, psk_sprintf(effect->arena, "%s.%s", row->name, part->name),
                      value);
    }
}

/* False if the variable's text must be kept, since its value cannot be. */
static bool lift_variable(empeld_reading *r, const psk_field *row, const boo_member *member)
{
    const boo_value *held = psk_map_get(&r->machine.fields, row->name);

    if (!held || held->type != empeld_type_of(row) || boo_varies(held->n[0]))
        return held && held->type == BOO_NOTHING;

    psk_value value = { .n = { held->n[0].at0 }, .text = held->text, .node = member->node };

    if (row->param == PSK_RATE) {
        value.written = psk_sprintf(r->effect->arena, "%g", value.n[0]);
        value.n[0] = value.n[0] > 1e-30 ? 1 / value.n[0] : 0;
    }
    if (row->type == PSK_TYPE_GROUP)
        lift_sound(r->effect, row, held, member->node);
    else
        psk_store(r->effect, row, row->name, value, PSK_DEFAULT_SCALE);
    return true;
}

static void store_defaults(psk_effect *effect)
{
    PSK_EACH_FIELD (row, psk_empeld.fields)
        if (!(row->flags & PSK_IS_ASSUMED) && row->param != PSK_RATE)
            psk_store_fallback(effect, row, row->name, PSK_DEFAULT_SCALE);
    if (!effect->values[PSK_RATE] && !effect->values[PSK_GAP])
        psk_set(
            effect, PSK_RATE,
            (psk_value){
                .n = { 10 }, .name = "SpawnRate", .written = "0.1", .origin = PSK_FROM_DEFAULT });
}

static bool follows_blank_line(const psk_node *node)
{
    const char *bytes = node->document->content.bytes;
    size_t breaks = 0;

    for (size_t at = node->span.start; at > 0 && psk_is_space(bytes[at - 1]); at--)
        breaks += psk_ends_line(bytes + at - 1);
    return breaks > 1;
}

/* Adds a member's lines, with tabs as spaces and without the indentation of its class. */
static void put_source(psk_text *out, const boo_member *member)
{
    const psk_node *node = member->node;
    const char *start = node->document->content.bytes + node->span.start;
    const char *end = node->document->content.bytes + node->span.end;
    const char *next = end + strspn(end, " \t");

    if (*next == '#' || psk_starts_with(next, "//"))
        end = next + strcspn(next, "\r\n");

    const char *text = psk_replace(
        out->arena, psk_valid_utf8(out->arena, start, (size_t)(end - start)), "\f", " ");

    psk_put(out, out->size > 0 && follows_blank_line(node) ? "\n" : "");
    while (*text) {
        size_t size = strcspn(text, "\r\n");
        size_t indent = 0;

        psk_put_bytes(out, text, size);
        psk_put_char(out, '\n');
        text += size + (psk_starts_with(text + size, "\r\n") ? 2 : text[size] != '\0');
        for (; *text == ' ' || *text == '\t'; text++)
            indent += *text == '\t' ? BOO_TAB_WIDTH - indent % BOO_TAB_WIDTH : 1;
        if (indent > member->indent && !strchr("\r\n", *text))
            psk_put_repeated(out, ' ', indent - member->indent);
    }
}

static void keep_text(psk_effect *effect, const char *key, psk_value value)
{
    value.origin = PSK_FROM_DEFAULT; /* the ledger names each member, and not this */
    psk_set_extra(effect, psk_field_named(psk_empeld.extras, key), key, value)->idle = true;
}

typedef enum { READ, SPARE, UNREAD } standing;

/* Whether a value needs no other member, which a written script may no longer have. */
static bool stands_alone(const boo_node *value)
{
    return value->kind == BOO_LITERAL ||
           (value->kind == BOO_NAME && psk_is_one_of(value->name, "true false null"));
}

static standing standing_of(empeld_reading *r, const boo_member *member)
{
    const psk_field *variable = member->name && !member->outside
                                    ? psk_field_named(psk_empeld.fields, member->name->text)
                                    : NULL;
    const char *first_word = psk_slice(member->node->document, member->node->name_span);

    if (member->kind == BOO_OTHER && member->outside &&
        psk_is_one_of(first_word, "import namespace from"))
        return SPARE;
    if (variable && member->kind == BOO_FIELD && lift_variable(r, variable, member))
        return READ;
    if (variable || member->kind == BOO_OTHER || !member->name) {
        doubt(r, member, "pskit does not follow this kind of Boo");
        return UNREAD;
    }
    if (psk_map_get(&r->machine.used, member->name->text))
        return READ;
    if (member->kind == BOO_METHOD || psk_is_one_of(member->name->text, OUR_NAMES) ||
        (member->body && !stands_alone(member->body)))
        return psk_is_one_of(member->name->text, OUR_NAMES) ? READ : UNREAD;
    return SPARE;
}

static void keep_members(empeld_reading *r)
{
    const boo_script *script = r->machine.script;
    psk_arena *arena = r->effect->arena;
    standing *standings = PSK_ARRAY(arena, standing, script->members.count);
    psk_text texts[2] = { { .arena = arena }, { .arena = arena } };
    bool verbatim = false;

    for (size_t i = 0; i < script->members.count; i++) {
        standings[i] = standing_of(r, &script->members.items[i]);
        verbatim = verbatim || standings[i] == UNREAD;
    }
    verbatim = verbatim || r->doubted.count > 0;
    for (size_t i = 0; i < script->members.count; i++) {
        const boo_member *member = &script->members.items[i];
        bool is_variable = standings[i] == READ && !member->outside &&
                           psk_field_named(psk_empeld.fields, member->name->text);

        if (standings[i] != READ && member->kind != BOO_OTHER &&
            !psk_field_named(psk_empeld.fields, member->node->name))
            PSK_PUSH(arena, r->effect->leftovers,
                     (psk_leftover){ member->node->name,
                                     { member->node->document, member->node->span },
                                     "the engine does not use it",
                                     true });
        if (standings[i] != READ || (verbatim && !is_variable))
            put_source(&texts[member->outside], member);
    }
    for (size_t outside = 0; outside < 2; outside++)
        if (texts[outside].size > 0)
            keep_text(r->effect, outside ? EMPELD_HEADER_KEY : EMPELD_MEMBERS_KEY,
                      (psk_value){ .text = psk_string(&texts[outside]) });
    if (verbatim)
        keep_text(r->effect, EMPELD_VERBATIM_KEY, (psk_value){ .n = { 1 } });
}

psk_effect *empeld_read_effect(psk_checker *c, psk_document *document, empeld_reading *r)
{
    const boo_script *script = document->syntax;

    *r = (empeld_reading){ { c->arena, &c->out, document, script },
                           psk_effect_new(c->arena, &psk_empeld) };
    PSK_EACH (member, script->members) {
        const psk_field *row = member->kind == BOO_METHOD && !member->outside
                                   ? empeld_method_row(member->name->text)
                                   : NULL;

        if (row && member->parameters.count == (size_t)row->min &&
            !r->methods[row - empeld_methods.rows])
            r->methods[row - empeld_methods.rows] = member;
    }
    boo_construct(&r->machine);
    PSK_EACH (member, script->members)
        if (r->machine.doubt && r->machine.doubt_span.start < member->node->span.end)
            empeld_settle(r, member);
    empeld_read_behaviour(r);

    /* What spawn sets stands in place of ParticleLife. */
    const psk_value *life = r->effect->values[PSK_LIFE];

    keep_members(r);
    if (r->too_bright)
        PSK_PUSH(c->arena, r->effect->leftovers,
                 (psk_leftover){ "Col", psk_at_name(r->too_bright->node),
                                 "it is out of range and is cut to 1, since colours run from 0 to "
                                 "1: divide a value out of 255 by 255f",
                                 true });
    if (life && r->effect->values[PSK_LIFE] != life &&
        !psk_same_value(life, r->effect->values[PSK_LIFE]))
        psk_leave_ignored(r->effect, "ParticleLife", psk_at_name(r->effect->values[PSK_LIFE]->node),
                          "spawn sets each particle's Lifespan in its place");
    if (life)
        r->effect->values[PSK_LIFE] = life;
    store_defaults(r->effect);
    return r->effect;
}

void empeld_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    empeld_reading reading;
    psk_effect *effect = empeld_read_effect(c, use->document, &reading);

    psk_leave_comments(effect, use->document);
    PSK_PUSH(c->arena, *effects, effect);
}

void empeld_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    static const psk_param of_the_system[] = { PSK_GRAVITY, PSK_COLLIDES, PSK_DIES_ON_COLLISION,
                                               PSK_BOUNCE };

    const psk_value *automatic = psk_extra_of(effect, "AutoGravity");

    (void)scale;
    if (automatic && automatic->n[0] != 0)
        psk_derive(effect, PSK_GRAVITY, EMPELD_GRAVITY, automatic)->origin = PSK_FROM_ASSUMPTION;
    if (!effect->values[PSK_BLEND])
        psk_set(effect, PSK_BLEND,
                (psk_value){ .n = { PSK_ALPHA }, .origin = PSK_FROM_ASSUMPTION });
    if (!parent || parent->dialect != effect->dialect || effect->values[PSK_RATE])
        return;
    /* A child is only a burst, under the variables of its system. */
    psk_derive(effect, PSK_RATE, 0, NULL);
    for (size_t i = 0; i < PSK_COUNT(of_the_system); i++)
        effect->values[of_the_system[i]] = parent->values[of_the_system[i]];
}
