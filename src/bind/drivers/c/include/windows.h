/* Stands in for what console games take from Windows. The cursor moves, and the rest does nothing. */
#ifndef ORACLE2048_WINDOWS_H
#define ORACLE2048_WINDOWS_H
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#ifdef __cplusplus
extern "C" {
#endif
int oracle2048_getch(void);
short oracle2048_is_down(int code);
#ifdef __cplusplus
}
#endif

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT, ULONG, COLORREF;
typedef char CHAR, TCHAR;
typedef wchar_t WCHAR;
typedef const char *LPCSTR, *LPCTSTR;
typedef long LONG;
typedef struct { LONG left, top, right, bottom; } RECT;
typedef struct _COORD { short X, Y; } COORD;
typedef struct { short Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct { COORD dwSize, dwCursorPosition; WORD wAttributes; SMALL_RECT srWindow; } CONSOLE_SCREEN_BUFFER_INFO;
typedef struct { ULONG cbSize, nFont; COORD dwFontSize; UINT FontFamily, FontWeight; WCHAR FaceName[32]; } CONSOLE_FONT_INFOEX;
typedef struct { BOOL bKeyDown; WORD wRepeatCount, wVirtualKeyCode; union { WCHAR UnicodeChar; CHAR AsciiChar; } uChar; } KEY_EVENT_RECORD;
typedef struct { WORD EventType; union { KEY_EVENT_RECORD KeyEvent; } Event; } INPUT_RECORD;

enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4, CP_UTF8 = 65001 };
enum { KEY_EVENT = 1, FF_DONTCARE = 0, FW_NORMAL = 400, FW_BOLD = 700, MB_OK = 0, SW_MAXIMIZE = 3 };
enum { SND_ASYNC = 1, SND_NODEFAULT = 2, SND_LOOP = 8, SND_FILENAME = 0x20000 };
enum { VK_BACK = 8, VK_RETURN = 13, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };
#define TRUE 1
#define FALSE 0
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define TEXT(text) text
#define _T TEXT
#define WINAPI

static inline int oracle2048_nothing(void) { return 1; }
static inline HANDLE GetStdHandle(int which) { return (void)which, stdout; }
static inline BOOL SetConsoleCursorPosition(HANDLE screen, COORD to) {
    return (void)screen, printf("\033[%d;%dH", to.Y + 1, to.X + 1);
}
static inline BOOL GetConsoleScreenBufferInfo(HANDLE screen, CONSOLE_SCREEN_BUFFER_INFO *facts) {
    const CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 30}, {0, 0}, 7, {0, 0, 119, 29}};
    return (void)screen, *facts = usual, TRUE;
}
static inline BOOL WriteFile(HANDLE screen, const void *text, DWORD count, DWORD *written, void *more) {
    return (void)screen, (void)written, (void)more, printf("%.*s", (int)count, (const char *)text) >= 0;
}

/* Each key is pressed, and then released. */
static inline BOOL ReadConsoleInput(HANDLE keyboard, INPUT_RECORD *to, DWORD room, DWORD *count) {
    static KEY_EVENT_RECORD key;
    if ((key.bKeyDown = !key.bKeyDown)) {
        const char *arrows = "KHMP";
        const int code = oracle2048_getch(), is_arrow = code == 224;
        key.wVirtualKeyCode = (WORD)(is_arrow ? VK_LEFT + (strchr(arrows, oracle2048_getch()) - arrows) : toupper(code));
        key.uChar.UnicodeChar = is_arrow ? 0 : code;
    }
    to->EventType = KEY_EVENT;
    to->Event.KeyEvent = key;
    return (void)keyboard, (void)room, *count = 1;
}

#define GetAsyncKeyState oracle2048_is_down
#define GetKeyState oracle2048_is_down
#define FillConsoleOutputCharacter(...) printf("\033[2J")
#define WriteConsole WriteFile
#define WriteConsoleA WriteFile
#define CreateConsoleScreenBuffer(...) GetStdHandle(0)
#define GetTickCount() ((DWORD)(clock() / (CLOCKS_PER_SEC / 1000)))
#define GetConsoleWindow() GetStdHandle(0)
#define MessageBox(owner, text, ...) puts(text)
#define MessageBoxA MessageBox
#define Sleep(time) fflush(stdout)
#define Beep(...) oracle2048_nothing()
#define CloseHandle Beep
#define FillConsoleOutputAttribute Beep
#define FlushConsoleInputBuffer Beep
#define GetConsoleCursorInfo Beep
#define GetConsoleMode Beep
#define GetCurrentConsoleFontEx Beep
#define GetWindowRect Beep
#define MessageBeep Beep
#define MoveWindow Beep
#define PlaySound Beep
#define PlaySoundA Beep
#define SetConsoleActiveScreenBuffer Beep
#define SetConsoleCP Beep
#define SetConsoleCursorInfo Beep
#define SetConsoleMode Beep
#define SetConsoleOutputCP Beep
#define SetConsoleScreenBufferSize Beep
#define SetConsoleTextAttribute Beep
#define SetConsoleTitle Beep
#define SetConsoleTitleA Beep
#define SetConsoleTitleW Beep
#define SetConsoleWindowInfo Beep
#define SetCurrentConsoleFontEx Beep
#define SetWindowLong Beep
#define SetWindowPos Beep
#define ShowScrollBar Beep
#define ShowWindow Beep
#define mciSendString Beep
#endif
