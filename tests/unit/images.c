/* Decoding and encoding images. */
#include "unit/suites.h"

#include "assets/image.h"

#define BYTES(text) text, sizeof(text) - 1

/* Each is 3 x 2, with red, green and blue above three blues. */
static const uint8_t flag[6][4] = { { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 },
                                    { 0, 0, 255, 255 }, { 0, 0, 255, 255 }, { 0, 0, 255, 255 } };

/* clang-format off */
static const struct {
    psk_image_type type;
    char coding, bits;
    bool top_down;
    const char *pixels;
    size_t size;
} samples[] = {
    { PSK_IMAGE_BMP, 0, 24, false, BYTES("\377\0\0\377\0\0\377\0\0...\0\0\377\0\377\0\377\0\0") },
    { PSK_IMAGE_BMP, 0, 16, true, BYTES("\0\174\340\3\37\0..\37\0\37\0\37\0") },
    { PSK_IMAGE_BMP, 0, 8, false, BYTES("\0\0\0.\2\1\0") },
    { PSK_IMAGE_BMP, 0, 4, false, BYTES("\0\0..\41\0") },
    { PSK_IMAGE_BMP, 1, 8, false, BYTES("\3\0\0\0\0\3\2\1\0.\0\1") },
    { PSK_IMAGE_BMP, 2, 4, false, BYTES("\0\2\0\1\2\41\0\1") },
    { PSK_IMAGE_TGA, 2, 24, false, BYTES("\377\0\0\377\0\0\377\0\0\0\0\377\0\377\0\377\0\0") },
    { PSK_IMAGE_TGA, 10, 32, true, BYTES("\1\0\0\377\377\0\377\0\377\203\377\0\0\377") },
    { PSK_IMAGE_TGA, 9, 8, false, BYTES("\202\0\2\2\1\0") },
};
/* clang-format on */

static psk_content sample(int n)
{
    psk_text file = { .arena = test_arena };
    char bits = samples[n].bits;
    bool top_down = samples[n].top_down;

    if (samples[n].type == PSK_IMAGE_BMP) {
        char header[PSK_BMP_HEADER_SIZE] = {
            'B',      'M',         [10] = PSK_BMP_HEADER_SIZE + 12, [14] = 40, [18] = 3,
            [22] = 2, [28] = bits, [30] = samples[n].coding
        };

        if (top_down)
            memcpy(header + 22, (const uint8_t[]){ 0xFE, 0xFF, 0xFF, 0xFF }, 4);
        psk_put_bytes(&file, header, sizeof header);
        psk_put_bytes(&file, BYTES("\377\0\0\0\0\377\0\0\0\0\377\0"));
    } else {
        char header[PSK_TGA_HEADER_SIZE] = {
            0,        1,           samples[n].coding,  [5] = 3, [7] = 24, [12] = 3,
            [14] = 2, [16] = bits, top_down ? 0x20 : 0
        };

        psk_put_bytes(&file, header, sizeof header);
        psk_put_bytes(&file, BYTES("\377\0\0\0\377\0\0\0\377"));
    }
    psk_put_bytes(&file, samples[n].pixels, samples[n].size);
    return psk_content_of(file.bytes, file.size);
}

START_TEST(each_coding_gives_the_same_pixels)
{
    psk_content file = sample(_i);
    psk_image image;

    ck_assert_pstr_eq(psk_decode_image(test_arena, &file, PSK_AS_SAVED, &image), NULL);
    ck_assert(image.width == 3 && image.height == 2);
    ck_assert_mem_eq(image.pixels, flag, sizeof flag);
}
END_TEST

START_TEST(a_file_that_lacks_pixels_is_refused)
{
    psk_content whole = sample(_i);
    psk_image image;

    /* The last two bytes may be only the mark of the end. */
    for (size_t size = 0; size + 2 < whole.size; size++) {
        psk_content cut = psk_content_of(psk_strndup(test_arena, whole.bytes, size), size);

        ck_assert_ptr_nonnull(psk_decode_image(test_arena, &cut, PSK_AS_SAVED, &image));
    }
}
END_TEST

START_TEST(a_png_keeps_every_level_of_alpha)
{
    psk_image ramp = psk_new_image(test_arena, 16, 16);
    psk_image read;

    for (size_t i = 0; i < 256; i++)
        for (size_t c = 0; c < 4; c++)
            ramp.pixels[i][c] = (uint8_t)(i + 50 * c);

    psk_content plain = psk_encode_png(test_arena, &ramp, (psk_png_options){ .has_alpha = true });
    psk_content marked = psk_encode_png(test_arena, &ramp, (psk_png_options){ .is_marked = true });

    ck_assert_pstr_eq(psk_decode_image(test_arena, &plain, PSK_AS_SAVED, &read), NULL);
    ck_assert_mem_eq(read.pixels, ramp.pixels, 256 * sizeof *ramp.pixels);
    ck_assert(psk_is_marked_png(&marked) && !psk_is_marked_png(&plain));
    plain.size = plain.whole_size = plain.size - 30;
    ck_assert_ptr_nonnull(psk_decode_image(test_arena, &plain, PSK_AS_SAVED, &read));
}
END_TEST

TCase *image_tests(void)
{
    TCase *tests = tcase_create("images");

    tcase_add_loop_test(tests, each_coding_gives_the_same_pixels, 0, PSK_COUNT(samples));
    tcase_add_loop_test(tests, a_file_that_lacks_pixels_is_refused, 0, PSK_COUNT(samples));
    tcase_add_test(tests, a_png_keeps_every_level_of_alpha);
    return tests;
}
