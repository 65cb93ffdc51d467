#include "project/edit.h"

void psk_plan_merge(psk_editor *e)
{
    psk_tell(e->run, PSK_BAD_REQUEST, "merge is not built yet");
}
