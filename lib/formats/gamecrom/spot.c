/* What stands at a place in a GameCrom file that is being typed. */
#include "formats/gamecrom/gamecrom.h"

#include "format/json_spot.h"

void gamecrom_find_spot(psk_checker *c, const psk_use *use, size_t offset, psk_spot *spot)
{
    psk_json_place place = psk_json_place_at(use->document, offset);
    const psk_node *object = place.object;

    (void)c;
    if (!object)
        return;
    if (gamecrom_is_system(object))
        psk_fill_json_spot(&place, psk_gamecrom.fields, spot);
    else if (psk_equal(object->name, GAMECROM_DATA) ||
             (!object->parent && psk_member(object, "rate")))
        psk_fill_json_spot(&place, gamecrom_data_fields, spot);
}
