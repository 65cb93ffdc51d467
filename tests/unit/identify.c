/* Which format a file is taken for. */
#include "unit/suites.h"

static psk_claim sniff_by_keys(const char *bytes, bool named, bool has_extension)
{
    (void)named, (void)has_extension;
    return psk_claim_by(strstr(bytes, "key") ? PSK_BY_KEYS : PSK_UNCLAIMED);
}

static psk_claim sniff_by_marker(const char *bytes, bool named, bool has_extension)
{
    return strstr(bytes, "marker") ? psk_claim_by(PSK_BY_MARKER)
                                   : sniff_by_keys(bytes, named, has_extension);
}

static psk_format format_of(const char *name, const char *extension, bool knows_marker)
{
    return (psk_format){ .name = name,
                         .extension = extension,
                         .read = psk_format_named("txt")->read,
                         .sniff = knows_marker ? sniff_by_marker : sniff_by_keys };
}

static const char *identified(psk_format_list formats, const char *path, const char *text)
{
    psk_content content = psk_content_of(text, strlen(text));
    const psk_format *format = psk_identify(test_arena, formats, path, &content, false).format;

    return format ? format->name : "none";
}

START_TEST(the_best_score_wins_in_any_order)
{
    static const struct {
        const char *path, *text, *format;
    } files[] = {
        { "a.json", "key", "plain" },      { "a.json", "key marker", "double" },
        { "a.two.json", "key", "double" }, { "a.json", "nothing", "none" },
        { "a.xml", "key", "xml" },         { "a.xml", "key marker", "pex" },
        { "a.pex", "key", "pex" },         { "a", "key", "double" },
        { "a.png", "key marker", "none" },
    };
    psk_format all[] = { format_of("plain", ".json", false), format_of("double", ".two.json", true),
                         format_of("xml", ".xml", false), format_of("pex", ".pex", true) };
    const psk_format *list[PSK_COUNT(all) + 1] = { 0 };

    all[3].other_extension = ".xml";
    for (size_t i = 0; i < PSK_COUNT(all); i++)
        list[i] = &all[(i + (size_t)_i) % PSK_COUNT(all)];
    for (size_t i = 0; i < PSK_COUNT(files); i++)
        ck_assert_str_eq(identified(list, files[i].path, files[i].text), files[i].format);
}
END_TEST

START_TEST(a_file_that_quotes_another_format_keeps_its_own)
{
    ck_assert_str_eq(identified(psk_formats, "a.json", "{\"psjson\": 2, \"particleData\": {}}"),
                     "psjson");
    ck_assert_str_eq(identified(psk_formats, "a.json", "{\"particleData\": {}}"), "gamecrom");
    ck_assert_str_eq(
        identified(psk_formats, "a",
                   "<particle-system><!--\nclass ParticleController\n--></particle-system>"),
        "glest");
}
END_TEST

TCase *identify_tests(void)
{
    TCase *tests = tcase_create("identify");

    tcase_add_loop_test(tests, the_best_score_wins_in_any_order, 0, 4);
    tcase_add_test(tests, a_file_that_quotes_another_format_keeps_its_own);
    return tests;
}
