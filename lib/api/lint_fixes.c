/* Which files a run may fix, and where their fixed text goes. */
#include "api/lint.h"

#include "fs/path.h"
#include "fs/save.h"
#include "project/fix.h"

#include <errno.h>

static void find_bounds(psk_linter *l)
{
    psk_arena *arena = l->run->arena;
    const char *input_name = l->settings.input_name ? l->settings.input_name : "<stdin>";

    PSK_EACH (path, l->run->paths)
        psk_map_add(arena, &l->bounds,
                    psk_real_path(arena, &l->fs, psk_equal(*path, "-") ? input_name : *path));
}

/* Links are resolved on both sides: one that is named leads to what the user means, and one that is
 * only met may lead anywhere. */
static bool may_fix(void *linter, const char *path)
{
    psk_linter *l = linter;
    psk_arena *scratch = l->run->scratch;

    if (l->bounds.count == 0)
        find_bounds(l);

    const char *real = psk_real_path(scratch, &l->fs, path);

    while (!psk_map_get(&l->bounds, real) && !psk_is_root(real))
        real = psk_folder_of(scratch, real);

    bool is_within = psk_map_get(&l->bounds, real) != NULL;

    psk_arena_reset(scratch);
    return is_within;
}

void psk_lint_count_fix(psk_linter *l, const psk_diagnostic *finding)
{
    if (finding->fix.safety == PSK_NO_FIX)
        return;
    if (!may_fix(l, finding->file))
        l->totals.fixes_outside++;
    else if (finding->fix.safety == PSK_SAFE_FIX)
        l->totals.safe_fixes++;
    else
        l->totals.unsafe_fixes++;
}

static void count(psk_linter *l, const psk_fixed_file *file)
{
    l->totals.fixed += file->count;
    l->totals.fixed_files++;
}

/* patch and git refuse to go through a link, so a patch names the file itself, and only once. */
static void hand_over(psk_linter *l, psk_arena *arena, const psk_fixed_file *file)
{
    const char *real = psk_real_path(arena, &l->fs, file->path);
    bool is_outside = !psk_below(l->here, real);
    const char *path =
        is_outside && psk_is_absolute(file->shown) ? real : psk_relative(arena, l->here, real);

    if (!psk_map_add(l->run->arena, &l->previewed, psk_strdup(l->run->arena, real)))
        return;
    count(l, file);
    if (l->settings.fixed)
        l->settings.fixed(l->settings.context,
                          &(psk_fixed_text){ path, psk_is_absolute(path), is_outside,
                                             file->before.bytes, file->after.bytes,
                                             file->before.size, file->after.size });
}

static void refuse_stale(psk_linter *l, const psk_fixed_file *file)
{
    psk_tell(l->run, PSK_CANNOT_WRITE,
             "%s changed since it was read, so it is left as it is; run pslint again", file->shown);
}

static bool write_file(psk_linter *l, psk_arena *arena, const psk_fixed_file *file)
{
    const char *real = psk_real_path(arena, &l->fs, file->path);
    psk_old_text old = { .bytes = file->before.bytes, .size = file->before.size };
    int error = psk_update_file(real, old, file->after.bytes, file->after.size);

    /* It has been fixed under another of its names. */
    if (error == ESTALE && psk_file_holds(real, file->after.bytes, file->after.size))
        return true;
    if (error == ESTALE)
        refuse_stale(l, file);
    else if (error)
        psk_tell(l->run, PSK_CANNOT_WRITE, "cannot write %s: %s", file->shown,
                 psk_file_error(error));
    else
        count(l, file);
    return !error;
}

/* False if the file is not as it has been analysed. */
static bool deliver(psk_linter *l, psk_arena *arena, const psk_fixed_file *file)
{
    if (file->is_stale) {
        refuse_stale(l, file);
        return false;
    }
    if (!l->settings.preview && !psk_equal(l->run->paths.items[0], "-"))
        return write_file(l, arena, file);
    hand_over(l, arena, file);
    return !l->settings.preview;
}

void psk_lint_fix(psk_linter *l, psk_batch *batch)
{
    psk_safety least = l->settings.unsafe_fixes ? PSK_UNSAFE_FIX : PSK_SAFE_FIX;
    psk_fixed_files files =
        psk_fix_within(batch, least, (psk_fix_bounds){ .allows = may_fix, .context = l });
    bool all_written = true;

    PSK_EACH (file, files)
        all_written = deliver(l, batch->arena, file) && all_written;
    if (!all_written)
        psk_reanalyse(batch, &files);
}
