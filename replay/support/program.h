/* The name of the running program, and the folder that it is in. */
#ifndef DIO_REPLAY_SUPPORT_PROGRAM_H
#define DIO_REPLAY_SUPPORT_PROGRAM_H

/* `invoked` is argv[0], and may be NULL. Both results are released with free(). */

/* Its last part, safe to print; or failing that, `otherwise`. */
char *dio_program_name(const char *invoked, const char *otherwise);
/* After symbolic links; NULL if it cannot be found. */
char *dio_program_folder(const char *invoked);

#endif
