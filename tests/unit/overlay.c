/* The files as an edit would leave them, and the errors that it would add. */
#include "unit/suites.h"

#include "edit/overlay.h"
#include "project/added_findings.h"

static psk_change change_of(const char *old_path, const char *new_path, const char *after)
{
    return (psk_change){ .old_path = old_path,
                         .new_path = new_path,
                         .after = psk_content_of(after, strlen(after)) };
}

static const char *text_at(const psk_fs *fs, const char *path)
{
    psk_content content;

    return psk_read_file(test_arena, fs, path, 100, &content) == 0 ? content.bytes : "missing";
}

static size_t count_in(const psk_fs *fs, const char *folder)
{
    psk_entries entries;

    ck_assert_int_eq(psk_list_folder(test_arena, fs, folder, &entries), 0);
    return entries.count;
}

START_TEST(files_are_changed_moved_and_removed)
{
    static const psk_output given[] = {
        { "m/a", "1", 1 }, { "m/b", "2", 1 }, { "m/c", "3", 1 }, { "m/d", "4", 1 }
    };
    psk_files *base = psk_memory_files_new(given, PSK_COUNT(given));
    psk_changes changes = { .arena = test_arena };

    psk_add_change(&changes, change_of("/m/a", "/m/a", "changed"));
    psk_add_change(&changes, change_of("/m/b", "/m/new/deep/b", "moved"));
    psk_add_change(&changes, change_of("/m/c", NULL, ""));

    psk_fs fs = { .files = psk_files_after(&changes, base) };

    ck_assert_str_eq(text_at(&fs, "/m/a"), "changed");
    ck_assert_str_eq(text_at(&fs, "/m/b"), "missing");
    ck_assert_str_eq(text_at(&fs, "/m/c"), "missing");
    ck_assert_str_eq(text_at(&fs, "m/new/deep/b"), "moved");
    ck_assert_str_eq(text_at(&fs, "/m/new/deep/../../d"), "4");
    ck_assert(psk_is_folder(&fs, "/m/new"));
    ck_assert_uint_eq(count_in(&fs, "/m"), 3);
    ck_assert_uint_eq(count_in(&fs, "/m/new/deep"), 1);
    psk_memory_files_free(base);
}
END_TEST

typedef struct {
    const char *file, *message, *code;
} error;

static psk_diagnostics list_of(const error *errors, size_t count)
{
    psk_diagnostics list = { 0 };

    for (size_t i = 0; i < count && errors[i].file; i++) {
        psk_diagnostic finding = { .rule = PSK_RULE_OUT_OF_RANGE,
                                   .file = errors[i].file,
                                   .gist = errors[i].message,
                                   .fingerprint.code = errors[i].code };

        PSK_PUSH(test_arena, list, psk_copy(test_arena, &finding, sizeof finding));
    }
    return list;
}

/* clang-format off */
static const struct {
    error before[2], after[2];
    size_t added;
} cases[] = {
    { { { "/a", "-1", "<size v=-1>" } }, { { "/a", "-1", "<size  v=-1>" } }, 0 },
    { { { "/a", "-1", "<size v=-1>" } }, { { "/a", "-2", "<size v=-2>" } }, 0 },
    { { { "/a", "-1", "<size v=-1>" } }, { { "/b", "-1", "<size v=-1>" } }, 1 },
    { { { "/moved", "-1", "<size v=-1>" } }, { { "/b", "-1", "<size v=-1>" } }, 0 },
    { { { "/moved", "x", "<size v=x>" } }, { { "/b", "../x", "<size v=../x>" } }, 0 },
    { { { "/a", "x", "<size v=x>" } }, { { "/b", "y", "<size v=y>" } }, 1 },
    { { { "/a", "size", "<size v=-1>" } }, { { "/a", "speed", "<speed v=-1>" } }, 1 },
    { { { "/a", "-1", "<size v=-1>" } }, { { "/a", "-1", "<size v=-1>" }, { "/b", "-1", "<size v=-1>" } }, 1 },
};
/* clang-format on */

START_TEST(an_error_that_moves_is_not_added)
{
    psk_changes changes = { .arena = test_arena };

    psk_add_change(&changes, change_of("/moved", "/b", ""));
    ck_assert_uint_eq(
        psk_added_findings(&changes, list_of(cases[_i].before, 2), list_of(cases[_i].after, 2))
            .count,
        cases[_i].added);
}
END_TEST

TCase *overlay_tests(void)
{
    TCase *tests = tcase_create("overlay");

    tcase_add_test(tests, files_are_changed_moved_and_removed);
    tcase_add_loop_test(tests, an_error_that_moves_is_not_added, 0, PSK_COUNT(cases));
    return tests;
}
