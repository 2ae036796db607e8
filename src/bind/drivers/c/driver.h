/* Calls a game's functions for `verify-engine`. `src/bind/host/act.rs` lists what it is told to do.
 *
 * It is C and C++ alike. The glue that follows it has one walker for each type, which both dumps a
 * value and writes into it, and one thunk for each function. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void (*o_walker)(void *);
typedef struct { char name[64]; void *value; o_walker walk; } o_slot;

static void o_globals(void);
static int o_make(o_slot *slot, int form);
static int o_call(o_slot *slot, int function, char **words);
static long long o_constant(const char *name);

enum { O_SLOTS = 64, O_WORDS = 512, O_ITEMS = 300 };
static o_slot o_slots[O_SLOTS];
static FILE *o_replies;
static char o_place[512], *o_watched[O_WORDS], *o_cells[O_WORDS], o_comma[16];
static const char *o_target, *o_field;
static int o_watches = -1, o_depth, o_is_open, o_next, o_count, o_rows = 4, o_cols = 4;
static long long o_copied[O_WORDS];
static enum { O_DUMP, O_PUT, O_GET, O_SET } o_mode;

static int o_begins(const char *text, const char *start, size_t length) {
    return !strncmp(text, start, length) && (!text[length] || text[length] == '.');
}

/* 2 if the place in hand is wanted, and 1 if one below it may be. */
static int o_interest(void) {
    int nth, most = o_mode == O_DUMP && o_watches < 0 ? 2 : 0;
    for (nth = 0; nth < (o_mode == O_DUMP ? o_watches : 1) && most < 2; nth++) {
        const char *wanted = o_mode == O_DUMP ? o_watched[nth] : o_target;
        size_t length = strlen(wanted);
        int is_below = wanted[length - 1] == '*' && o_begins(o_place, wanted, length - 2);
        most = is_below || !strcmp(wanted, o_place) ? 2 : most || o_begins(wanted, o_place, strlen(o_place));
    }
    return most;
}

/* Begins a value, and gives whether it is to be visited. */
static int o_value(void) {
    if (!o_depth && o_interest() < 2) return 0;
    if (o_mode == O_DUMP && !o_is_open) {
        if (o_comma[o_depth]) fputc(',', o_replies);
        if (!o_depth) fprintf(o_replies, "\"%s\":", o_place);
    }
    o_comma[o_depth] = 1, o_is_open = 0;
    return 1;
}

static int o_open(char bracket) {
    if (!o_value()) return 0;
    if (o_mode == O_DUMP) fputc(bracket, o_replies);
    o_comma[++o_depth] = 0;
    return 1;
}

static void o_close(char bracket) {
    o_depth--;
    if (o_mode == O_DUMP) fputc(bracket, o_replies);
}

/* Within a list, a field is a member of an object. Elsewhere it is a place of its own. */
static int o_enter(const char *name) {
    size_t length = strlen(o_place);
    if (o_depth && o_mode == O_DUMP) {
        fprintf(o_replies, "%s\"%s\":", o_comma[o_depth] ? "," : "", name);
        o_is_open = 1;
    }
    if (o_depth) return o_mode != O_PUT || !strcmp(name, o_field);
    snprintf(o_place + length, sizeof o_place - length, length ? ".%s" : "%s", name);
    return o_interest() || (o_place[length] = 0);
}

static void o_text_value(const char *json) {
    if (o_value() && o_mode == O_DUMP) fputs(json, o_replies);
}

static void o_leave(void) {
    char *dot = strrchr(o_place, '.');
    if (o_is_open) o_text_value("null");
    if (!o_depth) *(dot ? dot : o_place) = 0;
}

/* Gives whether the number is to be written. */
static int o_number(long long *number) {
    if (!o_value()) return 0;
    if (o_mode == O_DUMP) fprintf(o_replies, "%lld", *number);
    if (o_mode == O_GET && o_count < O_WORDS) o_copied[o_count++] = *number;
    if (o_mode == O_DUMP || o_mode == O_GET || o_next >= o_count) return 0;
    *number = o_mode == O_PUT ? (long long)strtoull(o_cells[o_next], NULL, 10) : o_copied[o_next];
    return ++o_next;
}

#define O_NUMBER(it) { long long o_n = (long long)(it); if (o_number(&o_n)) memcpy((void *)&(it), &o_n, sizeof(it)); }
#define O_FIELD(name, walk) if (o_enter(name)) { walk o_leave(); }
#define O_LIST(at, count, walk) if ((count) <= O_ITEMS && o_open('[')) { size_t at; for (at = 0; at < (size_t)(count); at++) { walk } o_close(']'); }
#define O_RECORD(walk) if (!o_depth) { walk } else if (o_open('{')) { walk o_close('}'); }

