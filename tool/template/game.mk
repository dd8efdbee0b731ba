# make          builds ./game
# make check    replays each NAME.play, and compares it with NAME.trace if there is one
# make traces   writes those traces, from the game as it is now

CFLAGS = -O2 -g -Wall -Wextra
DIORAMA = PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:@PKGCONFIGDIR@" pkg-config --cflags --libs @FRONTEND@
SOURCES = game.c

game: $(SOURCES)
	flags=$$($(DIORAMA)) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(SOURCES) $$flags

check: game
	./game --suite .

traces: game
	./game --suite . --trace %s.trace

clean:
	rm -f game

.PHONY: check traces clean
