/*
 * Drives the real devices, for device_test.sh. The log goes to standard output.
 *   probe silent    opens the speaker, and plays a few frames
 *   probe listen    plays a tone into the FIFO `pcm`, and prints the level that comes out
 *   probe lose      the same, but then closes the FIFO, and runs until the loss is logged
 *   probe pads      prints pad events until a pad is disconnected
 */
#include "tui/device/gamepads.h"
#include "tui/device/speaker.h"

#include <diorama/frontend.h>

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { FRAME = 800, PATIENCE = 30 /* seconds */ };

static bool warned, disconnected;

static void print_log(void *user, dio_log_level level, const char *message)
{
    (void)user;
    warned |= level == DIO_LOG_WARNING;
    printf("log: %s\n", message);
}

static void print_event(void *user, const dio_report *report)
{
    (void)user;
    const dio_signal *event = report->event;
    if (report->kind != DIO_REPORT_INPUT)
        return;
    printf("%d ", (int)event->pad.index);
    if (event->kind == DIO_SIGNAL_PAD_BUTTON)
        printf("%s %s\n", dio_pad_button_name(event->pad.button), event->down ? "down" : "up");
    else if (event->kind == DIO_SIGNAL_PAD_AXIS)
        printf("%s %d\n", dio_axis_name(event->pad.axis), (int)event->pad.value);
    else
        puts(event->kind == DIO_SIGNAL_PAD_CONNECT ? "connect" : "disconnect");
    disconnected |= event->kind == DIO_SIGNAL_PAD_DISCONNECT;
}

static void step(dio_app *app, dio_speaker *speaker)
{
    dio_app_step(app);
    dio_speaker_feed(speaker, app);
}

/* Reads one frame's worth, as a sound card would. */
static bool hear(int pcm, dio_sample *samples)
{
    for (size_t got = 0; got < FRAME * sizeof *samples;) {
        if (poll(&(struct pollfd){.fd = pcm, .events = POLLIN}, 1, PATIENCE * 1000) != 1)
            return false;
        const ssize_t more = read(pcm, (char *)samples + got, FRAME * sizeof *samples - got);
        if (more <= 0)
            return false;
        got += (size_t)more;
    }
    return true;
}

/* The amplitude of 1200 Hz, of which a frame holds whole cycles, in thousandths of full scale. */
static long level_of(const dio_sample *samples, bool right)
{
    double real = 0, imaginary = 0;
    for (int i = 0; i < FRAME; i++) {
        const double value = right ? samples[i].right : samples[i].left;
        real += value * cos(2 * M_PI * i / 40);
        imaginary += value * sin(2 * M_PI * i / 40);
    }
    return lround(2000 * hypot(real, imaginary) / FRAME / 32768);
}

/* The FIFO is the clock: one frame is run for each that is heard, so load does not matter. */
static int listen_for_tone(dio_app *app, dio_speaker *speaker, int pcm)
{
    long left = 0, right = 0;
    for (int frames = 0, steady = 0; steady < 10; frames++) {
        dio_sample samples[FRAME];
        step(app, speaker);
        if (frames > 60 * PATIENCE || !hear(pcm, samples))
            return 1;
        const long level = level_of(samples, false);
        steady = level > 0 && level == left ? steady + 1 : 0;
        left = level;
        right = level_of(samples, true);
        poll(NULL, 0, 2);
    }
    printf("heard %ld %ld\n", left, right);
    return 0;
}

static int try_speaker(dio_app *app, const char *mode)
{
    dio_sound sound = {0};
    if (dio_sound_load(app, "tone.wav", &sound) != DIO_OK)
        return 1;
    dio_sound_play_styled(app, sound,
                          &(dio_sound_style){.volume = 0.5f, .pan = -0.5f, .loop = true});
    const int pcm = open("pcm", O_RDONLY | O_NONBLOCK);
    /* PortAudio opens and closes the device to look at it, which would end the FIFO. */
    const int holder = open("pcm", O_WRONLY | O_NONBLOCK);
    dio_speaker *speaker = dio_speaker_open(app);
    const int status = strcmp(mode, "silent") == 0 ? 0 : listen_for_tone(app, speaker, pcm);
    close(holder);
    close(pcm);
    for (const time_t end = time(NULL) + PATIENCE;
         strcmp(mode, "lose") == 0 && !warned && time(NULL) < end;) {
        step(app, speaker);
        poll(NULL, 0, 5);
    }
    for (int i = 0; i < 5 && strcmp(mode, "listen") != 0; i++)
        step(app, speaker);
    printf("playing %d\n", dio_sound_playing(app, sound));
    dio_speaker_close(speaker);
    return status;
}

static int try_pads(dio_app *app)
{
    dio_gamepads *gamepads = dio_gamepads_open();
    for (const time_t end = time(NULL) + PATIENCE; !disconnected && time(NULL) < end;) {
        dio_gamepads_poll(gamepads, app);
        dio_app_step(app);
        if (dio_app_frame_number(app) == 1)
            puts("started");
        poll(NULL, 0, 5);
    }
    dio_gamepads_close(gamepads);
    return !disconnected;
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    dio_app *app = dio_app_new_hosted(&(dio_app_desc){0},
                                      &(dio_host){.log = print_log, .report = print_event});
    int status = 2;
    if (app && argc == 2)
        status = strcmp(argv[1], "pads") == 0 ? try_pads(app) : try_speaker(app, argv[1]);
    dio_app_free(app);
    return status;
}
