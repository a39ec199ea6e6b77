find_package(Eigen3 REQUIRED NO_MODULE)

congkak_library(arena_stats USES arena_model HIDES Eigen3::Eigen)
