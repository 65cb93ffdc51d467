/* Reads what a script's methods do, by trying them on chosen particles. */
#include "formats/empeld/empeld.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

#define ODD_MOTION "it moves a particle in a way that is not velocity, steady acceleration or drag"
#define ODD_FADE                                                                                   \
    "its colour or size does not change at a steady pace, so only the two ends are read"

static const boo_particle_field looks[] = { BOO_COL, BOO_SIZE };

static boo_value try_method(empeld_reading *r, empeld_method_id id, boo_particle *particle,
                            double seconds)
{
    boo_machine *m = &r->machine;

    m->steps_left = r->steps_left[id];

    boo_value result = r->methods[id] ? boo_invoke(m, r->methods[id], particle, seconds)
                                      : (boo_value){ BOO_NOTHING };

    r->steps_left[id] = m->steps_left;
    if (r->methods[id])
        empeld_settle(r, r->methods[id]);
    return result;
}

static void doubt_unless(empeld_reading *r, bool holds, empeld_method_id id, const char *what)
{
    if (holds || !r->methods[id])
        return;
    boo_doubt(&r->machine, r->methods[id]->node->name_span, what);
    empeld_settle(r, r->methods[id]);
}

static bool same(const boo_value *a, const boo_value *b)
{
    for (size_t i = 0; i < boo_width(a->type); i++)
        if (!psk_nearly_equal(a->n[i].at0, b->n[i].at0) ||
            !psk_nearly_equal(a->n[i].at1, b->n[i].at1))
            return false;
    return true;
}

static bool is_zero(const boo_value *value)
{
    return same(value, &(boo_value){ value->type });
}

static boo_value vector(double x, double y, double z)
{
    return boo_constant(BOO_VECTOR3, x, y, z, 0);
}

static psk_value value_from(const empeld_reading *r, empeld_method_id id, const char *name)
{
    return (psk_value){ .name = name,
                        .node = r->methods[id] ? r->methods[id]->node : NULL,
                        .origin = r->methods[id] ? PSK_FROM_FILE : PSK_FROM_DEFAULT };
}

/* Sets `param` to the middle of `source`, and its spread to half the width. */
static void put_range(psk_effect *effect, psk_param param, psk_value value, const boo_value *source)
{
    static const size_t y_up[BOO_MOST_PARTS] = { 0, 2, 1 };
    psk_value spread = value;
    bool is_vector = source->type == BOO_VECTOR3;

    for (size_t i = 0; i < boo_width(source->type); i++) {
        boo_range range = source->n[is_vector ? y_up[i] : i];
        double size = fmax(fabs(range.at0), fabs(range.at1));

        value.n[i] = psk_round_against(boo_middle(range), size) * (is_vector && i == 2 ? -1 : 1);
        spread.n[i] = psk_round_against(fabs(range.at1 - range.at0) / 2, size);
    }
    spread.name = psk_sprintf(effect->arena, "%s (random part)", value.name);
    if (psk_set(effect, param, value)->idle && is_vector)
        effect->values[param] = NULL;
    if (psk_set(effect, psk_params[param].spread, spread)->idle)
        effect->values[psk_params[param].spread] = NULL;
}

typedef struct {
    double pull[3]; /* the acceleration that simulate adds by itself */
    double growth, of_acc, of_vel;
} motion;

static boo_particle moved(empeld_reading *r, boo_particle p, const boo_value state[3],
                          double seconds)
{
    memcpy(p.fields, state, 3 * sizeof *state);
    try_method(r, EMPELD_SIMULATE, &p, seconds);
    return p;
}

static double part(const boo_particle *p, boo_particle_field field, size_t index)
{
    return boo_middle(p->fields[field].n[index]);
}

static motion measure_motion(empeld_reading *r, const boo_particle *born, double step)
{
    boo_value zero = vector(0, 0, 0);
    boo_value one = vector(1, 1, 1);
    boo_particle rest = moved(r, *born, (boo_value[]){ zero, zero, zero }, step);
    boo_particle flying = moved(r, *born, (boo_value[]){ zero, one, zero }, step);
    boo_particle pushed = moved(r, *born, (boo_value[]){ zero, zero, one }, step);
    motion found = { .growth = (part(&flying, BOO_VEL, 0) - part(&rest, BOO_VEL, 0) - 1) / step,
                     .of_acc = part(&pushed, BOO_VEL, 0) - part(&rest, BOO_VEL, 0),
                     .of_vel = part(&flying, BOO_POS, 0) - part(&rest, BOO_POS, 0) };

    for (size_t i = 0; i < 3; i++)
        found.pull[i] = part(&rest, BOO_VEL, i) / step;
    return found;
}

