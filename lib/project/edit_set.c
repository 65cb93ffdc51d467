#include "project/edit.h"

void psk_plan_set(psk_editor *e)
{
    psk_tell(e->run, PSK_BAD_REQUEST, "set is not built yet");
}

void psk_plan_scale(psk_editor *e)
{
    psk_tell(e->run, PSK_BAD_REQUEST, "scale is not built yet");
}
