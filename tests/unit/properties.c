/* Seeded effects, made from the table of parameters, go through every pair of formats. */
#include "unit/suites.h"

#include "base/number.h"
#include "convert/conversion.h"
#include "diag/limits.h"
#include "formats/psjson/psjson.h"
#include "fs/path.h"
#include "fuzz/target.h"
#include "model/particle.h"
#include "shared/state.h"

#include <math.h>

enum { EFFECTS = 24 };

static double number_for(const psk_field *field, psk_random *random)
{
    double share = (1 + psk_jitter(random)) / 2;
    double number = field->flags & PSK_HAS_MAX ? psk_mix(field->min, field->max, share)
                                               : pow(10, 3 * share - 1.5);

    if (!(field->flags & PSK_HAS_MIN) && psk_jitter(random) < -0.7)
        number = -number;
    return field->type == PSK_TYPE_INTEGER ? round(number) : psk_round(number, 4);
}

static const char *path_for(psk_random *random)
{
    static const char *const paths[] = { "spark.png", "My Art/a&b<c>\"d\".PNG", "../up;=$x.bmp",
                                         "caf\xC3\xA9/\\n.tga" };

    return paths[psk_next_seed(random) % PSK_COUNT(paths)];
}

static const psk_polylines *lines_for(const psk_field *field, psk_random *random)
{
    psk_polylines *lines = PSK_NEW(test_arena, psk_polylines);

    for (size_t left = psk_next_seed(random) % 3; left > 0; left--) {
        psk_polyline line = { 0 };

        for (size_t points = psk_next_seed(random) % 4; points > 0; points--) {
            double x = number_for(field, random);

            PSK_PUSH(test_arena, line, psk_vector_of(x, number_for(field, random), 0));
        }
        PSK_PUSH(test_arena, *lines, line);
    }
    return lines;
}

static const psk_flipbooks *flipbooks_for(psk_random *random)
{
    psk_flipbooks *flipbooks = PSK_NEW(test_arena, psk_flipbooks);

    for (size_t left = psk_next_seed(random) % 3; left > 0; left--) {
        psk_flipbook flipbook = { .loops = psk_jitter(random) > 0.5 };

        flipbook.rate = psk_jitter(random) > 0 ? 12 : 0;
        for (size_t count = 1 + psk_next_seed(random) % 3; count > 0; count--)
            PSK_PUSH(test_arena, flipbook.frames, (psk_frame){ path_for(random), count });
        PSK_PUSH(test_arena, *flipbooks, flipbook);
    }
    return flipbooks;
}

static psk_value value_for(const psk_field *field, psk_random *random)
{
    psk_value value = { .text = path_for(random) };
    psk_curve *curve = PSK_NEW(test_arena, psk_curve);
    size_t choices = field->type == PSK_TYPE_BOOL ? 2 : 0;

    for (int point = 0; point < 3; point++) {
        for (size_t i = 0; i < 4; i++)
            value.n[i] = number_for(field, random);
        psk_add_point(test_arena, curve, value.n, psk_width_of(field->type), point * 0.25);
    }
    curve->is_over_life = psk_jitter(random) > 0;
    curve->is_stepped = psk_jitter(random) > 0.5;
    value.lines = field->type == PSK_TYPE_LINES ? lines_for(field, random) : NULL;
    value.flipbooks = field->type == PSK_TYPE_FLIPBOOKS ? flipbooks_for(random) : NULL;
    while (field->choices && field->choices[choices])
        choices++;
    if (choices > 0)
        value.n[0] = (double)(psk_next_seed(random) % choices);
    value.curve =
        field->type == PSK_TYPE_CURVE || field->type == PSK_TYPE_COLOR_CURVE ? curve : NULL;
    return value;
}

static psk_effect *generated(psk_random *random, int depth)
{
    psk_effect *effect = effect_of("psjson", "{\"psjson\": 1}");

    PSK_EACH_PARAM (param)
        if (psk_jitter(random) > 0.2)
            psk_set(effect, param, value_for(&psk_params[param], random));
    if (depth < 2 && psk_jitter(random) > 0.3) {
        psk_effect *child = generated(random, depth + 1);

        psk_add_child(effect, NULL, (psk_trigger)(psk_next_seed(random) % 3), NULL)->overrides =
            child;
    }
    return effect;
}

static void assert_promises(const psk_format *format, const char *text)
{
    const char *broken = broken_promise(test_arena, format, text, strlen(text));

    effect_of(format->name, text);
    ck_assert_msg(!broken, "%.1800s\nfrom:\n%.1500s", broken, text);
}

START_TEST(generated_effects_keep_every_promise)
{
    psk_random random = { (uint64_t)_i + 1 };
    psk_text text = { .arena = test_arena };

    psjson_write(&text, generated(&random, 0), PSK_DEFAULT_SCALE);
    for (const psk_format *const *format = psk_formats; *format; format++) {
        psk_conversion conversion =
            converted(test_arena, effect_of("psjson", psk_string(&text)), *format);

        ck_assert_msg(!conversion.refusal, "%s", conversion.refusal);
        if (psk_can_read(*format))
            assert_promises(*format, main_text(&conversion));
    }
}
END_TEST

