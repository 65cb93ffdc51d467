#include "project/absent.h"

#include "convert/formats.h"
#include "fs/path.h"
#include "project/survey.h"

/* Folders, by what lies anywhere below them; `replaced` by what lies in them. */
typedef struct {
    psk_map with_referrers, with_effects, replaced;
} folders;

static void add_with_parents(psk_arena *arena, psk_map *set, const char *folder)
{
    while (psk_map_add(arena, set, folder))
        folder = psk_folder_of(arena, folder);
}

static bool is_directly_in(const char *folder, const char *path)
{
    return folder && psk_below(folder, path) == psk_name_of(path);
}

static folders folders_of(psk_arena *arena, const psk_group *group)
{
    folders all = { 0 };
    const char *last =
        NULL; /* the inputs are sorted, so most effects share the last one's folder */

    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;

        if (input->role == PSK_REFERRING_FILE) {
            const char *folder = psk_folder_of(arena, input->path);

            add_with_parents(arena, &all.with_referrers, folder);
            psk_map_add(arena, &all.replaced, folder);
        } else if (input->format && input->format->layout && !is_directly_in(last, input->path)) {
            last = psk_folder_of(arena, input->path);
            add_with_parents(arena, &all.with_effects, last);
        }
    }
    return all;
}

static bool is_suspect(const psk_layout *layout, const psk_input *input)
{
    if (!input->in_scope || input->error || input->reached || input->role == PSK_REFERRING_FILE)
        return false;
    return input->is_linked || layout->may_be_referrer(&input->group->mod, input->path);
}

void psk_check_absent_referrers(psk_arena *arena, const psk_project *project, psk_group *group,
                                psk_worker *worker)
{
    const psk_layout *layout = psk_layout_of(psk_formats, &group->mod);
    PSK_LIST(psk_input *) suspects = { 0 };

    PSK_EACH (input, group->inputs)
        if (is_suspect(layout, *input))
            PSK_PUSH(arena, suspects, *input);
    if (suspects.count == 0)
        return;

    folders all = folders_of(arena, group);

    PSK_EACH (input, suspects) {
        const char *folder = psk_folder_of(arena, (*input)->path);
        psk_neighbours near = { .with_referrers = &all.with_referrers,
                                .is_linked = (*input)->is_linked,
                                .has_effects = psk_map_get(&all.with_effects, folder),
                                .is_replaced = psk_map_get(&all.replaced, folder) };

        psk_check_absent_referrer(project, *input, near, worker);
        psk_arena_reset(worker->scratch);
    }
}
