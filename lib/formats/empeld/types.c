/* Works out the type of each value without running anything, and warns where one does not fit. */
#include "formats/empeld/types.h"

#include "base/spelling.h"

static const boo_type particle_types[BOO_FIELD_COUNT] = {
    [BOO_POS] = BOO_VECTOR3,   [BOO_VEL] = BOO_VECTOR3,      [BOO_ACC] = BOO_VECTOR3,
    [BOO_TEX_U] = BOO_VECTOR2, [BOO_TEX_V] = BOO_VECTOR2,    [BOO_COL] = BOO_RGBA,
    [BOO_SIZE] = BOO_NUMBER,   [BOO_LIFE] = BOO_NUMBER,      [BOO_LIFESPAN] = BOO_NUMBER,
    [BOO_CHILD] = BOO_NUMBER,  [BOO_BLEND_MODE] = BOO_BLEND,
};

static void check_block(empeld_typing *t, const boo_node *statement);

boo_type empeld_type_in(const psk_map *map, const char *name)
{
    const boo_type *type = psk_map_get(map, name);

    return type ? *type : BOO_MYSTERY;
}

static void set_type(const empeld_typing *t, psk_map *map, const char *name, boo_type type)
{
    boo_type kept = type == BOO_NOTHING ? BOO_MYSTERY : type;

    psk_map_set(t->arena, map, name, psk_copy(t->arena, &kept, sizeof kept));
}

static psk_place place_of(const empeld_typing *t, psk_span span)
{
    return (psk_place){ t->document, span };
}

void empeld_expect_type(const empeld_typing *t, psk_span span, const char *what, boo_type wanted,
                        boo_type found)
{
    bool is_enum_number = (wanted == BOO_BLEND && found == BOO_NUMBER) ||
                          (wanted == BOO_NUMBER && found == BOO_BLEND);
    bool may_be_null = boo_width(wanted) == 0 || wanted == BOO_SOUND;

    if (wanted <= BOO_NOTHING || found == BOO_MYSTERY || found == wanted || is_enum_number ||
        (found == BOO_NOTHING && may_be_null))
        return;

    psk_diagnostic *finding = psk_report_as(t->out, PSK_WARNING, PSK_RULE_WRONG_TYPE,
                                            place_of(t, span), "%.80s must be %s, not %s", what,
                                            boo_type_title(wanted), boo_type_title(found));

    if (found == BOO_DURATION)
        psk_help(finding, "end the number in f: to Boo, s is seconds, m minutes and d days");
}

const char *empeld_owner(const empeld_typing *t, const boo_node *node)
{
    if (node->kind == BOO_MEMBER && node->a->kind == BOO_NAME && psk_equal(node->a->name, "System"))
        return node->name;
    if (node->kind != BOO_NAME || psk_map_get(&t->locals, node->name) ||
        psk_map_get(&t->definitions, node->name))
        return "";
    return node->name;
}

static boo_type type_of_field(const empeld_typing *t, const char *name)
{
    const boo_member *member = psk_map_get(&t->script->by_name, name);

    return member && member->kind == BOO_FIELD ? empeld_type_in(&t->members, name) : BOO_MYSTERY;
}

static boo_type type_of_name(const empeld_typing *t, const char *name)
{
    if (psk_is_one_of(name, "true false null"))
        return *name == 'n' ? BOO_NOTHING : BOO_BOOL;
    return psk_map_get(&t->locals, name) ? empeld_type_in(&t->locals, name)
                                         : type_of_field(t, name);
}

static psk_diagnostic *report_member(const empeld_typing *t, const boo_node *node,
                                     const char *owner)
{
    return psk_report(t->out, PSK_RULE_UNKNOWN_NAME, place_of(t, node->token->span),
                      "%s has no %.60s", owner, node->name);
}

static void check_listed(const empeld_typing *t, const boo_node *node, const char *owner,
                         const char *const *members)
{
    if (psk_index_of(members, node->name) >= 0 || psk_is_one_of(node->name, EMPELD_OBJECT_MEMBERS))
        return;

    psk_diagnostic *finding = report_member(t, node, owner);

    if (psk_is_one_of(node->name, "Random random Range NextFloat uniform value"))
        psk_help(finding, "with a field dice = Random(), dice.NextDouble() is from 0 to 1");
    else if (psk_is_one_of(node->name, "ceil Ceil"))
        psk_did_you_mean(finding, "Ceiling");
    else
        psk_did_you_mean(finding, psk_closest(node->name, members));
}

