#include "sound/mpeg.h"

#include <string.h>

enum {
    HEADER_SIZE = 4,
    CHAIN = 4,           /* headers in a row that chance does not produce */
    MOST_JUNK = 65536,   /* before the first frame */
    SMALLEST_FRAME = 24, /* 8 kbit/s at 24 kHz */
    LARGEST_FRAME = 3456,
    DECODER_DELAY = 529,
    ID3V1_SIZE = 128,
    ID3V2_HEADER_SIZE = 10
};

typedef struct frame {
    int32_t layer, rate, channels, samples;
    int32_t bit_rate; /* its index; 0 is the free format */
    size_t size, padding;
    size_t side_size; /* of the side information */
} frame;

typedef struct walk {
    const uint8_t *bytes;
    size_t size;
    size_t free_size; /* of an unpadded frame, where the header does not say */
    frame first;
    int64_t count; /* frames of sound */
    bool varying;  /* in bit rate */
    bool gapless;
    int64_t stated_count, stated_size, delay, padding; /* by a Xing or LAME header */
} walk;

static uint32_t big32(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static bool has_text(const uint8_t *bytes, size_t size, size_t at, const char *text)
{
    const size_t length = strlen(text);
    return at <= size && size - at >= length && memcmp(bytes + at, text, length) == 0;
}

size_t dio_mpeg_skip_tags(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0;;) {
        while (at < size && bytes[at] == 0)
            at++;
        if (!has_text(bytes, size, at, "ID3"))
            return at;
        if (size - at < ID3V2_HEADER_SIZE)
            return size + 1;
        size_t length = 0;
        for (size_t i = 6; i < ID3V2_HEADER_SIZE; i++)
            length = length << 7 | (bytes[at + i] & 0x7fU);
        const bool footer = bytes[at + 3] >= 4 && (bytes[at + 5] & 0x10);
        at += length + (size_t)ID3V2_HEADER_SIZE * (footer ? 2 : 1);
    }
}

/* Reads a header of layer II or III. A free-format frame has size 0 until free_size is known. */
static bool read_header(const walk *self, size_t at, frame *found)
{
    static const int32_t rates[] = {44100, 48000, 32000};
    static const uint16_t kilobits[3][15] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},      /* MPEG-2 and 2.5 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, /* layer II */
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  /* layer III */
    };
    if (at > self->size || self->size - at < HEADER_SIZE)
        return false;
    const uint32_t bits = big32(self->bytes + at);
    const uint32_t version = bits >> 19 & 3, rate = bits >> 10 & 3;
    const int32_t layer = 4 - (int32_t)(bits >> 17 & 3), bit_rate = (int32_t)(bits >> 12 & 15);
    if (bits >> 21 != 0x7ff || version == 1 || layer < 2 || layer > 3 || bit_rate == 15 ||
        rate == 3)
        return false;
    const bool mpeg1 = version == 3, mono = (bits >> 6 & 3) == 3;
    *found = (frame){
        .layer = layer,
        .rate = rates[rate] >> (mpeg1          ? 0
                                : version == 2 ? 1
                                               : 2),
        .channels = mono ? 1 : 2,
        .samples = mpeg1 || layer == 2 ? 1152 : 576,
        .bit_rate = bit_rate,
        .padding = bits >> 9 & 1,
        .side_size = mpeg1 ? (mono ? 17 : 32) : (mono ? 9 : 17),
    };
    const int32_t bytes_a_second = 125 * kilobits[mpeg1 ? layer - 1 : 0][bit_rate];
    const size_t plain =
        bit_rate ? (size_t)(found->samples * bytes_a_second / found->rate) : self->free_size;
    found->size = plain ? plain + found->padding : 0;
    return true;
}

static bool alike(const frame *a, const frame *b)
{
    return a->layer == b->layer && a->rate == b->rate && a->channels == b->channels &&
           (a->bit_rate == 0) == (b->bit_rate == 0);
}

static bool is_tag(const walk *self, size_t at)
{
    return has_text(self->bytes, self->size, at, "TAG") ||
           has_text(self->bytes, self->size, at, "ID3") ||
           has_text(self->bytes, self->size, at, "APETAGEX");
}

/* Whether frames start here. Where one is expected, a file that ends early is believed too. */
static bool starts_chain(const walk *self, size_t at, bool expected)
{
    frame head, next;
    if (!read_header(self, at, &head) || head.size == 0)
        return false;
    at += head.size;
    for (int32_t seen = 1; seen < CHAIN; seen++, at += next.size) {
        if (at + HEADER_SIZE > self->size)
            return expected || (at == self->size && seen > 1);
        if (!read_header(self, at, &next) || !alike(&head, &next))
            return (expected && seen > 1) || is_tag(self, at);
    }
    return true;
}

/* In the free format, only the distance to the next header gives the size of a frame. */
static size_t measure_free_format(const walk *self, size_t at)
{
    frame head, next;
    if (!read_header(self, at, &head) || head.bit_rate != 0)
        return 0;
    for (size_t size = SMALLEST_FRAME; size <= LARGEST_FRAME; size++)
        if (read_header(self, at + size + head.padding, &next) && alike(&head, &next))
            return size;
    return 0;
}