static bool close_to(double a, double b)
{
    return fabs(a - b) <= 1e-4 * fmax(fabs(a), fabs(b)) + 1e-7;
}

/* Whether `found` foretells one short step from an arbitrary state, early and late in life. */
static bool foretells(empeld_reading *r, boo_particle born, const motion *found)
{
    /* No step that is measured has this length, so a change for each frame cannot pass. */
    const double step = 0x1p-23;
    const boo_value state[] = { vector(3, -5, 7), vector(-2, 3, -5), vector(11, -13, 17) };
    bool holds = true;

    for (int late = 0; late < 2; late++) {
        born.fields[BOO_LIFE] = boo_number(late);

        boo_particle p = moved(r, born, state, step);

        for (size_t i = 0; i < 3; i++) {
            double velocity = state[1].n[i].at0;
            double gain = found->pull[i] + found->growth * velocity +
                          (found->of_acc != 0 ? state[2].n[i].at0 : 0);

            holds = holds && close_to((part(&p, BOO_VEL, i) - velocity) / step, gain) &&
                    !boo_varies(p.fields[BOO_VEL].n[i]) &&
                    close_to((part(&p, BOO_POS, i) - state[0].n[i].at0) / step,
                             found->of_vel != 0 ? velocity : 0);
        }
        holds = holds && (same(&p.fields[BOO_ACC], &state[2]) || found->of_acc == 0);
    }
    return holds;
}

static void read_motion(empeld_reading *r, psk_effect *effect, boo_particle *born)
{
    motion found = measure_motion(r, born, 1);
    boo_particle anywhere = *born;

    /* A whole second is exact where the step is linear. A short one also serves where drag and
     * pull mix, and a frame at 60 a second where the script counts on frames. */
    if (!foretells(r, *born, &found)) {
        found = measure_motion(r, born, 0x1p-22);
        if (!foretells(r, *born, &found)) {
            found = measure_motion(r, born, 1.0 / 60);
            doubt_unless(r, false, EMPELD_SIMULATE, ODD_MOTION);
        }
    }
    for (size_t i = 0; i < 3; i++) {
        boo_range *acceleration = &born->fields[BOO_ACC].n[i];
        double pull = psk_round(found.pull[i], PSK_DIGITS_DERIVED);

        doubt_unless(r, found.of_acc != 0 || (acceleration->at0 == 0 && acceleration->at1 == 0),
                     EMPELD_SIMULATE, "it does not apply Acc");
        *acceleration = found.of_acc != 0
                            ? (boo_range){ acceleration->at0 + pull, acceleration->at1 + pull,
                                           acceleration->draw }
                            : (boo_range){ pull, pull };
        anywhere.fields[BOO_POS].n[i] = boo_between(&r->machine, -1e6, 1e6);
        anywhere.fields[BOO_VEL].n[i] = anywhere.fields[BOO_ACC].n[i] = (boo_range){ 0 };
    }
    if (found.of_vel == 0) {
        doubt_unless(r, is_zero(&born->fields[BOO_VEL]) && is_zero(&born->fields[BOO_ACC]),
                     EMPELD_SIMULATE, "it never moves a particle");
        born->fields[BOO_VEL] = born->fields[BOO_ACC] = vector(0, 0, 0);
    }
    /* This finds the conditions on place and age that the chosen particles did not meet. */
    anywhere.fields[BOO_LIFE].n[0] = boo_between(&r->machine, 0, 1);
    try_method(r, EMPELD_SIMULATE, &anywhere, 0);
    if (fabs(found.growth) > 1e-7) {
        psk_value growth = value_from(r, EMPELD_SIMULATE, "drag");

        growth.n[0] = psk_round(psk_clamp(found.growth, -1e6, 1e6), PSK_DIGITS_DERIVED);
        psk_set(effect, PSK_SPEED_GROWTH, growth);
    }
}

