#define _DEFAULT_SOURCE /* for ru_maxrss and CMSG_SPACE */
#include "headless/explore/worker.h"

#include "replay/script/binding.h"
#include "replay/support/heap.h"
#include "replay/text/event.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_TO_END = 2, NO_FRAME = -1, MANY_OBJECTS = 800 };

#ifdef __APPLE__
enum { RESIDENT_UNIT = 1 };
#else
enum { RESIDENT_UNIT = 1024 };
#endif

/* A signal handler reports a crash, so this cannot be passed around. */
static struct {
    const dio_worker_config *config;
    int socket;
    bool is_first, is_watched, has_looked;
    dio_session *session;
    dio_app *app;
    dio_feed *feed; /* of its own, so that the script never waits for this input */
    dio_observer *observer;
    dio_progress progress;
    dio_buffer messages;
    int64_t frames; /* begun since the opening */
    dio_step last;
    bool lost_action;
    int64_t first_objects, most_objects; /* at its first look, and after any step */
    dio_steps steps;
    dio_buffer records;
    size_t whole_records; /* the bytes of those that are complete */
} worker;

/* Sockets. */

typedef union passed_socket {
    struct cmsghdr header;
    char bytes[64];
} passed_socket;

bool dio_socket_write(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(socket, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool dio_socket_read(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(socket, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static struct msghdr make_message(struct iovec *part, passed_socket *passed)
{
    return (struct msghdr){.msg_iov = part,
                           .msg_iovlen = 1,
                           .msg_control = passed,
                           .msg_controllen = CMSG_SPACE(sizeof(int))};
}

bool dio_socket_request_fork(int socket, int child_socket)
{
    dio_worker_request request = {.forks = true};
    struct iovec part = {&request, sizeof request};
    passed_socket passed = {.bytes = {0}};
    const struct msghdr message = make_message(&part, &passed);
    passed.header.cmsg_len = CMSG_LEN(sizeof(int));
    passed.header.cmsg_level = SOL_SOCKET;
    passed.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&passed.header), &child_socket, sizeof child_socket);
    ssize_t sent = 0;
    do
        sent = sendmsg(socket, &message, 0);
    while (sent < 0 && errno == EINTR);
    return sent > 0 &&
           dio_socket_write(socket, (char *)&request + sent, sizeof request - (size_t)sent);
}

static bool receive_request(dio_worker_request *request, int *child_socket)
{
    struct iovec part = {request, sizeof *request};
    passed_socket passed = {.bytes = {0}};
    struct msghdr message = make_message(&part, &passed);
    ssize_t got = 0;
    do
        got = recvmsg(worker.socket, &message, 0);
    while (got < 0 && errno == EINTR);
    *child_socket = -1;
    if (got > 0 && CMSG_FIRSTHDR(&message))
        memcpy(child_socket, CMSG_DATA(&passed.header), sizeof *child_socket);
    return got > 0 &&
           dio_socket_read(worker.socket, (char *)request + got, sizeof *request - (size_t)got);
}

/* Ending. */

static void kill_group(int number)
{
    (void)number;
    kill(0, SIGKILL);
}

/* Each waits for its children, so no zombie is left and their CPU time counts as the search's. */
_Noreturn static void end_process(void)
{
    close(worker.socket);
    /* That is for a worker that hangs, and for any process that the game has started. */
    if (worker.is_first) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = kill_group}, NULL);
        alarm(SECONDS_TO_END);
    }
    while (wait(NULL) > 0 || errno == EINTR)
        continue;
    if (worker.is_first)
        kill_group(0);
    _exit(0);
}

static void send_reply(dio_reply *reply, const char *summary)
{
    worker.progress.frames = NO_FRAME;
    reply->bytes = (uint32_t)worker.whole_records;
    reply->frames = worker.frames;
    reply->most_objects = worker.most_objects;
    memcpy(reply->summary, summary, strnlen(summary, sizeof reply->summary - 1));
    if (dio_socket_write(worker.socket, reply, sizeof *reply))
        dio_socket_write(worker.socket, worker.records.bytes, worker.whole_records);
}

static void report_crash(const char *what)
{
    if (what)
        send_reply(&(dio_reply){.ending = DIO_ENDING_FAILED,
                                .kind = DIO_FAILURE_CRASH,
                                .mark = dio_text_hash(what, strlen(what))},
                   what);
    _exit(0);
}

static dio_ending judge(const dio_failure *failure, bool stopped_itself)
{
    const dio_worker_config *config = worker.config;
    const int64_t last_line = config->script->commands[config->script->count - 1].line;
    if (config->has_goal && failure->line == last_line)
        return failure->kind == DIO_FAILURE_INPUT ? DIO_ENDING_MISTAKE : DIO_ENDING_OVER;
    if (failure->kind != DIO_FAILURE_NONE && failure->kind != DIO_FAILURE_UNTESTED)
        return DIO_ENDING_FAILED;
    if (config->has_goal && stopped_itself)
        return DIO_ENDING_GOAL;
    return failure->kind == DIO_FAILURE_UNTESTED ? DIO_ENDING_UNTESTED : DIO_ENDING_OVER;
}

_Noreturn static void end_run(bool stopped_itself)
{
    worker.progress.frames = worker.frames + 1;
    dio_feed_free(worker.feed);
    const dio_failure failure = dio_session_end(worker.session).failure;
    send_reply(&(dio_reply){.ending = judge(&failure, stopped_itself),
                            .kind = failure.kind,
                            .mark = failure.mark},
               failure.summary.text);
    end_process();
}

/* Playing. */

