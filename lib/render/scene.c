/* Gathers what is to be drawn, from one player or from two. */
#include "render/parts.h"

#include <math.h>

typedef struct {
    double least, below;
} ages;

static size_t particles_of(const psk_player *player)
{
    const psk_emitter *emitter;
    size_t count = 0;

    for (size_t i = 0; (emitter = sim_emitter(player, i)); i++)
        count += emitter->count;
    return count;
}

static void make_room(render_scene *scene, size_t needed)
{
    if (needed < scene->room)
        return;
    scene->room = 2 * needed + 1;
    scene->particles = psk_alloc_unset(scene->arena, scene->room * sizeof *scene->particles);
    scene->ages = psk_alloc_unset(scene->arena, scene->room * sizeof *scene->ages);
    scene->frames = psk_alloc_unset(scene->arena, scene->room * sizeof *scene->frames);
}

void render_show(render_scene *scene, const psk_player *player)
{
    const psk_emitter *emitter;
    size_t used = 0;

    scene->layers.count = 0;
    for (size_t i = 0; (emitter = sim_emitter(player, sim_draw_order(player, i))); i++) {
        render_layer layer = { .emitter = *emitter, .index = sim_draw_order(player, i) };

        if (emitter->effect->textures.count > 1) {
            make_room(scene, particles_of(player));
            layer.frames = scene->frames + used;
            used += sim_frames(player, layer.index, scene->frames + used, emitter->count);
        }
        PSK_PUSH(scene->arena, scene->layers, layer);
    }
}

/* Copies particles and their frames to the scene's, from index `at` on. Returns the next index. */
static size_t pick(const render_scene *scene, const psk_player *player, size_t emitter, ages wanted,
                   size_t at)
{
    const psk_particle *particles = sim_emitter(player, emitter)->particles;
    size_t live = sim_ages(player, emitter, scene->ages, scene->room);
    size_t *frames = scene->frames + at;

    sim_frames(player, emitter, frames, live);
    for (size_t i = 0; i < live; i++) {
        if (scene->ages[i] >= wanted.least && scene->ages[i] < wanted.below) {
            scene->frames[at] = frames[i];
            scene->particles[at++] = particles[i];
        }
    }
    return at;
}

void render_join(render_scene *scene, const psk_player *young, const psk_player *old,
                 double seconds)
{
    size_t next = 0;

    make_room(scene, particles_of(young) + particles_of(old));
    render_show(scene, old);
    for (size_t i = 0; i < scene->layers.count; i++) {
        render_layer *layer = &scene->layers.items[i];
        size_t first = next;

        next = pick(scene, old, layer->index, (ages){ .least = seconds, .below = INFINITY }, next);
        next =
            pick(scene, young, layer->index, (ages){ .least = -INFINITY, .below = seconds }, next);
        layer->emitter.particles = scene->particles + first;
        layer->emitter.count = next - first;
        layer->frames = layer->frames ? scene->frames + first : NULL;
    }
}
