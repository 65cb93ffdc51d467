/* Fires a unit's attack at each point that is clicked. README.md says how to build and run it. */
#include "attack.h"
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: game CONVERTED-MOD [UNIT] [--picture X Y SECONDS FILE.bmp]\n"
/* The time from frame to frame, when a picture is taken. */
#define FRAME_SECONDS (1.0 / 144)
#define MOST_SECONDS 60

enum { MOST_SHOTS = 16, PICTURE_ARGUMENTS = 5 };

typedef struct {
    const char *mod, *unit;
    const char *picture; /* or NULL, to play until the window is closed */
    int click_x, click_y;
    double seconds;
} options;

typedef struct {
    psk_player *player;
    bool is_active;
    double time; /* since the projectile set off; below 0 until then */
} shot;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    attack attack;
    materials looks;
    shot shots[MOST_SHOTS]; /* a ring, so that a click allocates nothing */
    size_t oldest;
} game;

static bool read_number(const char *text, double most, double *number)
{
    char *end = NULL;

    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= 0 && *number <= most;
}

static bool read_options(options *read, int count, char **arguments)
{
    double x = 0;
    double y = 0;

    if (count > PICTURE_ARGUMENTS &&
        strcmp(arguments[count - PICTURE_ARGUMENTS], "--picture") == 0) {
        count -= PICTURE_ARGUMENTS;
        if (!read_number(arguments[count + 1], WINDOW_WIDTH, &x) ||
            !read_number(arguments[count + 2], WINDOW_HEIGHT, &y) ||
            !read_number(arguments[count + 3], MOST_SECONDS, &read->seconds))
            return false;
        read->click_x = (int)x;
        read->click_y = (int)y;
        read->picture = arguments[count + 4];
    }
    if (count < 2 || count > 3 || arguments[count - 1][0] == '-')
        return false;
    read->mod = arguments[1];
    read->unit = count == 3 ? arguments[2] : NULL;
    return true;
}

static bool open_window(game *g)
{
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, 0, &g->window, &g->renderer) !=
            0) {
        (void)fprintf(stderr, "game: %s\n", SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(g->window, "Click to attack");
    return true;
}

static bool make_players(game *g)
{
    for (size_t i = 0; i < MOST_SHOTS; i++) {
        psk_player *player = psk_player_new(psk_effect_at(g->attack.file, 0), i + 1);

        if (!player) {
            (void)fputs("game: out of memory\n", stderr);
            return false;
        }
        psk_player_set_interpolation(player, true);
        g->shots[i].player = player;
    }
    return true;
}

static bool start_game(game *g, const options *chosen)
{
    return load_attack(&g->attack, chosen->mod, chosen->unit) && make_players(g) &&
           open_window(g) &&
           load_materials(&g->looks, g->renderer, g->shots[0].player, g->attack.path);
}

static void end_game(game *g)
{
    free_materials(&g->looks);
    for (size_t i = 0; i < MOST_SHOTS; i++)
        psk_player_free(g->shots[i].player);
    free_attack(&g->attack);
    if (g->renderer)
        SDL_DestroyRenderer(g->renderer);
    if (g->window)
        SDL_DestroyWindow(g->window);
    SDL_Quit();
}

static void fire(game *g, ground_point target)
{
    shot *fired = &g->shots[g->oldest];

    g->oldest = (g->oldest + 1) % MOST_SHOTS;
    psk_player_restart(fired->player);
    psk_player_place(fired->player, 0, g->attack.height, 0);
    psk_player_aim(fired->player, target.x, 0, target.z);
    fired->time = -g->attack.delay;
    fired->is_active = true;
    (void)printf("The unit takes %.2f s to fire.\n", g->attack.delay);
}

/* False once the window is closed. */
static bool handle_events(game *g)
{
    SDL_Event event;

    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_MOUSEBUTTONDOWN)
            fire(g, ground_under(event.button.x, event.button.y));
    }
    return true;
}

static void advance(shot *flying, double seconds)
{
    bool had_arrived = psk_player_has_arrived(flying->player);

    flying->time += seconds;
    if (flying->time <= 0)
        return;
    psk_player_step(flying->player, SDL_min(seconds, flying->time));
    /* A real game would deal its damage here. The player starts the splash by itself. */
    if (!had_arrived && psk_player_has_arrived(flying->player))
        (void)printf("Hit after %.2f s of flight.\n", flying->time);
    flying->is_active = !psk_player_is_done(flying->player);
}

static void update(game *g, double seconds)
{
    for (size_t i = 0; i < MOST_SHOTS; i++)
        if (g->shots[i].is_active)
            advance(&g->shots[i], seconds);
}

/* Effects are drawn in the order in which they were started. */
static void draw(const game *g)
{
    draw_scenery(g->renderer);
    for (size_t i = 0; i < MOST_SHOTS; i++)
        draw_player(g->renderer, g->shots[(g->oldest + i) % MOST_SHOTS].player, &g->looks);
}

static void play(game *g)
{
    Uint64 before = SDL_GetPerformanceCounter();

    while (handle_events(g)) {
        Uint64 now = SDL_GetPerformanceCounter();

        update(g, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
        before = now;
        draw(g);
        SDL_RenderPresent(g->renderer);
    }
}

/* Plays by a clock of its own, so that the picture is the same on any computer. */
static bool take_picture(game *g, const options *chosen)
{
    SDL_Event click = {
        .button = { .type = SDL_MOUSEBUTTONDOWN, .x = chosen->click_x, .y = chosen->click_y }
    };

    SDL_PushEvent(&click);
    for (int frame = 0; frame * FRAME_SECONDS < chosen->seconds && handle_events(g); frame++)
        update(g, FRAME_SECONDS);
    draw(g);
    return save_picture(g->renderer, chosen->picture);
}

int main(int argc, char **argv)
{
    options chosen = { 0 };
    game g = { 0 };

    if (!read_options(&chosen, argc, argv)) {
        (void)fputs(USAGE, stderr);
        return 2;
    }

    bool went_well = start_game(&g, &chosen);

    if (went_well && chosen.picture)
        went_well = take_picture(&g, &chosen);
    else if (went_well)
        play(&g);
    end_game(&g);
    return went_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
