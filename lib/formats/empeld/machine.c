#include "formats/empeld/empeld.h"

#include "diag/limits.h"

#include <math.h>

#define NOT_FOLLOWED "this cannot be worked out without running it"

enum { MOST_ARGUMENTS = 8, MOST_DECISIONS = 6, DEEPEST = 600 };

typedef struct {
    psk_map locals;
    bool returned;
    boo_value result;
} frame;

static const boo_value mystery = { BOO_MYSTERY };

static boo_value evaluate(boo_machine *m, frame *f, const boo_node *node);
static void run_block(boo_machine *m, frame *f, const boo_node *statement);

void boo_doubt(boo_machine *m, psk_span span, const char *what)
{
    if (!m->doubt) {
        m->doubt = what;
        m->doubt_span = span;
    }
}

static bool take_step(boo_machine *m, const boo_node *node)
{
    if (m->steps_left > 0 && m->depth < DEEPEST) {
        m->steps_left--;
        return true;
    }
    if (!m->doubt)
        boo_doubt(m, node->span,
                  psk_sprintf(m->arena,
                              "working it out is past the limit of %d evaluation steps, or calls "
                              "itself without end",
                              PSK_MAX_STEPS));
    m->steps_left = 0;
    return false;
}

static void store(boo_machine *m, psk_map *map, const char *name, boo_value value)
{
    boo_value *slot = psk_map_get(map, name);

    if (slot)
        *slot = value;
    else
        psk_map_set(m->arena, map, name, psk_copy(m->arena, &value, sizeof value));
}

static bool decide(boo_machine *m, frame *f, const boo_node *condition)
{
    boo_value value = evaluate(m, f, condition);

    if (boo_width(value.type) == 1 && !boo_varies(value.n[0]))
        return value.n[0].at0 != 0;
    boo_doubt(m, condition->span,
              "this condition can go either way, so only the range of both is read");
    return m->decisions < MOST_DECISIONS && (m->path >> m->decisions++ & 1);
}

static bool is_self(const boo_node *node)
{
    return node->kind == BOO_NAME && psk_is_one_of(node->name, "self ParticleController");
}

/* The name of a type or namespace that `node` is, or "". */
static const char *owner_name(const boo_machine *m, const frame *f, const boo_node *node)
{
    if (node->kind == BOO_MEMBER && node->a->kind == BOO_NAME && psk_equal(node->a->name, "System"))
        return node->name;
    return node->kind == BOO_NAME && !psk_map_get(&f->locals, node->name) &&
                   !psk_map_get(&m->fields, node->name)
               ? node->name
               : "";
}

static boo_value read_name(boo_machine *m, const frame *f, const char *name)
{
    const boo_value *value = f ? psk_map_get(&f->locals, name) : NULL;

    if (psk_is_one_of(name, "true false null"))
        return boo_constant(*name == 'n' ? BOO_NOTHING : BOO_BOOL, *name == 't', 0, 0, 0);
    if (!value) {
        value = psk_map_get(&m->fields, name);
        psk_map_add(m->arena, &m->used, name);
    }
    return value ? *value : mystery;
}

static int particle_field(const char *name)
{
    const psk_field *field = psk_field_named(empeld_particle_fields, name);

    return field ? (int)(field - empeld_particle_fields.rows) : -1;
}

static boo_value read_member(boo_machine *m, frame *f, const boo_node *node)
{
    const char *owner = owner_name(m, f, node->a);

    if (is_self(node->a))
        return read_name(m, NULL, node->name);
    if (*owner)
        return boo_static_member(owner, node->name);

    boo_value whole = evaluate(m, f, node->a);
    int index = whole.type == BOO_PARTICLE ? particle_field(node->name)
                                           : boo_part_index(whole.type, node->name);

    if (index < 0)
        return mystery;
    return whole.type == BOO_PARTICLE ? m->particle.fields[index]
                                      : (boo_value){ BOO_NUMBER, false, { whole.n[index] } };
}

static boo_value as_declared(boo_value value, const boo_token *type)
{
    if (!type || value.type != BOO_NUMBER || boo_type_named(type->text) != BOO_NUMBER)
        return value;
    value.is_whole = psk_is_one_of(type->text, "int long short byte uint Int32");
    if (value.is_whole)
        value.n[0] = (boo_range){ trunc(value.n[0].at0), trunc(value.n[0].at1), value.n[0].draw };
    return value;
}

static boo_value call_method(boo_machine *m, const boo_member *method, const boo_value *arguments,
                             size_t count)
{
    frame f = { .result.type = BOO_NOTHING };

    if (method->kind != BOO_METHOD || count < method->parameters.count)
        return mystery;
    psk_map_add(m->arena, &m->used, method->name->text);
    for (size_t i = 0; i < method->parameters.count; i++)
        store(m, &f.locals, method->parameters.items[i].name->text,
              as_declared(arguments[i], method->parameters.items[i].type));
    run_block(m, &f, method->body);
    return as_declared(f.result, method->type);
}

