find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(ROBOT REQUIRED IMPORTED_TARGET xcb xcb-damage xcb-xtest)

add_library(yoke_rig
  rig/estimates.cpp rig/fault_scenarios.cpp rig/lab.cpp rig/photodiode.cpp rig/process.cpp
  rig/reader.cpp rig/robot.cpp rig/timing_scenarios.cpp)
target_compile_definitions(yoke_rig PRIVATE YOKE_PROGRAM="$<TARGET_FILE:yoke>")
target_link_libraries(yoke_rig PUBLIC yoke_engine yoke_presenter PkgConfig::ROBOT SQLiteCpp)
add_dependencies(yoke_rig yoke)

add_executable(yoke_bench bench/main.cpp bench/commands.cpp bench/peer.cpp bench/presenter.cpp)
target_compile_definitions(yoke_bench PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/bench")
target_link_libraries(yoke_bench PRIVATE yoke_rig)

add_executable(yoke_validate validate/main.cpp)
target_link_libraries(yoke_validate PRIVATE yoke_rig)

# Tests are slow to optimise and quick to run.
add_compile_options(-O0)
