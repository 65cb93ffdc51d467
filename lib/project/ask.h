/* Puts an editor's question to a file, as the file's mod uses it. */
#pragma once

#include "project/project.h"
#include "shared/assist.h"

typedef enum { PSK_ASK_HOVER, PSK_ASK_SUGGESTIONS, PSK_ASK_DEFINITION } psk_topic;

typedef struct {
    psk_topic topic;
    const char *path; /* absolute; one of the project's inputs */
    psk_identity identity;
    psk_content content;
    size_t offset;
} psk_question;

/* Only the member for the topic is set. */
typedef struct {
    psk_hover hover;
    psk_suggestions suggestions;
    const char *definition;
} psk_answer;

/* Analyses the project. The answer lives in its arena. */
psk_answer psk_ask(psk_project *project, const psk_question *question);
