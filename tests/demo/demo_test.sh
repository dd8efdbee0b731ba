# shellcheck shell=sh
# The demo, through its own scripts. After a change that is meant, `make demo-update` rewrites the
# trace and the snapshots.
scripts=$SOURCE/examples/demo/scripts

demo() {
    "$BUILD/diorama-demo" --headless "$@"
}

test_demo_playthrough_matches_its_trace() {
    exits 0 demo --script "$scripts/playthrough.play" --check "$scripts/playthrough.trace"
    [ ! -s err ] || fail "it warned: $(cat err)"
}

# The input differs from the trace's, since this keyboard has no releases; the game must not.
test_demo_playthrough_is_the_same_without_key_releases() {
    exits 0 demo --keyboard legacy --script "$scripts/playthrough.play" --trace legacy.trace
    grep '^frame ' legacy.trace >found
    grep '^frame ' "$scripts/playthrough.trace" >expected
    same expected found
}

test_demo_is_won_with_a_pad_alone() {
    exits 0 demo --script "$scripts/pad.play" --trace pad.trace
    contains pad.trace 'press pad-south'
    grep -E '^ +(input )?press ' pad.trace | grep -v ' pad-' >keys || true
    [ ! -s keys ] || fail "keys were pressed: $(cat keys)"
}

test_demo_other_scripts_pass_without_key_releases() {
    exits 0 demo --keyboard legacy "$scripts/defeat.play" "$scripts/gallery.play" \
        "$scripts/swarm.play"
    [ ! -s err ] || fail "it warned: $(cat err)"
}

test_demo_tour_ends_in_lantern() {
    exits 0 demo --script "$scripts/tour.play" --show
    contains out 'The Meadow'
    contains out 'Space jump'
}

test_demo_drawing_changes_nothing() {
    exits 0 demo --verify --script "$scripts/tour.play"
}

test_demo_quits_from_every_scene() {
    for way in 'wait 1' 'tap enter' 'tap enter;wait 40' 'tap enter;wait 40;tap p' \
        'tap right;tap enter;wait 40' 'tap left;tap enter;wait 40'; do
        echo "$way;tap q" | tr ';' '\n' >quit.play
        exits 0 demo --script quit.play --frames 200 --trace quit.trace
        contains quit.trace 'frame 1 '
        lacks quit.trace 'frame 60 '
    done
}

test_demo_menu_follows_a_click() {
    printf 'mouse 130 54\ntap mouse-left\nuntil scene == gallery within 1s\n' >click.play
    exits 0 demo --script click.play
}

test_demo_wick_stays_inside_the_level() {
    printf '%s\n' 'tap enter' 'wait 40' 'always hero.x >= 8' 'press left' 'wait 40' 'tap jump' \
        'wait 60' 'expect hero.mood == playing' >edge.play
    exits 0 demo --script edge.play
}
