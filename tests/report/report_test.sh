# shellcheck shell=sh
# --report, --against, --format junit, --screenshot and --gif.
# shellcheck source=tests/headless/game.sh
. "$SOURCE/tests/headless/game.sh"

odd_name="<b>\"&'</script>"

# old OPTION-THAT-IT-LACKS: makes ./old, a build of the game that has no fault.
old() {
    write old '#!/bin/sh' "case \"\$*\" in *$1*) exit 2 ;; esac" \
        "exec '$BUILD/tests/headless/game' \"\$@\" --fault none"
    chmod +x old
}

diverge() {
    mkdir -p "${odd_name%/*}"
    write "$odd_name.play" 'wait 2' 'press right' 'wait 20'
    exits 0 game "$odd_name.play" --trace t.trace.gz
    exits 1 game "$odd_name.play" --check t.trace.gz --fault constant "$@"
}

test_a_report_works_in_a_browser() {
    command -v chromium >/dev/null || skip "chromium is not installed"
    old --none
    write t.play 'wait 2' 'press right' 'wait 20' 'expect player.transform.x < 5'
    mkdir "${odd_name%/*}" && mv t.play "$odd_name.play"
    exits 1 game "$odd_name.play" --fault constant --report r.html --against ./old
    { cat r.html && echo '<script>' && cat "$SOURCE/tests/report/scrub.js" && echo '</script>'; } >used.html
    [ "$(id -u)" = 0 ] && as_root=--no-sandbox
    exits 0 env HOME="$PWD" chromium --headless ${as_root:+"$as_root"} --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir=profile --enable-logging=stderr --virtual-time-budget=5000 --dump-dom \
        "file://$PWD/used.html"
    grep CONSOLE err | sed 's/^[^"]*"//; s/", source.*//' >seen
    write wanted 'seen title: faulty: 0 passed, 1 failed' "seen name: $odd_name.play" \
        'seen values: player.transform.x player.transform.x < 5 30' 'seen difference: Difference: 864 of 10368 pixels' \
        'seen lanes: rightscene' 'seen end: Frame 21 · 0.35 s · the failure / 30' \
        'seen stepped: Frame 20 · 0.33 s / 28.5' 'seen scrubbed: Frame 3 · 0.05 s / 3' \
        'seen picture: true 144' 'seen plot: player.transform.x 0 30' 'seen elements: 0'
    same wanted seen
}

test_a_report_holds_the_failure_and_no_text_can_end_its_data() {
    old --screenshot
    diverge --report r.html --against ./old
    contains out "FAIL $odd_name.play"
    contains r.html '"kind":"divergence"'
    contains r.html '"values":["1","1.5"]'
    contains r.html '"input":[2,"press right"]'
    contains r.html '"bare":true'
    contains r.html '"name":"\u003cb>'
    [ "$(grep -o '</script>' r.html | wc -l)" -eq 2 ] || fail "a name has ended a script"
    lacks r.html '://'
    diverge --report r.html --against ./absent
    contains err 'warning: --against gave no picture: cannot run ./absent'
    contains r.html '"note":"--against gave no picture'
}

test_a_report_takes_the_expected_picture_from_a_snapshot() {
    write t.play 'press right' 'wait 9' 'snapshot moved'
    exits 0 game t.play --update --screenshot good.png
    exits 1 game t.play --fault constant --report r.html
    need base64
    contains r.html "\"expected\":\"data:image/png;base64,$(base64 <good.png | tr -d '\n')\""
}

test_the_film_of_a_crash_ends_with_the_input_that_caused_it() {
    write t.play 'wait 400' 'tap jump' 'tap left' 'tap fire' 'wait 9'
    exits 1 game t.play --fault crash --report r.html
    contains r.html '"kind":"crash"'
    frame=$(sed -n 's/.*: frame \([0-9]*\): .*/\1/p' err)
    contains r.html "\"first\":$((frame - 300)),\"last\":$frame,"
    contains r.html "\"finished\":$((frame - 1))"
    contains r.html "$frame,\"press "
}

test_a_report_of_lantern_stays_under_two_megabytes() {
    { head -n 30 "$SOURCE/examples/demo/scripts/playthrough.play" && echo 'expect scene == menu'; } |
        grep -v '^snapshot' >t.play
    exits 1 "$BUILD/diorama-demo" t.play --report r.html
    [ "$(grep -o 'data:image/png' r.html | wc -l)" -gt 30 ] || fail "the film is too short"
    [ "$(wc -c <r.html)" -lt 2000000 ] || fail "it has $(wc -c <r.html) bytes"
}

test_junit_counts_failures_and_errors_and_keeps_text_as_text() {
    mkdir "${odd_name%/*}"
    write "$odd_name.play" 'expect text "\x1b<&\xef\xbf\xbf]]>"'
    write good.play 'wait 1'
    write wrong.play 'wiat 1'
    exits 2 game "$odd_name.play" good.play wrong.play --format junit
    contains out '<testsuite name="game" tests="3" failures="1" errors="1" time="'
    contains out 'name="&#60;b&#62;&#34;&#38;&#39;&#60;/script&#62;.play"'
    contains out '<failure type="assertion" message="&#60;b&#62;'
    contains out '<error type="input" message="wrong.play:1: unknown command'
    lacks out "$(printf '\033')"
    lacks out "$(printf '\357\277\277')"
    lacks out ']]>'
}

test_no_picture_or_report_overwrites_a_file_of_another_kind() {
    write t.play 'wait 1'
    write other.play 'wait 2'
    for option in --report --gif --screenshot; do
        refuses "$option would overwrite other.play" game t.play $option other.play
    done
    refuses '--script and --report cannot both use t.play' game other.play t.play --report t.play
    refuses '--against needs --report' game t.play --against ./old
    refuses 'cannot write no/r.html' game t.play --report no/r.html
}

test_a_screenshot_has_the_text_and_a_gif_starts_from_a_time() {
    write t.play 'press right' 'wait 40'
    exits 0 game t.play --screenshot s.png --png canvas.png --gif whole.gif
    exits 0 game t.play --screenshot glyphs.png --glyphs half --size 10x5 --gif part.gif --from 30
    [ "$(od -An -tu1 -j18 -N2 s.png | tr -s ' ')" = ' 0 144' ] || fail "it is not 144 wide"
    [ "$(od -An -tu1 -j18 -N6 glyphs.png | tr -s ' ')" = ' 0 60 0 0 0 60' ] || fail "it is not 60x60"
    exits 0 game t.play --gif part.gif --from 30
    [ "$(head -c 6 part.gif)" = GIF89a ] || fail "it is no GIF"
    [ "$(wc -c <part.gif)" -lt "$(wc -c <whole.gif)" ] || fail "--from left nothing out"
}
