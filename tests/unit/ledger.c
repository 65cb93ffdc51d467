/* The table of fates, and Godot's fit as a pass that marks it. */
#include "formats/godot/fit.h"
#include "suites.h"

static psk_fate fate_of(const psk_ledger *ledger, const psk_value *value)
{
    return psk_verdict_on(ledger, value).fate;
}

START_TEST(a_fate_passes_up_and_only_gets_worse)
{
    psk_ledger *ledger = psk_ledger_new(test_arena);
    const psk_value source = { 0 };
    const psk_value derived = { .origin = PSK_FROM_ENGINE, .from = { &source } };
    const psk_value idle = { .idle = true };

    psk_approximate(ledger, &derived, "roughly");
    psk_keep(ledger, &source);
    psk_drop(ledger, &idle, "gone");
    ck_assert_int_eq(fate_of(ledger, &source), PSK_APPROXIMATED);
    ck_assert_str_eq(psk_verdict_on(ledger, &source).why, "roughly");
    ck_assert_int_eq(fate_of(ledger, &idle), PSK_KEPT);
    ck_assert_int_eq(fate_of(psk_ledger_new(test_arena), &source), PSK_UNDECIDED);
}
END_TEST

START_TEST(a_ledger_grows)
{
    enum { COUNT = 1000 };
    psk_ledger *ledger = psk_ledger_new(test_arena);
    const psk_value *values = PSK_ARRAY(test_arena, psk_value, COUNT);

    for (size_t i = 0; i < COUNT; i += 2)
        psk_drop(ledger, &values[i], "gone");
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_eq(fate_of(ledger, &values[i]), i % 2 ? PSK_UNDECIDED : PSK_DROPPED);
}
END_TEST

START_TEST(a_copy_leaves_its_original_alone)
{
    psk_effect *effect = psk_effect_new(test_arena, NULL);

    psk_set_number(effect, PSK_RATE, 5);
    psk_set_extra(effect, NULL, "key", (psk_value){ .n = { 1 } });

    psk_effect *copy = psk_shallow_copy(test_arena, effect);

    psk_set_extra(copy, NULL, "key", (psk_value){ .n = { 2 } });
    psk_ignore(copy, PSK_RATE, "unused");
    ck_assert(psk_extra_number(effect, "key", 0) == 1 && psk_extra_number(copy, "key", 0) == 2);
    ck_assert_str_eq(psk_why_ignored(copy, effect->values[PSK_RATE]), "unused");
    ck_assert_ptr_null(psk_why_ignored(effect, effect->values[PSK_RATE]));
}
END_TEST

START_TEST(the_fit_marks_only_losses)
{
    psk_ledger *ledger = psk_ledger_new(test_arena);
    const psk_effect *played = effect_of(
        "psjson",
        "{\"psjson\": 2, \"emission\": {\"rate\": 40, \"tick\": 0.025},"
        "\"lifespan\": {\"life\": 2}, \"motion\": {\"acceleration_spread\": [0.001, 0, 0]}}");
    fit_setting endless = { INFINITY, INFINITY, INFINITY };
    fit_plan plan = fit_effect(test_arena, ledger, played, endless).plan;

    ck_assert_uint_eq(plan.count, 1);
    ck_assert_double_eq_tol(fit_amount(&plan.layers[0]), 80, 1.5);
    ck_assert_int_eq(fate_of(ledger, played->values[PSK_LIFE]), PSK_UNDECIDED);
    ck_assert_int_eq(fate_of(ledger, played->values[PSK_ACCELERATION_SPREAD]), PSK_DROPPED);
}
END_TEST

TCase *ledger_tests(void)
{
    TCase *tests = tcase_create("ledger");

    tcase_add_test(tests, a_fate_passes_up_and_only_gets_worse);
    tcase_add_test(tests, a_ledger_grows);
    tcase_add_test(tests, a_copy_leaves_its_original_alone);
    tcase_add_test(tests, the_fit_marks_only_losses);
    return tests;
}
