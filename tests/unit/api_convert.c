/* Converting, through pskit.h alone. */
#include "unit/suites.h"

#include <math.h>
#include <pskit.h>
#include <stdlib.h>

static psk_file *open_example(const char *name)
{
    psk_file *file = psk_open(in_checkout(psk_concat(test_arena, "examples/", name, "")), NULL);

    ck_assert_ptr_null(psk_error(file));
    return file;
}

static const char *names_of(const psk_converted *result)
{
    psk_text names = { .arena = test_arena };

    for (size_t i = 0; i < result->output_count; i++)
        psk_putf(&names, "%s ", result->outputs[i].name);
    return psk_string(&names);
}

static psk_code code_of(psk_file *file, size_t effect, psk_convert_settings settings)
{
    psk_converted *result = psk_convert_in_memory(file, effect, &settings, NULL);
    psk_code code = result->code;

    ck_assert_int_eq(result->error != NULL, code != PSK_OK);
    ck_assert_int_eq(result->output_count > 0, code == PSK_OK);
    psk_converted_free(result);
    return code;
}

START_TEST(outputs_in_memory_stand_alone_and_outlast_their_file)
{
    psk_file *file = open_example("glest/campfire.xml");
    psk_converted *result = psk_convert_in_memory(
        file, 0, &(psk_convert_settings){ .to = "txt", .compare = true }, NULL);

    psk_close(file);
    ck_assert_int_eq(result->code, PSK_OK);
    ck_assert_str_eq(result->outputs->name, "campfire.txt");
    ck_assert_ptr_nonnull(strstr(names_of(result), ".png "));
    for (size_t i = 1; i < result->output_count; i++) {
        const psk_output *output = &result->outputs[i];

        if (psk_ends_with(output->name, ".png"))
            ck_assert_mem_eq(output->bytes, "\x89PNG", 4);
        else
            ck_assert_uint_eq(strlen(output->bytes), output->size);
    }
    ck_assert_ptr_nonnull(
        strstr(result->outputs->bytes, result->outputs[result->output_count - 1].name));
    ck_assert_double_gt(result->comparison->seconds, 0);
    psk_converted_free(result);
}
END_TEST

START_TEST(a_brief_ledger_only_counts_what_is_kept)
{
    psk_file *file = open_example("glest/campfire.xml");
    psk_convert_settings settings = { .to = "gamecrom", .no_copy_assets = true };
    psk_converted *whole = psk_convert_in_memory(file, 0, &settings, NULL);

    settings.brief = true;

    psk_converted *brief = psk_convert_in_memory(file, 0, &settings, NULL);

    ck_assert_str_eq(names_of(whole), "campfire.json ");
    ck_assert_uint_gt(whole->kept, 0);
    ck_assert_uint_gt(whole->ledger[0]->line, 0);
    ck_assert_uint_eq(brief->ledger_count + brief->kept, whole->ledger_count);
    psk_converted_free(whole);
    psk_converted_free(brief);
    psk_close(file);
}
END_TEST

START_TEST(each_failure_has_its_code)
{
    psk_file *file = open_example("glest/campfire.xml");
    psk_file *missing = psk_open(in_checkout("examples/none.xml"), NULL);

    ck_assert_int_eq(code_of(file, 0, (psk_convert_settings){ .to = "json", .strict = true }),
                     PSK_OK);
    ck_assert_int_eq(code_of(file, 0, (psk_convert_settings){ .to = "gamecrom", .strict = true }),
                     PSK_WOULD_LOSE);
    ck_assert_int_eq(code_of(file, 0, (psk_convert_settings){ 0 }), PSK_BAD_REQUEST);
    ck_assert_int_eq(code_of(file, 0, (psk_convert_settings){ .to = "xml", .kind = "none" }),
                     PSK_BAD_REQUEST);
    ck_assert_int_eq(code_of(file, 99, (psk_convert_settings){ .to = "json" }), PSK_BAD_REQUEST);
    ck_assert_int_eq(code_of(NULL, 0, (psk_convert_settings){ .to = "json" }), PSK_BAD_REQUEST);
    ck_assert_int_eq(code_of(missing, 0, (psk_convert_settings){ .to = "json" }), PSK_CANNOT_READ);
    psk_close(missing);
    psk_close(file);
}
END_TEST

static void take_text(void *context, const psk_converted *result)
{
    psk_put(context, result->outputs->bytes);
}

