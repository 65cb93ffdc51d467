/* Hands each effect under some paths to the caller, with its values and a simulation of it. */
#include "api/details.h"
#include "base/number.h"
#include "compare/cost.h"
#include "diag/limits.h"
#include "project/reader.h"
#include "project/shared_uses.h"
#include "sim/measure.h"

#include <math.h>

#define SHORTEST_SIMULATION 0.001
#define LONGEST_SIMULATION 1e6
/* The share of a step by which the last may overshoot through rounding alone. */
#define STEP_TOLERANCE 1e-6

typedef struct {
    psk_reader reader;
    psk_inspect_settings settings;
    psk_map shared_usages; /* of the batch that is under way */
} inspector;

/* Every psk_inspection is the start of one of these. */
typedef struct {
    psk_inspection shown;
    psk_cues cues;
    psk_text *text;
} visit;

/* A round step that gives from 10 to 25 samples. */
static double step_for(double seconds)
{
    double power = pow(10, floor(log10(seconds / 10)));
    /* Not every C library rounds pow() alike. */
    double ratio = seconds / 10 / power + 1e-9;

    if (ratio >= 5)
        return power * 5;
    return ratio >= 2 ? power * 2 : power;
}

/* A long simulation gets fewer particles, so that an absurd one still ends in seconds. */
static size_t room_for(const psk_effect *played, double seconds)
{
    enum { FEWEST = 10000, PARTICLE_SECONDS = 1000000 };
    double cost = (double)sim_particle_cost(played);

    return (size_t)psk_clamp(PARTICLE_SECONDS / cost / seconds, FEWEST, PSK_MAX_PARTICLES);
}

static psk_sample sample_of(const psk_player *player, double time)
{
    psk_tally tally = { 0 };

    for (size_t i = 0; sim_emitter(player, i); i++)
        psk_add_to_tally(&tally, sim_emitter(player, i));

    psk_moment m = psk_moment_of(&tally, 1);
    psk_sample sample = { .time = time, .alive = m.alive, .spread = m.spread, .size = m.size };

    memcpy(sample.centre, &m.centre, sizeof sample.centre);
    memcpy(sample.color, m.color, sizeof sample.color);
    return sample;
}

static void simulate(psk_arena *arena, const psk_inspect_settings *settings, psk_inspection *effect,
                     psk_log *log)
{
    double seconds = settings->seconds;
    double step = step_for(seconds);
    double played = 0;
    size_t room = room_for(effect->details->played, seconds);
    psk_arena *pools = psk_subarena(arena);
    psk_player *player = sim_player_new(pools, effect->details->played, settings->seed, room);
    PSK_LIST(psk_sample) samples = { 0 };

    sim_keep_own_colors(player);
    for (size_t i = 0; (double)i * step < seconds + step * (1 - STEP_TOLERANCE); i++) {
        double time = fmin((double)i * step, seconds);

        sim_step(player, time - played);
        played = time;
        PSK_PUSH(arena, samples, sample_of(player, time));
    }
    if (sim_is_capped(player))
        psk_remark(
            log, PSK_OK,
            "%s: the simulation is capped at the limit of %zu particles, or of %d ticks between "
            "two rows, so its figures are estimates",
            effect->path, room, PSK_MAX_TICKS);
    psk_arena_free(pools);
    effect->samples = samples.items;
    effect->sample_count = samples.count;
}

/* Where the game supplies the image, a file of its name is only a guess, which skip_assets turns
 * off. */
static const psk_effect *as_asked(psk_arena *arena, const psk_effect *stated,
                                  const psk_options *options)
{
    if (!options->skip_assets || options->texture || !psk_game_gives_textures(stated))
        return stated;

    psk_effect *unmeasured = psk_shallow_copy(arena, stated);

    unmeasured->texture_width = unmeasured->texture_height = 0;
    return unmeasured;
}

static void gather_usages(psk_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                          size_t count)
{
    ((inspector *)reader)->shared_usages =
        psk_gather_usages(batch->arena, batch->project, inputs, count);
}

static const psk_usage *usage_of(const inspector *in, const psk_input *input,
                                 const psk_examined *file, size_t index)
{
    bool may_be_shared = input->role == PSK_REFERRING_FILE && file->key;
    const psk_usage *shared = may_be_shared ? psk_map_get(&in->shared_usages, file->key) : NULL;

    return shared ? shared : &file->usages[index];
}

