/* psview: draws particle effects without their engines. */
#include "psview/psview.h"

#include "base/text.h"

#include <pskit.h>

static size_t side_of(cli *c, const char *text)
{
    return (size_t)cli_number(c, "size", text, PSK_SMALLEST_PANEL, PSK_LARGEST_PANEL);
}

static psk_draw_settings settings_of(cli *c, const psview_settings *given)
{
    psk_draw_settings settings = { .output = given->output,
                                   .sprite_sheet = given->sheet,
                                   .has_seed = given->seed != NULL,
                                   .has_camera = given->camera != NULL,
                                   .background = given->background,
                                   .force = given->force };

    if (given->seed)
        settings.seed = (uint64_t)cli_number(c, "seed", given->seed, 0, 1e15);
    if (given->duration)
        settings.duration = cli_number(c, "duration", given->duration, 0.01, 1e6);
    if (given->distance)
        settings.distance = cli_number(c, "distance", given->distance, 0.01, 1000);
    if (given->camera)
        settings.camera = cli_number(c, "camera", given->camera, 0, 90);
    if (given->size) {
        const char *by = strchr(given->size, 'x');

        settings.width = side_of(c, psk_strndup(c->arena, given->size, strcspn(given->size, "x")));
        settings.height = by ? side_of(c, by + 1) : 0;
    }
    return settings;
}

static void work(cli *c, void *given)
{
    psk_draw_settings settings = settings_of(c, given);
    psk_listener listener = cli_listener(c);

    psk_draw_paths(c->paths.items, c->paths.count, c->options, &settings, &listener);
}

int main(int argc, char **argv)
{
    psview_settings settings = { 0 };

    return cli_main(&psview_tool, argc, argv, &settings, work);
}
