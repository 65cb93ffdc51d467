/* Tidying changes the layout, and nothing else. */
#include "unit/suites.h"

#include "convert/formats.h"
#include "diag/limits.h"
#include "edit/tidy.h"

static const struct {
    const char *format, *before, *after;
} cases[] = {
    /* clang-format off */
    { "glest", "<?xml version='1.0'?><a><b v='1'><c/></b><d></d></a>",
      "<?xml version='1.0'?>\n<a>\n\t<b v='1'>\n\t\t<c/>\n\t</b>\n\t<d></d>\n</a>\n" },
    { "glest", "\xEF\xBB\xBF \r\n <a> \r\n \r\n<b/>  <!-- \xE9 --> \n<c/><d/>\r\n</a>\r\n\r\n",
      "\xEF\xBB\xBF<a>\r\n\r\n\t<b/>  <!-- \xE9 -->\n\t<c/>\r\n\t<d/>\r\n</a>\r\n" },
    { "glest", "<a>\r<b/><c/></a>", "<a>\r\t<b/>\r\t<c/>\r</a>\r" },
    { "glest", "<a><b x='1'   y='\n 2'\nz='3'/></a>", "<a>\n\t<b x='1'   y='\n 2'\n\t\tz='3'/>\n</a>\n" },
    { "glest", "<a><b x='1' \n   /><c \n  y='2' \n     ></c><d\n  /></a\n>",
      "<a>\n\t<b x='1'\n\t/>\n\t<c\n\t\ty='2'\n\t></c>\n\t<d\n\t/>\n</a\n>\n" },
    { "glest", "<a><b>\n<!-- one\n  two -->\n<!c/>\n</b></a>",
      "<a>\n\t<b>\n\t\t<!-- one\n  two -->\n\t\t<!c/>\n\t</b>\n</a>\n" },
    { "glest", "<a><!-- on b --> <b/> stray\n words <c> <![CDATA[\n x ]]>\n</c></a>",
      "<a>\n\t<!-- on b -->\n\t<b/> stray\n words\n\t<c> <![CDATA[\n x ]]>\n</c>\n</a>\n" },
    /* MegaGlest loses b here, and reads c there. */
    { "glest", "<a><!-- cut --><b/></a>", "<a>\n\t<!-- cut --><b/>\n</a>\n" },
    { "glest", "<a>\n<!-- x --><!-- <c/> -->\n</a>", "<a>\n\t<!-- x --><!-- <c/> -->\n</a>\n" },
    { "glest", "<a><b xml:space='preserve'> <c/></b></a>",
      "<a>\n\t<b xml:space='preserve'> <c/></b>\n</a>\n" },

    { "cocos", "<plist><dict><key> a </key><string>\n </string><key/><array><true/></array></dict></plist>",
      "<plist>\n<dict>\n\t<key> a </key>\n\t<string>\n </string>\n\t<key/>\n\t<array>\n\t\t<true/>\n"
      "\t</array>\n</dict>\n</plist>\n" },
    { "pex", "<a><b/> text\n <c/><d/></a>", "<a>\n\t<b/> text\n <c/>\n\t<d/>\n</a>\n" },

    { "pixi", "{\"a\":{\"b\":[1,2.50],\"c\":{ }},\"d\":[[1],{\"e\":\"\\\"{ ,\"}]}",
      "{\n  \"a\": {\n    \"b\": [1, 2.50],\n    \"c\": {}\n  },\n  \"d\": [\n    [1],\n    {\n"
      "      \"e\": \"\\\"{ ,\"\n    }\n  ]\n}\n" },
    { "pixi", "{\r\n\t\"a\" :\r\n{ \"x\":1 }\r\n,\"b\": [1,2,\r\n3,4]\r\n\r\n}",
      "{\r\n  \"a\": { \"x\": 1 },\r\n  \"b\": [\r\n    1, 2,\r\n    3, 4\r\n  ]\r\n\r\n}\r\n" },

    { "txt", "  // c \n\tscale=1;speed = 1,\n// d\n\t2;  // e\n rotation = 1; in degrees",
      "// c\nscale=1;\nspeed = 1,\n    // d\n    2;  // e\nrotation = 1; in degrees\n" },
    { "txt", " \n", "" },
    /* clang-format on */
};

static examined read_text(const psk_format *format, const char *text)
{
    return examine(test_arena, format, text, strlen(text));
}

static const char *tidied(const psk_format *format, const char *text)
{
    return psk_tidied(read_text(format, text).document).bytes;
}

START_TEST(each_syntax_has_one_layout)
{
    const psk_format *format = psk_format_named(cases[_i].format);

    ck_assert_str_eq(tidied(format, cases[_i].before), cases[_i].after);
    ck_assert_str_eq(tidied(format, cases[_i].after), cases[_i].after);
}
END_TEST

static const struct {
    const char *format, *file;
} samples[] = {
    { "glest", "tests/cases/full/unit.xml" },       { "glest", "tests/cases/full/gae.xml" },
    { "glest", "examples/glest/campfire.xml" },     { "txt", "tests/cases/full/keys.txt" },
    { "txt", "examples/txt/fireflies.txt" },        { "gamecrom", "tests/cases/full/system.json" },
    { "cocos", "tests/cases/full/gravity.plist" },  { "pex", "tests/cases/full/flying.pex" },
    { "pixi", "tests/cases/full/lists.pixi.json" }, { "psjson", "examples/psjson/halo.ps.json" },
};

