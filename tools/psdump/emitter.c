/* What follows from an emitter's parameters. */
#include "psdump/psdump.h"

#include <math.h>
#include <pskit.h>

psdump_emitter psdump_emitter_of(psk_arena *arena, const char *file, const char *label,
                                 const psk_effect *stated, const psk_effect *played)
{
    return (psdump_emitter){
        .arena = arena, .file = file, .label = label, .stated = stated, .played = played
    };
}

psk_summary psdump_summary_of(const psdump_emitter *emitter)
{
    psk_summary summary = { .alive = NAN, .overdraw = NAN, .duration = NAN, .reach = NAN };

    if (!emitter->is_unloaded && !psk_summarize(emitter->played, &summary))
        psk_out_of_memory(emitter->arena);
    return summary;
}

const psk_value *psdump_value_of(const psdump_emitter *emitter, psk_param param)
{
    return emitter->stated->values[param] ? emitter->stated->values[param]
                                          : emitter->played->values[param];
}
