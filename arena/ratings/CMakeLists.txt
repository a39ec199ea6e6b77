congkak_library(arena_ratings USES arena_common HIDES Eigen3::Eigen ALONE matrix.cpp)