static boo_value call(boo_machine *m, frame *f, const boo_node *node)
{
    const boo_node *callee = node->a;
    bool is_own = callee->kind == BOO_NAME || (callee->kind == BOO_MEMBER && is_self(callee->a));
    const boo_member *method = is_own ? psk_map_get(&m->script->by_name, callee->name) : NULL;
    boo_value arguments[MOST_ARGUMENTS] = { 0 };
    size_t count = 0;

    for (const boo_node *argument = node->b; argument; argument = argument->next) {
        if (count == MOST_ARGUMENTS)
            return mystery;
        arguments[count++] = evaluate(m, f, argument);
    }
    if (method)
        return count == method->parameters.count ? call_method(m, method, arguments, count)
                                                 : mystery;
    if (callee->kind != BOO_MEMBER)
        return callee->kind == BOO_NAME ? boo_builtin(m, node, "", callee->name, arguments, count)
                                        : mystery;

    const char *owner = owner_name(m, f, callee->a);

    if (!*owner && evaluate(m, f, callee->a).type == BOO_RANDOM)
        owner = "Random";
    return *owner ? boo_builtin(m, node, owner, callee->name, arguments, count) : mystery;
}

static boo_value truth(bool value)
{
    return boo_constant(BOO_BOOL, value, 0, 0, 0);
}

static boo_value evaluate_operator(boo_machine *m, frame *f, const boo_node *node)
{
    if (psk_equal(node->name, "not"))
        return truth(!decide(m, f, node->a));
    if (psk_equal(node->name, "and"))
        return truth(decide(m, f, node->a) && decide(m, f, node->b));
    if (psk_equal(node->name, "or"))
        return truth(decide(m, f, node->a) || decide(m, f, node->b));

    boo_value left = evaluate(m, f, node->a);
    boo_value minus_one = boo_number(-1);

    minus_one.is_whole = true;
    return node->b ? boo_operate(m, node, node->name, left, evaluate(m, f, node->b))
                   : boo_operate(m, node, "*", left, minus_one);
}

static boo_value literal(const boo_token *token)
{
    boo_value value = boo_number(token->number);

    if (token->kind == BOO_TIMESPAN)
        return (boo_value){ BOO_DURATION };
    value.is_whole = token->is_whole;
    return token->kind == BOO_QUOTED ? (boo_value){ BOO_STRING, .text = token->text } : value;
}

static boo_value evaluate_kind(boo_machine *m, frame *f, const boo_node *node)
{
    switch (node->kind) {
    case BOO_LITERAL:
        return literal(node->token);
    case BOO_NAME:
        return read_name(m, f, node->name);
    case BOO_MEMBER:
        return read_member(m, f, node);
    case BOO_CALL:
        return call(m, f, node);
    case BOO_UNARY:
    case BOO_BINARY:
        return evaluate_operator(m, f, node);
    case BOO_CHOOSE:
        return evaluate(m, f, decide(m, f, node->a) ? node->b : node->c);
    case BOO_CAST:
        return as_declared(evaluate(m, f, node->a), node->token);
    default:
        return mystery;
    }
}

static boo_value evaluate(boo_machine *m, frame *f, const boo_node *node)
{
    const char *doubt = m->doubt;

    if (!take_step(m, node))
        return mystery;
    m->depth++;

    boo_value value = evaluate_kind(m, f, node);

    m->depth--;
    if (value.type == BOO_MYSTERY)
        boo_doubt(m, node->span, NOT_FOLLOWED);
    /* How a generator is seeded makes no difference to the range of its numbers. */
    if (value.type == BOO_RANDOM && m->steps_left > 0)
        m->doubt = doubt;
    return value;
}

static void assign_name(boo_machine *m, frame *f, const boo_node *target, boo_value value)
{
    bool is_field = psk_map_get(&m->fields, target->name) &&
                    (target->kind == BOO_MEMBER || !psk_map_get(&f->locals, target->name));

    if (is_field && !m->constructing)
        boo_doubt(m, target->span, "it changes a field, so each call may differ");
    store(m, is_field && m->constructing ? &m->fields : &f->locals, target->name, value);
}

static void assign_particle(boo_machine *m, const boo_node *target, int index, boo_value value)
{
    boo_value *field = &m->particle.fields[index];

    if (value.type == field->type) {
        value.is_whole = index == BOO_CHILD;
        *field = value;
        m->particle.assigned |= 1U << index;
        return;
    }
    boo_doubt(m, target->span, NOT_FOLLOWED);
}

