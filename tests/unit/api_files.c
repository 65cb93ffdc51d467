/* Files that are on no disk, and what an open one holds, through pskit.h alone. */
#include "unit/suites.h"

#include <errno.h>
#include <pskit.h>
#include <stdio.h>

enum { MOST_HELD = 64000, MANY_UNITS = 500 };

typedef PSK_LIST(psk_output) file_list;

static void add_text(file_list *list, const char *name, const char *text)
{
    PSK_PUSH(test_arena, *list, (psk_output){ name, text, strlen(text) });
}

static bool make_room(psk_reading *reading, const psk_status *status)
{
    reading->size = status->size;
    reading->bytes = psk_alloc(test_arena, status->size + 1);
    return true;
}

static psk_output from_disk(const char *path, const char *name)
{
    const psk_files *disk = psk_disk_files();
    psk_reading reading = { .prepare = make_room };

    ck_assert_int_eq(disk->read(disk->context, path, &reading), 0);
    return (psk_output){ name, reading.bytes, reading.size };
}

typedef struct {
    file_list *list;
    const char *folder;
} copier;

/* The copies are named from the checkout, so that no such path is on the disk. */
static bool copy_entry(void *context, const char *name, psk_entry_type type)
{
    const copier *c = context;
    const psk_files *disk = psk_disk_files();
    const char *path = psk_concat(test_arena, c->folder, "/", name);

    if (type == PSK_ENTRY_FILE)
        PSK_PUSH(test_arena, *c->list, from_disk(in_checkout(path), path));
    else if (type == PSK_ENTRY_FOLDER && *name != '.')
        disk->list(disk->context, in_checkout(path), copy_entry, &(copier){ c->list, path });
    return true;
}

static psk_files *copy_of(const char *folder, const char *name)
{
    file_list list = { 0 };

    copy_entry(&(copier){ &list, folder }, name, PSK_ENTRY_FOLDER);
    return psk_memory_files_new(list.items, list.count);
}

static psk_options *options_with(const psk_files *files)
{
    psk_options *options = psk_options_new();

    ck_assert(psk_options_set_files(options, files));
    ck_assert_ptr_null(psk_options_set(options, "severity", "note"));
    return options;
}

static const char *findings_of(const char *path, const psk_files *files)
{
    psk_options *options = options_with(files);
    psk_findings *findings = psk_lint(&path, 1, options);
    psk_text all = { .arena = test_arena };
    const psk_finding *f;

    ck_assert_pstr_eq(psk_failure_at(findings, 0), NULL);
    ck_assert_uint_gt(psk_files_checked(findings), 0);
    psk_putf(&all, "%zu files\n", psk_files_checked(findings));
    for (size_t i = 0; (f = psk_finding_at(findings, i)); i++)
        psk_putf(&all, "%s:%zu:%zu %s %s\n", f->path, f->line, f->column, f->rule, f->message);
    psk_findings_free(findings);
    psk_options_free(options);
    return psk_replace(test_arena, psk_string(&all),
                       psk_concat(test_arena, in_checkout(""), "/", ""), "");
}

static const struct {
    const char *folder, *name, *linted;
} trees[] = {
    { "tests/cases", "megaglest", "tests/cases/megaglest" },
    { "tests/cases", "small-mod", "tests/cases/small-mod" },
    { "tests/cases", "small-mod", "tests/cases/small-mod/units/mage/fire.xml" },
    { "tests/cases", "full", "tests/cases/full" },
};

START_TEST(files_in_memory_have_the_findings_of_those_on_disk)
{
    psk_files *files = copy_of(trees[_i].folder, trees[_i].name);
    const char *on_disk = findings_of(in_checkout(trees[_i].linted), NULL);
    const char *in_memory = findings_of(trees[_i].linted, files);

    ck_assert_msg(psk_equal(on_disk, in_memory), "%.1500s\n%.1500s", on_disk, in_memory);
    psk_memory_files_free(files);
}
END_TEST

START_TEST(an_effect_in_memory_opens_and_converts_as_on_disk)
{
    psk_files *files = copy_of("examples", "glest");
    psk_options *options = options_with(files);
    psk_file *in_memory = psk_open("examples/./glest/campfire.xml", options);
    psk_file *on_disk = psk_open(in_checkout("examples/glest/campfire.xml"), NULL);
    const psk_effect *effect = psk_effect_at(in_memory, 0);
    psk_link child;

    psk_options_free(options);
    ck_assert(psk_child_at(effect, 0, &child) && child.effect);
    ck_assert(psk_starts_with(psk_get(effect, "texture").file, "/examples/"));
    ck_assert_str_eq(psk_convert(in_memory, 0, "gamecrom"), psk_convert(on_disk, 0, "gamecrom"));
    psk_close(in_memory);
    psk_close(on_disk);
    psk_memory_files_free(files);
}
END_TEST

