/* What a GameCrom system holds, and a lowered effect in its terms. */
#include "formats/gamecrom/gamecrom.h"

#include "shared/outputs.h"

const psk_target gamecrom_target = {
    .also = PSK_PARAMS(PSK_SHAPE, PSK_BLEND, PSK_FLAT),
    /* The key "looping" says only whether emission ever ends. */
    .lacks = PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_LOOPING),
    .shapes = PSK_BIT(PSK_FAN),
    .blends = PSK_BIT(PSK_ALPHA),
    .is_flat = true,
    .has_byte_colors = true,
};

static void set_flag(psk_effect *effect, const char *key, bool on)
{
    psk_set_extra(effect, psk_field_named(psk_gamecrom.fields, key), key,
                  (psk_value){ .n = { on } });
}

void gamecrom_state(psk_stating *s)
{
    bool ends = psk_acts(s->lowered, PSK_DURATION);

    /* Left out, these would have the engine's own defaults. */
    psk_state_each(s, PSK_PARAMS(PSK_RATE, PSK_DELAY, PSK_LIFE, PSK_SPEED, PSK_ARC, PSK_GRAVITY,
                                 PSK_LOCAL, PSK_SIZE, PSK_COLOR, PSK_OPACITY));
    psk_state_rest(s);
    psk_restate(s, PSK_LOOPING, !ends, PSK_PARAMS(PSK_DURATION), NULL);
    set_flag(s->effect, "playOnStart", true);
    set_flag(s->effect, "destroyWhenDone", ends);
    psk_restate_path(s, PSK_TEXTURE, psk_asset_path(s->conversion, s->played, PSK_TEXTURE), NULL);
    PSK_EACH (child, s->played->children)
        psk_drop(s->conversion->ledger, child->reference,
                 "a GameCrom system cannot refer to another, so convert the child on its own");
}
