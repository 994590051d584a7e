#include "paradigms/question.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <set>

#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {
namespace {

std::vector<std::string> read_answer_keys(const Settings& table,
                                          const std::vector<std::string>& options) {
  std::vector<std::string> keys = table.has("keys") ? table.texts("keys") : options;
  for (std::string& key : keys) {
    boost::to_lower(key, std::locale::classic());
    const auto characters = std::ranges::count_if(key, [](char c) { return (c & 0xC0) != 0x80; });
    if (characters != 1 && !std::ranges::contains(kNamedKeys, key)) {
      throw BadInput("{}: {}, or a single character; list one for each option in keys = [...]",
                     table.where("keys"), unknown_name("key", key, kNamedKeys));
    }
  }
  if (keys.size() != options.size() || std::set(keys.begin(), keys.end()).size() != keys.size()) {
    table.refuse("keys", "give a different key for each option");
  }
  return keys;
}

/// "The Watering can " is "wateringcan".
std::string bare(const std::string& name) {
  std::string text = case_folded(name);
  text.erase(0, text.find_first_not_of(' '));
  for (const std::string_view article : {"a ", "an ", "the "}) {
    if (text.starts_with(article) && text.size() > article.size()) text.erase(0, article.size());
  }
  std::erase_if(text, [](char c) { return c == ' ' || c == '-' || c == '_' || c == '\''; });
  return text;
}

Question read_adjustment(const Settings& table) {
  constexpr int kExamples = 24;
  table.allow({"by", "expected", "picture", "min", "max", "circular", "tolerance", "labels"});
  Question question{.by = Answering::adjustment};
  Dial& dial = question.dial;
  dial.low = table.number("min", {});
  dial.high = table.number("max", {});
  const double range = dial.high - dial.low;
  if (range < 1e-6) table.refuse("max", "give a number above min");
  dial.circular = table.flag("circular", false);
  dial.tolerance = table.number("tolerance", {range / 10'000, range / 4}, range / 8);
  dial.labels = table.texts("labels");
  if (!dial.labels.empty() && (dial.circular || dial.labels.size() == 1)) {
    table.refuse("labels", "give two or more, and only for a range that is not circular");
  }
  for (int i = 0; i < kExamples + (dial.circular ? 0 : 1); ++i) {
    question.options.push_back(to_text(dial.at(1.0 * i / kExamples)));
  }
  return question;
}

Question read_rating(const Settings& table) {
  constexpr int kMostSteps = 20;
  table.allow({"by", "expected", "min", "max", "labels", "prompt", "yes_from"});
  Question question{.by = Answering::rating, .prompt = table.text("prompt", "")};
  const int low = table.whole("min", {-1000, 1000}, 1);
  const int high = table.whole("max", {low + 1.0, 1.0 * low + kMostSteps});
  question.dial = {1.0 * low, 1.0 * high, false, 0, table.texts("labels")};
  if (table.has("yes_from")) {
    question.dial.yes_from = table.whole("yes_from", {low + 1.0, 1.0 * high});
  }
  if (const auto labels = std::ssize(question.dial.labels);
      labels == 1 || labels > high - low + 1) {
    table.refuse("labels", "give one for each end at least, and one for each point at most");
  }
  for (int point = low; point <= high; ++point) question.options.push_back(std::to_string(point));
  if (low >= 0 && high <= 9) question.keys = question.options;
  return question;
}

std::vector<Area> read_areas(const Settings& table, std::size_t options) {
  std::vector<Area> areas;
  for (const Settings& item : table.tables("areas")) {
    item.allow({"x_deg", "y_deg", "width_deg", "height_deg"});
    const auto angle = [&](const char* name) { return Degrees{item.number(name, {-85, 85}, 0)}; };
    const auto size = [&](const char* name) { return Degrees{item.number(name, {0.01, 170})}; };
    const Area area{{angle("x_deg"), angle("y_deg")}, size("width_deg"), size("height_deg")};
    for (const Area& other : areas) {
      const Point apart = area.centre - other.centre;
      if (2 * std::abs(apart.x.value) < (area.width + other.width).value - 1e-9 &&
          2 * std::abs(apart.y.value) < (area.height + other.height).value - 1e-9) {
        item.refuse("width_deg", "this area overlaps an earlier one");
      }
    }
    areas.push_back(area);
  }
  if (areas.size() != options) table.refuse("areas", "give one for each option, in their order");
  return areas;
}

/// `clicks` is for a choice that needs no keys.
void read_buttons(const Settings& table, bool clicks, Question& question) {
  constexpr std::size_t kMostWords = 120;
  if (!clicks || table.has("keys")) question.keys = read_answer_keys(table, question.options);
  question.prompt = table.text("prompt", "");
  if (table.has("areas")) {
    question.buttons = Buttons::areas;
    question.areas = read_areas(table, question.options.size());
  } else if (!table.flag("buttons", clicks || table.has("picture"))) {
    if (clicks) table.refuse("buttons", "a click needs buttons, or areas");
    question.buttons = Buttons::none;
  } else if (!table.has("picture")) {
    question.buttons = Buttons::words;
    if (question.options.size() > kMostWords) {
      table.refuse("by", fmt::format("at most {} options fit on buttons; use typing", kMostWords));
    }
  }
  if (table.has("prompt") && question.buttons != Buttons::words) {
    table.refuse("prompt", "it goes above buttons with words; or show it as a text stimulus");
  }
}

}  // namespace

std::optional<double> number_in(std::string_view answer) {
  double number = 0;
  const auto [end, error] = std::from_chars(answer.begin(), answer.end(), number);
  if (error != std::errc{} || end != answer.end() || !std::isfinite(number)) return {};
  return number;
}

bool is_right(const Question& question, const std::optional<std::string>& answer,
              const std::string& expected) {
  if (const auto rating = answer && question.dial.yes_from ? number_in(*answer) : std::nullopt) {
    return (*rating >= *question.dial.yes_from) == (expected == "yes");
  }
  if (!answer || question.by != Answering::adjustment) return answer == expected;
  const auto given = number_in(*answer);
  const auto wanted = number_in(expected);
  if (!given || !wanted) return false;
  const Dial& dial = question.dial;
  const double error = *given - *wanted;
  return std::abs(dial.circular ? std::remainder(error, dial.high - dial.low) : error) <=
         dial.tolerance;
}

double chance_of(const Question& question) {
  const Dial& dial = question.dial;
  if (dial.yes_from) return 0.5;
  return question.by == Answering::adjustment ? 2 * dial.tolerance / (dial.high - dial.low)
                                              : 1.0 / static_cast<double>(question.options.size());
}

Question read_question(const Settings& table, const Drawings& drawings,
                       const std::vector<std::string>& categories) {
  const std::string by =
      table.choice("by", {"keys", "click", "typing", "voice", "adjustment", "rating"});
  if (by == "rating") return read_rating(table);
  if (by == "adjustment") return read_adjustment(table);
  table.allow({"by", "options", "keys", "expected", "picture", "familiarise", "synonyms", "buttons",
               "areas", "prompt"});
  Question question{table.texts("options")};
  if (question.options == std::vector<std::string>{"drawings"}) {
    question.options.resize(drawings.size());
    std::ranges::transform(drawings, question.options.begin(), &NamedDrawing::name);
  } else if (question.options == std::vector<std::string>{"categories"}) {
    if (categories.size() < 2) {
      table.refuse("options", "pictures.from needs a subfolder for each of two or more categories");
    }
    question.options = categories;
  }
  const std::vector<std::string>& options = question.options;
  if (std::set(options.begin(), options.end()).size() != options.size() || options.size() < 2) {
    table.refuse("options", "give two or more different answers under [question]");
  }
  question.by = by == "voice"    ? Answering::voice
                : by == "typing" ? Answering::typing
                                 : Answering::keys;
  if (question.by == Answering::keys) read_buttons(table, by == "click", question);
  return question;
}

Vocabulary::Vocabulary(const std::vector<std::string>& options,
                       const std::vector<Settings>& synonyms) {
  const auto add = [&](const std::string& name, const std::string& option, std::string_view where) {
    const std::string& meant = options_.try_emplace(bare(name), option).first->second;
    if (meant != option) {
      throw BadInput("{}: '{}' would name both {} and {}", where, name, meant, option);
    }
  };
  for (const std::string& option : options) add(option, option, "the options");
  for (const Settings& table : synonyms) {
    for (const std::string& name : table.names()) {
      const std::string& option = require_known(options, "option", name, table.where(name));
      for (const std::string& other : table.texts(name)) add(other, option, table.where(name));
    }
  }
}

std::string Vocabulary::meaning(const std::string& answer) const {
  if (options_.empty()) return answer;
  const auto found = options_.find(bare(answer));
  return found == options_.end() ? answer : found->second;
}

}  // namespace yoke
