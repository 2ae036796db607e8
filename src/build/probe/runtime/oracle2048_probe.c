/* Logs the steps and the arrays of a probed program. `trace/record/log.rs` gives the format.
 * It is built as C or as C++, like the program. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#undef Sleep /* The stand-in for this header may have come first. */
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "oracle2048_probe.h"

enum { CLOSE_UP = 2, LOTS = 97, SLICES = 12, NESTING = 5, PAGE = 4096, LINE = 1 << 16 };

static FILE *watch, *log_file;
static char wanted[256];
static long long width, flat, poisoned, room, thinned, spared, odds, *quotas;
static long long step, depth, level, phase_end, phases_left;

/* The variable that is being shown, and the lists that are open in it. */
static char line[LINE];
static size_t length, value_start;
static int nesting, ranks[64];

static void o2048_globals(void) {}

static long long next(void) {
    long long number;
    if (fscanf(watch, "%lld", &number) != 1) _Exit(1);
    return number;
}

static void end(void) {
    fputs("end\n", log_file);
    fflush(log_file);
}

static void stop(void) {
    fflush(log_file);
    _Exit(0);
}

static void start(void) {
    watch = fopen("oracle2048-watch", "r");
    log_file = fopen("oracle2048-log", "wb");
    if (!watch || !log_file || fscanf(watch, "%255s", wanted) != 1) _Exit(1);
    width = next(), flat = next(), poisoned = next(), room = next();
    thinned = next(), spared = next(), odds = next();
    long long sites = next();
    quotas = (long long *)calloc(sites + 1, sizeof *quotas);
    for (long long site = 0; site < sites; site++) quotas[site] = next();
    phases_left = next();
    atexit(end);
}

int o2048_at(int site) {
    step++;
    while (step >= phase_end) {
        if (!watch) start();
        if (phases_left-- == 0) stop();
        phase_end = next(), level = next();
    }
    if (!level && !quotas[site]) return 0;
    if (room < 0) stop();
    room -= fprintf(log_file, "%lld %d %lld\n", step, site, depth);
    if (!quotas[site]) return level == CLOSE_UP;
    quotas[site]--;
    return 1;
}

int o2048_gives_up(int site) { return site == thinned && depth > spared && step % LOTS < odds; }

int o2048_enter(void) { return (int)++depth; }

void o2048_leave(int *frame) { depth = *frame - 1; }

void o2048_fill(int site, void *variable, unsigned long bytes) {
    memset(variable, site == poisoned, bytes);
}

/* A line that is cut short is no JSON, and is passed over. */
static void put(char c) {
    if (length < LINE - 1) line[length++] = c;
}

static void put_text(const char *text) {
    while (*text) put(*text++);
}

static void begin_item(void) {
    if (length > value_start && line[length - 1] != '[') put(',');
}

int o2048_name(const char *name) {
    if (level != CLOSE_UP && strcmp(wanted, "*") && strcmp(wanted, name)) return 0;
    length = nesting = 0;
    put('='), put_text(name), put(' ');
    value_start = length;
    return 1;
}

void o2048_done(void) {
    char first = line[value_start];
    if (first == 'n' || (first != '[' && level != CLOSE_UP)) return;
    line[length++] = '\n';
    room -= fwrite(line, 1, length, log_file);
}

int o2048_open(int is_object) {
    begin_item();
    put('[');
    ranks[(nesting + 1) % 64] = is_object ? 0 : ranks[nesting % 64] + 1;
    nesting++;
    return 0;
}

void o2048_close(void) {
    put(']');
    nesting--;
}

int o2048_more(unsigned long nth, int exists) {
    long long outermost = line[length - 1] != ']' ? flat : width > SLICES ? width : SLICES + 0LL;
    long long limit = ranks[nesting % 64] > 1 ? width : outermost;
    if (exists && (long long)nth < limit && nesting <= NESTING) return 1;
    o2048_close();
    return 0;
}

static void put_digits(unsigned long long number) {
    if (number > 9) put_digits(number / 10);
    put((char)('0' + number % 10));
}

void o2048_number(long long number) {
    begin_item();
    if (number < 0) put('-');
    put_digits(number < 0 ? 0ULL - number : number + 0ULL);
}

void o2048_bytes(const void *value, unsigned long bytes) {
    int32_t first = 0;
    if (bytes == 0 || bytes > 16) {
        begin_item();
        put_text("null");
    } else {
        memcpy(&first, value, bytes < sizeof first ? bytes : sizeof first);
        o2048_number(first);
    }
}

/* The system says that an address is bad where the program would crash on it. */
static int is_bad_address(const char *address) {
#ifdef _WIN32
    MEMORY_BASIC_INFORMATION region;
    return !VirtualQuery(address, &region, sizeof region) || region.State != MEM_COMMIT ||
           (region.Protect & (PAGE_NOACCESS | PAGE_GUARD));
#else
    return access(address, F_OK) && errno == EFAULT;
#endif
}

static int is_page_readable(uintptr_t page) {
    static uintptr_t known[64];
    static long long known_at[64];
    int slot = page % 64, saved = errno;
    if (known[slot] == page && known_at[slot] == step) return 1;
    int is_bad = page == 0 || is_bad_address((const char *)(page * PAGE));
    errno = saved;
    if (!is_bad) known[slot] = page, known_at[slot] = step;
    return !is_bad;
}

int o2048_is_readable(const void *value, unsigned long bytes) {
    uintptr_t first = (uintptr_t)value;
    return is_page_readable(first / PAGE) && is_page_readable((first + bytes - 1) / PAGE);
}
