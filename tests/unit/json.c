/* Reading and writing JSON through jansson. */
#include "unit/suites.h"

#include "base/json_writer.h"
#include "syntax/json_copy.h"
#include "syntax/json_reader.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static const psk_node *read_in(psk_arena *arena, const char *text)
{
    psk_document *document = PSK_NEW(arena, psk_document);

    document->arena = arena;
    document->content.bytes = psk_strdup(arena, text);
    document->content.size = strlen(text);
    psk_read_json(&(psk_reporter){ .arena = arena, .muted = true }, document);
    ck_assert_ptr_nonnull(document->root);
    return document->root;
}

static const char *printed(psk_json_tree root, bool one_line)
{
    psk_text text = { .arena = root.arena };

    psk_put_json(&(psk_json){ .out = &text, .one_line = one_line }, root);
    return psk_string(&text);
}

START_TEST(values_and_places_are_read_with_or_without_a_repeated_key)
{
    static const char *const texts[] = {
        "{\"z\": 1, \"\\u0061\": [\"\\ud83d\\ude00\\\"\", -25e-1 , true,null], \"b\": {}}",
        "{\"b\": 1, \"\\u0061\": [\"\\ud83d\\ude00\\\"\", -25e-1 , true,null], \"b\": {}}",
    };
    const psk_node *root = read_in(test_arena, texts[_i]);
    const psk_node *list = psk_member(root, "a");
    const psk_node *number = list->first->next;

    ck_assert_uint_eq(psk_child_count(root), 3);
    ck_assert_double_eq(root->first->number, 1);
    ck_assert_str_eq(psk_slice(root->document, list->name_span), "\\u0061");
    ck_assert_str_eq(list->first->text, "\xF0\x9F\x98\x80\"");
    ck_assert_double_eq(number->number, -2.5);
    ck_assert_str_eq(psk_slice(root->document, number->value_span), "-25e-1");
    ck_assert(number->next->kind == PSK_NODE_BOOL && number->next->number == 1);
    ck_assert_int_eq(list->last->kind, PSK_NODE_NULL);
    ck_assert_str_eq(psk_slice(root->document, psk_member(root, "b")->span), "\"b\": {}");
}
END_TEST

START_TEST(numbers_have_the_digits_asked_for)
{
    psk_json_tree list = psk_json_new(test_arena, "[]");
    const double values[] = { 1, -0.0, 0.1 + 0.2, 1e-5, 1e20, NAN, 1.0 / 3, 1234567.8 };

    psk_json_numbers(list, NULL, values, PSK_COUNT(values));
    list.digits = 4;
    psk_json_numbers(list, NULL, values, PSK_COUNT(values));
    ck_assert_str_eq(printed(list, true),
                     "[[1, 0, 0.3, 1e-5, 1e20, null, 0.333333333333333, 1234567.8], "
                     "[1, 0, 0.3, 1e-5, 1e20, null, 0.3333, 1235000]]\n");
}
END_TEST

START_TEST(a_copied_value_loses_no_digit)
{
    const char *text =
        "{\"id\": 12345678901234567890123, \"n\": [0.1, 0.30000000000000004, 1.0, 7], "
        "\"s\": \"\\\\u0000\", \"o\": [false, null]}";

    ck_assert_str_eq(psk_json_text_of(test_arena, read_in(test_arena, text)), text);
    ck_assert_str_eq(psk_json_text_of(test_arena, read_in(test_arena, "1.50")), "1.50");
}
END_TEST

START_TEST(any_text_is_made_harmless)
{
    static const char *const rows[][2] = {
        { "é\"\\", "é\\\"\\\\" },
        { "a\xFF", "a" PSK_REPLACEMENT },
        { "\x1B\x7F\n", "\\u001B\\u007F\\n" },
        { "\xC2\x9B", "\\u009B" },
        { "é\xE2\x80\xAE\xE2\x80\xAC", "\\u00E9\\u202E\\u202C" },
    };

    for (size_t i = 0; i < PSK_COUNT(rows); i++) {
        psk_json_tree object = psk_json_new(test_arena, "{}");

        psk_json_string(object, rows[i][0], rows[i][0]);
        ck_assert_str_eq(printed(object, true),
                         psk_sprintf(test_arena, "{\"%s\": \"%s\"}\n", rows[i][1], rows[i][1]));
    }
}
END_TEST

