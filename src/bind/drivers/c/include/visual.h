/* What Visual C++ adds to the standard headers. It includes none, so that every file can have it. */
#define scanf_s scanf
#define sscanf_s sscanf
#define fscanf_s fscanf
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#ifndef _WIN32
typedef int errno_t;
#define ORACLE2048_SECOND(first, second, ...) second
/* The size of the target may be left out. */
#define ORACLE2048_SOURCE(...) ORACLE2048_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#define strcpy_s(to, ...) strcpy(to, ORACLE2048_SOURCE(__VA_ARGS__))
#define strcat_s(to, ...) strcat(to, ORACLE2048_SOURCE(__VA_ARGS__))
#define wcscpy_s(to, ...) wcscpy(to, ORACLE2048_SOURCE(__VA_ARGS__))
#define memcpy_s(to, room, from, count) memcpy(to, from, count)
#define gets_s(to, room) fgets(to, room, stdin)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define localtime_s(to, from) (!localtime_r(from, to))
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _stricmp strcasecmp
#define _sleep(time) ((void)0)
#define __int64 long long
#define _TCHAR char
#endif
