find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(ROBOT REQUIRED IMPORTED_TARGET xcb xcb-damage xcb-xtest)

add_library(yoke_rig
  fuzz/parsers.cpp rig/manual.cpp rig/stroop.cpp rig/workbook.cpp
  rig/scene_runs.cpp
  rig/cluster.cpp rig/python_models.cpp rig/sitting.cpp
  results/simulated_observer.cpp rig/booth.cpp rig/speech.cpp rig/voice_scenarios.cpp
  rig/browser.cpp rig/full_lab.cpp rig/stand_ins.cpp
  rig/estimates.cpp rig/fault_scenarios.cpp rig/lab.cpp rig/photodiode.cpp rig/process.cpp
  rig/reader.cpp rig/robot.cpp rig/timing_scenarios.cpp model/hmax_reference.cpp)
set_source_files_properties(rig/process.cpp
  PROPERTIES COMPILE_DEFINITIONS YOKE_PROGRAM="$<TARGET_FILE:yoke>")
set_source_files_properties(rig/lab.cpp
  PROPERTIES COMPILE_DEFINITIONS PRELOAD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(yoke_rig PUBLIC yoke_engine yoke_presenter PkgConfig::ROBOT SQLiteCpp
  Eigen3::Eigen)
add_dependencies(yoke_rig yoke)
set_source_files_properties(rig/manual.cpp rig/python_models.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";EXTRAS_FOLDER=\"${YOKE_EXTRAS}\"")

# Libraries that the rig slips under the program.
pkg_check_modules(SDL2 REQUIRED sdl2)
foreach(name loopback_only stand_in_monitor texture_counter)
  add_library(${name} MODULE rig/${name}.cpp)
  target_include_directories(${name} SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(yoke_rig ${name})
endforeach()
# This one goes under Slurm's daemons, which have no sanitizer.
target_compile_options(loopback_only PRIVATE -fno-sanitize=all)
target_link_options(loopback_only PRIVATE -fno-sanitize=all)

find_package(LSL CONFIG QUIET HINTS ${YOKE_EXTRAS})
if(LSL_FOUND)
  add_executable(lsl_stand_in rig/lsl_stand_in.cpp)
  target_link_libraries(lsl_stand_in PRIVATE LSL::lsl Threads::Threads)
  add_dependencies(yoke_rig lsl_stand_in)
  set(LSL_STAND_IN $<TARGET_FILE:lsl_stand_in>)
endif()
set_source_files_properties(rig/full_lab.cpp
  PROPERTIES COMPILE_DEFINITIONS LSL_STAND_IN="${LSL_STAND_IN}")

# It links with the preset fuzz alone.
add_executable(yoke_fuzz EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/parsers.cpp rig/workbook.cpp)
target_link_libraries(yoke_fuzz PRIVATE yoke_external yoke_presenter yoke_results)
target_link_options(yoke_fuzz PRIVATE -fsanitize=fuzzer)

add_executable(yoke_bench bench/main.cpp bench/commands.cpp bench/experiments.cpp
  bench/hmax.cpp bench/peer.cpp
  bench/spatial_terms.cpp
  bench/situations.cpp
  bench/lab.cpp bench/presenter.cpp bench/solids.cpp bench/statistics.cpp bench/tables.cpp
  bench/poder.cpp bench/prototypes.cpp bench/scale.cpp bench/voice.cpp)
set_source_files_properties(bench/peer.cpp
  PROPERTIES COMPILE_DEFINITIONS BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/bench")
target_link_libraries(yoke_bench PRIVATE yoke_rig ${CMAKE_DL_LIBS})

add_executable(yoke_validate
  validate/findings.cpp validate/main.cpp
  validate/psychometric.cpp validate/quest_plus.cpp
  validate/jim3.cpp validate/statistics.cpp
  validate/crowding.cpp
  validate/networks.cpp
  validate/manual.cpp validate/tables.cpp
  validate/spatial_terms.cpp
  validate/kurzawski.cpp validate/manassi.cpp validate/poder.cpp validate/poder_fit.cpp
  validate/views.cpp
  validate/situations.cpp
  validate/hmax.cpp validate/miss_rates.cpp)
set_source_files_properties(validate/findings.cpp
  PROPERTIES COMPILE_DEFINITIONS FINDINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/findings.md")
target_link_libraries(yoke_validate PRIVATE yoke_rig nlohmann_json::nlohmann_json)

target_compile_options(yoke_rig PRIVATE -O1)
target_compile_options(yoke_validate PRIVATE -O1)
target_compile_options(yoke_bench PRIVATE -O1)

add_executable(yoke_tests
  main.cpp
  stimuli/render_test.cpp
  paradigms/crowding_test.cpp paradigms/experiment_test.cpp paradigms/schedule_test.cpp
  paradigms/adaptive_test.cpp
  paradigms/table_test.cpp
  paradigms/format_test.cpp paradigms/pictures_test.cpp paradigms/workbook_test.cpp
  results/import_programs_test.cpp runtime/clicks_test.cpp
  model/jim3_test.cpp paradigms/drawings_test.cpp paradigms/priming_test.cpp
  results/agreement_test.cpp results/measures_test.cpp runtime/fit_test.cpp
  model/terms_test.cpp paradigms/terms_test.cpp
  model/poder_test.cpp
  model/situations_test.cpp paradigms/situations_test.cpp
  model/hmax_test.cpp model/models_test.cpp
  stimuli/solid_test.cpp paradigms/views_test.cpp model/views_test.cpp runtime/search_test.cpp
  paradigms/displays_test.cpp runtime/adjustment_test.cpp
  results/compare_test.cpp results/import_test.cpp results/statistics_test.cpp
  results/psychometric_test.cpp results/store_test.cpp
  results/export_test.cpp results/merge_test.cpp
  runtime/external_test.cpp runtime/sweep_test.cpp
  runtime/install_test.cpp runtime/limits_test.cpp
  runtime/clocks_test.cpp runtime/commands_test.cpp runtime/faults_test.cpp
  runtime/responses_test.cpp runtime/run_test.cpp runtime/timing_test.cpp
  runtime/score_test.cpp runtime/speaking_test.cpp runtime/typing_test.cpp
  runtime/calibrate_test.cpp runtime/console_test.cpp runtime/devices_test.cpp
  runtime/lab_test.cpp stimuli/calibration_test.cpp
  runtime/voice_key_test.cpp)
target_include_directories(yoke_tests SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
target_compile_options(yoke_tests PRIVATE -O0)  # They are slow to optimise and quick to run.
target_precompile_headers(yoke_tests PRIVATE check.hpp)
set_source_files_properties(main.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(runtime/commands_test.cpp
  PROPERTIES COMPILE_DEFINITIONS LAYER_CHECK="${CMAKE_CURRENT_SOURCE_DIR}/check_layers.sh")
set_source_files_properties(runtime/install_test.cpp
  PROPERTIES COMPILE_DEFINITIONS BUILD_FOLDER="${PROJECT_BINARY_DIR}")
set_source_files_properties(results/store_test.cpp
  PROPERTIES COMPILE_DEFINITIONS FORMATS="${CMAKE_CURRENT_SOURCE_DIR}/results")
set_source_files_properties(runtime/limits_test.cpp
  PROPERTIES COMPILE_DEFINITIONS FUZZ_CASES="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/cases")
target_link_libraries(yoke_tests PRIVATE yoke_rig Catch2::Catch2 rapidcheck)

find_program(CHROMIUM chromium)
set_source_files_properties(rig/browser.cpp PROPERTIES COMPILE_DEFINITIONS CHROMIUM="${CHROMIUM}")
if(CHROMIUM)
  set_source_files_properties(results/compare_test.cpp
    PROPERTIES COMPILE_DEFINITIONS CHROMIUM="${CHROMIUM}")
endif()

if(TARGET yoke-onnx)
  set_source_files_properties(runtime/external_test.cpp PROPERTIES COMPILE_DEFINITIONS WITH_ONNX)
endif()

find_program(BIDS_VALIDATOR bids-validator HINTS ${PROJECT_SOURCE_DIR}/build/npm/node_modules/.bin)
if(BIDS_VALIDATOR)
  set_source_files_properties(results/export_test.cpp
    PROPERTIES COMPILE_DEFINITIONS BIDS_VALIDATOR="${BIDS_VALIDATOR}")
endif()

set(sanitizer_options
  LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0
  TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.supp)
foreach(group unit commands window)
  add_test(NAME ${group} COMMAND yoke_tests "[${group}]")
  set_tests_properties(${group} PROPERTIES TIMEOUT 2400
    ENVIRONMENT "${sanitizer_options}")
endforeach()
