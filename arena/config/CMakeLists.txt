find_package(yaml-cpp REQUIRED)
# The target has had a namespace since version 0.8.
set(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
congkak_library(arena_config USES arena_model HIDES ${yaml})
