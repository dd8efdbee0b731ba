#include "texture/jpeg_scan.h"

#include "base/memory.h"

enum { LAST_COEFFICIENT = 63, LONGEST_RUN = 15, RESTART_FIRST = 0xd0, RESTART_LAST = 0xd7 };

/* The bits of one restart interval. */
typedef struct bit_reader {
    const uint8_t *at, *end;
    uint64_t bits; /* from the top */
    uint32_t count;
    bool failed;
} bit_reader;

typedef struct scan_component {
    size_t index;    /* in the frame */
    uint32_t blocks; /* in each unit */
    const dio_jpeg_table *dc, *ac;
} scan_component;

typedef struct scan {
    scan_component components[DIO_JPEG_COMPONENTS];
    size_t component_count;
    size_t units;         /* of coding: single blocks, or one group of blocks for each component */
    uint32_t first, last; /* of the coefficients that it has */
    bool progressive, refines;
    uint64_t *nonzero;
    uint32_t ended_blocks; /* how many more have no new coefficient */
    bit_reader reader;
} scan;

static void define(dio_jpeg_table *table, const uint8_t *counts)
{
    *table = (dio_jpeg_table){.counts = counts};
    const uint8_t *symbol = counts + DIO_JPEG_CODE_BITS;
    uint16_t *entry = table->quick;
    for (uint32_t length = 1; length <= DIO_JPEG_QUICK_BITS; length++)
        for (uint32_t code = 0; code < counts[length - 1]; code++, symbol++)
            for (uint32_t i = 0; i < UINT32_C(1) << (DIO_JPEG_QUICK_BITS - length); i++)
                *entry++ = (uint16_t)(length << 8 | *symbol);
}

void dio_jpeg_scans_define(dio_jpeg_scans *scans, const uint8_t *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        const uint8_t *table = data + at;
        define(&scans->tables[(table[0] >> 2 | table[0]) & 7], table + 1);
        at += 1 + DIO_JPEG_CODE_BITS;
        for (size_t length = 1; length <= DIO_JPEG_CODE_BITS; length++)
            at += table[length];
    }
}

/* It stops at a marker. A byte of 0xff is otherwise followed by a 0 that does not count. */
static void fill(bit_reader *reader)
{
    while (reader->count <= 56 && reader->at < reader->end) {
        const uint8_t byte = *reader->at;
        if (byte == 0xff && (reader->end - reader->at < 2 || reader->at[1] != 0))
            return;
        reader->at += byte == 0xff ? 2 : 1;
        reader->bits |= (uint64_t)byte << (56 - reader->count);
        reader->count += 8;
    }
}

/* Up to 16 bits. */
static inline uint32_t take(bit_reader *reader, uint32_t count)
{
    if (reader->count < count)
        fill(reader);
    if (reader->count < count) {
        reader->failed = true;
        return 0;
    }
    const uint32_t value = (uint32_t)(reader->bits >> 32 >> (32 - count));
    reader->bits <<= count;
    reader->count -= count;
    return value;
}

static inline uint32_t take_symbol(bit_reader *reader, const dio_jpeg_table *table)
{
    if (reader->count < DIO_JPEG_CODE_BITS)
        fill(reader);
    const uint32_t quick = table->quick[reader->bits >> (64 - DIO_JPEG_QUICK_BITS)];
    if (quick) {
        take(reader, quick >> 8);
        return quick & UINT8_MAX;
    }
    uint32_t first_code = 0, index = DIO_JPEG_CODE_BITS;
    for (uint32_t length = 1; table->counts && length <= DIO_JPEG_CODE_BITS; length++) {
        const uint32_t count = table->counts[length - 1];
        const uint32_t offset = (uint32_t)(reader->bits >> (64 - length)) - first_code;
        if (offset < count) {
            take(reader, length);
            return table->counts[index + offset];
        }
        first_code = (first_code + count) << 1;
        index += count;
    }
    reader->failed = true;
    return 0;
}

/* Where the bytes that have been taken, whole or in part, end. */
static const uint8_t *taken_end(const bit_reader *reader, const uint8_t *start)
{
    const uint8_t *at = reader->at;
    for (uint32_t spare = reader->count / 8; spare > 0; spare--)
        at -= at - start >= 2 && at[-1] == 0 && at[-2] == 0xff ? 2 : 1;
    return at;
}

/* Returns a bit for each coefficient that it meets. */
static uint64_t pass_coefficients(scan *self, const dio_jpeg_table *table, uint32_t k)
{
    uint64_t met = 0;
    if (self->ended_blocks > 0) {
        self->ended_blocks--;
        return met;
    }
    for (; k <= self->last; k++) {
        const uint32_t symbol = take_symbol(&self->reader, table);
        const uint32_t run = symbol >> 4, size = symbol & 15;
        if (size == 0 && run < LONGEST_RUN) {
            if (self->progressive)
                self->ended_blocks = (UINT32_C(1) << run) - 1 + take(&self->reader, run);
            break;
        }
        k += run;
        take(&self->reader, size);
        met |= (uint64_t)(size > 0) << (k & LAST_COEFFICIENT);
    }
    return met;
}

/* Passes `zeros` coefficients that are still 0, and stops on the next. Each other has one bit. */
static uint32_t pass_corrections(scan *self, uint64_t nonzero, uint32_t k, uint32_t zeros)
{
    for (; k <= self->last; k++) {
        if (nonzero >> k & 1)
            take(&self->reader, 1);
        else if (zeros-- == 0)
            break;
    }
    return k;
}

