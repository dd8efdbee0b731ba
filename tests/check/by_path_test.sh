# shellcheck shell=sh
# Checking by path: what a developer may change after recording, and what must fail.
# shellcheck source=/dev/null
. "$SOURCE/tests/check/shooter.sh"

# record [EDITS [OPTION...]]
record() {
    base=${1-}
    [ $# -eq 0 ] || shift
    edited "$base" --frames 60 --trace a.trace "$@"
}

# judged STATUS EDITS [OPTION...]: by --check, which leaves its message in `err`, and by diff alike.
judged() {
    verdict=$1 changes=$2
    shift 2
    # shellcheck disable=SC2046 # a list of words
    edited "$changes" --frames 60 --trace b.trace $(sed -n 's/^option /--/p' a.trace)
    exits "$verdict" "$BUILD/diorama" diff a.trace b.trace "$@"
    exits "$verdict" edited "$changes" --check a.trace "$@"
}

# survives EDITS [NOTE]
survives() {
    judged 0 "$1"
    if [ $# -eq 1 ]; then
        says_nothing
    else
        write expected "a.trace: note: $2"
        same expected err
    fi
}

# differs EDITS FRAME LINE...: the first lines of the explanation are these.
differs() {
    judged 1 "$1"
    contains err ": frame $2: the state differs"
    shift 2
    printf '  %s\n' "$@" >expected
    sed -n "2,$(($# + 1))p" err >found
    same expected found
}

test_a_change_to_a_list_of_fields_passes_with_at_most_a_note() {
    record
    survives ''
    survives reorder-fields
    survives add-field 'foe.armour is only in this run'
    survives remove-field 'foe.age is only in a.trace'
    survives remove-fields 'poison.ticks is only in a.trace'
    survives rename-field 'foe.age is only in a.trace; foe.years is only in this run'
    record remove-fields
    survives '' 'poison.ticks is only in this run'
}

test_renumbered_and_renamed_types_and_reordered_components_pass() {
    record
    survives renumber
    survives reorder-components
    survives rename-types \
        'foe is called enemy in this run; rules is called settings in this run; poison is called venom in this run'
    sed '/^  type /d' a.trace >untyped.trace
    exits 0 shooter --check untyped.trace
    survives helper 'helper has no fields, and is only in this run'
}

test_what_is_cosmetic_can_be_added_changed_and_removed() {
    record
    for edit in sparks dust glow 'sparks renumber glow'; do survives "$edit"; done
    survives embers 'spark has entities that are only in this run'
    differs 'glow foe-value' 24 'foe:4.hp: expected 4, found 3' \
        "the cosmetic spark leaves its entity out only as its first component of the game's own"
    record glow
    differs 'glow one-more' 24 'foe:6: expected nothing, found an object'
    record sparks
    for edit in '' dust; do survives "$edit"; done
    differs 'sparks foe-value glow' 24 'foe:4.hp: expected 4, found 3'
    record
    differs 'sparks plain-sparks' 0 'spark:0: expected nothing, found an object'
    judged 1 'dust plain-layer'
}

test_a_type_or_a_layer_can_be_made_cosmetic_after_recording() {
    record 'sparks plain-sparks'
    survives sparks 'spark is cosmetic only in this run'
    record 'dust plain-layer'
    survives dust 'mover has objects that are cosmetic only in this run'
}

test_a_cosmetic_object_that_takes_a_lost_ones_sid_does_not_excuse_it() {
    record dust
    judged 1 'dust no-bullet'
    contains err 'frame 27: the state differs'
    sed -n '/^frame 27 /,/^frame 28 /{s/^\(  new \(mover:[0-9]*\)\) unnamed mover$/\2/p;}' a.trace >lost
    awk -v lost="$(cat lost)" '{ print } /^frame 27 / { print "  new", lost, "cosmetic mover" }' b.trace >c.trace
    exits 1 "$BUILD/diorama" diff a.trace c.trace
    contains out "  $(cat lost): an object in a.trace, nothing in c.trace"
}

test_sounds_count_unless_only_the_state_does() {
    record
    for edit in add-sound rename-sound; do
        judged 0 "$edit" --state-only
        says_nothing
        judged 1 "$edit"
        contains err '  event: expected '
    done
}

test_a_changed_value_is_named_wherever_it_is() {
    record
    differs foe-value 24 'foe:4.hp: expected 4, found 3' 'there has been no input'
    differs element 24 'level.tiles[37]: expected 4, found 0' 'level.tiles[38]: expected 0, found 4'
    differs incoming 50 'incoming:ending.ticks: expected 3, found 4'
    differs 'rename-types reorder-fields foe-value' 24 'enemy:4.hp: expected 4, found 3 (traced as foe:4.hp)'
    judged 1 random
    contains err "(the app's random generator)"
}

test_another_owner_other_names_and_another_number_are_named() {
    record
    differs other-owner 24 'boss.poison: expected a component, found nothing' \
        'player.poison: expected nothing, found a component'
    differs other-foe 24 'foe:4.poison: expected a component, found nothing' \
        'foe:5.poison: expected nothing, found a component'
    differs other-tag 24 'boss.stunned: expected a component, found nothing' \
        'player.stunned: expected nothing, found a component'
    differs swap-names 0 'player.foe.hp: expected 3, found 9' 'boss.foe.hp: expected 9, found 3'
    differs one-more 24 'foe:6: expected nothing, found an object'
    differs one-less 28 'foe:6: expected an object, found nothing'
    differs replace 24 'foe:5: expected an object, found nothing' 'foe:6: expected nothing, found an object'
    differs 'dust sparks one-more' 24 'foe:6: expected nothing, found an object'
    record '' --motes 20
    differs lose-mote 0 'mover:18: expected an object, found nothing' 'there has been no input'
}

# in_frame NUMBER LINE: a.trace has that line there.
in_frame() {
    sed -n "/^frame $1 /,/^frame /p" a.trace >lines
    contains lines "$2"
}

test_rarer_changes_are_traced_and_compared() {
    record 'pets motto'
    in_frame 25 '  drop foe:4 unnamed foe'
    in_frame 25 '  new pet[2] entity foe'
    in_frame 25 '  set level.motto = "a"'
    in_frame 29 '  new pet entity foe'
    exits 1 edited 'pets motto other-type' --check a.trace
    contains err '  boss.burn: expected nothing, found a component'
    edited 'thin counters' --motes 1100 --frames 27 --trace a.trace
    in_frame 26 '  drop mover:* summary mover'
    exits 1 edited 'thin counters count' --check a.trace
    contains err '  rules:*.ticks: expected '
}

test_two_types_of_one_name_are_told_apart() {
    record same-names
    contains a.trace '  set foe[2]:3.speed.x = 2'
    differs 'same-names foe-value' 24 'foe:4.hp: expected 4, found 3'
}

test_a_swarm_is_summarized_and_what_is_few_or_named_is_still_listed() {
    record '' --motes 1100
    contains a.trace '  set mover:* = 1100/'
    contains a.trace '  set foe:4.transform.x = '
    contains a.trace '  set player.mover.speed.x = '
    [ "$(wc -c <a.trace)" -lt 60000 ] || fail "it has $(wc -c <a.trace) bytes"
    for edit in sparks dust renumber; do survives "$edit"; done
    differs foe-value 24 'foe:4.hp: expected 4, found 3' 'there has been no input'
    differs one-mote-more 0 'transform:*: expected 1103 objects, found 1104 objects'
    differs other-mote-poisoned 24 'mover:602.poison: expected a component, found nothing'
    for edit in mote-value 'mote-value dust' other-mote; do
        judged 1 "$edit"
        contains err '  mover:*.speed.y: expected '
        contains err 'trace the old build with --trace-objects 24'
    done
}

test_trace_objects_names_one_of_a_swarm() {
    edited '' --motes 1100 --frames 26 --trace summed.trace
    edited '' --check summed.trace --trace-objects 24 --trace a.trace
    exits 1 edited mote-value --check a.trace
    contains err '  mover:502.speed.y: expected 2, found 3'
    refuses 'write both with the same --trace-objects' "$BUILD/diorama" diff a.trace summed.trace
    exits 1 edited draw-mote --motes 1100 --frames 2 --verify
    contains err '  mover:702.speed.y: 2 in the first run, 1 in one without drawing'
}

test_one_more_than_can_be_listed_gives_both_counts() {
    edited '' --motes 1023 --frames 1 --trace a.trace
    lacks a.trace summary
    exits 1 edited one-mote-more --check a.trace
    contains err '  mover:*: expected 1026 objects, found 1027 objects'
    lacks err 'an object'
}

test_ignore_leaves_out_values_and_objects() {
    record
    for pattern in 'foe:*.hp' '*.hp' foe:4 'foe:4.*' '*'; do
        judged 0 foe-value --ignore "$pattern"
        says_nothing
    done
    for pattern in foe:4.h foe:5 hp 'foe:*.age'; do judged 1 foe-value --ignore "$pattern"; done
    judged 0 element --ignore level.tiles
    judged 1 element --ignore 'level.tiles[37]'
    judged 0 element --ignore 'level.tiles[37]' --ignore='level.tiles[38]'
    judged 0 incoming --ignore ending.ticks
    judged 0 swap-names --ignore player.hp --ignore boss.hp --ignore '*.poison' --ignore '*.stunned'
    judged 0 other-owner --ignore 'player.*' --ignore boss
    judged 0 one-more --ignore 'foe:*'
    judged 0 random --ignore random
    judged 0 '' --ignore 'fo:*'
    contains err 'a.trace: warning: no path matches --ignore fo:*'
    judged 0 '' --ignore '*' --state-only
    contains err 'a.trace: warning: no value was compared'
}

test_a_released_trace_is_held_to_its_hash_and_to_each_path_with_two_values() {
    record
    mv a.trace new.trace
    as_released new.trace | grep -v 'level.tiles\|incoming:' >a.trace
    for edit in '' rename-field rename-types other-owner; do judged 0 "$edit"; done
    differs swap-names 0 'player.foe.hp: expected 3, found 9'
    for edit in reorder-fields renumber foe-value; do
        judged 1 "$edit"
        contains err 'no path has two values, but a trace of release 0.1 is held to its state hash'
    done
    judged 1 add-sound --state-only
    judged 0 '' --ignore 'foe:*'
    contains err '--ignore does nothing for a trace of release 0.1'
    exits 0 shooter --check a.trace --trace again.trace
    same new.trace again.trace
}

test_scripts_read_unnamed_objects_elements_and_incoming_scenes() {
    write t.play 'always foe:4.hp >= 4' 'always player.foe.hp > 0' 'always scene != boss' 'wait 25' \
        'expect foe:4.hp == 4' 'expect foe:4.foe.hp == 4' 'expect foe:4.transform.x == 5.5' \
        'expect foe:4.ticks == 30' 'expect exists foe:4.poison' 'expect not exists foe:40' \
        'expect level.tiles[37] == 4' 'until incoming:ending.ticks == 3 within 1s' \
        'expect scene != ending' 'expect incoming:player.hp == 1' 'expect player.hp == 3' 'wait 9'
    exits 0 shooter t.play
    says_nothing
    exits 1 edited foe-value t.play
    contains err 't.play:1: frame 24: expected foe:4.hp >= 4 always, found 3'
    write t.play 'always level.score == 0' 'always exists boss' 'always scene == level' 'wait 60'
    exits 1 shooter t.play
    contains err 't.play:2: frame 56: '
}

test_the_games_own_options_replay() {
    write t.play 'tap space'
    shooter t.play --level 3 --hard --record r.play --trace r.trace
    contains r.play 'option level 3'
    for input in '--script r.play' ''; do
        # shellcheck disable=SC2086 # a list of words
        exits 0 shooter $input --check r.trace
        says_nothing
    done
    exits 1 shooter r.play --check r.trace --level 4
    contains err '  level.depth: expected 103, found 104'
    contains err '  option --level: expected 3, found 4'
    exits 0 shooter r.play --verify
    write t.play 'OPTION --level=5' 'expect level.depth == 5'
    exits 0 shooter t.play
    for case in 'levl 3:did you mean "level"?' 'level:needs an argument' 'hard 1:takes no argument' \
        'level 1 2:expected the end of the line'; do
        write t.play 'wait 0' "option ${case%%:*}"
        refuses "${case#*:}" shooter t.play
        contains err 't.play:2: '
    done
    write t.play 'wait 1' 'option hard'
    refuses 'only before any frame has run' shooter t.play
}

test_no_draw_checks_the_state_and_is_refused_where_a_picture_is_needed() {
    record
    exits 0 edited ink --check a.trace --state-only --no-draw
    exits 1 edited foe-value --check a.trace --state-only --no-draw
    exits 0 edited draw-mote --motes 1100 --no-draw --script - <<'END'
wait 3
expect mover:702.speed.y == 1
END
    refuses '--no-draw needs --state-only' shooter --check a.trace --no-draw
    for option in --trace=t.trace --png=t.png --gif=t.gif --show --verify; do
        refuses "${option%=*} needs a picture" shooter --frames 1 --no-draw "$option"
    done
    for line in 'snapshot a' 'expect not text "Over"' 'expect cell 0 0 "x"'; do
        write t.play 'wait 1' "$line"
        refuses 't.play:2: this needs a picture' shooter t.play --no-draw
    done
}

test_verify_finds_an_address_in_a_fresh_process() {
    edited address --frames 1 --trace one.trace
    if edited address --check one.trace 2>err; then skip "addresses are not random here"; fi
    exits 1 edited address --frames 3 --verify
    contains err 'the game is not deterministic: a fresh process gives another run'
    contains err ' in a fresh process'
    contains err 'a file that the game writes'
    exits 0 edited address --frames 3 --verify --ignore level.luck
    exits 0 edited dust --frames 60 --verify
    contains err 'deterministic over 60 frames'
}

test_cplusplus_catches_a_field_of_the_wrong_kind() {
    need "${CXX:-c++}"
    cat >kinds.cpp <<'END'
#include <diorama/diorama.h>
#include <array>
#include <string>
enum class pose : char { idle };
struct point { float x, y; };
struct s {
    int i; const float f; bool b; pose e; dio_vec2 v; point p; char t[4]; const char *c; int *q;
    int a[2]; std::array<char, 4> u; std::string w; dio_color k;
};
#define SEEN(member, listed, kind) \
    static_assert(dio_field DIO_FIELD(s, member, DIO_FIELD_##listed).compiled_kind == (kind), #member)
SEEN(i, FLOAT, DIO_FIELD_INT); SEEN(f, INT, DIO_FIELD_FLOAT); SEEN(b, UINT, DIO_FIELD_BOOL);
SEEN(e, ENUM, DIO_FIELD_INT); SEEN(v, INT, DIO_FIELD_VEC2); SEEN(p, VEC2, DIO_FIELD_VEC2);
SEEN(p, INT, -1); SEEN(t, INT, DIO_FIELD_STRING); SEEN(c, STRING, DIO_FIELD_STRING_POINTER);
SEEN(q, UINT, -1); SEEN(a, INT, -1); SEEN(a, VEC2, -1); SEEN(u, STRING, DIO_FIELD_STRING);
SEEN(w, STRING, -1); SEEN(k, UINT, -1);
static_assert(dio_field DIO_FIELD_ARRAY(s, a, DIO_FIELD_FLOAT).compiled_kind == DIO_FIELD_INT, "");
END
    exits 0 "${CXX:-c++}" -std=c++11 -fsyntax-only -I"$SOURCE/lib" kinds.cpp
}
