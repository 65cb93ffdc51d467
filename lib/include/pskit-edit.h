/* Changing files in place, as psedit does. Include pskit.h instead. See pskit-edit(3). */
#ifndef PSKIT_EDIT_H
#define PSKIT_EDIT_H

typedef enum {
    PSK_EDIT_SET = 0,
    PSK_EDIT_SCALE = 1,
    PSK_EDIT_MOVE = 2, /* takes two paths: the old one and the new one */
    PSK_EDIT_MERGE = 3,
    PSK_EDIT_FORMAT = 4
} psk_edit_command;

/* What an edit does to one file. Its paths have their links resolved, as a patch names them, and
 * start from the working folder unless they are absolute. Later releases may add members. */
typedef struct {
    const char *old_path; /* NULL if the file is made */
    const char *new_path; /* NULL if it is removed */
    const char *before, *after;
    size_t before_size, after_size;
    bool is_link;     /* a symbolic link is removed, and `before` is the path that it holds */
    bool is_absolute; /* the path of a file that is changed in place */
    bool is_outside;  /* of the working folder */
    /* As git's own patches have them: from the top of the work tree that holds the working folder,
     * or else from that folder. */
    const char *old_git_path, *new_git_path;
} psk_edited_file;

typedef struct {
    psk_edit_command command;
    const char *const *assignments; /* for PSK_EDIT_SET, such as "size*=1.2" */
    size_t assignment_count;
    double factor; /* for PSK_EDIT_SCALE, from 0.001 to 1000 */
    bool preview;  /* as --diff: nothing is written */
    /* Gets each file once the edit is accepted and, unless it is a preview, written. What it is
     * given lasts until it returns. May be NULL. */
    void (*edited)(void *context, const psk_edited_file *file);
    void *context;
    /* Lets a child process do the writing, so that the files are left whole at once if either
     * process is killed. Otherwise that waits for the next edit. */
    bool may_fork;
} psk_edit_settings;

/* Changes all the files or none. An edit that would add an error is PSK_HAS_ERRORS, and the
 * listener gets the findings that it would add. */
PSK_API psk_code psk_edit_paths(const char *const *paths, size_t count, const psk_options *options,
                                const psk_edit_settings *settings, const psk_listener *listener);

#endif
