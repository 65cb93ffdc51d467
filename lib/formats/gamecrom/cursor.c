/* What stands at a place in a GameCrom file that is being typed. */
#include "formats/gamecrom/gamecrom.h"

#include "shared/json_cursor.h"

void gamecrom_find_context(psk_checker *c, const psk_use *use, size_t offset,
                           psk_cursor_context *cursor)
{
    psk_json_place place = psk_json_place_at(use->document, offset);
    const psk_node *object = place.object;

    (void)c;
    if (!object)
        return;
    if (gamecrom_is_system(object))
        psk_fill_json_context(&place, psk_gamecrom.fields, cursor);
    else if (psk_equal(object->name, GAMECROM_DATA) ||
             (!object->parent && psk_member(object, "rate")))
        psk_fill_json_context(&place, gamecrom_data_fields, cursor);
}
