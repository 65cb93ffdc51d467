/* The public interface: its results, a decimal comma, and running out of memory. */
#include "unit/suites.h"

#include "fs/enter.h"
#include "project/fix.h"
#include "sim/measure.h"

#include <locale.h>
#include <malloc.h>
#include <pskit.h>
#include <stdio.h>

/* The linker sends our own calls of malloc(), calloc() and free() here, and no library's. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __wrap_free(void *block);

atomic_long mallocs_left = -1;
atomic_long bytes_held;

static void *counted(void *block)
{
    bytes_held += (long)malloc_usable_size(block);
    return block;
}

void *__wrap_malloc(size_t size)
{
    return atomic_fetch_sub(&mallocs_left, 1) == 0 ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return atomic_fetch_sub(&mallocs_left, 1) == 0 ? NULL : counted(__real_calloc(count, size));
}

void __wrap_free(void *block)
{
    bytes_held -= (long)malloc_usable_size(block);
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

START_TEST(lint_gives_findings_with_their_places)
{
    const char *paths[] = { in_checkout("tests/cases/megaglest/color-255.xml"),
                            in_checkout("tests/cases/absent.xml") };
    psk_findings *findings = psk_lint(paths, 2, NULL);
    const psk_finding *first = psk_finding_at(findings, 0);

    ck_assert_uint_eq(psk_files_checked(findings), 1);
    ck_assert(first->line == 6 && first->column == 14 && first->severity == PSK_ERROR);
    ck_assert_str_eq(first->rule, "out-of-range");
    ck_assert_ptr_null(psk_finding_at(findings, 1));
    ck_assert_ptr_nonnull(strstr(psk_failure_at(findings, 0), "absent.xml"));
    psk_findings_free(findings);
}
END_TEST

START_TEST(a_file_is_read_and_converted)
{
    psk_options *options = psk_options_new();
    double numbers[4];

    ck_assert_ptr_nonnull(psk_options_set(options, "engine", "quake"));
    ck_assert_ptr_null(psk_options_set(options, "pixels-per-unit", "10"));

    psk_file *file = psk_open(in_checkout("tests/cases/megaglest/unit.xml"), options);
    psk_file *broken = psk_open(in_checkout("tests/cases/megaglest/number-word.xml"), options);

    psk_options_free(options);
    ck_assert_uint_eq(psk_parameter(file, 0, "offset", numbers), 3);
    ck_assert(numbers[1] == 0.5);
    ck_assert_ptr_nonnull(strstr(psk_convert(file, 0, "gamecrom"), "\"gravity\": 20,"));
    ck_assert_str_eq(psk_loss_at(file, 0)->fate, "approximated");
    ck_assert_ptr_null(psk_convert(file, 0, "yaml"));
    ck_assert_ptr_null(psk_convert(broken, 0, "gamecrom"));
    ck_assert_ptr_nonnull(strstr(psk_error(broken), "number-word.xml:8:15:"));
    psk_close(file);
    psk_close(broken);
}
END_TEST

START_TEST(an_option_that_is_refused_changes_nothing)
{
    const char *path = in_checkout("tests/cases/megaglest/model-missing.xml");
    psk_options *options = psk_options_new();

    ck_assert_ptr_nonnull(psk_options_set(options, "no-assets", "false"));
    ck_assert_ptr_nonnull(psk_options_set(options, "ignore", "missing-file,nonsense"));
    ck_assert_ptr_nonnull(psk_options_set(options, "select", "nonsense"));
    ck_assert_ptr_nonnull(psk_options_set(options, NULL, NULL));
    ck_assert_ptr_nonnull(psk_options_set(NULL, "no-assets", NULL));

    psk_findings *findings = psk_lint(&path, 1, options);

    ck_assert_str_eq(psk_finding_at(findings, 0)->rule, "missing-file");
    psk_findings_free(findings);
    psk_options_free(options);
}
END_TEST

START_TEST(converting_again_takes_no_memory_and_spoils_no_result)
{
    psk_file *file = psk_open(in_checkout("tests/cases/megaglest/unit.xml"), NULL);
    const char *json = psk_convert(file, 0, "gamecrom");
    const psk_loss *loss = psk_loss_at(file, 0);
    const char *txt = psk_convert(file, 0, "txt");

    for (int i = 0; i < 100; i++) {
        ck_assert_ptr_eq(psk_convert(file, 0, "txt"), txt);
        ck_assert_ptr_eq(psk_convert(file, 0, "gamecrom"), json);
        ck_assert_ptr_eq(psk_loss_at(file, 0), loss);
    }
    ck_assert_ptr_nonnull(strstr(json, "\"gravity\""));
    ck_assert_ptr_null(psk_convert(file, 0, NULL));
    ck_assert_ptr_null(psk_loss_at(file, 0));
    psk_close(file);
}
END_TEST

static psk_code code_of_opening(const char *path)
{
    psk_file *file = psk_open(path ? in_checkout(path) : NULL, NULL);
    psk_code code = psk_error_code(file);

    ck_assert((code == PSK_OK) == (psk_error(file) == NULL));
    psk_close(file);
    return code;
}

START_TEST(each_error_of_a_file_has_a_code)
{
    psk_file *file = psk_open(in_checkout("tests/cases/megaglest/unit.xml"), NULL);

    ck_assert_int_eq(code_of_opening("tests/cases/megaglest/unit.xml"), PSK_OK);
    ck_assert_int_eq(code_of_opening("tests/cases/megaglest/number-word.xml"), PSK_HAS_ERRORS);
    ck_assert_int_eq(code_of_opening("tests/cases/absent.xml"), PSK_CANNOT_READ);
    ck_assert_int_eq(code_of_opening("tests/cases/megaglest/spark.bmp"), PSK_NOTHING_FOUND);
    ck_assert_int_eq(code_of_opening(NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_error_code(NULL), PSK_OUT_OF_MEMORY);
    ck_assert(!psk_convert(file, 0, "yaml") && psk_error_code(file) == PSK_BAD_REQUEST);
    ck_assert(psk_convert(file, 0, "txt") && psk_error_code(file) == PSK_OK);
    psk_close(file);
}
END_TEST

static const char *const samples[] = { "tests/cases/full/unit.xml", "tests/cases/full/keys.txt",
                                       "tests/cases/full/system.json",
                                       "tests/cases/full/script.psys",
                                       "examples/psjson/halo.ps.json" };

static const char *all_results(void)
{
    const char *path = in_checkout("tests/cases/megaglest");
    psk_findings *findings = psk_lint(&path, 1, NULL);
    psk_text results = { .arena = test_arena };

    for (size_t i = 0; psk_finding_at(findings, i); i++)
        psk_put(&results, psk_finding_at(findings, i)->message);
    psk_findings_free(findings);
    for (size_t i = 0; i < PSK_COUNT(samples); i++) {
        psk_file *file = psk_open(in_checkout(samples[i]), NULL);

        for (const psk_format *const *format = psk_formats; *format; format++)
            psk_put(&results, psk_convert(file, 0, (*format)->name));
        psk_close(file);
    }
    return psk_string(&results);
}

START_TEST(a_decimal_comma_changes_nothing)
{
    const char *plain = all_results();

    ck_assert_msg(setlocale(LC_ALL, "de_DE.UTF-8"), "the German locale is missing");
    ck_assert(psk_equal(all_results(), plain));
    ck_assert_str_eq(psk_sprintf(test_arena, "%.1f", 0.5), "0,5");
}
END_TEST

/* Each returns whether it got to its end. */

