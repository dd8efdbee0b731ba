/* CUnit tests that register themselves, with checks that print the values they compare. */
#ifndef TESTS_HARNESS_TEST_H
#define TESTS_HARNESS_TEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* TEST(what_it_shows) { ... }. Its suite is its file, and it runs in an empty folder of its own. */
#define TEST(name) \
    static void name(void); \
    __attribute__((constructor)) static void register_##name(void) \
    { \
        test_register(__FILE__, #name, name); \
    } \
    static void name(void)

/* A failed CHECK lets the test go on; each has the value true if it held. */
#define CHECK(condition) test_check(!!(condition), __FILE__, __LINE__, "%s", #condition)
#define CHECK_THAT(condition, ...) test_check(!!(condition), __FILE__, __LINE__, __VA_ARGS__)
#define CHECK_INT(found, expected) \
    test_check_int((int64_t)(found), (int64_t)(expected), #found, __FILE__, __LINE__)
#define CHECK_NEAR(found, expected, tolerance) \
    test_check_near(found, expected, tolerance, #found, __FILE__, __LINE__)
#define CHECK_TEXT(found, expected) test_check_text(found, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(found, part) test_check_text(found, part, false, __FILE__, __LINE__)

/* These two end the test. */
#define REQUIRE(condition) ((condition) ? (void)0 : test_abandon(#condition, __FILE__, __LINE__))
#define SKIP(reason) \
    do { \
        test_skip(reason); \
        return; \
    } while (0)

void test_register(const char *file, const char *name, void (*run)(void));
bool test_check(bool held, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool test_check_int(int64_t found, int64_t expected, const char *what, const char *file, int line);
bool test_check_near(double found, double expected, double tolerance, const char *what,
                     const char *file, int line);
bool test_check_text(const char *found, const char *expected, bool whole, const char *file,
                     int line);
_Noreturn void test_abandon(const char *condition, const char *file, int line);
void test_skip(const char *reason);

#endif
