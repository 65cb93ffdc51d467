#include "pslint/pslint.h"

#define AT(member) offsetof(pslint_settings, member)

/* clang-format off */
static const cli_option options[] = {
    { "format", 'f', "FORMAT", CLI_CHOICE, AT(format), PSK_WORDS("text", "short", "json", "sarif", "github", "gitlab"),
      "text, short, json, sarif, github or gitlab" },
    { "engine", 0, "NAME", CLI_SHARED, .help = "check the files of its format for megaglest, gae, cocos2d-js, cocos2d-x, cocos2d-x-4, cocos-creator, starling, pixi4 or pixi5 (auto)" },
    { "severity", 0, "LEVEL", CLI_SHARED, .help = "show findings of this level and above: note, warning or error (warning)" },
    { "strict", 0, NULL, CLI_FLAG, AT(lint.strict), .help = "exit 1 on warnings too" },
    { "no-assets", 0, NULL, CLI_SHARED, .help = "do not look for textures and models" },
    { "fix", 0, NULL, CLI_FLAG, AT(lint.fix), .help = "apply the fixes that have one right answer" },
    { "diff", 0, NULL, CLI_FLAG, AT(lint.preview), .help = "show those fixes as a patch, and change nothing" },
    { "unsafe-fixes", 0, NULL, CLI_FLAG, AT(lint.unsafe_fixes), .help = "with --fix or --diff: also apply fixes that are guesses, or that change what a working file does" },
    { "select", 0, "RULES", CLI_SHARED, .help = "report only these rules, notes too, with commas between" },
    { "ignore", 0, "RULES", CLI_SHARED, .help = "do not report these rules" },
    { "exclude", 0, "GLOB", CLI_SHARED, .help = "do not report on these files; may be repeated" },
    { "config", 0, "FILE", CLI_SHARED, .help = "use FILE in place of the nearest .pslint.json" },
    { "baseline", 0, "FILE", CLI_TEXT, AT(lint.baseline), .help = "report only the findings that FILE does not know" },
    { "write-baseline", 0, "FILE", CLI_TEXT, AT(lint.write_baseline), .help = "record the findings in FILE, in place of reporting them" },
    { "no-baseline", 0, NULL, CLI_FLAG, AT(lint.no_baseline), .help = "report known findings too, whatever .pslint.json says" },
    { "ignore-unknown", 0, NULL, CLI_SHARED, .help = "pass over named files that are not effects" },
    { "stdin-filename", 0, "PATH", CLI_TEXT, AT(lint.input_name), .help = "check standard input as if it were at PATH" },
    { "server", 0, NULL, CLI_FLAG, AT(server), .help = "be a language server on standard input and output" },
    { "stdio", 0, NULL, CLI_FLAG, AT(stdio), .help = "with --server: changes nothing, for the editors that pass it" },
    { "statistics", 0, NULL, CLI_FLAG, AT(statistics), .help = "count the findings by rule" },
    { "verbose", 'v', NULL, CLI_FLAG, AT(lint.verbose), .help = "list the files that were passed over" },
    { "list-rules", 0, NULL, CLI_FLAG, AT(list_rules), .help = "list the rules" },
    { "explain", 0, "RULE", CLI_TEXT, AT(explain), .help = "explain a rule" },
    { 0 },
};

const cli_tool pslint_tool = {
    "pslint", "[OPTIONS] [PATH...]",
    "Checks particle effects, and the mods that use them. PATH is a file, a folder,\n"
    "or - for standard input. With none, it is the current folder.",
    "  pslint techs/megapack              check a whole mod\n"
    "  pslint units/mage/mage.xml         check the effects that one unit uses\n"
    "  pslint --diff                      see what --fix would fix\n"
    "  pslint --engine megaglest -f github\n"
    "                                     annotate a pull request\n",
    options,
};
/* clang-format on */
