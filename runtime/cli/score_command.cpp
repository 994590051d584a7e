// score.
#include <termios.h>
#include <unistd.h>

#include <iostream>
#include <sstream>

#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/presenter/live_marks.hpp"
#include "runtime/voice/loudspeaker.hpp"
#include "runtime/voice/waveform.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

struct ScoreOptions {
  std::string subject;
  bool all = false;
};

/// All that the scorer may know of an answer: nothing of its subject, place or condition is shown.
struct Item {
  Mark mark;  ///< Its `rt` is set once the onset has been moved.
  bool marked = false;
  std::string expected;
  std::optional<std::string> typed;
  std::optional<Milliseconds> rt;
};

std::vector<Item> items_of(Store& store, const Run& run, bool all) {
  const std::vector<int> spoken = store.utterances(run.id);
  if (spoken.empty() && !all) return {};
  const std::map<int, Mark> marks = store.marks(run.id);
  std::vector<Item> items;
  for (const Attempt& attempt : store.attempts(run.id)) {
    const bool typed = attempt.detail.starts_with(R"({"by":"typing")");
    const bool marked = marks.contains(attempt.index);
    if (!typed && !std::ranges::contains(spoken, attempt.index)) continue;
    if ((typed || marked) && !all) continue;
    items.push_back({marked ? marks.at(attempt.index) : Mark{run.id, attempt.index}, marked,
                     attempt.expected.value_or("(anything)"), attempt.response, attempt.rt});
  }
  return items;
}

/// One key at a terminal, and otherwise one word. The end of the input, or Ctrl-C, is "q".
std::string read_command() {
  std::fflush(stdout);
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) {
    std::string word;
    return std::cin >> word ? word : "q";
  }
  termios raw = usual;
  raw.c_lflag &= ~(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  // All of an arrow key's sequence at once, so that no digit in it is taken for a mark.
  std::string key(16, '\0');
  key.resize(std::max<ssize_t>(read(STDIN_FILENO, key.data(), key.size()), 0));
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  return key.empty() || key == "\x03" || key == "\x04" ? "q" : key;
}

class Scorer {
 public:
  Scorer(Store& store, std::vector<Item> items) : store_(store), items_(std::move(items)) {}

  void run() {
    fmt::print("{}\nr replay, p play from the onset, m move the onset, b back, s skip, q quit\n",
               mark_key_legend());
    for (std::size_t at = 0; at < items_.size();) {
      fmt::print("\n{} of {}. ", at + 1, items_.size());
      const std::string leave = judge(items_[at]);
      if (leave == "q") break;
      at = leave != "b" ? at + 1 : at - std::min<std::size_t>(at, 1);
    }
    const auto unmarked =
        std::ranges::count_if(items_, [](const Item& item) { return !item.marked && !item.typed; });
    fmt::print("\nMarks stored: {}. Spoken answers still unmarked: {}.\n", stored_, unmarked);
  }

 private:
  /// Returns the command that left the item.
  std::string judge(Item& item) {
    utterance_ = store_.utterance(item.mark.run_id, item.mark.index);
    Mark mark = item.mark;
    const auto onset = [&] { return mark.rt ? mark.rt : item.rt; };
    fmt::print("Expected: {}\n", item.expected);
    if (item.typed) fmt::print("Typed: {}\n", *item.typed);
    if (item.marked) {
      fmt::print("Marked: {}\n",
                 std::ranges::find(kMarkKeys, mark.verdict, &MarkKey::verdict)->meaning);
    }
    draw(onset());
    play({});
    for (;;) {
      std::string command = read_command();
      const auto* key = std::ranges::find(kMarkKeys, command, &MarkKey::key);
      if (key != kMarkKeys.end()) {
        mark.verdict = key->verdict;
        store_.transaction([&] { store_.add(mark); });
        item.mark = mark;
        item.marked = true;
        ++stored_;
        fmt::print("Stored: {}.\n", key->meaning);
        return command;
      }
      if (command == "b" || command == "s" || command == "q") return command;
      if (command == "r" || command == "p") {
        play(command == "p" ? onset() : std::nullopt);
      } else if (command != "m") {
        fmt::print("Use {}, or r, p, m, b, s or q.\n", mark_key_legend());
      } else if (const auto moved = ask_onset()) {
        mark.rt = moved;
        draw(moved);
        play(moved);
        fmt::print("The new onset is stored when you mark this answer.\n");
      }
    }
  }

