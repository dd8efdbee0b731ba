replay_sources += \
	replay/support/buffer.c replay/support/buffer.h \
	replay/support/clock.h \
	replay/support/compressor.c replay/support/compressor.h \
	replay/support/crash.c replay/support/crash.h \
	replay/support/display.c replay/support/display.h \
	replay/support/failure.c replay/support/failure.h \
	replay/support/heap.c replay/support/heap.h \
	replay/support/jobs.h \
	replay/support/output.c replay/support/output.h \
	replay/support/probe.c replay/support/probe.h \
	replay/support/problem.c replay/support/problem.h \
	replay/support/program.c replay/support/program.h
