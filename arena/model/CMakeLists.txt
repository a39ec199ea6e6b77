congkak_library(arena_model USES arena_base engine_rules)
