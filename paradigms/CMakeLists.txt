pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(yoke_paradigms
  analysis.cpp basic_stimuli.cpp condition.cpp design.cpp experiment.cpp experiment_file.cpp
  keys.cpp paradigm.cpp quest.cpp schedule.cpp settings.cpp showable.cpp stimulus.cpp table.cpp
  trial.cpp
  crowding/crowding.cpp)
yoke_embed(yoke_paradigms yoke_crowding_toml crowding/crowding.toml)
target_link_libraries(yoke_paradigms
  PUBLIC yoke_stimuli PRIVATE PkgConfig::TOML ${CSV_LIBRARY} nlohmann_json::nlohmann_json)
