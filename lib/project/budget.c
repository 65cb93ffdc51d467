#include "project/budget.h"

#include "base/number.h"
#include "compare/skills.h"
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

/* While a pool is full, fewer births only let each particle stay longer. `excess` is what the
 * effect costs above its budget. */
static const char *advice_for(psk_arena *arena, psk_blame blame, psk_measure measure, double excess)
{
    if (blame.pool == 0)
        return wording[measure].advice;

    double share = (blame.pooled_cost - excess) / blame.unpooled_cost;
    const char *cut = "emit far fewer, here and in the other emitters";

    if (share > 0)
        cut = psk_sprintf(arena, "multiply the rate by about %s", psk_digits(share, 2).text);
    return psk_sprintf(
        arena, "the pool of %.0f is full, so a slightly lower rate saves nothing: %s%s", blame.pool,
        measure == PSK_OVERDRAW ? "make the particles smaller, " : "", cut);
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

    const char *advice =
        advice_for(c->arena, blame, measure, cost.of[measure] - a->budget->most[measure]);

    if (blame.value)
        psk_help(finding, "most to blame: %.80s; %s, or raise the budget in " PSK_CONFIG_NAME,
                 blame.value->name, advice);
    else
        psk_help(finding, "%s, or raise the budget in " PSK_CONFIG_NAME, advice);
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

static bool has_limit(const double most[PSK_MEASURE_COUNT])
{
    return isfinite(most[PSK_PARTICLES]) || isfinite(most[PSK_OVERDRAW]);
}

bool psk_has_skill_budget(const psk_input *input)
{
    return input->config && input->config->budget &&
           has_limit(input->config->budget->most_for_skill);
}

/* As in "3 x fire.xml (120 each) + bolt.xml (40)". */
static const char *show_terms(psk_arena *arena, const psk_skill_sum *sum, psk_measure measure)
{
    enum { MOST_NAMED = 12 };
    psk_text text = { .arena = arena };

    for (size_t i = 0; i < sum->terms.count && i < MOST_NAMED; i++) {
        const psk_term *term = &sum->terms.items[i];
        psk_numeral each = psk_digits(term->each.of[measure], PSK_DIGITS_DERIVED);

        psk_put(&text, i > 0 ? " + " : "");
        if (term->count > 1)
            psk_putf(&text, "%zu x %.80s (%s each)", term->count, term->path, each.text);
        else
            psk_putf(&text, "%.80s (%s)", term->path, each.text);
    }
    if (sum->terms.count > MOST_NAMED)
        psk_putf(&text, " + %zu more", sum->terms.count - MOST_NAMED);
    return psk_string(&text);
}

static const char *subject_of(psk_arena *arena, const psk_cue *cue)
{
    const char *event = psk_event_name(cue->event);

    if (cue->event == PSK_SKILL_EVENT || cue->event == PSK_MODEL_EVENT)
        return psk_sprintf(arena, "the %.100s", psk_cue_label(arena, cue));
    if (cue->skill)
        return psk_sprintf(arena, "the %s event of the skill %.100s", event, cue->skill);
    return psk_sprintf(arena, "the %s event", event);
}

static void report_skill(psk_checker *c, psk_document *unit, const psk_skill_sum *sum,
                         psk_measure measure, double most)
{
    const char *subject = subject_of(c->arena, &sum->cue);
    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_OVER_BUDGET, (psk_place){ unit, sum->cue.holder },
                   "%s %s %s%s %s, and the budget for a skill is %s", subject,
                   wording[measure].verb, sum->cost.is_capped ? "about " : "",
                   psk_digits(sum->cost.of[measure], PSK_DIGITS_DERIVED).text,
                   wording[measure].unit, psk_digits(most, PSK_DIGITS_STORED).text);

    if (!finding)
        return;
    finding->gist =
        psk_sprintf(c->arena, "%s is over the budget for %s", subject, wording[measure].name);
    finding->cost = psk_round(psk_clamp(sum->cost.of[measure], 0, DBL_MAX / 2), PSK_DIGITS_DERIVED);
    psk_help(finding,
             "it plays %s; play fewer or cheaper effects, or raise skill_%s in " PSK_CONFIG_NAME,
             show_terms(c->arena, sum, measure), wording[measure].name);
}

static bool is_played_by(const psk_visit *visit, const psk_input *input)
{
    return visit->use.cue && !visit->use.parent && !visit->is_never_loaded &&
           psk_equal(visit->referrer->path, input->path);
}

static void check_skills(psk_input_task *t)
{
    psk_checker *c = &t->checker;
    const double *most = t->input->config->budget->most_for_skill;
    psk_document *unit = NULL;
    psk_played_cues cues = { 0 };

    for (size_t i = 0; i < c->visits.count; i++) {
        psk_visit visit = c->visits.items[i];

        if (!is_played_by(&visit, t->input) || !takes_finding(visit.referrer))
            continue;

        psk_effects effects = psk_load_effects(c, &visit.use);

        unit = visit.use.overrides->document;
        PSK_EACH (effect, effects)
            PSK_PUSH(c->arena, cues,
                     (psk_played_cue){
                         .cue = visit.use.cue,
                         .path = psk_name_of(visit.document->path),
                         .cost = psk_cost_of(c->arena, psk_play(c->arena, *effect, c->scale)) });
    }

    psk_skill_sums sums = psk_add_up_skills(c->arena, cues);

    c->out.muted = false;
    c->out.dormant = c->out.effect = c->out.used_by = NULL;
    PSK_EACH (sum, sums)
        for (psk_measure measure = 0; measure < PSK_MEASURE_COUNT; measure++)
            if (sum->cost.of[measure] > most[measure])
                report_skill(c, unit, sum, measure, most[measure]);
}

void psk_check_budgets(psk_input_task *t)
{
    psk_checker *c = &t->checker;

    for (size_t i = 0; i < c->visits.count; i++) {
        psk_visit visit = c->visits.items[i];
        const psk_budget *budget = visit.use.parent ? NULL : budget_for(t, &visit);

        if (budget && has_limit(budget->most) && is_worth_playing(c, i))
            check_use(&(audit){ .checker = c, .visit = &visit, .budget = budget });
    }
    if (t->input->in_scope && psk_has_skill_budget(t->input))
        check_skills(t);
}
