find_package(Boost 1.81 REQUIRED)

congkak_library(arena_schedule USES arena_model arena_stats HIDES Boost::headers engine_search)
