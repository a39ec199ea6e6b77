congkak_library(arena_play USES arena_referee HIDES arena_output)
