#include "project/edit.h"

void psk_plan_format(psk_editor *e)
{
    psk_tell(e->run, PSK_BAD_REQUEST, "format is not built yet");
}
