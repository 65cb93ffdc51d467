/* Values, costs and diffs, through the public header. */
#include "unit/suites.h"

#include <pskit.h>
#include <stdio.h>

typedef struct {
    char taken[256];
    size_t count;
    double number;
} seen;

static const psk_property *named(const psk_details *details, const char *name)
{
    for (size_t i = 0; i < details->parameter_count; i++)
        if (strcmp(details->parameters[i].name, name) == 0)
            return &details->parameters[i];
    ck_abort_msg("no %s", name);
}

static bool visit_campfire(void *context, const psk_inspection *effect)
{
    const psk_property *rate = named(effect->details, "rate");
    const psk_property *life = named(effect->details, "life");

    (void)context;
    ck_assert(effect->is_alone && rate->stated->is_written);
    ck_assert_str_eq(rate->stated->source_name, "emission-rate");
    ck_assert_str_eq(rate->unit, "particles/s");
    ck_assert_ptr_eq(life->spread->middle, life);
    ck_assert_str_eq(effect->details->children[0].details->child, "embers.xml");
    ck_assert(effect->sample_count == 11 && effect->samples[10].alive > 0);
    ck_assert_ptr_nonnull(strstr(psk_inspection_json(effect, true), "\"simulation\": [{"));
    return psk_add_text(effect, rate->group) && psk_add_text(effect, "!");
}

static void take_text(void *context, const char *text)
{
    seen *s = context;

    (void)snprintf(s->taken, sizeof s->taken, "%s", text);
    s->count++;
}

START_TEST(an_effect_is_visited_and_its_text_is_taken)
{
    const char *path = in_checkout("examples/glest/campfire.xml");
    seen s = { 0 };
    psk_inspect_settings settings = { visit_campfire, take_text, &s, .seconds = 1 };

    ck_assert_int_eq(psk_inspect(&path, 1, NULL, &settings, NULL), PSK_OK);
    ck_assert_uint_eq(s.count, 1);
    ck_assert_str_eq(s.taken, "emission!");
}
END_TEST

static void take_costs(void *context, const psk_effect_cost *costs, size_t count)
{
    ((seen *)context)->count = count;
    ck_assert(costs[0].particles > 0);
    for (size_t i = 1; i < count; i++)
        ck_assert(costs[i - 1].overdraw >= costs[i].overdraw);
}

START_TEST(costs_come_costliest_first)
{
    const char *path = in_checkout("examples/glest");
    seen s = { 0 };

    ck_assert_int_eq(psk_rank_costs(&path, 1, NULL, &(psk_cost_settings){ take_costs, &s }, NULL),
                     PSK_OK);
    ck_assert_uint_gt(s.count, 1);
}
END_TEST

static void take_skills(void *context, const psk_skill_cost *costs, size_t count)
{
    double sum = 0;

    ((seen *)context)->count = count;
    ck_assert_str_eq(costs->unit, "mage");
    for (size_t i = 0; i < costs->effect_count; i++)
        sum += (double)costs->effects[i].count * costs->effects[i].particles;
    ck_assert_double_eq_tol(costs->particles, sum, 0.01);
}

static void take_assets(void *context, const psk_asset *assets, size_t count)
{
    ((seen *)context)->count = count;
    ck_assert_str_eq(assets->status, "used");
    ck_assert_ptr_nonnull(strstr(assets->used_by[0], "frost_bolt.xml"));
}

START_TEST(a_mod_gives_its_skills_and_assets)
{
    const char *path = in_checkout("docs/sample_mod");
    seen s = { 0 };

    ck_assert_int_eq(
        psk_rank_skills(&path, 1, NULL, &(psk_skill_settings){ take_skills, &s }, NULL), PSK_OK);
    ck_assert_uint_eq(s.count, 2);
    ck_assert_int_eq(
        psk_list_assets(&path, 1, NULL, &(psk_asset_settings){ take_assets, &s }, NULL), PSK_OK);
    ck_assert_uint_eq(s.count, 4);
    ck_assert_int_eq(psk_rank_skills(NULL, 0, NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_list_assets(NULL, 0, NULL, NULL, NULL), PSK_BAD_REQUEST);
}
END_TEST

static void take_report(void *context, const psk_diff_report *report)
{
    seen *s = context;

    s->count = report->count;
    for (size_t i = 0; report->count > 0 && i < report->effects->change_count; i++) {
        const psk_value_diff *change = &report->effects->changes[i];

        if (strcmp(change->name, "size") == 0)
            s->number = change->before->numbers[0] - change->after->numbers[0];
    }
}

START_TEST(a_diff_gives_both_values)
{
    const char *fire = in_checkout("examples/glest/campfire.xml");
    const char *embers = in_checkout("examples/glest/embers.xml");
    seen s = { 0 };
    psk_diff_settings settings = { take_report, &s };

    ck_assert_int_eq(psk_diff(fire, embers, NULL, &settings, NULL), PSK_OK);
    ck_assert(s.count == 1 && s.number > 0);
    ck_assert_int_eq(psk_diff(fire, fire, NULL, &settings, NULL), PSK_OK);
    ck_assert_uint_eq(s.count, 0);
}
END_TEST

START_TEST(bad_requests_get_a_code)
{
    const char *fire = in_checkout("examples/glest/campfire.xml");
    const char *absent = in_checkout("examples/absent.xml");

    ck_assert_int_eq(psk_inspect(&fire, 1, NULL, NULL, NULL), PSK_OK);
    ck_assert_int_eq(psk_inspect(&fire, 1, NULL, &(psk_inspect_settings){ .seconds = -1 }, NULL),
                     PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_inspect(NULL, 0, NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_rank_costs(&absent, 1, NULL, NULL, NULL), PSK_CANNOT_READ);
    ck_assert_int_eq(psk_diff(fire, NULL, NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_diff(fire, in_checkout("examples"), NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert(!psk_add_text(NULL, "") && !psk_inspection_json(NULL, true));
}
END_TEST

TCase *inspect_tests(void)
{
    TCase *tests = tcase_create("inspect");

    tcase_add_test(tests, an_effect_is_visited_and_its_text_is_taken);
    tcase_add_test(tests, costs_come_costliest_first);
    tcase_add_test(tests, a_mod_gives_its_skills_and_assets);
    tcase_add_test(tests, a_diff_gives_both_values);
    tcase_add_test(tests, bad_requests_get_a_code);
    return tests;
}
