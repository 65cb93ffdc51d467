/* The XML reader with no dialect, as a format other than Glest's uses it. */
#include "unit/suites.h"

#include "syntax/xml.h"

static psk_document *read_text(const char *text)
{
    psk_document *document = PSK_NEW(test_arena, psk_document);

    *document = (psk_document){ .arena = test_arena,
                                .path = "a.plist",
                                .shown_path = "a.plist",
                                .in_scope = true,
                                .content = psk_content_of(text, strlen(text)) };
    psk_read_xml(&(psk_reporter){ .arena = test_arena }, document);
    return document;
}

static const psk_node *root_of(const char *text)
{
    const psk_document *document = read_text(text);

    ck_assert_msg(document->finding_count[PSK_ERROR] + document->finding_count[PSK_WARNING] == 0,
                  "%s", text);
    return document->root;
}

START_TEST(a_property_list_has_its_texts_and_their_places)
{
    const psk_node *plist = root_of(
        "\xEF\xBB\xBF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n"
        "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"PropertyList-1.0.dtd\">\r\n"
        "<plist version=\"1.0\">\r\n<dict>\r\n\t<key>angle</key> <!-- up "
        "-->\r\n\t<real>90.5</real>\r\n"
        "\t<true/>\r\n</dict>\r\n</plist>");
    const psk_node *dict = plist->last, *real = dict->first->next;

    ck_assert(!plist->document->recovered);
    ck_assert_str_eq(dict->text, "");
    ck_assert_uint_eq(psk_child_count(dict), 3);
    ck_assert_str_eq(dict->first->text, "angle");
    ck_assert_str_eq(real->text, "90.5");
    ck_assert_str_eq(psk_slice(real->document, real->value_span), "90.5");
    ck_assert_uint_eq(psk_position_of(real->document, real->value_span.start).line, 6);
    ck_assert_uint_eq(psk_position_of(real->document, real->value_span.start).column, 8);
    ck_assert_str_eq(dict->last->name, "true");
    ck_assert_str_eq(dict->last->text, "");
    ck_assert(psk_xml_has_closing_tag(real) && !psk_xml_has_closing_tag(dict->last));
}
END_TEST

START_TEST(text_is_whole_and_decoded_even_in_a_broken_file)
{
    static const struct {
        const char *written, *read;
    } texts[] = {
        { "", "" },
        { " a  b ", " a  b " },
        { "a\r\nb\rc&#13;", "a\nb\nc\r" },
        { "&lt;&amp;amp;&#xE9;", "<&amp;\xC3\xA9" },
        { "a<![CDATA[<b>&amp;<!-- c -->]]>d", "a<b>&amp;<!-- c -->d" },
        { "a<!-- <![CDATA[ -->b<?c > d?>e", "abe" },
        { "a <b>no</b> <b/>c<b/><![CDATA[d]]>", "a cd" },
    };

    for (size_t i = 0; i < PSK_COUNT(texts); i++) {
        const char *text = psk_sprintf(test_arena, "<a>%s</a>", texts[i].written);
        const psk_node *parsed = root_of(text);

        ck_assert_str_eq(parsed->text, texts[i].read);
        ck_assert_str_eq(psk_slice(parsed->document, parsed->value_span), texts[i].written);
        ck_assert_str_eq(read_text(psk_sprintf(test_arena, "%s>", text))->root->text,
                         texts[i].read);
    }
}
END_TEST

START_TEST(a_long_text_or_value_is_whole)
{
    psk_text image = { .arena = test_arena };

    psk_put_repeated(&image, 'A', 300000);
    psk_put(&image, "==");

    const char *data = psk_string(&image);
    const psk_node *root = root_of(psk_sprintf(test_arena, "<a b='%s'>%s</a>", data, data));

    ck_assert(!root->document->recovered);
    ck_assert(psk_equal(root->text, data) && psk_equal(root->first->text, data));
}
END_TEST

START_TEST(line_breaks_in_a_value_are_spaces)
{
    ck_assert_str_eq(root_of("<a b='c\r\nd\te&#10;'/>")->first->text, "c d e\n");
    ck_assert_str_eq(read_text("<a b='c\r\nd\te&#10;'/>>")->root->first->text, "c d e\n");
}
END_TEST

START_TEST(a_declared_encoding_is_no_error)
{
    ck_assert_str_eq(
        root_of("<?xml version='1.0' encoding='ISO-8859-1'?><a><b>\xE9</b><c>1</c></a>")
            ->last->text,
        "1");
}
END_TEST

START_TEST(whatever_is_not_xml_is_one_error)
{
    for (const char *const *text =
             PSK_WORDS("", "<a>", "<a/>>", "<a/><b/>", "<a b=1/>", "<a b='1'c='2'/>",
                       "<a b='1' b='2'/>", "<a b='<'/>", "<a>&</a>", "<a>&nbsp;</a>", "<a>&#0;</a>",
                       "<a>&#z;</a>", "<a>\x01</a>", "<a>\xE9 b c</a>", "<a>]]></a>", "<a><1/></a>",
                       "<a><!b></a>", "<a><!-- b -- c --></a>", "<a><![CDATA[b</a>",
                       "<![CDATA[b]]><a/>", "\n<?xml version='1.0'?><a/>", "<a></b>");
         *text; text++)
        ck_assert_msg(read_text(*text)->finding_count[PSK_ERROR] == 1, "%s", *text);
}
END_TEST

static void assert_within(const psk_node *node, size_t size)
{
    ck_assert(node->value_span.start <= node->value_span.end && node->value_span.end <= size);
    ck_assert_uint_le(strlen(node->text), size);
    PSK_EACH_CHILD (child, node)
        assert_within(child, size);
}

START_TEST(spans_stay_in_a_file_with_any_part_cut_out)
{
    const char *whole = "<a b='c'>d<e>&amp;<![CDATA[f]]></e><g/><!--h--><?i?><g>\r\n</g></a>";

    for (size_t start = 0; whole[start]; start++) {
        for (size_t end = start; end <= strlen(whole); end++) {
            const char *text = psk_sprintf(test_arena, "%.*s%s", (int)start, whole, whole + end);
            const psk_node *root = read_text(text)->root;

            if (root)
                assert_within(root, strlen(text));
        }
    }
}
END_TEST

TCase *xml_standard_tests(void)
{
    TCase *tests = tcase_create("standard xml");

    tcase_add_test(tests, a_property_list_has_its_texts_and_their_places);
    tcase_add_test(tests, text_is_whole_and_decoded_even_in_a_broken_file);
    tcase_add_test(tests, a_long_text_or_value_is_whole);
    tcase_add_test(tests, line_breaks_in_a_value_are_spaces);
    tcase_add_test(tests, a_declared_encoding_is_no_error);
    tcase_add_test(tests, whatever_is_not_xml_is_one_error);
    tcase_add_test(tests, spans_stay_in_a_file_with_any_part_cut_out);
    return tests;
}
