// Spatial terms: both models on new shapes in both languages, what attention does for hogan, and
// ratings against Logan & Sadler's. Nothing was tuned with this seed.
#include <fmt/ranges.h>

#include <map>

#include "paradigms/experiment_file.hpp"
#include "paradigms/table.hpp"
#include "tests/rig/estimates.hpp"
#include "tests/validate/checks.hpp"

namespace yoke::rig {
namespace {

constexpr std::array kModels{"hogan", "regier"};
const Words kCluttered{"--set", "preset=verify", "--set", "distractors=4", "--repeats", "25"};

void simulate(const Folder& folder, const std::string& model, const Words& options) {
  folder.must(Words{"simulate", "spatial-terms", "--model", model, "--seed", "1996"} + options);
}

double accuracy(const Folder& folder, std::string_view where) {
  return 100 * folder.number(fmt::format("SELECT avg(correct) FROM responses WHERE {}", where));
}

void verify(const std::string& model, const std::string& language, Checks& checks) {
  const Folder folder;
  simulate(folder, model,
           {"--set", "preset=verify", "--set", "language.from=" + language, "--repeats", "25"});
  for (const int distractors : {0, 4}) {
    for (const bool moving : {false, true}) {
      checks.within(fmt::format("{}, {}, {}, {} distractors (% right)", model, language,
                                moving ? "moving" : "still", distractors),
                    accuracy(folder, fmt::format("condition ->> 'moving' = {} AND condition ->> "
                                                 "'distractors' = {}",
                                                 moving, distractors)),
                    moving || distractors > 0 ? 90 : 95, 100);
    }
  }
  fmt::print("      {:.0f} trials; worst term|moving|% right: {}\n",
             folder.number("SELECT count(*) FROM responses"),
             folder
                 .rows("SELECT condition ->> 'term', condition ->> 'moving', 100 * avg(correct) "
                       "FROM responses GROUP BY 1, 2 ORDER BY 3")
                 .front());
}

/// Each picture has a circle above a square, and gets all four sentences.
double four_sentences(const std::string& model, int distractors, const Words& options = {}) {
  const Folder folder;
  std::string rows = "term,reversed,x,y,layout\n";
  for (int picture = 0; picture < 100; ++picture) {
    for (const char* sentence : {"above,false", "below,true", "above,true", "below,false"}) {
      rows += fmt::format("{},0,{},{}\n", sentence, 1 + picture % 3, picture);
    }
  }
  simulate(folder, model,
           Words{"--set", "preset=verify", "--conditions", folder.write("four.csv", rows), "--set",
                 "trajector=circle", "--set", "landmark=square", "--set",
                 fmt::format("distractors={}", distractors)} +
               options);
  return accuracy(folder, "1");
}

void check_attention(Checks& checks) {
  const Words lesion{"--param", "top_down=0"};
  checks.within("regier, four sentences of one picture", four_sentences("regier", 0), 99, 100);
  checks.within("hogan, the same", four_sentences("hogan", 0), 99, 100);
  checks.within("hogan, the same with 4 distractors", four_sentences("hogan", 4), 90, 100);
  checks.within("hogan, the same with top-down attention off", four_sentences("hogan", 4, lesion),
                44, 56);
  const Folder folder;
  simulate(folder, "hogan", kCluttered + lesion);
  checks.within("hogan, every still term with 4 distractors and top-down attention off",
                accuracy(folder, "NOT condition ->> 'moving'"), 45, 55);
  fmt::print("      moving terms: {:.1f}%\n", accuracy(folder, "condition ->> 'moving'"));
  simulate(folder, "hogan", kCluttered);
  fmt::print("      trajector and landmark tagged as when it is on|movies|% right: {}\n",
             fmt::join(folder.rows(R"(
    SELECT off.detail -> '$.tagged_deg[0]' = whole.detail -> '$.tagged_deg[0]',
           off.detail -> '$.tagged_deg[1]' = whole.detail -> '$.tagged_deg[1]',
           count(*), round(100 * avg(off.correct), 1)
    FROM responses off JOIN responses whole USING (condition)
    WHERE condition ->> 'moving' AND off.params ->> 'top_down' = 0
      AND whole.params ->> 'top_down' = 1 GROUP BY 1, 2)"),
                       ", "));
}

void show_without_recurrence() {
  const Folder folder;
  simulate(folder, "hogan", kCluttered + Words{"--param", "recurrence=0"});
  fmt::print(
      "      hogan with no recurrent weights, 4 distractors: still {:.1f}%, moving {:.1f}%\n",
      accuracy(folder, "NOT condition ->> 'moving'"), accuracy(folder, "condition ->> 'moving'"));
}

using Ratings = std::map<Condition, double>;

Ratings read_ratings(const std::filesystem::path& data) {
  const Table table(data / "spatial-logan-sadler1996" / "ratings.csv",
                    {"term", "x", "y", "rating"});
  const auto column = [&](const char* name) { return table.column(name).value(); };
  Ratings people;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    people[{{"term", std::string(table.text(row, column("term")))},
            {"x", table.number(row, column("x"))},
            {"y", table.number(row, column("y"))}}] = table.number(row, column("rating"));
  }
  return people;
}

Ratings ratings_of(const Folder& folder, std::string_view model) {
  Ratings ratings;
  for (const std::string& row : folder.rows(
           fmt::format("SELECT json_object('term', condition ->> 'term', 'x', condition ->> 'x', "
                       "'y', condition "
                       "->> 'y'), avg(response) FROM responses WHERE model = '{}' GROUP BY 1",
                       model))) {
    const std::size_t bar = row.find('|');
    ratings[condition_from_json(row.substr(0, bar))] = std::stod(row.substr(bar + 1));
  }
  return ratings;
}

/// With a direction, over the half of the grid that lies that way.
double term_correlation(const Ratings& people, const Ratings& model, const std::string& term,
                        double x = 0, double y = 0) {
  Moments pairs;
  for (const auto& [cell, rating] : people) {
    const double along = x * std::get<double>(cell.at("x")) + y * std::get<double>(cell.at("y"));
    if (to_text(cell.at("term")) == term && (along > 0 || (x == 0 && y == 0))) {
      pairs.add(rating, model.at(cell));
    }
  }
  return pairs.correlation().value();
}

void check_directions(const Ratings& people, const Ratings& own, const std::string& name,
                      Checks& checks) {
  double least = 1;
  double within = 0;
  fmt::print("      {}, r over the grid / within the half:", name);
  for (const auto& [term, x, y] :
       {std::tuple{"above", 0, 1}, {"below", 0, -1}, {"left", -1, 0}, {"right", 1, 0}}) {
    const double all = term_correlation(people, own, term);
    const double half = term_correlation(people, own, term, x, y);
    fmt::print(" {} {:.3f} / {:.3f}", term, all, half);
    least = std::min(least, all);
    within += half / 4;
  }
  fmt::print("\n");
  const auto tests = [&] {
    checks.within(name + ", least r over the grid", least, 0.9, 1);
    checks.within(name + ", mean r within the accepted half", within, 0.7, 1);
  };
  if (name != "hogan" && name != "regier") {
    tests();
    return;
  }
  checks.claim({name, "Ratings of above, below, left and right fall off from the axis",
                "Logan & Sadler 1996", "tuned"},
               tests);
}

void check_ratings(const Folders& folders, const Ratings& people, Checks& checks) {
  const std::vector<PublishedFigure> published =
      load_experiment({"spatial-terms"}).analysis.published;
  checks.within("published means in the experiment that match the data",
                static_cast<double>(std::ranges::count_if(
                    published, [&](const auto& one) { return people.at(one.at) == one.value; })),
                192, 192);
  const Folder folder;
  for (const char* model : kModels) {
    simulate(folder, model, {"--repeats", "5"});
    check_directions(people, ratings_of(folder, model), model, checks);
  }
  const std::string report = folders.reports / "spatial-terms.html";
  folder.must({"compare", "spatial-terms", "--report", report});
  fmt::print("      report: {}\n", report);
  for (const std::string wiring : {"wiring=21", "wiring=22", "wiring=23"}) {
    const Folder rewired;
    simulate(rewired, "hogan", {"--repeats", "5", "--param", wiring});
    check_directions(people, ratings_of(rewired, "hogan"), "hogan, " + wiring, checks);
  }
}

/// Terms whose ratings played no part in any choice.
void show_other_terms(const Ratings& people) {
  const Words terms{"over", "under", "next_to", "near_to", "far_from", "away_from"};
  const Folder folder;
  for (const char* model : kModels) {
    simulate(folder, model,
             {"--set", fmt::format("design.factors.term=['{}']", fmt::join(terms, "', '")),
              "--repeats", "5"});
    const Ratings own = ratings_of(folder, model);
    fmt::print("      {}, r over the grid:", model);
    for (const std::string& term : terms) {
      fmt::print(" {} {:.3f}", term, term_correlation(people, own, term));
    }
    fmt::print("\n      within the half: over {:.3f} under {:.3f}\n",
               term_correlation(people, own, "over", 0, 1),
               term_correlation(people, own, "under", 0, -1));
  }
}

}  // namespace

void check_spatial_terms(const Folders& folders, Checks& checks) {
  for (const char* model : kModels) {
    for (const char* language : {"english", "japanese"}) verify(model, language, checks);
  }
  check_attention(checks);
  show_without_recurrence();
  const Ratings people = read_ratings(folders.data);
  check_ratings(folders, people, checks);
  show_other_terms(people);
}

}  // namespace yoke::rig
