/* Opening and reading effects, through pskit.h alone. */
#include "unit/suites.h"

#include <math.h>
#include <pskit.h>
#include <stdio.h>
#include <stdlib.h>

/* As an editor would open a text that is not saved, among the files that are. */
static psk_file *open_text(const char *text, const char *name)
{
    psk_options *options = psk_options_new();

    ck_assert(psk_options_set_files(options, psk_disk_files()));

    psk_file *file = psk_open_memory(text, strlen(text), name, options);

    psk_options_free(options);
    return file;
}

static const char sample[] =
    "{\"psjson\": 1, \"emission\": {\"rate\": 7, \"looping\": true},"
    " \"spawn\": {\"offset\": [1, 2, 3]},"
    " \"sizing\": {\"size\": 2, \"scale_curve\":"
    "   {\"start\": 1, \"steps\": [[3, 0.5], [0, 2]], \"value_jitter\": 0.25}},"
    " \"coloring\": {\"color\": [1, 0.5, 0, 1],"
    "   \"color_curve\": {\"start\": [1, 1, 1, 1], \"steps\": [[[0, 0.5, 1, 0], 1]]}},"
    " \"drawing\": {\"texture\": \"star.png\", \"blend\": \"screen\"},"
    " \"children\": [{\"trigger\": \"death\", \"overrides\": {\"emission\": {\"burst\": 4}}},"
    "   {\"path\": \"absent.ps.json\"}, {\"path\": \"halo.ps.json\", \"trigger\": \"particle\"}]}";

static psk_file *open_sample(void)
{
    psk_file *file = open_text(sample, in_checkout("examples/psjson/unsaved.ps.json"));

    ck_assert_pstr_eq(psk_error(file), NULL);
    return file;
}

START_TEST(each_form_of_parameter_is_read)
{
    psk_file *file = open_sample();
    const psk_effect *effect = psk_effect_at(file, 0);
    psk_setting rate = psk_get(effect, "rate");
    psk_setting offset = psk_get(effect, "offset");
    psk_setting color = psk_get(effect, "color");
    psk_setting looping = psk_get(effect, "looping");
    psk_setting blend = psk_get(effect, "blend");
    psk_setting texture = psk_get(effect, "texture");

    ck_assert_str_eq(psk_effect_name(effect), "unsaved.ps.json");
    ck_assert_ptr_null(psk_effect_at(file, 1));
    ck_assert(rate.state == PSK_SET && rate.form == PSK_AS_NUMBERS && rate.width == 1);
    ck_assert(rate.numbers[0] == 7 && rate.numbers[1] == 0);
    ck_assert(offset.width == 3 && offset.numbers[2] == 3);
    ck_assert(color.width == 4 && color.numbers[1] == 0.5);
    ck_assert(looping.form == PSK_AS_BOOL && looping.numbers[0] == 1);
    ck_assert(blend.form == PSK_AS_CHOICE && texture.form == PSK_AS_PATH);
    ck_assert_str_eq(blend.text, "screen");
    ck_assert_str_eq(texture.text, "star.png");
    ck_assert(texture.file[0] == '/' && strstr(texture.file, "/examples/psjson/star.png"));
    psk_close(file);
}
END_TEST

START_TEST(a_curve_gives_its_points)
{
    psk_file *file = open_sample();
    const psk_effect *effect = psk_effect_at(file, 0);
    psk_setting curve = psk_get(effect, "scale_curve");
    psk_curve_point point;

    ck_assert(curve.form == PSK_AS_CURVE && curve.point_count == 3 && curve.width == 1);
    ck_assert(curve.value_jitter == 0.25 && curve.time_jitter == 0);
    ck_assert(psk_get_point(effect, "scale_curve", 1, &point));
    ck_assert(point.time == 0.5 && point.numbers[0] == 3);
    ck_assert(psk_get_point(effect, "scale_curve", 2, &point) && point.time == 2.5);
    ck_assert(!psk_get_point(effect, "scale_curve", 3, &point));
    ck_assert(psk_get_point(effect, "color_curve", 1, &point));
    ck_assert(point.numbers[1] == 0.5 && point.numbers[2] == 1);
    ck_assert(!psk_get_point(effect, "sway_x", 0, &point));
    ck_assert(!psk_get_point(effect, "rate", 0, &point));
    ck_assert(!psk_get_point(effect, "nonsense", 0, &point));
    psk_close(file);
}
END_TEST

