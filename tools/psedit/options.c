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

static const cli_command commands[] = {
    [PSK_EDIT_SET] = { "set", "NAME=VALUE... PATH...", "change values",
        "Changes values in each effect of the paths, and nothing else in its file. A NAME\n"
        "is one that psdump shows, with psdump's units, or the file's own name for it.\n"
        "NAME*=N multiplies the old value. A missing field is added. With - as the path,\n"
        "it edits standard input and prints the result.",
        "  psedit set life=2 fire.xml                 particles live for 2 seconds\n"
        "  psedit set 'size*=1.2' units/mage          the quotes keep * from the shell\n"
        "  psedit set emission-rate=5 fire.xml --diff\n" },
    [PSK_EDIT_SCALE] = { "scale", "N PATH...", "make effects N times as large",
        "Multiplies every length by N, from 0.001 to 1000, so that each effect looks the\n"
        "same at another size. With - as the path, it edits standard input and prints the\n"
        "result.",
        "  psedit scale 2 fire.xml\n"
        "  psedit scale 0.5 units/mage --diff\n" },
    [PSK_EDIT_MOVE] = { "move", "OLD NEW", "move an effect or a texture, and update its uses",
        "Moves or renames an effect or a texture. The files that refer to it are updated,\n"
        "and so are its own paths. If NEW is a folder, or ends with /, the file keeps its\n"
        "name. Missing folders are made, and no file is replaced.",
        "  psedit move fire.xml campfire.xml\n"
        "  psedit move units/mage/glow.bmp images/ --diff\n" },
    [PSK_EDIT_MERGE] = { "merge", "MOD", "keep one of each set of equal effects or textures",
        "Keeps one of each set of equal effects or textures, removes the others, and\n"
        "updates the files that refer to them. Every unit plays what it played before.",
        "  psedit merge techs/megapack --diff\n"
        "  psedit merge techs/megapack\n" },
    [PSK_EDIT_FORMAT] = { "format", "[--check] PATH...", "tidy the indentation",
        "Tidies the indentation, and keeps comments and values. Formatting twice changes\n"
        "nothing. With - as the path, it tidies standard input and prints the result.",
        "  psedit format techs/megapack\n"
        "  psedit format --check .                    for CI and pre-commit\n" },
    { 0 },
};

/* A path with a '=' in it can be told apart by a folder before it, as in ./a=b.xml. */
bool psedit_is_assignment(const char *word)
{
    size_t size = strcspn(word, "=/\\");

    return word[size] == '=' ||
           (size > 0 && word[size - 1] != '.' && psk_starts_with(word + size, "/="));
}

const cli_tool psedit_tool = {
    "psedit", "[OPTIONS] COMMAND ARGUMENT...",
    "Changes particle effects in place, and keeps their comments and layout. An edit\n"
    "that would add an error is refused. Either every file is changed, or none is.",
    "  psedit set 'size*=1.2' life=2 fire.xml     larger particles that live for 2 s\n"
    "  psedit scale 0.5 units/mage --diff         see what would change\n"
    "  psedit move fire.xml effects/campfire.xml\n"
    "  psedit merge techs/megapack\n"
    "  psedit format --check .                    for CI and pre-commit\n"
    "  psedit set --help                          more about one command\n",
    options, commands, psedit_is_assignment,
};
/* clang-format on */
