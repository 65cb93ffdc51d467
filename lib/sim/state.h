/* What a player holds.
 *
 * The effect and each of its children is a *node*, with one pool of particles. A *source* is one
 * running emitter of a node. Most nodes have one, but a child that follows particles, or starts at
 * their deaths, has one for each. All is allocated when the player is made. */
#pragma once

#include "model/look.h"

#include "sim/flight.h"
#include "sim/player.h"

/* What has run away farther than this is no longer in the world. */
#define SIM_FARTHEST 1e9F

typedef struct sim_source sim_source;
typedef struct sim_node sim_node;

/* Lengths are units, and times are beats. */
typedef struct {
    psk_vectorf position, velocity;
    psk_vectorf push; /* added to the velocity each beat */
    psk_vectorf tail; /* from the position */
    double left;      /* of its life */
    float life, age;
    float seen;      /* with a tick: what was left when its look last changed */
    uint32_t course; /* its index among the node's, if there are any */
    uint64_t look_seed;
    sim_source *source;
    sim_source *followers;
    struct {
        psk_vectorf position;
        float seen;
    } before; /* the last tick, if the player interpolates */
} sim_particle;

/* What only some effects need to know of a particle. It is in the world, and in seconds. */
typedef struct {
    psk_birth birth;
    psk_motion motion;   /* if it is steered */
    psk_drawn_look look; /* unless that is plain */
    size_t number;       /* of its source's births before it */
    uint32_t next_spare;
} sim_course;

/* A frame of a flipbook. */
typedef struct {
    double end;   /* in frames from the start of the flipbook */
    size_t image; /* among psk_images_of() */
} sim_frame;

typedef struct {
    PSK_LIST(sim_frame) frames;
    const psk_flipbook *stated;
} sim_flipbook;

struct sim_source {
    sim_node *node;
    sim_source *next;          /* among its node's running or spare sources */
    sim_source *parent;        /* that it stands by, or NULL */
    sim_source *next_follower; /* of the same particle */
    size_t holders;            /* the children and the particle that point to it */
    size_t alive;

    psk_vector anchor; /* where it is put, and a flight starts from */
    psk_vector position, before;
    psk_vectorf moved;    /* in this step */
    double turn, bearing; /* in radians: of its births, and of its children */
    psk_vector heading, heading_before;
    psk_vector drawn_at; /* `position`, unless the player interpolates */
    sim_flight flight;
    float inherited[4];
    double founded; /* sim_founded() of the particle that started it, or infinity */

    double clock;              /* beats since its wait ended; below 0 until then */
    double ends;               /* with no tick: the clock's time when something outside stops it */
    double rate, carry;        /* with a tick */
    double births, next_birth; /* with none */
    double timer, time_left;   /* with a stepping: until the next birth, and the end of births */
    size_t born;
    double stopped_after; /* seconds into the step in which it stopped */
    bool has_begun, has_burst, is_flying, is_rising;
    bool was_told, is_orphan; /* of its parent: that it has stopped, and that it is gone */
    bool has_ended;           /* with a stepping: its births have */
    bool is_stopped;
    bool is_halted; /* so that even a pulsing particle dies */
    bool is_gone;
};

/* A slot of a full pool, by how near its particle is to death. */
typedef struct {
    double left;
    size_t index;
} sim_candidate;

struct sim_node {
    psk_player *player;
    size_t index; /* among the player's nodes */
    const psk_effect *effect;
    sim_rules rules;
    psk_trigger trigger;
    sim_node *first_child, *next_sibling;
    sim_node *last_child, *previous_sibling;
    sim_node *on_arrival;
    bool is_host;         /* a child follows its particles, or starts at their deaths */
    size_t stride, hosts; /* only every `stride`th of its parent's particles gets a source */

    sim_source *running, *spare;
    size_t most_births; /* of one source in one step */

    sim_particle *particles;
    size_t count, capacity;
    sim_candidate *heap; /* NULL if it never recycles */
    bool has_heap;       /* for this step */

    sim_course *courses;                 /* NULL if it needs none */
    uint32_t courses_used, spare_course; /* index 0 stands for none */
    PSK_LIST(sim_flipbook) flipbooks;
    size_t work_of_a_birth;

    psk_random first_random, random;
    float farthest_death; /* the square of its distance from the player's centre */
    double saved;         /* seconds that do not yet make a tick or a frame */
    psk_particle *shown;
    psk_emitter view;
};

