#include "replay/text/words.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Both pointers move only forward, and no word is longer stored than written. */
typedef struct scanner {
    const char *at, *end;
    char *stored;
} scanner;

void dio_words_free(dio_words *words)
{
    free(words->items);
    free(words->storage);
    *words = (dio_words){0};
}

static char lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
}

bool dio_same_letters(const char *one, const char *other)
{
    for (; *one && lower(*one) == lower(*other); one++)
        other++;
    return lower(*one) == lower(*other);
}

static bool comes_next(const scanner *scan, const char *bytes)
{
    const size_t length = strlen(bytes);
    return (size_t)(scan->end - scan->at) >= length && memcmp(scan->at, bytes, length) == 0;
}

/* The bytes of the space that comes next. Text pasted from a web page has no-break ones. */
static size_t space_length(const scanner *scan)
{
    if (*scan->at == ' ' || *scan->at == '\t' || *scan->at == '\f')
        return 1;
    return *scan->at == '\xc2' && comes_next(scan, "\xc2\xa0") ? 2 : 0;
}

static bool is_operator(char byte)
{
    return byte == '=' || byte == '!' || byte == '<' || byte == '>';
}

static int hex_digit(char byte)
{
    const char *digits = "0123456789abcdef";
    const char *found = byte ? strchr(digits, lower(byte)) : NULL;
    return found ? (int)(found - digits) : -1;
}

static bool scan_escape(scanner *scan, dio_problem *problem)
{
    static const char written[] = "nrt\"\\";
    static const char meant[] = "\n\r\t\"\\";
    const size_t left = (size_t)(scan->end - scan->at);
    const char *simple = left >= 1 && *scan->at ? strchr(written, *scan->at) : NULL;
    if (simple) {
        *scan->stored++ = meant[simple - written];
        scan->at++;
        return true;
    }
    if (left < 3 || *scan->at != 'x' || hex_digit(scan->at[1]) < 0 || hex_digit(scan->at[2]) < 0)
        return dio_problem_set(problem,
                               "a backslash must begin \\\\, \\\", \\n, \\r, \\t or \\xHH");
    *scan->stored++ = (char)(hex_digit(scan->at[1]) * 16 + hex_digit(scan->at[2]));
    scan->at += 3;
    return true;
}

static bool scan_quoted(scanner *scan, dio_problem *problem)
{
    for (scan->at++; scan->at < scan->end;) {
        const char byte = *scan->at++;
        if (byte == '"')
            return true;
        if (byte != '\\')
            *scan->stored++ = byte;
        else if (!scan_escape(scan, problem))
            return false;
    }
    return dio_problem_set(problem, "the closing quote is missing");
}

/* Most words of a long trace are only of bytes that need none of the tests below. */
static void copy_plain(scanner *scan)
{
    const char *at = scan->at;
    char *stored = scan->stored;
    for (; at < scan->end && *at >= '*' && *at <= 'z' && !is_operator(*at); at++)
        *stored++ = *at;
    scan->at = at;
    scan->stored = stored;
}

static bool scan_word(scanner *scan, dio_word *word, dio_problem *problem)
{
    *word = (dio_word){.text = scan->stored};
    /* Taken as letters, they would let "expect not text 'Over'" pass whatever is shown. */
    if (*scan->at == '\'' || comes_next(scan, "‘"))
        return dio_problem_set(problem, "single quotes protect nothing; use double ones");
    const bool operator_word = is_operator(*scan->at);
    copy_plain(scan);
    while (scan->at < scan->end && *scan->at != '#' && space_length(scan) == 0 &&
           is_operator(*scan->at) == operator_word) {
        if (*scan->at == '"') {
            word->quoted = true;
            if (!scan_quoted(scan, problem))
                return false;
        } else if (*scan->at == '\xe2' && (comes_next(scan, "“") || comes_next(scan, "”"))) {
            return dio_problem_set(problem, "an editor has curled a quote here; use a plain \"");
        } else {
            *scan->stored++ = *scan->at++;
        }
    }
    word->length = (size_t)(scan->stored - word->text);
    *scan->stored++ = '\0';
    return true;
}

static bool is_utf8(const char *at, const char *end)
{
    uint8_t all = 0;
    for (const char *byte = at; byte < end; byte++)
        all |= (uint8_t)*byte;
    uint32_t code = 0;
    for (size_t size = 1; all >= 0x80 && at < end && size > 0; at += size)
        size = dio_utf8_read(at, (size_t)(end - at), &code);
    return all < 0x80 || at == end;
}