static void pass_refinements(scan *self, const dio_jpeg_table *table, uint64_t *nonzero)
{
    uint32_t k = self->first;
    for (; self->ended_blocks == 0 && k <= self->last; k++) {
        const uint32_t symbol = take_symbol(&self->reader, table);
        const uint32_t run = symbol >> 4, added = (symbol & 15) != 0;
        if (!added && run < LONGEST_RUN) {
            self->ended_blocks = (UINT32_C(1) << run) + take(&self->reader, run);
            break;
        }
        take(&self->reader, added);
        k = pass_corrections(self, *nonzero, k, run);
        *nonzero |= (uint64_t)added << (k & LAST_COEFFICIENT);
    }
    if (self->ended_blocks > 0) {
        self->ended_blocks--;
        if (*nonzero)
            pass_corrections(self, *nonzero, k, UINT32_MAX);
    }
}

static void pass_unit(scan *self, size_t unit)
{
    if (self->nonzero && self->refines) {
        pass_refinements(self, self->components[0].ac, &self->nonzero[unit]);
    } else if (self->nonzero) {
        self->nonzero[unit] |= pass_coefficients(self, self->components[0].ac, self->first);
    } else {
        for (size_t i = 0; i < self->component_count; i++) {
            const scan_component *component = &self->components[i];
            for (uint32_t block = 0; block < component->blocks; block++) {
                take(&self->reader,
                     self->refines ? 1 : take_symbol(&self->reader, component->dc) & 15);
                pass_coefficients(self, component->ac, 1);
            }
        }
    }
}

static size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The units along one axis, whose sampling factors are `shift` bits up in their byte. */
static size_t count_units(const dio_jpeg_scans *scans, const scan *self, size_t pixels,
                          uint32_t shift)
{
    size_t most = 1;
    for (size_t i = 0; i < scans->frame[5]; i++) {
        const size_t factor = scans->frame[7 + 3 * i] >> shift & 15U;
        most = factor > most ? factor : most;
    }
    const size_t own = scans->frame[7 + 3 * self->components[0].index] >> shift & 15U;
    return divide_up(pixels * (self->component_count == 1 ? own : 1), 8 * most);
}

/* False if the header makes no sense, which stb_image will say. */
static bool read_header(const dio_jpeg_scans *scans, const uint8_t *header, scan *self)
{
    *self = (scan){
        .component_count = header[0], .last = LAST_COEFFICIENT, .progressive = scans->progressive};
    if (self->component_count > DIO_JPEG_COMPONENTS)
        return false;
    for (size_t i = 0; i < self->component_count; i++) {
        const uint8_t *entry = header + 1 + 2 * i;
        size_t index = 0;
        while (index < scans->frame[5] && scans->frame[6 + 3 * index] != entry[0])
            index++;
        if (index == scans->frame[5])
            return false;
        const uint32_t factors = scans->frame[7 + 3 * index];
        self->components[i] = (scan_component){
            index, self->component_count == 1 ? 1 : (factors >> 4) * (factors & 15),
            &scans->tables[entry[1] >> 4 & 3], &scans->tables[4 + (entry[1] & 3)]};
    }
    self->units =
        count_units(scans, self, scans->width, 4) * count_units(scans, self, scans->height, 0);
    if (!self->progressive)
        return true;
    const uint8_t *band = header + 1 + 2 * self->component_count;
    self->first = band[0];
    self->last = band[1];
    self->refines = band[2] >> 4 != 0;
    return self->first == 0 ? self->last == 0
                            : self->component_count == 1 && self->last <= LAST_COEFFICIENT;
}

static const uint8_t *find_restart(const uint8_t *at, const uint8_t *end)
{
    for (; end - at >= 2; at++)
        if (at[0] == 0xff && at[1] >= RESTART_FIRST && at[1] <= RESTART_LAST)
            return at;
    return NULL;
}

/* Returns the start of what could not be followed. */
static const uint8_t *copy_intervals(scan *self, size_t interval, const uint8_t *start,
                                     const uint8_t *end, dio_plain *plain)
{
    for (size_t unit = 0; unit < self->units;) {
        self->reader = (bit_reader){.at = start, .end = end};
        self->ended_blocks = 0;
        for (size_t left = interval; left > 0 && unit < self->units && !self->reader.failed; left--)
            pass_unit(self, unit++);
        const uint8_t *used = taken_end(&self->reader, start);
        const bool last = unit == self->units;
        const uint8_t *restart = last ? NULL : find_restart(used, end);
        if (self->reader.failed || (!last && !restart))
            return start;
        dio_plain_add(plain, start, (size_t)(used - start));
        if (restart) {
            dio_plain_add(plain, restart, 2);
            start = restart + 2;
        }
    }
    return end;
}

bool dio_jpeg_scans_copy(dio_jpeg_scans *scans, const uint8_t *header, const uint8_t *coded,
                         size_t coded_size, dio_plain *plain)
{
    const uint8_t *end = coded + coded_size;
    scan self;
    if (read_header(scans, header, &self)) {
        uint64_t **nonzero = &scans->nonzero[self.components[0].index];
        if (self.first > 0 && !*nonzero)
            *nonzero = dio_memory_new(scans->app, self.units, sizeof **nonzero);
        if (self.first > 0 && !*nonzero)
            return false;
        self.nonzero = self.first > 0 ? *nonzero : NULL;
        coded =
            copy_intervals(&self, scans->restart_interval ? scans->restart_interval : self.units,
                           coded, end, plain);
    }
    dio_plain_add(plain, coded, (size_t)(end - coded));
    return true;
}

void dio_jpeg_scans_release(dio_jpeg_scans *scans)
{
    for (size_t i = 0; i < DIO_JPEG_COMPONENTS; i++)
        dio_memory_free(scans->app, scans->nonzero[i]);
}
