/* Drawing as a program does it, through pskit.h alone. */
#include "unit/suites.h"

#include <math.h>
#include <pskit.h>
#include <stdio.h>

#define CAMPFIRE "examples/glest/campfire.xml"
#define ON_DISK "api-draw-test.png"

enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, MOST_BYTES = 1 << 16 };

typedef struct {
    char name[64], bytes[MOST_BYTES];
    size_t size;
} copy;

static psk_file *file;
static copy taken[2];
static size_t taken_count;
static char said[512];

static void take(void *context, const psk_output *output)
{
    (void)context;
    ck_assert(taken_count < PSK_COUNT(taken) && output->size < MOST_BYTES);

    copy *kept = &taken[taken_count++];

    (void)snprintf(kept->name, sizeof kept->name, "%s", output->name);
    memcpy(kept->bytes, output->bytes, output->size + 1);
    kept->size = output->size;
}

static void hear(void *context, psk_code code, const char *text)
{
    (void)context;
    (void)code;
    (void)snprintf(said, sizeof said, "%s", text);
}

static const psk_listener listener = { .message = hear };

static void set_up(void)
{
    file = psk_open(in_checkout(CAMPFIRE), NULL);
}

static void tear_down(void)
{
    psk_close(file);
    (void)remove(ON_DISK);
}

static psk_code draw(size_t copies, const psk_draw_settings *settings)
{
    const psk_subject subjects[] = { { .file = file }, { .file = file }, { .file = file } };
    psk_draw_settings own = settings ? *settings : (psk_draw_settings){ 0 };

    taken_count = 0;
    said[0] = '\0';
    own.take = take;
    return psk_draw(subjects, copies, NULL, &own, &listener);
}

static unsigned side_at(size_t offset)
{
    const unsigned char *word = (const unsigned char *)taken[0].bytes + offset;

    return word[2] * 256U + word[3];
}

START_TEST(each_kind_of_picture_has_its_layout)
{
    ck_assert_int_eq(draw(2, &(psk_draw_settings){ .width = 20, .height = 30 }), PSK_OK);
    ck_assert_str_eq(taken[0].name, "effect.png");
    ck_assert(taken_count == 1 && side_at(PNG_WIDTH_AT) == 6 * 20 &&
              side_at(PNG_HEIGHT_AT) == 2 * 30);
    ck_assert_int_eq(draw(3, &(psk_draw_settings){ .width = 20, .contact_sheet = true }), PSK_OK);
    ck_assert(side_at(PNG_WIDTH_AT) == 2 * 20 && side_at(PNG_HEIGHT_AT) == 2 * 20);
    ck_assert_int_eq(draw(1, &(psk_draw_settings){ .output = "a.gif", .width = 16 }), PSK_OK);
    ck_assert_mem_eq(taken[0].bytes, "GIF89a", 6);
    ck_assert_str_eq(said, "");
}
END_TEST

START_TEST(a_sprite_sheet_comes_with_its_atlas)
{
    psk_draw_settings settings = { .output = "out/fx.png", .sprite_sheet = true, .width = 16 };

    ck_assert_int_eq(draw(1, &settings), PSK_OK);
    ck_assert_uint_eq(taken_count, 2);
    ck_assert_str_eq(taken[0].name, "fx.png");
    ck_assert_str_eq(taken[1].name, "fx.json");
    ck_assert(strstr(taken[1].bytes, "\"fx.png\"") && strstr(taken[1].bytes, "\"fx_00\""));
}
END_TEST

