find_package(SQLite3 REQUIRED GLOBAL)
find_package(SQLiteCpp REQUIRED GLOBAL)
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)  # Debian's SQLiteCpp uses this name.
find_package(simdjson REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

add_library(yoke_results
  groups.cpp parallel.cpp import.cpp import_row.cpp import_rows.cpp records.cpp
  import_keys.cpp import_programs.cpp import_source.cpp subject_ids.cpp
  store/bulk_writer.cpp store/database.cpp store/fits.cpp store/reading.cpp store/subject_claim.cpp
  store/location.cpp store/seals.cpp store/writing.cpp
  store/erase.cpp store/merge.cpp store/merge_subjects.cpp store/replay_copy.cpp store/rows.cpp
  csv.cpp export/bids.cpp export/export.cpp export/psych_ds.cpp export/trial_table.cpp
  statistics/agreement.cpp statistics/agreement_conditions.cpp statistics/agreement_trials.cpp
  statistics/cells.cpp statistics/confusions.cpp statistics/group_means.cpp statistics/jackknife.cpp
  statistics/pattern.cpp statistics/retest.cpp
  statistics/power.cpp statistics/threshold.cpp statistics/trial_data.cpp
  statistics/comparison.cpp statistics/estimate.cpp statistics/measures.cpp
  statistics/psychometric.cpp statistics/series.cpp statistics/slopes.cpp statistics/sources.cpp
  statistics/psychometric_likelihood.cpp statistics/psychometric_posterior.cpp
  report/methods.cpp report/report.cpp report/trial_browser.cpp report/tables.cpp)
target_compile_definitions(yoke_results PRIVATE YOKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(yoke_results
  PUBLIC yoke_paradigms
  PRIVATE SQLiteCpp simdjson::simdjson PkgConfig::ZSTD Eigen3::Eigen nlohmann_json::nlohmann_json Threads::Threads)

include(report/vega.cmake)

yoke_embed(yoke_results yoke_schema_sql store/schema.sql)
yoke_embed(yoke_results yoke_schema_2_sql store/schema_2.sql)
yoke_embed(yoke_results yoke_vega_js ${vega_js})
yoke_embed(yoke_results yoke_figures_js report/figures.js)
yoke_embed(yoke_results yoke_elements_js report/elements.js)
yoke_embed(yoke_results yoke_measures_js report/measures.js)
yoke_embed(yoke_results yoke_page_js report/page.js)
yoke_embed(yoke_results yoke_page_css report/page.css)
