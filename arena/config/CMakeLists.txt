congkak_library(arena_config USES arena_common HIDES yaml-cpp::yaml-cpp Boost::headers ALONE csv.cpp)
