#include "render/parts.h"

void render_default_size(render_stage *stage, size_t side)
{
    if (stage->width == 0)
        stage->width = stage->height = side;
}

render_result render_picture(render_job *job)
{
    if (job->subjects.count > RENDER_MOST_SIDE_BY_SIDE)
        job->is_contact_sheet = true;
    render_make_stand_ins(job->stage);
    render_aim_cameras(job);
    return job->is_sprite_sheet ? render_sprite_sheet(job) : render_panels(job);
}
