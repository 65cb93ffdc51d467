/* Writing the results, and never over a different file unless asked to. */
#include "psconv/psconv.h"

#include "core/path.h"
#include "platform/save.h"

#include <errno.h>

/* Converting a whole batch and then writing it is a tenth quicker than taking turns. */
enum { LARGEST_PUT_OFF = 4096 };

typedef enum { WRITABLE, SAME, IN_THE_WAY } standing;

static standing standing_of(const psconv_run *run, psk_arena *arena, const psconv_file *file)
{
    psk_content content;
    int error = psk_read_file(arena, file->path, file->size + 1, &content);

    if (!error && content.size == file->size && memcmp(content.bytes, file->bytes, file->size) == 0)
        return SAME;
    return (!error || error == EACCES) && !run->settings->force ? IN_THE_WAY : WRITABLE;
}

static bool write_now(const psconv_job *job)
{
    standing *standings = PSK_ARRAY(job->arena, standing, job->files.count);

    for (size_t i = 0; i < job->files.count; i++) {
        standings[i] = standing_of(job->run, job->arena, &job->files.items[i]);
        if (standings[i] == IN_THE_WAY) {
            cli_remark(job->result, CLI_FAILED,
                       "psconv: %s already exists and is different; --force overwrites it",
                       psconv_shown(job, job->files.items[i].path));
            return false;
        }
    }
    for (size_t i = 0; i < job->files.count; i++) {
        const psconv_file *file = &job->files.items[i];
        int error = standings[i] == SAME ? 0 : psk_write_file(file->path, file->bytes, file->size);

        if (error) {
            cli_remark(job->result, CLI_FAILED, "psconv: cannot write %s: %s",
                       psconv_shown(job, file->path), psk_file_error(error));
            return false;
        }
    }
    return true;
}

bool psconv_write(psconv_job *job)
{
    if (!job->path) {
        psk_put(&job->result->out, job->conversion.outputs.items[0].text);
        return true;
    }
    /* The main file comes last, so that it never refers to one that is not yet there. */
    PSK_EACH (output, job->conversion.outputs) {
        const char *path =
            output->name ? psk_join(job->arena, psk_folder_of(job->arena, job->path), output->name)
                         : job->path;

        PSK_PUSH(job->arena, job->files, (psconv_file){ path, output->text, strlen(output->text) });
    }
    job->is_put_off = job->result->may_put_off && job->run->is_batch &&
                      job->file->effects.count == 1 && job->files.count == 1 &&
                      job->files.items->size <= LARGEST_PUT_OFF;
    return job->is_put_off || write_now(job);
}

psconv_file psconv_keep_file(psk_arena *arena, const psconv_file *file)
{
    return (psconv_file){ psk_strdup(arena, file->path), psk_copy(arena, file->bytes, file->size),
                          file->size };
}

bool psconv_finish(cli_reader *reader, const cli_result *result, psk_arena *arena)
{
    psconv_run *run = (psconv_run *)reader;
    const psconv_file *file = &((const psconv_outcome *)result->data)->unwritten;

    if (!file->path)
        return true;
    /* Where nothing is likely to be in the way, it is quicker to try than to look. */
    if (run->is_clear) {
        if (psk_create_file(file->path, file->bytes, file->size) == 0)
            return true;
        run->is_clear = false;
    }

    standing there = standing_of(run, arena, file);

    return there == SAME ||
           (there == WRITABLE && psk_write_file(file->path, file->bytes, file->size) == 0);
}