static boo_particle aged(empeld_reading *r, boo_particle p, double life, double seconds)
{
    p.fields[BOO_LIFE] = boo_number(life);
    p.assigned = 0;
    try_method(r, EMPELD_SIMULATE, &p, seconds);
    doubt_unless(r,
                 p.assigned < 1U << BOO_LIFE && !(p.assigned & (1U << BOO_TEX_U | 1U << BOO_TEX_V)),
                 EMPELD_SIMULATE, "it changes a field that is read only at birth");
    return p;
}

/* Leaves in `born` how a particle looks at birth, and returns how it looks at death. */
static boo_particle read_fade(empeld_reading *r, boo_particle *born)
{
    boo_particle p = *born;
    double lifespan = part(born, BOO_LIFESPAN, 0);

    p.fields[BOO_LIFESPAN] = boo_number(lifespan > 0 ? lifespan : 1);
    p.fields[BOO_POS] = p.fields[BOO_VEL] = p.fields[BOO_ACC] = vector(0, 0, 0);

    boo_particle start = aged(r, p, 0, 0);
    boo_particle end = aged(r, p, 1, 0);
    boo_particle second = aged(r, p, 0, 1);
    /* If the fade is steady, this one is 0.3 + 0.25 / lifespan of the way along. */
    boo_particle between = aged(r, p, 0.3, 0.25);

    start.fields[BOO_POS] = start.fields[BOO_VEL] = vector(3, -5, 7);

    boo_particle again = aged(r, start, 0, 0);
    bool steady = true;

    for (size_t n = 0; n < PSK_COUNT(looks); n++) {
        boo_particle_field field = looks[n];

        for (size_t i = 0; i < boo_width(p.fields[field].type); i++) {
            boo_range from = start.fields[field].n[i];
            boo_range *to = &end.fields[field].n[i];
            double by_age = boo_middle(*to) - boo_middle(from);
            double by_time = part(&second, field, i) - boo_middle(from);

            steady = steady &&
                     close_to(part(&between, field, i),
                              boo_middle(from) + 0.3 * by_age + 0.25 * by_time) &&
                     close_to(to->at1 - to->at0, from.at1 - from.at0) && to->draw == from.draw;
            *to =
                (boo_range){ to->at0 + by_time * lifespan, to->at1 + by_time * lifespan, to->draw };
        }
        steady = steady && same(&again.fields[field], &start.fields[field]);
        born->fields[field] = start.fields[field];
    }
    doubt_unless(r, steady, EMPELD_SIMULATE, ODD_FADE);
    return end;
}

static void note_too_bright(empeld_reading *r, const boo_member *method,
                            const boo_particle *particle)
{
    for (size_t i = 0; i < boo_width(BOO_RGBA) && !r->too_bright; i++)
        if (boo_middle(particle->fields[BOO_COL].n[i]) > 2)
            r->too_bright = method;
}

static bool clamp_color(boo_value *color)
{
    boo_value before = *color;

    for (size_t i = 0; i < 4; i++)
        color->n[i] = (boo_range){ psk_clamp(color->n[i].at0, 0, 1),
                                   psk_clamp(color->n[i].at1, 0, 1), color->n[i].draw };
    return same(&before, color);
}

static void check_independent(empeld_reading *r, empeld_method_id id, const boo_particle *born)
{
    unsigned draws[BOO_FIELD_COUNT * BOO_MOST_PARTS];
    size_t count = 0;

    for (size_t field = 0; field < BOO_FIELD_COUNT; field++) {
        for (size_t i = 0; i < boo_width(born->fields[field].type); i++) {
            boo_range range = born->fields[field].n[i];
            bool may_vary = empeld_particle_fields.rows[field].param && field != BOO_BLEND_MODE;

            for (size_t j = 0; j < count && boo_varies(range); j++)
                doubt_unless(
                    r, draws[j] != range.draw, id,
                    "it uses one random number for several values, which are read as independent");
            doubt_unless(r, may_vary || !boo_varies(range), id,
                         "only the middle of a random frame or blend is read");
            draws[count++] = boo_varies(range) ? range.draw : 0;
        }
    }
    doubt_unless(r, !(born->assigned & (1U << BOO_LIFE | 1U << BOO_CHILD)), id,
                 "it sets Life or Child");
}