/* The documentation lists no members of a vector or a colour, so only likely slips are named. */
static void check_part(const empeld_typing *t, const boo_node *node, boo_type whole)
{
    const char *name = node->name;
    bool is_long_channel =
        whole == BOO_RGBA && psk_is_one_of(name, "Red Green Blue Alpha red green blue alpha");
    char initial[2] = { (char)(*name & ~0x20), '\0' };

    if (name[1] && !is_long_channel)
        return;

    psk_diagnostic *finding = report_member(t, node, boo_type_title(whole));

    if (boo_part_index(whole, initial) >= 0)
        psk_did_you_mean(finding, psk_strdup(t->arena, initial));
}

static void check_number_member(const empeld_typing *t, const boo_node *node)
{
    if (psk_is_one_of(node->name, EMPELD_OBJECT_MEMBERS " CompareTo GetTypeCode"))
        return;

    psk_diagnostic *finding = report_member(t, node, "a number");

    if (node->a->kind == BOO_LITERAL && psk_is_one_of(node->name, "f F")) {
        psk_offer_fix(finding, PSK_SAFE_FIX, node->token->span, "0f");
        psk_help(finding, "write a digit after the point");
    }
}

static boo_type type_of_member(empeld_typing *t, const boo_node *node)
{
    const char *owner = empeld_owner(t, node->a);

    if (psk_equal(owner, "self"))
        return type_of_field(t, node->name);
    if (psk_equal(owner, "Math"))
        check_listed(t, node, owner, empeld_math_members);
    if (psk_equal(owner, "Random"))
        psk_help(report_member(t, node, "the type Random"),
                 "with a field dice = Random(), dice.NextDouble() is from 0 to 1");
    if (*owner)
        return boo_static_member(owner, node->name).type;

    boo_type whole = empeld_type_of_value(t, node->a);
    const psk_field *field = psk_field_named(empeld_particle_fields, node->name);

    if (whole == BOO_PARTICLE && field)
        return particle_types[field - empeld_particle_fields.rows];
    if (boo_part_index(whole, node->name) >= 0)
        return BOO_NUMBER;
    if (whole == BOO_VECTOR2 || whole == BOO_VECTOR3 || whole == BOO_RGBA)
        check_part(t, node, whole);
    else if (whole == BOO_NUMBER)
        check_number_member(t, node);
    else if (whole == BOO_RANDOM)
        check_listed(t, node, "a Random", PSK_WORDS("Next", "NextDouble", "NextBytes"));
    return BOO_MYSTERY;
}

static boo_type type_of_arithmetic(const empeld_typing *t, const boo_node *node, boo_type a,
                                   boo_type b)
{
    boo_type other = a == BOO_NUMBER ? b : a;

    if (a == b)
        return a == BOO_DURATION ? BOO_MYSTERY : a;
    if ((a != BOO_NUMBER && b != BOO_NUMBER) || (boo_width(other) < 2 && other != BOO_DURATION))
        return BOO_MYSTERY;
    if (!strchr("+-", *node->name))
        return other;
    psk_report_as(t->out, PSK_WARNING, PSK_RULE_WRONG_TYPE, place_of(t, node->span),
                  "a number and %s cannot be added or subtracted", boo_type_title(other));
    return BOO_MYSTERY;
}

static boo_type type_of_operation(empeld_typing *t, const boo_node *node)
{
    boo_type a = empeld_type_of_value(t, node->a);
    boo_type b = node->b ? empeld_type_of_value(t, node->b) : a;

    if (psk_is_one_of(node->name, "and or"))
        return a == b ? a : BOO_MYSTERY;
    return strchr("n=!<>", *node->name) ? BOO_BOOL : type_of_arithmetic(t, node, a, b);
}

static boo_type type_of_choice(empeld_typing *t, const boo_node *node)
{
    boo_type first = empeld_type_of_value(t, node->b);

    empeld_type_of_value(t, node->a);
    return empeld_type_of_value(t, node->c) == first ? first : BOO_MYSTERY;
}

boo_type empeld_type_of_value(empeld_typing *t, const boo_node *node)
{
    switch (node->kind) {
    case BOO_LITERAL:
        if (node->token->kind == BOO_TIMESPAN)
            return BOO_DURATION;
        return node->token->kind == BOO_QUOTED ? BOO_STRING : BOO_NUMBER;
    case BOO_NAME:
        return type_of_name(t, node->name);
    case BOO_MEMBER:
        return type_of_member(t, node);
    case BOO_CALL:
        return empeld_type_of_call(t, node);
    case BOO_UNARY:
    case BOO_BINARY:
        return type_of_operation(t, node);
    case BOO_CHOOSE:
        return type_of_choice(t, node);
    case BOO_CAST:
        empeld_type_of_value(t, node->a);
        return boo_declared_type(node->token);
    default:
        return BOO_MYSTERY;
    }
}

