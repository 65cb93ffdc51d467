/* Every variable, method and particle field of an Empeld script. */
#include "formats/empeld/empeld.h"

#define NUMBER PSK_TYPE_NUMBER
#define BOOL PSK_TYPE_BOOL
#define VECTOR PSK_TYPE_VECTOR
#define SOUND PSK_TYPE_GROUP, .members = PSK_FIELDS(sound)

/* clang-format off */
static const psk_field sound[] = {
    { "file", PSK_TYPE_TEXT, .help = "The sound's file." },
    { "gain", NUMBER, .help = "Its loudness." },
    { "pitch", NUMBER, .help = "Its pitch." },
    { "variance", NUMBER, .help = "How much the pitch varies." },
    { "min_dist", NUMBER, .help = "The least distance." },
    { "max_dist", NUMBER, .help = "The greatest distance." },
};

static const psk_field variables[] = {
    { "Texture", PSK_TYPE_PATH, PSK_REQUIRED, .param = PSK_TEXTURE, .help = "The particle's image, from the script's folder." },
    { "AudioSpawn", SOUND, .help = "A SoundDescriptor, played at each birth." },
    { "AudioChildSpawn", SOUND, .help = "A SoundDescriptor, played when a child is born." },
    { "AudioDie", SOUND, .help = "A SoundDescriptor, played at each death." },
    { "ParticleLife", NUMBER, PSK_HAS_MIN | PSK_CUSTOMARY, .fallback = "5", .param = PSK_LIFE, .unit = "s", .help = "A particle's life." },
    { "SystemLife", NUMBER, PSK_HAS_MIN, .param = PSK_DURATION, .unit = "s", .help = "The system's life, which is otherwise unlimited." },
    { "SpawnRate", NUMBER, PSK_CUSTOMARY | PSK_MAPPED_BY_CODE, .fallback = "0.1", .param = PSK_RATE, .unit = "s", .help = "The delay between births, which must be above 0." },
    { "PerParticleBillboard", BOOL, PSK_IS_ASSUMED, .fallback = "false", .help = "Each particle is turned to the camera on its own, which is slower." },
    { "AutoGravity", BOOL, .fallback = "false", .help = "Gravity is added to Acc." },
    { "Collision", BOOL, PSK_IS_ASSUMED, .fallback = "false", .param = PSK_COLLIDES, .help = "Particles hit things." },
    { "DieOnCollision", BOOL, .fallback = "true", .param = PSK_DIES_ON_COLLISION, .help = "They then die. Otherwise collide is called, or they bounce." },
    { "Wind", NUMBER, .fallback = "1", .help = "How strongly the wind acts." },
};

static const psk_field particle[BOO_FIELD_COUNT] = {
    [BOO_POS] = { "Pos", VECTOR, .param = PSK_OFFSET, .help = "A Vector3d: the position. Z is up." },
    [BOO_VEL] = { "Vel", VECTOR, .param = PSK_VELOCITY, .help = "A Vector3d: the velocity." },
    [BOO_ACC] = { "Acc", VECTOR, .param = PSK_ACCELERATION, .help = "A Vector3d: the acceleration." },
    [BOO_TEX_U] = { "TexU", VECTOR, .help = "A Vector2: one corner of the texture, at first (0, 0)." },
    [BOO_TEX_V] = { "TexV", VECTOR, .plain = 1, .help = "A Vector2: the other corner, at first (1, 1)." },
    [BOO_COL] = { "Col", PSK_TYPE_COLOR, .param = PSK_COLOR, .help = "An Rgba: the colour, at first white." },
    [BOO_SIZE] = { "Size", NUMBER, .fallback = "1", .param = PSK_SIZE, .help = "The width." },
    [BOO_LIFE] = { "Life", NUMBER, .help = "How far it is through its life, from 0 to 1." },
    [BOO_LIFESPAN] = { "Lifespan", NUMBER, .param = PSK_LIFE, .unit = "s", .help = "Its life, at first ParticleLife." },
    [BOO_CHILD] = { "Child", PSK_TYPE_INTEGER, .fallback = "0", .help = "1 for a child, 2 for a child's child." },
    [BOO_BLEND_MODE] = { "BlendMode", PSK_TYPE_CHOICE, .param = PSK_BLEND,
        .choices = PSK_WORDS("Undefined", "MaskAdd", "MaskAlpha", "Additive", "Screen", "Multiply"),
        .means = PSK_WORDS("", "masked-additive", "alpha", "additive", "screen", "multiply"), .help = "A ParticleBlendMode." },
};

