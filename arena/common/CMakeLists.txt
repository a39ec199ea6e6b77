congkak_library(arena_common USES engine_rules fmt::fmt Threads::Threads
                HIDES OpenSSL::Crypto ICU::uc ICU::i18n)

# The revision is read at every build, and now too for linters, which do not build.
set(build_source ${CMAKE_CURRENT_BINARY_DIR}/build.cpp)
set(write_build_source ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DSOURCE=${PROJECT_SOURCE_DIR}
                       -DOUTPUT=${build_source} -P ${PROJECT_SOURCE_DIR}/cmake/build_version.cmake)
execute_process(COMMAND ${write_build_source})
add_custom_target(build_version COMMAND ${write_build_source} BYPRODUCTS ${build_source})
target_sources(arena_common PRIVATE ${build_source})
add_dependencies(arena_common build_version)
