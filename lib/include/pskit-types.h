/* The plain types of libpskit, which its layers share with its callers. Include pskit.h instead. */
#ifndef PSKIT_TYPES_H
#define PSKIT_TYPES_H

/* A rank: the higher, the worse. */
typedef enum { PSK_NOTE = 0, PSK_WARNING = 1, PSK_ERROR = 2 } psk_severity;

/* Later releases may add members to the end of this struct, of psk_finding and of psk_loss. */
typedef struct {
    const char *name;
    psk_severity severity;
    const char *summary, *explanation;
    const char *example_format; /* NULL if the example is only a description */
    const char *example;
} psk_rule;

typedef struct psk_options psk_options;

#endif
