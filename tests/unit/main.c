#include "unit/suites.h"

#include "fs/path.h"

#include <stdlib.h>

psk_arena *test_arena;

const char *in_checkout(const char *path)
{
    const char *checkout = getenv("PSKIT_SOURCE");

    return psk_join(test_arena, checkout ? checkout : ".", path);
}

psk_effect *effect_of(const char *format, const char *text)
{
    examined read = examine(test_arena, psk_format_named(format), text, strlen(text));

    ck_assert_msg(!read.has_errors && read.effects.count > 0, "%s in:\n%s",
                  read.findings.count > 0 ? read.findings.items[0]->message : "nothing", text);
    return read.effects.items[0];
}

static void tear_down(void)
{
    psk_arena_reset(test_arena);
}

static void run_all(void *failed)
{
    TCase *cases[] = { core_tests(),         json_tests(),     xml_tests(),        identify_tests(),
                       xml_standard_tests(), property_tests(), simulation_tests(), flat_tests(),
                       arithmetic_tests(),   api_draw_tests(), use_tests(),        api_tests(),
                       api_convert_tests(),  files_tests(),    api_lint_tests(),   inspect_tests(),
                       reading_tests(),      player_tests(),   lower_tests(),      model_tests(),
                       ledger_tests(),       overlay_tests(),  image_tests(),      patch_tests(),
                       tidy_tests() };
    Suite *suite = suite_create("libpskit");
    SRunner *runner = srunner_create(suite);

    for (size_t i = 0; i < PSK_COUNT(cases); i++) {
        tcase_set_timeout(cases[i], 600);
        tcase_add_checked_fixture(cases[i], NULL, tear_down);
        suite_add_tcase(suite, cases[i]);
    }
    srunner_run_all(runner, CK_NORMAL);
    *(int *)failed = srunner_ntests_failed(runner);
    srunner_free(runner);
}

int main(void)
{
    static psk_arena arena;
    int failed = 1;

    test_arena = &arena;
    psk_try(&arena, run_all, &failed);
    psk_arena_free(&arena);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
