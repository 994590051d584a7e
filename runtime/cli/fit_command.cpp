// fit.
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "results/report/tables.hpp"
#include "results/statistics/jackknife.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/engine/fitting.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

struct FitOptions {
  std::string model;
  std::vector<std::string> params;
  std::string target;
  std::string name;
  std::vector<std::string> free;
  int folds = 3;
  int simulated = 3000;
  bool global = false;
};

/// Those named, or else every one that --param does not set.
std::vector<std::string> free_parameters(const ModelSheet& sheet, const FitOptions& options) {
  std::vector<std::string> free;
  for (const std::string& name : options.free) {
    find_named(sheet.parameters, "parameter", name, "--free");
  }
  for (const Parameter& parameter : sheet.parameters) {
    const bool set = std::ranges::any_of(options.params, [&](const std::string& change) {
      return split_assignment(change, "--param").first == parameter.name;
    });
    if (options.free.empty() ? !set : std::ranges::contains(options.free, parameter.name)) {
      free.push_back(parameter.name);
    }
  }
  if (free.empty()) throw BadInput("{} has no parameter left to fit", sheet.name);
  return free;
}

TextTable parameter_table(const ModelChoice& start, const std::vector<std::string>& free,
                          const FitResult& result) {
  TextTable table{{"parameter", "start", "fitted", "without each fold", ""}};
  for (const Parameter& p : start.sheet->parameters) {
    const double value = result.parameters.at(p.name);
    if (!std::ranges::contains(free, p.name)) continue;
    table.push_back({p.name, to_text(Value{start.parameters.at(p.name)})});
    std::vector<double> folds;
    for (const Parameters& fold : result.by_fold) folds.push_back(fold.at(p.name));
    const auto [least, most] = std::ranges::minmax(folds);
    table.back().insert(table.back().end(),
                        {to_text(Value{value}), fmt::format("{}", fmt::join(folds, ", ")),
                         least == most && most == start.parameters.at(p.name)
                             ? "never moved: it may have no effect here"
                         : value == p.low || value == p.high  ? "at its limit"
                         : most - least > std::abs(value) / 2 ? "poorly determined"
                                                              : ""});
  }
  return table;
}

std::string score_text(const FitScore& score, bool squared_error) {
  return fmt::format(
      "{} {:.4f}{}", squared_error ? "relative RMS error" : "log loss an answer", score.loss,
      score.time_error ? fmt::format(", RMS error of times {:.4g}", *score.time_error) : "");
}

void fit_command(const Common& common, const FitOptions& options) {
  const bool published = options.target == "published";
  if (!published && common.experiment.changes_anything()) {
    throw BadInput(
        "a model is fitted on exactly the observer's trials; leave out --set, --conditions and "
        "--repeats");
  }
  const Experiment experiment = common.load();
  const ModelChoice start = choose_model(options.model, options.params, common.db);
  const std::string name = observer_id(
      options.name.empty()
          ? fmt::format("{}-{}", start.sheet->name.substr(start.sheet->name.find(':') + 1),
                        options.target)
          : options.name,
      "--name");
  if (std::ranges::contains(model_sheets(), name, &ModelSheet::name)) {
    throw BadInput("--name: {} is a model's name; choose another", name);
  }
  const std::int64_t seed = common.seed.value_or(kDefaultSeed);
  const FitRequest request{free_parameters(*start.sheet, options), options.folds, options.global,
                           hash_of(seed)};
  const FitEffort effort{options.simulated, common.jobs, seed};
  Store store(common.db, published ? Store::Use::bulk : Store::Use::existing);
  store_waiting_trials(store);
  const auto target = published ? published_target(experiment, effort)
                                : trials_target(store, experiment, options.target, effort);

  const bool terminal = isatty(STDERR_FILENO) != 0;
  const FitResult result =
      fit_model(start, *target, request, store, [&](const std::string& stage, int done) {
        if (terminal || done % 50 == 0) {
          fmt::print(stderr, "Fitting, {}: {} evaluations   {}", stage, done,
                     terminal ? '\r' : '\n');
        }
      });
  const std::string held_out = score_text(result.held_out, target->squared_error);
  const Fit fit{name,
                experiment.name,
                start.sheet->source.empty() ? start.sheet->name : start.sheet->source,
                to_json(result.parameters),
                target->description,
                held_out};
  store.transaction([&] { store.add(fit); });
  fmt::print(stderr, "Fitted in {} evaluations, {} of them from checkpoints.\n", result.evaluations,
             result.from_checkpoints);
  TextTable scores{{"At the start:", score_text(result.start, target->squared_error)},
                   {"Fitted:", score_text(result.fitted, target->squared_error)},
                   {fmt::format("Held out, over {} folds:", options.folds), held_out}};
  if (const auto loss = target->loss_of_mean) {
    scores.push_back(
        {"By mean accuracy alone:",
         score_text({*loss}, false) +
             (*loss <= result.held_out.loss ? ", so the fit predicts answers no better" : "")});
  }
  fmt::print("{} fitted to {}\n\n{}\n{}\nUse it with: yoke simulate {} {}\n", start.sheet->name,
             target->description, aligned(parameter_table(start, request.free, result)),
             aligned(scores), common.experiment.name, options_for(fit));
}

}  // namespace

void add_fit(Command command) {
  auto& common = command.keep<Common>();
  auto& options = command.keep<FitOptions>();
  common.add_model(command, options.model, options.params);
  command
      .option("--to", "ID|all|published", options.target,
              "A subject, all the people, or the published figures")
      .required();
  command.option("--name", "NAME", options.name, "To store it under (default: MODEL-TO)");
  command
      .option("--free", "A,B", options.free,
              "The parameters to fit (default: all but those of --param)")
      .comma_separated();
  command.option("--folds", "N", options.folds, "Of the cross-validation (default 3)")
      .within(2, kItemLots);
  command.option("--simulated", "N", options.simulated, "Trials for each evaluation (default 3000)")
      .within(1, 200'000);
  command.flag("--global", options.global,
               "Search each parameter's whole range first; much slower");
  common.add_design(command);
  common.add_db(command);
  command.examples({"yoke fit crowding --model poder --to S01 --free noise",
                    "yoke fit views --model rbf --to published"});
  command.on_run([&] { fit_command(common, options); });
}

}  // namespace yoke
