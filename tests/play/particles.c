/* Plays resolved psjson from standard input, and prints a line of numbers for each emitter and each
 * particle at a few moments. web/test/player.test.ts plays the same in WebAssembly. */
#include <pskit.h>

#include <stdio.h>
#include <stdlib.h>

enum { SEED = 7, MOST_PARTICLES = 300, STEPS = 120, STOP_AT = 90, PRINT_EVERY = 15 };

static void print_floats(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf(" %.9g", (double)numbers[i]);
}

static void print_emitter(const psk_player *player, size_t index)
{
    const psk_emitter *emitter = psk_player_emitter(player, index);
    size_t *images = calloc(emitter->count + 1, sizeof *images);

    if (!images)
        abort();
    psk_player_frames(player, index, images, emitter->count);
    printf("%zu %.17g %d", emitter->count, emitter->weight, emitter->shows_model);
    print_floats(emitter->position, 3);
    print_floats(emitter->heading, 3);
    puts("");
    for (size_t i = 0; i < emitter->count; i++) {
        const psk_particle *p = &emitter->particles[i];

        printf("%zu", images[i]);
        print_floats(p->position, 3);
        print_floats(p->tail, 3);
        print_floats(p->color, 4);
        print_floats((const float[]){ p->width, p->height, p->angle }, 3);
        puts("");
    }
    free(images);
}

static void play(psk_player *player)
{
    psk_player_set_interpolation(player, true);
    psk_player_place(player, 1, 2, 3);
    psk_player_turn(player, 30);
    psk_player_aim(player, 4, 1, 6);
    psk_player_set_team_color(player, 0, 0.5, 1);
    for (int step = 1; step <= STEPS; step++) {
        if (step == STOP_AT)
            psk_player_stop(player);
        psk_player_step(player, 0.013);
        if (step % PRINT_EVERY != 0)
            continue;
        printf("%d %d %d\n", psk_player_has_arrived(player), psk_player_is_done(player),
               psk_player_is_capped(player));
        for (size_t place = 0; psk_player_emitter(player, place); place++)
            print_emitter(player, psk_player_draw_order(player, place));
    }
}

int main(void)
{
    char *bytes = malloc(psk_file_size_limit());
    size_t size = bytes ? fread(bytes, 1, psk_file_size_limit(), stdin) : 0;
    psk_file *file = psk_open_memory(bytes, size, NULL, NULL);
    psk_player *player = psk_player_new_within(psk_effect_at(file, 0), SEED, MOST_PARTICLES);
    int status = player ? EXIT_SUCCESS : EXIT_FAILURE;

    if (player)
        play(player);
    psk_player_free(player);
    psk_close(file);
    free(bytes);
    return status;
}
