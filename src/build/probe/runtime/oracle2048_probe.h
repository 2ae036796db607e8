/* What a probed copy of C or C++ calls. It includes nothing, so that it takes none of the user's
 * names. */
#ifndef ORACLE2048_PROBE_H
#define ORACLE2048_PROBE_H

#ifdef __cplusplus
extern "C" {
#endif
/* Counts a step, and gives whether its variables are wanted. */
int o2048_at(int site);
/* Whether the call that has just begun at this site is to return at once. */
int o2048_gives_up(int site);
int o2048_enter(void);
void o2048_leave(int *frame);
/* Gives a variable that the program leaves undefined a known value. */
void o2048_fill(int site, void *variable, unsigned long bytes);

/* Begins a variable if it is wanted, and ends it. */
int o2048_name(const char *name);
void o2048_done(void);
/* Begins a list. `more` then says whether an item of an array is wanted, and ends the list if not.
 * An object is the list of its fields, which `close` ends. */
int o2048_open(int is_object);
int o2048_more(unsigned long nth, int exists);
void o2048_close(void);
void o2048_number(long long number);
/* A value of any other type. A small one, such as a cell, is taken for its first field. */
void o2048_bytes(const void *value, unsigned long bytes);
int o2048_is_readable(const void *value, unsigned long bytes);
#ifdef __cplusplus
}
#endif

/* The copy defines this at its end, where every global is in scope. */
static void o2048_globals(void) __attribute__((unused));

#define O2048_FRAME int o2048_frame __attribute__((cleanup(o2048_leave))) = o2048_enter();
#define O2048_EACH(nth, exists) \
    for (unsigned long nth = o2048_open(0); o2048_more(nth, exists); nth++)
#define O2048_ARRAY(nth, array) O2048_EACH(nth, nth < sizeof array / sizeof array[0])
#define O2048_POINTER(nth, pointer, count) \
    O2048_EACH(nth, nth < count && o2048_is_readable(pointer + nth, sizeof pointer[0]))

#ifndef __cplusplus
#define O2048_SHOW(value) o2048_bytes(&value, sizeof value);
#else
#define O2048_SHOW(value) o2048::show(value, o2048::First());

namespace o2048 {
/* Of the overloads that fit a type, the one whose tag is nearest to `First` is chosen. */
struct Last {};
struct Third : Last {};
struct Second : Third {};
struct First : Second {};

/* The type may have an `&` of its own, and GCC before 7 has no `__builtin_addressof`. */
template <class T> void show(const T &value, Last) {
    const volatile char &first = reinterpret_cast<const volatile char &>(value);
    o2048_bytes(const_cast<const char *>(&first), sizeof value);
}

template <class T> auto show(const T &value, Third) -> decltype(void((long long)(value * 1 % 2))) {
    o2048_number((long long)value);
}

/* The copy gives this method to each of the user's classes. */
template <class T> auto show(const T &value, First) -> decltype(value.o2048_fields()) {
    value.o2048_fields();
}

template <class T> auto show(const T &pair, Second) -> decltype(void(pair.second)) {
    o2048_open(1);
    O2048_SHOW(pair.first) O2048_SHOW(pair.second)
    o2048_close();
}

template <class T> auto show(const T &list, Second) -> decltype(void(list.begin() + list.size())) {
    O2048_EACH(nth, nth < list.size()) O2048_SHOW(list.begin()[nth])
}

template <class T, unsigned long N> void show(const T (&array)[N], First) {
    O2048_ARRAY(nth, array) O2048_SHOW(array[nth])
}

/* An array that an alias has hidden, as a parameter. */
template <class T, unsigned long N> void show(T (*const &rows)[N], First) {
    O2048_POINTER(nth, rows, ~0UL) O2048_SHOW(rows[nth])
}

/* What looked like a variable was the declaration of a function. */
template <class T, class... Parameters> void show(T (&)(Parameters...), First) {
    o2048_bytes(0, 0);
}
} // namespace o2048
#endif
#endif
