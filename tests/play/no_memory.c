/* Opens standard input with each allocation failing in turn. Prints each outcome, and fails
 * if memory is left behind. */
#include <pskit.h>

#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __wrap_free(void *block);

static long until_failure, held;

void *__wrap_malloc(size_t size)
{
    if (--until_failure == 0)
        return NULL;
    held++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *block = __wrap_malloc(count * size);

    return block ? memset(block, 0, count * size) : NULL;
}

void __wrap_free(void *block)
{
    held -= block != NULL;
    __real_free(block);
}

int main(void)
{
    static char bytes[65536];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);

    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    /* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
    for (long turn = 1; until_failure <= 0 && held == 0; turn++) {
        until_failure = turn;

        psk_file *file = psk_open_memory(bytes, size, NULL, NULL);

        puts(psk_error(file) ? psk_error(file) : "opened");
        psk_close(file);
    }
    return held != 0;
}
