#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zstd.h>

#include "results/store/database.hpp"

namespace yoke {
namespace {

std::optional<std::string_view> or_null(const std::string& text) {
  if (text.empty()) return {};
  return text;
}

std::string compress(const Picture& picture) {
  const std::string bytes = picture_to_bytes(picture);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

}  // namespace

void Store::transaction(const std::function<void()>& writes) {
  last_definition_.reset();
  database_->transaction(writes);
}

void Store::add(const Run& run) {
  if (run.definition != last_definition_) {
    last_definition_ = run.definition;
    last_definition_id_ = hash_of(*run.definition).hex();
    database_
        ->query("INSERT INTO definitions VALUES (?, ?) ON CONFLICT DO NOTHING", last_definition_id_,
                *run.definition)
        .exec();
  }
  database_
      ->query(
          "INSERT INTO runs (run_id, experiment, observer, kind, origin, visit, seed, fingerprint,"
          " definition_id, files, version, width_px, height_px, width_cm, distance_cm, refresh_hz,"
          " rig, rig_file, gamma, clock, model, params, yoked_to, subject_group, input)"
          " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
          " ON CONFLICT DO UPDATE SET definition_id = excluded.definition_id, finished = 0",
          run.id, run.experiment, run.observer, to_text(run.kind), to_text(run.origin), run.visit,
          run.seed, run.fingerprint, last_definition_id_,
          to_json({run.files.begin(), run.files.end()}), run.version, run.screen.width_px,
          run.screen.height_px, run.screen.width.value, run.screen.distance.value,
          run.screen.refresh.value, or_null(run.rig), or_null(run.rig_file), run.gamma,
          or_null(run.clock), or_null(run.model), or_null(run.params), or_null(run.yoked_to),
          run.group, std::string_view(run.landmarks ? "landmarks" : "pixels"))
      .exec();
}

void Store::add(const Attempt& attempt) {
  const int added =
      database_
          ->query(
              "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
              " seal(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16,"
              " ?17, ?18)) ON CONFLICT DO NOTHING",
              attempt.run_id, attempt.index, attempt.trial_id, attempt.item_id, attempt.block,
              to_text(attempt.phase), attempt.condition, attempt.expected, attempt.response,
              attempt.correct, attempt.rt, attempt.model_time, attempt.valid,
              fmt::format("{}", fmt::join(attempt.flags, ",")), or_null(attempt.detail),
              attempt.clock.count(), attempt.feedback, attempt.follows)
          .exec();
  if (added == 0) return;
  for (const EventRecord& event : attempt.events) add(attempt, event);
  if (!attempt.gaze.empty()) {
    database_
        ->query("INSERT INTO gaze_traces VALUES (?, ?, ?)", attempt.run_id, attempt.index,
                attempt.gaze)
        .exec();
  }
  if (const auto& sound = attempt.utterance) {
    SQLite::Statement& insert =
        database_->query("INSERT INTO utterances VALUES (?, ?, ?, ?, coalesce(?, x''))",
                         attempt.run_id, attempt.index, sound->rate.value, sound->start);
    const std::string_view bytes = sample_bytes(*sound);
    insert.bind(5, bytes.data(), static_cast<int>(bytes.size()));
    insert.exec();
  }
}

void Store::add(const Mark& mark) {
  database_
      ->query("INSERT INTO marks (run_id, trial_index, verdict, rt_ms) VALUES (?, ?, ?, ?)",
              mark.run_id, mark.index, to_text(mark.verdict), mark.rt)
      .exec();
}

void Store::add(const LogEntry& entry) {
  database_
      ->query("INSERT INTO run_log VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", entry.run_id,
              entry.kind, entry.time.time_since_epoch().count(), entry.text)
      .exec();
}

void Store::set_excluded(const std::string& experiment, const std::string& observer, bool excluded,
                         const std::string& reason) {
  database_
      ->query("INSERT INTO exclusions (experiment, observer, excluded, reason) VALUES (?, ?, ?, ?)",
              experiment, observer, excluded, reason)
      .exec();
}

void Store::add(const Attempt& attempt, const EventRecord& event) {
  const Shown& shown = event.shown;
  const std::string hash = shown.hash.hex();
  database_
      ->query("INSERT INTO showings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", attempt.run_id,
              attempt.index, event.position, event.name, event.timed, event.planned, shown.frames,
              shown.onset.time_since_epoch().count(), shown.offset.time_since_epoch().count(),
              shown.pictures, hash)
      .exec();
  bool needed = event.still != nullptr;
  database_->each_row(
      "SELECT 1 FROM stills WHERE picture_hash = ?", [&](auto&) { needed = false; }, hash);
  if (!needed) return;
  const std::string packed = compress(*event.still);
  SQLite::Statement& insert = database_->query("INSERT INTO stills VALUES (?, ?)", hash);
  insert.bind(2, packed.data(), static_cast<int>(packed.size()));
  insert.exec();
}

void Store::finish(const std::string& run_id) {
  database_->query("UPDATE runs SET finished = 1 WHERE run_id = ?", run_id).exec();
}

}  // namespace yoke
