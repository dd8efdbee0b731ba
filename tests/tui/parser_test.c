#include "tests/harness/test.h"

#include "tui/input/parser.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 8192 };

/* A key is its motion, modifiers and place; then "/" and its label, if that differs, and "!" if its
 * release will be reported. */
static void describe(void *user, const dio_token *token)
{
    char *end = (char *)user + strlen(user);
    const size_t room = TEXT_SIZE - strlen(user);
    const char motion = "+*-"[token->motion];
    if (token->kind == DIO_TOKEN_KEY)
        snprintf(end, room, "%c%s%s%s%s%s%s%s ", motion, token->shift ? "S-" : "",
                 token->alt ? "A-" : "", token->control ? "^" : "",
                 token->key ? dio_key_name(token->key) : "none",
                 token->label != token->key ? "/" : "",
                 token->label != token->key ? dio_key_name(token->label) : "",
                 token->releases ? "!" : "");
    else if (token->kind == DIO_TOKEN_REPLY)
        snprintf(end, room, "<%s> ", token->reply);
    else if (token->unit == DIO_UNIT_PIXEL)
        snprintf(end, room, "%cpixel@%d,%d ", motion, token->column, token->row);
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
    {"aZ! ", "+a 'a' +S-z 'Z' +S-1 '!' +space ' ' "},
    {"\r\n\t\b\x7f\x13\x1c", "+enter +enter +tab +backspace +backspace +^s "},
    {"é€😀", "+none U+E9 +none U+20AC +none U+1F600 "},
    {"\xc3x\xff\x80\xed\xa0\x80\xc2\x9b", "+x 'x' "},
    {"\033[A\033OB\033[1;5C\033O2D\033[Z", "+up +down +^right +S-left +S-tab "},
    {"\033[1~\033[3~\033[6;2~\033[15~\033[24~\033[99~", "+home +delete +S-page-down +f5 +f12 "},
    {"\033[[A\033[[E\033OS\033OM\033Oq", "+f1 +f5 +f4 +enter +1 '1' "},
    {"\033Ot\033A", "+f5 +up "},
    {"\033x\033\033[<35;1;1M\033\r", "+A-x +escape 0@0,0 +escape +enter "},
    {"\033[C\033[1;1:2C\033[1;129:3C", "+right *right -right! "},
    {"\033[99;5u\033[27u\033[13;1:3u\033[57447;2u", "+^c +escape -enter! +S-shift! "},
    {"\033[49:33;2;33u\033[49;2u\033[97;65u\033[97;3u", "+S-1 '!' +S-1 '!' +a 'A' +A-a "},
    {"\033[1092::97;;1092u\033[0;;101:769u", "+a U+444 +none 'e' U+301 "},
    {"\033[57400;129u\033[57414u\033[57417u\033[57444u", "+1 '1' +enter +left "},
    {"\033[97;;27:55296:1114112u", "+a "},
    {"\033[<0;3;4M\033[<18;300;200m", "+mouse-left@2,3 -mouse-right@299,199 "},
    {"\033[<64;1;2M\033[<65;1;2M\033[<66;1;2M\033[<32;5;5M", "1@0,1 -1@0,1 0@0,1 0@4,4 "},
    {"\033[<0;0;1M\033[<0;99999999999;1M", ""},
    {"\033[M!\"#\033[M#!!",
     "+mouse-middle@1,2 -mouse-left@0,0 -mouse-middle@0,0 -mouse-right@0,0 "},
    {"\033[I\033[O\033[?31u\033[0n\033[?62;4c\033[12;40R",
     "focus=1 focus=0 flags=31 answer=0 <[?62;4c> "},
    {"\033[200~a\n\033[A\x03\033[0né\033[201~b", "'a' ' ' answer=0 U+E9 +b 'b' "},
    {"\033[1;\033[B\033[2$q", "+down +S-insert +q 'q' "},
    {"\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;"
     "1;1;1;1;1;1;1;1;1;1;1;1Ak",
     "+k 'k' "},

    /* Modifiers, as xterm, rxvt and tmux send them; and keypad 5. */
    {"\033[1;8A\033[a\033Ob\033[3^\033[3@", "+S-A-^up +S-up +^down +^delete +S-^delete "},
    {"\033[27;5;13~\033[27;2;62~\033[62;2u\033[65;6u",
     "+^enter +S-period '>' +S-period '>' +S-^a "},
    {"\x1d\x1f\033\x7f\033S", "+^right-bracket +^slash +A-backspace +S-A-s "},
    {"\033[E\033OE\033[G\033[57427u\033[57427~\033[1;2E",
     "+keypad-5 +keypad-5 +keypad-5 +keypad-5 +keypad-5 +S-keypad-5 "},

    /* Other alphabets without the kitty protocol. */
    {"цЫёЮї", "+w U+446 +S-s U+42B +backquote U+451 +S-period U+42E +right-bracket U+457 "},
    {"ςΣδώ", "+w U+3C2 +S-s U+3A3 +d U+3B4 +v U+3CE "},
    {"\u05e9\u05ea\u0636\u0638", "+a U+5E9 +comma U+5EA +q U+636 +slash U+638 "},

    /* With it: French, German, Dvorak, Russian, and a key that a US keyboard lacks. */
    {"\033[?31u\033[38:49:49;2;49u\033[45::54u\033[122::119;5u",
     "flags=31 +S-1! '1' +6/minus! '-' +^w/z! "},
    {"\033[?31u\033[43::93;;43u\033[246:214:59;2u\033[99::105;5u\033[1089::99;5u",
     "flags=31 +right-bracket! '+' +S-semicolon! U+D6 +^i/c! +^c! "},
    {"\033[?11u\033[60;1u\033[38u\033[1094;2u\033[27::97u",
     "flags=11 +none! '<' +none! '&' +S-w! U+426 +escape! "},

    {"\033[97:65;66u\033[1092;65u\033[49:33;66u", "+S-a 'a' +a U+424 +S-1 '!' "},

    /* Which keys will have a release. */
    {"\033[?31ud\r\033OA\033[A\033[100u", "flags=31 +d 'd' +enter +up +up! +d! 'd' "},
    {"\033[?3u\033[13;5u\033[97;3u\033[27u\033[3~", "flags=3 +^enter +A-a +escape! +delete! "},
    {"\033[?29u\033[A\033[97u", "flags=29 +up +a 'a' "},

    /* Replies. */
    {"\033_Gi=31;OK\033\\a", "<_Gi=31;OK> +a 'a' "},
    {"\033P>|XTerm(379)\033\\\033]11;rgb:00/00/00\a\033_odd\033\\",
     "<P>|XTerm(379)> <]11;rgb:00/00/00> <_odd> "},
    {"\033[?1;0;1024S\033[6;16;8t\033[>1;4000;0c", "<[?1;0;1024S> <[6;16;8t> <[>1;4000;0c> "},
    {"\033[200~a\033_Gx\ny\033\\\033[?1cb\033[201~", "'a' <_Gx\ny> <[?1c> 'b' "},
    {"\033_Gi=31;O\033[A\033]11;\003", "+up +^c "},
    {"\033]hé\r\033P\033[A", "+A-right-bracket +h 'h' +none U+E9 +enter +S-A-p +up "},
    {"\033[?1016;1$y\033[<0;301;0M\033[<0;-12;9m\033[?1016;2$y\033[<35;3;4M",
     "<[?1016;1$y> +pixel@300,0 -pixel@0,8 <[?1016;2$y> 0@2,3 "},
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
    CHECK_TEXT(tokens, "+escape +S-a 'A' +^space ");
}

