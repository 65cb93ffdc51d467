/* The particles that are steered, or need their births for another reason. */
#include "sim/state.h"

/* In one slice, which the player keeps short unless it is capped. */
enum { MOST_STEPS = 8 };

static void copy_motion(sim_particle *p, const psk_motion *motion, double beat)
{
    p->position = sim_floats(motion->position);
    p->velocity = sim_floats(psk_times(motion->velocity, beat));
}

void sim_start_course(sim_node *node, sim_particle *p, const psk_birth *birth)
{
    p->course = node->spare_course ? node->spare_course : ++node->courses_used;

    sim_course *course = sim_course_of(node, p);

    if (node->spare_course)
        node->spare_course = course->next_spare;
    course->birth = *birth;
    course->motion = psk_set_off(node->effect, birth);
    course->number = p->source->born;
    if (!node->rules.has_plain_look)
        course->look = psk_draw_look(node->effect, NULL, birth->look_seed);
    if (node->rules.is_steered)
        copy_motion(p, &course->motion, node->rules.beat);
}

void sim_end_course(sim_node *node, const sim_particle *p)
{
    sim_course_of(node, p)->next_spare = node->spare_course;
    node->spare_course = p->course;
}

/* False if it dies on the ground. */
static bool take_step(const sim_node *node, const psk_birth *birth, psk_motion *motion,
                      double seconds)
{
    bool was_above = motion->position.y >= 0;

    psk_steer(node->effect, birth, motion, seconds);
    if (!node->rules.collides || !was_above || motion->position.y >= 0)
        return true;
    motion->position.y = 0;
    motion->velocity.y *= -node->rules.bounce;
    return node->rules.bounces;
}

bool sim_steer(const sim_node *node, sim_particle *p, double seconds)
{
    sim_course *course = sim_course_of(node, p);
    int steps =
        seconds <= PSK_FRAME ? 1 : (int)fmin(ceil(seconds / PSK_FRAME - SIM_INSTANT), MOST_STEPS);
    bool lives = true;

    for (int i = 0; i < steps && lives; i++)
        lives =
            take_step(node, &course->birth, &course->motion, steps > 1 ? seconds / steps : seconds);
    copy_motion(p, &course->motion, node->rules.beat);
    return lives;
}

void sim_shift_course(const sim_node *node, const sim_particle *p, psk_vectorf by)
{
    sim_course *course = sim_course_of(node, p);

    course->motion.position = psk_plus(course->motion.position, psk_in_double(by));
    course->birth.centre = psk_plus(course->birth.centre, psk_in_double(by));
}

sim_particle sim_caught_up(const sim_node *node, const sim_particle *p)
{
    sim_particle now = *p;

    if (!sim_is_between_frames(node) || p->left <= SIM_INSTANT)
        return now;

    const sim_course *course = sim_course_of(node, p);
    psk_motion motion = course->motion;

    take_step(node, &course->birth, &motion, fmin(node->saved, p->left));
    copy_motion(&now, &motion, 1);
    now.age = sim_float(motion.age);
    return now;
}
