/* Takes a project's groups through a tool's work, a few at a time, and frees each batch. */
#include "project/project.h"

/* Enough to keep the threads busy on small mods, and few enough that memory follows the largest. */
enum { GROUPS_IN_A_BATCH = 32 };

static void search_one(void *context, size_t index, psk_worker *worker)
{
    const psk_batch *batch = context;

    psk_search_group(batch->project, batch->groups[index], worker->kept, worker->scratch);
}

psk_input **psk_inputs_of(const psk_batch *batch, psk_arena *arena, size_t *count)
{
    PSK_LIST(psk_input *) inputs = { 0 };

    for (size_t i = 0; i < batch->count; i++)
        PSK_EACH (input, batch->groups[i]->inputs)
            PSK_PUSH(arena, inputs, *input);
    *count = inputs.count;
    return inputs.items;
}

static int compare_items(const void *a, const void *b)
{
    const psk_item *first = a;
    const psk_item *second = b;
    int order = strcmp(first->path, second->path);

    return order != 0 ? order : (first->order > second->order) - (first->order < second->order);
}

static void report_failures(const psk_driver *driver, psk_problems messages)
{
    PSK_EACH (message, messages)
        driver->fail(driver->context, *message);
}

static psk_items run_batch(psk_project *project, psk_arena *arena, psk_group **groups, size_t count,
                           const psk_driver *driver)
{
    psk_batch batch = { project, arena, groups, count, psk_subarena(arena) };
    psk_team team = psk_team_new(arena, project->options->jobs);
    psk_items items = { 0 };

    psk_team_run(&team, count, search_one, &batch);
    for (size_t i = 0; i < count; i++) {
        report_failures(driver, groups[i]->failures);
        /* Findings under the wrong settings would mislead, and fixes could do harm. */
        if (groups[i]->has_bad_config || project->loose.has_bad_config)
            groups[i]->inputs.count = 0;
    }
    psk_analyse(&batch);
    driver->process(driver->context, &batch, &items);
    for (size_t i = 0; i < count; i++)
        report_failures(driver, groups[i]->unreadable);
    for (size_t i = 0; i < items.count; i++)
        items.items[i].order = i;
    PSK_SORT(items, compare_items);
    return items;
}

void psk_drive(psk_project *project, const psk_driver *driver)
{
    psk_group *loose_group = &project->loose;
    psk_arena *arena = psk_subarena(project->arena);
    /* The files that are in no mod lie between the mods, so they go first and wait their turn. */
    psk_items loose = run_batch(project, psk_subarena(project->arena), &loose_group, 1, driver);
    size_t next = 0;

    for (size_t first = 0; first < project->groups.count; first += GROUPS_IN_A_BATCH) {
        size_t left = project->groups.count - first;
        psk_items items = run_batch(project, arena, project->groups.items + first,
                                    left < GROUPS_IN_A_BATCH ? left : GROUPS_IN_A_BATCH, driver);

        PSK_EACH (item, items) {
            while (next < loose.count && strcmp(loose.items[next].path, item->path) <= 0)
                driver->emit(driver->context, loose.items[next++].payload);
            driver->emit(driver->context, item->payload);
        }
        psk_arena_reset(arena);
    }
    while (next < loose.count)
        driver->emit(driver->context, loose.items[next++].payload);
}

psk_batch *psk_analyse_all(psk_project *project)
{
    psk_arena *arena = project->arena;
    psk_team team = psk_team_new(arena, project->options->jobs);
    psk_batch *batch = PSK_NEW(arena, psk_batch);
    PSK_LIST(psk_group *) groups = { 0 };

    PSK_PUSH(arena, groups, &project->loose);
    PSK_EACH (group, project->groups)
        PSK_PUSH(arena, groups, *group);
    *batch = (psk_batch){ .project = project,
                          .arena = arena,
                          .groups = groups.items,
                          .count = groups.count,
                          .analysis = psk_subarena(arena) };
    psk_team_run(&team, batch->count, search_one, batch);
    psk_analyse(batch);
    return batch;
}