/* Of a use that follows its own file, the same effect as that file has it; or else NULL. */
static const psk_details *bare_details(psk_arena *arena, const psk_options *options,
                                       const psk_examined *file, size_t index)
{
    const psk_examined *own = file->parts.items;

    if (!file->referrer || own->is_referrer || own->effects.count != file->effects.count)
        return NULL;

    const psk_effect *stated = as_asked(arena, own->effects.items[index], options);

    return psk_details_of(arena, stated, psk_play_alone(arena, stated, options->scale));
}

static void visit_file(psk_reader *reader, const psk_input *input, const psk_examined *file,
                       psk_worker *worker, psk_result *result)
{
    const psk_inspect_settings *settings = &((inspector *)reader)->settings;
    psk_strings *texts = result->data = PSK_NEW(worker->kept, psk_strings);
    psk_arena *arena = worker->scratch;

    for (size_t i = 0; i < file->effects.count; i++) {
        const psk_effect *stated = as_asked(arena, file->effects.items[i], &reader->run->options);
        const psk_effect *played = psk_play_alone(arena, stated, reader->run->options.scale);
        const psk_usage *usage = usage_of((inspector *)reader, input, file, i);
        psk_cues cues = usage->cues;
        psk_text text = { .arena = arena };
        visit v = { .shown = { .path = file->usages[i].label,
                               .used_by = usage->used_by.items,
                               .used_by_count = usage->used_by.count,
                               .is_alone = reader->run->paths.count == 1 && input->named &&
                                           file->effects.count == 1 && !file->referrer,
                               .details = psk_details_of(arena, stated, played),
                               .events = psk_details_of_cues(arena, cues),
                               .event_count = cues.count,
                               .bare = bare_details(arena, &reader->run->options, file, i) },
                    .cues = cues,
                    .text = &text };

        if (settings->seconds > 0)
            simulate(arena, settings, &v.shown, &result->log);
        if (settings->visit && !settings->visit(settings->context, &v.shown))
            psk_out_of_memory(arena);
        PSK_PUSH(worker->kept, *texts, psk_strdup(worker->kept, psk_string(&text)));
    }
}

static void take_texts(psk_reader *reader, const psk_result *result)
{
    const psk_inspect_settings *settings = &((inspector *)reader)->settings;
    const psk_strings *texts = result->data;

    if (settings->take)
        PSK_EACH (text, *texts)
            settings->take(settings->context, *text);
}

static void inspect(psk_run *run, void *context)
{
    inspector *in = context;
    double seconds = in->settings.seconds;

    in->reader = (psk_reader){
        .run = run, .prepare = gather_usages, .work = visit_file, .take = take_texts
    };
    if (in->settings.bare_only)
        in->reader.bare_only = "name its folder or its unit to see each";
    if (seconds == 0 || (seconds >= SHORTEST_SIMULATION && seconds <= LONGEST_SIMULATION))
        psk_read_all(&in->reader);
    else
        psk_tell(run, PSK_BAD_REQUEST, "a simulation lasts from %g to %.0f seconds",
                 SHORTEST_SIMULATION, LONGEST_SIMULATION);
}

psk_code psk_inspect(const char *const *paths, size_t count, const psk_options *options,
                     const psk_inspect_settings *settings, const psk_listener *listener)
{
    inspector in = { .settings = settings ? *settings : (psk_inspect_settings){ 0 } };

    return psk_start_run(paths, count, options, listener, inspect, &in);
}

/* A call from `visit`. It has its own psk_try(), so that nothing unwinds through the caller. */
typedef struct {
    const visit *visit;
    bool one_line;
    const char *text;
} call;

static void add_text(void *context)
{
    const call *c = context;

    psk_put(c->visit->text, c->text);
}

bool psk_add_text(const psk_inspection *effect, const char *text)
{
    call c = { .visit = (const visit *)effect, .text = text };

    return effect && text && psk_try(c.visit->text->arena, add_text, &c);
}

static void make_json(void *context)
{
    call *c = context;

    c->text = psk_json_of_inspection(c->visit->text->arena, &c->visit->shown, c->visit->cues,
                                     c->one_line);
}

const char *psk_inspection_json(const psk_inspection *effect, bool one_line)
{
    call c = { .visit = (const visit *)effect, .one_line = one_line };

    return effect && psk_try(c.visit->text->arena, make_json, &c) ? c.text : NULL;
}
