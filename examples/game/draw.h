/* The camera, and drawing a player's particles with SDL's renderer. */
#pragma once

#include <SDL.h>
#include <pskit.h>

enum { WINDOW_WIDTH = 800, WINDOW_HEIGHT = 500 };

typedef struct {
    double x, z;
} ground_point;

/* How one emitter is drawn. */
typedef struct {
    SDL_Texture *texture; /* with its blend mode */
    bool has_lines;
} material;

/* One for each of a player's emitters. They serve every player of that effect. */
typedef struct {
    material *items;
    size_t count;
} materials;

/* `path` is that of the effect's file. If it cannot load them, it says why. Either way the caller
 * frees them. */
bool load_materials(materials *loaded, SDL_Renderer *renderer, const psk_player *player,
                    const char *path);
void free_materials(materials *loaded);

ground_point ground_under(int pixel_x, int pixel_y);
/* Clears the picture to the ground, with a post for the attacking unit at the world's origin. */
void draw_scenery(SDL_Renderer *renderer);
void draw_player(SDL_Renderer *renderer, const psk_player *player, const materials *looks);
/* Writes what has been drawn as a BMP. If it cannot, it says why. */
bool save_picture(SDL_Renderer *renderer, const char *path);
