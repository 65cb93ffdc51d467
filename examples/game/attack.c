#include "attack.h"

#include <SDL.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { MANIFEST_VERSION = 1 };

/* The caller frees the path with SDL_free(). */
static char *path_in(const char *mod, const char *name)
{
    char *path = NULL;

    if (SDL_asprintf(&path, "%s/%s", mod, name) < 0)
        (void)fputs("game: out of memory\n", stderr);
    return path;
}

static json_t *read_manifest(const char *path)
{
    json_error_t error;
    json_t *manifest = json_load_file(path, 0, &error);

    if (!manifest) {
        (void)fprintf(stderr, "game: %s: %s\n", path, error.text);
        (void)fputs("game: psconv MOD --to json --resolve -o FOLDER makes the folder to give\n",
                    stderr);
        return NULL;
    }
    if (json_integer_value(json_object_get(manifest, "pskit-manifest")) == MANIFEST_VERSION)
        return manifest;
    (void)fprintf(stderr, "game: %s is not a manifest of version %d\n", path, MANIFEST_VERSION);
    json_decref(manifest);
    return NULL;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

/* 0 if it is absent. */
static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* An effect that could not be converted is listed with no file. */
static const json_t *projectile_of(const json_t *owner)
{
    const json_t *effects = json_object_get(owner, "effects");

    for (size_t i = 0; i < json_array_size(effects); i++) {
        const json_t *effect = json_array_get(effects, i);

        if (strcmp(text_of(effect, "event"), "projectile") == 0 && *text_of(effect, "file"))
            return effect;
    }
    return NULL;
}

static const json_t *find_projectile(const json_t *manifest, const char *unit)
{
    const json_t *owners = json_object_get(manifest, "owners");

    for (size_t i = 0; i < json_array_size(owners); i++) {
        const json_t *owner = json_array_get(owners, i);
        const json_t *projectile = projectile_of(owner);

        if (projectile && (!unit || strcmp(text_of(owner, "name"), unit) == 0))
            return projectile;
    }
    (void)fprintf(stderr, "game: the mod has no projectile for %s\n", unit ? unit : "any unit");
    return NULL;
}

/* libpskit-play reads no files, so they can come from a game's own archive. */
static psk_file *open_effect(const char *path)
{
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);

    if (!bytes) {
        (void)fprintf(stderr, "game: %s\n", SDL_GetError());
        return NULL;
    }

    psk_file *file = psk_open_memory(bytes, size, path, NULL);

    SDL_free(bytes);
    if (file && !psk_error(file))
        return file;
    (void)fprintf(stderr, "game: %s\n", file ? psk_error(file) : "out of memory");
    psk_close(file);
    return NULL;
}

bool load_attack(attack *loaded, const char *mod, const char *unit)
{
    char *path = path_in(mod, "effects.manifest.json");
    json_t *manifest = path ? read_manifest(path) : NULL;
    const json_t *projectile = manifest ? find_projectile(manifest, unit) : NULL;

    *loaded = (attack){ 0 };
    if (projectile) {
        loaded->path = path_in(mod, text_of(projectile, "file"));
        loaded->file = loaded->path ? open_effect(loaded->path) : NULL;
        loaded->height = number_of(projectile, "height");
        loaded->delay =
            number_of(projectile, "start_time") * number_of(projectile, "cycle_seconds");
    }
    json_decref(manifest);
    SDL_free(path);
    return loaded->file != NULL;
}

void free_attack(attack *loaded)
{
    psk_close(loaded->file);
    SDL_free(loaded->path);
}
