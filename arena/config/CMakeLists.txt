congkak_library(arena_config USES arena_formats HIDES yaml-cpp::yaml-cpp Boost::headers ALONE csv.cpp)