static bool has_child(const psk_files *files)
{
    const char *path = in_checkout("examples/glest/campfire.xml");
    psk_output text = from_disk(path, path);
    psk_options *options = options_with(files);
    psk_file *file = psk_open_memory(text.bytes, text.size, path, options);
    psk_link child;

    ck_assert(psk_child_at(psk_effect_at(file, 0), 0, &child));
    psk_options_free(options);
    psk_close(file);
    return child.effect != NULL;
}

START_TEST(bytes_lead_to_the_disk_only_if_the_caller_says_so)
{
    ck_assert(!has_child(NULL));
    ck_assert(has_child(psk_disk_files()));
}
END_TEST

static int refuse_to_read(void *context, const char *path, psk_reading *reading)
{
    (void)context, (void)path, (void)reading;
    return EACCES;
}

START_TEST(a_callbacks_error_is_the_files)
{
    psk_files *files = copy_of("examples", "glest");
    psk_files locked = *files;

    locked.read = refuse_to_read;

    psk_options *options = options_with(&locked);
    psk_file *file = psk_open("examples/glest/campfire.xml", options);

    ck_assert_int_eq(psk_error_code(file), PSK_CANNOT_READ);
    ck_assert_ptr_nonnull(strstr(psk_error(file), strerror(EACCES)));
    locked.list = NULL;
    ck_assert(!psk_options_set_files(options, &locked) && !psk_options_set_files(NULL, files));
    ck_assert_ptr_null(psk_memory_files_new(&(psk_output){ NULL, "", 0 }, 1));
    psk_close(file);
    psk_options_free(options);
    psk_memory_files_free(files);
}
END_TEST

/* check's own assertions allocate, so they wait until all is counted. */
static void expect_small(const char *path, const psk_options *options)
{
    long before = bytes_held;
    psk_file *file = psk_open(path, options);
    long held = bytes_held - before;
    bool is_one_effect = !psk_error(file) && psk_effect_count(file) == 1;

    psk_close(file);

    long left = bytes_held - before;

    ck_assert(is_one_effect);
    ck_assert_int_gt(held, 0);
    ck_assert_int_le(held, MOST_HELD);
    ck_assert_int_eq(left, 0);
}

START_TEST(an_open_effect_holds_little)
{
    expect_small(in_checkout("tests/cases/megaglest/unit.xml"), NULL);
    expect_small(in_checkout("examples/glest/frost_bolt.xml"), NULL);
}
END_TEST

START_TEST(an_open_effect_holds_nothing_of_the_units_that_use_it)
{
    const char *effect = from_disk(in_checkout("tests/cases/megaglest/unit.xml"), "").bytes;
    file_list list = { 0 };

    add_text(&list, "mod/commondata/fire.xml",
             psk_replace(test_arena, effect, "spark.bmp", "$COMMONDATAPATH/spark.bmp"));
    for (int i = 0; i < MANY_UNITS; i++)
        add_text(
            &list, psk_sprintf(test_arena, "mod/factions/elves/units/u%d/u%d.xml", i, i),
            "<unit><skills><skill><type value='stop'/><particles value='true'>"
            "<particle-file path='$COMMONDATAPATH/fire.xml'/></particles></skill></skills></unit>");

    psk_files *files = psk_memory_files_new(list.items, list.count);
    psk_options *options = options_with(files);

    expect_small("mod/commondata/fire.xml", options);
    psk_options_free(options);
    psk_memory_files_free(files);
}
END_TEST

TCase *files_tests(void)
{
    TCase *tests = tcase_create("files");

    tcase_add_loop_test(tests, files_in_memory_have_the_findings_of_those_on_disk, 0,
                        PSK_COUNT(trees));
    tcase_add_test(tests, an_effect_in_memory_opens_and_converts_as_on_disk);
    tcase_add_test(tests, bytes_lead_to_the_disk_only_if_the_caller_says_so);
    tcase_add_test(tests, a_callbacks_error_is_the_files);
    tcase_add_test(tests, an_open_effect_holds_little);
    tcase_add_test(tests, an_open_effect_holds_nothing_of_the_units_that_use_it);
    return tests;
}