bool dio_words_split(dio_words *words, const char *text, size_t length)
{
    words->storage = dio_heap_reserve(words->storage, &words->storage_capacity, 2 * length + 1, 1);
    words->count = words->next = 0;
    scanner scan = {text, text + length, words->storage};
    while (scan.at < scan.end && *scan.at != '#') {
        const size_t space = space_length(&scan);
        scan.at += space;
        if (space > 0)
            continue;
        words->items =
            dio_heap_reserve(words->items, &words->capacity, words->count + 1, sizeof(dio_word));
        if (!scan_word(&scan, &words->items[words->count], &words->problem))
            return false;
        words->count++;
    }
    return is_utf8(text, scan.at) ||
           dio_problem_set(&words->problem, "the line is not UTF-8; save the file as UTF-8");
}

dio_read dio_words_read(dio_words *words, dio_lines *lines, dio_line *line)
{
    do {
        const dio_read read = dio_lines_next(lines, line, &words->problem);
        if (read != DIO_READ_ONE)
            return read;
        if (!dio_words_split(words, line->text, line->length)) {
            dio_lines_add_place(lines, &words->problem);
            return DIO_READ_FAILED;
        }
    } while (words->count == 0);
    return DIO_READ_ONE;
}

size_t dio_words_left(const dio_words *words)
{
    return words->count - words->next;
}

const dio_word *dio_words_peek(const dio_words *words, size_t ahead)
{
    static const dio_word none = {.text = ""};
    return ahead < dio_words_left(words) ? &words->items[words->next + ahead] : &none;
}

bool dio_words_accept(dio_words *words, const char *keyword)
{
    const dio_word *word = dio_words_peek(words, 0);
    if (word->quoted || !dio_same_letters(word->text, keyword))
        return false;
    words->next++;
    return true;
}

bool dio_words_expected(dio_words *words, const char *what)
{
    dio_problem_set(&words->problem, "expected %s", what);
    if (words->next > 0)
        dio_problem_set(&words->problem, "%s after \"%.60s\"", words->problem.text,
                        words->items[words->next - 1].text);
    if (dio_words_left(words) > 0)
        dio_problem_set(&words->problem, "%s, found \"%.60s\"", words->problem.text,
                        dio_words_peek(words, 0)->text);
    return false;
}

bool dio_words_keyword(dio_words *words, const char *keyword)
{
    if (dio_words_accept(words, keyword))
        return true;
    char what[64];
    snprintf(what, sizeof what, "\"%s\"", keyword);
    return dio_words_expected(words, what);
}

/* Moves past the next word if it was what was wanted. */
static bool settle(dio_words *words, bool wanted, const char *what)
{
    if (!wanted)
        return dio_words_expected(words, what);
    words->next++;
    return true;
}

const dio_word *dio_words_take(dio_words *words, const char *what)
{
    const dio_word *word = dio_words_peek(words, 0);
    return settle(words, dio_words_left(words) > 0, what) ? word : NULL;
}

const char *dio_words_name(dio_words *words, const char *what)
{
    const dio_word *word = dio_words_peek(words, 0);
    const bool is_name = word->length > 0 && strlen(word->text) == word->length &&
                         (word->quoted || !is_operator(word->text[0]));
    return settle(words, is_name, what) ? word->text : NULL;
}

bool dio_words_integer(dio_words *words, const char *what, int64_t least, int64_t most,
                       int64_t *value)
{
    if (dio_parse_integer(dio_words_peek(words, 0)->text, least, most, value))
        return settle(words, true, what);
    char range[160];
    snprintf(range, sizeof range, "%s from %lld to %lld", what, (long long)least, (long long)most);
    return dio_words_expected(words, range);
}

bool dio_words_seed(dio_words *words, uint64_t *seed)
{
    return settle(words, dio_parse_natural(dio_words_peek(words, 0)->text, seed),
                  "a whole number from 0 to 18446744073709551615");
}

bool dio_words_hash(dio_words *words, uint64_t *hash)
{
    return settle(words, dio_parse_hash(dio_words_peek(words, 0)->text, hash),
                  "a hash of 16 hexadecimal digits");
}

bool dio_words_finish(dio_words *words)
{
    return dio_words_left(words) == 0 || dio_words_expected(words, "the end of the line");
}
