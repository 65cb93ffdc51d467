/* What player.wasm has beside libpskit-play: the calls whose structs or 64-bit numbers JavaScript
 * cannot pass. web/src/player/module.ts declares all that it exports. */
#include <pskit.h>

#include "sim/state.h"

#include <emscripten.h>

/* web/src/player/ reads these structs in place, by words of four bytes. */
#define IS_AT_WORD(type, member, word) _Static_assert(offsetof(type, member) == 4 * (word), #member)
IS_AT_WORD(psk_emitter, effect, 0);
IS_AT_WORD(psk_emitter, particles, 1);
IS_AT_WORD(psk_emitter, count, 2);
IS_AT_WORD(psk_emitter, weight, 4);
IS_AT_WORD(psk_emitter, position, 6);
IS_AT_WORD(psk_emitter, heading, 9);
IS_AT_WORD(psk_emitter, shows_model, 12);
IS_AT_WORD(psk_summary, is_capped, 10);
_Static_assert(sizeof(psk_particle) == 13 * sizeof(float), "psk_particle");

EMSCRIPTEN_KEEPALIVE const psk_effect *child_effect(const psk_effect *effect, size_t index);
EMSCRIPTEN_KEEPALIVE const char *setting_text(const psk_effect *effect, const char *name);
EMSCRIPTEN_KEEPALIVE double setting_number(const psk_effect *effect, const char *name, size_t part);
EMSCRIPTEN_KEEPALIVE const char *frame_path(const psk_effect *effect, size_t flipbook,
                                            size_t index);
EMSCRIPTEN_KEEPALIVE psk_player *new_player(const psk_effect *effect, double seed, size_t most);
EMSCRIPTEN_KEEPALIVE size_t emitter_capacity(const psk_player *player, size_t index);

/* NULL past the last one. */
const psk_effect *child_effect(const psk_effect *effect, size_t index)
{
    psk_link child;

    return psk_child_at(effect, index, &child) ? child.effect : NULL;
}

const char *setting_text(const psk_effect *effect, const char *name)
{
    return psk_get(effect, name).text;
}

double setting_number(const psk_effect *effect, const char *name, size_t part)
{
    return psk_get(effect, name).numbers[part];
}

/* NULL past the last one. */
const char *frame_path(const psk_effect *effect, size_t flipbook, size_t index)
{
    psk_frame_info frame;

    return psk_get_frame(effect, flipbook, index, &frame) ? frame.path : NULL;
}

psk_player *new_player(const psk_effect *effect, double seed, size_t most)
{
    return psk_player_new_within(effect, (uint64_t)seed, most);
}

/* The length of its array of particles, so that one view of that serves for every step. */
size_t emitter_capacity(const psk_player *player, size_t index)
{
    return player->nodes.items[index]->capacity;
}
