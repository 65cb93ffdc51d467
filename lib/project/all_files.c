#include "project/all_files.h"

#include "fs/path.h"

typedef struct {
    psk_arena *arena;
    const psk_fs *fs;
    psk_all_files all;
    psk_map listed; /* files and folders */
} lister;

/* A file that is no input is read as if it were one of `group`. */
static void add_file(lister *l, psk_group *group, const char *path)
{
    const psk_input *input = psk_map_get(&group->by_path, path);

    if (!psk_map_add(l->arena, &l->listed, path) || (input && input->is_absent))
        return;
    if (!input) {
        psk_argument argument = { .path = path, .shown = path };
        psk_input stand_in = { .path = path,
                               .argument = psk_copy(l->arena, &argument, sizeof argument),
                               .config =
                                   group->inputs.count ? group->inputs.items[0]->config : NULL,
                               .group = group };

        input = psk_copy(l->arena, &stand_in, sizeof stand_in);
    }
    PSK_PUSH(l->arena, l->all.inputs, input);
}

static void add_folder(lister *l, psk_group *group, const char *folder, bool is_real)
{
    psk_entries entries;

    if (!psk_map_add(l->arena, &l->listed, folder))
        return;
    psk_list_folder(l->arena, l->fs, folder, &entries);
    PSK_EACH (entry, entries) {
        const char *path = psk_join(l->arena, folder, entry->name);

        if (*entry->name == '.')
            continue;
        if (entry->type == PSK_ENTRY_FILE && is_real)
            psk_map_set(l->arena, &l->all.real, path, (void *)path);
        if (entry->type == PSK_ENTRY_FOLDER)
            add_folder(l, group, path, is_real);
        else if (entry->type == PSK_ENTRY_FILE || psk_type_at(l->fs, path) == PSK_ENTRY_FILE)
            add_file(l, group, path);
    }
}

static void add_tree(lister *l, psk_group *group, const char *top)
{
    add_folder(l, group, top, psk_equal(psk_real_path(l->arena, l->fs, top), top));
}

static void add_group(lister *l, psk_group *group)
{
    PSK_EACH (input, group->inputs)
        add_file(l, group, (*input)->path);
    if (!group->mod.root)
        return;

    /* These may lie behind links to folders, which are not otherwise followed. */
    psk_strings referrers = group->mod.layout->list_referrers(l->arena, l->fs, &group->mod);

    PSK_EACH (path, referrers)
        add_file(l, group, *path);
    add_tree(l, group, group->mod.root);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp((*(const psk_input *const *)a)->path, (*(const psk_input *const *)b)->path);
}

psk_all_files psk_list_all_files(psk_arena *arena, const psk_batch *batch, psk_strings folders)
{
    lister l = { .arena = arena, .fs = &batch->project->fs };

    /* A mod that lies inside another comes after it, and must get its own files. */
    for (size_t i = batch->count; i-- > 0;)
        add_group(&l, batch->groups[i]);
    PSK_EACH (folder, folders)
        add_tree(&l, &batch->project->loose, *folder);
    PSK_SORT(l.all.inputs, compare_files);
    return l.all;
}
