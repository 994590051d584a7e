#include "results/store/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "results/store/bulk_writer.hpp"
#include "results/store/erase.hpp"
#include "results/store/merge_subjects.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

// As with BulkWriter, a person's trial may be waiting for the file.
constexpr std::size_t kBatchBytes = 1 << 19;

std::size_t size_of(const Row& row) {
  std::size_t size = 256;
  for (const Field& field : row) {
    if (const auto* text = std::get_if<std::string>(&field)) size += text->size() / 4;
    if (const auto* bytes = std::get_if<Bytes>(&field)) size += bytes->held.size() / 4;
  }
  return size;
}

std::string insertion(const TableShape& table) {
  return fmt::format("INSERT INTO [{}] ({}) VALUES ({}) ON CONFLICT DO NOTHING", table.name,
                     table.column_list(), fmt::join(std::string(table.columns.size(), '?'), ","));
}

/// Both logs in order of time. Each keeps its own order, whatever its clock did.
std::vector<Row> interleave(const TableShape& table, std::vector<Row> ours,
                            std::vector<Row> added) {
  const auto time =
      std::ranges::find_if(table.columns, [](auto& name) { return name.ends_with("_at"); });
  std::vector<Row> all;
  auto next = added.begin();
  for (Row& row : ours) {
    const auto at = time - table.columns.begin();
    while (time != table.columns.end() && next != added.end() && (*next)[at] < row[at]) {
      all.push_back(std::move(*next++));
    }
    all.push_back(std::move(row));
  }
  std::move(next, added.end(), std::back_inserter(all));
  return all;
}

class Merger {
 public:
  Merger(const std::filesystem::path& source, const std::filesystem::path& target,
         const MergeOptions& options)
      : source_(source, Store::Use::existing),
        target_(target, Store::Use::bulk),
        subjects_(source_, target_, options) {}

  MergeSummary merge() {
    source_.rows.run("BEGIN");  // One state of the source, even if a run is adding to it.
    std::vector<TableShape> tables = source_.rows.tables();
    const std::vector<TableShape> known = target_.rows.tables();
    std::erase_if(tables, [&](const TableShape& table) {
      if (table.name == "job_folders") return true;
      if (std::ranges::contains(known, table.name, &TableShape::name)) return false;
      summary_.foreign.push_back(table.name);
      return true;
    });
    summary_.withdrawn = subjects_.withdrawn();
    for (const TableShape& table : tables) require_agreement(table);
    for (const TableShape& table : tables) table.key.empty() ? join_log(table) : copy(table);
    update_runs();
    for (const auto& entry : erased_among(source_.rows, target_.listed())) {
      summary_.lingering.push_back(entry.first);
    }
    return summary_;
  }

 private:
  /// Where both files have a run, one may be ahead of the other, but no row may differ.
  void require_agreement(TableShape table) {
    std::erase(table.columns, "seal");  // A copy of format 1 has none.
    if (table.key.empty() || !table.column("run_id") || table.name == "runs") return;
    const std::string sql =
        fmt::format("SELECT {} FROM [{}] WHERE run_id = ?", table.column_list(), table.name);
    const auto key_of = [&](const Row& row) {
      Row key;
      for (const int column : table.key) key.push_back(row[column]);
      return key;
    };
    for (const auto& entry : source_.runs) {
      const Run& run = entry.second;
      if (!target_.runs.contains(run.id)) continue;
      std::map<Row, Row> incoming;
      source_.rows.each(sql, {run.id}, [&](Row& row) { incoming.emplace(key_of(row), row); });
      if (incoming.empty()) continue;
      target_.rows.each(sql, {run.id}, [&](Row& row) {
        const auto other = incoming.find(key_of(row));
        if (other == incoming.end() || other->second == row) return;
        throw BadInput(
            "{} and {} hold different {} for one run of {} ({}), as when two copies of a file are "
            "both continued. Nothing of {} was merged",
            source_.rows.name(), target_.rows.name(), table.name, run.observer, run.id,
            source_.rows.name());
      });
    }
  }

