/* libxml2 reads what is well-formed, our own walk reads the rest, and the two must agree. */
#include "unit/suites.h"

#include "diag/limits.h"
#include "syntax/xml.h"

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
            psk_read_file(test_arena, &psk_disk,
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

static const psk_document *read_xml(const char *text)
{
    return examine(test_arena, psk_format_named("glest"), text, strlen(text)).document;
}

/* The tag as libxml2 reads it. Recovery must make the same of it. */
static const psk_node *read_tag(const char *tag)
{
    const char *text = psk_sprintf(test_arena, "<particle-system>%s</particle-system>", tag);
    const psk_document *parsed = read_xml(text);
    const psk_document *walked = read_xml(psk_sprintf(test_arena, "%s<second/>", text));

    ck_assert_msg(!parsed->recovered && walked->recovered, "%s", tag);
    assert_same_tree(parsed->root, walked->root);
    return parsed->root->first;
}

START_TEST(values_are_what_the_engine_reads)
{
    static const struct {
        const char *written, *read;
    } values[] = {
        { "", "" },
        { "  a  b ", "  a  b " },
        { "a\tb\nc\r\nd\re", "a\tb\nc\r\nd\re" },
        { "&lt;&gt;&quot;&apos;&amp;", "<>\"'&" },
        { "&#38;&#x26;&amp;#38;&#38;amp;", "&&&#38;&amp;" },
        { "&#9;&#10;&#13;&#xE9;&#128293;", "\t\n\r\xC3\xA9\xF0\x9F\x94\xA5" },
        { "&amp;\t&#65;", "&\tA" },
        { "gr\xC3\xB6\xC3\x9F/>'", "gr\xC3\xB6\xC3\x9F/>'" },
    };

    for (size_t i = 0; i < PSK_COUNT(values); i++) {
        const psk_node *value =
            read_tag(psk_sprintf(test_arena, "<a b\n=\t\"%s\" />", values[i].written))->first;

        ck_assert_str_eq(value->text, values[i].read);
        ck_assert_str_eq(psk_slice(value->document, value->value_span), values[i].written);
    }
}
END_TEST

START_TEST(namespaces_mean_nothing)
{
    static const char *const names[] = {
        "b", "xmlns", "p:b", "xmlns:p", "q:b", "a:b:c", "\xC3\xA9"
    };
    const psk_node *element =
        read_tag("<p:a b='b' xmlns='xmlns' p:b='p:b' xmlns:p='xmlns:p' q:b='q:b' a:b:c='a:b:c' "
                 "\xC3\xA9='\xC3\xA9'></p:a >");
    const psk_node *attribute = element->first;

    ck_assert_str_eq(element->name, "p:a");
    ck_assert_str_eq(psk_slice(element->document, psk_xml_closing_name(element)), "p:a");
    ck_assert_uint_eq(psk_child_count(element), PSK_COUNT(names));
    for (size_t i = 0; i < PSK_COUNT(names); i++, attribute = attribute->next) {
        ck_assert_str_eq(attribute->name, names[i]);
        ck_assert_str_eq(attribute->text, names[i]);
        ck_assert_str_eq(psk_slice(attribute->document, attribute->name_span), names[i]);
    }
}
END_TEST

START_TEST(a_wrong_use_of_namespaces_changes_no_attribute)
{
    static const char *const names[] = { "xmlns:xml", "xmlns:p", "xmlns:xmlns", "xmlns",   "xmlns:",
                                         "xmlns:1",   "xmlnsx",  ":b",          "b:",      "b::c",
                                         "b:1",       "b:c:",    "xml:space",   "xml:lang" };
    static const char *const values[] = { "", "a b", "http://www.w3.org/XML/1998/namespace" };

    for (size_t i = 0; i < PSK_COUNT(names) * PSK_COUNT(values); i++) {
        const char *name = names[i / PSK_COUNT(values)];
        const char *value = values[i % PSK_COUNT(values)];
        const char *text = psk_sprintf(
            test_arena, "<particle-system><a %s='%s' z='1' xmlns:q='2'/></particle-system>", name,
            value);
        const psk_node *element = read_xml(text)->root->first;

        ck_assert_msg(psk_child_count(element) == 3, "%s", text);
        ck_assert_str_eq(element->first->name, name);
        ck_assert_str_eq(element->first->text, value);
        ck_assert_str_eq(element->first->next->text, "1");
        ck_assert_str_eq(element->last->name, "xmlns:q");
        ck_assert_str_eq(element->last->text, "2");
    }
}
END_TEST

START_TEST(a_kept_parser_forgets_the_file_before)
{
    static const struct {
        const char *text;
        bool is_well_formed;
    } files[] = {
        { "<a xmlns:p='p'><p:b/></a>", true },
        { "<p:b c='\xC3\xA9'/>", true },
        { "<a><b>", false },
        { "<a/>", true },
        { "<a b='\xE9'/>", false },
        { "<a></a>", true },
    };
    psk_cleanup *parser = psk_defer(test_arena, NULL);

    for (size_t i = 0; i < PSK_COUNT(files); i++) {
        psk_document document = { .arena = test_arena,
                                  .path = "a.xml",
                                  .content = psk_content_of(files[i].text, strlen(files[i].text)),
                                  .parser = parser };

        psk_format_named("glest")->read(&(psk_reporter){ .arena = test_arena, .muted = true },
                                        &document);
        ck_assert_msg(document.recovered != files[i].is_well_formed, "%s", files[i].text);
        ck_assert((parser->resource != NULL) == files[i].is_well_formed);
    }
}
END_TEST

START_TEST(only_a_whole_file_is_well_formed)
{
    const char *text = "<particle-system><a b='&amp;' c = \"d\" /><e>f</e ></particle-system>";

    ck_assert(!read_xml(text)->recovered);
    for (size_t size = 1; size < strlen(text); size++)
        ck_assert_msg(read_xml(psk_strndup(test_arena, text, size))->recovered, "%zu", size);
    for (const char *const *junk = PSK_WORDS("x", " x", "<", "<a", "&", "</a>"); *junk; junk++)
        ck_assert_msg(read_xml(psk_sprintf(test_arena, "%s%s", text, *junk))->recovered, "%s",
                      *junk);
}
END_TEST

START_TEST(a_file_with_too_many_names_for_libxml2_is_still_read_whole)
{
    enum { COUNT = 60000 };
    psk_text text = { .arena = test_arena };

    psk_put(&text, "<particle-system>");
    for (int i = 0; i < COUNT; i++)
        psk_putf(&text, "<a%d/>", i);
    psk_put(&text, "</particle-system>");

    const psk_document *document = read_xml(psk_string(&text));

    ck_assert(document->recovered);
    ck_assert_uint_eq(psk_child_count(document->root), COUNT);
}
END_TEST

START_TEST(an_unclosed_element_holds_what_is_indented_further)
{
    const psk_node *unclosed =
        read_xml(psk_sprintf(test_arena,
                             "<particle-system>\n%300s<a>\n%301s<b/>\n%300s<c/></particle-system>",
                             "", "", ""))
            ->root->first;

    ck_assert_uint_eq(psk_child_count(unclosed), 1);
    ck_assert_str_eq(unclosed->next->name, "c");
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
    tcase_add_test(tests, values_are_what_the_engine_reads);
    tcase_add_test(tests, namespaces_mean_nothing);
    tcase_add_test(tests, a_wrong_use_of_namespaces_changes_no_attribute);
    tcase_add_test(tests, a_kept_parser_forgets_the_file_before);
    tcase_add_test(tests, only_a_whole_file_is_well_formed);
    tcase_add_test(tests, a_file_with_too_many_names_for_libxml2_is_still_read_whole);
    tcase_add_test(tests, an_unclosed_element_holds_what_is_indented_further);
    tcase_add_test(tests, rows_that_share_a_name_are_neighbours_and_say_so);
    return tests;
}
