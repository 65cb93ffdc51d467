/* The main() of pskit.wasm, which runs the tool that argv[0] names. The build defines TOOLS as
 * TOOL(name) for each, and renames each one's main() to name_main(). */
#include <stdio.h>
#include <string.h>

#define TOOL(name) int name##_main(int argc, char **argv);
TOOLS
#undef TOOL

static const struct {
    const char *name;
    int (*main)(int argc, char **argv);
} tools[] = {
#define TOOL(name) { #name, name##_main },
    TOOLS
#undef TOOL
};

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof tools / sizeof *tools; i++)
        if (strcmp(argv[0], tools[i].name) == 0)
            return tools[i].main(argc, argv);
    (void)fprintf(stderr, "pskit has no tool called %s\n", argv[0]);
    return 2;
}