#ifdef __cplusplus
#include <type_traits>
#define O_NEW(kept, call) static typename std::decay<decltype(call)>::type *kept; { auto *o_old = kept; kept = new auto(call); delete o_old; }
template <class T> static auto o_resize(T &it, int count, int) -> decltype(it.resize(count), void());
template <class T> static void o_resize(T &, int, long) {}
template <class T> static auto o_resize(T &it, int count, int) -> decltype(it.resize(count), void()) {
    it.resize(count);
    for (auto &row : it) o_resize(row, o_cols, 0);
}
#else
#define O_NEW(kept, call) static __typeof__(call) o_room, *kept = &o_room; o_room = call;
#endif

static void o_walk_out(void *it) { O_NUMBER(*(int *)it) }

static o_slot *o_slot_named(const char *name) {
    o_slot *slot = o_slots;
    while (slot < o_slots + O_SLOTS - 1 && slot->name[0] && strcmp(slot->name, name)) slot++;
    snprintf(slot->name, sizeof slot->name, "%s", name);
    return slot;
}

static void *o_held(const char *word) { return o_slot_named(word + 1)->value; }

static long long o_argument(const char *word) {
    return word[0] == '@' ? o_constant(word + 1) : word[0] == '\'' ? word[1] : word[0] == 't' ? 1 : atoll(word);
}

static void o_walk_all(void) {
    o_slot *slot;
    o_next = o_comma[0] = 0;
    for (slot = o_slots; slot < o_slots + O_SLOTS; slot++) {
        if (slot->value) O_FIELD(slot->name, slot->walk(slot->value);)
    }
    o_globals();
}

static void o_write(const char *place, const char *field, char **cells, int count) {
    o_field = field, o_count = count, o_mode = O_PUT;
    memcpy(o_cells, cells, count * sizeof *cells);
    if (cells[0][0] == '@') {
        o_target = cells[0] + 1, o_count = 0, o_mode = O_GET;
        o_walk_all();
        o_mode = O_SET;
    }
    o_target = place;
    o_walk_all();
}

static void o_act(char **words, int count, const char *listing) {
    int nth;
    if (!strcmp(words[0], "put")) o_write(words[1], words[2], words + 3, count - 3);
    if (!strcmp(words[0], "set")) o_write(words[1], "", words + 2, 1);
    if (!strcmp(words[0], "look")) o_watches = -1;
    if (!strcmp(words[0], "watch")) {
        for (o_watches = 0; o_watches < count - 1; o_watches++) o_watched[o_watches] = strdup(words[o_watches + 1]);
    }
    if (!strcmp(words[0], "make")) {
        o_rows = atoi(words[3]), o_cols = atoi(words[4]);
        o_make(o_slot_named(words[1]), strchr(words[2], ':') ? atoi(strchr(words[2], ':') + 1) : -1);
    }
    if (!strcmp(words[0], "call")) {
        o_slot_named(words[1])->value = NULL;
        o_call(o_slot_named(words[1]), atoi(strrchr(words[2], '#') + 1), words + 3);
    }
    if (!strcmp(words[0], "list")) {
        FILE *file = fopen(listing, "r");
        while ((nth = fgetc(file)) != EOF) fputc(nth, o_replies);
        fclose(file);
    }
}

/* Its arguments are the file that lists the functions, and a seed. */
static int o_serve(char **arguments) {
    static char line[1 << 16];
    FILE *requests = fdopen(dup(0), "r");
    const char *nowhere = access("/dev/null", 0) ? "NUL" : "/dev/null";
    o_replies = fdopen(dup(1), "w");
    srand((unsigned)atoi(arguments[2]));
    if (!freopen(nowhere, "r", stdin) || !freopen(nowhere, "w", stdout)) return 1;
    while (fgets(line, sizeof line, requests)) {
        char *words[O_WORDS], *word = line;
        int count = 0, length;
        fputc('{', o_replies);
        for (; (length = (int)strcspn(word, " \r\n")) && count < O_WORDS; word += length + 1) {
            int is_last = word[length] != ' ';
            word[length] = 0;
            if (word[0] != ';') words[count++] = word;
            if (word[0] == ';' || is_last) o_act(words, count, arguments[1]), count = 0;
            if (is_last) break;
        }
        fputs("\"values\":{", o_replies);
        o_mode = O_DUMP;
        o_walk_all();
        fputs("}}\n", o_replies);
        fflush(o_replies);
    }
    return 0;
}