/* A source that is flat takes another way into a scene. */
START_TEST(generated_effects_become_flat_scenes)
{
    psk_random random = { (uint64_t)_i + 2000 };
    psk_effect *effect = generated(&random, 0);
    psk_text text = { .arena = test_arena };

    effect->dialect = psk_format_named(_i % 2 ? "txt" : "gamecrom");
    psjson_write(&text, effect, PSK_DEFAULT_SCALE);

    psk_conversion conversion =
        converted(test_arena, effect_of("psjson", psk_string(&text)), psk_format_named("godot"));

    ck_assert_msg(!conversion.refusal, "%s", conversion.refusal);
    ck_assert_ptr_nonnull(strstr(main_text(&conversion), "type=\"Node2D\""));
    ck_assert_ptr_null(strstr(main_text(&conversion), "3D\""));
}
END_TEST

START_TEST(generated_effects_become_every_kind_for_both_engines)
{
    psk_random random = { (uint64_t)_i + 1000 };
    psk_text text = { .arena = test_arena };

    psjson_write(&text, generated(&random, 0), PSK_DEFAULT_SCALE);
    for (int choice = 0; choice < 6; choice++) {
        psk_conversion conversion = { test_arena,
                                      &psk_disk,
                                      psk_format_named("glest"),
                                      PSK_DEFAULT_SCALE,
                                      PSK_MEGAGLEST + choice % 2,
                                      PSK_UNIT + choice / 2,
                                      .length_factor = 1 };

        psk_convert_effect(&conversion, effect_of("psjson", psk_string(&text)));
        ck_assert_msg(!conversion.refusal, "%s in:\n%s", conversion.refusal,
                      main_text(&conversion));
        ck_assert_int_eq(effect_of("glest", main_text(&conversion))->kind, conversion.kind);
    }
}
END_TEST

START_TEST(what_the_fuzzers_found_stays_fixed)
{
    const char *folder = in_checkout("tests/fuzz/regressions");
    psk_entries entries;

    ck_assert_int_eq(psk_list_folder(test_arena, &psk_disk, folder, &entries), 0);
    ck_assert_uint_gt(entries.count, 0);
    PSK_EACH (entry, entries) {
        psk_content content;

        ck_assert_int_eq(psk_read_file(test_arena, &psk_disk,
                                       psk_join(test_arena, folder, entry->name), PSK_MAX_FILE_SIZE,
                                       &content),
                         0);
        for (const psk_format *const *format = psk_formats; *format; format++)
            fuzz((*format)->name, (const uint8_t *)content.bytes, content.size);
        fuzz("round-trip", (const uint8_t *)content.bytes, content.size);
        fuzz("g3d", (const uint8_t *)content.bytes, content.size);
    }
}
END_TEST

static void state_the_rate(psk_stating *s)
{
    psk_state_each(s, PSK_PARAMS(PSK_RATE));
}

static void state_the_mean_velocity(psk_stating *s)
{
    psk_state_each(s, PSK_PARAMS(PSK_VELOCITY));
}

static void write_nothing(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    (void)out, (void)stated, (void)scale;
}

static const char *find_no_fault(psk_arena *arena, const char *text)
{
    (void)arena, (void)text;
    return NULL;
}

/* The names of the values that have `fate` in the ledger of a target that has only state(). */
static const char *names_with(psk_fate fate, psk_format target)
{
    const char *source =
        "{\"psjson\": 1, \"emission\": {\"rate\": 5, \"delay\": 1, \"duration\": 9},"
        " \"lifespan\": {\"life\": 2, \"life_falloff\": 1},"
        " \"spawn\": {\"shape\": \"column\", \"offset\": [1, 2, 3], \"radius\": 1},"
        " \"motion\": {\"speed\": 2, \"direction\": [0, 1, 0], \"gravity\": 0},"
        " \"sizing\": {\"size\": 2, \"aspect\": 3}, \"coloring\": {\"opacity\": 0.5}}";
    psk_conversion conversion = { .arena = test_arena,
                                  .fs = &psk_disk,
                                  .target = &target,
                                  .scale = PSK_DEFAULT_SCALE,
                                  .length_factor = 1 };
    psk_text names = { .arena = test_arena };

    target.name = target.title = "stub";
    target.write = write_nothing;
    target.verify = find_no_fault;
    psk_convert_effect(&conversion, effect_of("psjson", source));
    PSK_EACH (entry, conversion.entries)
        if (entry->fate == fate)
            psk_putf(&names, "%s ", entry->name);
    return psk_string(&names);
}

START_TEST(a_target_keeps_only_what_it_takes)
{
    psk_format rate = { .holds = &psk_steady_target, .state = state_the_rate };
    psk_format velocity = { .holds = &psk_steady_target, .state = state_the_mean_velocity };

    /* A gravity of 0 does nothing. */
    ck_assert_str_eq(names_with(PSK_KEPT, rate), "rate gravity ");
    ck_assert_str_eq(names_with(PSK_APPROXIMATED, rate), "");
    /* A column also spreads the velocity. */
    ck_assert_str_eq(names_with(PSK_KEPT, velocity), "gravity ");
    ck_assert_ptr_nonnull(strstr(names_with(PSK_DROPPED, velocity), "speed direction "));
}
END_TEST

TCase *property_tests(void)
{
    TCase *tests = tcase_create("properties");

    tcase_add_loop_test(tests, generated_effects_keep_every_promise, 0, EFFECTS);
    tcase_add_loop_test(tests, generated_effects_become_every_kind_for_both_engines, 0, EFFECTS);
    tcase_add_loop_test(tests, generated_effects_become_flat_scenes, 0, EFFECTS);
    tcase_add_test(tests, what_the_fuzzers_found_stays_fixed);
    tcase_add_test(tests, a_target_keeps_only_what_it_takes);
    return tests;
}
