#include "psdump/psdump.h"

#define AT(member) offsetof(psdump_settings, member)

static const char *const formats[] = { "table", "json", "csv", NULL };

/* clang-format off */
static const cli_option options[] = {
    { "format", 'f', "FORMAT", CLI_CHOICE, AT(format), formats, "table, json or csv" },
    { "verbose", 'v', NULL, CLI_FLAG, AT(verbose), .help = "show every default in the table, the fine points of how the engine plays the effect, and every item of a list that is otherwise counted" },
    { "summary", 0, NULL, CLI_FLAG, AT(summary), .help = "a row for each use of an effect, costliest first: who uses it, its particles and overdraw, and the first effect that it equals" },
    { "units", 0, NULL, CLI_FLAG, AT(units), .help = "a row for each skill of a unit, costliest first, with all of its effects added up" },
    { "assets", 0, NULL, CLI_FLAG, AT(assets), .help = "a row for each texture and model: what uses it, or that it is unused or missing" },
    { "simulate", 0, "SECONDS", CLI_TEXT, AT(simulate), .help = "show the particles alive over this time, with their centre, spread, size and colour" },
    { "seed", 0, "N", CLI_TEXT, AT(seed), .help = "the simulation's random seed (1)" },
    { "diff", 0, NULL, CLI_FLAG, AT(diff), .help = "show what changed between two files or folders, OLD and NEW; exit with 1 if anything did, and 2 if one has errors" },
    { "texture", 0, "FILE", CLI_SHARED, .help = "the image for an effect that names none, or one that is not there" },
    { "exclude", 0, "GLOB", CLI_SHARED, .help = "pass over these files; may be repeated" },
    { "engine", 0, "NAME", CLI_SHARED, .help = "read the files of its format as megaglest, gae, cocos2d-js, cocos2d-x, cocos2d-x-4, cocos-creator, starling, pixi4 or pixi5 does (auto)" },
    { "no-assets", 0, NULL, CLI_SHARED, .help = "do not check textures and models, nor take the size of a Cocos, Starling or PixiJS effect from its image" },
    { 0 },
};

const cli_tool psdump_tool = {
    "psdump", "[OPTIONS] PATH...",
    "Says what an effect looks like and what it costs, and lists its values in\n"
    "seconds and world units. PATH is a file, a folder, or - for standard input.",
    "  psdump fire.xml                    a table to read\n"
    "  psdump --summary techs/            what is costly, and what is a copy\n"
    "  psdump --units my_mod/             what each skill costs in all\n"
    "  psdump --assets my_mod/            who uses each texture and model\n"
    "  psdump -f csv techs/ > all.csv     a row for each emitter\n"
    "  psdump --diff old/ new/            what changed, and what it costs\n"
    "  psdump --simulate 3 fire.xml       three seconds of it, in numbers\n",
    options,
};
/* clang-format on */
