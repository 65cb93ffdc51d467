/* What examining a unit gives that no output shows. */
#include "suites.h"

#include "project/examine.h"

#define PROJECTILE                                                                                 \
    "<projectile value='true'><particle value='true' path='projectile.xml'/></projectile>"
#define SPLASH                                                                                     \
    "<splash value='true'><particle value='true' path='splash.xml'><size "                         \
    "value='7'/></particle></splash>"
#define ATTACK(blocks) "<skill><type value='attack'/>" blocks "</skill>"
#define UNIT(skills) "<unit><skills>" skills "</skills></unit>"

static void keep_named(void *context, psk_batch *batch, psk_items *items)
{
    psk_examined *kept = context;
    psk_worker worker = { test_arena, test_arena };
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    for (size_t i = 0; i < count; i++)
        if (inputs[i]->named)
            *kept = psk_examine_to_keep(batch->project, inputs[i], &worker);
}

static void fail_test(void *context, psk_problem problem)
{
    (void)context;
    ck_abort_msg("%s", problem.text);
}

static psk_examined examine_unit(const char *text)
{
    psk_options options = psk_default_options(test_arena);
    psk_content content = { .bytes = text, .size = strlen(text) };
    psk_strings paths = { 0 };
    psk_examined kept = { 0 };

    options.given_input = &content;
    options.stdin_name = in_checkout("tests/cases/megaglest/archer.xml");
    PSK_PUSH(test_arena, paths, "-");
    psk_drive(psk_find_project(test_arena, &options, paths, false),
              &(psk_driver){ .process = keep_named, .fail = fail_test, .context = &kept });
    ck_assert_uint_eq(kept.errors.count, 0);
    return kept;
}

START_TEST(a_projectile_gets_the_splash_of_its_attack)
{
    psk_examined unit = examine_unit(UNIT(ATTACK(PROJECTILE) ATTACK(PROJECTILE SPLASH)));

    ck_assert_uint_eq(unit.effects.count, 2);
    ck_assert_ptr_eq(unit.effects.items[0]->on_arrival, unit.effects.items[1]);
    ck_assert_double_eq(psk_number(unit.effects.items[1], PSK_SIZE), 7);
    ck_assert(!unit.usages[0].plays_on_arrival && unit.usages[1].plays_on_arrival);
    ck_assert(psk_ends_with(unit.usages[1].label, "/splash.xml#archer"));
    ck_assert_uint_eq(unit.usages[0].used_by.count, 1);
    ck_assert(psk_ends_with(unit.usages[0].used_by.items[0], "/archer.xml"));
}
END_TEST

START_TEST(the_splash_of_another_attack_stands_alone)
{
    psk_examined unit = examine_unit(UNIT(ATTACK(PROJECTILE) ATTACK(SPLASH)));

    ck_assert_uint_eq(unit.effects.count, 2);
    ck_assert_ptr_null(unit.effects.items[0]->on_arrival);
    ck_assert(!unit.usages[1].plays_on_arrival);
}
END_TEST

TCase *use_tests(void)
{
    TCase *tests = tcase_create("uses");

    tcase_add_test(tests, a_projectile_gets_the_splash_of_its_attack);
    tcase_add_test(tests, the_splash_of_another_attack_stands_alone);
    return tests;
}
