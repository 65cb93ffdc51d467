/* Seeded effects, made from the table of parameters, go through every pair of formats. */
#include "unit/suites.h"

#include "core/limits.h"
#include "core/number.h"
#include "core/path.h"
#include "formats/psjson/psjson.h"
#include "fuzz/target.h"
#include "model/particle.h"

#include <math.h>

enum { EFFECTS = 24 };

static double number_for(const psk_field *field, psk_random *random)
{
    double share = (1 + psk_wobble(random)) / 2;
    double number = field->flags & PSK_HAS_MAX ? psk_mix(field->min, field->max, share)
                                               : pow(10, 3 * share - 1.5);

    if (!(field->flags & PSK_HAS_MIN) && psk_wobble(random) < -0.7)
        number = -number;
    return field->type == PSK_TYPE_INTEGER ? round(number) : psk_round(number, 4);
}

static psk_value value_for(const psk_field *field, psk_random *random)
{
    static const char *const paths[] = { "spark.png", "My Art/a&b<c>\"d\".PNG", "../up;=$x.bmp",
                                         "caf\xC3\xA9/\\n.tga" };
    psk_value value = { .text = paths[psk_next_seed(random) % PSK_COUNT(paths)] };
    psk_curve *curve = PSK_NEW(test_arena, psk_curve);
    size_t choices = field->type == PSK_TYPE_BOOL ? 2 : 0;

    for (int point = 0; point < 3; point++) {
        for (size_t i = 0; i < 4; i++)
            value.n[i] = number_for(field, random);
        psk_add_point(test_arena, curve, value.n, psk_width_of(field->type), point * 0.25);
    }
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

    for (psk_param param = PSK_RATE; param < PSK_PARAM_COUNT; param++)
        if (psk_wobble(random) > 0.2)
            psk_set(effect, param, value_for(&psk_params[param], random));
    if (depth < 2 && psk_wobble(random) > 0.3) {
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

        assert_promises(*format, main_text(&conversion));
    }
}
END_TEST

START_TEST(generated_effects_become_every_kind_for_both_engines)
{
    psk_random random = { (uint64_t)_i + 1000 };
    psk_text text = { .arena = test_arena };

    psjson_write(&text, generated(&random, 0), PSK_DEFAULT_SCALE);
    for (int choice = 0; choice < 6; choice++) {
        psk_conversion conversion = { test_arena, psk_format_named("glest"), PSK_DEFAULT_SCALE,
                                      PSK_MEGAGLEST + choice % 2, PSK_UNIT + choice / 2 };

        psk_convert_effect(&conversion, effect_of("psjson", psk_string(&text)));
        ck_assert_msg(!conversion.refusal, "%s in:\n%s", conversion.refusal,
                      main_text(&conversion));
        ck_assert_int_eq(effect_of("glest", main_text(&conversion))->kind, conversion.kind);
    }
}
END_TEST

START_TEST(what_the_fuzzers_found_stays_mended)
{
    const char *folder = in_checkout("tests/fuzz/regressions");
    psk_entries entries;

    ck_assert_int_eq(psk_list_folder(test_arena, folder, &entries), 0);
    ck_assert_uint_gt(entries.count, 0);
    PSK_EACH (entry, entries) {
        psk_content content;

        ck_assert_int_eq(psk_read_file(test_arena, psk_join(test_arena, folder, entry->name),
                                       PSK_MAX_FILE_SIZE, &content),
                         0);
        for (const psk_format *const *format = psk_formats; *format; format++)
            fuzz((*format)->name, (const uint8_t *)content.bytes, content.size);
        fuzz("round-trip", (const uint8_t *)content.bytes, content.size);
    }
}
END_TEST

TCase *property_tests(void)
{
    TCase *tests = tcase_create("properties");

    tcase_add_loop_test(tests, generated_effects_keep_every_promise, 0, EFFECTS);
    tcase_add_loop_test(tests, generated_effects_become_every_kind_for_both_engines, 0, EFFECTS);
    tcase_add_test(tests, what_the_fuzzers_found_stays_mended);
    return tests;
}
