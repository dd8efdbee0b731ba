/* Any bytes from a terminal give only sound tokens, and the same ones however they are split. */
#include "tui/input/parser.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_sound(const dio_token *token)
{
    const int32_t value = token->value;
    switch (token->kind) {
    case DIO_TOKEN_KEY:
        return (token->key ? dio_key_name(token->key) != NULL : value >= 0x20) &&
               token->key_switch >= 0 && token->key_switch < DIO_KEY_SWITCHES;
    case DIO_TOKEN_REPLY:
        return strlen(token->reply) > 0 && strlen(token->reply) <= DIO_STRING_MAX;
    case DIO_TOKEN_TEXT:
        return (value >= 0x20 && value < 0x7f) || (value >= 0xa0 && value < 0xd800) ||
               (value >= 0xe000 && value <= 0x10ffff);
    case DIO_TOKEN_MOUSE:
        return token->column >= 0 && token->row >= 0 && value >= -1 && value <= 1 &&
               (!token->button || dio_mouse_button_name(token->button));
    default:
        return value >= 0;
    }
}

static void sum_up(void *user, const dio_token *token)
{
    if (!is_sound(token))
        abort();
    const int64_t members[] = {token->kind,    token->key,    token->motion, token->control,
                               token->button,  token->column, token->row,    token->value,
                               token->label,   token->shift,  token->alt,    token->unit,
                               token->releases};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        *(uint64_t *)user = (*(uint64_t *)user ^ (uint64_t)members[i]) * 0x100000001b3;
}

static uint64_t parse(const uint8_t *data, size_t size, size_t piece)
{
    static const dio_key_string strings[] = {{"\033Ot", DIO_KEY_F5}, {"\033A", DIO_KEY_UP}, {0}};
    uint64_t sum = 1;
    dio_parser parser = {.emit = sum_up, .user = &sum, .strings = strings};
    for (size_t at = 0; at < size; at += piece)
        dio_parser_feed(&parser, (const char *)data + at, size - at < piece ? size - at : piece);
    dio_parser_flush(&parser);
    if (dio_parser_timeout(&parser) != -1)
        abort();
    return sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && parse(data, size, size) != parse(data, size, 1 + data[0] % 5))
        abort();
    return 0;
}
