/* The name of the running program, and the folder that it is in. */
#ifndef DIO_REPLAY_SUPPORT_PROGRAM_H
#define DIO_REPLAY_SUPPORT_PROGRAM_H

/* `invoked` is argv[0], and may be NULL. The results are released with free(). */

/* Its last part, safe to print; or failing that, `otherwise`. */
char *dio_program_name(const char *invoked, const char *otherwise);
/* Its file, after symbolic links; NULL if it cannot be found. */
char *dio_program_path(const char *invoked);
/* After symbolic links; NULL if it cannot be found. */
char *dio_program_folder(const char *invoked);

#endif
