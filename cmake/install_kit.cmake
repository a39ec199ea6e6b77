# The engine and the bot kit, where find_package(congkak) finds them. The build folder is such a
# package too.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/congkak)

# Installs the folder's headers below congkak/. They include each other by their paths in the
# checkout, which are made relative here.
function(congkak_install_headers folder)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(REPLACE "#include \"" "#include \"../../" text "${text}")
    file(WRITE ${PROJECT_BINARY_DIR}/headers/${file} "${text}")
    install(FILES ${PROJECT_BINARY_DIR}/headers/${file} DESTINATION ${headers}/${folder} COMPONENT kit)
  endforeach()
endfunction()

# congkak_install_library(TARGET FOLDER): as congkak::NAME, after the folder's name.
function(congkak_install_library target folder)
  cmake_path(GET folder FILENAME name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # Or position-independent code would keep the engine's functions from being inlined.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(CONGKAK_SANITIZE)
    target_link_options(${target} INTERFACE -fsanitize=${CONGKAK_SANITIZE})
  endif()
  install(TARGETS ${target} EXPORT congkak ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/congkak
          COMPONENT kit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  congkak_install_headers(${folder})
endfunction()

congkak_install_library(engine_rules engine/rules)
congkak_install_library(engine_protocol engine/protocol)
congkak_install_library(bot_kit bots/kit)
install(DIRECTORY include/congkak/ DESTINATION ${headers} COMPONENT kit)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/congkak)
install(EXPORT congkak NAMESPACE congkak:: FILE congkakConfig.cmake DESTINATION ${package} COMPONENT kit)
export(EXPORT congkak NAMESPACE congkak:: FILE ${PROJECT_BINARY_DIR}/congkakConfig.cmake)
write_basic_package_version_file(congkakConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/congkakConfigVersion.cmake DESTINATION ${package} COMPONENT kit)