static const char *sample_text(size_t index)
{
    psk_content content;

    ck_assert_int_eq(psk_read_file(test_arena, &psk_disk, in_checkout(samples[index].file),
                                   PSK_MAX_FILE_SIZE, &content),
                     0);
    return content.bytes;
}

static size_t pick(uint32_t *seed, size_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % count;
}

/* With other white space, or none, or a comment, in place of many of its line breaks. */
static const char *disordered(const psk_format *format, const char *text, uint32_t seed)
{
    static const char *const spaces[] = { "", " ", "\n", "\r\n\t", " \n \n   ", "\t\r" };
    const char *comment = format->syntax == PSK_SYNTAX_XML ? "<!-- a\n  b -->" : "// a;\n";
    psk_text out = { .arena = test_arena };

    while (*text) {
        size_t size = strcspn(text, "\n");
        bool is_plain = size > 0 && psk_is_among(text[size - 1], ">;,{}[]") &&
                        !psk_find_in(text, size, "//") && !psk_find_in(text, size, "<?");

        psk_put_bytes(&out, text, size);
        text += size + strspn(text + size, PSK_SPACES);
        psk_put(&out, is_plain ? spaces[pick(&seed, PSK_COUNT(spaces))] : "\n");
        while (is_plain && format->comment_start && pick(&seed, 8) == 0)
            psk_putf(&out, "%s%s", comment, spaces[pick(&seed, PSK_COUNT(spaces))]);
    }
    return psk_string(&out);
}

static bool has_syntax_error(const psk_format *format, const char *text)
{
    psk_checker c = psk_checker_new(test_arena, (psk_host){ .formats = psk_formats });

    c.out.least = PSK_ERROR;
    psk_read_document(&c, "", psk_content_of(text, strlen(text)), format);
    return c.out.findings.count > 0;
}

static void put_tree(psk_text *out, const psk_node *node)
{
    psk_putf(out, "(%d %d %s=%s", (int)node->kind, node->swallowed, node->name, node->text);
    PSK_EACH_CHILD (child, node)
        put_tree(out, child);
    psk_put(out, ")\n");
}

/* Its tree, its comments, its findings and its effects. */
static const char *meaning_of(const psk_format *format, const char *text)
{
    examined read = read_text(format, text);
    psk_text out = { .arena = test_arena };

    put_tree(&out, read.document->root);
    PSK_EACH (comment, read.document->comments)
        psk_put(&out, psk_slice(read.document, *comment));
    PSK_EACH (finding, read.findings)
        psk_put(&out, psk_rules[(*finding)->rule].name);
    PSK_EACH (effect, read.effects) {
        psk_conversion dump = converted(test_arena, *effect, psk_format_named("psjson"));

        psk_put(&out, read.has_errors ? "" : main_text(&dump));
    }
    return psk_string(&out);
}

static const char *without_spaces(const char *text)
{
    psk_text out = { .arena = test_arena };

    for (; *text; text++)
        if (!psk_is_space(*text))
            psk_put_char(&out, *text);
    return psk_string(&out);
}

START_TEST(tidying_keeps_the_meaning_and_is_done_in_one_go)
{
    enum { SEEDS = 25 };
    const psk_format *format = psk_format_named(samples[_i].format);
    size_t tried = 0;

    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const char *before = disordered(format, sample_text(_i), seed);

        if (has_syntax_error(format, before))
            continue;

        const char *after = tidied(format, before);

        ck_assert_msg(psk_equal(without_spaces(after), without_spaces(before)), "seed %u", seed);
        ck_assert_msg(psk_equal(meaning_of(format, after), meaning_of(format, before)), "seed %u",
                      seed);
        ck_assert_msg(psk_equal(tidied(format, after), after), "seed %u", seed);
        tried++;
    }
    ck_assert_uint_ge(tried, SEEDS / 2);
}
END_TEST

START_TEST(what_pskit_writes_is_tidy)
{
    const psk_effect *effect = effect_of(samples[_i].format, sample_text(_i));

    for (psk_format_list each = psk_formats; *each; each++) {
        if ((*each)->syntax == PSK_SYNTAX_CODE)
            continue;

        psk_conversion conversion = converted(test_arena, effect, *each);
        const char *text = main_text(&conversion);

        ck_assert_msg(psk_equal(tidied(*each, text), text), "as %s", (*each)->name);
    }
}
END_TEST

TCase *tidy_tests(void)
{
    TCase *tests = tcase_create("tidy");

    tcase_add_loop_test(tests, each_syntax_has_one_layout, 0, PSK_COUNT(cases));
    tcase_add_loop_test(tests, tidying_keeps_the_meaning_and_is_done_in_one_go, 0,
                        PSK_COUNT(samples));
    tcase_add_loop_test(tests, what_pskit_writes_is_tidy, 0, PSK_COUNT(samples));
    return tests;
}
