/* A line of a script or a trace as words, and a cursor from which a parser takes them. */
#ifndef DIO_REPLAY_TEXT_WORDS_H
#define DIO_REPLAY_TEXT_WORDS_H

#include "replay/support/problem.h"
#include "replay/text/lines.h"

typedef struct dio_word {
    const char *text; /* with quotes and escapes resolved; a NUL follows, and may be inside */
    size_t length;
    bool quoted;
} dio_word;

/* Starts zeroed, and can be split into again and again. Words last until then. */
typedef struct dio_words {
    dio_word *items;
    size_t count, capacity;
    size_t next;
    char *storage;
    size_t storage_capacity;
    dio_problem problem; /* why the last call that failed did */
} dio_words;

void dio_words_free(dio_words *words);
bool dio_words_split(dio_words *words, const char *text, size_t length);
/* Splits the next line that has any words. A problem gets its file and line. */
dio_read dio_words_read(dio_words *words, dio_lines *lines, dio_line *line);

size_t dio_words_left(const dio_words *words);
/* The word `ahead` places after the cursor, or an empty one. */
const dio_word *dio_words_peek(const dio_words *words, size_t ahead);
/* Takes the next word if it is this keyword: unquoted, in any letter case. */
bool dio_words_accept(dio_words *words, const char *keyword);

/* These fail with "expected WHAT after ..., found ...". */
bool dio_words_expected(dio_words *words, const char *what);
bool dio_words_keyword(dio_words *words, const char *keyword);
/* Any word; NULL on failure. */
const dio_word *dio_words_take(dio_words *words, const char *what);
/* A word that is not empty and holds no NUL; NULL on failure. */
const char *dio_words_name(dio_words *words, const char *what);
bool dio_words_integer(dio_words *words, const char *what, int64_t least, int64_t most,
                       int64_t *value);
bool dio_words_seed(dio_words *words, uint64_t *seed);
bool dio_words_hash(dio_words *words, uint64_t *hash);
/* Fails if a word is left. */
bool dio_words_finish(dio_words *words);

/* Equality that ignores the case of ASCII letters, in every locale. */
bool dio_same_letters(const char *one, const char *other);

#endif