static void put_birth(empeld_reading *r, psk_effect *effect, empeld_method_id id,
                      const boo_particle *born)
{
    for (size_t field = 0; field < BOO_FIELD_COUNT; field++) {
        const psk_field *row = &empeld_particle_fields.rows[field];
        psk_value value = value_from(r, id, row->name);
        bool assigned = born->assigned >> field & 1;

        value.n[0] = floor(part(born, (boo_particle_field)field, 0));
        if (field == BOO_BLEND_MODE && value.n[0] > 0) {
            psk_store(effect, row, row->name, value, PSK_DEFAULT_SCALE);
        } else if ((field == BOO_TEX_U || field == BOO_TEX_V) && assigned) {
            value.n[0] = part(born, (boo_particle_field)field, 0);
            value.n[1] = part(born, (boo_particle_field)field, 1);
            psk_set_extra(effect, psk_field_named(psk_empeld.extras, row->name), row->name, value);
        } else if (row->param && field != BOO_BLEND_MODE &&
                   (field != BOO_LIFESPAN || assigned || effect != r->effect)) {
            put_range(effect, row->param, value, &born->fields[field]);
        }
    }
}

static void put_fade(empeld_reading *r, psk_effect *effect, const boo_particle *born,
                     const boo_particle *dead)
{
    for (size_t n = 0; n < PSK_COUNT(looks); n++) {
        const psk_field *row = &empeld_particle_fields.rows[looks[n]];
        psk_value value =
            value_from(r, EMPELD_SIMULATE, psk_sprintf(effect->arena, "%s at death", row->name));

        if (same(&born->fields[looks[n]], &dead->fields[looks[n]]))
            continue;
        for (size_t i = 0; i < psk_width_of(row->type); i++)
            value.n[i] = psk_round_against(
                part(dead, looks[n], i),
                100 * fmax(fabs(part(born, looks[n], i)), fabs(part(dead, looks[n], i))));
        psk_set(effect, psk_params[row->param].end, value);
    }
}

static boo_particle new_particle(const empeld_reading *r, size_t generation)
{
    const boo_value *life = psk_map_get(&r->machine.fields, "ParticleLife");
    boo_particle p = { { vector(0, 0, 0),
                         vector(0, 0, 0),
                         vector(0, 0, 0),
                         { BOO_VECTOR2 },
                         boo_constant(BOO_VECTOR2, 1, 1, 0, 0),
                         boo_constant(BOO_RGBA, 1, 1, 1, 1),
                         boo_number(1),
                         boo_number(0),
                         boo_number(5),
                         boo_number((double)generation),
                         { BOO_BLEND } } };

    p.fields[BOO_CHILD].is_whole = true;
    if (life && life->type == BOO_NUMBER)
        p.fields[BOO_LIFESPAN] = boo_number(boo_middle(life->n[0]));
    return p;
}

/* A child's place is read as an offset from its parent's, and the rest as its own. */
static void check_child_is_relative(empeld_reading *r, boo_particle start, const boo_particle *born)
{
    start.fields[BOO_POS] = start.fields[BOO_VEL] = start.fields[BOO_ACC] = vector(3, -5, 7);
    start.fields[BOO_SIZE] = boo_number(3);
    try_method(r, EMPELD_SPAWN_CHILD, &start, 0);

    bool holds = close_to(part(&start, BOO_POS, 2) - 7, part(born, BOO_POS, 2));

    for (size_t field = BOO_VEL; field <= BOO_SIZE; field++)
        holds = holds && (!(born->assigned >> field & 1) ||
                          same(&start.fields[field], &born->fields[field]));
    doubt_unless(r, holds, EMPELD_SPAWN_CHILD, "a child's values depend on its parent's");
}

