/* A patch changes its own bytes, and what it adds looks like the rest of the file. */
#include "unit/suites.h"

#include "convert/formats.h"
#include "edit/patch.h"

typedef enum { VALUE, REPLACE, ADD, ADD_TWICE, ATTRIBUTE } action;

typedef struct {
    const char *format, *before;
    action action;
    const char *node; /* the first of this name; "" is the root */
    const char *text, *after;
} patch_case;

/* clang-format off */
static const patch_case cases[] = {
    { "glest", "<a>\r\n<b v = '1'/><!-- \xE9 --> </a>", VALUE, "v", "it's <2>",
      "<a>\r\n<b v = 'it&apos;s &lt;2&gt;'/><!-- \xE9 --> </a>" },
    { "glest", "<a v=\"&#49;\"/>", VALUE, "v", "1", "<a v=\"&#49;\"/>" },
    { "glest", "<a>\n <b x='1'/>\n</a>", ATTRIBUTE, "b", "2", "<a>\n <b x='1' y='2'/>\n</a>" },
    { "glest", "<a\n   x=\"1\"/>", ATTRIBUTE, "", "2", "<a\n   x=\"1\"\n   y=\"2\"/>" },
    { "glest", "<a>\r\n  <b v='1' /> <!-- b -->\r\n</a>", ADD, "", "<c v=\"2\"><d/></c>",
      "<a>\r\n  <b v='1' /> <!-- b -->\r\n  <c v='2'>\r\n    <d />\r\n  </c>\r\n</a>" },
    { "glest", "<a>\n\t<b/> <!-- pslint: ignore-file blend -->\n</a>", ADD, "", "<c/>",
      "<a>\n\t<b/>\n\t<c/> <!-- pslint: ignore-file blend -->\n</a>" },
    { "glest", "<a><b/></a>", ADD, "", "<c><d/></c>", "<a><b/><c><d/></c></a>" },
    { "glest", "<a>\n\t<b />\n</a>", ADD_TWICE, "b", "<c/>",
      "<a>\n\t<b>\n\t\t<c />\n\t\t<c />\n\t</b>\n</a>" },
    { "glest", "<a><b><!-- none --> </b></a>", ADD, "b", "<c/>",
      "<a><b><!-- none --> <c/></b></a>" },
    { "glest", "<a>\n\t<b v='1'/>\n</a>", REPLACE, "b", "<b v=\"2\"><c/></b>",
      "<a>\n\t<b v='2'>\n\t\t<c/>\n\t</b>\n</a>" },

    { "cocos", "<dict><key>a</key><real> <!-- c --> 1 </real></dict>", VALUE, "real", "2",
      "<dict><key>a</key><real> <!-- c --> 2 </real></dict>" },
    { "cocos", "<dict><key>a</key><string/></dict>", VALUE, "string", "x&y",
      "<dict><key>a</key><string>x&amp;y</string></dict>" },
    { "cocos", "<dict>\n\t<key>a</key><real>1</real>\n</dict>", ADD, "", "<key>b</key><true/>",
      "<dict>\n\t<key>a</key><real>1</real>\n\t<key>b</key><true/>\n</dict>" },
    { "cocos", "<dict>\n\t<key>a</key>\n\t<true/>\n</dict>", ADD, "", "<key>b</key><real>2</real>",
      "<dict>\n\t<key>a</key>\n\t<true/>\n\t<key>b</key>\n\t<real>2</real>\n</dict>" },

    { "pixi", "{\"a\": 1.50, \"b\": 1.50}", VALUE, "b", "2", "{\"a\": 1.50, \"b\": 2}" },
    { "pixi", "{\"a\": \"x\\/y\"}", VALUE, "a", "p/\"q\"", "{\"a\": \"p\\/\\\"q\\\"\"}" },
    { "pixi", "{\"a\":1}", ADD, "", "\"b\": {\"c\": [1, 2]}", "{\"a\":1,\"b\":{\"c\":[1,2]}}" },
    { "pixi", "{\r\n\t\"a\": 1\r\n}", ADD, "", "\"b\": {\"c\": [1, 2], \"d\": \"{, }\"}",
      "{\r\n\t\"a\": 1,\r\n\t\"b\": {\r\n\t\t\"c\": [1, 2],\r\n\t\t\"d\": \"{, }\"\r\n\t}\r\n}" },
    { "pixi", "{\n    \"a\": []\n}", ADD_TWICE, "a", "1",
      "{\n    \"a\": [\n        1,\n        1\n    ]\n}" },
    { "pixi", "{\n  \"a\": {\"x\": 1}\n}", REPLACE, "a", "{\"y\": 2, \"z\": 3}",
      "{\n  \"a\": {\"y\": 2, \"z\": 3}\n}" },
    { "pixi", "{\"a\": \"x\"}", REPLACE, "a", "[1]", "{\"a\": [1]}" },

    { "txt", "speed=1,2; // c\r\n", ADD, "", "offset = 3, 4;", "speed=1,2; // c\r\noffset=3,4;\r\n" },
    { "txt", "scale = 1; // c", ADD, "", "a = 2;", "scale = 1; // c\na = 2;" },
    { "txt", "// c", ADD, "", "a = 2;", "// c\na = 2;" },
    { "txt", "scale=1; // c\n", REPLACE, "scale", "scale = 2;", "scale=2; // c\n" },
};
/* clang-format on */

static psk_patches patches_to(const char *format, const char *text)
{
    return (psk_patches){
        .document = examine(test_arena, psk_format_named(format), text, strlen(text)).document
    };
}

static const psk_node *find(const psk_node *node, const char *name)
{
    const psk_node *found = !*name || psk_equal(node->name, name) ? node : NULL;

    for (const psk_node *child = node->first; child && !found; child = child->next)
        found = find(child, name);
    return found;
}

START_TEST(a_patch_follows_the_files_style)
{
    const patch_case *c = &cases[_i];
    psk_patches p = patches_to(c->format, c->before);
    const psk_node *node = find(p.document->root, c->node);

    if (c->action == VALUE)
        psk_patch_value(&p, node, c->text);
    else if (c->action == REPLACE)
        psk_patch_node(&p, node, c->text);
    else if (c->action == ATTRIBUTE)
        psk_patch_add_attribute(&p, node, "y", c->text);
    else
        psk_patch_add(&p, node, NULL, c->text);
    if (c->action == ADD_TWICE)
        psk_patch_add(&p, node, NULL, c->text);
    ck_assert_str_eq(psk_patched(test_arena, &p).bytes, c->after);
}
END_TEST

START_TEST(patches_come_in_any_order_but_may_not_overlap)
{
    psk_patches p = patches_to("txt", "scale = 12345;");

    psk_patch_span(&p, psk_span_of(11, 13), "b");
    psk_patch_span(&p, psk_span_of(8, 10), "a");
    psk_patch_span(&p, psk_span_of(11, 13), "b");
    ck_assert_str_eq(psk_patched(test_arena, &p).bytes, "scale = a3b;");
    psk_patch_span(&p, psk_span_of(9, 11), "c");
    ck_assert_ptr_null(psk_patched(test_arena, &p).bytes);
}
END_TEST

TCase *patch_tests(void)
{
    TCase *tests = tcase_create("patches");

    tcase_add_loop_test(tests, a_patch_follows_the_files_style, 0, PSK_COUNT(cases));
    tcase_add_test(tests, patches_come_in_any_order_but_may_not_overlap);
    return tests;
}
