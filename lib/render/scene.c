/* Gathers what is to be drawn, from one player or from two. */
#include "render/parts.h"

#include <math.h>

typedef struct {
    double least, below;
} ages;

void render_show(render_scene *scene, const psk_player *player)
{
    const psk_emitter *emitter;

    scene->emitters.count = 0;
    for (size_t i = 0; (emitter = sim_emitter(player, i)); i++)
        PSK_PUSH(scene->arena, scene->emitters, *emitter);
}

static size_t particles_of(const psk_player *player)
{
    const psk_emitter *emitter;
    size_t count = 0;

    for (size_t i = 0; (emitter = sim_emitter(player, i)); i++)
        count += emitter->count;
    return count;
}

/* Returns how many particles it has copied. */
static size_t pick(const render_scene *scene, const psk_player *player, size_t emitter, ages wanted,
                   psk_particle *picked)
{
    const psk_particle *particles = sim_emitter(player, emitter)->particles;
    size_t live = sim_ages(player, emitter, scene->ages, scene->room);
    size_t count = 0;

    for (size_t i = 0; i < live; i++)
        if (scene->ages[i] >= wanted.least && scene->ages[i] < wanted.below)
            picked[count++] = particles[i];
    return count;
}

void render_join(render_scene *scene, const psk_player *young, const psk_player *old,
                 double seconds)
{
    size_t needed = 1 + particles_of(young) + particles_of(old);

    if (needed > scene->room) {
        scene->room = 2 * needed;
        scene->particles = psk_alloc_unset(scene->arena, scene->room * sizeof *scene->particles);
        scene->ages = psk_alloc_unset(scene->arena, scene->room * sizeof *scene->ages);
    }
    render_show(scene, old);

    psk_particle *next = scene->particles;

    for (size_t i = 0; i < scene->emitters.count; i++) {
        psk_emitter *emitter = &scene->emitters.items[i];

        emitter->particles = next;
        next += pick(scene, old, i, (ages){ .least = seconds, .below = INFINITY }, next);
        next += pick(scene, young, i, (ages){ .least = -INFINITY, .below = seconds }, next);
        emitter->count = (size_t)(next - emitter->particles);
    }
}