  void draw(std::optional<Milliseconds> onset) const {
    constexpr Milliseconds kCloseUp{180};
    if (!utterance_) return;
    fmt::print("{}", waveform(*utterance_, utterance_->start, end_of(*utterance_), onset));
    if (!onset) {
      fmt::print("The voice key did not fire. If there is a word, give its onset with m.\n");
      return;
    }
    fmt::print("Onset: {:.0f} ms\n{}", onset->count(),
               waveform(*utterance_, *onset - kCloseUp, *onset + kCloseUp, onset));
  }

  std::optional<Milliseconds> ask_onset() const {
    const double last = utterance_ ? end_of(*utterance_).count() : 0;
    fmt::print("New onset, in ms: ");
    std::fflush(stdout);
    std::string line;
    if (isatty(STDIN_FILENO) != 0) {
      std::getline(std::cin, line);
    } else {
      std::cin >> line;
    }
    std::istringstream words(line);
    double ms = 0;
    if (words >> ms && (words >> std::ws).eof() && ms > 0 && ms <= last) return Milliseconds{ms};
    fmt::print("Not moved: {}.\n", utterance_ ? fmt::format("give a number from 1 to {:.0f}", last)
                                              : "a typed answer has no sound");
    return {};
  }

  void play(std::optional<Milliseconds> from) {
    if (!utterance_ || mute_) return;
    try {
      if (!loudspeaker_ || loudspeaker_->rate() != utterance_->rate) {
        loudspeaker_.emplace(utterance_->rate);
      }
      loudspeaker_->play(sound_from(*utterance_, from.value_or(utterance_->start)));
    } catch (const NoSoundDevice& error) {
      mute_ = true;
      fmt::print(stderr, "There is no sound device, so nothing will be played ({}).\n",
                 error.what());
    }
  }

  Store& store_;
  std::vector<Item> items_;
  std::optional<Utterance> utterance_;
  std::optional<Loudspeaker> loudspeaker_;
  bool mute_ = false;
  int stored_ = 0;
};

void score_command(const Common& common, const ScoreOptions& options) {
  const std::string& asked = common.experiment.name;
  const std::string name =
      asked.ends_with(".toml") ? load_experiment(common.experiment).name : asked;
  Store store(common.db, Store::Use::existing);
  store_waiting_trials(store);
  std::vector<Run> runs = store.runs(name);
  std::erase_if(runs, [&](const Run& run) {
    return run.origin != Origin::presented ||
           (!options.subject.empty() && run.observer != options.subject);
  });
  if (runs.empty()) {
    throw BadInput("{} holds no person's run{}{}; check the names, or give another file with --db",
                   common.db.string(), name.empty() ? "" : fmt::format(" of {}", name),
                   options.subject.empty() ? "" : fmt::format(" by {}", options.subject));
  }
  std::vector<Item> items;
  for (const Run& run : runs) {
    std::ranges::move(items_of(store, run, options.all), std::back_inserter(items));
  }
  if (items.empty()) {
    fmt::print("{}\n", options.all ? "There are no spoken or typed answers."
                                   : "No spoken answer is unmarked; --all goes through the rest.");
    return;
  }
  // In the order of the run, a probe would give itself away by following its prime.
  Random(hash_of(common.seed.value_or(kDefaultSeed), "score")).shuffle(items);
  Scorer(store, std::move(items)).run();
}

}  // namespace

void add_score(Command command) {
  auto& common = command.keep<Common>();
  auto& options = command.keep<ScoreOptions>();
  command.option("EXPERIMENT", "", common.experiment.name, "Only this experiment's answers");
  command.option("--subject", "ID", options.subject, "Only this subject's");
  command.flag("--all", options.all, "Also those marked already, and typed ones");
  common.add_seed(command);
  common.add_db(command);
  command.examples({"yoke score priming --subject S01"});
  command.on_run([&] { score_command(common, options); });
}

}  // namespace yoke