START_TEST(a_path_with_no_output_stays_in_memory)
{
    const char *path = in_checkout("examples/glest/campfire.xml");
    psk_file *file = open_example("glest/campfire.xml");
    psk_text text = { .arena = test_arena };
    psk_convert_settings settings = { .to = "json", .take = take_text, .context = &text };

    ck_assert_int_eq(psk_convert_paths(&path, 1, NULL, &settings, NULL), PSK_OK);
    ck_assert_str_eq(psk_string(&text), psk_convert(file, 0, "json"));
    ck_assert_int_eq(psk_convert_paths(&path, 1, NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_convert_paths(NULL, 0, NULL, &settings, NULL), PSK_BAD_REQUEST);
    path = in_checkout("examples/glest");
    ck_assert_int_eq(psk_convert_paths(&path, 1, NULL, &settings, NULL), PSK_BAD_REQUEST);
    psk_close(file);
}
END_TEST

static psk_file *resolved_at(psk_file *source, double scale)
{
    psk_convert_settings settings = {
        .to = "json", .scale = scale, .resolve = true, .no_copy_assets = true
    };
    psk_converted *result = psk_convert_in_memory(source, 0, &settings, NULL);

    ck_assert_int_eq(result->code, PSK_OK);

    psk_file *file =
        psk_open_memory(result->outputs->bytes, result->outputs->size, "a.ps.json", NULL);

    ck_assert_ptr_null(psk_error(file));
    psk_converted_free(result);
    return file;
}

static void expect_scaled(const psk_emitter *plain, const psk_emitter *large, double scale)
{
    bool is_line = psk_equal(psk_get(plain->effect, "primitive").text, "line");

    ck_assert_uint_eq(large->count, plain->count);
    for (size_t i = 0; i < plain->count; i++) {
        const psk_particle *a = &plain->particles[i];
        const psk_particle *b = &large->particles[i];

        for (size_t axis = 0; axis < 3; axis++)
            ck_assert_double_eq_tol(b->position[axis] / scale, a->position[axis], 0.01);
        ck_assert_double_eq_tol(b->width / (is_line ? 1 : scale), a->width, 0.001);
        ck_assert_double_eq_tol(b->color[3], a->color[3], 0.001);
    }
}

static const char *const scaled_cases[] = { "burst.pixi.json", "circling.pex",     "flying.pex",
                                            "gae.xml",         "gravity.plist",    "jet.txt",
                                            "keys.txt",        "lists.pixi.json",  "projectile.xml",
                                            "radius.plist",    "script.psys",      "splash.xml",
                                            "static.xml",      "steady.pixi.json", "system.json",
                                            "unit.xml" };

START_TEST(a_scaled_effect_plays_as_the_original_does_times_the_scale)
{
    const double scale = 4;
    psk_file *source = psk_open(
        in_checkout(psk_concat(test_arena, "tests/cases/full/", scaled_cases[_i], "")), NULL);
    psk_file *files[] = { resolved_at(source, 1), resolved_at(source, scale) };
    psk_player *plain = psk_player_new(psk_effect_at(files[0], 0), 1);
    psk_player *large = psk_player_new(psk_effect_at(files[1], 0), 1);
    size_t seen = 0;

    psk_player_aim(plain, 3, 0, 5);
    psk_player_aim(large, 3 * scale, 0, 5 * scale);
    for (int step = 0; step < 15; step++) {
        psk_player_step(plain, 0.1);
        psk_player_step(large, 0.1);
        for (size_t i = 0; psk_player_emitter(plain, i); i++) {
            expect_scaled(psk_player_emitter(plain, i), psk_player_emitter(large, i), scale);
            seen += psk_player_emitter(plain, i)->count;
        }
    }
    ck_assert_uint_gt(seen, 0);
    ck_assert_int_eq(code_of(source, 0, (psk_convert_settings){ .to = "json", .scale = NAN }),
                     PSK_BAD_REQUEST);
    psk_player_free(plain);
    psk_player_free(large);
    psk_close(files[0]);
    psk_close(files[1]);
    psk_close(source);
}
END_TEST

TCase *api_convert_tests(void)
{
    TCase *tests = tcase_create("api_convert");

    tcase_add_test(tests, outputs_in_memory_stand_alone_and_outlast_their_file);
    tcase_add_test(tests, a_brief_ledger_only_counts_what_is_kept);
    tcase_add_test(tests, each_failure_has_its_code);
    tcase_add_test(tests, a_path_with_no_output_stays_in_memory);
    tcase_add_loop_test(tests, a_scaled_effect_plays_as_the_original_does_times_the_scale, 0,
                        PSK_COUNT(scaled_cases));
    return tests;
}