static void check_assignment(empeld_typing *t, const boo_node *node)
{
    const boo_node *target = node->a;
    boo_type found = empeld_type_of_value(t, node->b);

    if (target->kind == BOO_NAME && node->token)
        set_type(t, &t->locals, target->name, boo_declared_type(node->token));
    else if (target->kind == BOO_NAME && *empeld_owner(t, target))
        set_type(t, &t->locals, target->name, found);

    boo_type wanted = empeld_type_of_value(t, target);

    if (*node->name != '=')
        found = type_of_arithmetic(t, node, wanted, found);
    empeld_expect_type(t, target->span, target->name, wanted, found);
}

static void check_return(empeld_typing *t, const boo_node *value)
{
    const char *name = t->member->name->text;
    const psk_field *row = t->member->outside ? NULL : empeld_method_row(name);
    boo_type wanted =
        row && strstr(row->unit, ") as") ? BOO_NUMBER : boo_declared_type(t->member->type);
    boo_type found = empeld_type_of_value(t, value);
    bool differs = psk_map_get(&t->members, name) && empeld_type_in(&t->members, name) != found;

    empeld_expect_type(t, value->span, psk_sprintf(t->arena, "the result of %.60s", name), wanted,
                       found);
    if (!t->member->type)
        set_type(t, &t->members, name, differs ? BOO_MYSTERY : found);
}

/* A variable that is first set in a block ends with it. */
static void check_inner_block(empeld_typing *t, const boo_node *block)
{
    PSK_LIST(const char *) fresh = { 0 };

    for (const boo_node *node = block; node; node = node->next)
        if (node->kind == BOO_ASSIGN && node->a->kind == BOO_NAME &&
            (node->token || *empeld_owner(t, node->a)))
            PSK_PUSH(t->arena, fresh, node->a->name);
    check_block(t, block);
    PSK_EACH (name, fresh)
        set_type(t, &t->locals, *name, BOO_MYSTERY);
}

static void check_block(empeld_typing *t, const boo_node *statement)
{
    for (; statement; statement = statement->next) {
        boo_kind kind = statement->kind;

        if (kind == BOO_ASSIGN) {
            check_assignment(t, statement);
        } else if (kind == BOO_RETURN && statement->a) {
            check_return(t, statement->a);
        } else if (kind == BOO_IF || kind == BOO_WHILE || kind == BOO_FOR) {
            empeld_type_of_value(t, statement->a);
            if (kind == BOO_FOR)
                set_type(t, &t->locals, statement->name, BOO_MYSTERY);
            check_inner_block(t, statement->b);
            check_inner_block(t, statement->c);
        } else if (kind == BOO_PASS && statement->a && statement->a->kind == BOO_NAME) {
            set_type(t, &t->locals, statement->a->name, boo_declared_type(statement->token));
        } else {
            empeld_type_of_value(t, statement);
        }
    }
}

static void check_member(empeld_typing *t, const boo_member *member)
{
    const char *name = member->name->text;

    t->member = member;
    t->locals = (psk_map){ 0 };
    if (member->type)
        set_type(t, &t->members, name, boo_declared_type(member->type));
    if (member->kind == BOO_METHOD) {
        PSK_EACH (parameter, member->parameters)
            set_type(t, &t->locals, parameter->name->text, boo_declared_type(parameter->type));
        check_block(t, member->body);
    } else if (member->body) {
        boo_type found = empeld_type_of_value(t, member->body);

        if (!member->type)
            set_type(t, &t->members, name, found);
        else if (!psk_field_named(psk_empeld.fields, name))
            empeld_expect_type(t, member->body->span, name, boo_declared_type(member->type), found);
    }
}

static void note_names(empeld_typing *t)
{
    const boo_source *source = &t->script->source;

    for (size_t i = 0; i < source->tokens.count; i++) {
        const boo_token *token = &source->tokens.items[i];
        bool is_set = i + 1 < source->tokens.count && psk_equal(token[1].text, "=");

        if (token->role == BOO_MEMBER_NAME) {
            size_t *count = psk_map_get(&t->definitions, token->text);

            if (!count)
                psk_map_set(t->arena, &t->definitions, token->text,
                            count = PSK_NEW(t->arena, size_t));
            ++*count;
        } else if (is_set || token->role == BOO_ASSIGNED || token->is_in_mistake) {
            psk_map_add(t->arena, &t->assigned, token->text);
        }
    }
}

void empeld_check_types(psk_checker *c, psk_document *document)
{
    psk_reporter silent = { .arena = c->arena, .muted = true };
    empeld_typing t = { c->arena, &silent, document, document->syntax };

    note_names(&t);
    /* The first pass learns the types of members that are used above where they stand. */
    for (int pass = 0; pass < 2; pass++, t.out = &c->out)
        PSK_EACH (member, t.script->members)
            if (member->kind != BOO_OTHER && member->name)
                check_member(&t, member);
}
