/* The emitters of a flat effect. */
#include "core/number.h"
#include "formats/godot/godot.h"

#include <math.h>

void godot_fit_flat(godot_part *part)
{
    const psk_profile *p = &part->profile;
    godot_object *emitter = godot_add_emitter(part);
    godot_stop colors[2] = { { .at = 0 }, { .at = 1 } };

    memcpy(colors[0].value, p->color[0], sizeof p->color[0]);
    memcpy(colors[1].value, p->color[1], sizeof p->color[1]);
    godot_set_integer(emitter, "amount", lround(psk_clamp(p->alive, 1, 100000)));
    godot_set_number(emitter, "lifetime", fmax(p->life, 0.01));
    godot_set_vector2(emitter, "gravity", p->acceleration.middle);
    godot_set_resource(emitter, "color_ramp", godot_add_gradient(part->scene, colors, 2));
    godot_schedule(part, emitter, p->delay, p->delay + p->duration);
}
