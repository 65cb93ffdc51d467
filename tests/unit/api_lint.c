/* Checking and fixing, through pskit.h alone. */
#include "unit/suites.h"

#include <pskit.h>
#include <stdio.h>
#include <stdlib.h>

/* Its second line lacks a semicolon. */
static const char broken[] = "emitSpeed = 4;\nscale = 1\nangle = 2;\n";
static const char whole[] = "emitSpeed = 4;\nscale = 1;\nangle = 2;\n";

typedef struct {
    psk_text findings, fixed;
    psk_edit fix;
    psk_code failure;
    psk_lint_totals totals;
    size_t ends;
} heard;

static void hear_finding(void *context, const psk_finding *finding)
{
    heard *h = context;

    psk_putf(&h->findings, "%s:%zu ", finding->path, finding->line);
    if (finding->fix) {
        h->fix = *finding->fix;
        h->fix.text = psk_strdup(test_arena, finding->fix->text);
    }
}

static void hear_message(void *context, psk_code code, const char *text)
{
    ck_assert_str_ne(text, "");
    ((heard *)context)->failure = code;
}

static void hear_fixed(void *context, const psk_fixed_text *text)
{
    ck_assert_uint_eq(text->before_size, strlen(broken));
    ck_assert_mem_eq(text->before, broken, text->before_size);
    psk_put_bytes(&((heard *)context)->fixed, text->after, text->after_size);
}

static void hear_totals(void *context, const psk_lint_totals *totals)
{
    heard *h = context;

    h->totals = *totals;
    h->ends++;
}

static heard lint(const char *path, const psk_options *options, psk_lint_settings settings,
                  psk_code code)
{
    heard h = { .findings.arena = test_arena, .fixed.arena = test_arena };

    settings.fixed = hear_fixed;
    settings.done = hear_totals;
    settings.context = &h;
    ck_assert_int_eq(psk_lint_paths(&path, 1, options, &settings,
                                    &(psk_listener){ hear_finding, hear_message, NULL, &h }),
                     code);
    return h;
}

static psk_options *one_rule(void)
{
    psk_options *options = psk_options_new();

    ck_assert_pstr_eq(psk_options_set(options, "select", "missing-semicolon"), NULL);
    return options;
}

static psk_lint_settings on_input(const char *name)
{
    return (psk_lint_settings){ .input_name = name, .input = broken, .input_size = strlen(broken) };
}

START_TEST(a_finding_has_a_fix_that_can_be_applied)
{
    psk_options *options = one_rule();
    heard h = lint("-", options, on_input("a.txt"), PSK_HAS_ERRORS);

    ck_assert_str_eq(psk_string(&h.findings), "a.txt:2 ");
    ck_assert_str_eq(psk_sprintf(test_arena, "%.*s%s%s", (int)h.fix.start.offset, broken,
                                 h.fix.text, broken + h.fix.end.offset),
                     whole);
    ck_assert_uint_eq(h.ends, 1);
    ck_assert_uint_eq(h.totals.effects, 1);
    ck_assert_uint_eq(h.totals.by_severity[PSK_ERROR], 1);
    ck_assert_uint_eq(h.totals.safe_fixes, 1);
    psk_options_free(options);
}

START_TEST(input_is_fixed_in_memory)
{
    psk_options *options = one_rule();
    psk_lint_settings settings = on_input("a.txt");

    settings.fix = true;

    heard h = lint("-", options, settings, PSK_OK);

    ck_assert_str_eq(psk_string(&h.fixed), whole);
    ck_assert_uint_eq(h.totals.fixed, 1);
    psk_options_free(options);
}

START_TEST(a_path_can_be_a_uri)
{
    psk_options *options = one_rule();
    psk_lint_settings settings = on_input("./my fx/a.txt");

    settings.path_form = PSK_PATH_AS_URI;
    ck_assert_str_eq(lint("-", options, settings, PSK_HAS_ERRORS).findings.bytes,
                     "my%20fx/a.txt:2 ");
    psk_options_free(options);
}

START_TEST(files_from_callbacks_are_previewed_and_never_written)
{
    psk_options *options = one_rule();
    psk_files *files = psk_memory_files_new(&(psk_output){ "a.txt", broken, strlen(broken) }, 1);

    psk_options_set_files(options, files);

    heard h = lint("a.txt", options, (psk_lint_settings){ .preview = true }, PSK_HAS_ERRORS);

    ck_assert_str_eq(psk_string(&h.fixed), whole);
    ck_assert_str_eq(psk_string(&h.findings), "a.txt:2 ");
    lint("a.txt", options, (psk_lint_settings){ .fix = true }, PSK_BAD_REQUEST);
    lint("a.txt", options, (psk_lint_settings){ .write_baseline = "b.json" }, PSK_BAD_REQUEST);
    psk_options_free(options);
    psk_memory_files_free(files);
}

START_TEST(a_written_baseline_hides_its_findings)
{
    char folder[] = "/tmp/pskit-lint-XXXXXX";
    psk_options *options = one_rule();

    ck_assert_ptr_nonnull(mkdtemp(folder));

    const char *path = psk_concat(test_arena, folder, "/known.json", "");
    psk_lint_settings writing = on_input(psk_concat(test_arena, folder, "/a.txt", ""));
    psk_lint_settings reading = writing;

    writing.write_baseline = reading.baseline = path;
    ck_assert_int_eq(lint("-", options, reading, PSK_CANNOT_READ).failure, PSK_CANNOT_READ);
    ck_assert_uint_eq(lint("-", options, writing, PSK_OK).totals.known_written, 1);
    ck_assert_uint_eq(lint("-", options, reading, PSK_OK).totals.known_hidden, 1);
    ck_assert_int_eq(remove(path) + remove(folder), 0);
    psk_options_free(options);
}

START_TEST(failures_have_codes)
{
    const char *absent = "absent/a.txt";
    psk_findings *findings = psk_lint(&absent, 1, NULL);
    heard h = lint(absent, NULL, (psk_lint_settings){ .unsafe_fixes = true }, PSK_BAD_REQUEST);

    ck_assert_uint_eq(h.ends, 0);
    ck_assert_int_eq(psk_lint_paths(NULL, 0, NULL, NULL, NULL), PSK_NOTHING_FOUND);
    ck_assert_int_eq(psk_failure_code_at(findings, 0), PSK_CANNOT_READ);
    ck_assert_int_eq(psk_failure_code_at(findings, 1), PSK_OK);
    psk_findings_free(findings);
}

TCase *api_lint_tests(void)
{
    TCase *tests = tcase_create("api_lint");

    tcase_add_test(tests, a_finding_has_a_fix_that_can_be_applied);
    tcase_add_test(tests, input_is_fixed_in_memory);
    tcase_add_test(tests, a_path_can_be_a_uri);
    tcase_add_test(tests, files_from_callbacks_are_previewed_and_never_written);
    tcase_add_test(tests, a_written_baseline_hides_its_findings);
    tcase_add_test(tests, failures_have_codes);
    return tests;
}
