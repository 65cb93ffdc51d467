/* The work on one input, which runs on any thread and changes nothing but that input. */
#pragma once

#include "project/project.h"

typedef struct {
    const psk_project *project;
    const psk_input *input;
    bool is_referrer; /* the input refers to effects, and is none itself */
    psk_checker checker;
} psk_input_task;

/* Gives the task a checker, in the worker's scratch arena. */
void psk_start_task(psk_input_task *t, psk_worker *worker);
/* How the input is used if nothing refers to it. `mod` may be NULL. */
psk_use psk_own_use(const psk_input_task *t, psk_document *document, const psk_mod *mod);
void psk_report_not_an_effect(psk_input_task *t, const char *path, psk_content content);
/* Adds "path: reason" for each file that the checker could not read. */
void psk_list_unreadable(const psk_input_task *t, psk_arena *arena, psk_problems *messages);

/* The mod that would load the file, if anything in it used it; or NULL. */
const psk_mod *psk_owner_of(psk_arena *arena, const psk_input *input);

/* Whether it is an effect in a mod, and nothing that the engine loads uses it. */
bool psk_is_unused(psk_arena *arena, const psk_input *input);
