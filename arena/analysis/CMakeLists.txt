congkak_library(arena_analysis USES arena_store arena_output engine_search HIDES Threads::Threads)
