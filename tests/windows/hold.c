/* Holds a file open until standard input ends, as an editor or a game does. Others may read it
 * meanwhile with "r", write to it with "w", and do nothing with "-".
 * usage: hold FILE r|rw|- */
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;

    DWORD sharing = (strchr(argv[2], 'r') ? FILE_SHARE_READ : 0) |
                    (strchr(argv[2], 'w') ? FILE_SHARE_WRITE : 0);

    if (CreateFileA(argv[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) ==
        INVALID_HANDLE_VALUE)
        return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF)
        ;
    return 0;
}
