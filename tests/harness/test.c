/* The unit tests' main(): tests/unit [PART] runs the tests whose file or name contains PART. */
#include "tests/harness/test.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TESTS = 4096, MOST_REPORTS = 10 };

static struct test {
    const char *file, *name;
    void (*run)(void);
} tests[MOST_TESTS];
static size_t test_count;
static unsigned skipped, reports;
static char scratch[4096];

void test_register(const char *file, const char *name, void (*run)(void))
{
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] = (struct test){file + strlen(file), name, run};
    for (int slashes = 0; tests[test_count - 1].file > file && slashes < 2;)
        slashes += *--tests[test_count - 1].file == '/';
    tests[test_count - 1].file += *tests[test_count - 1].file == '/';
}

bool test_check(bool held, const char *file, int line, const char *format, ...)
{
    char message[2048] = "";
    if (!held) {
        /* A check in a loop would otherwise bury the first failure. */
        if (++reports > MOST_REPORTS)
            return false;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
    }
    return CU_assertImplementation(held, line, message, file, "", CU_FALSE);
}

bool test_check_int(int64_t found, int64_t expected, const char *what, const char *file, int line)
{
    return test_check(found == expected, file, line, "%s is %" PRId64 ", not %" PRId64, what, found,
                      expected);
}

bool test_check_near(double found, double expected, double tolerance, const char *what,
                     const char *file, int line)
{
    return test_check(fabs(found - expected) <= tolerance, file, line,
                      "%s is %.9g, not within %g of %.9g", what, found, tolerance, expected);
}

bool test_check_text(const char *found, const char *expected, bool whole, const char *file,
                     int line)
{
    const bool held = found && (whole ? strcmp(found, expected) == 0 : !!strstr(found, expected));
    return test_check(held, file, line, "\n         found \"%s\"\n    %10s \"%s\"",
                      found ? found : "(null)", whole ? "not" : "without", expected);
}

void test_abandon(const char *condition, const char *file, int line)
{
    CU_assertImplementation(CU_FALSE, line, condition, file, "", CU_TRUE);
    abort();
}

void test_skip(const char *reason)
{
    printf("SKIP %s: %s\n", CU_get_current_test()->pName, reason);
    skipped++;
}

static void enter_scratch(void)
{
    const char *folder = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/diorama-test-XXXXXX", folder ? folder : "/tmp");
    if (!mkdtemp(scratch) || chdir(scratch) != 0) {
        perror(scratch);
        exit(2);
    }
    reports = 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static void leave_scratch(void)
{
    if (chdir("/") != 0 || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        perror(scratch);
}

static void add_tests(const char *part)
{
    CU_pSuite suite = NULL;
    for (size_t i = 0; i < test_count; i++) {
        if (!strstr(tests[i].file, part) && !strstr(tests[i].name, part))
            continue;
        if (!suite || strcmp(suite->pName, tests[i].file) != 0)
            suite = CU_add_suite_with_setup_and_teardown(tests[i].file, NULL, NULL, enter_scratch,
                                                         leave_scratch);
        if (!suite || !CU_add_test(suite, tests[i].name, tests[i].run)) {
            fprintf(stderr, "%s: %s\n", tests[i].name, CU_get_error_msg());
            exit(2);
        }
    }
}

int main(int argc, char **argv)
{
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 2;
    add_tests(argc > 1 ? argv[1] : "");
    CU_basic_set_mode(getenv("VERBOSE") ? CU_BRM_VERBOSE : CU_BRM_NORMAL);
    CU_basic_run_tests();
    /* CUnit's return value ignores failed assertions. */
    const unsigned run = CU_get_number_of_tests_run();
    const unsigned failed = CU_get_number_of_tests_failed();
    const bool clean = CU_get_number_of_failure_records() == 0;
    CU_cleanup_registry();
    printf("unit: %u passed, %u failed, %u skipped\n", run - failed - skipped, failed, skipped);
    return clean ? 0 : 1;
}
