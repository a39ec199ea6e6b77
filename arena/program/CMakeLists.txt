congkak_library(arena_program USES arena_model)