static const struct {
    psk_draw_settings settings;
    psk_code code;
} refusals[] = {
    { { .output = "a.jpg" }, PSK_BAD_REQUEST },
    { { .output = "a.gif", .sprite_sheet = true }, PSK_BAD_REQUEST },
    { { .output = "a.gif", .background = "transparent" }, PSK_BAD_REQUEST },
    { { .background = "plaid" }, PSK_BAD_REQUEST },
    { { .width = 15 }, PSK_BAD_REQUEST },
    { { .height = 100 }, PSK_BAD_REQUEST },
    { { .width = 16, .height = 4097 }, PSK_BAD_REQUEST },
    { { .duration = NAN }, PSK_BAD_REQUEST },
    { { .distance = -1 }, PSK_BAD_REQUEST },
    { { .has_camera = true, .camera = 91 }, PSK_BAD_REQUEST },
    { { .width = 4096 }, PSK_PAST_LIMIT },
    { { .width = 4096, .sprite_sheet = true }, PSK_PAST_LIMIT },
};

START_TEST(a_refusal_has_a_code_and_a_message)
{
    ck_assert_int_eq(draw(1, &refusals[_i].settings), refusals[_i].code);
    ck_assert(taken_count == 0 && said[0]);
}
END_TEST

START_TEST(any_pointer_may_be_null)
{
    ck_assert_int_eq(psk_draw(NULL, 1, NULL, NULL, NULL), PSK_NOTHING_FOUND);
    ck_assert_int_eq(psk_draw(&(psk_subject){ 0 }, 1, NULL, NULL, NULL), PSK_BAD_REQUEST);
    ck_assert_int_eq(psk_draw(&(psk_subject){ .file = file }, 1, NULL, NULL, NULL), PSK_OK);
    ck_assert_int_eq(psk_draw_paths(NULL, 0, NULL, NULL, NULL), PSK_BAD_REQUEST);
}
END_TEST

START_TEST(a_file_gets_the_same_picture_and_replaces_no_other)
{
    const char *path = in_checkout(CAMPFIRE);
    psk_draw_settings settings = { .output = ON_DISK, .width = 32 };
    static char written[MOST_BYTES];
    FILE *stream = fopen(ON_DISK, "wb");

    ck_assert(stream && fputs("another's work", stream) >= 0 && fclose(stream) == 0);
    ck_assert_int_eq(psk_draw_paths(&path, 1, NULL, &settings, NULL), PSK_IN_THE_WAY);
    settings.force = true;
    ck_assert_int_eq(psk_draw_paths(&path, 1, NULL, &settings, NULL), PSK_OK);
    taken_count = 0;
    settings.take = take;
    ck_assert_int_eq(
        psk_draw(&(psk_subject){ .file = file, .label = path }, 1, NULL, &settings, NULL), PSK_OK);
    stream = fopen(ON_DISK, "rb");
    ck_assert_ptr_nonnull(stream);
    ck_assert_uint_eq(fread(written, 1, sizeof written, stream), taken[0].size);
    ck_assert_int_eq(fclose(stream), 0);
    ck_assert_mem_eq(written, taken[0].bytes, taken[0].size);
}
END_TEST

START_TEST(running_out_of_memory_is_a_code)
{
    psk_options *options = psk_options_new();
    psk_draw_settings settings = { .width = 16, .duration = 0.1 };
    long failures = 0;

    psk_options_set(options, "jobs", "1");
    for (bool failed = true; failed; failures += failed) {
        mallocs_left = failures;

        psk_code code = psk_draw(&(psk_subject){ .file = file }, 1, options, &settings, NULL);

        failed = atomic_exchange(&mallocs_left, -1) < 0;
        ck_assert_int_eq(code, failed ? PSK_OUT_OF_MEMORY : PSK_OK);
    }
    ck_assert_int_gt(failures, 1);
    psk_options_free(options);
}
END_TEST

TCase *api_draw_tests(void)
{
    TCase *tests = tcase_create("api_draw");

    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, each_kind_of_picture_has_its_layout);
    tcase_add_test(tests, a_sprite_sheet_comes_with_its_atlas);
    tcase_add_loop_test(tests, a_refusal_has_a_code_and_a_message, 0, PSK_COUNT(refusals));
    tcase_add_test(tests, any_pointer_may_be_null);
    tcase_add_test(tests, a_file_gets_the_same_picture_and_replaces_no_other);
    tcase_add_test(tests, running_out_of_memory_is_a_code);
    return tests;
}
