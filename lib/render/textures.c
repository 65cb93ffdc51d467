/* Textures, and what stands in for those that cannot be drawn. */
#include "render/parts.h"

#include "base/number.h"
#include "shared/format.h"
#include "shared/textures.h"

#include <math.h>
#include <stdio.h>

enum { KEY_SIZE = 32 }; /* of an address as text */

/* One way to read one file. */
typedef struct {
    render_texture *texture; /* NULL if it cannot be read */
    const char *fault;
} loaded;

void render_make_stand_ins(render_stage *stage)
{
    memset(&stage->square, UINT8_MAX, sizeof stage->square);
    for (size_t y = 0; y < RENDER_TEXELS; y++) {
        for (size_t x = 0; x < RENDER_TEXELS; x++) {
            double out = hypot(2 * ((double)x + 0.5) / RENDER_TEXELS - 1,
                               2 * ((double)y + 0.5) / RENDER_TEXELS - 1);

            memset(stage->dot.texels[y][x], (int)psk_to_byte(out < 1 ? pow(1 - out * out, 2) : 0),
                   4);
        }
    }
}

static void add_bilinear(const psk_image *picture, double x, double y, double sum[4])
{
    x = psk_clamp(x - 0.5, 0, (double)picture->width - 1);
    y = psk_clamp(y - 0.5, 0, (double)picture->height - 1);
    for (size_t corner = 0; corner < 4; corner++) {
        const uint8_t *pixel = picture->pixels[(size_t)(corner & 2 ? ceil(y) : y) * picture->width +
                                               (size_t)(corner & 1 ? ceil(x) : x)];
        double weight = (corner & 1 ? x - floor(x) : 1 - x + floor(x)) *
                        (corner & 2 ? y - floor(y) : 1 - y + floor(y)) * pixel[3] / UINT8_MAX;

        for (size_t i = 0; i < 4; i++)
            sum[i] += weight * (i < 3 ? pixel[i] : UINT8_MAX);
    }
}

static void resample(const psk_image *picture, render_texture *texture)
{
    size_t samples = picture->width > RENDER_TEXELS || picture->height > RENDER_TEXELS ? 3 : 1;
    double across = (double)picture->width / (double)(RENDER_TEXELS * samples);
    double down = (double)picture->height / (double)(RENDER_TEXELS * samples);

    for (size_t y = 0; y < RENDER_TEXELS; y++) {
        for (size_t x = 0; x < RENDER_TEXELS; x++) {
            double sum[4] = { 0 };

            for (size_t row = y * samples; row < (y + 1) * samples; row++)
                for (size_t column = x * samples; column < (x + 1) * samples; column++)
                    add_bilinear(picture, ((double)column + 0.5) * across,
                                 ((double)row + 0.5) * down, sum);
            for (size_t i = 0; i < 4; i++)
                texture->texels[y][x][i] = (uint8_t)(sum[i] / (double)(samples * samples) + 0.5);
        }
    }
}

static loaded load(psk_arena *arena, const psk_fs *fs, const psk_texture *source, bool luminance,
                   psk_image_reading reading)
{
    psk_arena *scratch = psk_subarena(arena);
    psk_content content;
    psk_image picture = { 0 };
    const char *fault = psk_read_texture(scratch, fs, source, &content);
    loaded result = { .fault = psk_strdup(
                          arena,
                          fault ? fault : psk_decode_image(scratch, &content, reading, &picture)) };

    if (!result.fault) {
        if (luminance)
            psk_brightness_to_alpha(&picture);
        result.texture = PSK_NEW(arena, render_texture);
        resample(&picture, result.texture);
    }
    psk_arena_free(scratch);
    return result;
}

const render_texture *render_load_texture(psk_arena *arena, render_assets *assets,
                                          const psk_texture *source, bool luminance,
                                          psk_image_reading reading, const char **fault)
{
    const char *key =
        source->file ? psk_sprintf(arena, "%d%d%s", luminance, (int)reading, source->file) : NULL;
    loaded *slot = key ? psk_map_get(&assets->textures, key) : NULL;

    if (!slot) {
        slot = PSK_NEW(arena, loaded);
        *slot = load(arena, assets->fs, source, luminance, reading);
    }
    if (key)
        psk_map_set(arena, &assets->textures, key, slot);
    *fault = slot->fault;
    return slot->texture;
}

static const char *key_of(char key[KEY_SIZE], const psk_effect *played)
{
    (void)snprintf(key, KEY_SIZE, "%p", (const void *)played);
    return key;
}

static double proportion(uint32_t side, uint32_t first)
{
    return side > 0 && first > 0 ? (double)side / first : 1;
}

static void tell_stand_in(const render_job *job, const render_subject *subject,
                          const psk_texture *texture, const char *fault, size_t others)
{
    bool has_name = texture->path && !psk_is_data_uri(texture->path);
    const char *name = has_name ? psk_printable(job->arena, texture->path) : "in the file";
    const char *more = others > 0 ? psk_sprintf(job->arena, " and %zu more", others) : "";

    psk_remark(job->log, PSK_OK, "%s: a soft dot stands in for the texture %.200s%s: %s",
               subject->label, name, more, fault);
}

static void load_images(const render_job *job, const render_subject *subject,
                        const psk_effect *played)
{
    render_image *images = PSK_ARRAY(job->arena, render_image, played->textures.count + 1);
    bool is_square = psk_choice(played, PSK_UNTEXTURED) == PSK_SQUARE;
    const psk_texture *first_lost = NULL;
    const char *first_fault = NULL;
    size_t lost = 0;
    char key[KEY_SIZE];

    images[0] = (render_image){ is_square ? &job->stage->square : &job->stage->dot, 1, 1 };
    for (size_t i = 0; i < played->textures.count; i++) {
        const psk_texture *source = &played->textures.items[i];
        const char *fault;
        const render_texture *texture = render_load_texture(job->arena, subject->assets, source,
                                                            psk_flag(played, PSK_LUMINANCE),
                                                            psk_image_reading_of(played), &fault);

        images[i] = (render_image){ .texture = texture ? texture : &job->stage->dot,
                                    .width = proportion(source->width, played->texture_width),
                                    .height = proportion(source->height, played->texture_height) };
        if (fault && lost++ == 0) {
            first_lost = source;
            first_fault = fault;
        }
    }
    if (first_lost)
        tell_stand_in(job, subject, first_lost, first_fault, lost - 1);
    psk_map_set(job->arena, &subject->assets->images, psk_strdup(job->arena, key_of(key, played)),
                images);
}

const render_image *render_images_of(const render_assets *assets, const psk_effect *played)
{
    char key[KEY_SIZE];

    return psk_map_get(&assets->images, key_of(key, played));
}

void render_load_assets(const render_job *job, const render_subject *subject,
                        const psk_effect *played)
{
    const char *label = subject->label;

    load_images(job, subject, played);
    if (played->textures.count == 0 && psk_path(played, PSK_ANIMATION))
        psk_remark(job->log, PSK_OK, "%s: a soft dot stands in for the animation %.200s", label,
                   psk_path(played, PSK_ANIMATION));
    if (psk_awaits_texture(played))
        psk_remark(job->log, PSK_OK, "%s: " PSK_NAMES_NO_TEXTURE, label);
    render_load_model(job, subject, played);
    PSK_EACH (child, played->children) {
        if (child->merged)
            render_load_assets(job, subject, child->merged);
        else
            psk_remark(job->log, PSK_OK, "%s: the child %.200s cannot be loaded, and is left out",
                       label, child->path ? child->path : "");
    }
    if (played->on_arrival)
        render_load_assets(job, subject, played->on_arrival);
}
