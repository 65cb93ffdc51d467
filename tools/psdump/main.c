/* psdump: prints the normalized parameters of particle effects. */
#include "psdump/diff.h"

#include "base/number.h"
#include "diag/limits.h"
#include "psdump/summary.h"

#include <math.h>
#include <pskit.h>

typedef struct {
    cli_reader reader;
    psdump_format format;
    double seconds; /* 0 for no simulation */
    uint64_t seed;
    bool color, one_path, started;
} psdump_run;

/* A round step that gives from 10 to 25 rows. */
static double step_for(double seconds)
{
    double power = pow(10, floor(log10(seconds / 10)));
    double ratio = seconds / 10 / power;

    if (ratio >= 5)
        return power * 5;
    return ratio >= 2 ? power * 2 : power;
}

/* A long simulation gets fewer particles, so that an absurd one still ends in seconds. */
static size_t room_for(double seconds)
{
    enum { FEWEST = 10000, PARTICLE_SECONDS = 1000000 };

    return (size_t)psk_clamp(PARTICLE_SECONDS / seconds, FEWEST, PSK_MAX_PARTICLES);
}

static void free_player(void *player)
{
    psk_player_free(player);
}

static psk_moment measure(const psk_player *player)
{
    psk_tally tally = { 0 };

    for (size_t i = 0; psk_player_emitter(player, i); i++)
        psk_add_to_tally(&tally, psk_player_emitter(player, i));
    return psk_moment_of(&tally, 1);
}

static psdump_samples simulate(const psdump_run *run, const psdump_emitter *emitter,
                               cli_result *result)
{
    psk_cleanup *cleanup = psk_defer(emitter->arena, free_player);
    psk_player *player = psk_player_new_within(emitter->played, run->seed, room_for(run->seconds));
    double step = step_for(run->seconds);
    double played = 0;
    psdump_samples samples = { 0 };

    if (!player)
        psk_out_of_memory(emitter->arena);
    cleanup->resource = player;
    for (size_t i = 0; (double)i * step < run->seconds + step * (1 - 1e-6); i++) {
        double time = fmin((double)i * step, run->seconds);

        psk_player_step(player, time - played);
        played = time;
        PSK_PUSH(emitter->arena, samples,
                 (psdump_sample){ .time = time, .moment = measure(player) });
    }
    if (psk_player_is_capped(player))
        cli_remark(
            result, CLI_DONE,
            "%s: the simulation is capped at the limit of %zu particles, or of %d ticks between "
            "two rows, so its figures are estimates",
            emitter->file, room_for(run->seconds), PSK_MAX_TICKS);
    psk_release(cleanup);
    return samples;
}

static void dump_file(cli_reader *reader, const psk_input *input, const psk_examined *file,
                      psk_worker *worker, cli_result *result)
{
    const psdump_run *run = (const psdump_run *)reader;
    psk_arena *arena = worker->scratch;
    psk_text *out = &result->out;

    PSK_EACH (effect, file->effects) {
        const psk_usage *usage = &file->usages[effect - file->effects.items];
        psk_effect *played = psk_play(arena, *effect, reader->c->options->scale);

        /* An attack's splash is listed by itself. */
        played->on_arrival = NULL;

        psdump_emitter emitter = psdump_emitter_of(arena, usage->label, "", *effect, played);
        psdump_samples samples =
            run->seconds > 0 ? simulate(run, &emitter, result) : (psdump_samples){ 0 };

        emitter.used_by = usage->used_by;
        if (run->format == PSDUMP_TABLE && out->size > 0)
            psk_put_char(out, '\n');
        if (run->format == PSDUMP_JSON)
            psdump_put_json(out, &emitter, &samples,
                            !run->one_path || !input->named || file->effects.count > 1 ||
                                file->user);
        else if (samples.count > 0)
            (run->format == PSDUMP_CSV ? psdump_put_sample_csv
                                       : psdump_put_sample_table)(out, &emitter, &samples);
        else if (run->format == PSDUMP_CSV)
            psdump_put_csv(out, &emitter);
        else
            psdump_put_table(out, &emitter, run->color);
    }
}

static void put_before(cli_reader *reader, const cli_result *result)
{
    psdump_run *run = (psdump_run *)reader;
    psk_text before = { .arena = reader->c->arena };

    if (result->out.size == 0)
        return;
    if (run->format == PSDUMP_CSV && !run->started)
        psdump_put_csv_header(&before, run->seconds > 0);
    cli_print(reader->c, run->format == PSDUMP_TABLE && run->started ? "\n" : psk_string(&before));
    run->started = true;
}

static void work(cli *c, void *context)
{
    const psdump_settings *settings = context;
    psdump_run run = { .reader = { c, NULL, dump_file, put_before },
                       .format = (psdump_format)settings->format };

    if (settings->diff && settings->summary)
        cli_usage_error(c, "--summary does not go with --diff");
    if (settings->diff) {
        psdump_diff(c, settings);
        return;
    }
    if (settings->summary) {
        psdump_summarize(c, settings);
        return;
    }
    run.seconds =
        settings->simulate ? cli_number(c, "simulate", settings->simulate, 0.001, 1e6) : 0;
    run.seed = settings->seed ? (uint64_t)cli_number(c, "seed", settings->seed, 0, 1e15) : 1;
    run.color = cli_has_color(c, CLI_OUTPUT);
    run.one_path = c->paths.count == 1;
    /* One file's JSON is one psjson. */
    if (run.one_path && run.format == PSDUMP_JSON)
        run.reader.bare_only = "name its folder or its user to see each";
    cli_read_all(&run.reader);
}

int main(int argc, char **argv)
{
    psdump_settings settings = { 0 };

    return cli_main(&psdump_tool, argc, argv, &settings, work);
}
