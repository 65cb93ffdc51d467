/* Git's additions to a unified diff, for files that are moved, made or removed. */
#include "psedit/psedit.h"

#include "common/patch.h"
#include "psedit/sha1.h"

#include <zlib.h>

enum { BYTES_IN_A_LINE = 52, LETTERS = 26, BASE = 85, DIGITS_IN_A_WORD = 5 };

static const char no_object[] = "0000000000000000000000000000000000000000";

static cli_version version_of(psk_arena *arena, const char *side, const char *path,
                              const char *bytes, size_t size)
{
    return path ? (cli_version){ psk_concat(arena, side, path, ""), bytes, size }
                : (cli_version){ .bytes = "" };
}

static bool is_binary(cli_version version)
{
    return memchr(version.bytes, '\0', version.size) != NULL;
}

static const char *object_name(psk_arena *arena, cli_version version)
{
    psk_text object = { .arena = arena };

    if (!version.path)
        return no_object;
    psk_putf(&object, "blob %zu", version.size);
    psk_put_char(&object, '\0');
    psk_put_bytes(&object, version.bytes, version.size);
    return psedit_sha1(arena, object.bytes, object.size);
}

/* A letter for the count of bytes, and then five digits for each four of them. */
static void put_base85_line(psk_text *out, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                 "!#$%&()*+-;<=>?@^_`{|}~";

    psk_put_char(out, (char)(size <= LETTERS ? 'A' + size - 1 : 'a' + size - LETTERS - 1));
    for (size_t at = 0; at < size; at += 4) {
        char *text = psk_extend(out, DIGITS_IN_A_WORD);
        uint32_t word = 0;

        for (size_t i = at; i < at + 4; i++)
            word = word << 8 | (i < size ? bytes[i] : 0);
        for (int i = DIGITS_IN_A_WORD - 1; i >= 0; i--, word /= BASE)
            text[i] = digits[word % BASE];
    }
    psk_put_char(out, '\n');
}

static void put_literal(psk_text *out, cli_version version)
{
    uLongf size = compressBound((uLong)version.size);
    unsigned char *packed = psk_alloc_unset(out->arena, size);

    if (compress(packed, &size, (const unsigned char *)version.bytes, (uLong)version.size) != Z_OK)
        psk_out_of_memory(out->arena);
    psk_putf(out, "GIT binary patch\nliteral %zu\n", version.size);
    for (size_t at = 0; at < size; at += BYTES_IN_A_LINE)
        put_base85_line(out, packed + at,
                        size - at < BYTES_IN_A_LINE ? size - at : BYTES_IN_A_LINE);
    psk_put_char(out, '\n');
}

static void put_path_line(psk_text *out, const char *words, const char *path)
{
    psk_put(out, words);
    cli_put_patch_path(out, path);
    psk_put_char(out, '\n');
}

static void put_header(psk_text *out, const psk_edited_file *file)
{
    const char *old = file->old_git_path;
    const char *new = file->new_git_path;

    psk_put(out, "diff --git ");
    cli_put_patch_path(out, psk_concat(out->arena, "a/", old ? old : new, ""));
    put_path_line(out, " ", psk_concat(out->arena, "b/", new ? new : old, ""));
    if (!old) {
        psk_put(out, "new file mode 100644\n");
    } else if (!new) {
        psk_putf(out, "deleted file mode %s\n", file->is_link ? "120000" : "100644");
    } else if (!psk_equal(old, new)) {
        put_path_line(out, "rename from ", old);
        put_path_line(out, "rename to ", new);
    }
}

void psedit_put_git_patch(psk_text *out, const psk_edited_file *file, bool for_terminal)
{
    cli_version before =
        version_of(out->arena, "a/", file->old_git_path, file->before, file->before_size);
    cli_version after =
        version_of(out->arena, "b/", file->new_git_path, file->after, file->after_size);

    put_header(out, file);
    if (!psedit_changes_bytes(file))
        return;
    if (!is_binary(before) && !is_binary(after)) {
        cli_put_patch(out, before, after, for_terminal);
        return;
    }
    /* Git knows the old bytes by their hash alone. */
    psk_putf(out, "index %s..%s\n", object_name(out->arena, before),
             object_name(out->arena, after));
    if (for_terminal)
        psk_put(out, "Binary files differ\n");
    else
        put_literal(out, after);
}