static bool convert_sample(const char *path, const char *target)
{
    psk_file *file = psk_open(path, NULL);
    bool done = file && psk_convert(file, 0, target);

    psk_close(file);
    return done;
}

static bool lint_path(const char *path, const char *jobs)
{
    psk_options *options = psk_options_new();
    psk_findings *findings = options && !psk_options_set(options, "exclude", "drafts") &&
                                     !psk_options_set(options, "jobs", jobs)
                                 ? psk_lint(&path, 1, options)
                                 : NULL;

    psk_options_free(options);
    psk_findings_free(findings);
    return findings != NULL;
}

typedef struct {
    psk_arena arena;
    const char *path;
} inner_work;

static void fix_in_memory(void *context, psk_batch *batch, psk_items *items)
{
    (void)context, (void)items;
    psk_fix_within(batch, PSK_UNSAFE_FIX, (psk_fix_bounds){ 0 });
}

static void fix_and_simulate(void *context)
{
    inner_work *w = context;
    psk_options options = psk_default_options(&w->arena);
    const char *text =
        "{\"psjson\": 1, \"emission\": {\"rate\": 3, \"pool\": 2}, \"children\": [{\"trigger\": "
        "\"death\", \"overrides\": {\"emission\": {\"duration\": 1}}}]}";

    options.jobs = 1;
    psk_drive(psk_find_project(&w->arena, &options, (psk_strings){ &w->path, 1, 1 }, true),
              &(psk_driver){ fix_in_memory });
    psk_summary_of(
        &w->arena,
        psk_play(
            &w->arena,
            examine(&w->arena, psk_format_named("psjson"), text, strlen(text)).effects.items[0],
            PSK_DEFAULT_SCALE));
}

static bool work_inside(const char *path, const char *unused)
{
    inner_work w = { .path = path };
    bool done = psk_enter(&w.arena, fix_and_simulate, &w);

    (void)unused;
    psk_arena_free(&w.arena);
    return done;
}

static const struct {
    bool (*run)(const char *path, const char *argument);
    const char *path, *argument;
} scenarios[] = {
    { convert_sample, "tests/cases/full/unit.xml", "txt" },
    { convert_sample, "tests/cases/full/keys.txt", "glest" },
    { convert_sample, "tests/cases/full/system.json", "psys" },
    { convert_sample, "tests/cases/full/script.psys", "psjson" },
    { convert_sample, "examples/psjson/halo.ps.json", "gamecrom" },
    { lint_path, "tests/cases/small-mod", "2" },
    { work_inside, "tests/cases/megaglest/attr-unquoted.xml", NULL },
};

/* Under AddressSanitizer each allocation is a call of malloc(), and a leak fails the test. */
START_TEST(each_allocation_may_fail)
{
    const char *path = in_checkout(scenarios[_i].path);
    long failures = 0;

    for (bool failed = true; failed; failures += failed) {
        mallocs_left = failures;

        bool done = scenarios[_i].run(path, scenarios[_i].argument);

        failed = atomic_exchange(&mallocs_left, -1) < 0;
        if (done == failed)
            ck_abort_msg("allocation %ld: the result does not tell of the failure", failures);
    }
    ck_assert_int_gt(failures, 1);
}
END_TEST

TCase *api_tests(void)
{
    TCase *tests = tcase_create("api");

    tcase_add_test(tests, lint_gives_findings_with_their_places);
    tcase_add_test(tests, a_file_is_read_and_converted);
    tcase_add_test(tests, an_option_that_is_refused_changes_nothing);
    tcase_add_test(tests, converting_again_takes_no_memory_and_spoils_no_result);
    tcase_add_test(tests, each_error_of_a_file_has_a_code);
    tcase_add_test(tests, a_decimal_comma_changes_nothing);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, PSK_COUNT(scenarios));
    return tests;
}
