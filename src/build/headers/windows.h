/* Stands in for the headers and the functions that Visual Studio projects take for granted. */
#ifndef ORACLE2048_WINDOWS_H
#define ORACLE2048_WINDOWS_H
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define scanf_s scanf
#define sscanf_s sscanf
#define fscanf_s fscanf
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define memcpy_s(to, room, from, count) memcpy(to, from, count)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))
#define _getch() 0
#define getch() 0
#define Sleep(milliseconds) ((void)0)
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __int64 long long
#define _tmain main
#define _TCHAR char
#endif