static void read_generation(empeld_reading *r, psk_effect *effect, size_t generation,
                            const boo_value *inherited)
{
    empeld_method_id id = generation == 0 ? EMPELD_SPAWN : EMPELD_SPAWN_CHILD;
    boo_particle start = new_particle(r, generation);

    if (inherited)
        start.fields[BOO_COL] = *inherited;

    boo_particle born = start;

    try_method(r, id, &born, 0);
    if (inherited)
        check_child_is_relative(r, start, &born);
    if (inherited && !(born.assigned & 1U << BOO_COL))
        psk_set_number(effect, PSK_INHERIT_COLOR, 1)->origin = PSK_FROM_DEFAULT;
    check_independent(r, id, &born);

    boo_particle dead = read_fade(r, &born);

    if (r->methods[EMPELD_SIMULATE])
        read_motion(r, effect, &born);
    note_too_bright(r, r->methods[id], &born);
    note_too_bright(r, r->methods[EMPELD_SIMULATE], &dead);
    doubt_unless(r, clamp_color(&born.fields[BOO_COL]), r->methods[id] ? id : EMPELD_SIMULATE,
                 "its colour leaves the range from 0 to 1");
    doubt_unless(r, clamp_color(&dead.fields[BOO_COL]), EMPELD_SIMULATE,
                 "its colour leaves the range from 0 to 1");
    put_birth(r, effect, id, &born);
    put_fade(r, effect, &born, &dead);
    for (size_t i = 0; i < 3; i++)
        dead.fields[BOO_POS].n[i] = dead.fields[BOO_VEL].n[i] = boo_between(&r->machine, -1e6, 1e6);
    dead.assigned = 0;

    boo_value count = try_method(r, EMPELD_DIE, &dead, 0);
    bool has_children = count.type == BOO_NUMBER && boo_middle(count.n[0]) > 0;

    doubt_unless(r, !boo_varies(count.n[0]) && !dead.assigned, EMPELD_DIE,
                 "only the middle of its number of children is read");
    doubt_unless(r, !has_children || generation + 1 < EMPELD_MOST_GENERATIONS, EMPELD_DIE,
                 "its children have children without end");
    if (!has_children || generation + 1 == EMPELD_MOST_GENERATIONS)
        return;

    psk_effect *child = psk_effect_new(effect->arena, &psk_empeld);
    psk_value burst = value_from(r, EMPELD_DIE, "die");

    burst.n[0] = boo_middle(count.n[0]);
    psk_set(child, PSK_BURST, burst);
    psk_add_child(effect, NULL, PSK_AT_DEATH, burst.node)->overrides = child;
    read_generation(r, child, generation + 1, &dead.fields[BOO_COL]);
}

static void read_bounce(empeld_reading *r)
{
    psk_value bounce = value_from(r, EMPELD_COLLIDE, "collide");
    bool holds = true;

    for (int speed = 1; speed <= 4; speed *= 4) {
        boo_particle p = new_particle(r, 0);

        p.fields[BOO_VEL] = vector(2, 3, -speed);
        try_method(r, EMPELD_COLLIDE, &p, 0);
        if (speed == 1)
            bounce.n[0] = part(&p, BOO_VEL, 2);

        boo_value expected = vector(2, 3, bounce.n[0] * speed);

        holds = holds && p.assigned == 1U << BOO_VEL && same(&p.fields[BOO_VEL], &expected);
    }
    doubt_unless(r, holds, EMPELD_COLLIDE, "it does more than bounce, and only the bounce is read");
    psk_set(r->effect, PSK_BOUNCE, bounce);
}

void empeld_read_behaviour(empeld_reading *r)
{
    boo_particle none = new_particle(r, 0);

    for (size_t id = 0; id < EMPELD_METHOD_COUNT; id++)
        r->steps_left[id] = PSK_MAX_STEPS;

    boo_value gap = try_method(r, EMPELD_NEXT_SPAWN, &none, 0);
    bool is_delay =
        gap.type == BOO_NUMBER && fmin(gap.n[0].at0, gap.n[0].at1) >= 0 && boo_middle(gap.n[0]) > 0;

    doubt_unless(r, is_delay, EMPELD_NEXT_SPAWN, "it does not always return a delay above 0");
    if (is_delay)
        put_range(r->effect, PSK_GAP, value_from(r, EMPELD_NEXT_SPAWN, "nextSpawn"), &gap);
    read_generation(r, r->effect, 0, NULL);
    if (r->methods[EMPELD_COLLIDE])
        read_bounce(r);
}