static bool find_first(walk *self, size_t *at)
{
    const size_t start = dio_mpeg_skip_tags(self->bytes, self->size);
    for (*at = start; *at < self->size && *at - start < MOST_JUNK; ++*at) {
        self->free_size = measure_free_format(self, *at);
        if (starts_chain(self, *at, *at == start && self->free_size == 0))
            return read_header(self, *at, &self->first);
    }
    return false;
}

/* Reads a frame that describes the file; false if it holds sound instead. */
static bool read_description(walk *self, const uint8_t *bytes, const frame *head)
{
    const size_t size = head->size;
    size_t at = HEADER_SIZE + head->side_size;
    if (head->layer != 3 || size < at + 8)
        return false;
    if (!has_text(bytes, size, at, "Xing") && !has_text(bytes, size, at, "Info"))
        return has_text(bytes, size, HEADER_SIZE + 32, "VBRI");
    const uint32_t flags = big32(bytes + at + 4);
    at += 8;
    if ((flags & 1) && at + 4 <= size)
        self->stated_count = big32(bytes + at);
    at += flags & 1 ? 4 : 0;
    if ((flags & 2) && at + 4 <= size)
        self->stated_size = big32(bytes + at);
    at += (flags & 2 ? 4U : 0) + (flags & 4 ? 100U : 0) + (flags & 8 ? 4U : 0);
    /* LAME's extension, which other encoders copy, starts with the encoder's name. */
    self->gapless = at + 24 <= size && bytes[at] != 0;
    if (self->gapless) {
        const uint32_t gaps = big32(bytes + at + 20);
        self->delay = gaps >> 12 & 0xfff;
        self->padding = gaps & 0xfff;
    }
    return true;
}

static void take_frame(walk *self, size_t at, const frame *head, dio_mpeg *mpeg, uint8_t *frames)
{
    if (!alike(head, &self->first)) {
        mpeg->mixed = true;
        return;
    }
    if (self->count == 0 && read_description(self, self->bytes + at, head))
        return;
    if (frames)
        memcpy(frames + mpeg->size, self->bytes + at, head->size);
    mpeg->size += head->size;
    self->varying |= head->bit_rate != self->first.bit_rate;
    self->count++;
}

/* The start of the next frames after something else, or the end. */
static size_t find_next(const walk *self, size_t at, dio_mpeg *mpeg)
{
    /* Files that were joined keep their tags between them. */
    if (has_text(self->bytes, self->size, at, "TAG") && self->size - at >= ID3V1_SIZE)
        at += ID3V1_SIZE;
    if (has_text(self->bytes, self->size, at, "ID3"))
        at += dio_mpeg_skip_tags(self->bytes + at, self->size - at);
    for (size_t next = at; next < self->size; next++) {
        if (self->bytes[next] == 0xff && starts_chain(self, next, false)) {
            mpeg->damaged |= next != at;
            return next;
        }
    }
    return self->size;
}

static void measure(const walk *self, size_t whole_size, dio_mpeg *mpeg)
{
    const int64_t samples = self->first.samples;
    int64_t end = self->count * samples;
    if (self->gapless && self->count == self->stated_count && self->padding > DECODER_DELAY)
        end -= self->padding - DECODER_DELAY;
    mpeg->rate = self->first.rate;
    mpeg->channels = self->first.channels;
    mpeg->skip = self->gapless ? self->delay + DECODER_DELAY : 0;
    mpeg->length = end > mpeg->skip ? end - mpeg->skip : 0;
    mpeg->truncated |= self->count < self->stated_count && !mpeg->damaged && !mpeg->mixed;

    /* A varying rate rests on its lowest in silence, which says nothing of what follows. */
    const bool constant = !self->varying && self->first.bit_rate != 1 && self->count > 0;
    if (self->stated_count > 0 && self->stated_size > 0) {
        if ((uint64_t)self->stated_size <= whole_size)
            mpeg->promised = self->stated_count * samples - self->delay - self->padding;
    } else if (self->count > 0) {
        const size_t frame_size = constant ? mpeg->size / (size_t)self->count + 1 : LARGEST_FRAME;
        /* A fiftieth is left for tags at the end. */
        const size_t rest = (whole_size - self->size) / 50 * 49;
        mpeg->promised = mpeg->length + (int64_t)(rest / frame_size) * samples;
    }
}

bool dio_mpeg_scan(const uint8_t *bytes, size_t size, size_t whole_size, dio_mpeg *mpeg,
                   uint8_t *frames)
{
    walk self = {.bytes = bytes, .size = size};
    size_t at = 0;
    *mpeg = (dio_mpeg){0};
    if (!find_first(&self, &at))
        return false;
    while (at < size) {
        frame head;
        if (!read_header(&self, at, &head) || head.size == 0 ||
            (!alike(&head, &self.first) && !mpeg->mixed && !starts_chain(&self, at, false))) {
            at = find_next(&self, at, mpeg);
        } else if (head.size > size - at) {
            mpeg->truncated = true;
            break;
        } else {
            take_frame(&self, at, &head, mpeg, frames);
            at += head.size;
        }
    }
    measure(&self, whole_size, mpeg);
    return true;
}
