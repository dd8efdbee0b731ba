# shellcheck shell=sh
# Real PortAudio on a FIFO in the place of a sound card, and real libevdev on umockdev's devices.

# A WAV of one cycle of 1200 Hz at 4800 Hz, at half of full scale, repeated.
write_tone() {
    printf 'RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\300\22\0\0\300\22\0\0\1\0\10\0data\377\377\377\377'
    awk 'BEGIN { for (i = 0; i < 4800; i++) printf "0+0-" }' | LC_ALL=C tr '0+-' '\200\300\100'
}

# use_device DEFINITION: makes that ALSA's only device.
use_device() {
    need_tui
    [ "$(uname)" = Linux ] || skip "PortAudio does not use ALSA here"
    write_tone >tone.wav
    printf 'pcm.!default { %s }\n' "$1" >alsa.conf
    export ALSA_CONFIG_PATH="$PWD/alsa.conf" JACK_NO_START_SERVER=1
    # Keep PortAudio from any sound server, and so from real speakers.
    export PULSE_SERVER="unix:$PWD/none" JACK_DEFAULT_SERVER=diorama-test
}

use_fifo() {
    use_device "type file slave.pcm { type null } file \"$PWD/pcm\" format raw"
    mkfifo pcm
}

test_portaudio_plays_the_right_tone_at_the_right_level() {
    use_fifo
    exits 0 "$BUILD/tests/device/probe" listen
    printf 'heard 250 125\nplaying 1\n' >wanted
    same wanted out
}

test_no_sound_device_means_silence_and_one_line() {
    use_device 'type nosuch'
    exits 0 "$BUILD/tests/device/probe" silent
    contains out 'log: no sound device'
    contains out 'playing 1'
    [ "$(wc -l <out)" -eq 2 ] || fail "not one line: $(cat out)"
}

test_a_lost_sound_device_means_silence_and_one_line() {
    use_fifo
    exits 0 "$BUILD/tests/device/probe" lose
    contains out 'log: the sound device was lost'
    contains out 'playing 1'
    [ "$(grep -c log: out)" -eq 1 ] || fail "not one line: $(cat out)"
}

# zeros COUNT: that many bytes, in hexadecimal.
zeros() {
    printf "%0$(($1 * 2))d" 0
}

# mock_device NUMBER KEY-BITS [LEAST]: the files that describe /dev/input/eventNUMBER to umockdev.
# It has a stick, whose axes read 0 and go from LEAST or -1024 to 1024, a trigger on ABS_Z and a hat.
mock_device() {
    printf 'P: /devices/mock/event%d\nN: input/event%d\nE: SUBSYSTEM=input\n' "$1" "$1" >"$1.device"
    printf 'E: DEVNAME=/dev/input/event%d\nA: dev=13:%d\n' "$1" $(($1 + 64)) >>"$1.device"
    {
        echo "@DEV /dev/input/event$1"
        echo 'EVIOCGVERSION 0 01000100'
        echo 'EVIOCGID 0 03005E0401000100'
        echo "EVIOCGNAME 255 4D6F636B$(zeros 251)"
        echo "EVIOCGPHYS 255 $(zeros 255)"
        echo "EVIOCGUNIQ 255 $(zeros 255)"
        echo "EVIOCGBIT(0) 8 0B$(zeros 7)"
        echo "EVIOCGBIT(1) 96 $2"
        echo "EVIOCGBIT(3) 8 070003$(zeros 5)"
        for type in 2 4 5 17 18; do echo "EVIOCGBIT($type) 8 $(zeros 8)"; done
        echo "EVIOCGBIT(21) 16 $(zeros 16)"
        echo "EVIOCGKEY 96 $(zeros 96)"
        for state in PROP LED SW; do echo "EVIOCG$state 8 $(zeros 8)"; done
        for axis in 0 1; do echo "EVIOCGABS($axis) 0 $(zeros 4)${3-00FCFFFF}00040000$(zeros 12)"; done
        echo "EVIOCGABS(2) 0 $(zeros 8)FF000000$(zeros 12)"
        for hat in 16 17; do echo "EVIOCGABS($hat) 0 $(zeros 4)FFFFFFFF01000000$(zeros 12)"; done
    } >"$1.ioctl"
}

# Plugs in device 12 beside device 3, plays 12.events up to a trigger, and unplugs it.
play_pad() {
    need_tui
    need umockdev-run
    grep -q 'define HAVE_EVDEV' "$BUILD/config.h" || skip "built without libevdev"
    cat >play <<'END'
wait_for() {
    tries=0
    until grep -q "$1" events || [ $((tries += 1)) -gt 1500 ]; do sleep 0.02; done
}
pad=$UMOCKDEV_DIR/dev/input/event12
(unset LD_PRELOAD && mv "$pad" "$UMOCKDEV_DIR/away")
: >events
"$1" pads >events &
unset LD_PRELOAD
wait_for started
mv "$UMOCKDEV_DIR/away" "$pad"
wait_for left-trigger
mv "$pad" "$UMOCKDEV_DIR/away"
wait $!
END
    exits 0 env ASAN_OPTIONS="${ASAN_OPTIONS-}:verify_asan_link_order=0" umockdev-run \
        -d 3.device -i /dev/input/event3=3.ioctl -d 12.device -i /dev/input/event12=12.ioctl \
        -e /dev/input/event12=12.events -- sh play "$BUILD/tests/device/probe"
}

test_a_pad_is_plugged_in_played_and_unplugged() {
    mock_device 3 "000000C0$(zeros 92)"      # a keyboard
    mock_device 12 "$(zeros 38)1B$(zeros 57)" # A, B, X and Y
    # A tap within one frame, X, the stick, the trigger and the hat.
    printf 'E: 0.000000 %s\n' '0001 0130 1' '0000 0000 0' '0001 0130 0' '0000 0000 0' \
        '0001 0133 1' '0003 0011 -1' '0003 0000 -512' '0003 0002 255' '0000 0000 0' >12.events
    play_pad
    printf '%s\n' started 'log: pad 0 is "Mock"' '0 connect' '0 pad-south down' '0 pad-south up' \
        '0 pad-west down' '0 pad-up down' '0 left-x -16383' '0 left-trigger 32767' >wanted
    head -n 9 events >found
    same wanted found
    contains events '0 pad-west up'
    contains events '0 disconnect'
}

test_a_device_whose_stick_lies_in_the_corner_is_a_pad_only_once_it_reports() {
    mock_device 3 "$(zeros 36)3F$(zeros 59)" 00000000 # a lighting controller
    mock_device 12 "$(zeros 38)1B$(zeros 57)" 00000000
    printf 'E: 0.000000 %s\n' '0003 0000 512' '0003 0001 512' '0003 0002 255' '0000 0000 0' >12.events
    play_pad
    printf '%s\n' started 'log: pad 0 is "Mock"' '0 connect' '0 left-trigger 32767' \
        '0 left-trigger 0' '0 disconnect' >wanted
    same wanted events
}
