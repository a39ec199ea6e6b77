congkak_library(arena_formats USES arena_ratings HIDES Boost::headers ALONE matching.cpp)
congkak_collect(arena_formats Format arena/formats/format.hpp .)
