/* Stands in for the console of DOS. */
#ifndef ORACLE2048_CONIO_H
#define ORACLE2048_CONIO_H
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int oracle2048_getch(void);
int oracle2048_kbhit(void);
#ifdef __cplusplus
}
#endif

#define getch oracle2048_getch
#define _getch oracle2048_getch
#define getche oracle2048_getch
#define _getche oracle2048_getch
#define _getwch oracle2048_getch
#define kbhit oracle2048_kbhit
#define _kbhit oracle2048_kbhit
#endif
