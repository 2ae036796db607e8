/* What a sieve in C or C++ names. It includes nothing, so that it takes none of the user's names. */
#ifndef ORACLE2048_SIEVE_H
#define ORACLE2048_SIEVE_H

#ifdef __cplusplus
extern "C" {
#endif
extern long long o2048_fuel;
extern int o2048_pick, o2048_cuts[];
extern char o2048_hot[];
void o2048_stop(void);
#ifdef __cplusplus
}
#endif

#define o2048_tick() (--o2048_fuel < 0 ? o2048_stop() : (void)0)
#endif
