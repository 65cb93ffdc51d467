#include "unit/suites.h"

#include "base/number.h"
#include "fs/path.h"
#include "model/particle.h"
#include "syntax/css_color.h"

#include <math.h>
#include <stdlib.h>

START_TEST(numbers_are_written_without_noise)
{
    static const struct {
        double value;
        int digits;
        const char *text;
    } rows[] = {
        { 0.1, 15, "0.1" },       { 0.1 + 0.2, 15, "0.3" },  { -0.0, 15, "0" },
        { 120, 15, "120" },       { -0.05, 13, "-0.05" },    { 2.0 / 3, 6, "0.666667" },
        { 1e-7, 6, "0.0000001" }, { 1234567, 3, "1230000" }, { 1e20, 6, "1e+20" },
        { 12.3456, 3, "12.3" },   { 2e-16, 2, "2e-16" },
    };

    for (size_t i = 0; i < PSK_COUNT(rows); i++)
        ck_assert_str_eq(psk_strdup(test_arena, psk_digits(rows[i].value, rows[i].digits).text),
                         rows[i].text);
}
END_TEST

START_TEST(the_quick_ways_with_numbers_agree_with_libc)
{
    psk_random random = { 7 };

    for (int i = 0; i < 20000; i++) {
        const char *text =
            psk_sprintf(test_arena, "%.*f", i % 9, psk_jitter(&random) * pow(10, i % 7));
        double value;

        if (!psk_parse_number(text, &value) || value != strtod(text, NULL) ||
            strtod(psk_digits(value, PSK_DIGITS_STORED).text, NULL) != value)
            ck_abort_msg("%s", text);
    }
}
END_TEST

START_TEST(any_number_is_rounded_as_printf_would)
{
    psk_random random = { 11 };

    for (int i = 0; i < 60000; i++) {
        int digits = 1 + i % PSK_DIGITS_STORED;
        double power = pow(10, i % 23 - 8);
        double drawn = psk_jitter(&random);
        /* Halves and the edges of a power of ten are where it could go wrong. */
        double values[] = { drawn * power, round(drawn * 2000) / 2000 * power,
                            power * (1 + drawn * pow(10, -digits)), round(drawn * 64) / 8 };
        double value = values[i % 4];
        psk_numeral ours = psk_digits(value, digits);
        bool has_idle_end =
            strchr(ours.text, '.') && strchr("0.", ours.text[strlen(ours.text) - 1]);

        if (has_idle_end ||
            strtod(ours.text, NULL) != strtod(psk_sprintf(test_arena, "%.*g", digits, value), NULL))
            ck_abort_msg("%.17g to %d digits is not %s", value, digits, ours.text);
    }
}
END_TEST

START_TEST(a_word_is_matched_whole)
{
    ck_assert(psk_is_one_of("red", "red green") && psk_is_one_of("green", "red green"));
    ck_assert(psk_is_one_of("rgba", "rgb rgba "));
    for (const char *const *word = PSK_WORDS("", "re", "reds", "een", "red green", "red "); *word;
         word++)
        ck_assert_msg(!psk_is_one_of(*word, "red green"), "%s", *word);
}
END_TEST

START_TEST(the_json_writer_vouches_only_for_what_would_pass)
{
    static const struct {
        psk_param param;
        double value;
        bool passes;
    } rows[] = {
        { PSK_RATE, 0, true },      { PSK_RATE, -1, false },    { PSK_SPEED, -1, true },
        { PSK_SPEED, 1e59, false }, { PSK_OPACITY, 1, true },   { PSK_OPACITY, 1.01, false },
        { PSK_SIZE, -0.1, false },  { PSK_OFFSET, NAN, false },
    };
    const psk_format *json = psk_format_named("gamecrom");

    for (size_t i = 0; i < PSK_COUNT(rows); i++) {
        psk_effect *effect = psk_effect_new(test_arena, json);
        psk_text text = { .arena = test_arena };

        psk_set_number(effect, rows[i].param, rows[i].value);
        ck_assert_int_eq(json->write_checked(&text, effect, PSK_DEFAULT_SCALE), rows[i].passes);
        ck_assert_int_eq(!examine(test_arena, json, text.bytes, text.size).has_errors,
                         rows[i].passes);
    }
}
END_TEST