static void post_input(void *user, const dio_symbol *symbol, const dio_signal *event, bool down)
{
    (void)user;
    dio_signal posted = *event;
    if (symbol && symbol->is_action) {
        const dio_action *action = dio_action_nth(worker.app, (size_t)symbol->action);
        worker.lost_action |= !action || !dio_binding_first(action, &posted);
    }
    posted = down ? posted : dio_control_released(&posted);
    if (!worker.lost_action)
        dio_feed_post(worker.feed, &posted);
}

static void look(const dio_worker_request *request, bool is_last)
{
    if (request->looking == DIO_LOOK_NEVER)
        return;
    dio_observer_look(worker.observer, worker.app, is_last || request->looking == DIO_LOOK_SURVEY,
                      &worker.records);
    worker.whole_records = worker.records.length;
    if (!worker.has_looked)
        worker.first_objects = dio_app_census(worker.app).objects;
    worker.has_looked = true;
}

/* False if the script or the game has come to its end. */
static bool play_step(const dio_step *step, dio_drawing drawing)
{
    for (int32_t frame = 0; frame < step->frames; frame++) {
        if (frame < DIO_TAP_FRAMES)
            dio_step_input(worker.config->alphabet, &worker.last, step, frame, post_input, NULL);
        /* No script could press an action that is bound to nothing. */
        if (worker.lost_action)
            end_run(false);
        dio_feed_advance(worker.feed);
        dio_app_set_drawing(worker.app,
                            worker.config->always_draws || drawing == DIO_DRAW_ALL ||
                                (drawing == DIO_DRAW_FIRST && frame == 0) ||
                                (drawing == DIO_DRAW_LAST && frame == step->frames - 1));
        worker.progress.frames = ++worker.frames;
        if (!dio_session_step(worker.session)) {
            worker.frames--;
            return false;
        }
        if (dio_session_outcome(worker.session)->failure.kind != DIO_FAILURE_NONE)
            end_run(false);
    }
    worker.last = *step;
    return true;
}

static bool read_body(const dio_worker_request *request)
{
    dio_steps *steps = &worker.steps;
    steps->items =
        dio_heap_reserve(steps->items, &steps->capacity, request->steps, sizeof(dio_step));
    return (request->table == 0 ||
            dio_socket_read(worker.socket, dio_observer_table(worker.observer, request->table),
                            request->table * sizeof(uint64_t))) &&
           dio_socket_read(worker.socket, steps->items, request->steps * sizeof(dio_step));
}

static void play(const dio_worker_request *request)
{
    if (!worker.is_watched)
        dio_run_watch_with(report_crash, &worker.progress, worker.config->game.timeout);
    worker.is_watched = true;
    worker.whole_records = 0;
    dio_buffer_cut(&worker.records, 0);
    if (!worker.has_looked)
        look(request, false);
    for (uint32_t index = 0; index < request->steps; index++) {
        const bool goes_on =
            play_step(&worker.steps.items[index],
                      index >= request->first_drawn ? request->drawing : DIO_DRAW_NOTHING);
        if (dio_app_running(worker.app))
            look(request, !goes_on);
        /* A game that quits in a step's last frame may have reached the goal there. */
        if (!goes_on || (!dio_app_running(worker.app) && !dio_session_step(worker.session)))
            end_run(true);
        const int64_t objects = dio_app_census(worker.app).objects;
        worker.most_objects = objects > worker.most_objects ? objects : worker.most_objects;
        if (request->stays_small &&
            objects > MANY_OBJECTS + 3 * (worker.first_objects + request->usual_objects))
            break;
    }
    if (request->finishes)
        end_run(false);
    worker.progress.frames = NO_FRAME;
    struct rusage used;
    if (request->answered && getrusage(RUSAGE_SELF, &used) == 0)
        send_reply(
            &(dio_reply){.microseconds =
                             (int64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 +
                             used.ru_utime.tv_usec + used.ru_stime.tv_usec,
                         .resident = (int64_t)used.ru_maxrss * RESIDENT_UNIT},
            "");
}

static void fork_worker(int child_socket)
{
    /* A child inherits neither the timer nor the right to report. */
    if (worker.is_watched)
        dio_run_unwatch();
    worker.is_watched = false;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    const pid_t child = fork();
    if (child < 0)
        dio_socket_write(child_socket,
                         &(dio_reply){.ending = DIO_ENDING_NO_FORK, .mark = (uint64_t)errno},
                         sizeof(dio_reply));
    close(child == 0 ? worker.socket : child_socket);
    if (child == 0) {
        worker.socket = child_socket;
        worker.is_first = false;
    }
}

static bool open_game(const dio_worker_config *config)
{
    worker.session =
        dio_session_new(&(dio_session_config){.game = config->game,
                                              .legacy_keyboard = config->legacy_keyboard,
                                              .script = config->script,
                                              .failures = &worker.messages});
    bool running = dio_session_start(worker.session);
    for (int64_t frame = 0; running && frame < config->opening; frame++)
        running = dio_session_step(worker.session);
    if (!running)
        return false;
    worker.app = dio_session_app(worker.session);
    worker.feed = dio_feed_new(worker.app, config->legacy_keyboard);
    worker.observer = dio_observer_new(&config->watched);
    return worker.feed != NULL;
}

void dio_worker_main(const dio_worker_config *config, int socket)
{
    worker.config = config;
    worker.socket = socket;
    worker.progress.frames = NO_FRAME;
    /* The terminal's signals are for the search alone. */
    worker.is_first = setpgid(0, 0) == 0;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != socket)
            dup2(nowhere, stream);
    dio_worker_request request;
    int child_socket = -1;
    for (bool open = open_game(config); open && receive_request(&request, &child_socket);) {
        if (request.forks)
            fork_worker(child_socket);
        else if ((open = read_body(&request)))
            play(&request);
    }
    end_process();
}
