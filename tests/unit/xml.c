/* libxml2 reads what is well-formed, our own walk reads the rest, and the two must agree. */
#include "unit/suites.h"

#include "core/limits.h"

static void assert_same_tree(const psk_node *a, const psk_node *b)
{
    ck_assert_int_eq(a->kind, b->kind);
    ck_assert_str_eq(a->name, b->name);
    ck_assert_str_eq(a->text, b->text);
    ck_assert_mem_eq(&a->span, &b->span, sizeof a->span);
    ck_assert_mem_eq(&a->value_span, &b->value_span, sizeof a->span);
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        assert_same_tree(a, b);
    ck_assert(!a && !b);
}

START_TEST(both_readers_build_the_same_tree)
{
    static const char *const files[] = { "full/unit.xml",
                                         "full/gae.xml",
                                         "megaglest/xml-bom.xml",
                                         "megaglest/xml-crlf.xml",
                                         "megaglest/xml-latin1-comment.xml",
                                         "megaglest/xml-doctype.xml",
                                         "megaglest/xml-bang-element.xml",
                                         "megaglest/attr-spaces-round-equals.xml" };
    const psk_format *glest = psk_format_named("glest");

    for (size_t i = 0; i < PSK_COUNT(files); i++) {
        psk_content content;

        ck_assert_int_eq(
            psk_read_file(test_arena,
                          in_checkout(psk_sprintf(test_arena, "tests/cases/%s", files[i])),
                          PSK_MAX_FILE_SIZE, &content),
            0);

        const char *two_roots = psk_sprintf(test_arena, "%s<second/>", content.bytes);
        const psk_document *parsed =
            examine(test_arena, glest, content.bytes, content.size).document;
        const psk_document *walked =
            examine(test_arena, glest, two_roots, strlen(two_roots)).document;

        ck_assert_msg(!parsed->recovered && walked->recovered, "%s", files[i]);
        assert_same_tree(parsed->root, walked->root);
    }
}
END_TEST

static void assert_variants_are_flagged(psk_fields fields)
{
    PSK_EACH_FIELD (row, fields) {
        const psk_field *first = psk_field_named(fields, row->name);

        ck_assert_msg(first + ((row->flags & PSK_IS_VARIANT) != 0) == row, "%s", row->name);
        assert_variants_are_flagged(row->members);
    }
}

START_TEST(rows_that_share_a_name_are_neighbours_and_say_so)
{
    assert_variants_are_flagged(psk_format_named("glest")->fields);
}
END_TEST

TCase *xml_tests(void)
{
    TCase *tests = tcase_create("xml");

    tcase_add_test(tests, both_readers_build_the_same_tree);
    tcase_add_test(tests, rows_that_share_a_name_are_neighbours_and_say_so);
    return tests;
}
