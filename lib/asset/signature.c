#include "asset/signature.h"

#include "base/memory.h"

#include <string.h>

#define AT(offset, bytes) offset, sizeof(bytes) - 1, bytes

static const dio_signature ASEPRITE = {DIO_FORMAT_ASEPRITE, AT(4, "\xe0\xa5"),
                                       "an Aseprite document"};

/* The first that matches decides. */
static const dio_signature SIGNATURES[] = {
    {DIO_FORMAT_PNG, AT(0, "\x89PNG"), "a PNG image"},
    {DIO_FORMAT_JPEG, AT(0, "\xff\xd8"), "a JPEG image"},
    {DIO_FORMAT_BMP, AT(0, "BM"), "a BMP image"},
    {DIO_FORMAT_WAV, AT(8, "WAVE"), "a WAV sound"},
    {DIO_FORMAT_MP3, AT(0, "ID3"), "an MP3 sound"},
    {DIO_FORMAT_MP3, AT(0, "\xff\xfb"), "an MP3 sound"},
    {DIO_FORMAT_OTHER, AT(0, "GIF8"), "a GIF"},
    {DIO_FORMAT_OTHER, AT(8, "WEBP"), "a WebP image"},
    {DIO_FORMAT_OTHER, AT(0, "II*\0"), "a TIFF image"},
    {DIO_FORMAT_OTHER, AT(0, "MM\0*"), "a TIFF image"},
    {DIO_FORMAT_OTHER, AT(4, "ftypavi"), "an AVIF image"},
    {DIO_FORMAT_OTHER, AT(4, "ftyphei"), "a HEIC image"},
    {DIO_FORMAT_OTHER, AT(4, "ftypmif1"), "a HEIF image"},
    {DIO_FORMAT_OTHER, AT(4, "ftyp"), "an MP4 or M4A file"},
    {DIO_FORMAT_OTHER, AT(0, "\xff\x0a"), "a JPEG XL image"},
    {DIO_FORMAT_OTHER, AT(4, "JXL "), "a JPEG XL image"},
    {DIO_FORMAT_OTHER, AT(4, "jP  "), "a JPEG 2000 image"},
    {DIO_FORMAT_OTHER, AT(0, "\xff\x4f\xff\x51"), "a JPEG 2000 image"},
    {DIO_FORMAT_OTHER, AT(0, "8BPS"), "a Photoshop document"},
    {DIO_FORMAT_OTHER, AT(0, "gimp xcf"), "a GIMP document"},
    {DIO_FORMAT_OTHER, AT(0, "qoif"), "a QOI image"},
    {DIO_FORMAT_OTHER, AT(0, "DDS "), "a DDS texture"},
    {DIO_FORMAT_OTHER, AT(0, "\0\0\1\0"), "a Windows icon"},
    {DIO_FORMAT_OTHER, AT(0, "P3\n"), "a Netpbm image"},
    {DIO_FORMAT_OTHER, AT(0, "P5\n"), "a Netpbm image"},
    {DIO_FORMAT_OTHER, AT(0, "P6\n"), "a Netpbm image"},
    {DIO_FORMAT_OTHER, AT(0, "<svg"), "an SVG drawing"},
    {DIO_FORMAT_OTHER, AT(0, "<?xml"), "an SVG drawing or other XML"},
    {DIO_FORMAT_OTHER, AT(0, "<!DOCTYPE"), "a web page"},
    {DIO_FORMAT_OTHER, AT(0, "<!doctype"), "a web page"},
    {DIO_FORMAT_OTHER, AT(0, "<html"), "a web page"},
    {DIO_FORMAT_OTHER, AT(0, "%PDF"), "a PDF document"},
    {DIO_FORMAT_OGG, AT(0, "OggS"), "an Ogg file"},
    {DIO_FORMAT_FLAC, AT(0, "fLaC"), "a FLAC file"},
    {DIO_FORMAT_OTHER, AT(8, "AIF"), "an AIFF file"},
    {DIO_FORMAT_OTHER, AT(0, ".snd"), "an AU file"},
    {DIO_FORMAT_OTHER, AT(0, "caff"), "a CAF file"},
    {DIO_FORMAT_OTHER, AT(0, "riff"), "a Wave64 file"},
    {DIO_FORMAT_OTHER, AT(0, "MThd"), "a MIDI file"},
    {DIO_FORMAT_OTHER, AT(0, "\xff\xf1"), "an AAC file"},
    {DIO_FORMAT_OTHER, AT(0, "\xff\xf9"), "an AAC file"},
    {DIO_FORMAT_OTHER, AT(0, "\x30\x26\xb2\x75"), "a WMA file"},
    {DIO_FORMAT_OTHER, AT(0, "\x1a\x45\xdf\xa3"), "a WebM or Matroska file"},
    {DIO_FORMAT_OTHER, AT(8, "AVI "), "an AVI file"},
    {DIO_FORMAT_OTHER, AT(0, "PK\3\4"), "a ZIP archive"},
    {DIO_FORMAT_OTHER, AT(0, "\x1f\x8b"), "a gzip archive"},
    {DIO_FORMAT_OTHER, AT(0, "version https://git-lfs"), "a Git LFS pointer (run `git lfs pull`)"},
};

static bool matches(const dio_signature *known, const dio_asset_bytes *file)
{
    if (file->size >= (size_t)known->offset + known->size)
        return memcmp(file->bytes + known->offset, known->bytes, known->size) == 0;
    const bool image = known->format == DIO_FORMAT_PNG || known->format == DIO_FORMAT_JPEG ||
                       known->format == DIO_FORMAT_BMP;
    return image && file->size > 0 && memcmp(file->bytes, known->bytes, file->size) == 0;
}

const dio_signature *dio_signature_of(const dio_asset_bytes *file)
{
    /* An Aseprite file starts with its size, which can look like any signature. Its first frame has
     * a mark too, and the two together are certain. */
    static const dio_signature frame = {DIO_FORMAT_ASEPRITE, AT(132, "\xfa\xf1"), ""};
    const bool aseprite = matches(&ASEPRITE, file);
    if (aseprite && matches(&frame, file))
        return &ASEPRITE;
    for (size_t i = 0; i < DIO_COUNT(SIGNATURES); i++)
        if (matches(&SIGNATURES[i], file))
            return &SIGNATURES[i];
    return aseprite ? &ASEPRITE : NULL;
}
