#include "diag/rules.h"

#include "base/spelling.h"
#include "base/text.h"

const char *const psk_severity_names[] = { [PSK_NOTE] = "note",
                                           [PSK_WARNING] = "warning",
                                           [PSK_ERROR] = "error",
                                           [PSK_SEVERITY_COUNT] = NULL };
const char *const psk_level_names[] = {
    [PSK_LEVEL_DEFAULT] = "default", [PSK_LEVEL_OFF] = "off",     [PSK_LEVEL_NOTE] = "note",
    [PSK_LEVEL_WARNING] = "warning", [PSK_LEVEL_ERROR] = "error", NULL
};

/* Each row: name, severity, summary, explanation, and an example with its format. A test lints
 * every example that has a format, and expects the rule. */
/* clang-format off */
const psk_rule psk_rules[PSK_RULE_COUNT] = {
    [PSK_RULE_SYNTAX] = { "syntax", PSK_ERROR,
        "The file cannot be parsed.",
        "The engine stops at the first such mistake and refuses the file. pslint reads on where it "
        "can, so that one run shows the rest.",
        "glest", "<size value=0.8/>" },
    [PSK_RULE_ENCODING] = { "encoding", PSK_ERROR,
        "The file is not UTF-8 text.",
        "UTF-16, binary data and NUL bytes cannot be read. Save the file as UTF-8, with or without "
        "a byte order mark. Comments may hold any bytes. Where the engine takes the bytes, this is "
        "a warning.",
        NULL, "A file saved from Notepad as \"Unicode\"." },
    [PSK_RULE_MERGE_CONFLICT] = { "merge-conflict", PSK_ERROR,
        "The file holds an unresolved merge conflict.",
        "Version control has left both sides of a change in it, between marker lines. Nothing "
        "else in the file is checked until one side is chosen.",
        "txt", "<<<<<<< HEAD\nemitSpeed = 5;\n=======\nemitSpeed = 8;\n>>>>>>> faster" },
    [PSK_RULE_NOT_AN_EFFECT] = { "not-an-effect", PSK_ERROR,
        "A named file is not a particle effect.",
        "It is in none of the formats that pslint reads, and is no unit, resource or tileset. Pass "
        "--ignore-unknown when another program chooses the files.",
        NULL, "pslint README.md" },
    [PSK_RULE_LIMIT] = { "limit", PSK_ERROR,
        "The file is past one of pskit's limits.",
        "The limits are far above real use, and keep a damaged file from taking all time or "
        "memory. pslint(1) lists them.",
        NULL, "30 effects that each include the next one twice." },
    [PSK_RULE_TOO_MANY_FINDINGS] = { "too-many-findings", PSK_NOTE,
        "A file has more findings than are shown.",
        "It takes the severity of the findings that it stands for. Fix those above it, and run "
        "pslint again.",
        NULL, "A file with 100,000 unknown elements." },
    [PSK_RULE_STRAY_TEXT] = { "stray-text", PSK_WARNING,
        "Text stands outside any statement or element.",
        "It has no effect. It is often a comment without its marks, or a line that lost its start.",
        "txt", "these are the sparks\nemitSpeed = 5;" },
    [PSK_RULE_MISSING_FIELD] = { "missing-field", PSK_ERROR,
        "Something that the engine requires is missing.",
        "The engine refuses the file. A Glest effect is checked as merged with the elements inside "
        "whatever refers to it, so a parent or a unit may supply the field.",
        "glest", "<offset x=\"0\" y=\"0.5\"/>" },
    [PSK_RULE_UNKNOWN_FIELD] = { "unknown-field", PSK_WARNING,
        "The engine does not know this name.",
        "It ignores the value without a word. Names are case-sensitive. In psjson this is an "
        "error, since the value would be lost.",
        "glest", "<relativedirection value=\"false\"/>" },
    [PSK_RULE_DUPLICATE_FIELD] = { "duplicate-field", PSK_WARNING,
        "A field is given twice.",
        "Only one counts: the first in Glest XML, and the last in txt and JSON. In Boo, which does "
        "not compile it, this is an error.",
        "txt", "scaleX = 1.5;\nscaleX = 2;" },
    [PSK_RULE_IGNORED_FIELD] = { "ignored-field", PSK_WARNING,
        "A real field stands where it does nothing.",
        "It belongs to the other engine or to another kind of effect, or another field cancels it.",
        "gamecrom", "{ \"type\": \"ParticleSystem\", \"looping\": true, \"destroyWhenDone\": true }" },
    [PSK_RULE_UNUSED_FIELD] = { "unused-field", PSK_NOTE,
        "A field has no effect with the present settings.",
        "This is often left over from an earlier setting, and is harmless.",
        "glest", "<shape value=\"linear\"><angle value=\"30\"/></shape>" },
    [PSK_RULE_UNDOCUMENTED] = { "undocumented", PSK_WARNING,
        "The engine's documentation does not show this.",
        "It has a plain meaning, and pskit keeps it, but the engine may ignore or refuse it.",
        "txt", "particleLifeMs = 1000 rndRange = 200;" },
    [PSK_RULE_WRONG_TYPE] = { "wrong-type", PSK_ERROR,
        "A value has the wrong type.",
        "A number in quotes is a string, and 1 is not true.",
        "gamecrom", "{ \"type\": \"ParticleSystem\", \"particleData\": { \"rate\": \"20\" } }" },
    [PSK_RULE_INVALID_NUMBER] = { "invalid-number", PSK_ERROR,
        "The engine cannot read this number.",
        "Decimals take a point, never a comma. Glest takes no f after a number and no space behind "
        "it, and a whole number may have no point or exponent.",
        "glest", "<size value=\"0,8\"/>" },
    [PSK_RULE_ODD_NUMBER] = { "odd-number", PSK_WARNING,
        "A number loads, but not as what it seems to be.",
        "An empty value is read as 0, a number that is too large overflows, nan spoils all that is "
        "worked out from it, and a negative size, rate or life does not do what it says.",
        "glest", "<size value=\"\"/>" },
    [PSK_RULE_INVALID_VALUE] = { "invalid-value", PSK_ERROR,
        "A value is not one of those that the field takes.",
        "MegaGlest refuses most of these as it loads. An unknown primitive, mode or trajectory "
        "type passes its validator, and stops the game when the effect first plays.",
        "glest", "<primitive value=\"point\"/>" },
    [PSK_RULE_OUT_OF_RANGE] = { "out-of-range", PSK_ERROR,
        "A number is outside the field's range.",
        "Colours and opacity run from 0 to 1, not to 255. Times, counts and rates cannot be "
        "negative.",
        "glest", "<color red=\"255\" green=\"0.4\" blue=\"0.1\" alpha=\"0.7\"/>" },
    [PSK_RULE_MIN_ABOVE_MAX] = { "min-above-max", PSK_ERROR,
        "A minimum is above its maximum.",
        "Swap the two, or change one. Where the other is only a default that we assume, this is a "
        "warning.",
        "glest", "<radius value=\"0.3\"/>\n<min-radius value=\"0.5\"/>" },
    [PSK_RULE_INVISIBLE] = { "invisible", PSK_WARNING,
        "The effect can never show anything.",
        "It has nothing to draw, never emits a particle, or is hidden both by day and by night.",
        "txt", "imageFileName = spark.png;\nemitSpeed = 0;" },
    [PSK_RULE_POOL_FULL] = { "pool-full", PSK_NOTE,
        "The effect wants more live particles than it can hold.",
        "Glest recycles those with the least energy, so they never reach their last colour and "
        "size. The txt engine pauses until some die. Both are often meant.",
        "txt", "emitSpeed = 3;\nparticleLifeMs = 10000;\nmaxParticles = 10;" },
    [PSK_RULE_INVALID_PATH] = { "invalid-path", PSK_ERROR,
        "The engine refuses a character in this path.",
        "A Glest path may hold only a-z, 0-9, '.', '_', '-' and '/'. MegaGlest's variables work in "
        "the paths of textures and models, but not of effects.",
        "glest", "<texture value=\"true\" path=\"images\\spark.bmp\" luminance=\"true\"/>" },
    [PSK_RULE_MISSING_FILE] = { "missing-file", PSK_ERROR,
        "A texture, model, effect, unit, resource or tileset is not there.",
        "Paths in a Glest effect start from the folder of the unit, resource or tileset that uses "
        "it, and paths in a child from the child's folder. Where no mod refers to the effect and "
        "--root is not given, we cannot be sure of the folder, and this is a warning. It is "
        "also only a warning in a mod's effect that is never loaded, unless you name that file.",
        "glest", "<texture value=\"true\" path=\"nowhere.bmp\" luminance=\"true\"/>" },
    [PSK_RULE_WRONG_CASE] = { "wrong-case", PSK_ERROR,
        "A path differs from its file in letter case.",
        "It works on Windows and fails on Linux. Glest takes no capitals in a path, so there a "
        "file with capitals must be renamed.",
        NULL, "path=\"spark.bmp\", when the file is Spark.bmp" },
    [PSK_RULE_BAD_TEXTURE] = { "bad-texture", PSK_ERROR,
        "The engine cannot read this texture.",
        "Glest chooses a reader by the extension. It takes BMP with 24 bits and bottom-up rows, "
        "uncompressed TGA with 8, 24 or 32 bits and no id field, PNG and JPEG. The same holds "
        "for the textures that a model names. An image that is cut short is an error, unless it "
        "is a PNG that has lost only what follows its pixels. Outside Glest, a cut BMP, TGA or "
        "JPEG is a warning. No image is decoded, so damage inside one is not found.",
        NULL, "A 32-bit BMP, or a PNG renamed to spark.bmp." },
    [PSK_RULE_BAD_MODEL] = { "bad-model", PSK_ERROR,
        "The engine cannot read this model.",
        "A Glest model is a whole .g3d file of version 2, 3 or 4.",
        "glest", "<model value=\"true\" path=\"arrow.obj\"/>" },
    [PSK_RULE_MODEL_TEXTURE] = { "model-texture", PSK_WARNING,
        "A texture that a model names is not there.",
        "MegaGlest puts the name in lower case and looks beside the model, and then tries it as "
        "png, jpg, tga and bmp. If none is there, it logs an error and draws the model without it.",
        NULL, "arrow.g3d names wood.tga, which was left on the artist's machine." },
    [PSK_RULE_MISREAD_TEXTURE] = { "misread-texture", PSK_WARNING,
        "The engine loads a texture, but draws it wrongly.",
        "Its reader knows only the commonest forms of each type of image, and takes any other for "
        "one of those. The message says what the player will see, and how to save the image.",
        NULL, "A grey PNG with alpha, which MegaGlest draws as a solid square." },
    [PSK_RULE_UNKNOWN_MESH] = { "unknown-mesh", PSK_WARNING,
        "meshName is not a mesh of the unit's model.",
        "MegaGlest compares the names exactly. With no match the effect does not follow any mesh, "
        "and the game prints a warning in play.",
        NULL, "<meshName value=\"funnel\"/>, when the model's only mesh is chimney." },
    [PSK_RULE_INCLUDE_CYCLE] = { "include-cycle", PSK_ERROR,
        "An effect includes itself.",
        "Directly or through its children, it would never finish loading. Nor would linked "
        "factions that lead back to each other.",
        NULL, "fire.xml has the child smoke.xml, which has the child fire.xml." },
    [PSK_RULE_OUTSIDE_MOD] = { "outside-mod", PSK_WARNING,
        "A path leaves the mod.",
        "It works only for players who have that other file in the same place.",
        NULL, "path=\"../../../../../megapack/commondata/spark.bmp\"" },
    [PSK_RULE_OUTSIDE_ROOT] = { "outside-root", PSK_WARNING,
        "A file lies outside what pskit may read, so it is not checked.",
        "A mod may be someone else's work, so pskit reads only within the paths that you give and "
        "the mod or git work tree around them, and never in a hidden folder. If you trust the "
        "file, give --root with a folder that holds it.",
        NULL, "particleFileName = ../../private/notes.txt;" },
    [PSK_RULE_UNCHECKED_PATH] = { "unchecked-path", PSK_NOTE,
        "A path cannot be checked from here.",
        "It holds a variable that depends on the player's machine, or leads into a part of the "
        "techtree, or a linked techtree, that this checkout does not have.",
        "glest", "<texture value=\"true\" path=\"$HOME/spark.bmp\" luminance=\"true\"/>" },
    [PSK_RULE_NEVER_LOADED] = { "never-loaded", PSK_WARNING,
        "The engine never reads this part of the mod.",
        "It loads only NAME/NAME.xml for a unit, resource or tileset, and only the first block of "
        "each name. Mistakes in the rest cannot break the game, so they are at most warnings.",
        NULL, "A skill with two <particles> blocks." },
    [PSK_RULE_UNUSED_EFFECT] = { "unused-effect", PSK_NOTE,
        "Nothing in the mod uses this effect.",
        "Its mistakes cannot break the game, so they are at most warnings. Name the file on the "
        "command line to check it at full severity.",
        NULL, "An old_fire.xml beside a unit that no longer names it." },
    [PSK_RULE_SWALLOWED_ELEMENT] = { "swallowed-element", PSK_ERROR,
        "A comment hides the tag that touches it.",
        "MegaGlest cuts out each comment and one more character. If that is the '<' of a tag, the "
        "tag is lost. Where the file loads without it, this is a warning.",
        "glest", "<!-- start size --><size value=\"0.8\"/>" },
    [PSK_RULE_DISABLED_ELEMENT] = { "disabled-element", PSK_WARNING,
        "An element is switched off with '<!'.",
        "The engine skips it, but it is not XML, and it is easy to take for a live element. Make "
        "it a comment.",
        "glest", "<!mode value=\"black\"/>" },
    [PSK_RULE_LOOSE_XML] = { "loose-xml", PSK_WARNING,
        "The engine takes this, but it is not XML.",
        "Editors and other tools will refuse the file or read it differently.",
        "glest", "<offset x=\"0\"y=\"0.5\" z=\"0\"/>" },
    [PSK_RULE_GAE_ONLY] = { "gae-only", PSK_WARNING,
        "The effect works in GAE, but MegaGlest would fail on it.",
        "The file uses something that only GAE has, so --engine auto checked it for GAE. Give "
        "--engine to say which game it is for.",
        "glest", "<color rgba=\"e6661ab3\"/>" },
    [PSK_RULE_BLEND] = { "invalid-blend", PSK_ERROR,
        "A blend factor or equation is not allowed.",
        "GAE has 15 factors and 5 equations, and the destination may not be src_alpha_saturate. "
        "Under an explicit --engine megaglest these elements are only ignored.",
        "glest", "<blend-func src=\"src_alpha\" dest=\"src_alpha_saturate\"/>" },
    [PSK_RULE_ALTERNATIONS_CRASH] = { "alternations-crash", PSK_ERROR,
        "More alternations than energy-max crash the game.",
        "MegaGlest divides by energy-max / alternations, rounded down. Its validator passes the "
        "file, and the game dies when the effect plays.",
        "glest", "<energy-max value=\"40\"/>\n<alternations value=\"50\"/>" },
    [PSK_RULE_NEGATIVE_CRASH] = { "negative-crash", PSK_ERROR,
        "A negative energy-var or radius stops the game.",
        "MegaGlest draws a random number between minus the value and the value. Its validator "
        "passes the file, and the game aborts when the effect plays.",
        "glest", "<energy-var value=\"-5\"/>" },
    [PSK_RULE_ZERO_DIRECTION] = { "zero-direction", PSK_ERROR,
        "A conical effect has a direction of 0, 0, 0.",
        "MegaGlest refuses the file, although direction does not steer a cone.",
        "glest", "<direction x=\"0\" y=\"0\" z=\"0\"/>\n<shape value=\"conical\"><angle value=\"30\"/></shape>" },
    [PSK_RULE_ZERO_ENERGY] = { "zero-energy", PSK_WARNING,
        "energy-max is 0.",
        "A particle is drawn for about one tick, or for as long as energy-var happens to give it, "
        "and never blends to its no-energy colour and size. For still particles with no "
        "energy-var, which is how mods draw shields and range rings, this is a note.",
        "glest", "<energy-max value=\"0\"/>" },
    [PSK_RULE_ZERO_RADIUS] = { "zero-radius", PSK_WARNING,
        "A radius of 0 leaves the particles' life undefined.",
        "MegaGlest scales a particle's energy by its distance over the radius, which is then "
        "0 / 0. Such particles never fade or die, even after the effect stops. Set "
        "radiusBasedStartenergy to false, or use a small radius.",
        "glest", "<radius value=\"0\"/>" },
    [PSK_RULE_WHOLE_SECONDS] = { "whole-seconds", PSK_WARNING,
        "delay and lifetime are cut to whole seconds.",
        "MegaGlest drops the fraction, so 0.5 is 0, and a child with a lifetime of 0 lasts as long "
        "as its parent. For a finer delay, use particleSystemStartDelay, which counts ticks of "
        "1/40 s.",
        NULL, "<delay value=\"0.5\"/> in a child" },
    [PSK_RULE_ENDLESS_SPLASH] = { "endless-splash", PSK_WARNING,
        "A splash never ends.",
        "It ends when emission-rate-fade has worn emission-rate down below 0, so the fade must be "
        "above 0. Otherwise every hit leaves an emitter behind.",
        "glest", "<emission-rate-fade value=\"0\"/>\n<vertical-spread a=\"1\" b=\"0\"/>" },
    [PSK_RULE_SPENT_EMISSION] = { "spent-emission", PSK_WARNING,
        "The emission has faded out before the first particle is born.",
        "emission-rate-fade is taken off emission-rate on every tick, also during "
        "particleSystemStartDelay. A unit effect loses one tick's fade more, and a static one "
        "starts from a rate of 0.",
        "glest", "<emission-rate value=\"3\"/>\n<emission-rate-fade value=\"0.5\"/>\n<particleSystemStartDelay value=\"10\"/>" },
    [PSK_RULE_ZERO_SPREAD] = { "zero-spread", PSK_WARNING,
        "A splash has no spread at all.",
        "MegaGlest takes a particle's direction from the spreads. If all four numbers are 0 there "
        "is none: each particle shows for one tick where it is born, and then vanishes.",
        "glest", "<vertical-spread a=\"0\" b=\"0\"/>\n<horizontal-spread a=\"0\" b=\"0\"/>" },
    [PSK_RULE_STALLED_PROJECTILE] = { "stalled-projectile", PSK_WARNING,
        "A projectile never arrives.",
        "With a trajectory speed of 0 or less it never reaches its target, and does no damage.",
        "glest", "<trajectory type=\"linear\"><speed value=\"0\"/></trajectory>" },
    [PSK_RULE_FAST_PROJECTILE] = { "fast-projectile", PSK_WARNING,
        "A projectile is fast enough to miss.",
        "MegaGlest moves it speed / 40 cells a tick, and lands it only within 0.5 of its target. "
        "Above a speed of 40 it steps over the target at some distances, and then does no damage "
        "and starts no splash. The limit of 25 in the Glest documentation is wrong.",
        "glest", "<trajectory type=\"linear\"><speed value=\"60\"/></trajectory>" },
    [PSK_RULE_STATIC_COUNT] = { "static-count", PSK_NOTE,
        "A static effect is not what the documentation promises.",
        "MegaGlest makes one particle whatever static-particle-count says, and gravity still "
        "pulls on it.",
        "glest", "<static-particle-count value=\"4\"/>" },
    [PSK_RULE_MISSING_SEMICOLON] = { "missing-semicolon", PSK_ERROR,
        "A statement does not end with ';'.",
        "A statement may run over many lines, so without its ';' it runs into the next.",
        "txt", "emitSpeed = 5\nmaxParticles = 20;" },
    [PSK_RULE_VALUE_COUNT] = { "value-count", PSK_ERROR,
        "There are too many or too few values.",
        "An XY key takes two. A graph takes a starting value, then pairs of a value and "
        "milliseconds. A decimal comma makes one value into two.",
        "txt", "velocityXY = 1.5;" },
    [PSK_RULE_WRONG_RANGE] = { "wrong-range", PSK_ERROR,
        "The random range is of the wrong sort for its key.",
        "One number takes rndRange, an XY pair takes rndRangeXY, and a graph takes rndRangeOT.",
        "txt", "velocityXY = 0, -1 rndRange = 0.5;" },
    [PSK_RULE_TIME_RANGE] = { "time-range", PSK_ERROR,
        "A graph's time varies by more than 100%.",
        "In rndRangeOT = O, T, 1.0 is 100%. The oscillation O may vary by more, but the time T "
        "must stay within it.",
        "txt", "oscillationX = 0, 20, 1000 rndRangeOT = 0.5, 1.2;" },
    [PSK_RULE_KEY_CASE] = { "key-case", PSK_WARNING,
        "A key is in the wrong letter case.",
        "pskit takes it for the documented key, but the engine may not.",
        "txt", "prerun = 1000;" },
    [PSK_RULE_ANIMATION] = { "animation", PSK_WARNING,
        "An animation does not fit the rest of the file.",
        "A particle shows an image or an animation, not both. An animation is a Filmstrip .xml or "
        "a Spriter .scml, and has no pivot.",
        "txt", "imageFileName = bird.png;\nanimFileName = bird.scml;" },
    [PSK_RULE_LONG_GRAPH] = { "long-graph", PSK_NOTE,
        "A graph outlasts the particle.",
        "Each time in a graph is the length of one step, not the time since birth. The last steps "
        "are never seen.",
        "txt", "particleLifeMs = 1000;\nscaleParam = 1, 2, 800, 0, 1000;" },
    [PSK_RULE_BARE_PARTICLE_DATA] = { "bare-particle-data", PSK_WARNING,
        "The file holds particleData without its system.",
        "GameCrom needs an object of type ParticleSystem around it.",
        "gamecrom", "{ \"rate\": 20, \"life\": 1.5, \"sizeMin\": 4 }" },
    [PSK_RULE_SPREAD_IN_DEGREES] = { "spread-in-degrees", PSK_WARNING,
        "spread is well above a full circle.",
        "It is in radians, and a full circle is 6.283. A larger number is probably degrees.",
        "gamecrom", "{ \"type\": \"ParticleSystem\", \"particleData\": { \"spread\": 90 } }" },
    [PSK_RULE_PERFORMANCE] = { "performance", PSK_NOTE,
        "The effect goes against GameCrom's performance tips.",
        "They advise textures of at most 32 x 32 pixels, and on mobile devices a rate of at most 30.",
        "gamecrom", "{ \"type\": \"ParticleSystem\", \"particleData\": { \"rate\": 200 } }" },
    [PSK_RULE_UNTYPED_PARAMETER] = { "untyped-parameter", PSK_ERROR,
        "A parameter has no type.",
        "Empeld's particle scripts are not duck-typed, so every parameter needs 'as Type'.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    def spawn(p):\n        pass" },
    [PSK_RULE_METHOD_SIGNATURE] = { "method-signature", PSK_ERROR,
        "One of the engine's methods has the wrong parameters or result.",
        "Empeld calls these methods with fixed parameters, which pskit-psys(5) lists.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    def simulate(p as Particle):\n        pass" },
    [PSK_RULE_UNKNOWN_MEMBER] = { "unknown-member", PSK_ERROR,
        "A Particle or ParticleBlendMode has no such member.",
        "The script does not compile.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    def spawn(p as Particle):\n        p.Color = Rgba(1f, 0f, 0f, 1f)" },
    [PSK_RULE_UNKNOWN_NAME] = { "unknown-name", PSK_WARNING,
        "A script uses a name that it does not define, and that Boo does not have.",
        "The script does not compile, unless Empeld supplies the name without documenting it.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    AutoGravity = True" },
    [PSK_RULE_UNMADE_RANDOM] = { "unmade-random", PSK_WARNING,
        "A Random is used, but never made.",
        "The field stays null, so the script fails at its first random number.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    dice as Random\n    def spawn(p as Particle):\n        p.Size = dice.NextDouble()" },
    [PSK_RULE_PARTICLE_BUDGET] = { "particle-budget", PSK_WARNING,
        "One system needs more particles than the world shows.",
        "Empeld shows 500 particles by default, for all systems together.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    SpawnRate = 0.001f" },
    [PSK_RULE_UNREAD_CODE] = { "unread-code", PSK_NOTE,
        "pskit does not follow this part of a script.",
        "It may be valid Boo. It is not fully checked, a conversion names it in the ledger, and "
        "psjson keeps its text.",
        "psys", "class ParticleController:\n    Texture = \"spark.png\"\n    def spawn(p as Particle):\n        p.Size = [1f, 2f][0]" },
    [PSK_RULE_EMBEDDED_IMAGE] = { "embedded-image", PSK_ERROR, "An engine cannot unpack the image inside the effect.",
        "It must be base64 of a gzipped PNG or TIFF. Cocos2d-JS always unpacks it, and the other "
        "Cocos engines only if the texture's file is not there, so with that file this is a warning. "
        "Where only the packing is wrong, --fix embeds the same picture as a gzipped PNG.",
        NULL, "A textureImageData that lost its end when it was pasted." },
    [PSK_RULE_EMBEDDED_TIFF] = { "embedded-tiff", PSK_WARNING, "The image inside the effect is a TIFF.",
        "Particle Designer writes one, and cocos2d-x 4 no longer reads it. --fix embeds the same "
        "picture as a PNG. Where the engine does not need the image, this is a note.",
        NULL, "A plist from Particle Designer 1, with its texture embedded." },
    [PSK_RULE_UNSEEN_BIRTHS] = { "unseen-births", PSK_NOTE, "The variance of a life is above the life.",
        "A particle that draws a life of 0 or less uses up a birth and is never seen. cocos2d-x "
        "loses more, since a live particle goes with the last one in its pool.",
        "pex", "<particleEmitterConfig>\n<particleLifeSpan value=\"1\"/>\n<particleLifespanVariance value=\"3\"/>\n</particleEmitterConfig>" },
    [PSK_RULE_ENGINES_DIFFER] = { "engines-differ", PSK_WARNING, "One engine plays this value in a way of its own.",
        "The effect will not look the same in each engine of its family, or as it did in the "
        "editor. The message says which does what. --engine names the game's.",
        "cocos", "<plist><dict>\n<key>maxParticles</key><integer>50</integer>\n<key>yCoordFlipped</key><integer>-1</integer>\n</dict></plist>" },
    [PSK_RULE_LIST_CRASH] = { "list-crash", PSK_ERROR, "A PixiJS list of values over life crashes the game.",
        "Unless it is stepped, the engine looks for a key after the particle's age, and throws inside the game's "
        "update loop if there is none. That happens with one key, with two equal values, with a last time below 1, "
        "and with an ease that runs past the last time. The fixes keep the values that the list gives.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1, \"behaviors\": [\n"
        "  { \"type\": \"alpha\", \"config\": { \"alpha\": { \"start\": 1, \"end\": 1 } } } ] }" },
    [PSK_RULE_LOST_DIRECTION] = { "lost-direction", PSK_WARNING, "A PixiJS speed list starts at 0, rests there, or goes below it.",
        "The engine keeps a particle's direction only in its velocity. At 0 the direction is gone for good, and "
        "below 0 it is reversed in every frame.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1, \"behaviors\": [\n"
        "  { \"type\": \"moveSpeed\", \"config\": { \"speed\": { \"start\": 0, \"end\": 90 } } } ] }" },
    [PSK_RULE_PATH_EXPRESSION] = { "path-expression", PSK_ERROR, "The engine cannot use a PixiJS path.",
        "It takes out every character and name that it does not know, and runs the rest. Where that still works, "
        "or version 4 goes on without the path, this is a warning. pslint only parses the expression.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1, \"behaviors\": [\n"
        "  { \"type\": \"movePath\", \"config\": { \"path\": \"x^2\",\n"
        "    \"speed\": { \"start\": 90, \"end\": 10 } } } ] }" },
    [PSK_RULE_UNKNOWN_BEHAVIOR] = { "unknown-behavior", PSK_WARNING, "particle-emitter has no behaviour of this type.",
        "It logs an error and skips the behaviour. If your game registers its own, turn this rule off.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1, \"behaviors\": [\n"
        "  { \"type\": \"gravity\", \"config\": {} } ] }" },
    [PSK_RULE_UNKNOWN_SHAPE] = { "unknown-shape", PSK_ERROR, "particle-emitter has no spawn shape of this type.",
        "It throws on loading. A name that is like none of the engine's may be one that the game registers, so "
        "with no --engine it gets only a warning.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1, \"behaviors\": [\n"
        "  { \"type\": \"spawnShape\", \"config\": { \"type\": \"ring\", \"data\": {} } } ] }" },
    [PSK_RULE_OLD_CONFIG] = { "old-config", PSK_NOTE, "A PixiJS emitter is in the format of pixi-particles 4.",
        "The makers' editor still writes this. particle-emitter 5 throws on it unless the game calls "
        "upgradeConfig(), so with --engine pixi5 it is a warning. psconv --to pixi upgrades the file.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1,\n"
        "  \"pos\": { \"x\": 0, \"y\": 0 }, \"alpha\": { \"start\": 1, \"end\": 0 } }" },
    [PSK_RULE_UPGRADE_DIFFERS] = { "upgrade-differs", PSK_WARNING, "An older PixiJS emitter acts differently in versions 4 and 5.",
        "Where one of them throws, this is a warning, or an error if --engine names that one. Where the effect "
        "only looks different, it is a note, or a warning with --engine pixi5.",
        "pixi", "{ \"lifetime\": { \"min\": 1, \"max\": 2 }, \"frequency\": 0.1,\n"
        "  \"pos\": { \"x\": 0, \"y\": 0 }, \"acceleration\": { \"x\": 0, \"y\": 90 } }" },
    [PSK_RULE_FORMAT_VERSION] = { "format-version", PSK_ERROR,
        "The psjson file is of a version that this pskit does not read, or has a key that is newer than its version.",
        "If a newer pskit wrote it, upgrade: reading it here could lose values. If you added the key, raise the version.",
        "psjson", "{ \"psjson\": 99 }" },
    [PSK_RULE_UNKNOWN_RULE] = { "unknown-rule", PSK_ERROR,
        "A 'pslint:' comment names no rule that exists.",
        "It silences nothing. pslint --list-rules shows the names.",
        "glest", "<!-- pslint: ignore out-of-rage -->\n<size value=\"0.8\"/>" },
    [PSK_RULE_UNUSED_SUPPRESSION] = { "unused-suppression", PSK_WARNING,
        "A 'pslint: ignore' comment silences nothing.",
        "It covers only the next statement or element. Remove it, so that it does not hide a "
        "later mistake.",
        "glest", "<!-- pslint: ignore out-of-range -->\n<size value=\"0.8\"/>" },
    [PSK_RULE_OVER_BUDGET] = { "over-budget", PSK_ERROR,
        "A use of an effect, or a skill, costs more than the budget in .pslint.json.",
        "Its particles or its overdraw, children included, are above what the mod allows itself. "
        "psdump --summary shows the same figures. The finding is at the value most to blame, "
        "which may be in an override or a child. For the budget of a skill, it is at the skill, "
        "and psdump --units shows the figures. With no budget, nothing is checked.",
        NULL, "A size of 500, with \"budget\": {\"overdraw\": 200} in .pslint.json." },
};
/* clang-format on */

