#include "project/budget.h"

#include "base/number.h"
#include "convert/load.h"
#include "fs/path.h"

#include <float.h>

static const struct {
    const char *name, *verb, *unit, *advice;
} wording[PSK_MEASURE_COUNT] = {
    [PSK_PARTICLES] = { "particles", "has", "particles at once",
                        "emit fewer particles or shorten their life" },
    [PSK_OVERDRAW] = { "overdraw", "has an overdraw of", "square units",
                       "make the particles smaller or fewer" },
};

/* One use, as it is held against its budget. */
typedef struct {
    psk_checker *checker;
    const psk_visit *visit;
    const psk_budget *budget;
} audit;

/* The effect's own, or else that of the file which led to it. NULL for none. */
static const psk_budget *budget_for(const psk_input_task *t, const psk_visit *visit)
{
    const psk_input *input = psk_map_get(&t->input->group->by_path, visit->document->path);

    if (input && input->config && input->config->budget)
        return input->config->budget;
    return t->input->config ? t->input->config->budget : NULL;
}

/* A finding that is switched off still shows that a comment has something to silence. */
static bool takes_finding(const psk_document *document)
{
    return document && (document->has_suppressions || !document->levels ||
                        document->levels[PSK_RULE_OVER_BUDGET] != PSK_LEVEL_OFF);
}

/* A use's children are the visits that follow it. */
static bool is_worth_playing(const psk_checker *c, size_t first)
{
    for (size_t i = first; i < c->visits.count; i++) {
        const psk_visit *visit = &c->visits.items[i];

        if (i > first && !visit->use.parent)
            break;
        if (!visit->muted && (takes_finding(visit->document) || takes_finding(visit->referrer)))
            return true;
    }
    return false;
}

static bool overrides_break_it(const audit *a, psk_measure measure)
{
    psk_checker *c = a->checker;
    psk_use bare = a->visit->use;

    if (!bare.is_overridden)
        return false;
    bare.is_overridden = false;

    psk_effects effects = psk_load_effects(c, &bare);

    return effects.count > 0 &&
           psk_cost_of(c->arena, psk_play(c->arena, effects.items[0], c->scale)).of[measure] <=
               a->budget->most[measure];
}

static psk_place place_of(psk_blame blame)
{
    const psk_node *node = blame.value ? blame.value->node : blame.emitter->document->root;

    if (blame.value && node->value_span.end > node->value_span.start)
        return psk_at_value(node);
    return psk_at_name(node);
}

static void report(const audit *a, psk_effect *played, psk_measure measure, psk_cost cost)
{
    psk_checker *c = a->checker;
    psk_blame blame =
        psk_blame_for(c->arena, played, measure, cost.of[measure], overrides_break_it(a, measure));
    psk_place place = place_of(blame);
    const char *subject =
        played->name ? psk_sprintf(c->arena, "the system %.80s", played->name) : "the effect";

    if (blame.emitter->document != played->document)
        subject =
            psk_sprintf(c->arena, "%s, with this child,", psk_name_of(played->document->path));
    c->out.muted = a->visit->muted && !place.document->in_scope;
    c->out.dormant = place.document->is_named ? NULL : a->visit->dormant;

    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_OVER_BUDGET, place, "%s %s %s%s %s, and the budget is %s",
                   subject, wording[measure].verb, cost.is_capped ? "about " : "",
                   psk_digits(cost.of[measure], PSK_DIGITS_DERIVED).text, wording[measure].unit,
                   psk_digits(a->budget->most[measure], PSK_DIGITS_STORED).text);

    if (!finding)
        return;
    finding->gist =
        psk_sprintf(c->arena, "%s is over the budget for %s", subject, wording[measure].name);
    finding->cost = psk_round(psk_clamp(cost.of[measure], 0, DBL_MAX / 2), PSK_DIGITS_DERIVED);
    if (blame.value)
        psk_help(finding, "most to blame: %.80s; %s, or raise the budget in " PSK_CONFIG_NAME,
                 blame.value->name, wording[measure].advice);
    else
        psk_help(finding, "%s, or raise the budget in " PSK_CONFIG_NAME, wording[measure].advice);
}

static void check_use(const audit *a)
{
    psk_checker *c = a->checker;
    psk_effects effects = psk_load_effects(c, &a->visit->use);

    c->out.effect = a->visit->document->path;
    c->out.used_by = a->visit->used_by;
    PSK_EACH (effect, effects) {
        psk_effect *played = psk_play(c->arena, *effect, c->scale);
        psk_cost cost = psk_cost_of(c->arena, played);

        for (psk_measure measure = 0; measure < PSK_MEASURE_COUNT; measure++)
            if (cost.of[measure] > a->budget->most[measure])
                report(a, played, measure, cost);
    }
}

void psk_check_budgets(psk_input_task *t)
{
    psk_checker *c = &t->checker;

    for (size_t i = 0; i < c->visits.count; i++) {
        psk_visit visit = c->visits.items[i];
        const psk_budget *budget = visit.use.parent ? NULL : budget_for(t, &visit);

        if (budget && is_worth_playing(c, i))
            check_use(&(audit){ .checker = c, .visit = &visit, .budget = budget });
    }
}