TEST(silence_makes_keys_of_what_only_began_like_a_sequence)
{
    static const char *const typed[][2] = {
        {"\033[", "+A-left-bracket "},
        {"\033O", "+S-A-o "},
        {"\033_", "+S-A-minus "},
        {"\033]j\033", "+A-right-bracket +j 'j' +escape "},
        {"\033_Gi=31", ""},
    };
    for (size_t i = 0; i < sizeof typed / sizeof *typed; i++) {
        char tokens[TEXT_SIZE];
        dio_parser parser = start(tokens);
        dio_parser_feed(&parser, typed[i][0], strlen(typed[i][0]));
        CHECK(dio_parser_timeout(&parser) > 100);
        dio_parser_flush(&parser);
        CHECK_TEXT(tokens, typed[i][1]);
    }
}

TEST(a_string_of_any_length_is_cut_short_and_gives_no_keys)
{
    char tokens[TEXT_SIZE];
    dio_parser parser = start(tokens);
    dio_parser_feed(&parser, "\033P", 2);
    for (int i = 0; i < 5000; i++)
        dio_parser_feed(&parser, "x", 1);
    dio_parser_feed(&parser, "\033\\\t", 3);
    CHECK_INT(strlen(tokens), DIO_STRING_MAX + strlen("<> +tab "));
    CHECK_CONTAINS(tokens, "xx> +tab ");
}
