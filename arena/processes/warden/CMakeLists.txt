# One warden starts with every bot, so it links no library of ours and no sanitizer, and is static
# where the system allows: loading the C++ library would take longer than all that it does.
add_executable(congkak-warden ../leftovers.cpp ../tree.cpp ../wire.cpp)
congkak_sources(congkak-warden)
target_include_directories(congkak-warden PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(congkak-warden PRIVATE -fno-sanitize=all)
target_link_options(congkak-warden PRIVATE -fno-sanitize=all)

check_linker_flag(CXX -static CONGKAK_CAN_LINK_STATIC)
if(CONGKAK_CAN_LINK_STATIC)
  target_link_options(congkak-warden PRIVATE -static)
endif()

# A program looks for the warden beside itself, and so do tests and benchmarks.
foreach(folder tests/bin bench/bin)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ../../bin/congkak-warden ${PROJECT_BINARY_DIR}/${folder}/congkak-warden SYMBOLIC)
endforeach()
