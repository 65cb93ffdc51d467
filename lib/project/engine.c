#include "project/engine.h"

#include "project/survey.h"

void psk_choose_engine(psk_arena *arena, psk_group *group)
{
    psk_map signs[PSK_ENGINE_COUNT] = { 0 };
    psk_map effects = { 0 };
    psk_evidence evidence = { 0 };
    bool has_referrers = false;

    PSK_EACH (input, group->inputs) {
        const psk_outcome *outcome = (*input)->outcome;

        if (!psk_is_referrer(*input) || !outcome->is_loaded)
            continue;
        has_referrers = true;
        for (size_t engine = 0; engine < PSK_ENGINE_COUNT; engine++)
            PSK_EACH (path, outcome->signs[engine])
                evidence.signs[engine] += psk_map_add(arena, &signs[engine], *path);
        PSK_EACH (reached, outcome->reached)
            evidence.effects += psk_map_add(arena, &effects, reached->path);
    }
    if (!has_referrers || !group->mod.root)
        return;

    bool is_sure;

    group->engine = group->mod.layout->choose_engine(&evidence, &is_sure);
    PSK_EACH (input, group->inputs) {
        if (is_sure || !psk_is_referrer(*input))
            continue;
        PSK_EACH (finding, (*input)->outcome->findings)
            if ((*finding)->severity == PSK_ERROR && !(*finding)->dormant && !(*finding)->hidden)
                PSK_PUSH(arena, group->doubts, *finding);
    }
}

static const char *place_of(psk_arena *arena, const psk_diagnostic *finding)
{
    return psk_sprintf(arena, "%u %s", finding->start.offset, finding->file);
}

void psk_add_doubts(psk_arena *arena, const psk_project *project, const psk_group *group,
                    psk_diagnostics *findings)
{
    psk_map places = { 0 };

    if (group->doubts.count == 0 || !project->linting)
        return;
    PSK_EACH (finding, *findings)
        if ((*finding)->severity != PSK_NOTE)
            psk_map_add(arena, &places, place_of(arena, *finding));
    PSK_EACH (error, group->doubts) {
        const psk_input *input = psk_map_get(&group->by_path, (*error)->file);
        const psk_level *levels =
            psk_levels_for(arena, input ? input->config : NULL, project->options, (*error)->file);
        psk_level level = levels ? levels[PSK_RULE_GAE_ONLY] : PSK_LEVEL_DEFAULT;

        if (level == PSK_LEVEL_OFF || !psk_map_add(arena, &places, place_of(arena, *error)))
            continue;

        psk_diagnostic *doubt = psk_copy(arena, *error, sizeof *doubt);

        doubt->rule = PSK_RULE_GAE_ONLY;
        doubt->severity = psk_severity_under(level, PSK_WARNING);
        doubt->message = doubt->gist = psk_sprintf(
            arena, "checked for %s, but %s would fail: %s", psk_engine_titles[group->engine],
            psk_engine_titles[group->mod.layout->usual_engine], doubt->message);
        doubt->help = "say which game the mod is for, with --engine or in " PSK_CONFIG_NAME;
        doubt->fix = (psk_fix){ 0 };
        PSK_PUSH(arena, *findings, doubt);
    }
}
