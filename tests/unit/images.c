/* Decoding and encoding images. */
#include "unit/suites.h"

#include "assets/embedded.h"
#include "assets/image.h"
#include "assets/tiff.h"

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

/* clang-format off */
static const struct {
    char order;
    uint32_t compression, predictor;
    const char *strip;
    size_t size;
} tiffs[] = {
    { 'M', 1, 1, BYTES("\377\0\0\0\377\0\0\0\377\0\0\377\0\0\377\0\0\377") },
    { 'I', 32773, 1, BYTES("\0\377\376\0\200\0\377\376\0\11\377\0\0\377\0\0\377\0\0\377") },
    { 'I', 5, 1, BYTES("\200\77\300\20\70\24\22\14\0\202\277\340\40") },
    { 'M', 5, 2, BYTES("\200\77\300\0\0\14\12\11\6\203\100\340\160\20") },
    { 'M', 8, 2, BYTES("\170\234\373\317\300\300\370\37\202\201\10\4\0\60\373\3\377") },
};
/* clang-format on */

static void put_number(psk_text *file, char order, uint32_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        psk_put_char(file, (char)(number >> 8 * (order == 'I' ? i : size - 1 - i)));
}

static psk_content tiff_sample(int n)
{
    char order = tiffs[n].order;
    const uint32_t tags[][2] = { { 256, 3 },
                                 { 257, 2 },
                                 { 258, 8 },
                                 { 259, tiffs[n].compression },
                                 { 262, 2 },
                                 { 273, 8 },
                                 { 277, 3 },
                                 { 279, (uint32_t)tiffs[n].size },
                                 { 317, tiffs[n].predictor } };
    psk_text file = { .arena = test_arena };

    psk_put_repeated(&file, order, 2);
    put_number(&file, order, 42, 2);
    put_number(&file, order, 8 + (uint32_t)tiffs[n].size, 4);
    psk_put_bytes(&file, tiffs[n].strip, tiffs[n].size);
    put_number(&file, order, PSK_COUNT(tags), 2);
    for (size_t i = 0; i < PSK_COUNT(tags); i++) {
        put_number(&file, order, tags[i][0], 2);
        put_number(&file, order, 4, 2);
        put_number(&file, order, 1, 4);
        put_number(&file, order, tags[i][1], 4);
    }
    return psk_content_of(file.bytes, file.size);
}

START_TEST(an_embedded_tiff_becomes_a_png_of_the_same_pixels)
{
    psk_content file = tiff_sample(_i);
    psk_embedded embedded = psk_unpack_image(test_arena, psk_pack_image(test_arena, &file));
    psk_content png;
    psk_image image;

    ck_assert(embedded.is_tiff && embedded.packing == PSK_GZIPPED);
    ck_assert(embedded.width == 3 && embedded.height == 2);
    ck_assert_pstr_eq(psk_embedded_as_png(test_arena, &embedded, &png), NULL);
    ck_assert_int_eq(psk_parse_image_header(&png).type, PSK_IMAGE_PNG);
    ck_assert_pstr_eq(psk_decode_image(test_arena, &png, PSK_AS_SAVED, &image), NULL);
    ck_assert_mem_eq(image.pixels, flag, sizeof flag);
}
END_TEST

START_TEST(a_changed_tiff_is_refused_or_has_the_size_that_it_states)
{
    psk_content file = tiff_sample(_i);
    size_t refused = 0;

    for (size_t i = (size_t)4 * 256; i < file.size * 256; i++) {
        psk_arena *scratch = psk_subarena(test_arena);
        char *bytes = psk_copy(scratch, file.bytes, file.size + 1);
        psk_content changed = psk_content_of(bytes, file.size);
        psk_image image;
        uint32_t width;
        uint32_t height;

        bytes[i / 256] = (char)(i % 256);
        psk_measure_tiff(&changed, &width, &height);
        if (psk_decode_tiff(scratch, &changed, &image))
            refused++;
        else if (image.width != width || image.height != height)
            ck_abort_msg("byte %zu as %zu", i / 256, i % 256);
        psk_arena_free(scratch);
    }
    ck_assert_uint_gt(refused, 0);
}
END_TEST

