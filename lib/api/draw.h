/* What drawing in memory and drawing to files share. */
#pragma once

#include "api/object.h"
#include "project/run.h"
#include "render/render.h"

/* Sets up a job with no subjects. False, with a message, if the settings make no sense. */
bool psk_start_drawing(psk_run *run, const psk_draw_settings *settings, render_job *job);
/* False, with a message, if one picture cannot have so many effects. */
bool psk_may_draw_so_many(psk_run *run, size_t count);
/* Draws the job, and tells what there is to say of it. */
render_result psk_finish_drawing(psk_run *run, render_job *job);
/* For a picture whose name ends in ".png". */
const char *psk_atlas_name(psk_arena *arena, const char *picture);