START_TEST(lines_flipbooks_and_curves_over_life_are_read)
{
    psk_file *file = open_text(
        "{\"psjson\": 3, \"spawn\": {\"shape\": \"chain\", \"lines\": [[[0, 0], [1, 2]], [[3, "
        "4]]]},"
        " \"sizing\": {\"scale_curve\": {\"start\": 1, \"steps\": [[2, 1]], \"over\": \"life\"}},"
        " \"drawing\": {\"texture_data\": \"AAAA\", \"textures\": [\"a.png\","
        "   {\"frames\": [\"b.png\", {\"path\": \"c.png\", \"count\": 3}], \"frame_rate\": 12}]}}",
        "a.ps.json");
    const psk_effect *effect = psk_effect_at(file, 0);
    psk_setting lines = psk_get(effect, "lines");
    psk_setting textures = psk_get(effect, "textures");
    psk_curve_style style = psk_get_curve_style(effect, "scale_curve");
    psk_flipbook_info flipbook;
    psk_frame_info frame;
    double xy[2];

    ck_assert(style.is_over_life && !style.is_stepped);
    ck_assert(!psk_get_curve_style(NULL, NULL).is_over_life);
    ck_assert(lines.form == PSK_AS_LINES && lines.point_count == 2);
    ck_assert(psk_get_line_point(effect, 0, 1, xy) && xy[0] == 1 && xy[1] == 2);
    ck_assert(!psk_get_line_point(effect, 1, 1, xy) && !psk_get_line_point(NULL, 0, 0, xy));
    ck_assert(textures.form == PSK_AS_FLIPBOOKS && textures.point_count == 2);
    ck_assert(psk_get_flipbook(effect, 1, &flipbook) && !psk_get_flipbook(effect, 2, &flipbook));
    ck_assert(flipbook.frame_count == 2 && flipbook.frame_rate == 12 && !flipbook.loops);
    ck_assert(psk_get_frame(effect, 1, 1, &frame) && frame.count == 3);
    ck_assert_str_eq(frame.path, "c.png");
    ck_assert(!psk_get_frame(effect, 0, 1, &frame) && !psk_get_frame(NULL, 0, 0, NULL));
    ck_assert_int_eq(psk_get(effect, "texture_data").form, PSK_AS_DATA);
    ck_assert_str_eq(psk_get(effect, "texture_data").text, "AAAA");
    ck_assert_uint_eq(psk_parameter(file, 0, "lines", NULL), 0);
    psk_close(file);
}
END_TEST

START_TEST(an_unset_parameter_gives_what_applies)
{
    psk_file *file = open_sample();
    const psk_effect *effect = psk_effect_at(file, 0);
    size_t count = 0;

    ck_assert_int_eq(psk_get(effect, "colour").state, PSK_UNKNOWN);
    ck_assert_int_eq(psk_get(effect, "").state, PSK_UNKNOWN);
    ck_assert_int_eq(psk_get(effect, "opacity").state, PSK_UNSET);
    ck_assert(psk_get(effect, "opacity").numbers[0] == 1);
    ck_assert(isinf(psk_get(effect, "duration").numbers[0]));
    ck_assert(psk_get(effect, "size_end").numbers[0] == 2);
    ck_assert(psk_get(effect, "color_end").numbers[1] == 0.5);
    ck_assert_str_eq(psk_get(effect, "primitive").text, "quad");
    ck_assert(!psk_get(effect, "model").text && !psk_get(effect, "model").file);
    for (; psk_parameter_name(count); count++)
        ck_assert_int_ne(psk_get(effect, psk_parameter_name(count)).state, PSK_UNKNOWN);
    ck_assert_uint_gt(count, 90);
    ck_assert_str_eq(psk_parameter_name(0), "rate");
    psk_close(file);
}
END_TEST

