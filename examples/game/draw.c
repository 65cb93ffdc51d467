#include "draw.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

/* The camera has no perspective, and looks down at 45 degrees. The origin is at this pixel. */
#define PIXELS_PER_UNIT 50.0F
#define SINE_OF_TILT 0.70710678F
#define ORIGIN_X 120.0F
#define ORIGIN_Y 380.0F

static SDL_FPoint on_screen(const float position[3])
{
    return (SDL_FPoint){ ORIGIN_X + position[0] * PIXELS_PER_UNIT,
                         ORIGIN_Y + (position[2] - position[1]) * SINE_OF_TILT * PIXELS_PER_UNIT };
}

ground_point ground_under(int pixel_x, int pixel_y)
{
    return (ground_point){ .x = ((float)pixel_x - ORIGIN_X) / PIXELS_PER_UNIT,
                           .z = ((float)pixel_y - ORIGIN_Y) / (SINE_OF_TILT * PIXELS_PER_UNIT) };
}

/* psconv --resolve makes every texture a PNG with alpha. */
static SDL_Texture *load_png(SDL_Renderer *renderer, const char *path)
{
    png_image image = { .version = PNG_IMAGE_VERSION };
    SDL_Surface *surface = NULL;
    SDL_Texture *texture = NULL;

    if (png_image_begin_read_from_file(&image, path))
        surface = SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height, 32,
                                                 SDL_PIXELFORMAT_RGBA32);
    image.format = PNG_FORMAT_RGBA;
    if (surface && png_image_finish_read(&image, NULL, surface->pixels, surface->pitch, NULL))
        texture = SDL_CreateTextureFromSurface(renderer, surface);
    if (!texture)
        (void)fprintf(stderr, "game: %s: %s\n", path,
                      PNG_IMAGE_FAILED(image) ? image.message : SDL_GetError());
    SDL_FreeSurface(surface);
    png_image_free(&image);
    return texture;
}

/* A texture's path starts from the folder of its effect's file. */
static SDL_Texture *load_texture(SDL_Renderer *renderer, const char *effect_path, const char *name)
{
    const char *slash = strrchr(effect_path, '/');
    int folder_length = slash ? (int)(slash + 1 - effect_path) : 0;
    char *path = NULL;

    if (SDL_asprintf(&path, "%.*s%s", folder_length, effect_path, name) < 0) {
        (void)fputs("game: out of memory\n", stderr);
        return NULL;
    }

    SDL_Texture *texture = load_png(renderer, path);

    SDL_free(path);
    return texture;
}

/* SDL's software renderer does not add a rectangle that has no texture, so that gets a white one.
 */
static SDL_Texture *make_white_texture(SDL_Renderer *renderer)
{
    static const Uint8 white[] = { 255, 255, 255, 255 };
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 1, 1);

    if (texture)
        SDL_UpdateTexture(texture, NULL, white, sizeof white);
    else
        (void)fprintf(stderr, "game: %s\n", SDL_GetError());
    return texture;
}

static bool is_choice(const psk_effect *effect, const char *name, const char *choice)
{
    return strcmp(psk_get(effect, name).text, choice) == 0;
}

static bool load_material(material *loaded, SDL_Renderer *renderer, const psk_effect *effect,
                          const char *path)
{
    const char *texture = psk_get(effect, "texture").text;

    loaded->has_lines = is_choice(effect, "primitive", "line");
    loaded->texture = texture && !loaded->has_lines ? load_texture(renderer, path, texture)
                                                    : make_white_texture(renderer);
    if (!loaded->texture)
        return false;
    /* Glest has only these two blends. */
    SDL_SetTextureBlendMode(loaded->texture, is_choice(effect, "blend", "alpha")
                                                 ? SDL_BLENDMODE_BLEND
                                                 : SDL_BLENDMODE_ADD);
    SDL_SetTextureScaleMode(loaded->texture, SDL_ScaleModeLinear);
    return true;
}

bool load_materials(materials *loaded, SDL_Renderer *renderer, const psk_player *player,
                    const char *path)
{
    size_t count = 1; /* the effect itself */

    while (psk_player_emitter(player, count))
        count++;
    *loaded = (materials){ .items = SDL_calloc(count, sizeof(material)) };
    if (!loaded->items) {
        (void)fputs("game: out of memory\n", stderr);
        return false;
    }
    loaded->count = count;
    for (size_t i = 0; i < count; i++)
        if (!load_material(&loaded->items[i], renderer, psk_player_emitter(player, i)->effect,
                           path))
            return false;
    return true;
}

