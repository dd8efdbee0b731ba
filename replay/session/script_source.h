/* A script as the source of a session's input. */
#ifndef DIO_REPLAY_SESSION_SCRIPT_SOURCE_H
#define DIO_REPLAY_SESSION_SCRIPT_SOURCE_H

#include "replay/session/logger.h"

/* The script must outlast the source. Its failed assertions go to the logger. */
dio_source dio_script_source(const dio_script *script, dio_logger *logger);

#endif
