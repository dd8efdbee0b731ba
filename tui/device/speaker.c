#include "tui/device/speaker.h"

#include "tui/device/ring.h"

#include <diorama/host.h>

#include <portaudio.h>

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

enum { DRAIN_MILLISECONDS = 200, DRAIN_STEP = 5 };

/* Less than this, in seconds, and an ordinary desktop misses the device's deadlines. */
static const PaTime LEAST_LATENCY = 0.02;

struct dio_speaker {
    PaStream *stream;
    bool lost;
    dio_ring ring;
    dio_sample frame[DIO_MIXER_RATE];
};

static int supply(const void *input, void *output, unsigned long count,
                  const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags, void *user)
{
    (void)input, (void)times, (void)flags;
    dio_ring_read(user, output, count);
    return paContinue;
}

static PaError start_stream(dio_speaker *speaker)
{
    const PaDeviceIndex device = Pa_GetDefaultOutputDevice();
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    if (!info)
        return paDeviceUnavailable;
    const PaTime latency = info->defaultLowOutputLatency;
    const PaStreamParameters output = {
        .device = device,
        .channelCount = 2,
        .sampleFormat = paInt16,
        .suggestedLatency = latency > LEAST_LATENCY ? latency : LEAST_LATENCY,
    };
    PaError error = Pa_OpenStream(&speaker->stream, NULL, &output, DIO_MIXER_RATE,
                                  paFramesPerBufferUnspecified, paNoFlag, supply, &speaker->ring);
    if (error != paNoError)
        return error;
    error = Pa_StartStream(speaker->stream);
    if (error != paNoError)
        Pa_CloseStream(speaker->stream);
    return error;
}

static PaError start(dio_speaker *speaker)
{
    /* Threads inherit the mask, which keeps the terminal's signals on the stepping thread. */
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    sigset_t blocked, previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    PaError error = Pa_Initialize();
    if (error == paNoError) {
        error = start_stream(speaker);
        if (error != paNoError)
            Pa_Terminate();
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return error;
}

dio_speaker *dio_speaker_open(dio_app *app)
{
    dio_speaker *speaker = calloc(1, sizeof *speaker);
    PaError error = paInsufficientMemory;
    if (speaker) {
        speaker->ring.burst = (uint32_t)(DIO_MIXER_RATE / dio_app_describe(app)->frame_rate);
        error = start(speaker);
    }
    if (error == paNoError)
        return speaker;
    dio_log(app, DIO_LOG_WARNING, "no sound device (%s); the game is silent",
            Pa_GetErrorText(error));
    free(speaker);
    return NULL;
}

void dio_speaker_feed(dio_speaker *speaker, dio_app *app)
{
    if (!speaker || speaker->lost)
        return;
    /* This is the only sign that PortAudio gives of an unplugged device. */
    if (Pa_IsStreamActive(speaker->stream) != 1) {
        speaker->lost = true;
        dio_log(app, DIO_LOG_WARNING, "the sound device was lost; the game is silent from here");
        return;
    }
    dio_ring_write(&speaker->ring, speaker->frame,
                   dio_mixer_render(app, speaker->frame, DIO_MIXER_RATE));
}

void dio_speaker_close(dio_speaker *speaker)
{
    if (!speaker)
        return;
    atomic_store(&speaker->ring.ending, true);
    for (int32_t waited = 0; waited < DRAIN_MILLISECONDS && dio_ring_fill(&speaker->ring) > 0 &&
                             Pa_IsStreamActive(speaker->stream) == 1;
         waited += DRAIN_STEP)
        Pa_Sleep(DRAIN_STEP);
    /* Stopping would wait for the device, which may be stuck. */
    Pa_AbortStream(speaker->stream);
    Pa_CloseStream(speaker->stream);
    Pa_Terminate();
    free(speaker);
}
