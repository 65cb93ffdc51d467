/* Prints an effect as GameCrom's JSON, and what that loses.
 * cc convert.c $(pkg-config --cflags --libs pskit) */
#include <pskit.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    psk_file *file = argc == 2 ? psk_open(argv[1], NULL) : NULL;
    const char *json = file ? psk_convert(file, 0, "gamecrom") : NULL;
    const psk_loss *loss = NULL;
    int status = json ? 0 : 1;

    if (json)
        fputs(json, stdout);
    else
        fprintf(stderr, "%s\n", file ? psk_error(file) : "usage: convert EFFECT");
    for (size_t i = 0; json && (loss = psk_loss_at(file, i)); i++)
        fprintf(stderr, "%s %s\n", loss->fate, loss->name);
    psk_close(file);
    return status;
}
