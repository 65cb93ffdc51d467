/* What pskit refuses to go past. The list in pslint(1) is made from these. */
#pragma once

enum {
    PSK_MAX_FILE_SIZE = 16 * 1024 * 1024,
    PSK_MAX_MODEL_SIZE = 80 * 1024 * 1024,
    PSK_MAX_IMAGE_SIZE = 80 * 1024 * 1024,
    PSK_MAX_IMAGE_SIDE = 4096, /* in pixels */
    PSK_MAX_NESTING = 512,
    PSK_MAX_NODES = 1000000, /* in one file, and again in an effect with all its children */
    PSK_MAX_CHILD_DEPTH = 64,
    PSK_MAX_CHILDREN = 1000,
    PSK_MAX_SYSTEMS = 10000,      /* in one scene */
    PSK_MAX_UNKNOWN_KEYS = 10000, /* of a PixiJS emitter, each of which is carried */
    PSK_MAX_GRAPH_POINTS = 10000,
    PSK_MAX_LINE_POINTS = 10000, /* in all the lines of a chain */
    PSK_MAX_FRAMES = 10000,  /* in all the flipbooks of an effect, and again in one frame's count */
    PSK_MAX_STEPS = 100000,  /* of one method of a script */
    PSK_MAX_FINDINGS = 1000, /* of each severity, for one file */
    PSK_MAX_SYNTAX_ERRORS = 100, /* in XML, where any more are mostly echoes of the first */
    PSK_MAX_PARTICLES = 500000,  /* alive in one player */
    PSK_MAX_TICKS = 24000,       /* in one step of a player */
    PSK_MAX_UPDATES = 50000000,  /* of particles, in one step of a player */
};

/* Far above any real value, and low enough that no change of units overflows. */
#define PSK_MAX_NUMBER 1e60
/* For txt and Boo, whose numbers must still be within that after a change of units. */
#define PSK_MAX_UNSCALED (PSK_MAX_NUMBER / 1e20)
