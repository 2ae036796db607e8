/* Stands in for the sanitizers' library where a compiler has none, as MinGW has none. The compiler
 * still puts in its checks of indexes and arithmetic, and one that fails calls a function here. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What each check's own record begins with. */
struct place {
    const char *file;
    unsigned line, column;
};

static void stop(void *check, const char *what) {
    const struct place *at = (const struct place *)check;
    fprintf(stderr, "%s:%u:%u: runtime error: %s\n", at->file, at->line, at->column, what);
    fflush(stderr);
    _Exit(1);
}

#define OF_ONE(name, what) \
    void __ubsan_handle_##name##_abort(void *check, void *value) { (void)value, stop(check, what); }
#define OF_TWO(name, what) \
    void __ubsan_handle_##name##_abort(void *check, void *a, void *b) { (void)a, (void)b, stop(check, what); }

OF_ONE(out_of_bounds, "index out of bounds")
OF_ONE(negate_overflow, "signed integer overflow")
OF_TWO(add_overflow, "signed integer overflow")
OF_TWO(sub_overflow, "signed integer overflow")
OF_TWO(mul_overflow, "signed integer overflow")
OF_TWO(divrem_overflow, "division by zero, or one that overflows")
OF_TWO(shift_out_of_bounds, "shift out of range")

void __ubsan_handle_missing_return(void *check) { stop(check, "a function ends without returning its value"); }

#ifdef __cplusplus
}
#endif
