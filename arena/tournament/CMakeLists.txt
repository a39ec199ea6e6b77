congkak_library(arena_tournament USES arena_games arena_ratings arena_store
                HIDES engine_search Boost::headers ALONE schedule/matching.cpp)
