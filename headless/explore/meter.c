#include "headless/explore/meter.h"

#include "headless/explore/summary.h"
#include "replay/text/number.h"

#include <math.h>
#include <sys/resource.h>

static void show_progress(const dio_meter *self, dio_time now)
{
    const double seconds = (double)(now - self->began) / DIO_SECOND;
    if (self->reduction) {
        dio_explorer_show(self->explorer, "%.0f s, shrinking: %zu lines after %lld trials", seconds,
                          self->reduction->lines, (long long)self->reduction->trials);
        return;
    }
    dio_buffer values = {0};
    dio_summary_add_farthest(&values, self->search->knowledge);
    dio_explorer_show(self->explorer, "%.0f s, %.0f frames/s, %lld states%s%s", seconds,
                      (double)self->search->frames / fmax(seconds, 0.001),
                      (long long)self->search->states, values.length > 0 ? ": " : "",
                      dio_buffer_text(&values));
    dio_buffer_free(&values);
}

dio_time dio_meter_tick(dio_meter *meter)
{
    const dio_time now = dio_clock_now();
    if (meter->explorer->shows_progress && now - meter->shown > DIO_SECOND / 5) {
        meter->shown = now;
        show_progress(meter, now);
    }
    return now;
}

/* Of this process and all that it has waited for. */
static double cpu_seconds(void)
{
    double seconds = 0;
    for (int32_t children = 0; children < 2; children++) {
        struct rusage used = {0};
        getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &used);
        seconds += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    }
    return seconds;
}

void dio_meter_report(const dio_meter *meter, const char *how)
{
    const dio_guided_search *search = meter->search;
    dio_explorer_show(meter->explorer, "%s", "");
    dio_summary_print(&search->knowledge->variables);
    if (search->failures > 0)
        dio_explorer_say(meter->explorer,
                         "warning: %lld play%s failed on the way, which --explore --guided would "
                         "show; the first: %s",
                         (long long)search->failures, dio_plural(search->failures),
                         search->first_failure.summary);
    dio_explorer_say(meter->explorer,
                     "%s after %.1f s (%.2f s of CPU), %lld frames and %lld states", how,
                     (double)(dio_clock_now() - meter->began) / DIO_SECOND, cpu_seconds(),
                     (long long)search->frames, (long long)search->states);
}