START_TEST(children_come_with_their_triggers)
{
    psk_file *file = open_sample();
    const psk_effect *effect = psk_effect_at(file, 0);
    psk_link child;

    ck_assert(psk_child_at(effect, 0, &child) && !child.path);
    ck_assert_str_eq(child.trigger, "death");
    ck_assert(psk_get(child.effect, "burst").numbers[0] == 4);
    ck_assert(psk_child_at(effect, 1, &child) && !child.effect);
    ck_assert_str_eq(child.path, "absent.ps.json");
    ck_assert(psk_child_at(effect, 2, &child));
    ck_assert_str_eq(child.trigger, "particle");
    ck_assert_str_eq(psk_effect_name(child.effect), "halo.ps.json");
    ck_assert(!psk_child_at(effect, 3, &child));
    psk_close(file);
}
END_TEST

START_TEST(the_played_effect_has_its_engines_habits)
{
    psk_file *file = psk_open(in_checkout("examples/glest/campfire.xml"), NULL);
    psk_setting tick = psk_get(psk_effect_at(file, 0), "tick");
    double numbers[4];

    ck_assert(tick.state == PSK_SET && tick.numbers[0] == 0.025);
    ck_assert_uint_eq(psk_parameter(file, 0, "tick", numbers), 0);
    psk_close(file);
}
END_TEST

START_TEST(a_unit_gives_its_uses)
{
    psk_file *unit = open_text(
        "<unit><skills><skill><type value='stop'/><particles value='true'>"
        "<particle-file path='campfire.xml'><size value='9'/></particle-file></particles></skill>"
        "<skill><type value='attack'/>"
        "<projectile value='true'><particle value='true' path='frost_bolt.xml'/></projectile>"
        "<splash value='true'><particle value='true' path='frost_burst.xml'/></splash>"
        "</skill></skills></unit>",
        in_checkout("examples/glest/mage.xml"));
    size_t overridden = 0;
    size_t attacks = 0;
    psk_link child;

    ck_assert_pstr_eq(psk_error(unit), NULL);
    for (size_t i = 0; i < psk_effect_count(unit); i++) {
        const psk_effect *effect = psk_effect_at(unit, i);

        overridden += psk_get(effect, "size").numbers[0] == 9;
        if (psk_child_at(effect, 0, &child) && strcmp(child.trigger, "arrival") == 0) {
            ck_assert_ptr_nonnull(strstr(psk_effect_name(child.effect), "frost_burst"));
            attacks++;
        }
    }
    ck_assert(overridden == 1 && attacks == 1);
    psk_close(unit);
}
END_TEST

START_TEST(an_effect_in_a_mod_gives_itself_first)
{
    psk_file *sound = psk_open(in_checkout("tests/cases/megaglest/unit.xml"), NULL);
    psk_file *file = open_text(psk_convert(sound, 0, "glest"),
                               in_checkout("tests/cases/small-mod/units/mage/fire.xml"));

    psk_close(sound);
    ck_assert_uint_eq(psk_effect_count(file), 2);
    ck_assert_str_eq(psk_effect_name(psk_effect_at(file, 0)), "fire.xml");
    ck_assert_str_eq(psk_effect_name(psk_effect_at(file, 1)), "fire.xml#mage");
    ck_assert(psk_get(psk_effect_at(file, 0), "size").numbers[0] > 0);
    ck_assert(psk_get(psk_effect_at(file, 1), "size").numbers[0] == 0);
    ck_assert_ptr_nonnull(psk_convert(file, 1, "psjson"));
    psk_close(file);
}
END_TEST

START_TEST(bytes_are_copied_and_need_no_name_or_nul)
{
    static const char text[] = "{\"psjson\": 1, \"emission\": {\"rate\": 7}}";
    size_t size = sizeof text - 1;
    char *bytes = malloc(size);
    psk_file *file = psk_open_memory(memcpy(bytes, text, size), size, NULL, NULL);

    free(bytes);
    ck_assert(psk_get(psk_effect_at(file, 0), "rate").numbers[0] == 7);
    ck_assert_ptr_nonnull(psk_convert(file, 0, "txt"));
    psk_close(file);
}
END_TEST

