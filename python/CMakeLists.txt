# The extension module congkak._engine: the rules and the protocol, without the search.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# nanobind is a package of that interpreter.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_subdirectory(../engine/rules rules)
add_subdirectory(../engine/protocol protocol)

# By default nanobind compiles for size. A domain of its own keeps our settings from other modules.
nanobind_add_module(_engine NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN congkak)
# Our warnings and our unity build are for our own code.
target_compile_options(nanobind-static PRIVATE -w)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
congkak_sources(_engine)
target_link_libraries(_engine PRIVATE engine_protocol)
install(TARGETS _engine DESTINATION congkak)

# pip copies the Python files itself.
if(NOT SKBUILD)
  install(DIRECTORY congkak DESTINATION . PATTERN __pycache__ EXCLUDE)
endif()
