/* Plays the effects of a file as a game would, and prints what there is to draw.
 *
 * cc play.c $(pkg-config --cflags --libs pskit) -o play */
#include <pskit.h>
#include <stdio.h>

enum { FRAMES_A_SECOND = 60, MOMENTS = 8, MOST_SECONDS = 60 };

/* A game loads its textures and sets up its blending here, once. */
static void print_material(size_t index, const psk_effect *effect)
{
    psk_setting texture = psk_get(effect, "texture");

    printf("emitter %zu: %s, %ss, blend %s, ", index, psk_effect_name(effect),
           psk_get(effect, "primitive").text, psk_get(effect, "blend").text);
    if (texture.text)
        printf("texture %s\n", texture.file ? texture.file : texture.text);
    else
        printf("no texture\n");
}

/* A game draws every particle. The first is enough here. */
static void print_particles(double time, size_t index, const psk_emitter *emitter)
{
    printf("%7.2f %7zu %9zu", time, index, emitter->count);
    if (emitter->count > 0) {
        const psk_particle *p = &emitter->particles[0];

        printf("  at %.2f %.2f %.2f, size %.2f, colour %.2f %.2f %.2f %.2f", p->position[0],
               p->position[1], p->position[2], p->width, p->color[0], p->color[1], p->color[2],
               p->color[3]);
    }
    printf("\n");
}

static void run(psk_player *player, double seconds)
{
    const psk_emitter *emitter = NULL;
    int frames_apart = 1 + (int)(seconds * FRAMES_A_SECOND / MOMENTS);

    for (size_t i = 0; (emitter = psk_player_emitter(player, i)); i++)
        print_material(i, emitter->effect);
    printf("seconds emitter particles  the first of them\n");
    for (int frame = 1; frame <= MOMENTS * frames_apart && !psk_player_is_done(player); frame++) {
        psk_player_step(player, 1.0 / FRAMES_A_SECOND);
        if (frame % frames_apart == 0)
            for (size_t i = 0; (emitter = psk_player_emitter(player, i)); i++)
                print_particles((double)frame / FRAMES_A_SECOND, i, emitter);
    }
    if (psk_player_is_capped(player))
        printf("The effect is past a limit, so these are estimates.\n");
    printf("%s\n", psk_player_is_done(player) ? "It has ended." : "It plays on.");
}

/* False if there is no memory. */
static bool play(const psk_effect *effect)
{
    psk_summary summary;
    psk_player *player = psk_summarize(effect, &summary) ? psk_player_new(effect, 1) : NULL;

    if (!player)
        return false;
    run(player, summary.span < MOST_SECONDS ? summary.span : MOST_SECONDS);
    psk_player_free(player);
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: play EFFECT\n");
        return 2;
    }

    psk_file *file = psk_open(argv[1], NULL);
    const char *error = psk_error(file);

    for (size_t i = 0; !error && i < psk_effect_count(file); i++)
        if (!play(psk_effect_at(file, i)))
            error = "there is not enough memory";

    int status = error ? 1 : 0;

    if (error)
        fprintf(stderr, "play: %s\n", error);
    psk_close(file);
    return status;
}
