#include "psview/psview.h"

#define AT(member) offsetof(psview_settings, member)

/* clang-format off */
static const cli_option options[] = {
    { "output", 'o', "FILE", CLI_TEXT, AT(output), .help = "FILE.png for a strip of moments, or FILE.gif for a loop" },
    { "sheet", 0, NULL, CLI_FLAG, AT(sheet), .help = "write FILE.png as a transparent sprite sheet, with its atlas in FILE.json" },
    { "size", 0, "N|WxH", CLI_TEXT, AT(size), .help = "the size of one panel in pixels (200 for a strip, 320 for a loop, 160 for a contact sheet, 192 for a sprite)" },
    { "duration", 0, "SECONDS", CLI_TEXT, AT(duration), .help = "show this many seconds, from the start; with --sheet, the length of an endless effect's loop" },
    { "distance", 0, "N", CLI_TEXT, AT(distance), .help = "how far a projectile flies, in world units (10)" },
    { "seed", 0, "N", CLI_TEXT, AT(seed), .help = "the random seed (1)" },
    { "camera", 0, "DEGREES", CLI_TEXT, AT(camera), .help = "how far to look down, from 0 (the side) to 90 (60 for a 3D effect)" },
    { "background", 0, "COLOR", CLI_TEXT, AT(background), .help = "a CSS colour, such as white or #203040; for a PNG also transparent" },
    { "team", 0, "COLOR", CLI_SHARED, .help = "the team's colour, for effects that take it: a CSS colour (red)" },
    { "force", 0, NULL, CLI_FLAG, AT(force), .help = "overwrite a picture or an atlas that psview did not make" },
    { "texture", 0, "FILE", CLI_SHARED, .help = "the image for an effect that names none, or one that is not there" },
    { "exclude", 0, "GLOB", CLI_SHARED, .help = "pass over these files; may be repeated" },
    { "engine", 0, "NAME", CLI_SHARED, .help = "read the files of its format as megaglest, gae, cocos2d-js, cocos2d-x, cocos2d-x-4, cocos-creator, starling, pixi4 or pixi5 does (auto)" },
    { 0 },
};

const cli_tool psview_tool = {
    "psview", "[OPTIONS] INPUT... -o FILE.png|FILE.gif",
    "Draws particle effects without their engines. Several stand side by side on one\n"
    "scale and clock, and a folder gives a contact sheet.",
    "  psview fire.xml -o fire.png                a strip of six moments\n"
    "  psview fire.xml fire.json -o compare.gif   a conversion beside its source\n"
    "  psview techs/megapack -o all.png           every effect of a mod\n"
    "  psview fire.xml --sheet -o sprites.png     frames, and their atlas\n",
    options,
};
/* clang-format on */
