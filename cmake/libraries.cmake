# The libraries that the arena uses. scripts/packages.sh and environment.yml say where to get them.

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
find_library(CONGKAK_CMARK_EXTENSIONS cmark-gfm-extensions REQUIRED HINTS ${cmark_LIBRARY_DIRS})
set(cmark_gfm ${CONGKAK_CMARK_EXTENSIONS} PkgConfig::cmark)
find_package(SQLiteCpp REQUIRED)
if(TARGET SQLite::SQLite3) # SQLiteCpp links to it by a name that CMake 4 warns of
  set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
endif()

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS filesystem url)
set(boost_process Boost::filesystem)
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86) # no longer headers alone
  find_package(Boost REQUIRED CONFIG COMPONENTS process)
  list(APPEND boost_process Boost::process)
endif()

find_file(CONGKAK_CHART_JS chart.min.js REQUIRED NO_DEFAULT_PATH
          PATHS /usr/share/javascript/chart.js ${PROJECT_SOURCE_DIR}/node_modules/chart.js/dist
          DOC "chart.min.js of Chart.js 3 (Debian: libjs-chart.js; elsewhere: npm ci --omit=dev)")
find_path(CONGKAK_CODEMIRROR lib/codemirror.js REQUIRED NO_DEFAULT_PATH
          PATHS /usr/share/javascript/codemirror ${PROJECT_SOURCE_DIR}/node_modules/codemirror
          DOC "The folder of CodeMirror 5 (Debian: libjs-codemirror; elsewhere: npm ci --omit=dev)")