const psk_rule_trait psk_rule_traits[PSK_RULE_COUNT] = {
    [PSK_RULE_MISSING_FIELD] = { .depends_on_use = true },
    [PSK_RULE_MISSING_FILE] = { .needs_files = true, .depends_on_use = true },
    [PSK_RULE_OVER_BUDGET] = { .depends_on_use = true },
    [PSK_RULE_WRONG_CASE] = { .needs_files = true },
    [PSK_RULE_BAD_TEXTURE] = { .needs_files = true },
    [PSK_RULE_EMBEDDED_IMAGE] = { .needs_files = true },
    [PSK_RULE_EMBEDDED_TIFF] = { .needs_files = true },
    [PSK_RULE_BAD_MODEL] = { .needs_files = true },
    [PSK_RULE_MODEL_TEXTURE] = { .needs_files = true },
    [PSK_RULE_MISREAD_TEXTURE] = { .needs_files = true },
    [PSK_RULE_UNKNOWN_MESH] = { .needs_files = true, .depends_on_use = true },
    [PSK_RULE_INCLUDE_CYCLE] = { .needs_files = true },
    [PSK_RULE_OUTSIDE_MOD] = { .needs_files = true },
    [PSK_RULE_OUTSIDE_ROOT] = { .needs_files = true },
    [PSK_RULE_UNCHECKED_PATH] = { .needs_files = true },
};

psk_rule_id psk_rule_named(const char *name)
{
    size_t id = 0;

    while (id < PSK_RULE_COUNT && !psk_equal(psk_rules[id].name, name))
        id++;
    return (psk_rule_id)id;
}

const char *psk_unknown_rule(psk_arena *arena, const char *typed)
{
    const char *closest = psk_closest_rule(typed);

    if (closest)
        return psk_sprintf(arena, "there is no rule called %s; did you mean %s?", typed, closest);
    return psk_sprintf(arena, "there is no rule called %s; --list-rules shows them", typed);
}

const char *psk_closest_rule(const char *typed)
{
    psk_speller speller = { .typed = typed };

    for (size_t id = 0; id < PSK_RULE_COUNT; id++)
        psk_spell(&speller, psk_rules[id].name);
    return speller.best;
}
