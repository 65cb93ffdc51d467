# libpskit-play alone, as the target pskit::play, for add_subdirectory() and FetchContent.
# meson builds and installs everything, this library included.
cmake_minimum_required(VERSION 3.14...3.25)

file(READ meson.build meson_project)
string(REGEX MATCH " version: '([0-9.]+)'" meson_version "${meson_project}")
project(pskit VERSION ${CMAKE_MATCH_1} LANGUAGES C)

if(MSVC)
  message(FATAL_ERROR "pskit-play needs GCC or Clang, such as MinGW's")
endif()

include(lib/play/pskit-play-dependencies.cmake)
if(NOT PSKIT_PLAY_DEPENDENCIES)
  message(FATAL_ERROR "pskit-play needs jansson, which was not found")
endif()

file(STRINGS lib/play/sources.txt sources)
list(TRANSFORM sources PREPEND lib/)
file(STRINGS lib/play/flags.txt flags)
# Nothing unwinds through the library, but for longjmp() on Windows.
if(NOT WIN32)
  list(APPEND flags -fno-asynchronous-unwind-tables -fno-unwind-tables)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lib/play/sources.txt lib/play/flags.txt)

add_library(pskit-play STATIC ${sources})
add_library(pskit::play ALIAS pskit-play)
set_target_properties(pskit-play PROPERTIES
  C_STANDARD 11
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF)
target_compile_options(pskit-play PRIVATE ${flags})
target_compile_definitions(pskit-play PRIVATE _GNU_SOURCE PSK_VERSION="${PROJECT_VERSION}")
# Ours come first, since a game's include_directories() may have a base/text.h of its own.
target_include_directories(pskit-play BEFORE PUBLIC lib/include PRIVATE lib)
target_include_directories(pskit-play PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(pskit-play PRIVATE ${PSKIT_PLAY_DEPENDENCIES})
