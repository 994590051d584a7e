# CMake would otherwise pad the library path of a program that it installs with empty entries,
# which the loader takes for whichever folder the program is run in.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_library(yoke_external
  external/camera.cpp external/child.cpp external/external_model.cpp external/imagenet.cpp
  external/network.cpp external/program.cpp external/remote_observer.cpp external/slurm.cpp)
target_link_libraries(yoke_external
  PUBLIC yoke_model PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json Threads::Threads)

add_library(yoke_engine
  engine/cohort.cpp engine/fit_target.cpp engine/fitting.cpp engine/model_choice.cpp
  engine/refine.cpp engine/rehearsal.cpp
  engine/explain.cpp engine/person_run.cpp engine/preview.cpp engine/replay.cpp engine/run_loop.cpp
  engine/search.cpp engine/simulate.cpp engine/summary.cpp
  engine/job_array.cpp engine/simulation_plan.cpp engine/sweep.cpp engine/trial_frames.cpp)
pkg_check_modules(NLOPT REQUIRED IMPORTED_TARGET nlopt)
target_link_libraries(yoke_engine
  PUBLIC yoke_external yoke_results Threads::Threads PRIVATE PkgConfig::NLOPT)

pkg_check_modules(SOUND REQUIRED IMPORTED_TARGET sdl2)
add_library(yoke_voice
  voice/bands.cpp voice/loudspeaker.cpp voice/microphone.cpp voice/recording.cpp
  voice/round_trip.cpp voice/sound_device.cpp voice/tones.cpp voice/voice_key.cpp voice/waveform.cpp)
target_link_libraries(yoke_voice PUBLIC yoke_paradigms Threads::Threads PRIVATE PkgConfig::SOUND)

add_library(yoke_devices
  devices/device.cpp devices/device_settings.cpp devices/devices.cpp devices/game_pad.cpp
  devices/link.cpp devices/lsl.cpp devices/lsl_tracker.cpp devices/markers.cpp
  devices/open_gaze.cpp devices/realtime.cpp devices/response_box.cpp devices/tracker.cpp)
target_link_libraries(yoke_devices
  PUBLIC yoke_paradigms Threads::Threads
  PRIVATE PkgConfig::SOUND nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

add_library(yoke_console console/console.cpp console/http_server.cpp console/views.cpp)
target_link_libraries(yoke_console
  PUBLIC yoke_results Threads::Threads PRIVATE nlohmann_json::nlohmann_json)
yoke_embed(yoke_console yoke_console_html console/page.html)
yoke_embed(yoke_console yoke_console_css console/page.css)
yoke_embed(yoke_console yoke_console_js console/page.js)
yoke_embed(yoke_console yoke_console_charts console/charts.js)

pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2 gl x11 xi xcb xcb-present xkbcommon)
add_library(yoke_presenter
  presenter/answer_row.cpp presenter/page.cpp
  presenter/blitter.cpp presenter/display_check.cpp presenter/evdev.cpp presenter/flip.cpp
  presenter/frame_queue.cpp presenter/glx_clocks.cpp presenter/input.cpp presenter/dial_answer.cpp presenter/key_answer.cpp
  presenter/live_marks.cpp presenter/playback.cpp presenter/present_clocks.cpp
  presenter/present_events.cpp presenter/presenter.cpp presenter/rig.cpp
  presenter/screens.cpp presenter/spoken_answer.cpp presenter/stage.cpp presenter/typed_answer.cpp
  presenter/calibration_screens.cpp presenter/display_lag.cpp presenter/eyes.cpp
  presenter/fixation_judge.cpp presenter/presenter_waits.cpp
  presenter/window.cpp presenter/x_input.cpp)
# The macros of Xlib, OpenGL and the kernel would reach the other sources.
set_source_files_properties(presenter/blitter.cpp presenter/evdev.cpp presenter/glx_clocks.cpp
  presenter/window.cpp presenter/x_input.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(yoke_presenter
  PUBLIC yoke_devices yoke_voice Threads::Threads PRIVATE PkgConfig::WINDOW)

find_package(CLI11 REQUIRED)
add_executable(yoke
  cli/calibrate_command.cpp
  cli/command.cpp
  cli/common.cpp
  cli/compare_command.cpp
  cli/erase_command.cpp
  cli/devices_command.cpp
  cli/experiment_commands.cpp
  cli/export_command.cpp
  cli/fit_command.cpp
  cli/import_command.cpp
  cli/main.cpp
  cli/manual_commands.cpp
  cli/merge_command.cpp
  cli/plan_command.cpp
  cli/plugins.cpp
  cli/progress.cpp
  cli/rig_commands.cpp
  cli/rig_file.cpp
  cli/rig_report.cpp
  cli/rig_suits.cpp
  cli/run_command.cpp
  cli/run_desk.cpp
  cli/score_command.cpp
  cli/shadow.cpp
  cli/simulate_command.cpp
  cli/subjects_command.cpp)
target_link_libraries(yoke PRIVATE yoke_console yoke_engine yoke_presenter CLI11::CLI11)
set_target_properties(yoke PROPERTIES ENABLE_EXPORTS ON)  # For plugins.

# These spend their time in the other libraries, or waiting, and build sooner so.
foreach(target yoke yoke_console yoke_devices)
  target_compile_options(${target} PRIVATE -O1)
endforeach()

# The program loads this only when a rig asks for Lab Streaming Layer, and runs without it.
find_package(LSL CONFIG QUIET HINTS ${YOKE_EXTRAS})
if(LSL_FOUND)
  add_library(yoke_lsl MODULE devices/lsl_module.cpp)
  set_target_properties(yoke_lsl PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set_property(TARGET yoke_lsl APPEND PROPERTY INSTALL_RPATH ${YOKE_EXTRAS}/lib)
  target_link_libraries(yoke_lsl PRIVATE LSL::lsl)
  add_dependencies(yoke yoke_lsl)
endif()

find_library(ONNX_LIBRARY onnxruntime HINTS ${YOKE_EXTRAS}/lib)
find_path(ONNX_INCLUDE_DIR onnxruntime_cxx_api.h HINTS ${YOKE_EXTRAS}/include
  PATH_SUFFIXES onnxruntime onnxruntime/core/session)
if(ONNX_LIBRARY AND ONNX_INCLUDE_DIR)
  add_executable(yoke-onnx external/onnx_main.cpp)
  target_include_directories(yoke-onnx SYSTEM PRIVATE ${ONNX_INCLUDE_DIR})
  target_link_libraries(yoke-onnx PRIVATE yoke_paradigms nlohmann_json::nlohmann_json ${ONNX_LIBRARY})
  # It is meant to prefer the libraries beside ONNX Runtime, which CMake would warn of.
  cmake_path(GET ONNX_LIBRARY PARENT_PATH folder)
  set_target_properties(yoke-onnx PROPERTIES INSTALL_RPATH ${folder} INSTALL_RPATH_USE_LINK_PATH OFF)
  add_dependencies(yoke yoke-onnx)
endif()