/* clang-format off */
static const struct {
    const char *text;
    psk_embedded_state state;
    psk_packing packing;
} embeddings[] = {
    { "H4sIAAAAAAACA/P01GLgYGBgYGJgYGRhYASymIGYEcoGijIAAFx70PUiAAAA", PSK_EMBEDDED_WHOLE, PSK_GZIPPED },
    { " H4sIAAAAA\r\n\tAACA/P01GLgYGBgYGJgYGRhYASymIGYEcoGijIAAFx70PUiAAAA\n", PSK_EMBEDDED_WHOLE, PSK_GZIPPED },
    { "eJzz9NRi4GBgYGBiYGBkYWAEspiBmBHKBooyAAAaowDZ", PSK_EMBEDDED_WHOLE, PSK_ZLIB_PACKED },
    { "SUkqAAgAAAACAAABBAABAAAAAwAAAAEBBAABAAAAAgAAAA==", PSK_EMBEDDED_WHOLE, PSK_NOT_PACKED },
    { "H4sIAAAAAAACA/P01GLg*YGBgYGJgYGRhYASymIGYEcoGijIAAFx70PUiAAAA", PSK_EMBEDDED_NOT_BASE64, PSK_GZIPPED },
    { "H4sIAAAAAAACA/P01GLgGBgYGJgYGRhYASymIGYEcoGijIAAFx70PUiAAAA", PSK_EMBEDDED_DAMAGED, PSK_GZIPPED },
    { "H4sIAAAAAAACA/P01GLgYGBgYGJgYGRhYASymIGY", PSK_EMBEDDED_DAMAGED, PSK_GZIPPED },
    { "H4sIAAAAAAACA/P01GLgYGBgYGJgYGRhYASymIGYEcoGijIAAFx70fUiAAAA", PSK_EMBEDDED_DAMAGED, PSK_GZIPPED },
    { "H4sIAAAAAAACA8tIzcnJBwCGphA2BQAAAA==", PSK_EMBEDDED_NOT_AN_IMAGE, PSK_GZIPPED },
    { "", PSK_EMBEDDED_NOT_AN_IMAGE, PSK_NOT_PACKED },
    { "H4sIAAAAAAACA/P01GLgYGBgYGJgYGRhYASyOoSBTCgbKMoAACNI6aYiAAAA", PSK_EMBEDDED_TOO_LARGE, PSK_GZIPPED },
};
/* clang-format on */

START_TEST(unpacking_says_what_it_found)
{
    psk_embedded embedded = psk_unpack_image(test_arena, embeddings[_i].text);

    ck_assert_int_eq(embedded.state, embeddings[_i].state);
    ck_assert_int_eq(embedded.packing, embeddings[_i].packing);
    ck_assert_uint_eq(embedded.width, embedded.fault ? 0 : 3);
}
END_TEST

TCase *image_tests(void)
{
    TCase *tests = tcase_create("images");

    tcase_add_loop_test(tests, each_coding_gives_the_same_pixels, 0, PSK_COUNT(samples));
    tcase_add_loop_test(tests, a_file_that_lacks_pixels_is_refused, 0, PSK_COUNT(samples));
    tcase_add_test(tests, a_png_keeps_every_level_of_alpha);
    tcase_add_loop_test(tests, an_embedded_tiff_becomes_a_png_of_the_same_pixels, 0,
                        PSK_COUNT(tiffs));
    tcase_add_loop_test(tests, a_changed_tiff_is_refused_or_has_the_size_that_it_states, 0,
                        PSK_COUNT(tiffs));
    tcase_add_loop_test(tests, unpacking_says_what_it_found, 0, PSK_COUNT(embeddings));
    return tests;
}