static void assign(boo_machine *m, frame *f, const boo_node *target, boo_value value)
{
    if (target->kind == BOO_NAME || (target->kind == BOO_MEMBER && is_self(target->a))) {
        assign_name(m, f, target, value);
        return;
    }

    boo_value whole = target->kind == BOO_MEMBER ? evaluate(m, f, target->a) : mystery;
    int index = whole.type == BOO_PARTICLE ? particle_field(target->name)
                                           : boo_part_index(whole.type, target->name);

    if (index >= 0 && whole.type == BOO_PARTICLE) {
        assign_particle(m, target, index, value);
    } else if (index >= 0 && value.type == BOO_NUMBER) {
        whole.n[index] = value.n[0];
        assign(m, f, target->a, whole);
    } else {
        boo_doubt(m, target->span, NOT_FOLLOWED);
    }
}

static void run_assignment(boo_machine *m, frame *f, const boo_node *node)
{
    char sign[2] = { node->name[0], '\0' };
    boo_value value = evaluate(m, f, node->b);

    assign(m, f, node->a,
           *sign == '=' ? value : boo_operate(m, node, sign, evaluate(m, f, node->a), value));
}

static void run_for(boo_machine *m, frame *f, const boo_node *node)
{
    const boo_node *range = node->a;

    if (range->kind != BOO_CALL || range->a->kind != BOO_NAME ||
        !psk_equal(range->a->name, "range") || !range->b ||
        (range->b->next && range->b->next->next)) {
        boo_doubt(m, node->span, NOT_FOLLOWED);
        return;
    }

    boo_value counter = range->b->next ? evaluate(m, f, range->b) : boo_number(0);
    boo_value end = evaluate(m, f, range->b->next ? range->b->next : range->b);

    if (boo_varies(counter.n[0]) || boo_varies(end.n[0]))
        boo_doubt(m, node->span, NOT_FOLLOWED);
    counter.is_whole = true;
    while (counter.n[0].at0 < end.n[0].at0 && !f->returned && take_step(m, node)) {
        store(m, &f->locals, node->name, counter);
        run_block(m, f, node->b);
        counter.n[0].at1 = ++counter.n[0].at0;
    }
}

static void run_statement(boo_machine *m, frame *f, const boo_node *node)
{
    switch (node->kind) {
    case BOO_ASSIGN:
        run_assignment(m, f, node);
        break;
    case BOO_RETURN:
        f->result = node->a ? evaluate(m, f, node->a) : f->result;
        f->returned = true;
        break;
    case BOO_IF:
        run_block(m, f, decide(m, f, node->a) ? node->b : node->c);
        break;
    case BOO_WHILE:
        while (!f->returned && take_step(m, node) && decide(m, f, node->a))
            run_block(m, f, node->b);
        break;
    case BOO_FOR:
        run_for(m, f, node);
        break;
    case BOO_PASS:
        break;
    default:
        evaluate(m, f, node);
    }
}

static void run_block(boo_machine *m, frame *f, const boo_node *statement)
{
    m->depth++;
    for (; statement && !f->returned && take_step(m, statement); statement = statement->next)
        run_statement(m, f, statement);
    m->depth--;
}

boo_value boo_invoke(boo_machine *m, const boo_member *method, boo_particle *particle,
                     double seconds)
{
    boo_value arguments[] = { { BOO_PARTICLE }, boo_number(seconds) };
    boo_particle start = *particle;
    boo_value result = mystery;
    unsigned decisions = 0;

    for (m->path = 0; m->path < 1U << decisions && (m->path == 0 || m->steps_left > 0); m->path++) {
        m->particle = start;
        m->decisions = 0;

        boo_value value = call_method(m, method, arguments, PSK_COUNT(arguments));

        decisions = m->decisions > decisions ? m->decisions : decisions;
        result = m->path == 0 ? value : boo_hull(m, result, value);
        for (size_t i = 0; i < BOO_FIELD_COUNT; i++)
            particle->fields[i] = m->path == 0
                                      ? m->particle.fields[i]
                                      : boo_hull(m, particle->fields[i], m->particle.fields[i]);
        particle->assigned |= m->particle.assigned;
    }
    return result;
}

void boo_construct(boo_machine *m)
{
    const boo_member *constructor = psk_map_get(&m->script->by_name, "constructor");
    frame f = { 0 };

    m->constructing = true;
    /* Twice, since a static field may be declared below a field that uses it. */
    for (int pass = 0; pass < 2; pass++) {
        m->doubt = NULL;
        m->steps_left = PSK_MAX_STEPS;
        PSK_EACH (field, m->script->members) {
            boo_type declared = boo_declared_type(field->type);
            boo_value unset = { boo_width(declared) > 0 && declared != BOO_SOUND ? declared
                                                                                 : BOO_NOTHING };

            if (field->kind == BOO_FIELD)
                store(m, &m->fields, field->name->text,
                      as_declared(field->body ? evaluate(m, &f, field->body) : unset, field->type));
        }
    }
    if (constructor)
        call_method(m, constructor, NULL, 0);
    m->constructing = false;
}
