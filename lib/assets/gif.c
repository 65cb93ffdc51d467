/* Animated GIF, by giflib. A frame holds only the part that differs from the one before. */

#include "assets/palette.h"
#include "base/text.h"

#include <gif_lib.h>

typedef struct {
    size_t left, top, right, bottom;
} rectangle;

static int add_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    if (gif->UserData)
        psk_put_bytes(gif->UserData, (const char *)bytes, (size_t)size);
    return size;
}

/* Closing writes the file's last byte, which is no longer wanted here. */
static void abandon(void *resource)
{
    GifFileType *gif = resource;

    gif->UserData = NULL;
    EGifCloseFile(gif, NULL);
}

/* At least one pixel. */
static rectangle changed_part(const psk_image *frame, const psk_image *before)
{
    rectangle part = { .left = frame->width, .top = frame->height };

    for (size_t y = 0; y < frame->height; y++) {
        uint8_t(*now)[4] = &frame->pixels[y * frame->width];
        uint8_t(*then)[4] = &before->pixels[y * frame->width];
        size_t left = 0;
        size_t right = frame->width;

        if (memcmp(now, then, frame->width * sizeof *now) == 0)
            continue;
        while (left < part.left && memcmp(now[left], then[left], sizeof *now) == 0)
            left++;
        while (right > part.right && memcmp(now[right - 1], then[right - 1], sizeof *now) == 0)
            right--;
        part = (rectangle){
            .left = left, .top = y < part.top ? y : part.top, .right = right, .bottom = y + 1
        };
    }
    return part.bottom > 0 ? part : (rectangle){ .right = 1, .bottom = 1 };
}

static bool write_start(GifFileType *gif, const psk_image *frame, const psk_palette *palette)
{
    static const char looping[] = "NETSCAPE2.0";
    static const unsigned char for_ever[] = { 1, 0, 0 };
    GifColorType colors[PSK_PALETTE_SIZE];
    ColorMapObject map = { .ColorCount = PSK_PALETTE_SIZE, .BitsPerPixel = 8, .Colors = colors };

    for (size_t i = 0; i < PSK_PALETTE_SIZE; i++)
        colors[i] =
            (GifColorType){ palette->colors[i][0], palette->colors[i][1], palette->colors[i][2] };
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)frame->width, (int)frame->height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif) &&
           EGifPutComment(gif, PSK_PICTURE_MARK);
}

static bool write_frame(GifFileType *gif, const psk_image *frame, rectangle part,
                        const psk_palette *palette, GifPixelType *row)
{
    int width = (int)(part.right - part.left);
    bool is_written = EGifPutImageDesc(gif, (int)part.left, (int)part.top, width,
                                       (int)(part.bottom - part.top), false, NULL);

    for (size_t y = part.top; y < part.bottom && is_written; y++) {
        for (size_t x = part.left; x < part.right; x++)
            row[x - part.left] =
                palette->entries[psk_shade_of(frame->pixels[y * frame->width + x])];
        is_written = EGifPutLine(gif, row, width);
    }
    return is_written;
}

psk_content psk_encode_gif(psk_arena *arena, const psk_image *frames, size_t count,
                           int centiseconds)
{
    const psk_palette *palette = psk_choose_palette(arena, frames, count);
    GifPixelType *row = psk_alloc_unset(arena, frames->width);
    GraphicsControlBlock control = { .DisposalMode = DISPOSE_DO_NOT,
                                     .DelayTime = centiseconds,
                                     .TransparentColor = NO_TRANSPARENT_COLOR };
    GifByteType timing[4];
    int timing_size = (int)EGifGCBToExtension(&control, timing);
    psk_text file = { .arena = arena };
    psk_cleanup *held = psk_defer(arena, abandon);
    GifFileType *gif = held->resource = EGifOpen(&file, add_bytes, NULL);
    bool is_written = gif && write_start(gif, frames, palette);

    for (size_t n = 0; n < count && is_written; n++) {
        rectangle part = { .right = frames->width, .bottom = frames->height };

        if (n > 0)
            part = changed_part(&frames[n], &frames[n - 1]);
        is_written = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, timing_size, timing) &&
                     write_frame(gif, &frames[n], part, palette, row);
    }
    if (!is_written)
        psk_out_of_memory(arena);
    psk_release(held);
    psk_put_char(&file, ';');
    return psk_content_of(file.bytes, file.size);
}

bool psk_is_marked_gif(const psk_content *file)
{
    /* After the header, the palette, the looping extension and the start of the comment. */
    enum { MARK_AT = 13 + 3 * PSK_PALETTE_SIZE + 19 + 3 };

    return file->size > MARK_AT + sizeof PSK_PICTURE_MARK &&
           memcmp(file->bytes + MARK_AT, PSK_PICTURE_MARK, sizeof PSK_PICTURE_MARK) == 0;
}
