/* Works the switches of a copy of C or C++. `trace/engine/orders.rs` gives the formats.
 * Each file of the copy includes it, and the linker keeps one `o2048` for all. */
#ifndef ORACLE2048_SWITCHES_H
#define ORACLE2048_SWITCHES_H

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define O2048_SHARED __attribute__((selectany))
#else
#define O2048_SHARED __attribute__((weak))
#endif
#define O2048_OWN static __attribute__((unused))

enum { O2048_TRUE = -2, O2048_TURNED = -3, O2048_SWITCHES = 16384, O2048_RUNAWAY = 2000000 };

/* So many cells of a row are shown, where only a pointer to it is known. */
enum { O2048_SIDE = 4, O2048_LONGEST_LIST = 64 };

struct o2048_state {
    int serial, target, how, nth, logs, shows, is_bounded, gate, cursor;
    /* For each switch: its hits, and those that were false and true. */
    int (*counts)[3];
    /* The switches at which an order has begun. */
    char *doors;
    FILE *orders, *log;
};
O2048_SHARED struct o2048_state o2048 = {0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0};

O2048_OWN FILE *o2048_open(const char *name, const char *mode) {
    char path[4096];
    FILE *file;
    snprintf(path, sizeof path, "%s/%s", getenv("ORACLE2048_SWITCHES"), name);
    if (!(file = fopen(path, mode))) _Exit(1);
    return file;
}

O2048_OWN void o2048_log(const char *format, int one, int other) {
    fprintf(o2048.log, format, one, other);
    fflush(o2048.log);
}

O2048_OWN void o2048_listen(int id) {
    /* What is taken from the heap later would move a board that has been found there. */
    static char buffer[4096];
    int record[8];
    if (!o2048.orders) {
        o2048.orders = o2048_open("orders", "rb"), o2048.log = o2048_open("log", "ab");
        setvbuf(o2048.orders, NULL, _IONBF, 0);
        setvbuf(o2048.log, buffer, _IOFBF, sizeof buffer);
        o2048.counts = (int(*)[3])calloc(O2048_SWITCHES, sizeof *o2048.counts);
        o2048.doors = (char *)calloc(O2048_SWITCHES, 1);
    }
    fseek(o2048.orders, o2048.cursor * (long)sizeof record, SEEK_SET);
    if (fread(record, sizeof record, 1, o2048.orders) < 1 || record[0] == o2048.serial) return;
    __builtin_memcpy(&o2048, record, sizeof record);
    __builtin_memset(o2048.counts, 0, O2048_SWITCHES * sizeof *o2048.counts);
    o2048.doors[id] = 1;
    o2048_log("#%d\n", o2048.serial, 0);
}

O2048_OWN int o2048_at(int id) {
    int count;
    if (!o2048.serial) o2048_listen(id);
    if (id == o2048.gate) o2048.cursor++;
    if (!o2048.counts[id][0] || o2048.doors[id] || id == o2048.gate) o2048_listen(id);
    count = ++o2048.counts[id][0];
    if (count <= o2048.logs) o2048_log("%d\n", id, 0);
    if (count > O2048_RUNAWAY && o2048.is_bounded) o2048_log("!%d\n", id, 0), abort();
    return id == o2048.target && o2048.how > 0 && (!o2048.nth || o2048.nth == count);
}

#define o2048_picks(change) (o2048.how == (change))

O2048_OWN int o2048_turn(int id, int value) {
    int is_turned = id == o2048.target && o2048.how < 0 && (!o2048.nth || o2048.nth == o2048.counts[id][0]);
    if (is_turned) value = o2048.how == O2048_TURNED ? !value : o2048.how == O2048_TRUE;
    if (++o2048.counts[id][1 + value] <= o2048.logs) o2048_log("%d %d\n", id, value);
    return value;
}

#define o2048_test(id, ...) (!!o2048_turn(id, __VA_ARGS__))

/* A list is written with a comma after each item. */
O2048_OWN int o2048_put(const char *text) { return fputs(text, o2048.log), 0; }
O2048_OWN void o2048_number(long long number) { fprintf(o2048.log, "%.0f,", (double)number); }
O2048_OWN int o2048_more(long nth, long count) {
    return (nth < count && nth < O2048_LONGEST_LIST) || o2048_put("],");
}

#define O2048_SHOW(id, ...) \
    (o2048.counts[id][0] < o2048.logs && ({ fprintf(o2048.log, "=%d", id); __VA_ARGS__ o2048_put("\n"); }))
#define O2048_EACH(nth, list) for (long nth = o2048_put("["); o2048_more(nth, O2048_COUNT(list)); nth++)

#ifndef __cplusplus
#define O2048_COUNT(list) \
    (__builtin_types_compatible_p(__typeof__(list), __typeof__(&list[0])) ? O2048_SIDE : (sizeof list + 0) / sizeof list[0])
#define O2048_IS_NUMBER(value) (__builtin_classify_type(value) <= 4)
#define O2048_VALUE(value) \
    (O2048_IS_NUMBER(value) ? o2048_number(__builtin_choose_expr(O2048_IS_NUMBER(value), value, 0)) : (void)o2048_put("null,"))
#else
#define O2048_COUNT(list) o2048_shown::count(list, 0)
#define O2048_VALUE(value) o2048_shown::show(value, 0)

/* Of the overloads that fit a type, one whose last parameter is `int` is chosen. */
namespace o2048_shown {
struct Any {
    template <class T> Any(const T &) {}
};

O2048_OWN long count(Any, ...) { return 0; }
O2048_OWN long count(const volatile void *, long) { return O2048_SIDE; }
template <class T, unsigned long N> long count(const T (&)[N], int) { return N; }
template <class T> auto count(const T &list, int) -> decltype(long(list.end() - list.begin())) { return list.size(); }

O2048_OWN void show(Any, ...) { o2048_put("null,"); }
O2048_OWN void show(const volatile void *, long) { o2048_put("null,"); }
template <class T> auto show(T value, int) -> decltype(void((long long)(value * 1 % 2))) { o2048_number((long long)value); }
template <class T> auto show(const T &list, int) -> decltype(void(list.end() - list.begin()));

template <class T, unsigned long N> void show(const T (&list)[N], int) {
    O2048_EACH(nth, list) show(list[nth], 0);
}

template <class T> auto show(const T &list, int) -> decltype(void(list.end() - list.begin())) {
    O2048_EACH(nth, list) show(list.begin()[nth], 0);
}
} // namespace o2048_shown
#endif
#endif