  /// The source's rows, as the target would hold them.
  void each_incoming(const TableShape& table, const std::function<void(Row&)>& take) {
    const bool runs = table.name == "runs";
    const std::optional<int> observer = table.column("observer");
    const std::string sql =
        fmt::format("SELECT {} FROM [{}] WHERE ({}) IS NOT TRUE {}", table.column_list(),
                    table.name, summary_.withdrawn.empty() ? "0" : about_subjects(table),
                    runs                ? "ORDER BY yoked_to IS NOT NULL"
                    : table.key.empty() ? "ORDER BY rowid"
                                        : "");
    source_.rows.each(sql, {json_list(summary_.withdrawn)}, [&](Row& row) {
      if (observer) row[*observer] = subjects_.renamed(text_in(row[*observer]));
      if (table.name == "fits" && !subjects_.admit_fit(table, row)) return;
      if (runs) {
        row[*table.column("finished")] = std::int64_t{0};  // Until its trials are here.
        const auto person = source_.runs.find(text_in(row[*table.column("yoked_to")]));
        if (person != source_.runs.end()) {
          row[*observer] = fmt::format("{}:{}", text_in(row[*table.column("model")]),
                                       subjects_.renamed(person->second.observer));
        }
      }
      take(row);
    });
  }

  void copy(const TableShape& table) {
    const std::string sql = insertion(table);
    std::vector<Row> batch;
    std::size_t size = 0;
    int added = 0;
    const auto write = [&] {
      target_.rows.transaction([&] {
        for (const Row& row : batch) added += target_.rows.run(sql, row);
      });
      batch.clear();
      size = 0;
    };
    each_incoming(table, [&](Row& row) {
      size += size_of(batch.emplace_back(std::move(row)));
      if (size < kBatchBytes) return;
      write();
      std::this_thread::sleep_for(kWritersPause);
    });
    if (!batch.empty()) write();
    if (table.name == "runs") summary_.runs = added;
    if (table.name == "attempts") summary_.trials = added;
  }

  /// The latest entry of a log holds, so the entries are numbered again in order of time.
  void join_log(const TableShape& table) {
    std::vector<Row> added;
    each_incoming(table, [&](Row& row) { added.push_back(std::move(row)); });
    if (added.empty()) return;
    target_.rows.transaction([&] {
      std::vector<Row> ours = target_.rows.all(
          fmt::format("SELECT {} FROM [{}] ORDER BY rowid", table.column_list(), table.name));
      std::map<Row, int> held;
      for (const Row& row : ours) ++held[row];
      std::erase_if(added, [&](const Row& row) { return held[row]-- > 0; });
      if (added.empty()) return;
      target_.rows.run(fmt::format("DELETE FROM [{}]", table.name));
      const std::string sql = insertion(table);
      for (const Row& row : interleave(table, std::move(ours), std::move(added))) {
        target_.rows.run(sql, row);
      }
    });
  }

  /// A run takes its state from the copy that got further.
  void update_runs() {
    target_.rows.transaction([&] {
      for (const Row& row :
           source_.rows.all("SELECT run_id, finished, definition_id, started_at FROM runs")) {
        const auto theirs = source_.runs.find(text_in(row[0]));
        const auto ours = target_.runs.find(text_in(row[0]));
        const auto progress = [](const Run& run) { return std::pair(run.attempts, run.finished); };
        if (ours == target_.runs.end() ||
            (theirs != source_.runs.end() && progress(theirs->second) > progress(ours->second))) {
          target_.rows.run(
              "UPDATE runs SET finished = ?2, definition_id = ?3, started_at = ?4 WHERE run_id = "
              "?1",
              row);
        }
      }
    });
  }

  MergeSide source_;
  MergeSide target_;
  MergedSubjects subjects_;
  MergeSummary summary_;
};

}  // namespace

MergeSummary merge_results(const std::filesystem::path& source, const std::filesystem::path& target,
                           const MergeOptions& options) {
  return Merger(source, target, options).merge();
}

}  // namespace yoke
