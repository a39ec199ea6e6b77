congkak_library(arena_ratings USES arena_common HIDES Eigen3::Eigen ALONE matrix.cpp)
# In a build without optimisation, fmt's header leaves __OPTIMIZE__ defined under GCC 12, and Eigen's
# intrinsics then fail to compile. So Eigen must not come after the precompiled headers.
set_source_files_properties(matrix.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
