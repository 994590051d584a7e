cmake_minimum_required(VERSION 4.4)
project(yoke VERSION 0.1.0 LANGUAGES C CXX ASM)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}, and Yoke needs "
    "16 or later. Put that first on the PATH and delete ${PROJECT_BINARY_DIR}, or see docs/install.md.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# No fused multiply-add: a picture's hash must not depend on the processor.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>")
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
include_directories(SYSTEM ${BOOST_INCLUDE_DIR})

# Where ./do puts optional libraries. Give it as HINTS to their searches alone, since it also holds
# other builds of libraries that must come from the system.
set(YOKE_EXTRAS ${PROJECT_SOURCE_DIR}/build/extras CACHE PATH "Prefix of the optional libraries")

# Builds FILE into TARGET as the NUL-terminated string `extern "C" const char SYMBOL[]`.
function(yoke_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.s)
  file(CONFIGURE OUTPUT ${source} CONTENT
    ".section .rodata\n.global ${symbol}\n${symbol}: .incbin \"${file}\"\n.byte 0\n.section .note.GNU-stack,\"\",%progbits\n")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

option(YOKE_BY_FOLDER "Compile each folder's sources together, which is quicker from clean" ON)
function(yoke_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE # GCC takes each source for a header.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  get_target_property(root ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    set_source_files_properties(${root}/${source} TARGET_DIRECTORY ${target}
      PROPERTIES UNITY_GROUP in_${folder})
  endforeach()
endfunction()

add_subdirectory(stimuli)
add_subdirectory(paradigms)
add_subdirectory(model)
add_subdirectory(results)
add_subdirectory(runtime)
include(runtime/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

# Compiled file by file, most of a build goes on the same headers and templates again and again.
set(usual_headers algorithm array chrono cmath filesystem functional map memory mutex numeric
  optional ranges set span string thread variant vector fmt/ranges.h)
list(TRANSFORM usual_headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
foreach(target yoke yoke_stimuli yoke_paradigms yoke_model yoke_results yoke_external yoke_engine
        yoke_voice yoke_devices yoke_console yoke_presenter yoke_rig yoke_bench yoke_validate yoke_tests)
  if(TARGET ${target} AND YOKE_BY_FOLDER)
    yoke_compile_by_folder(${target})
  elseif(TARGET ${target})
    target_precompile_headers(${target} PRIVATE ${usual_headers})
  endif()
endforeach()
