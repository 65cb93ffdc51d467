/* Checks a PixiJS emitter. */
#include "formats/pixi/pixi.h"

#include "shared/values.h"

void pixi_check(psk_checker *c, const psk_use *use)
{
    psk_expect_json(c, "an emitter", use->document->root, PSK_NODE_OBJECT);
}