START_TEST(paths_are_normalized)
{
    static const char *const rows[][2] = {
        { "/a/./b//c/../d", "/a/b/d" }, { "/../a", "/a" }, { "a/../../b", "../b" },
        { "../../a/..", "../.." },      { "a/..", "." },   { "/a/..", "/" },
    };

    for (size_t i = 0; i < PSK_COUNT(rows); i++)
        ck_assert_str_eq(psk_normalize(test_arena, rows[i][0]), rows[i][1]);
    ck_assert_str_eq(psk_relative(test_arena, "/a/bc", "/a/b/c"), "../b/c");
    ck_assert_str_eq(psk_plain_name(test_arena, "../My Fire!.x"), "my_fire_x");
}
END_TEST

START_TEST(globs_match_as_in_gitignore)
{
    static const struct {
        const char *glob, *path;
        bool matches;
    } rows[] = {
        { "old", "a/old/x.xml", true },
        { "old/", "a/old/x.xml", true },
        { "*.xml", "a/b.xml", true },
        { "a/*.xml", "a/b/c.xml", false },
        { "a/**/c.xml", "a/c.xml", true },
        { "a/**/c.xml", "a/b/b/c.xml", true },
        { "/b", "a/b", false },
        { "a/b", "x/a/b", false },
        { "./a", "a/b", true },
        { "old", "older/x.xml", false },
        { "", "a", false },
    };

    for (size_t i = 0; i < PSK_COUNT(rows); i++)
        ck_assert_msg(psk_glob_matches(rows[i].glob, rows[i].path) == rows[i].matches, "%s on %s",
                      rows[i].glob, rows[i].path);
}
END_TEST

START_TEST(css_colours_are_read)
{
    static const char *const rows[][2] = {
        { "#f80", "ff8800ff" },
        { "#FF880040", "ff880040" },
        { "RebeccaPurple", "663399ff" },
        { "transparent", "00000000" },
        { "rgb(255, 170, 0)", "ffaa00ff" },
        { "rgb(100% 0% 50% / 20%)", "ff008033" },
        { "hsl(120, 100%, 25%)", "008000ff" },
        { "hsla(0.5turn 100% 50% / 0.4)", "00ffff66" },
        { "hwb(240 20% 20%)", "3333ccff" },
    };
    static const char *const wrong[] = { "",          "ffaa00",      "#ffaa0", "#ggg",
                                         "rgb(1, 2)", "rgb(1, 2, 3", "redd",   "rgb(a, b, c)" };
    double color[4];

    for (size_t i = 0; i < PSK_COUNT(rows); i++) {
        ck_assert_int_eq(psk_parse_css_color(rows[i][0], color), PSK_CSS_COLOR);
        ck_assert_str_eq(psk_sprintf(test_arena, "%02x%02x%02x%02x", psk_to_byte(color[0]),
                                     psk_to_byte(color[1]), psk_to_byte(color[2]),
                                     psk_to_byte(color[3])),
                         rows[i][1]);
    }
    for (size_t i = 0; i < PSK_COUNT(wrong); i++)
        ck_assert_msg(psk_parse_css_color(wrong[i], color) == PSK_CSS_INVALID, "%s", wrong[i]);
    ck_assert_int_eq(psk_parse_css_color("oklch(70% 0.1 200)", color), PSK_CSS_UNSUPPORTED);
}
END_TEST

/* The last four digits are not part of the key. */
static int by_key(const void *a, const void *b)
{
    return *(const int *)a / 10000 - *(const int *)b / 10000;
}

START_TEST(sorting_keeps_ties_in_order)
{
    for (size_t count = 2; count < 10000; count = 3 * count + 1) {
        int *items = PSK_ARRAY(test_arena, int, count);

        for (size_t i = 0; i < count; i++)
            items[i] = (int)((i * i + 7 * i + 5) % 11 * 10000 + i);
        psk_sort(items, count, sizeof *items, by_key);
        for (size_t i = 1; i < count; i++)
            ck_assert_int_lt(items[i - 1], items[i]);
    }
}
END_TEST

TCase *core_tests(void)
{
    TCase *tests = tcase_create("core");

    tcase_add_test(tests, numbers_are_written_without_noise);
    tcase_add_test(tests, the_quick_ways_with_numbers_agree_with_libc);
    tcase_add_test(tests, any_number_is_rounded_as_printf_would);
    tcase_add_test(tests, a_word_is_matched_whole);
    tcase_add_test(tests, the_json_writer_vouches_only_for_what_would_pass);
    tcase_add_test(tests, paths_are_normalized);
    tcase_add_test(tests, sorting_keeps_ties_in_order);
    tcase_add_test(tests, globs_match_as_in_gitignore);
    tcase_add_test(tests, css_colours_are_read);
    return tests;
}
