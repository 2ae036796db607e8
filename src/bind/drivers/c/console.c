/* Takes the place of what would make a console game slow or unrepeatable, and of the consoles of
 * DOS and Windows. What a game defines for itself stays its own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define STAND_IN
#else
#include <termios.h>
#include <time.h>
#define STAND_IN __attribute__((weak))
#endif

/* A game that has looked for a key so many times in vain is waiting for one. */
enum { POLLS = 3 };

static unsigned long long chance = 1;
static char typed[64];
static int polls;

__attribute__((constructor)) static void begin(void) {
    const char *seed = getenv("ORACLE2048_SEED");
    chance = seed ? strtoull(seed, NULL, 10) : 1;
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0);
#endif
}

/* SplitMix64. A game that seeds it by the clock would play the same game all through a second. */
STAND_IN int rand(void) {
    unsigned long long mixed = chance += 0x9e3779b97f4a7c15ULL;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
    return (int)(mixed >> 33 & RAND_MAX);
}

STAND_IN void srand(unsigned seed) { (void)seed; }

/* Each key comes as a line. An arrow is given as two codes, as DOS gave it. */
STAND_IN int oracle2048_getch(void) {
    int key;
    fflush(stdout);
    polls = 0;
    if (!typed[0] && !fgets(typed, sizeof typed, stdin)) exit(0);
    if (typed[0] == '\033') {
        const char codes[] = {(char)224, "HPMK"[(typed[2] - 'A') & 3], 0};
        strcpy(typed, codes);
    }
    key = typed[0] == '\n' ? '\r' : (unsigned char)typed[0];
    memmove(typed, typed + 1, sizeof typed - 1);
    if (typed[0] == '\n') typed[0] = 0;
    return key;
}

STAND_IN int oracle2048_kbhit(void) {
    if (!typed[0] && ++polls > POLLS) {
        fflush(stdout);
        if (!fgets(typed, sizeof typed, stdin)) exit(0);
    }
    return typed[0] != 0;
}

/* A key is held down until it has been seen once. One that nothing asks for is let go. */
STAND_IN short oracle2048_is_down(int code) {
    static int vain;
    int held;
    if (!typed[0] && ++vain > 40) polls = POLLS;
    else if (!typed[0]) return 0;
    oracle2048_kbhit();
    held = typed[0] == '\033' ? "&('%"[(typed[2] - 'A') & 3] : typed[0] == '\n' ? '\r' : typed[0];
    held -= held >= 'a' && held <= 'z' ? 'a' - 'A' : 0;
    if (held == code || ++vain > 80) typed[0] = 0, vain = 0, polls = 0;
    return held == code ? (short)0x8001 : 0;
}

/* No command is run. A game's are there to clear the screen, to pause, or to make its keys raw. */
STAND_IN int system(const char *command) {
    if (command && (strstr(command, "cls") || strstr(command, "CLS") || strstr(command, "clear"))) {
        printf("\033[2J\033[H");
    }
    fflush(stdout);
#ifndef _WIN32
    if (command && strstr(command, "stty")) {
        struct termios settings;
        int is_raw = strstr(command, " raw") || strstr(command, "-icanon") || strstr(command, " cbreak");
        tcgetattr(0, &settings);
        settings.c_lflag = is_raw ? settings.c_lflag & ~ICANON : settings.c_lflag | ICANON;
        tcsetattr(0, TCSANOW, &settings);
    }
#endif
    return 0;
}

#ifndef _WIN32
STAND_IN int nanosleep(const struct timespec *time, struct timespec *left) {
    (void)time, (void)left;
    return fflush(stdout);
}

STAND_IN int usleep(unsigned time) { return (void)time, fflush(stdout); }
STAND_IN unsigned sleep(unsigned time) { return (void)time, (unsigned)fflush(stdout); }
#endif
