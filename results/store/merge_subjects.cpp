#include "results/store/merge_subjects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "results/store/erase.hpp"
#include "results/store/subject_claim.hpp"
#include "results/subject_ids.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

std::map<std::string, Run> runs_in(const std::filesystem::path& file, Store::Use use) {
  Store store(file, use);
  store_waiting_trials(store);
  std::map<std::string, Run> runs;
  for (Run& run : store.runs("")) runs[run.id] = std::move(run);
  return runs;
}

}  // namespace

MergeSide::MergeSide(const std::filesystem::path& file, Store::Use use)
    : runs(runs_in(file, use)), rows(file, use == Store::Use::existing ? Store::Use::again : use) {}

std::vector<Run> MergeSide::listed() const {
  const auto all = runs | std::views::values;
  return {all.begin(), all.end()};
}

MergedSubjects::MergedSubjects(MergeSide& source, MergeSide& target, const MergeOptions& options)
    : target_(&target.rows), renames_(options.renames) {
  std::set<std::string> people;
  for (const auto& [id, run] : source.runs) {
    if (run.origin != Origin::simulated) people.insert(run.observer);
  }
  for (const auto& rename : renames_) {
    require_known({people.begin(), people.end()}, "subject", rename.first, source.rows.name());
  }
  // One who came in under a new id before keeps it.
  for (const auto& [id, run] : source.runs) {
    if (run.origin == Origin::simulated || !target.runs.contains(id)) continue;
    if (target.runs[id].observer != run.observer) renames_[run.observer] = target.runs[id].observer;
  }
  std::vector<Run> incoming = source.listed();
  for (Run& run : incoming) run.observer = renamed(run.observer);
  const std::map<std::string, Erased> erased = erased_among(target.rows, incoming);
  std::set<std::string> ids;
  for (const std::string& person : people) {
    const std::string id = renamed(person);
    if (!erased.contains(id)) {
      ids.insert(id);
    } else if (erased.at(id) == Erased::by_id && id != person) {
      throw BadInput("--rename: {} was erased from {}; give {} another id", id, target.rows.name(),
                     person);
    } else {
      withdrawn_.push_back(person);
    }
  }
  require_distinct_ids(target.listed(), ids);
  if (!options.same_subjects) require_distinct_sittings(source, target);
}

std::string MergedSubjects::renamed(const std::string& subject) const {
  const auto found = renames_.find(subject);
  return found == renames_.end() ? subject : found->second;
}

bool MergedSubjects::admit_fit(const TableShape& table, Row& row) const {
  Field& target = row[*table.column("target")];
  Field& name = row[*table.column("name")];
  const std::string from = text_in(target).substr(0, text_in(target).rfind(" ("));
  const std::string to = renamed(from);
  const std::string model = text_in(row[*table.column("model")]);
  target = to + text_in(target).substr(from.size());
  if (text_in(name) == fmt::format("{}-{}", model, from)) name = fmt::format("{}-{}", model, to);
  return erased_among(*target_, {{.observer = to}}).empty();
}

void MergedSubjects::require_distinct_sittings(const MergeSide& source,
                                               const MergeSide& target) const {
  for (const auto& [from, to] : renames_) {
    const auto keeps_it = [&, &id = to](const auto& entry) {
      return entry.second.observer == id && renamed(id) == id;
    };
    if (from == to || std::ranges::none_of(source.runs, keeps_it)) continue;
    throw BadInput(
        "{} holds both {} and {}; give a new id, or add --same-subjects if they are one person",
        source.rows.name(), from, to);
  }
  std::set<std::tuple<std::string, std::string, Kind, int>> taken;
  for (const auto& [id, run] : target.runs) {
    if (run.origin == Origin::simulated || run.attempts == 0 || source.runs.contains(id)) continue;
    taken.emplace(run.experiment, run.observer, run.kind, run.visit);
  }
  for (const auto& [id, run] : source.runs) {
    if (run.kind == Kind::pilot || run.attempts == 0 || target.runs.contains(id) ||
        std::ranges::contains(withdrawn_, run.observer) ||
        !taken.contains({run.experiment, renamed(run.observer), run.kind, run.visit})) {
      continue;
    }
    throw BadInput(
        "{} and {} each hold another visit {} of {} to {}. If they are two people, add --rename "
        "{}=NEW; if they are one, add --same-subjects. Nothing of {} was merged",
        source.rows.name(), target.rows.name(), run.visit, renamed(run.observer), run.experiment,
        run.observer, source.rows.name());
  }
}

}  // namespace yoke
