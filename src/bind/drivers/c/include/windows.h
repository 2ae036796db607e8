/* Stands in for what console games take from Windows. The cursor moves, and the rest does nothing. */
#ifndef ORACLE2048_WINDOWS_H
#define ORACLE2048_WINDOWS_H
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C"
#endif
short oracle2048_is_down(int code);

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT;
typedef struct _COORD { short X, Y; } COORD;
typedef struct { short Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct { COORD dwSize, dwCursorPosition; WORD wAttributes; SMALL_RECT srWindow; } CONSOLE_SCREEN_BUFFER_INFO;

enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4, CP_UTF8 = 65001 };
enum { VK_RETURN = 13, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };
#define TRUE 1
#define FALSE 0
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define TEXT(text) text

static inline int oracle2048_nothing(void) { return 1; }
static inline HANDLE GetStdHandle(int which) { return (void)which, stdout; }
static inline BOOL SetConsoleCursorPosition(HANDLE screen, COORD to) {
    return (void)screen, printf("\033[%d;%dH", to.Y + 1, to.X + 1);
}
static inline BOOL GetConsoleScreenBufferInfo(HANDLE screen, CONSOLE_SCREEN_BUFFER_INFO *facts) {
    const CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 30}, {0, 0}, 7, {0, 0, 119, 29}};
    return (void)screen, *facts = usual, TRUE;
}

#define GetAsyncKeyState oracle2048_is_down
#define GetKeyState oracle2048_is_down
#define FillConsoleOutputCharacter(...) printf("\033[2J")
#define Sleep(time) fflush(stdout)
#define Beep(...) oracle2048_nothing()
#define FillConsoleOutputAttribute Beep
#define GetConsoleCursorInfo Beep
#define GetConsoleMode Beep
#define MessageBeep Beep
#define PlaySound Beep
#define SetConsoleCP Beep
#define SetConsoleCursorInfo Beep
#define SetConsoleMode Beep
#define SetConsoleOutputCP Beep
#define SetConsoleScreenBufferSize Beep
#define SetConsoleTextAttribute Beep
#define SetConsoleTitle Beep
#define SetConsoleTitleA Beep
#define SetConsoleWindowInfo Beep
#endif
