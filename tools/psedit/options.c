#include "psedit/psedit.h"

#define AT(member) offsetof(psedit_settings, member)

/* clang-format off */
static const cli_option options[] = {
    { "diff", 0, NULL, CLI_FLAG, AT(diff), .help = "change nothing, and print a patch that git apply takes" },
    { "check", 0, NULL, CLI_FLAG, AT(check), .help = "with format: change nothing, list the untidy files, and exit with 1 if there are any" },
    { "exclude", 0, "GLOB", CLI_SHARED, .help = "pass over these files; may be repeated" },
    { "engine", 0, "NAME", CLI_SHARED, .help = "read the files of its format as megaglest, gae, cocos2d-js, cocos2d-x, cocos2d-x-4, cocos-creator, starling, pixi4 or pixi5 does (auto)" },
    { 0 },
};

const cli_tool psedit_tool = {
    "psedit", "[OPTIONS] COMMAND ARGUMENT...",
    "Changes particle effects in place, and keeps their comments and layout. An edit\n"
    "that would add an error is refused. Either every file is changed, or none is.\n"
    "\n"
    "Commands:\n"
    "  set NAME=VALUE... PATH...  change values, by psdump's names or the file's own;\n"
    "                             *= multiplies the old value\n"
    "  scale N PATH...            make effects N times as large\n"
    "  move OLD NEW               move an effect or a texture, and update the files\n"
    "                             that refer to it\n"
    "  merge MOD                  keep one of each set of equal effects or textures\n"
    "  format PATH...             tidy the indentation",
    "  psedit set 'size*=1.2' life=2 fire.xml     larger particles that live for 2 s\n"
    "  psedit scale 0.5 units/mage --diff         see what would change\n"
    "  psedit move fire.xml effects/campfire.xml\n"
    "  psedit merge techs/megapack\n"
    "  psedit format --check .                    for CI and pre-commit\n",
    options,
};
/* clang-format on */
