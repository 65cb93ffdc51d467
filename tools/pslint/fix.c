/* --fix and --diff: which files may change, and where their mended text goes. */
#include "pslint/pslint.h"

#include "fs/file.h"
#include "fs/path.h"
#include "fs/process.h"
#include "fs/save.h"

#include <errno.h>

static bool reads_input_alone(const cli *c)
{
    return c->paths.count == 1 && psk_equal(c->paths.items[0], "-");
}

bool pslint_is_filter(const cli *c, const pslint_settings *settings)
{
    return settings->fix && !settings->diff && reads_input_alone(c);
}

static void find_bounds(pslint_run *run)
{
    psk_arena *arena = run->c->arena;
    const char *input_name = run->settings->stdin_name ? run->settings->stdin_name : "<stdin>";

    PSK_EACH (path, run->c->paths)
        psk_map_add(arena, &run->bounds,
                    psk_real_path(arena, &psk_disk, psk_equal(*path, "-") ? input_name : *path));
}

/* Links are resolved on both sides: one that is named leads to what the user means, and one that is
 * only met may lead anywhere. */
bool pslint_may_fix(pslint_run *run, const char *path)
{
    psk_arena *scratch = run->c->scratch;

    if (run->bounds.count == 0)
        find_bounds(run);

    const char *real = psk_real_path(scratch, &psk_disk, path);

    while (!psk_map_get(&run->bounds, real) && !psk_is_root(real))
        real = psk_folder_of(scratch, real);

    bool is_within = psk_map_get(&run->bounds, real) != NULL;

    psk_arena_reset(scratch);
    return is_within;
}

static bool allows(void *run, const char *path)
{
    return pslint_may_fix(run, path);
}

static void count(pslint_run *run, const psk_fixed_file *file)
{
    run->fixed += file->count;
    run->fixed_files++;
}

/* patch and git refuse to go through a link, so a patch names the file itself, and only once. */
static void print_patch(pslint_run *run, psk_arena *arena, const psk_fixed_file *file)
{
    const char *real = psk_real_path(arena, &psk_disk, file->path);
    const char *here = psk_real_path(arena, &psk_disk, ".");
    bool is_below = psk_below(here, real) != NULL;
    const char *name =
        is_below || !psk_is_absolute(file->shown) ? psk_relative(arena, here, real) : real;
    psk_text patch = { .arena = arena };

    if (!psk_map_add(run->c->arena, &run->patched, psk_strdup(run->c->arena, real)))
        return;
    pslint_put_diff(&patch, name, file, psk_is_terminal(PSK_STANDARD_OUTPUT));
    cli_write(run->c, patch.bytes, patch.size);
    count(run, file);
    run->patch_leaves_folder = run->patch_leaves_folder || !is_below;
}

static void refuse_stale(pslint_run *run, const psk_fixed_file *file)
{
    cli_fail(run->c, "%s changed since it was read, so it is left as it is; run pslint again",
             file->shown);
}

static bool write_file(pslint_run *run, psk_arena *arena, const psk_fixed_file *file)
{
    const char *real = psk_real_path(arena, &psk_disk, file->path);
    psk_old_text old = { .bytes = file->before.bytes, .size = file->before.size };
    int error = psk_update_file(real, old, file->after.bytes, file->after.size);

    /* It has been mended under another of its names. */
    if (error == ESTALE && psk_file_holds(real, file->after.bytes, file->after.size))
        return true;
    if (error == ESTALE)
        refuse_stale(run, file);
    else if (error)
        cli_fail(run->c, "cannot write %s: %s", file->shown, psk_file_error(error));
    else
        count(run, file);
    return !error;
}

/* False if the file is not as it has been analysed. */
static bool deliver(pslint_run *run, psk_arena *arena, const psk_fixed_file *file)
{
    if (file->is_stale) {
        refuse_stale(run, file);
        return false;
    }
    if (run->settings->diff) {
        print_patch(run, arena, file);
        return false;
    }
    if (!pslint_is_filter(run->c, run->settings))
        return write_file(run, arena, file);
    cli_write(run->c, file->after.bytes, file->after.size);
    pslint_release_input();
    count(run, file);
    return true;
}

void pslint_fix(pslint_run *run, psk_batch *batch)
{
    psk_safety least = run->settings->unsafe_fixes ? PSK_UNSAFE_FIX : PSK_SAFE_FIX;
    psk_fixed_files files =
        psk_fix_within(batch, least, (psk_fix_bounds){ .allows = allows, .context = run });
    bool all_written = true;

    PSK_EACH (file, files)
        all_written = deliver(run, batch->arena, file) && all_written;
    if (!all_written)
        psk_reanalyse(batch, &files);
}
