#include "project/edit.h"

void psk_plan_move(psk_editor *e)
{
    psk_tell(e->run, PSK_BAD_REQUEST, "move is not built yet");
}