void free_materials(materials *loaded)
{
    for (size_t i = 0; i < loaded->count; i++)
        if (loaded->items[i].texture)
            SDL_DestroyTexture(loaded->items[i].texture);
    SDL_free(loaded->items);
}

void draw_scenery(SDL_Renderer *renderer)
{
    const float width = 0.4F * PIXELS_PER_UNIT;
    SDL_FPoint top = on_screen((const float[]){ 0, 2, 0 });

    SDL_SetRenderDrawColor(renderer, 40, 56, 32, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 110, 80, 50, SDL_ALPHA_OPAQUE);
    SDL_RenderFillRectF(renderer,
                        &(SDL_FRect){ top.x - width / 2, top.y, width, ORIGIN_Y - top.y });
}

static Uint8 to_byte(float share)
{
    return (Uint8)lroundf(255 * SDL_clamp(share, 0.0F, 1.0F));
}

/* `right` and `down` lead from the centre to the middles of two sides, in pixels. */
static void draw_quad(SDL_Renderer *renderer, SDL_Texture *texture, const float color[4],
                      SDL_FPoint centre, SDL_FPoint right, SDL_FPoint down)
{
    static const SDL_FPoint corners[] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
    static const int triangles[] = { 0, 1, 2, 0, 2, 3 };
    SDL_Color tint = { to_byte(color[0]), to_byte(color[1]), to_byte(color[2]), to_byte(color[3]) };
    SDL_Vertex vertices[SDL_arraysize(corners)];

    for (size_t i = 0; i < SDL_arraysize(corners); i++) {
        SDL_FPoint corner = corners[i];

        vertices[i] = (SDL_Vertex){
            .position = { centre.x + corner.x * right.x + corner.y * down.x,
                          centre.y + corner.x * right.y + corner.y * down.y },
            .color = tint,
            .tex_coord = { (corner.x + 1) / 2, (corner.y + 1) / 2 },
        };
    }
    SDL_RenderGeometry(renderer, texture, vertices, SDL_arraysize(vertices), triangles,
                       SDL_arraysize(triangles));
}

/* Glest never turns a sprite, so its angle is left out. */
static void draw_sprite(SDL_Renderer *renderer, SDL_Texture *texture, const psk_particle *p)
{
    draw_quad(renderer, texture, p->color, on_screen(p->position),
              (SDL_FPoint){ p->width * PIXELS_PER_UNIT / 2, 0 },
              (SDL_FPoint){ 0, p->height * PIXELS_PER_UNIT / 2 });
}

static void draw_line(SDL_Renderer *renderer, SDL_Texture *texture, const psk_particle *p,
                      float pixels_wide)
{
    SDL_FPoint head = on_screen(p->position);
    SDL_FPoint tail = on_screen(p->tail);
    SDL_FPoint along = { (head.x - tail.x) / 2, (head.y - tail.y) / 2 };
    float length = 2 * hypotf(along.x, along.y);

    if (length > 0)
        draw_quad(renderer, texture, p->color, (SDL_FPoint){ tail.x + along.x, tail.y + along.y },
                  along,
                  (SDL_FPoint){ -along.y * pixels_wide / length, along.x * pixels_wide / length });
}

static void draw_emitter(SDL_Renderer *renderer, const psk_emitter *emitter, const material *look)
{
    for (size_t i = 0; i < emitter->count; i++) {
        /* In Glest, all of an emitter's lines are as wide as its first. */
        if (look->has_lines)
            draw_line(renderer, look->texture, &emitter->particles[i],
                      fmaxf(emitter->particles[0].width, 1));
        else
            draw_sprite(renderer, look->texture, &emitter->particles[i]);
    }
}

void draw_player(SDL_Renderer *renderer, const psk_player *player, const materials *looks)
{
    for (size_t place = 0; place < looks->count; place++) {
        size_t index = psk_player_draw_order(player, place);

        draw_emitter(renderer, psk_player_emitter(player, index), &looks->items[index]);
    }
}

bool save_picture(SDL_Renderer *renderer, const char *path)
{
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WINDOW_WIDTH, WINDOW_HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
    bool is_saved = picture &&
                    SDL_RenderReadPixels(renderer, &picture->clip_rect, SDL_PIXELFORMAT_BGR24,
                                         picture->pixels, picture->pitch) == 0 &&
                    SDL_SaveBMP(picture, path) == 0;

    if (!is_saved)
        (void)fprintf(stderr, "game: %s\n", SDL_GetError());
    SDL_FreeSurface(picture);
    return is_saved;
}
