#include "tests/harness/test.h"

#include "tui/input/parser.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 8192 };

static void describe(void *user, const dio_token *token)
{
    char *end = (char *)user + strlen(user);
    const size_t room = TEXT_SIZE - strlen(user);
    const char motion = "+*-"[token->motion];
    if (token->kind == DIO_TOKEN_KEY)
        snprintf(end, room, "%c%s%s ", motion, token->control ? "^" : "", dio_key_name(token->key));
    else if (token->kind == DIO_TOKEN_TEXT)
        snprintf(end, room, token->value < 0x7f ? "'%c' " : "U+%X ", token->value);
    else if (token->kind == DIO_TOKEN_MOUSE && token->button)
        snprintf(end, room, "%c%s@%d,%d ", motion, dio_mouse_button_name(token->button),
                 token->column, token->row);
    else if (token->kind == DIO_TOKEN_MOUSE)
        snprintf(end, room, "%d@%d,%d ", token->value, token->column, token->row);
    else
        snprintf(end, room, "%s=%d ",
                 token->kind == DIO_TOKEN_FOCUS      ? "focus"
                 : token->kind == DIO_TOKEN_KEYBOARD ? "flags"
                                                     : "answer",
                 token->value);
}

static const struct {
    const char *bytes, *tokens;
} cases[] = {
    {"aZ! ", "+a 'a' +z 'Z' +1 '!' +space ' ' "},
    {"\r\n\t\b\x7f\x13\x1c", "+enter +enter +tab +backspace +backspace +^s "},
    {"é€😀", "U+E9 U+20AC U+1F600 "},
    {"\xc3x\xff\x80\xed\xa0\x80\xc2\x9b", "+x 'x' "},
    {"\033[A\033OB\033[1;5C\033O2D\033[Z", "+up +down +^right +left +tab "},
    {"\033[1~\033[3~\033[6;2~\033[15~\033[24~\033[99~", "+home +delete +page-down +f5 +f12 "},
    {"\033[[A\033[[E\033OS\033OM\033Oq", "+f1 +f5 +f4 +enter +1 '1' "},
    {"\033Ot\033A", "+f5 +up "},
    {"\033x\033\033[<35;1;1M\033\r", "+x +escape 0@0,0 +escape +enter "},
    {"\033[C\033[1;1:2C\033[1;129:3C", "+right *right -right "},
    {"\033[99;5u\033[27u\033[13;1:3u\033[57447;2u", "+^c +escape -enter +shift "},
    {"\033[49:33;2;33u\033[49;2u\033[97;65u\033[97;3u", "+1 '!' +1 '!' +a 'A' +a "},
    {"\033[1092::97;;1092u\033[0;;101:769u", "+a U+444 'e' U+301 "},
    {"\033[57400;129u\033[57414u\033[57417u\033[57444u", "+1 '1' +enter +left "},
    {"\033[97;;27:55296:1114112u", "+a "},
    {"\033[<0;3;4M\033[<18;300;200m", "+mouse-left@2,3 -mouse-right@299,199 "},
    {"\033[<64;1;2M\033[<65;1;2M\033[<66;1;2M\033[<32;5;5M", "1@0,1 -1@0,1 0@0,1 0@4,4 "},
    {"\033[<0;0;1M\033[<0;99999999999;1M", ""},
    {"\033[M!\"#\033[M#!!",
     "+mouse-middle@1,2 -mouse-left@0,0 -mouse-middle@0,0 -mouse-right@0,0 "},
    {"\033[I\033[O\033[?31u\033[0n\033[?62;4c\033[12;40R", "focus=1 focus=0 flags=31 answer=0 "},
    {"\033[200~a\n\033[A\x03\033[0né\033[201~b", "'a' ' ' answer=0 U+E9 +b 'b' "},
    {"\033[1;\033[B\033[2$q", "+down +q 'q' "},
    {"\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;"
     "1;1;1;1;1;1;1;1;1;1;1;1Ak",
     "+k 'k' "},
};

static dio_parser start(char *tokens)
{
    static const dio_key_string strings[] = {{"\033Ot", DIO_KEY_F5}, {"\033A", DIO_KEY_UP}, {0}};
    tokens[0] = '\0';
    return (dio_parser){.emit = describe, .user = tokens, .strings = strings};
}

TEST(each_sequence_gives_its_tokens_wherever_it_is_cut_in_three)
{
    char tokens[TEXT_SIZE];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *bytes = cases[i].bytes;
        const size_t size = strlen(bytes);
        for (size_t first = 0; first <= size; first++) {
            for (size_t second = first; second <= size; second++) {
                dio_parser parser = start(tokens);
                dio_parser_feed(&parser, bytes, first);
                dio_parser_feed(&parser, bytes + first, second - first);
                dio_parser_feed(&parser, bytes + second, size - second);
                if (!CHECK_TEXT(tokens, cases[i].tokens) ||
                    !CHECK_INT(dio_parser_timeout(&parser), -1))
                    first = second = size;
            }
        }
    }
}

TEST(silence_makes_a_lone_escape_a_key_and_ends_what_was_cut_off)
{
    char tokens[TEXT_SIZE];
    dio_parser parser = start(tokens);
    dio_parser_feed(&parser, "\033", 1);
    CHECK_TEXT(tokens, "");
    CHECK(dio_parser_timeout(&parser) > 0 && dio_parser_timeout(&parser) <= 50);
    dio_parser_flush(&parser);
    dio_parser_feed(&parser, "\033[200~\033[1;", 10);
    CHECK(dio_parser_timeout(&parser) >= 500);
    dio_parser_flush(&parser);
    dio_parser_feed(&parser, "A\0", 2);
    CHECK_TEXT(tokens, "+escape +a 'A' +^space ");
}
