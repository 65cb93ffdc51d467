#include "psconv/psconv.h"

#define AT(member) offsetof(psconv_settings, member)

/* clang-format off */
static const cli_option options[] = {
    { "to", 't', "FORMAT", CLI_TEXT, AT(convert.to), .help = CLI_TARGETS },
    { "resolve", 0, NULL, CLI_FLAG, AT(convert.resolve), .help = "write psjson that a game can play without knowing the effect's engine" },
    { "scale", 0, "N", CLI_TEXT, AT(scale), .help = "multiply every length by N, which is from 0.001 to 1000" },
    { "output", 'o', "PATH", CLI_TEXT, AT(convert.output), .help = "write to this file, whose extension implies the format, or into this folder" },
    { "force", 0, NULL, CLI_FLAG, AT(convert.force), .help = "overwrite files that differ" },
    { "strict", 0, NULL, CLI_FLAG, AT(convert.strict), .help = "fail rather than approximate or drop a value" },
    { "report", 0, "FILE", CLI_TEXT, AT(convert.report), .help = "write the ledger, which says what became of each value, to FILE as JSON" },
    { "kind", 0, "KIND", CLI_TEXT, AT(convert.kind), PSK_WORDS("unit", "projectile", "splash"),
      "write a Glest unit, projectile or splash effect (a splash if it ends within 5 s, or else a unit effect)" },
    { "engine", 0, "NAME", CLI_TEXT, AT(convert.engine), .help = "write for megaglest, gae, cocos2d-js, cocos2d-x, cocos2d-x-4, cocos-creator, starling, pixi4 or pixi5; an engine of another format than the target says how to read the inputs" },
    { "copy-assets", 0, NULL, CLI_FLAG, AT(copy_assets),
      .help = "bring the children, textures and models along, in a form that the engine draws (the default with -o)" },
    { "no-copy-assets", 0, NULL, CLI_FLAG, AT(convert.no_copy_assets), .help = "copy no children, textures or models, and leave their paths as they are" },
    { "texture", 0, "FILE", CLI_SHARED, .help = "the image for an effect that names none, or one that is not there" },
    { "exclude", 0, "GLOB", CLI_SHARED, .help = "pass over these files; may be repeated" },
    { "compare", 0, NULL, CLI_FLAG, AT(convert.compare), .help = "simulate the source and the output, and report how far they differ" },
    { "no-assets", 0, NULL, CLI_SHARED, .help = "convert even if a texture or model is one that the engine cannot read" },
    { "quiet", 'q', NULL, CLI_FLAG, AT(quiet), .help = "leave out the summary of the ledger" },
    { 0 },
};

const cli_tool psconv_tool = {
    "psconv", "[OPTIONS] INPUT... [--to FORMAT] [-o FILE|DIR]",
    "Converts particle effects, and says what each conversion keeps, approximates,\n"
    "drops and assumes. INPUT is a file, a folder, or - for standard input.",
    "  psconv techs/megapack --to json -o out/    a whole mod, with its textures\n"
    "  psconv fire.xml -o fire.json               one effect; no value is lost\n"
    "  psconv fire.xml --to json                  print it\n"
    "  psconv fire.xml --to json --resolve -o game/\n"
    "  psconv techs/megapack --to godot -o my_game/effects/\n"
    "  psconv fire.xml -o out/fire.txt --compare\n",
    options,
};
/* clang-format on */
