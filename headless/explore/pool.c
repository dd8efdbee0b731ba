#include "headless/explore/pool.h"

#include "replay/support/heap.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 100 };

static bool refuse(const dio_workers *pool, int error)
{
    return dio_problem_set(pool->problem, "cannot start a process: %s", strerror(error));
}

static bool make_sockets(const dio_workers *pool, int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 || refuse(pool, errno);
}

bool dio_workers_start(dio_workers *pool, const dio_worker_config *config, dio_problem *problem)
{
    int ends[2];
    *pool = (dio_workers){.problem = problem};
    if (!make_sockets(pool, ends))
        return false;
    fflush(NULL);
    const pid_t leader = fork();
    if (leader == 0) {
        close(ends[0]);
        dio_worker_main(config, ends[1]);
    }
    const int error = errno;
    close(ends[1]);
    pool->first = (dio_worker){true, ends[0]};
    pool->leader = leader > 0 ? leader : 0;
    return leader > 0 || refuse(pool, error);
}

void dio_workers_stop(dio_workers *pool)
{
    dio_worker_close(&pool->first);
    if (pool->leader) {
        while (waitpid(pool->leader, NULL, 0) < 0 && errno == EINTR)
            continue;
        /* The leader does this itself, unless something has killed it. */
        kill(-pool->leader, SIGKILL);
    }
    dio_buffer_free(&pool->message);
    dio_buffer_free(&pool->records);
    *pool = (dio_workers){0};
}

dio_worker dio_workers_fork(dio_workers *pool, dio_worker parent)
{
    int ends[2];
    if (!parent.is_open || !make_sockets(pool, ends))
        return (dio_worker){0};
    dio_socket_request_fork(parent.socket, ends[1]);
    close(ends[1]);
    return (dio_worker){true, ends[0]};
}

void dio_workers_send(dio_workers *pool, dio_worker worker, const dio_worker_request *request,
                      const uint64_t *table, const dio_step *steps)
{
    /* In one piece, so that the worker wakes once. */
    dio_buffer *message = &pool->message;
    dio_buffer_cut(message, 0);
    dio_buffer_add(message, (const char *)request, sizeof *request);
    if (request->table > 0)
        dio_buffer_add(message, (const char *)table, request->table * sizeof *table);
    if (request->steps > 0)
        dio_buffer_add(message, (const char *)steps, request->steps * sizeof *steps);
    if (worker.is_open)
        dio_socket_write(worker.socket, message->bytes, message->length);
}

void dio_workers_advance(dio_workers *pool, dio_worker worker, const dio_step *steps, size_t count)
{
    if (count > 0)
        dio_workers_send(pool, worker, &(dio_worker_request){.steps = (uint32_t)count}, NULL,
                         steps);
}

static bool read_reply(dio_workers *pool, dio_worker worker, dio_reply *reply)
{
    dio_buffer *records = &pool->records;
    if (!dio_socket_read(worker.socket, reply, sizeof *reply))
        return false;
    records->bytes = dio_heap_reserve(records->bytes, &records->capacity, reply->bytes + 1U, 1);
    if (!dio_socket_read(worker.socket, records->bytes, reply->bytes))
        return false;
    records->length = reply->bytes;
    return true;
}

bool dio_workers_receive(dio_workers *pool, dio_worker worker, dio_reply *reply,
                         dio_patience_fn *patience, void *user)
{
    pool->records.length = 0;
    if (!worker.is_open || pool->problem->text[0])
        return false;
    while (poll(&(struct pollfd){worker.socket, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) <= 0)
        if (!patience(user))
            return false;
    if (!read_reply(pool, worker, reply))
        *reply = (dio_reply){.ending = DIO_ENDING_FAILED,
                             .frames = INT64_MAX,
                             .kind = DIO_FAILURE_CRASH,
                             .summary = "the game's process ended"};
    return reply->ending != DIO_ENDING_NO_FORK || refuse(pool, (int)reply->mark);
}

void dio_worker_close(dio_worker *worker)
{
    if (worker->is_open)
        close(worker->socket);
    *worker = (dio_worker){0};
}