static const psk_field methods[EMPELD_METHOD_COUNT] = {
    [EMPELD_SIMULATE] = { "simulate", .min = 2, .unit = "(p as Particle, d as single)", .help = "Moves a particle on by d seconds." },
    [EMPELD_SPAWN] = { "spawn", .min = 1, .unit = "(p as Particle)", .help = "Sets up a new particle." },
    [EMPELD_DIE] = { "die", .min = 1, .unit = "(p as Particle) as int", .help = "Returns how many children a dying particle has." },
    [EMPELD_SPAWN_CHILD] = { "spawnChild", .min = 1, .unit = "(p as Particle)", .help = "Sets up a new child." },
    [EMPELD_NEXT_SPAWN] = { "nextSpawn", .min = 0, .unit = "() as single", .help = "Returns the delay until the next birth." },
    [EMPELD_COLLIDE] = { "collide", .min = 1, .unit = "(p as Particle)", .help = "Called when a particle hits something." },
};

static const psk_field extras[] = {
    { "TexU", VECTOR, PSK_ALWAYS_MATTERS, .help = "TexU, where spawn sets it. The third number is 0." },
    { "TexV", VECTOR, PSK_ALWAYS_MATTERS, .help = "TexV, likewise." },
    { EMPELD_HEADER_KEY, PSK_TYPE_TEXT, .help = "The code that stands outside the class." },
    { EMPELD_MEMBERS_KEY, PSK_TYPE_TEXT, .help = "The code of the members that pskit did not read." },
    { EMPELD_VERBATIM_KEY, BOOL, .help = "members holds all the methods, which are written back as they are." },
};

static const psk_assumption assumptions[] = {
    { "lengths", "A length of 1 is one world unit." },
    { "nextSpawn", "nextSpawn stands in place of SpawnRate.",
      { PSK_GAP } },
    { "gravity", "AutoGravity pulls at 9.81 units a second squared." },
    { "system life", "Particles live out their life after SystemLife ends.",
      { PSK_DURATION } },
    { "children", "A child is born where its parent died, with its parent's colour, and with the defaults for the rest.",
      { PSK_INHERIT_COLOR } },
    { "blending", "Undefined and MaskAlpha are ordinary alpha blending, and MaskAdd is additive." },
    { "collisions", "The only thing to hit is level ground at height 0, and the default bounce loses no speed.",
      { PSK_COLLIDES } },
    { 0 },
};
/* clang-format on */

const psk_fields empeld_particle_fields = PSK_FIELDS(particle);
const psk_fields empeld_methods = PSK_FIELDS(methods);
const psk_field *const empeld_blend_field = &particle[BOO_BLEND_MODE];

static psk_claim sniff(const char *bytes, bool named, bool has_extension)
{
    const char *found = strstr(bytes, "class ParticleController");

    (void)named;
    if (found && found - bytes >= 7 && psk_starts_with(found - 7, "public "))
        found -= 7;
    if (found && (found == bytes || found[-1] == '\n'))
        return psk_claim_by(PSK_BY_MARKER);
    return psk_claim_by(has_extension ? PSK_BY_NAME : PSK_UNCLAIMED);
}

const psk_format psk_empeld = {
    .name = "psys",
    .extension = ".psys",
    .title = "an Empeld script",
    .comment_start = "#",
    .fields = PSK_FIELDS(variables),
    .extras = PSK_FIELDS(extras),
    .assumptions = assumptions,
    .sniff = sniff,
    .read = boo_read,
    .check = empeld_check,
    .lift = empeld_lift,
    .find_context = empeld_find_context,
    .interpret = empeld_interpret,
    .plain_code = empeld_plain_code,
    .holds = &empeld_target,
    .state = empeld_state,
    .write = empeld_write,
};

const psk_field *empeld_method_row(const char *name)
{
    PSK_EACH_FIELD (method, empeld_methods)
        if ((name[0] | 0x20) == method->name[0] && psk_equal(name + 1, method->name + 1))
            return method;
    return NULL;
}

boo_type empeld_type_of(const psk_field *variable)
{
    if (variable->type == PSK_TYPE_GROUP)
        return BOO_SOUND;
    return variable->type == PSK_TYPE_PATH ? BOO_STRING
           : variable->type == BOOL        ? BOO_BOOL
                                           : BOO_NUMBER;
}
