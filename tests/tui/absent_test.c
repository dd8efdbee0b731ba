/* Stands in for the tests on a pty, in a build that cannot have them. */
#include "tests/harness/test.h"

TEST(the_terminal_frontend_plays_on_a_pty)
{
    SKIP("libvterm is not installed, or this was built with --disable-tui");
}