static void expect_refusal(psk_file *file, const char *words)
{
    ck_assert_msg(psk_error(file) && strstr(psk_error(file), words), "%s", psk_error(file));
    ck_assert_ptr_null(psk_effect_at(file, 0));
    psk_close(file);
}

START_TEST(a_bad_file_gives_its_error_and_no_effect)
{
    size_t huge = (size_t)20 << 20;
    char *spaces = malloc(huge);

    expect_refusal(open_text("{\"psjson\": 1,\n\"lifespan\": 3}", "a.ps.json"), "a.ps.json:2:");
    expect_refusal(open_text("", "a.xml"), "a.xml:1:1: ");
    expect_refusal(open_text("Dear diary", NULL), "effect");
    snprintf(memset(spaces, ' ', huge), huge, "<unit-particle-system>");
    expect_refusal(psk_open_memory(spaces, huge, "a.xml", NULL), "limit");
    expect_refusal(psk_open(in_checkout("absent.xml"), NULL), "absent.xml");
    expect_refusal(open_text("<unit><skills><skill><type value='stop'/><particles value='true'>"
                             "<particle-file path='gone.xml'/></particles></skill></skills></unit>",
                             "mage.xml"),
                   "gone.xml");
    expect_refusal(psk_open(NULL, NULL), "no file");
    expect_refusal(psk_open_memory(NULL, 5, "a.xml", NULL), "no file");
    free(spaces);
}
END_TEST

START_TEST(null_is_taken_everywhere)
{
    psk_file *file = open_sample();
    const psk_effect *effect = psk_effect_at(file, 0);
    psk_findings *findings = psk_lint(NULL, 1, NULL);

    ck_assert(psk_error(NULL) && psk_effect_count(NULL) == 0 && !psk_effect_at(NULL, 0));
    ck_assert(!psk_convert(NULL, 0, "txt") && !psk_loss_at(NULL, 0) && !psk_effect_name(NULL));
    ck_assert(psk_parameter(NULL, 0, "rate", NULL) == 0 && psk_parameter(file, 0, NULL, NULL) == 0);
    ck_assert_uint_eq(psk_parameter(file, 0, "offset", NULL), 3);
    ck_assert_int_eq(psk_get(NULL, "rate").state, PSK_UNKNOWN);
    ck_assert_int_eq(psk_get(effect, NULL).state, PSK_UNKNOWN);
    ck_assert(!psk_get_point(NULL, NULL, 0, NULL) && psk_get_point(effect, "scale_curve", 0, NULL));
    ck_assert(!psk_child_at(NULL, 0, NULL) && psk_child_at(effect, 0, NULL));
    ck_assert(!psk_finding_at(NULL, 0) && !psk_failure_at(NULL, 0) && !psk_files_checked(NULL));
    ck_assert_ptr_nonnull(psk_failure_at(findings, 0));
    psk_findings_free(findings);
    psk_close(file);
    psk_close(NULL);
}
END_TEST

TCase *reading_tests(void)
{
    TCase *tests = tcase_create("reading");

    tcase_add_test(tests, each_form_of_parameter_is_read);
    tcase_add_test(tests, a_curve_gives_its_points);
    tcase_add_test(tests, lines_flipbooks_and_curves_over_life_are_read);
    tcase_add_test(tests, an_unset_parameter_gives_what_applies);
    tcase_add_test(tests, children_come_with_their_triggers);
    tcase_add_test(tests, the_played_effect_has_its_engines_habits);
    tcase_add_test(tests, a_unit_gives_its_uses);
    tcase_add_test(tests, an_effect_in_a_mod_gives_itself_first);
    tcase_add_test(tests, bytes_are_copied_and_need_no_name_or_nul);
    tcase_add_test(tests, a_bad_file_gives_its_error_and_no_effect);
    tcase_add_test(tests, null_is_taken_everywhere);
    return tests;
}