START_TEST(short_arrays_of_numbers_stay_on_one_line)
{
    psk_json_tree list = psk_json_new(test_arena, "[]");

    psk_json_node(list, NULL, read_in(test_arena, "[[[1,2],3],[4,5]]"));
    psk_json_node(list, NULL, read_in(test_arena, "[\"[\",{\"a\":[]}]"));
    ck_assert_str_eq(printed(list, false),
                     "[\n  [\n    [[1, 2], 3],\n    [4, 5]\n  ],\n"
                     "  [\n    \"[\",\n    {\n      \"a\": []\n    }\n  ]\n]\n");
}
END_TEST

static psk_json_tree frame_of(psk_json_tree *list)
{
    psk_json_tree frame = psk_json_new(test_arena, "{s:i}", "before", 1);

    *list = psk_json_array(psk_json_object(frame, "in"), "list");
    psk_json_count(frame, "after", 2);
    return frame;
}

START_TEST(a_list_printed_by_item_is_as_if_printed_whole)
{
    psk_text text = { .arena = test_arena };
    psk_json json = { .out = &text };
    psk_json_tree list;
    psk_json_tree head = frame_of(&list);

    psk_json_gap(list);

    psk_json_tree tail = frame_of(&list);

    psk_json_gap(list);

    psk_json_tree whole = frame_of(&list);

    psk_put_json_head(&json, head);
    for (int i = 0; i < _i * _i * 100; i++) {
        psk_put_json_item(&json, psk_json_new(test_arena, "{s:[i,i]}", "pair", i, i));
        psk_json_pack(list, NULL, "{s:[i,i]}", "pair", i, i);
    }
    psk_put_json_tail(&json, tail);
    ck_assert(psk_equal(psk_string(&text), printed(whole, false)));
}
END_TEST

static long allocations_left, blocks_held;

/* As a host's allocator may, it leaves errno alone. */
static void *scarce_malloc(size_t size)
{
    if (allocations_left-- == 0)
        return NULL;
    blocks_held++;
    return malloc(size);
}

static void counted_free(void *block)
{
    blocks_held -= block != NULL;
    free(block);
}

static void read_and_write(void *arena)
{
    const char *plain = "{\"a\": [\"longer than a first buffer\", 1, 0.5, 1.0], \"b\": {\"a key "
                        "that is long as well\": null}}";

    ck_assert_str_eq(psk_json_text_of(arena, read_in(arena, plain)), plain);
    ck_assert_str_eq(psk_json_text_of(arena, read_in(arena, "{\"a\": 1, \"a\": \"x\"}")),
                     "{\"a\": \"x\"}");
}

START_TEST(each_of_janssons_allocations_may_fail)
{
    bool done = false;
    long failing = 0;

    json_set_alloc_funcs(scarce_malloc, counted_free);
    for (; !done; failing++) {
        psk_arena arena = { 0 };

        allocations_left = failing;
        done = psk_try(&arena, read_and_write, &arena) && allocations_left >= 0;
        psk_arena_free(&arena);
        ck_assert_int_eq(blocks_held, 0);
    }
    json_set_alloc_funcs(malloc, free);
    ck_assert_int_gt(failing, 40);
}
END_TEST

/* malloc() sets errno when its first way fails, though its second then works. */
static void *malloc_with_errno(size_t size)
{
    void *block = malloc(size);

    errno = ENOMEM;
    return block;
}

START_TEST(errno_is_no_sign_that_memory_ran_out)
{
    json_set_alloc_funcs(malloc_with_errno, free);
    ck_assert(psk_try(test_arena, read_and_write, test_arena));
    psk_arena_reset(test_arena);
    json_set_alloc_funcs(malloc, free);
}
END_TEST

TCase *json_tests(void)
{
    TCase *tests = tcase_create("json");

    tcase_add_loop_test(tests, values_and_places_are_read_with_or_without_a_repeated_key, 0, 2);
    tcase_add_test(tests, numbers_have_the_digits_asked_for);
    tcase_add_test(tests, a_copied_value_loses_no_digit);
    tcase_add_test(tests, any_text_is_made_harmless);
    tcase_add_test(tests, short_arrays_of_numbers_stay_on_one_line);
    tcase_add_loop_test(tests, a_list_printed_by_item_is_as_if_printed_whole, 0, 3);
    tcase_add_test(tests, each_of_janssons_allocations_may_fail);
    tcase_add_test(tests, errno_is_no_sign_that_memory_ran_out);
    return tests;
}
