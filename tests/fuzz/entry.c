/* libFuzzer's way in. The build makes one program for each FUZZ_TARGET. */
#include "fuzz/target.h"

#ifndef FUZZ_TARGET
#define FUZZ_TARGET "round-trip"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz(FUZZ_TARGET, data, size);
    return 0;
}
