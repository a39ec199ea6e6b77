# The extension module congkak._engine: the rules and the protocol, without the search.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_subdirectory(../engine/rules rules)
add_subdirectory(../engine/protocol protocol)

Python_add_library(_engine MODULE WITH_SOABI)
congkak_sources(_engine)
target_link_libraries(_engine PRIVATE engine_protocol)
install(TARGETS _engine DESTINATION congkak)

# pip copies the Python files itself.
if(NOT SKBUILD)
  install(DIRECTORY congkak DESTINATION . PATTERN __pycache__ EXCLUDE)
endif()
