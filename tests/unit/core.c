#include "unit/suites.h"

#include "core/number.h"
#include "core/path.h"
#include "formats/gamecrom/gamecrom.h"
#include "model/particle.h"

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
        { 12.3456, 3, "12.3" },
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
            psk_sprintf(test_arena, "%.*f", i % 9, psk_wobble(&random) * pow(10, i % 7));
        double value;

        if (!psk_parse_number(text, &value) || value != strtod(text, NULL) ||
            strtod(psk_digits(value, PSK_DIGITS_STORED).text, NULL) != value)
            ck_abort_msg("%s", text);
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
        ck_assert_int_eq(gamecrom_parse_color(rows[i][0], color), GAMECROM_COLOR);
        ck_assert_str_eq(psk_sprintf(test_arena, "%02x%02x%02x%02x", psk_to_byte(color[0]),
                                     psk_to_byte(color[1]), psk_to_byte(color[2]),
                                     psk_to_byte(color[3])),
                         rows[i][1]);
    }
    for (size_t i = 0; i < PSK_COUNT(wrong); i++)
        ck_assert_msg(gamecrom_parse_color(wrong[i], color) == GAMECROM_NO_COLOR, "%s", wrong[i]);
    ck_assert_int_eq(gamecrom_parse_color("oklch(70% 0.1 200)", color), GAMECROM_OTHER_COLOR);
}
END_TEST

TCase *core_tests(void)
{
    TCase *tests = tcase_create("core");

    tcase_add_test(tests, numbers_are_written_without_noise);
    tcase_add_test(tests, the_quick_ways_with_numbers_agree_with_libc);
    tcase_add_test(tests, paths_are_normalized);
    tcase_add_test(tests, globs_match_as_in_gitignore);
    tcase_add_test(tests, css_colours_are_read);
    return tests;
}