struct psk_player {
    psk_arena *arena;
    PSK_LIST(sim_node *) nodes;  /* each before its children */
    PSK_LIST(size_t) draw_order; /* indices of `nodes` */
    size_t capacity;
    bool is_thinned;      /* it has less room than the effect needs */
    double shortest_tick; /* or frame; 0 if nothing has one */
    bool needs_slices;    /* a long step must be cut up to come out right */

    psk_vector place, target;
    double turn;
    float team_color[3];
    psk_vectorf centre; /* of the top emitter's births, for one that stands at the origin */
    bool is_aimed, is_night, interpolates;

    double time; /* seconds played, to the end of the present slice */
    bool has_begun, has_arrived, is_capped;
    size_t work; /* of this step, in updates of one particle */
};

static inline bool sim_is_in_the_world(const float position[3])
{
    return fabsf(position[0]) + fabsf(position[1]) + fabsf(position[2]) < SIM_FARTHEST;
}

/* When, by the player's time, a particle was born, or else the first that it descends from. */
static inline double sim_founded(const sim_node *node, const sim_particle *p)
{
    return fmin(p->source->founded, node->player->time - p->age * node->rules.beat);
}

/* player.c. A step that leaves the nodes' views as they were, for a caller that draws nothing. */
void sim_advance(psk_player *player, double seconds);

/* source.c. `after` is how many seconds of the present step have passed. */
/* Starts the node's emitter, and those of the children that go with it. NULL if there is no room.
 */
sim_source *sim_start_source(sim_node *node, psk_vector at, double after, double founded);
void sim_stop_source(sim_source *source, double after);
/* Whether it will bear no more particles, and has stopped flying. */
bool sim_is_spent(const sim_source *source);
void sim_step_node(sim_node *node, double beats);

/* births.c. The first two bear what is due in the step that the source's clock has just taken. */
void sim_emit_for_tick(sim_source *source);
void sim_emit_smoothly(sim_source *source, double seconds);
/* Bears a wave that is `age` old at the end of a step of `seconds`. Returns how many it tried. */
size_t sim_bear_wave(sim_source *source, double age, double seconds);
void sim_bear_burst(sim_source *source, double age, double seconds);
double sim_draw_gap(sim_node *node);

/* stepping.c */
void sim_emit_for_frame(sim_source *source);
/* Plays a particle for `seconds`. False if it is then gone. */
bool sim_play_frame(const sim_node *node, sim_particle *p, double seconds);

/* pool.c */
void sim_update_pool(sim_node *node, double beats);
/* Bears a particle at `origin`, which then plays for `beats` of a step of `step`. `index` is its
 * place in its wave. False if there is no room for any. */
bool sim_give_birth(sim_source *source, psk_vector origin, size_t index, double beats, double step);

/* course.c */
static inline sim_course *sim_course_of(const sim_node *node, const sim_particle *p)
{
    return &node->courses[p->course];
}

void sim_start_course(sim_node *node, sim_particle *p, const psk_birth *birth);
void sim_end_course(sim_node *node, const sim_particle *p);
/* Moves a steered particle, and leaves its age and life to the caller. False if it dies on the
 * ground. */
bool sim_steer(const sim_node *node, sim_particle *p, double seconds);
void sim_shift_course(const sim_node *node, const sim_particle *p, psk_vectorf by);
/* Whether the node's particles are part of a frame past their last update. */
static inline bool sim_is_between_frames(const sim_node *node)
{
    return node->rules.stepping != PSK_SMOOTH && node->saved > SIM_INSTANT;
}

/* The particle as it is now, which may be part of a frame after its last update. */
sim_particle sim_caught_up(const sim_node *node, const sim_particle *p);

/* flipbooks.c */
void sim_index_flipbooks(psk_arena *arena, sim_node *node);
size_t sim_image_of(const sim_node *node, const sim_particle *p);

/* interpolation.c */
static inline bool sim_interpolates(const sim_node *node)
{
    return node->player->interpolates && node->rules.is_ticked;
}

/* Notes where the node's particles are, before a tick moves them. */
void sim_note_positions(sim_node *node);
/* The share of the last tick that is not drawn yet, which is 0 unless the node interpolates. */
float sim_lag(const sim_node *node);
/* Sets `drawn_at`. That of a source's parent must be set already. */
void sim_interpolate_sources(const sim_node *node);
sim_particle sim_interpolated(const sim_node *node, const sim_particle *p, float lag);

/* show.c */
bool sim_is_shown(const sim_node *node);
/* How far colour and size are towards their end values. */
float sim_faded(const sim_node *node, const sim_particle *particle);
psk_particle sim_show_particle(const sim_node *node, const sim_particle *particle);
/* Brings the node's view up to date. */
void sim_show(sim_node *node);
